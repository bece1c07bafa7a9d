//! Builds a kernel that computes `c[i] = a[i] + b[i]` from nothing, and prints it.
//!
//! `cargo run -p ptxkit -F edit --example vector_add`

use std::{error::Error, io::Write};

use ptxkit::{
    Module, Target, Type, Version,
    edit::build::{BuildError, FunctionBuilder, Instruction, ModuleBuilder, Name, Operand},
    isa::Comparison,
};

fn main() -> Result<(), Box<dyn Error>> {
    Ok(std::io::stdout().write_all(vector_add()?.source())?)
}

/// The module, whose kernel is `vector_add(const float *a, const float *b, float *c, unsigned length)`.
pub fn vector_add() -> Result<Module, Box<dyn Error>> {
    let mut kernel = FunctionBuilder::kernel("vector_add")?;
    let a = kernel.parameter(Type::U64, "a")?;
    let b = kernel.parameter(Type::U64, "b")?;
    let c = kernel.parameter(Type::U64, "c")?;
    let length = kernel.parameter(Type::U32, "length")?;

    let [block, block_size, thread, index, end] = [Type::U32; 5].map(|ty| kernel.register(ty));
    kernel.emit("mov.u32", &[&block, &Operand::named("%ctaid.x")?])?;
    kernel.emit("mov.u32", &[&block_size, &Operand::named("%ntid.x")?])?;
    kernel.emit("mov.u32", &[&thread, &Operand::named("%tid.x")?])?;
    kernel.emit("mad.lo.u32", &[&index, &block, &block_size, &thread])?;

    let (is_past_end, done) = (kernel.register(Type::Pred), kernel.label());
    kernel.emit("ld.param.u32", &[&end, &Operand::address(&length, 0)])?;
    let compare = Instruction::new("setp", &[&is_past_end, &index, &end])?;
    kernel.push(&compare.with(Comparison::Ge).with(Type::U32));
    kernel.push(&Instruction::new("bra", &[&done])?.when(&is_past_end));

    let [left, right, sum] = [Type::F32; 3].map(|ty| kernel.register(ty));
    for (value, array) in [(&left, &a), (&right, &b)] {
        let address = element(&mut kernel, array, &index)?;
        kernel.emit("ld.global.f32", &[value, &address])?;
    }
    kernel.emit("add.f32", &[&sum, &left, &right])?;
    let address = element(&mut kernel, &c, &index)?;
    kernel.emit("st.global.f32", &[&address, &sum])?;
    kernel.place(&done);
    kernel.emit("ret", &[])?;

    let mut module = ModuleBuilder::new(Version::new(7, 0), Target::Sm75);
    module.function(&kernel);
    Ok(module.build()?)
}

/// Computes the address of a float in the array that a parameter points to.
fn element(
    kernel: &mut FunctionBuilder,
    array: &Name,
    index: &Name,
) -> Result<Operand, BuildError> {
    let pointer = kernel.register(Type::U64);
    kernel.emit("ld.param.u64", &[&pointer, &Operand::address(array, 0)])?;
    kernel.emit("cvta.to.global.u64", &[&pointer, &pointer])?;
    kernel.emit("mad.wide.u32", &[&pointer, index, &4, &pointer])?;
    Ok(Operand::address(&pointer, 0))
}
