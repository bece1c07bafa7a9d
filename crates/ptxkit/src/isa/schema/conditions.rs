//! The rows of the expressions in rules and shapes.

use super::{Id, List};

/// A number, or a truth as 0 or 1. A `u8` is a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Expr {
    Number(i64),
    Filled(u8),
    Holds(u8, List),
    SameWord(u8, u8),
    TypeBits(u8),
    /// The number at this position in the slot's word.
    WordNumber(u8, u8),
    /// An operand's field, one of its elements or the whole, and what is asked of it.
    Ask(u8, Option<u8>, Property),
    /// Whether the module's target has `texmode_independent`.
    IndependentTextures,
    Guarded,
    InKernel,
    Within(Id, List),
    Not(Id),
    Binary(Operator, Id, Id),
    Choose(Id, Id, Id),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Property {
    Present,
    /// A bit for each of [`TRAITS`].
    Is(u32),
    IntegerValue,
    Length,
    Bits,
    TypeIn(List),
    SpaceIn(List),
    /// Texts.
    SelectorIn(List),
}

/// The bit of the trait `address`.
pub const ADDRESS_TRAIT: u32 = 1 << 6;
/// The bit of the one trait that needs the values of constants.
pub const ZERO_TRAIT: u32 = 1 << 17;
/// The bit of the trait `function`.
pub const FUNCTION_TRAIT: u32 = 1 << 18;
pub const TRAITS: [&str; 20] = [
    "register",
    "sink",
    "constant",
    "integer",
    "float",
    "vector",
    "address",
    "variable",
    "special",
    "negated",
    "selected",
    "offset",
    "unified",
    "input",
    "output",
    "mixed",
    "mixed_tail",
    "zero",
    "function",
    "kernel",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    And,
    Or,
}
