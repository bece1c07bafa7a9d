//! Gives a float constant the width that its place asks for.

use alloc::format;

use super::{Initializer, Instruction, Operand, Variable};
use crate::{
    Analysis, Module, Type,
    meaning::{ResolvedInstruction, Resolver},
    syntax::{self, Value},
};

impl Instruction {
    /// Rounds each 64-bit float that the instruction takes as `.f32` or `.b32`. It is for a language whose floats
    /// have one width: ptxas refuses `mov.b32 %r, 0d3FF0000000000000`.
    ///
    /// ```
    /// let (register, one) = (ptxkit::edit::build::Name::new("%r")?, 1.0f64);
    /// let mut instruction = ptxkit::edit::build::Instruction::new("mov.b32", &[&register, &one])?;
    /// instruction.fit_floats();
    /// assert_eq!(instruction.to_string(), "mov.b32 %r, 0f3F800000;");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn fit_floats(&mut self) {
        if !self.operands.iter().any(has_wide_float) {
            return;
        }
        let module = Module::parse_tolerant(format!(".entry k {{ {self} }}"));
        let Some((function, parsed)) = module.functions().zip(module.instructions()).next() else {
            return;
        };
        let resolver = Resolver::new(&Analysis::new(&module), function);
        if let Some(resolved) = resolver.instruction(parsed) {
            fit_operands(&mut self.operands, parsed.operands(), &resolved, None);
        }
    }
}

fn has_wide_float(operand: &Operand) -> bool {
    match operand {
        Operand::Vector(parts) | Operand::Tuple(parts) => parts.iter().any(has_wide_float),
        operand => matches!(operand, Operand::Constant(Value::F64(_))),
    }
}

/// `parsed` are the same operands, read back. The elements of a vector have its type, `outer`.
fn fit_operands<'m>(
    operands: &mut [Operand],
    parsed: impl Iterator<Item = syntax::Operand<'m>>,
    instruction: &ResolvedInstruction<'m>,
    outer: Option<Type>,
) {
    for (operand, parsed) in operands.iter_mut().zip(parsed) {
        let ty = instruction.operand(parsed).and_then(|it| it.ty).or(outer);
        match (operand, ty) {
            (Operand::Constant(value), Some(ty)) => fit(value, ty),
            (Operand::Vector(parts) | Operand::Tuple(parts), _) => {
                fit_operands(parts, parsed.children(), instruction, ty)
            }
            _ => {}
        }
    }
}

impl Variable {
    /// Rounds the 64-bit floats of its initializer, if it is `.f32` or `.b32`.
    pub fn fit_floats(&mut self) {
        let mut pending = alloc::vec::Vec::from_iter(&mut self.initializer);
        while let Some(initializer) = pending.pop() {
            match initializer {
                Initializer::Constant(value) => fit(value, self.ty),
                Initializer::List(elements) => pending.extend(elements),
                _ => {}
            }
        }
    }
}

fn fit(value: &mut Value, ty: Type) {
    if let (Value::F64(_), Type::F32 | Type::B32) = (*value, ty) {
        *value = Value::F32Bits(value.bits_as(ty) as u32);
    }
}
