//! Why an edit or a transform was refused.

use alloc::{string::String, vec, vec::Vec};
use core::fmt;

use crate::{Code, Diagnostic, LineIndex, Module, Position, Span};

/// Why a batch of edits, or a transform, was refused. It prints as its first reason, with the line and column.
#[derive(Clone, Debug)]
pub struct EditError {
    diagnostics: Vec<Diagnostic>,
    position: Position,
}

impl EditError {
    pub(super) fn new(module: &Module, diagnostics: Vec<Diagnostic>) -> Self {
        let position = LineIndex::new(module.source()).position(diagnostics[0].span.start);
        Self { diagnostics, position }
    }

    pub(super) fn of(module: &Module, diagnostic: Diagnostic) -> Self {
        Self::new(module, vec![diagnostic])
    }

    /// Every reason; there is at least one. The spans are in the module as it was before the edits.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }
}

pub(super) fn bad_edit(span: Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(Code::BadEdit, span, message)
}

impl fmt::Display for EditError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}: {}", self.position, self.diagnostics[0].message)?;
        match self.diagnostics.len() - 1 {
            0 => Ok(()),
            more => write!(formatter, " (and {more} more)"),
        }
    }
}

impl core::error::Error for EditError {}
