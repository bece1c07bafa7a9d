//! A function's accesses through an address, and the words in which lints speak of them.

use alloc::{format, string::String, vec::Vec};
use core::ops::ControlFlow;

use super::Body;
use crate::{
    Span,
    isa::{AccessMode, Addressing, Memory},
    meaning::MemoryAccess,
    names::SymbolId,
    syntax::{Instruction, StatementId, Variable},
    values::{Base, ExprId, Iterations, Reach, Route, Threads},
    warp_cost::verb,
};

/// A read or a write at an address that one of its operands holds.
pub(super) struct Addressed<'a> {
    pub instruction: Instruction<'a>,
    pub access: MemoryAccess<'a>,
    pub address: ExprId,
}

impl<'a> Addressed<'a> {
    /// Those of a function, in source order.
    pub fn all(body: &Body<'a>) -> Vec<Self> {
        let mut all = Vec::with_capacity(body.effectful().len());
        for resolved in body.effectful() {
            let instruction = resolved.instruction();
            let direct = resolved.accesses().filter(|it| {
                it.addressing == Addressing::Direct
                    && it.mode != AccessMode::Hint
                    && it.space != Memory::Tensor
            });
            all.extend(direct.filter_map(|access| {
                Some(Self { instruction, access, address: body.values.of(access.operand.operand)? })
            }));
        }
        all
    }

    pub fn id(&self) -> StatementId {
        self.instruction.statement().id()
    }

    /// Where its address stands.
    pub fn span(&self) -> Span {
        self.access.operand.operand.span()
    }

    /// The variable that its address counts from.
    pub fn variable(&self, body: &Body<'a>) -> Option<(SymbolId, Variable<'a>)> {
        let Base::Variable(symbol) = body.values.facts(self.address).pointer?.base? else {
            return None;
        };
        Some((symbol, body.module.variable(body.analysis.symbol(symbol).variable?)))
    }

    /// The threads that run it and whose address is used.
    pub fn threads(&self, threads: &mut Threads<'_>) -> Reach {
        let mut reach = threads.running(self.id());
        reach.may = reach.may.first_lanes(self.access.lanes.into());
        reach.surely = reach.surely & reach.may;
        reach
    }

    pub fn verb(&self) -> &'static str {
        verb(self.access.reads(), self.access.writes())
    }
}

/// Visits accesses, which are in source order, in each iteration that [`Threads::walk`] does, until `visit` gives a
/// finding for one. It is called with the access's index.
pub(super) fn walk<'a, T>(
    threads: &mut Threads<'a>,
    accesses: &[&Addressed<'a>],
    limits: Iterations,
    mut visit: impl FnMut(&mut Threads<'a>, usize) -> Option<T>,
) -> Vec<Option<T>> {
    let mut found = Vec::from_iter(accesses.iter().map(|_| None));
    let route = Route::new(threads.values(), accesses.iter().map(|it| it.id()));
    let mut open = found.len();
    threads.walk(&route, limits, |threads, index| {
        if found[index].is_none() {
            found[index] = visit(threads, index);
            open -= usize::from(found[index].is_some());
        }
        if open == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    found
}

/// The iterations that a walk is in at an instruction, from the outermost loop inwards.
pub(super) fn iterations(threads: &Threads<'_>, instruction: StatementId) -> Vec<u64> {
    let structure = threads.values().structure();
    let loops =
        structure.cfg.block_of(instruction).into_iter().flat_map(|it| structure.loops_around(it));
    let mut numbers: Vec<_> = loops.filter_map(|id| threads.iteration(id)).collect();
    numbers.reverse();
    numbers
}

/// Such as `, in iteration 9 of its loop`, counted from 1; nothing if each loop is in its first.
pub(super) fn in_iterations(numbers: &[u64]) -> String {
    let counted: Vec<_> = numbers.iter().map(|number| format!("{}", number + 1)).collect();
    match &counted[..] {
        _ if numbers.iter().all(|&number| number == 0) => String::new(),
        [only] => format!(", in iteration {only} of its loop"),
        all => format!(", in iterations {} of its loops", all.join(", ")),
    }
}
