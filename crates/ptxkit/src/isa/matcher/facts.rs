//! All that the matcher may know about an instruction's operands.
//!
//! The matcher's arguments are built from these facts alone, and so is the key of the verdict cache. A key therefore
//! cannot omit anything that a verdict depends on.

use alloc::vec::Vec;

use crate::syntax::tree::NodeTag;
use crate::syntax::{Constant, NodeId, Operand, OperandKind, Operands, Value};
use crate::{Span, StateSpace, Type};

/// What is known of one node of the syntax tree. A group's fact comes before those of its parts.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Fact {
    Name(Meaning),
    /// `name.selector`. No valid selector is as long as the eight bytes that are kept, little-endian.
    Selected(Meaning, u64),
    Sink,
    /// An integer has the type `s64`. The value, rounded up, is `None` if it is unknown or the form never reads it.
    Constant(Type, Option<i64>),
    Group {
        tag: NodeTag,
        /// Whether a negation is `!` rather than `-`, or whether `.unified` follows an address.
        is_marked: bool,
        /// How many facts lie inside it.
        inside: u32,
    },
}

/// What a name in an instruction stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    /// A variable or parameter in `.reg`.
    Register {
        /// Its type, or that of its elements.
        ty: Type,
        /// Its length if it is a vector, or else 1.
        lanes: u8,
    },
    /// A special register, such as `%tid`.
    Special {
        /// Its type, or that of its elements.
        ty: Type,
        /// Its length if it is a vector, or else 1.
        lanes: u8,
        /// Whether it had fewer bits in old versions, and can still be read as such.
        once_narrower: bool,
    },
    /// A variable in memory, or a texture, sampler or surface.
    Variable {
        /// Its space. For `.param` this is `ParamEntry` or `ParamFunc`.
        space: StateSpace,
        /// Its type, or that of its elements.
        ty: Type,
        /// What it is to its function.
        role: Role,
    },
    /// The label of an instruction.
    Label,
    /// The label of a `.branchtargets`.
    BranchTargets,
    /// The label of a `.callprototype` or a `.calltargets`.
    Prototype,
    /// A kernel or a device function.
    Function {
        /// Whether it is a kernel.
        is_kernel: bool,
    },
    /// It is not known, and so fits wherever a name could.
    Unknown,
}

impl Meaning {
    pub(crate) fn is_function(self) -> bool {
        matches!(self, Self::Function { .. })
    }
}

/// What a variable is to its function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It is no parameter.
    Plain,
    /// A parameter of a kernel or a function.
    Input,
    /// A return parameter.
    Output,
}

impl Fact {
    /// The fact of a node.
    #[inline(always)]
    pub fn of(
        operand: Operand<'_>,
        reads_values: impl FnOnce() -> bool,
        resolve: impl FnOnce(Span) -> Meaning,
    ) -> Self {
        let tag = operand.node().tag();
        if tag == NodeTag::Constant {
            Self::of_constant(operand, reads_values())
        } else if !tag.is_leaf() {
            Self::of_group(operand, tag)
        } else if tag == NodeTag::Name {
            Self::Name(resolve(operand.span()))
        } else if let Some((name, selector)) = split_selector(operand) {
            Self::Selected(resolve(name), selector)
        } else {
            Self::Sink
        }
    }

    #[inline(always)]
    pub fn of_constant(operand: Operand<'_>, reads_values: bool) -> Self {
        match literal_type(operand.text()).filter(|_| !reads_values) {
            Some(ty) => Self::Constant(ty, None),
            None => {
                let (ty, value) = evaluate(operand, reads_values);
                Self::Constant(ty, value)
            }
        }
    }

    #[inline(always)]
    pub fn of_group(operand: Operand<'_>, tag: NodeTag) -> Self {
        let (text, parts) = (operand.text(), operand.children());
        let is_marked = text.starts_with(b"!")
            || matches!(tag, NodeTag::Brackets | NodeTag::Element) && !text.ends_with(b"]");
        Self::Group { tag, is_marked, inside: parts.end - parts.next }
    }
}

/// The fact and the span of each node. `meanings` are those of the names in order, and any further name is unknown.
pub fn collect(
    operands: Operands<'_>,
    reads_values: bool,
    meanings: &[Meaning],
) -> Vec<(Fact, Span)> {
    let mut meanings = meanings.iter().copied();
    let facts = (operands.next..operands.end).map(|index| {
        let operand = Operand::new(operands.tree, NodeId(index));
        let resolve = |_| meanings.next().unwrap_or(Meaning::Unknown);
        (Fact::of(operand, || reads_values, resolve), operand.span())
    });
    facts.collect()
}

#[inline(never)]
pub fn split_selector(operand: Operand<'_>) -> Option<(Span, u64)> {
    let OperandKind::Selected { name, selector } = operand.kind() else { return None };
    let bytes = selector.as_bytes()[1..].iter().take(8);
    Some((name.span(), bytes.rfold(0, |packed, &byte| packed << 8 | u64::from(byte))))
}

/// The type of a constant that is one plain literal.
#[inline(always)]
fn literal_type(text: &[u8]) -> Option<Type> {
    match text {
        [b'0', b'f' | b'F', _, _, _, _, _, _, _, _] => Some(Type::F32),
        [b'0', b'd' | b'D', digits @ ..] if digits.len() == 16 => Some(Type::F64),
        [b'0', b'x', digits @ .., b'U'] | [b'0', b'x', digits @ ..] => {
            digits.iter().all(u8::is_ascii_hexdigit).then_some(Type::S64)
        }
        _ => text.iter().all(|&byte| byte.is_ascii_digit() || byte == b'-').then_some(Type::S64),
    }
}

/// The type that ptxas gives a constant, and its value if that is wanted and known.
#[inline(never)]
fn evaluate(operand: Operand<'_>, reads_values: bool) -> (Type, Option<i64>) {
    let constant = operand.as_constant();
    let (ty, value) = match constant.map_or(Value::Signed(0), Constant::value) {
        Value::Signed(value) => (Type::S64, value),
        Value::Unsigned(value) => (Type::S64, value as i64),
        Value::F32Bits(bits) => (Type::F32, round_up(f32::from_bits(bits).into())),
        Value::F64(value) => (Type::F64, round_up(value)),
    };
    let is_read = reads_values && constant.is_some_and(Constant::is_known) && !is_offset(operand);
    (ty, is_read.then_some(value))
}

/// Whether the constant is the `4` of `[a+4]`. No rule reads that value, which would only make keys differ.
fn is_offset(constant: Operand<'_>) -> bool {
    let before = &constant.tree.nodes[..constant.index as usize];
    matches!(before, [.., brackets, _] if brackets.tag() == NodeTag::Brackets
        && brackets.span().contains(constant.span()))
}

/// Keeps how a float compares with whole numbers by `>` and `<=`. NaN is beyond them all.
fn round_up(value: f64) -> i64 {
    let whole = value as i64;
    if value.is_nan() { i64::MAX } else { whole.saturating_add((value > whole as f64).into()) }
}
