//! Why a module has no bindings.

use ptxkit::{Diagnostic, LineIndex, Module, Position};

/// Why a module has no bindings. It prints as its first diagnostic, with the line and column.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{position}: {}", diagnostics[0].message)]
pub struct Error {
    diagnostics: Vec<Diagnostic>,
    position: Position,
}

impl Error {
    /// Fails if there is any diagnostic.
    pub(crate) fn if_any(module: &Module, mut diagnostics: Vec<Diagnostic>) -> Result<(), Self> {
        diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
        let Some(first) = diagnostics.first() else { return Ok(()) };
        let position = LineIndex::new(module.source()).position(first.span.start);
        Err(Self { diagnostics, position })
    }

    /// Everything that stands in the way, in source order. There is at least one.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }
}
