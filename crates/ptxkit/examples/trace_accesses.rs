//! Makes every kernel record the address of each global load and store that it runs, and prints the new module.
//!
//! `cargo run -p ptxkit -F edit --example trace_accesses kernel.ptx`
//!
//! Each kernel takes one more parameter: a pointer to `struct { uint64_t count, capacity, addresses[]; }`. `count` goes
//! on rising once the buffer is full. Device functions find the buffer in a variable, so launches that run at the same
//! time must share one.

use std::{error::Error, io::Write};

use ptxkit::{
    Analysis, Module, StateSpace, Target, Type,
    edit::{
        EditError,
        build::{Address, Guard, Operand, Variable},
        retarget,
    },
    isa::{Kind, kinds::*},
};

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("usage: trace_accesses FILE")?;
    let module = Module::parse(std::fs::read(path)?)?;
    Ok(std::io::stdout().write_all(instrument(&module)?.source())?)
}

/// The module, with a probe before each `ld`, `ldu` and `st` that may touch global memory.
pub fn instrument(module: &Module) -> Result<Module, EditError> {
    if module.header().target.is_some_and(|target| target < Target::Sm20) {
        // Older targets have no 64-bit atomics or generic addresses.
        return instrument(&retarget(module, Some(Target::Sm20), Default::default())?.apply()?);
    }
    let (analysis, mut edits) = (Analysis::new(module), module.edit());
    let trace = edits.fresh_name();
    edits.add_variable(&Variable::named(StateSpace::Global, Type::U64, trace.clone()));
    for function in module.functions() {
        let Some(body) = function.body() else { continue };
        let [address, buffer, slot, capacity] =
            [Type::U64; 4].map(|ty| edits.declare_register(function, ty));
        let goes_on = edits.declare_register(function, Type::Pred);
        if function.is_kernel() {
            let parameter = edits.fresh_name();
            edits.add_parameter(
                function,
                &Variable::named(StateSpace::Param, Type::U64, parameter.clone()),
            );
            edits.prepend(body, format_args!("ld.param.u64 {buffer}, [{parameter}];"));
            edits.prepend(body, format_args!("st.global.u64 [{trace}], {buffer};"));
        }
        for access in function.instructions() {
            let (Kind::Ld(Ld { space, address: target, .. })
            | Kind::Ldu(Ldu { space, address: target, .. })
            | Kind::St(St { space, address: target, .. })) = access.kind()
            else {
                continue;
            };
            // A generic address is global if its variable is. One in a register is tested when the kernel runs.
            let base = target.names().next().and_then(|name| analysis.resolve(name));
            let space = space.or(base.and_then(|base| analysis.symbol(base.symbol).space));
            if !matches!(space, Some(StateSpace::Global | StateSpace::Reg)) {
                continue;
            }
            let done = edits.fresh_name();
            let mut probe = |code: std::fmt::Arguments<'_>| edits.insert_before(access, code);
            if let Some(guard) = access.guard().map(Guard::from) {
                probe(format_args!(
                    "{} bra {done};",
                    Guard { is_negated: !guard.is_negated, ..guard }
                ));
            }
            let (base, offset) = match Operand::from(target) {
                Operand::Address(Address { base: Some(base), offset, .. }) => (base.into(), offset),
                element => (element, None),
            };
            probe(format_args!("mov.u64 {address}, {base};"));
            if let Some(offset) = offset.map(Operand::from) {
                probe(format_args!("add.s64 {address}, {address}, {offset};"));
            }
            if space == Some(StateSpace::Reg) {
                probe(format_args!(
                    "isspacep.global {goes_on}, {address};\n@!{goes_on} bra {done};"
                ));
            }
            probe(format_args!("ld.global.u64 {buffer}, [{trace}];"));
            probe(format_args!("atom.global.add.u64 {slot}, [{buffer}], 1;"));
            probe(format_args!("ld.global.u64 {capacity}, [{buffer}+8];"));
            probe(format_args!("setp.lt.u64 {goes_on}, {slot}, {capacity};"));
            probe(format_args!("mad.lo.u64 {slot}, {slot}, 8, {buffer};"));
            probe(format_args!("@{goes_on} st.global.u64 [{slot}+16], {address};\n{done}:"));
        }
    }
    edits.apply()
}
