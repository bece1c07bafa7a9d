//! Why an edit or a transform was refused.

use alloc::{string::String, vec, vec::Vec};
use core::fmt;

use crate::{Code, Diagnostic, Module, Span, diagnostic::Located};

/// Why a batch of edits, or a transform, was refused. It prints as its first reason, with the line and column.
#[derive(Clone, Debug)]
pub struct EditError(Located);

impl EditError {
    pub(super) fn new(module: &Module, diagnostics: Vec<Diagnostic>) -> Self {
        Self(Located::new(module.source(), diagnostics))
    }

    pub(super) fn of(module: &Module, diagnostic: Diagnostic) -> Self {
        Self::new(module, vec![diagnostic])
    }

    /// Every reason; there is at least one. The spans are in the module as it was before the edits.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0.diagnostics
    }
}

pub(super) fn bad_edit(span: Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(Code::BadEdit, span, message)
}

impl fmt::Display for EditError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl core::error::Error for EditError {}
