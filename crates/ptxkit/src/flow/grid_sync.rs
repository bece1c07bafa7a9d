//! Finds the kernels that synchronize their whole grid, and so trap unless the launch is cooperative.
//!
//! No directive says so. `cooperative_groups::this_grid().sync()` reads an address from `%envreg1` and `%envreg2`
//! (see `cooperative_groups/details/driver_abi.h`), traps if the driver set none, waits for its block, and counts
//! arrivals with an atomic. A debug build reads the address for any use of `this_grid()`, so all four signs are needed.
//! Numba and old toolkits call the device runtime instead.

use alloc::vec::Vec;

use hashbrown::HashMap;

use crate::{
    Analysis, Module,
    flow::{CallGraph, ReferenceKind},
    isa::SpecialRegister,
    names::SymbolId,
    syntax::{Function, StatementId},
};

const READS_ADDRESS: u8 = 1;
const TRAPS: u8 = 2;
const HAS_BARRIER: u8 = 4;
const HAS_ATOMIC: u8 = 8;
/// OpenCL gives the same registers another meaning, and then reads their neighbours too.
const READS_OTHER_ENVREG: u8 = 16;
const CALLS_RUNTIME: u8 = 32;

const RUNTIME_FUNCTION: &str = "cudaCGSynchronize";

/// The functions that synchronize the grid, themselves or through calls, in source order. Such a kernel needs a
/// cooperative launch.
pub fn grid_synchronizers(module: &Module) -> Vec<StatementId> {
    let mentions = |word: &str| memchr::memmem::find(module.source(), word.as_bytes()).is_some();
    if !mentions("%envreg1") && !mentions(RUNTIME_FUNCTION) {
        return Vec::new();
    }
    let analysis = Analysis::new(module);
    let calls = CallGraph::new(module, &analysis);
    let symbol = |function: Function<'_>| analysis.resolve(function.name()).map(|it| it.symbol);
    // `None` stands for whatever a call by prototype may reach, which keeps the edges linear in number.
    let mut callers = HashMap::<Option<SymbolId>, Vec<_>>::new();
    let mut add_call = |from, to| callers.entry(to).or_default().push(from);
    calls.address_taken().iter().for_each(|&id| add_call(None, Some(id)));
    for &id in calls.symbols() {
        let is_table = analysis.symbol(id).variable.is_some();
        let references = calls.references_from(id).iter();
        let callees = references.filter(|it| is_table || it.kind != ReferenceKind::Address);
        callees.for_each(|it| add_call(Some(id), Some(it.to)));
        if calls.calls_by_prototype(id) {
            add_call(Some(id), None);
        }
    }
    let mut pending: Vec<_> =
        module.functions().filter_map(|it| Some((Some(symbol(it)?), own_signs(it)))).collect();
    let mut signs = HashMap::<_, u8>::new();
    while let Some((function, more)) = pending.pop() {
        let known = signs.entry(function).or_default();
        if more & !*known != 0 {
            *known |= more;
            pending.extend(callers.get(&function).into_iter().flatten().map(|&it| (it, more)));
        }
    }
    let syncs = |signs: &u8| {
        *signs == READS_ADDRESS | TRAPS | HAS_BARRIER | HAS_ATOMIC || signs & CALLS_RUNTIME != 0
    };
    let found =
        module.functions().filter(|&it| symbol(it).is_some_and(|it| syncs(&signs[&Some(it)])));
    found.map(|function| function.statement().id()).collect()
}

fn own_signs(function: Function<'_>) -> u8 {
    let is_runtime = function.name().as_str().starts_with(RUNTIME_FUNCTION);
    let mut signs = if is_runtime { CALLS_RUNTIME } else { 0 };
    for instruction in function.instructions() {
        signs |= match instruction.mnemonic().opcode() {
            "trap" => TRAPS,
            "bar" | "barrier" => HAS_BARRIER,
            "atom" | "red" => HAS_ATOMIC,
            _ => 0,
        };
        for name in instruction.operands().filter_map(|operand| operand.as_name()) {
            signs |= match SpecialRegister::from_name(name.as_bytes()) {
                Some(SpecialRegister::Envreg(1)) => READS_ADDRESS,
                Some(SpecialRegister::Envreg(0 | 3..)) => READS_OTHER_ENVREG,
                _ => 0,
            };
        }
    }
    signs
}
