//! What an operand is, once its names are resolved.

use core::fmt;

use super::{RegisterId, Resolver, resolver::Referent};
use crate::{
    Type,
    names::{SpecialRegister, SymbolId},
    syntax::{self, Constant, Name, NodeId, Operand, OperandKind, tree::NodeTag},
};

/// What an operand is.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Resolved<'a> {
    /// `%r1`, or one element of a vector register: `%v.x`.
    Register(RegisterId),
    /// `!%p1`
    Not(RegisterId),
    /// The bits of a constant at the operand's type, with zeros above them. With no type, it has 64.
    Constant(u64),
    /// `%laneid`, `%tid.x`
    #[non_exhaustive]
    Special {
        /// The register.
        register: SpecialRegister,
        /// 0 for `.x`, up to 3 for `.w`. A scalar has none.
        component: Option<u8>,
        /// Whether it is a predicate with `!` before it.
        is_negated: bool,
    },
    /// `table`, `table+4`: a variable's address in its own state space, or a texture, sampler or surface.
    Variable {
        /// The variable or parameter.
        symbol: SymbolId,
        /// The bytes that are added.
        offset: i64,
    },
    /// `%r1+4`: a register or a special register, with a constant added.
    Sum {
        /// What the constant is added to.
        base: Base,
        /// The constant.
        offset: i64,
    },
    /// `%r1.b0`, `-%r1`, `-%r1.h1`: a part of a register or its negation, as video instructions take.
    Part {
        /// The register.
        register: RegisterId,
        /// Such as `.b0`.
        selector: Option<Name<'a>>,
        /// Whether `-` stands before it.
        is_negated: bool,
    },
    /// `[%rd1+4]`, `table[%r1]`
    Address(Address),
    /// `{%f1, %f2}`, or a whole vector register.
    Vector(Elements<'a>),
    /// The results or arguments of a call, or the parts of `[texture, {%f1}]`.
    List(Elements<'a>),
    /// The label of an instruction.
    Label(SymbolId),
    /// A kernel or a device function.
    Function(SymbolId),
    /// The label of a `.branchtargets`, a `.calltargets` or a `.callprototype`.
    Targets(SymbolId),
    /// `_`
    Sink,
    /// An undeclared name, or something that no instruction takes.
    Unknown,
}

/// An address: a base, plus an offset, plus perhaps an index.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Address {
    /// What it counts from.
    pub base: Base,
    /// The constant part, in bytes.
    pub offset: i64,
    /// The register of `table[%r1]`, and the bytes that each step of it adds.
    pub index: Option<(RegisterId, u8)>,
}

/// What an [`Address`] counts from.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Base {
    /// The value of a register.
    Register(RegisterId),
    /// The address of a variable or parameter.
    Variable(SymbolId),
    /// The value of a special register.
    Special(SpecialRegister),
    /// Zero: the offset is the whole address.
    Absolute,
}

/// The elements of a vector or a list, in order.
#[derive(Clone, Copy)]
pub struct Elements<'a> {
    resolver: &'a Resolver,
    whole: Operand<'a>,
    ty: Option<Type>,
    /// Nodes; or lanes, if the whole is one name.
    next: u32,
    end: u32,
}

impl<'a> Iterator for Elements<'a> {
    type Item = Resolved<'a>;

    #[inline]
    fn next(&mut self) -> Option<Resolved<'a>> {
        let (current, tree) = (self.next, self.whole.tree);
        if current >= self.end {
            return None;
        }
        self.next += 1;
        Some(match self.resolver.referent(self.whole.index) {
            Referent::Registers(first, _) => Resolved::Register(RegisterId(first + current)),
            Referent::Special(register, _) => {
                Resolved::Special { register, component: Some(current as u8), is_negated: false }
            }
            _ => {
                self.next = tree.after_node(current);
                self.resolver.resolve(Operand::new(tree, NodeId(current)), self.ty)
            }
        })
    }
}

impl fmt::Debug for Elements<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(*self).finish()
    }
}

impl<'a> Resolved<'a> {
    /// The register, if it is nothing more.
    #[inline]
    pub fn as_register(self) -> Option<RegisterId> {
        if let Self::Register(register) = self { Some(register) } else { None }
    }

    /// The bits, if it is a constant.
    #[inline]
    pub fn as_constant(self) -> Option<u64> {
        if let Self::Constant(bits) = self { Some(bits) } else { None }
    }

    /// The address that it gives, with or without brackets.
    #[inline]
    pub fn as_address(self) -> Option<Address> {
        let (base, offset) = match self {
            Self::Address(address) => return Some(address),
            Self::Register(register) => (Base::Register(register), 0),
            Self::Special { register, .. } => (Base::Special(register), 0),
            Self::Variable { symbol, offset } => (Base::Variable(symbol), offset),
            Self::Sum { base, offset } => (base, offset),
            Self::Constant(bits) => (Base::Absolute, bits.cast_signed()),
            _ => return None,
        };
        Some(Address { base, offset, index: None })
    }

    /// The elements of a vector or a list; anything else is its own one element.
    #[inline]
    pub fn elements(self) -> impl Iterator<Item = Resolved<'a>> + Clone {
        let (several, one) = match self {
            Self::Vector(elements) | Self::List(elements) => (Some(elements), None),
            _ => (None, Some(self)),
        };
        one.into_iter().chain(several.into_iter().flatten())
    }
}

impl Resolver {
    /// What an operand of the function is. Its constants take the type `ty`.
    ///
    /// [`Resolver::instruction`] gives operands with the types that their instruction expects.
    #[inline]
    pub fn resolve<'a>(&'a self, operand: Operand<'a>, ty: Option<Type>) -> Resolved<'a> {
        self.lone_register(operand)
            .map_or_else(|| self.resolve_other(operand, ty), Resolved::Register)
    }

    /// The register that an operand is, if it is nothing more. Most operands are.
    #[inline]
    pub(crate) fn lone_register(&self, operand: Operand<'_>) -> Option<RegisterId> {
        match (operand.node().tag(), self.referent(operand.index)) {
            (NodeTag::Name, Referent::Registers(register, 1)) => Some(RegisterId(register)),
            _ => None,
        }
    }

    fn resolve_other<'a>(&'a self, operand: Operand<'a>, ty: Option<Type>) -> Resolved<'a> {
        let elements = |next, end| Elements { resolver: self, whole: operand, ty, next, end };
        let address =
            |address: Option<Address>| address.map_or(Resolved::Unknown, Resolved::Address);
        match operand.kind() {
            OperandKind::Constant(constant) if !constant.is_known() => Resolved::Unknown,
            OperandKind::Constant(constant) => {
                let ty = match self.referent(operand.index) {
                    Referent::Argument(ty) => ty,
                    _ => ty.unwrap_or(Type::B64),
                };
                Resolved::Constant(constant.value().bits_as(ty))
            }
            OperandKind::Selected { selector, .. }
                if let Referent::Registers(register, 1) = self.referent(operand.index)
                    && self.register(RegisterId(register)).lane.is_none() =>
            {
                let (register, selector) = (RegisterId(register), Some(selector));
                Resolved::Part { register, selector, is_negated: false }
            }
            OperandKind::Name(_) | OperandKind::Selected { .. } => {
                match self.referent(operand.index) {
                    Referent::Registers(register, 1) => Resolved::Register(RegisterId(register)),
                    Referent::Registers(_, count) => Resolved::Vector(elements(0, count.into())),
                    Referent::Special(register, None) if register.is_vector() => {
                        Resolved::Vector(elements(0, 4))
                    }
                    Referent::Special(register, component) => {
                        Resolved::Special { register, component, is_negated: false }
                    }
                    Referent::Variable(symbol, _) | Referent::Array(symbol, ..) => {
                        Resolved::Variable { symbol, offset: 0 }
                    }
                    Referent::Function(symbol) => Resolved::Function(symbol),
                    Referent::Label(symbol) => Resolved::Label(symbol),
                    Referent::Targets(symbol) => Resolved::Targets(symbol),
                    Referent::Nothing | Referent::Argument(_) => Resolved::Unknown,
                }
            }
            OperandKind::Sink => Resolved::Sink,
            OperandKind::Not(inner) => match self.resolve(inner, ty) {
                Resolved::Register(register) => Resolved::Not(register),
                Resolved::Special { register, component, .. } => {
                    Resolved::Special { register, component, is_negated: true }
                }
                _ => Resolved::Unknown,
            },
            OperandKind::Negated(inner) => match self.resolve(inner, ty) {
                Resolved::Register(register) => {
                    Resolved::Part { register, selector: None, is_negated: true }
                }
                Resolved::Part { register, selector, .. } => {
                    Resolved::Part { register, selector, is_negated: true }
                }
                _ => Resolved::Unknown,
            },
            OperandKind::Offset { offset, .. } => {
                match self.base(operand.index + 1).zip(integer(Some(offset))) {
                    Some((Base::Variable(symbol), offset)) => Resolved::Variable { symbol, offset },
                    Some((base, offset)) => Resolved::Sum { base, offset },
                    None => Resolved::Unknown,
                }
            }
            OperandKind::Address(written) => address(self.address(written)),
            OperandKind::Element { index, .. } => address(self.element(operand.index + 1, index)),
            OperandKind::Vector(parts) => Resolved::Vector(elements(parts.next, parts.end)),
            OperandKind::Tuple(parts) | OperandKind::List(parts) => {
                Resolved::List(elements(parts.next, parts.end))
            }
            OperandKind::Pair(..) => {
                let parts = operand.children();
                Resolved::List(elements(parts.next, parts.end))
            }
        }
    }

    fn address(&self, written: syntax::Address<'_>) -> Option<Address> {
        let base = written.base.map_or(Some(Base::Absolute), |base| self.base(base.index))?;
        Some(Address { base, offset: integer(written.offset)?, index: None })
    }

    /// `array[index]`, where the index counts elements.
    fn element(&self, array: u32, index: syntax::Address<'_>) -> Option<Address> {
        let Referent::Array(symbol, _, stride) = self.referent(array) else { return None };
        let Address { base, offset, .. } = self.address(index)?;
        let index = match base {
            Base::Absolute => None,
            Base::Register(register) => Some((register, stride)),
            Base::Variable(_) | Base::Special(_) => return None,
        };
        let offset = offset.wrapping_mul(stride.into());
        Some(Address { base: Base::Variable(symbol), offset, index })
    }

    fn base(&self, node: u32) -> Option<Base> {
        match self.referent(node) {
            Referent::Registers(register, 1) => Some(Base::Register(RegisterId(register))),
            Referent::Variable(symbol, _) => Some(Base::Variable(symbol)),
            Referent::Special(register, _) => Some(Base::Special(register)),
            _ => None,
        }
    }
}

/// An offset that is left out is 0. `None` for a float.
fn integer(constant: Option<Constant<'_>>) -> Option<i64> {
    constant.map_or(Some(0), |it| it.value().integer_bits().map(u64::cast_signed))
}
