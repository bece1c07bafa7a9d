//! Why a module has no bindings, or a build failed.

use std::io;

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

/// Why a build failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// A module has no bindings.
    #[error("module `{name}`: {error}")]
    Bindings {
        /// The module's place among those given.
        index: usize,
        /// Its name.
        name: String,
        /// What stands in the way.
        error: Error,
    },
    /// Two modules would define the same identifiers.
    #[error("two modules are called `{0}`")]
    SameName(String),
    /// A program could not be started.
    #[error("cannot run `{program}`: {reason}")]
    CannotRun {
        /// The program.
        program: String,
        /// What the system said.
        reason: io::Error,
    },
    /// A program ran, and said on standard error why it failed.
    #[error("`{0}` failed")]
    Failed(String),
    /// This release of nvcc does not build in the way that is known.
    #[error("this nvcc is not supported: {0}")]
    UnknownNvcc(&'static str),
    /// A temporary file could not be written or read.
    #[error("cannot use a temporary file: {0}")]
    Io(#[from] io::Error),
}
