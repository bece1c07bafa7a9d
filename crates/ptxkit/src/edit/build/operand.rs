//! Owned operands.

use alloc::{boxed::Box, format, vec::Vec};
use core::{fmt, str::FromStr};

use super::{BuildError, Commas, Modifier, Name, words::Literal};
use crate::syntax::{self, OperandKind, Value};

/// An operand. Its variants are those of [`OperandKind`], and a constant expression is held as its value.
#[derive(Clone, PartialEq, Debug)]
#[non_exhaustive]
pub enum Operand {
    /// `%r1`
    Name(Name),
    /// `%tid.x`
    Selected(Name, Modifier),
    /// `_`
    Sink,
    /// `4`, `0f3F800000`
    Constant(Value),
    /// `-%r1`
    Negated(Box<Operand>),
    /// `!%p1`
    Not(Box<Operand>),
    /// `table+4`
    Offset(Name, Value),
    /// `[%rd1+4]`
    Address(Address),
    /// `table[%r1+1]`
    Element(Name, Address),
    /// `{%f1, %f2}`
    Vector(Vec<Operand>),
    /// `[texture, sampler, {%f1, %f2}]`
    Tuple(Vec<Operand>),
    /// `(a, b)` in a call.
    List(Vec<Operand>),
    /// `%r1|%p1`
    Pair(Box<Operand>, Box<Operand>),
}

/// What stands in the brackets of an address.
#[derive(Clone, PartialEq, Debug, Default)]
pub struct Address {
    /// The register or variable.
    pub base: Option<Name>,
    /// What is added, or the whole address if there is no base.
    pub offset: Option<Value>,
    /// Whether `.unified` follows.
    pub is_unified: bool,
}

/// What converts to an [`Operand`]: a name, a number, or an operand that was read. It lets one slice hold them all.
pub trait ToOperand {
    /// The operand.
    fn to_operand(&self) -> Operand;
}

impl<T: Clone + Into<Operand>> ToOperand for T {
    fn to_operand(&self) -> Operand {
        self.clone().into()
    }
}

impl Operand {
    /// A register or a symbol by its text, with a selector if it has one: `%laneid`, `%tid.x`.
    pub fn named(text: &str) -> Result<Self, BuildError> {
        Ok(match text.split_once('.') {
            Some((name, selector)) => Self::Selected(Name::new(name)?, Modifier::new(selector)?),
            None => Self::Name(Name::new(text)?),
        })
    }

    /// `[base+offset]`, or `[base]` for an offset of 0.
    pub fn address(base: &Name, offset_bytes: i64) -> Self {
        let offset = (offset_bytes != 0).then_some(Value::Signed(offset_bytes));
        Self::Address(Address { base: Some(base.clone()), offset, is_unified: false })
    }

    /// `{a, b}`
    pub fn vector(elements: &[&dyn ToOperand]) -> Self {
        Self::Vector(all(elements))
    }

    /// `(a, b)`: the arguments or results of a call.
    pub fn list(elements: &[&dyn ToOperand]) -> Self {
        Self::List(all(elements))
    }
}

pub(super) fn all(operands: &[&dyn ToOperand]) -> Vec<Operand> {
    operands.iter().map(|operand| operand.to_operand()).collect()
}

/// Reads the text of exactly one operand.
///
/// ```
/// use ptxkit::edit::build::Operand;
///
/// assert_eq!("[ %rd1 + 2*2 ]".parse::<Operand>().unwrap().to_string(), "[%rd1+4]");
/// assert!("%r1; trap".parse::<Operand>().is_err());
/// ```
impl FromStr for Operand {
    type Err = BuildError;

    fn from_str(text: &str) -> Result<Self, BuildError> {
        let read = || {
            // The grammar has an operand only in an instruction.
            let module = crate::Module::parse(format!(".entry k {{ any {text}; }}")).ok()?;
            let operand = module.instructions().next()?.operands().next()?;
            (operand.text() == text.trim().as_bytes()).then(|| operand.into())
        };
        Name::new(text)
            .map(Self::Name)
            .ok()
            .or_else(read)
            .ok_or_else(|| BuildError::new(text, "an operand"))
    }
}

impl From<syntax::Operand<'_>> for Operand {
    fn from(operand: syntax::Operand<'_>) -> Self {
        let boxed = |inner| Box::new(Self::from(inner));
        let each = |inner: syntax::Operands<'_>| inner.map(Self::from).collect();
        match operand.kind() {
            OperandKind::Name(name) => Self::Name(name.into()),
            OperandKind::Selected { name, selector } => {
                Self::Selected(name.into(), Modifier::trusted(&selector.as_str()[1..]))
            }
            OperandKind::Sink => Self::Sink,
            OperandKind::Constant(constant) => Self::Constant(constant.value()),
            OperandKind::Negated(inner) => Self::Negated(boxed(inner)),
            OperandKind::Not(inner) => Self::Not(boxed(inner)),
            OperandKind::Offset { name, offset } => Self::Offset(name.into(), offset.value()),
            OperandKind::Address(address) => Self::Address(address.into()),
            OperandKind::Element { array, index } => Self::Element(array.into(), index.into()),
            OperandKind::Vector(elements) => Self::Vector(each(elements)),
            OperandKind::Tuple(elements) => Self::Tuple(each(elements)),
            OperandKind::List(elements) => Self::List(each(elements)),
            OperandKind::Pair(first, second) => Self::Pair(boxed(first), boxed(second)),
        }
    }
}

impl From<syntax::Address<'_>> for Address {
    fn from(address: syntax::Address<'_>) -> Self {
        Self {
            base: address.base.and_then(syntax::Operand::as_name).map(Name::from),
            offset: address.offset.map(syntax::Constant::value),
            is_unified: address.is_unified,
        }
    }
}

macro_rules! operands_from {
    ($($source:ty),* => |$it:ident| $operand:expr) => {
        $(impl From<$source> for Operand {
            #[inline]
            fn from($it: $source) -> Self {
                $operand
            }
        })*
    };
}

operands_from!(Name => |name| Self::Name(name));
operands_from!(Value => |value| Self::Constant(value));
operands_from!(i32, u32 => |value| i64::from(value).into());
operands_from!(i64 => |value| Value::Signed(value).into());
operands_from!(u64 => |value| i64::try_from(value).map_or(Value::Unsigned(value), Value::Signed).into());
operands_from!(f32 => |value| Value::F32Bits(value.to_bits()).into());
operands_from!(f64 => |value| Value::F64(value).into());

impl fmt::Display for Operand {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => name.fmt(formatter),
            Self::Selected(name, selector) => write!(formatter, "{name}{selector}"),
            Self::Sink => formatter.write_str("_"),
            Self::Constant(value) => Literal(*value).fmt(formatter),
            Self::Negated(inner) => write!(formatter, "-{inner}"),
            Self::Not(inner) => write!(formatter, "!{inner}"),
            Self::Offset(name, offset) => write!(formatter, "{name}+{}", Literal(*offset)),
            Self::Address(address) => address.fmt(formatter),
            Self::Element(array, index) => write!(formatter, "{array}{index}"),
            Self::Vector(elements) => write!(formatter, "{{{}}}", Commas(elements)),
            Self::Tuple(elements) => write!(formatter, "[{}]", Commas(elements)),
            Self::List(elements) => write!(formatter, "({})", Commas(elements)),
            Self::Pair(first, second) => write!(formatter, "{first}|{second}"),
        }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.base, self.offset) {
            (Some(base), Some(offset)) => write!(formatter, "[{base}+{}]", Literal(offset)),
            (Some(base), None) => write!(formatter, "[{base}]"),
            (None, offset) => {
                write!(formatter, "[{}]", Literal(offset.unwrap_or(Value::Signed(0))))
            }
        }?;
        formatter.write_str(if self.is_unified { ".unified" } else { "" })
    }
}
