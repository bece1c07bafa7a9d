//! From a place in the PTX to the source that it was compiled from.

use alloc::{borrow::Cow, string::String, vec::Vec};
use core::fmt;

use hashbrown::HashMap;

use crate::syntax::{Depth, Statement, tree::Tree};

/// What the `.loc` and `.file` directives of a module say.
///
/// ```
/// let text = ".file 1 \"a.cu\"  .entry k { .loc 1 12 5  trap; }";
/// let origins = ptxkit::check::Origins::new(text.as_bytes());
/// assert_eq!(origins.at(text.find("trap").unwrap() as u32).unwrap().to_string(), "a.cu:12:5");
/// ```
#[derive(Clone, Debug, Default)]
pub struct Origins {
    files: HashMap<u32, String>,
    /// From which offset on each file, line and column holds. Line 0 is no place.
    places: Vec<(u32, [u32; 3])>,
}

/// A place in a source file.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Origin<'o> {
    /// The path, as the compiler wrote it.
    pub path: &'o str,
    /// The line, from 1.
    pub line: u32,
    /// The column, or 0 if it is not known.
    pub column: u32,
}

impl Origins {
    /// Reads a module's text, which need not be valid.
    pub fn new(source: &[u8]) -> Self {
        let mut origins = Self::default();
        if memchr::memmem::find(source, b".file").is_none() {
            return origins;
        }
        let tree = Tree::parse(Cow::Borrowed(source), Depth::Whole);
        for statement in tree.top_level() {
            if let Some(file) = statement.as_directive().and_then(|it| it.as_file()) {
                origins.files.insert(file.index.value as u32, file.path.to_string_lossy().into());
            }
            for directive in statement.children().flattened().filter_map(Statement::as_directive) {
                let Some(at) = directive.as_loc().map(|loc| loc.position) else { continue };
                origins.places.push((
                    directive.span().end,
                    [at.file, at.line, at.column].map(|it| it.value as u32),
                ));
            }
            origins.places.push((statement.span().end, [0; 3]));
        }
        origins
    }

    /// Where the statement at this offset comes from.
    pub fn at(&self, offset: u32) -> Option<Origin<'_>> {
        let earlier = &self.places[..self.places.partition_point(|&(start, _)| start <= offset)];
        let &(_, [file, line, column]) = earlier.last().filter(|(_, [_, line, _])| *line > 0)?;
        Some(Origin { path: self.files.get(&file)?, line, column })
    }
}

impl fmt::Display for Origin<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}", self.path, self.line)?;
        if self.column > 0 { write!(formatter, ":{}", self.column) } else { Ok(()) }
    }
}
