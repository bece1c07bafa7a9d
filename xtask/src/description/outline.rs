//! The text of a description file as a tree of lines, and the replacement of `$name` in it.

use std::collections::HashMap;

use anyhow::{Context, Result, bail, ensure};

const MAX_DEFINE_DEPTH: usize = 16;

/// A statement, with those that are indented under it.
#[derive(Clone, Debug)]
pub struct Line {
    pub number: usize,
    pub text: String,
    pub children: Vec<Line>,
}

impl Line {
    /// The first word, and the rest.
    pub fn split(&self) -> (&str, &str) {
        split_word(&self.text)
    }

    /// Puts the line's number before an error.
    pub fn locate<T>(&self, result: Result<T>) -> Result<T> {
        result.with_context(|| format!("line {}", self.number))
    }
}

pub fn split_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.trim().split_once(char::is_whitespace).unwrap_or((text.trim(), ""));
    (word, rest.trim_start())
}

pub fn parse(source: &str) -> Vec<Line> {
    let mut flat: Vec<(usize, Line)> = Vec::new();
    let mut continued = false;
    for (index, raw) in source.lines().enumerate() {
        let code = without_comment(raw).trim_end();
        let text = code.trim_start();
        if text.is_empty() {
            continue;
        }
        let piece = text.trim_end_matches('\\');
        match flat.last_mut() {
            Some((_, line)) if continued && line.text.ends_with('|') => line.text += piece,
            Some((_, line)) if continued => line.text = format!("{} {piece}", line.text.trim_end()),
            _ => {
                let line = Line { number: index + 1, text: piece.to_owned(), children: Vec::new() };
                flat.push((code.len() - text.len() + 1, line));
            }
        }
        continued = text.ends_with([',', '\\']);
    }
    nest(&mut flat.into_iter().peekable(), 0)
}

fn nest(
    flat: &mut std::iter::Peekable<std::vec::IntoIter<(usize, Line)>>,
    outer: usize,
) -> Vec<Line> {
    let mut lines = Vec::new();
    while let Some((indent, mut line)) = flat.next_if(|(indent, _)| *indent > outer) {
        line.children = nest(flat, indent);
        lines.push(line);
    }
    lines
}

fn without_comment(line: &str) -> &str {
    let mut quoted = false;
    let comment = line.find(|c| {
        quoted ^= c == '"';
        c == '#' && !quoted
    });
    &line[..comment.unwrap_or(line.len())]
}

/// What `$name` stands for.
#[derive(Clone, Default)]
pub struct Defines {
    texts: HashMap<String, String>,
    blocks: HashMap<String, Vec<Line>>,
}

/// The cells of one table row, by column.
pub type Row = HashMap<String, String>;

impl Defines {
    pub fn add(&mut self, line: &Line) {
        match line.split().1.split_once('=') {
            Some((name, text)) => {
                self.blocks.remove(name.trim());
                self.texts.insert(name.trim().to_owned(), text.trim().to_owned());
            }
            None => drop(self.blocks.insert(line.split().1.to_owned(), line.children.clone())),
        }
    }

    /// Replaces each line that only names a block with the lines of that block.
    pub fn splice(&self, lines: &[Line]) -> Result<Vec<Line>> {
        self.splice_at(lines, 0)
    }

    fn splice_at(&self, lines: &[Line], depth: usize) -> Result<Vec<Line>> {
        ensure!(depth < MAX_DEFINE_DEPTH, "a define uses itself");
        let mut spliced = Vec::new();
        for line in lines {
            match line.text.strip_prefix('$').and_then(|name| self.blocks.get(name)) {
                Some(block) => spliced.extend(self.splice_at(block, depth + 1)?),
                None => {
                    let children = self.splice_at(&line.children, depth)?;
                    spliced.push(Line { children, number: line.number, text: line.text.clone() });
                }
            }
        }
        Ok(spliced)
    }

    pub fn expand(&self, text: &str, row: &Row) -> Result<String> {
        self.expand_at(text, row, 0)
    }

    fn expand_at(&self, text: &str, row: &Row, depth: usize) -> Result<String> {
        ensure!(depth < MAX_DEFINE_DEPTH, "a define uses itself");
        let mut pieces = text.split('$');
        let mut expanded = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let end = piece.find(|c: char| !c.is_ascii_alphanumeric() && c != '_');
            let (name, rest) = piece.split_at(end.unwrap_or(piece.len()));
            // A cell may use the define that its column hides.
            let cell = row.get(name).filter(|cell| cell.as_str() != text);
            let Some(value) = cell.or_else(|| self.texts.get(name)) else {
                bail!("`${name}` is not defined");
            };
            expanded += &self.expand_at(value, row, depth + 1)?;
            expanded += rest;
        }
        Ok(expanded)
    }
}

/// Every combination of one row from each of the tables among these lines.
pub fn table_rows(lines: &[Line]) -> Vec<Row> {
    let mut combinations = vec![Row::new()];
    for table in lines.iter().filter(|line| line.split().0 == "table") {
        let columns: Vec<&str> = table.split().1.split_whitespace().collect();
        let extend = |known: &Row, line: &Line| {
            known.clone().into_iter().chain(cells(&columns, &line.text)).collect()
        };
        combinations = combinations
            .iter()
            .flat_map(|known| table.children.iter().map(move |line| extend(known, line)))
            .collect();
    }
    combinations
}

fn cells(columns: &[&str], mut text: &str) -> Row {
    let mut row = Row::new();
    for (index, column) in columns.iter().enumerate() {
        let cell;
        (cell, text) = match text.strip_prefix('\'').and_then(|rest| rest.split_once('\'')) {
            Some((quoted, rest)) => (quoted, rest.trim_start()),
            None if index + 1 == columns.len() => (text, ""),
            None => split_word(text),
        };
        row.insert((*column).to_owned(), if cell == "-" { "" } else { cell }.to_owned());
    }
    row
}
