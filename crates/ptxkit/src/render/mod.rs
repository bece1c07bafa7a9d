//! Diagnostics as text, exactly as the command prints them.
//!
//! ```
//! let source = ".version 8.0\n.target sm_80\n.entry k { rett; }";
//! let error = ptxkit::Module::parse_checked("k.ptx", source).unwrap_err();
//! assert!(error.to_string().contains("--> k.ptx:3:12"));
//! ```

mod error;
mod excerpt;
mod human;
mod terminal;

use alloc::{format, string::String, vec::Vec};
use core::{cell::OnceCell, fmt::Write};

pub use error::RenderedError;
pub use terminal::{is_unsafe, printable};

use crate::{
    Diagnostic, LineIndex, Position,
    syntax::origin::{Origin, Origins},
};

/// Shows diagnostics in the text that they are about. No character of that text can steer a terminal.
pub struct Renderer<'a> {
    name: &'a str,
    source: &'a [u8],
    has_text: bool,
    is_host_source: bool,
    lines: OnceCell<LineIndex<'a>>,
    origins: OnceCell<Origins>,
}

impl<'a> Renderer<'a> {
    /// `name` is what the messages call the text, usually its path.
    pub fn new(name: &'a str, source: &'a [u8]) -> Self {
        Self {
            name,
            source,
            has_text: true,
            is_host_source: false,
            lines: OnceCell::new(),
            origins: OnceCell::new(),
        }
    }

    /// For diagnostics about a file as a whole, such as a binary. They get no line and no excerpt.
    pub fn for_whole_file(name: &'a str) -> Self {
        Self { has_text: false, ..Self::new(name, &[]) }
    }

    /// For a text in a host language, whose origins are those of its line markers. The formats that have room for
    /// only one place give the origin, as a compiler does.
    #[must_use]
    pub fn for_host_source(self, origins: Origins) -> Self {
        Self { origins: origins.into(), is_host_source: true, ..self }
    }

    /// What the messages call the text.
    pub fn name(&self) -> &'a str {
        self.name
    }

    /// The line and column of an offset.
    pub fn position(&self, offset: u32) -> Position {
        self.lines.get_or_init(|| LineIndex::new(self.source)).position(offset)
    }

    /// The source line that the PTX at this offset was compiled from, if a `.loc` says.
    pub fn origin(&self, offset: u32) -> Option<Origin<'_>> {
        self.origins.get_or_init(|| Origins::new(self.source)).at(offset)
    }

    /// The file and the position that stand for an offset.
    fn place(&self, offset: u32) -> (&str, Position) {
        let position = self.position(offset);
        match self.is_host_source.then(|| self.origin(offset)).flatten() {
            Some(origin) => (origin.path, Position { line: origin.line, ..position }),
            None => (self.name, position),
        }
    }

    /// One line for each diagnostic.
    pub fn short(&self, diagnostics: &[Diagnostic]) -> String {
        let mut text = String::new();
        for diagnostic in diagnostics {
            let (name, position) = self.place(diagnostic.span.start);
            _ = match self.has_text {
                true => writeln!(text, "{}:{position}: {diagnostic}", printable(name)),
                false => writeln!(text, "{}: {diagnostic}", printable(name)),
            };
        }
        text
    }

    /// One annotation of GitHub Actions for each diagnostic.
    pub fn github(&self, diagnostics: &[Diagnostic]) -> String {
        let escape = |text: &str| {
            printable(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A"))
                .into_owned()
        };
        let mut text = String::new();
        for Diagnostic { severity, code, message, span, help, .. } in diagnostics {
            let (name, Position { line, column }) = self.place(span.start);
            // GitHub attaches an annotation only if its path is spelled as Git spells it.
            let parts = name.split(std::path::is_separator).enumerate();
            let parts =
                parts.filter(|&(index, part)| part != "." && (index == 0 || !part.is_empty()));
            let path = parts.map(|(_, part)| part).collect::<Vec<_>>().join("/");
            let file = escape(&path).replace(':', "%3A").replace(',', "%2C");
            let help = help.as_ref().map(|help| format!("\nhelp: {help}")).unwrap_or_default();
            let message = escape(&format!("{message}{help}"));
            _ = writeln!(
                text,
                "::{severity} file={file},line={line},col={column},title={code}::{message}"
            );
        }
        text
    }
}
