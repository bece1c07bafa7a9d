//! What is wrong with a module, as data. The command and the Python package render it.

mod code;
mod levels;
mod located;
mod wording;

use alloc::{string::String, vec::Vec};
use core::fmt;

pub use code::Code;
pub use levels::{Level, Levels};
pub(crate) use located::Located;
pub(crate) use wording::either;
pub use wording::{counted, nearest, quote};

use crate::Span;

/// One mistake, or one warning.
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Whether it makes the module invalid.
    pub severity: Severity,
    /// Its kind, stable across releases.
    pub code: Code,
    /// What is wrong. It makes sense alone, and holds no control characters.
    pub message: String,
    /// The narrowest text at fault.
    pub span: Span,
    /// Related places, such as a declaration.
    pub labels: Vec<Label>,
    /// Advice.
    pub help: Option<String>,
    /// A change that certainly mends it.
    pub fix: Option<Fix>,
}

spelled! {
    /// Whether a diagnostic makes the module invalid.
    pub enum Severity { Error = "error", Warning = "warning" }
}

/// A related place, and what it has to do with the diagnostic.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Label {
    /// The place.
    pub span: Span,
    /// What stands there.
    pub message: String,
}

/// Text to put in place of a span.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Fix {
    /// What goes; empty for an insertion.
    pub span: Span,
    /// What comes.
    pub replacement: String,
}

impl Diagnostic {
    /// An error at this span.
    pub fn error(code: Code, span: Span, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            code,
            message: message.into(),
            span,
            labels: Vec::new(),
            help: None,
            fix: None,
        }
    }

    /// A warning at this span.
    pub fn warning(code: Code, span: Span, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(code, span, message) }
    }

    /// Adds a related place.
    #[must_use]
    pub fn with_label(mut self, span: Span, message: impl Into<String>) -> Self {
        self.labels.push(Label { span, message: message.into() });
        self
    }

    /// Sets the advice.
    #[must_use]
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Sets the fix.
    #[must_use]
    pub fn with_fix(mut self, span: Span, replacement: impl Into<String>) -> Self {
        self.fix = Some(Fix { span, replacement: replacement.into() });
        self
    }

    /// Whether it makes the module invalid.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}[{}]: {}", self.severity, self.code, self.message)
    }
}

impl core::error::Error for Diagnostic {}

/// Puts diagnostics in source order. Those at one place keep their order.
pub(crate) fn sort(diagnostics: &mut [Diagnostic]) {
    crate::sort::by_offset(diagnostics, |diagnostic| diagnostic.span.start);
}
