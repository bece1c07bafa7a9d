//! The only ways for text to get into built PTX. Each is exactly one token.

use alloc::{
    format,
    string::{String, ToString},
    sync::Arc,
};
use core::fmt;

use crate::{
    Span,
    diagnostic::quote,
    isa::Class,
    syntax::{self, Token, TokenKind, Value},
};

/// The name of a register, a variable, a label or a function. It is cheap to clone.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct Name(Arc<str>);

/// A modifier or a selector. [`Type`](crate::Type), [`StateSpace`](crate::StateSpace) and each enum of modifiers in
/// [`isa`](crate::isa) convert to one.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct Modifier(Arc<str>);

/// A string.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct Text(Arc<str>);

/// Text that is not the name, modifier or string that it was given as.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct BuildError(String);

impl Name {
    /// Checks that the text is one PTX identifier.
    ///
    /// ```
    /// let error = ptxkit::edit::build::Name::new("a; trap").unwrap_err();
    /// assert_eq!(error.to_string(), "`a; trap` is not a PTX name");
    /// ```
    pub fn new(text: &str) -> Result<Self, BuildError> {
        if syntax::is_name(text.as_bytes()) {
            Ok(Self::trusted(text))
        } else {
            Err(BuildError::new(text, "a PTX name"))
        }
    }

    pub(in crate::edit) fn trusted(text: &str) -> Self {
        Self(text.into())
    }

    /// Its text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<syntax::Name<'_>> for Name {
    fn from(name: syntax::Name<'_>) -> Self {
        Self::trusted(name.as_str())
    }
}

impl Modifier {
    /// Checks that the word, which has no dot, could be a modifier. It need not be one that ptxkit knows.
    pub fn new(word: &str) -> Result<Self, BuildError> {
        let dotted = format!(".{word}");
        let whole = Token { kind: TokenKind::Dotted, span: Span::of(0..dotted.len()) };
        if syntax::tokens(dotted.as_bytes()).next() == Some(whole) {
            Ok(Self::trusted(word))
        } else {
            Err(BuildError::new(word, "a modifier"))
        }
    }

    pub(super) fn trusted(word: &str) -> Self {
        Self(word.into())
    }

    /// Its word, without the dot.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl<T: Class + fmt::Display> From<T> for Modifier {
    fn from(word: T) -> Self {
        Self::trusted(&word.to_string())
    }
}

impl Text {
    /// Checks that a string can hold the text. PTX has no escapes, and ptxas takes only ASCII.
    pub fn new(text: &str) -> Result<Self, BuildError> {
        if text.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\t') && byte != b'"') {
            Ok(Self(text.into()))
        } else {
            Err(BuildError::new(text, "a PTX string, which is one line of ASCII without `\"`"))
        }
    }
}

impl BuildError {
    pub(super) fn new(text: &str, what: &str) -> Self {
        Self(format!("{} is not {what}", quote(text.as_bytes())))
    }
}

impl core::error::Error for BuildError {}

macro_rules! display {
    ($($word:ident $format:literal),*) => {
        $(impl fmt::Display for $word {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(formatter, $format, self.0)
            }
        })*
    };
}

display!(Name "{}", Modifier ".{}", Text "\"{}\"", BuildError "{}");

/// Displays as PTX that has exactly this value.
pub(super) struct Literal(pub(super) Value);

impl fmt::Display for Literal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            // Its digits alone are too large to be signed.
            Value::Signed(i64::MIN) => write!(formatter, "{}-1", i64::MIN + 1),
            Value::Signed(value) => write!(formatter, "{value}"),
            Value::Unsigned(value) => write!(formatter, "{value}U"),
            Value::F32Bits(bits) => write!(formatter, "0f{bits:08X}"),
            Value::F64(value) => write!(formatter, "0d{:016X}", value.to_bits()),
        }
    }
}
