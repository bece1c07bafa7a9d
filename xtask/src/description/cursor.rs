//! Reads the pieces of one statement. What counts as a token depends on the place.

use anyhow::{Error, Result, anyhow};

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    rest: &'a str,
}

fn in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text }
    }

    pub fn at_end(&self) -> bool {
        self.rest.trim_start().is_empty()
    }

    pub fn finish(&self) -> Result<()> {
        if self.at_end() { Ok(()) } else { Err(self.expected("the end of the line")) }
    }

    pub fn expected(&self, what: &str) -> Error {
        anyhow!("expected {what} at `{}`", self.rest.trim_start())
    }

    pub fn at(&self, token: &str) -> bool {
        self.clone().eat(token)
    }

    /// Takes a token after any spaces. One that ends in a letter must end a word.
    pub fn eat(&mut self, token: &str) -> bool {
        let rest = self.rest.trim_start().strip_prefix(token);
        let rest = rest.filter(|rest| !(token.ends_with(in_name) && rest.starts_with(in_name)));
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    /// Takes a token that no space comes before.
    pub fn eat_attached(&mut self, token: &str) -> bool {
        self.rest.starts_with(token) && self.eat(token)
    }

    pub fn expect(&mut self, token: &str) -> Result<()> {
        if self.eat(token) { Ok(()) } else { Err(self.expected(&format!("`{token}`"))) }
    }

    fn take(&mut self, length: impl Fn(&str) -> usize) -> &'a str {
        let text = self.rest.trim_start();
        let mut end = 0;
        while let step @ 1.. = length(&text[end..]) {
            end += step;
        }
        self.rest = &text[end..];
        &text[..end]
    }

    /// A name, or a modifier such as `shared::cta`.
    pub fn word(&mut self) -> Result<&'a str> {
        let word = self
            .take(|rest| if rest.starts_with("::") { 2 } else { rest.starts_with(in_name).into() });
        if word.is_empty() { Err(self.expected("a name")) } else { Ok(word) }
    }

    /// `a|b|c`, straight after `=`. These may be dotted names, or selectors with `[0-7]`.
    pub fn words(&mut self) -> Vec<&'a str> {
        if self.rest.starts_with(char::is_whitespace) {
            return Vec::new();
        }
        let list = self.take(|rest| match rest.as_bytes() {
            [b'[', _, b'-', _, b']', ..] => 5,
            [b':', next, ..] if *next != b' ' => 1,
            [b'|' | b'.', ..] => 1,
            _ => rest.starts_with(in_name).into(),
        });
        list.split('|').filter(|word| !word.is_empty()).collect()
    }

    /// `a|b|c`, after any spaces.
    pub fn spaced_words(&mut self) -> Vec<&'a str> {
        self.rest = self.rest.trim_start();
        self.words()
    }

    pub fn number(&mut self) -> Option<i64> {
        let mut ahead = *self;
        let sign = if ahead.eat("-") { -1 } else { 1 };
        let digits = ahead.word().ok()?;
        let value = match digits.strip_prefix("0x") {
            Some(hex) => i64::from_str_radix(hex, 16),
            None => digits.parse(),
        };
        let value = value.ok()?;
        *self = ahead;
        Some(sign * value)
    }

    pub fn quoted(&mut self) -> Option<&'a str> {
        let (text, rest) = self.rest.trim_start().strip_prefix('"')?.split_once('"')?;
        self.rest = rest;
        Some(text)
    }

    /// Everything up to the next space.
    pub fn chunk(&mut self) -> &'a str {
        self.take(|rest| {
            rest.chars().next().filter(|c| !c.is_whitespace()).map_or(0, char::len_utf8)
        })
    }
}

/// The set of `words`, with a bit for each position in `known`.
pub fn mask(known: &[&str], words: &[&str]) -> Result<u32> {
    words.iter().try_fold(0, |mask, word| match known.iter().position(|name| name == word) {
        Some(bit) => Ok(mask | 1 << bit),
        None => Err(anyhow!("`{word}` is none of {}", known.join(", "))),
    })
}
