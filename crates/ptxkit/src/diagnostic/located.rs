//! What an operation that is refused gives as its reasons.

use alloc::{boxed::Box, vec::Vec};
use core::fmt;

use super::Diagnostic;
use crate::{LineIndex, Position};

/// Some diagnostics, which print as the first with its line and column.
#[derive(Clone, Debug)]
pub(crate) struct Located {
    pub diagnostics: Box<[Diagnostic]>,
    position: Position,
}

impl Located {
    /// There is at least one diagnostic.
    pub fn new(source: &[u8], diagnostics: Vec<Diagnostic>) -> Self {
        let start = diagnostics[0].span.start;
        let before = source.get(..start as usize).unwrap_or(source);
        Self { position: LineIndex::new(before).position(start), diagnostics: diagnostics.into() }
    }
}

impl fmt::Display for Located {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}: {}", self.position, self.diagnostics[0].message)?;
        match self.diagnostics.len() - 1 {
            0 => Ok(()),
            more => write!(formatter, " (and {more} more)"),
        }
    }
}
