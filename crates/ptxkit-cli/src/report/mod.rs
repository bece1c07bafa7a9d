//! Renders the diagnostics of one file.

mod excerpt;
mod human;
mod json;

use std::{cell::OnceCell, fmt::Write};

use anyhow::Result;
use ptxkit::{
    Diagnostic, LineIndex, Position, Span,
    check::{Origin, Origins},
};

use crate::{output::printable, source};

/// How diagnostics are printed.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// With source excerpts
    Human,
    /// One line each
    Short,
    /// One line of JSON for each file
    Json,
    /// Annotations for GitHub Actions
    Github,
}

/// The diagnostics of one file, with what it takes to show them.
pub struct Report<'a> {
    file: &'a str,
    embedded: Option<&'a str>,
    source: &'a [u8],
    diagnostics: &'a [Diagnostic],
    lines: OnceCell<LineIndex<'a>>,
    origins: OnceCell<Origins>,
}

impl<'a> Report<'a> {
    /// A report on the source of this file.
    pub fn new(file: &'a str, source: &'a [u8], diagnostics: &'a [Diagnostic]) -> Self {
        Self {
            file,
            embedded: None,
            source,
            diagnostics,
            lines: OnceCell::new(),
            origins: OnceCell::new(),
        }
    }

    /// Names the module that the source is, if the file is a binary.
    #[must_use]
    pub fn embedded_as(self, embedded: Option<&'a str>) -> Self {
        Self { embedded, ..self }
    }

    /// Whether it holds no error.
    pub fn is_valid(&self) -> bool {
        !self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// The whole report, in lines.
    pub fn render(&self, format: Format, color: bool) -> Result<String> {
        Ok(match format {
            Format::Human => self.human(color),
            Format::Short => self.short(),
            Format::Json => self.json()? + "\n",
            Format::Github => self.github(),
        })
    }

    fn name(&self) -> String {
        source::full_name(self.file, self.embedded)
    }

    fn position(&self, offset: u32) -> Position {
        self.lines.get_or_init(|| LineIndex::new(self.source)).position(offset)
    }

    /// The source that a place was compiled from, if a `.loc` says.
    fn origin(&self, span: Span) -> Option<Origin<'_>> {
        self.origins.get_or_init(|| Origins::new(self.source)).at(span.start)
    }

    fn short(&self) -> String {
        let file = printable(&self.name()).into_owned();
        self.diagnostics.iter().fold(String::new(), |mut text, diagnostic| {
            _ = writeln!(text, "{file}:{}: {diagnostic}", self.position(diagnostic.span.start));
            text
        })
    }

    fn github(&self) -> String {
        let data = |text: &str| {
            printable(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A"))
                .into_owned()
        };
        let file = data(&self.name()).replace(':', "%3A").replace(',', "%2C");
        self.diagnostics.iter().fold(
            String::new(),
            |mut text, Diagnostic { severity, code, message, span, help, .. }| {
                let Position { line, column } = self.position(span.start);
                let message = data(
                    &help
                        .as_ref()
                        .map_or(message.clone(), |help| format!("{message}\nhelp: {help}")),
                );
                _ = writeln!(
                    text,
                    "::{severity} file={file},line={line},col={column},title={code}::{message}"
                );
                text
            },
        )
    }
}
