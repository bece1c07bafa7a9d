//! From operands to expressions, and from results to registers.

use super::Lowering;
use crate::{
    Type,
    isa::{Direction, SpecialRegister},
    meaning::{Base, Resolved, ResolvedInstruction},
    syntax::Operand,
    values::{Expr, ExprId, Op, Sign, Variation},
};

/// The width and sign of an integer or predicate that is followed.
pub(super) fn integer_type(ty: Type) -> Option<(u8, Sign)> {
    let is_followed = ty == Type::Pred || (ty.is_integer() || ty.is_untyped()) && ty.bits() <= 64;
    is_followed
        .then(|| (ty.bits() as u8, if ty.is_signed() { Sign::Signed } else { Sign::Unsigned }))
}

impl<'a> Lowering<'a> {
    /// Gives an expression to each operand that is read, and to each element of a vector.
    pub(super) fn lower_sources(&mut self, instruction: &ResolvedInstruction<'a>) {
        for (position, named) in instruction.reading().operands().enumerate() {
            match self.structure.resolver.lone_register(named.operand) {
                Some(_) if named.direction == Direction::Out => {}
                Some(register) => self.store(named.operand, self.sources[register.index()]),
                None => {
                    let it = instruction.operand_at(position, named);
                    if it.direction != Direction::Out || matches!(it.value, Resolved::Address(_)) {
                        self.note(it.operand, it.value, it.ty);
                    }
                }
            }
        }
    }

    /// The same for the operands that are only written, once `sources` has their new values.
    pub(super) fn note_results(&mut self, instruction: &ResolvedInstruction<'a>) {
        for it in instruction.reading().operands().filter(|it| it.direction == Direction::Out) {
            match self.structure.resolver.resolve(it.operand, None) {
                Resolved::Register(register) => {
                    self.store(it.operand, self.sources[register.index()])
                }
                Resolved::Address(_) => {}
                value => self.note(it.operand, value, None),
            }
        }
    }

    fn store(&mut self, operand: Operand<'a>, expr: ExprId) {
        self.out.operands[operand.id().index() - self.out.first_operand] = Some(expr);
    }

    fn note(&mut self, operand: Operand<'a>, value: Resolved<'a>, ty: Option<Type>) {
        if let Resolved::Vector(elements) | Resolved::List(elements) = value {
            operand
                .children()
                .zip(elements)
                .for_each(|(child, element)| self.note(child, element, ty));
        } else if let Some(expr) =
            self.scalar(value, ty.map_or(64, |ty| ty.bits().clamp(1, 64) as u8))
        {
            if !matches!(value, Resolved::Register(_) | Resolved::Constant(_)) {
                self.inputs.push(expr);
            }
            self.store(operand, expr);
        }
    }

    /// A register keeps its own width, and a constant or a variable's address takes `bits`.
    pub(super) fn scalar(&mut self, value: Resolved<'a>, bits: u8) -> Option<ExprId> {
        Some(match value {
            Resolved::Register(register) => self.sources[register.index()],
            Resolved::Not(register) => self.not(self.sources[register.index()]),
            Resolved::Constant(value) => self.out.graph.constant(bits, value),
            Resolved::Special { register, component, is_negated } => {
                let special = self.special(register, component.unwrap_or(0));
                if is_negated { self.not(special) } else { special }
            }
            _ => {
                let address = value.as_address()?;
                let mut sum = match address.base {
                    Base::Register(register) => self.sources[register.index()],
                    Base::Variable(symbol) => {
                        self.out.graph.share(Expr::Variable(symbol), bits, &[])
                    }
                    Base::Special(register) => self.special(register, 0),
                    Base::Absolute => self.out.graph.constant(bits, 0),
                };
                if let Some((index, scale)) = address.index {
                    let index = self.resized(self.sources[index.index()], self.bits(sum));
                    let bytes = self.apply_constant(Op::Mul, index, scale.into());
                    sum = self.apply(Op::Add, &[sum, bytes]);
                }
                if address.offset == 0 {
                    sum
                } else {
                    self.apply_constant(Op::Add, sum, address.offset as u64)
                }
            }
        })
    }

    pub(super) fn special(&mut self, register: SpecialRegister, component: u8) -> ExprId {
        use SpecialRegister::*;
        let bits = register.ty().bits() as u8;
        match register {
            _ if component > 2 => self.out.graph.constant(bits, 0),
            _ if register.is_volatile() => {
                let variation = if matches!(register, Warpid | Smid) {
                    Variation::ByWarp
                } else {
                    Variation::ByThread
                };
                self.opaque(bits, variation, &[])
            }
            LanemaskEq | LanemaskLt | LanemaskLe | LanemaskGe | LanemaskGt => {
                let first = if matches!(register, LanemaskLe | LanemaskGt) { 2 } else { 1 };
                let inputs = [self.out.graph.constant(32, first), self.special(Laneid, 0)];
                let bit = self.apply(Op::Shl, &inputs);
                let below = self.apply_constant(Op::Sub, bit, 1);
                match register {
                    LanemaskEq => bit,
                    LanemaskLt | LanemaskLe => below,
                    _ => self.not(below),
                }
            }
            _ => {
                self.out.read_axes[usize::from(component)] |= matches!(register, Tid | Ntid);
                self.out.graph.share(Expr::Special(register, component), bits, &[])
            }
        }
    }

    /// A source at this width.
    pub(super) fn source(&mut self, operand: Operand<'a>, bits: u8) -> Option<ExprId> {
        let expr = self.out.operand(operand)?;
        Some(self.resized(expr, bits))
    }

    /// Sets a result. A register that is wider than the result takes it with this sign.
    pub(super) fn define(
        &mut self,
        operand: Operand<'a>,
        result: ExprId,
        sign: Sign,
    ) -> Option<()> {
        self.define_element(self.structure.resolver.resolve(operand, None), result, sign);
        Some(())
    }

    pub(super) fn define_element(&mut self, target: Resolved<'a>, result: ExprId, sign: Sign) {
        if let Resolved::Register(register) = target {
            let result = self.apply(Op::Resize(sign, self.width(register)), &[result]);
            self.results.push((register, result));
        }
    }
}

impl super::Lowered {
    pub fn operand(&self, operand: Operand<'_>) -> Option<ExprId> {
        *self.operands.get(operand.id().index().checked_sub(self.first_operand)?)?
    }

    pub fn guard(&self, instruction: crate::syntax::StatementId) -> Option<ExprId> {
        *self.guards.get(instruction.index().checked_sub(self.first_statement)?)?
    }
}
