//! An instruction, matched with its form and with its names resolved.

use super::{RegisterId, Resolved, Resolver, resolver::Referent};
use crate::{
    Type,
    isa::{Direction, Effects, Expected, NamedOperand, Reading},
    syntax::{Instruction, Operand, StatementId, tree::NodeTag},
};

/// An instruction whose operands can be asked what they are. [`Resolver::instruction`] gives one.
#[derive(Clone, Copy, Debug)]
pub struct ResolvedInstruction<'a> {
    pub(super) resolver: &'a Resolver,
    pub(super) reading: Reading<'a>,
}

/// An operand, with what its instruction expects of it and what it is.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ResolvedOperand<'a> {
    /// Its field in the typed view, such as `dst`.
    pub name: &'static str,
    /// Whether the registers in it are read or written.
    pub direction: Direction,
    /// The type at which the instruction reads or writes it, or each of its elements. A register may be wider, as
    /// in `ld.u8 %r1`. An address, a label, a call's list and an immediate of no set width have none.
    pub ty: Option<Type>,
    /// What it is.
    pub value: Resolved<'a>,
    /// How it is written.
    pub operand: Operand<'a>,
}

impl Resolver {
    /// An instruction of the function, unless it fits no form of a known instruction.
    #[inline]
    pub fn instruction<'a>(
        &'a self,
        instruction: Instruction<'a>,
    ) -> Option<ResolvedInstruction<'a>> {
        Some(ResolvedInstruction { resolver: self, reading: instruction.reading()? })
    }

    /// The predicate of an instruction's guard, and the value of it that lets the instruction run.
    #[inline]
    pub fn guard(&self, instruction: Instruction<'_>) -> Option<(RegisterId, bool)> {
        let guard = instruction.guard()?;
        Some((self.resolve(guard.predicate, None).as_register()?, !guard.is_negated))
    }
}

impl<'a> ResolvedInstruction<'a> {
    /// The instruction as it is written, which has its typed view.
    #[inline]
    pub fn instruction(&self) -> Instruction<'a> {
        self.reading.instruction
    }

    /// The id of its statement, by which data flow knows it.
    #[inline]
    pub fn id(&self) -> StatementId {
        self.instruction().statement().id()
    }

    /// Whether it calls a function.
    #[inline]
    pub fn is_call(&self) -> bool {
        self.instruction().has_effect(Effects::CALLS)
    }

    /// Its form: its modifiers, its effects, and all else that needs no names.
    #[inline]
    pub fn reading(&self) -> &Reading<'a> {
        &self.reading
    }

    /// Its operands, in source order. Each side of `d|p`, and each part of `[image, coordinates]`, is one.
    #[inline]
    pub fn operands(&self) -> impl Iterator<Item = ResolvedOperand<'a>> + use<'a> {
        let resolver = self.resolver;
        let expected = self.reading.operands().zip(&self.reading.facts().expected);
        expected.map(move |(named, expected)| resolver.operand(named, expected))
    }

    /// The operand that has this position among those of its reading.
    #[inline]
    pub(crate) fn operand_at(
        &self,
        position: usize,
        named: NamedOperand<'a>,
    ) -> ResolvedOperand<'a> {
        self.resolver.operand(named, &self.reading.facts().expected[position])
    }

    /// One of its operands, such as a field of its typed view.
    #[inline]
    pub fn operand(&self, operand: Operand<'a>) -> Option<ResolvedOperand<'a>> {
        let mut expected = self.reading.operands().zip(&self.reading.facts().expected);
        let (named, expected) = expected.find(|(named, _)| named.operand.index == operand.index)?;
        Some(self.resolver.operand(named, expected))
    }

    /// What one of its operands is, at the type that the instruction expects.
    #[inline]
    pub fn value(&self, operand: Operand<'a>) -> Resolved<'a> {
        match self.resolver.resolve(operand, None) {
            Resolved::Register(register) => Resolved::Register(register),
            untyped => self.operand(operand).map_or(untyped, |it| it.value),
        }
    }

    /// The predicate without which one of its operands is only written: `wgmma`'s scale-d, for its accumulator.
    pub fn read_condition(&self, operand: Operand<'a>) -> Option<Resolved<'a>> {
        let position =
            self.reading.operands().position(|named| named.operand.index == operand.index)?;
        Some(self.value(self.reading.read_condition(self.reading.field_at(position))?))
    }

    /// The operand that the description calls by this number.
    #[inline]
    pub(super) fn field(&self, field: u8) -> Option<ResolvedOperand<'a>> {
        let (position, named) = self.reading.field(field)?;
        Some(self.operand_at(position, named))
    }

    #[inline]
    pub(super) fn optional_value(&self, field: Option<u8>) -> Option<Resolved<'a>> {
        Some(self.field(field?)?.value)
    }
}

impl Resolver {
    #[inline]
    fn operand<'a>(
        &'a self,
        named: NamedOperand<'a>,
        expected: &[Expected],
    ) -> ResolvedOperand<'a> {
        let NamedOperand { name, direction, operand } = named;
        let ty = match expected {
            [] => None,
            [only] => only.ty,
            several => self.choose_type(operand, several),
        };
        ResolvedOperand { name, direction, ty, value: self.resolve(operand, ty), operand }
    }

    /// The first type that suits the operand's length and, if any does, the width of its registers.
    fn choose_type(&self, operand: Operand<'_>, expected: &[Expected]) -> Option<Type> {
        let length = match (operand.node().tag(), self.referent(operand.index)) {
            (NodeTag::Braces, _) => Some(operand.children().count() as u32),
            (_, Referent::Registers(_, count @ 2..)) => Some(count.into()),
            (_, Referent::Special(special, None)) if special.is_vector() => Some(4),
            _ => None,
        };
        let bits =
            self.registers_in(operand).next().and_then(|id| self.register(id).ty).map(Type::bits);
        let mut suitable = expected.iter().filter(|it| it.takes_length(length)).map(|it| it.ty);
        let as_wide = suitable.clone().find(|ty| bits.is_some() && ty.map(Type::bits) == bits);
        as_wide.or_else(|| suitable.next()).flatten()
    }
}
