//! Values that a loop changes by the same step each time, and loops whose number of iterations is known.

use core::ops::RangeInclusive;

use super::{
    Form, PutOff, Threads, only,
    sums::{Origin, Traits, Unknown},
};
use crate::{
    flow::{BlockId, LoopId},
    values::{Bounds, Expr, ExprId, Op, Sign, Structure, Values},
};

/// A value that is `start + step * n` after `n` iterations of its loop.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Induction {
    /// The loop.
    pub of: LoopId,
    /// The value in the first iteration.
    pub start: Form,
    /// What each iteration adds.
    pub step: Form,
}

/// How many additions may lie between a phi and its next value.
const MAX_STEPS: usize = 32;

/// How many iterations are stepped through to count those of a loop that has no induction variable.
const MAX_COUNTED: u64 = 64;

impl Threads<'_> {
    /// The start and the step of a phi at the header of a loop, if it has a step.
    pub fn induction(&mut self, phi: ExprId) -> Option<Induction> {
        self.settle(|this| this.find_induction(phi))
    }

    /// How many times the header of a loop runs each time that it is entered, if that is the same for every input: the
    /// fewest and the most among the threads.
    pub fn trip_count(&mut self, id: LoopId) -> Option<RangeInclusive<u64>> {
        self.iteration(id).is_none().then_some(())?;
        self.solve_trip_count(id).or_else(|| self.count_trips(id, MAX_COUNTED))
    }

    pub(super) fn find_induction(&mut self, phi: ExprId) -> Result<Option<Induction>, PutOff> {
        let Some((id, steps)) = steps_of(self.values, phi) else { return Ok(None) };
        let mut step = Form::constant(self.values.facts(phi).bounds.bits(), 0);
        for (op, _, added) in steps {
            let added = self.evaluate(added)?;
            step = self.algebra.apply(op, &[step, added]);
        }
        Ok(self.first_value(phi, id)?.map(|start| Induction { of: id, start, step }))
    }

    fn first_value(&mut self, phi: ExprId, id: LoopId) -> Result<Option<Form>, PutOff> {
        let structure = &self.values.structure;
        let it = structure.loops.get(id);
        let origin = Origin::First { phi, iteration: self.stamp(it.parent) };
        self.merge(phi, origin, |from| !is_latch(structure, it.header, from))
    }

    /// The value of a phi at the header of a loop: in its pinned iteration, or else in any.
    pub(super) fn carried(&mut self, phi: ExprId, id: LoopId) -> Result<Option<Form>, PutOff> {
        if self.iteration(id) == Some(0) {
            return self.first_value(phi, id);
        }
        let Some(Induction { start, step, .. }) = self.find_induction(phi)? else {
            return Ok(self.pin(id).and_then(|pin| pin.carried_value(phi)));
        };
        let count = self
            .iteration(id)
            .map_or_else(|| self.count_of(id), |number| Form::constant(64, number));
        let count = self.algebra.apply(Op::Resize(Sign::Unsigned, start.bits()), &[count]);
        let added = self.algebra.apply(Op::Mul, &[step, count]);
        Ok(Some(self.algebra.apply(Op::Add, &[start, added])))
    }

    /// How many iterations have come before any one. The threads in one iteration share it.
    fn count_of(&mut self, id: LoopId) -> Form {
        let origin = Origin::Count { of: id, iteration: self.stamp(Some(id)) };
        let (bounds, traits) = (
            Bounds::between(64, 0, i32::MAX as u64),
            Traits { is_input: true, is_iterated: true, ..Traits::NONE },
        );
        self.algebra.unknown(Unknown { origin, bounds, traits, condition: None })
    }

    /// For a loop whose one exit compares a known start and step with a known bound.
    pub(super) fn solve_trip_count(&mut self, id: LoopId) -> Option<RangeInclusive<u64>> {
        let (values, structure) = (self.values, &self.values.structure);
        let &[(from, to)] = structure.exits(id) else { return None };
        let it = structure.loops.get(id);
        let is_tested_once = structure.loops.innermost(from) == Some(id)
            && it.latches.iter().all(|&latch| structure.dominators.dominates(from, latch));
        let mut test =
            values.guard(*structure.cfg.instructions(from).last().filter(|_| is_tested_once)?)?;
        let mut leaves_if = to.is_none() || to.is_some_and(|to| to.index() != from.index() + 1);
        while let (Expr::Apply(Op::Xor), &[inner, one]) = (values.expr(test), values.inputs(test))
            && values.expr(one) == Expr::Constant(1)
        {
            (test, leaves_if) = (inner, !leaves_if);
        }
        let (Expr::Apply(op @ (Op::Equal | Op::Less(_))), &[a, b]) =
            (values.expr(test), values.inputs(test))
        else {
            return None;
        };
        let (a, b, count) = (self.form(a), self.form(b), self.count_of(id));
        let gap = self.algebra.apply(Op::Sub, &[b, a]);
        let &[(unknown, step)] = self.algebra.sums.terms(gap.sum()) else { return None };
        (self.algebra.sums.terms(count.sum()) == [(unknown, 1)]).then_some(())?;

        let threads = self.settle(|this| this.arrival(it.header)).may;
        let distinct = if gap.part().vector == 0 { 1 } else { usize::MAX };
        let mut trips = self.algebra.sets[threads].iter().take(distinct).map(|thread| {
            let gap = Sign::Signed.read(gap.bits(), self.part(gap, thread));
            Some(first_exit(op, leaves_if, gap, step.into())? + 1)
        });
        let first = trips.next()??;
        trips.try_fold(first..=first, |range, next| {
            Some(next?.min(*range.start())..=next?.max(*range.end()))
        })
    }
}

/// If a phi's next value is the phi plus or minus invariant values: its loop, and each operation with its two operands.
pub(super) fn steps_of(
    values: &Values,
    phi: ExprId,
) -> Option<(LoopId, impl Iterator<Item = (Op, ExprId, ExprId)>)> {
    let (structure, (header, operands)) = (&values.structure, values.phi_operands(phi)?);
    let nexts = operands.filter(|&(from, _)| is_latch(structure, header, from));
    let (id, next) = structure.loop_at(header).zip(only(nexts.map(|(_, next)| next)))?;
    let is_invariant = move |expr: ExprId| values.home(expr) < Some(id);
    let split = move |sum: ExprId| match (values.expr(sum), values.inputs(sum)) {
        (Expr::Apply(op @ (Op::Add | Op::Sub)), &[a, b]) if is_invariant(b) => Some((op, a, b)),
        (Expr::Apply(Op::Add), &[a, b]) if is_invariant(a) => Some((Op::Add, b, a)),
        _ => None,
    };
    let steps =
        core::iter::successors(split(next), move |&(_, rest, _)| split(rest)).take(MAX_STEPS);
    (steps.clone().last().map_or(next, |(_, rest, _)| rest) == phi).then_some((id, steps))
}

pub(super) fn is_latch(structure: &Structure, header: BlockId, from: Option<BlockId>) -> bool {
    from.is_some_and(|from| structure.dominators.dominates(header, from))
}

/// The first `n` for which `a == b` or `a < b` has this outcome, where `b - a` is `gap + step * n`.
fn first_exit(op: Op, outcome: bool, gap: i128, step: i128) -> Option<u64> {
    let n = match (op, outcome) {
        (Op::Equal, true) => (gap % step == 0).then(|| -gap / step)?,
        (Op::Equal, false) => (gap == 0).into(),
        _ if (gap > 0) == outcome => 0,
        (_, true) => (step > 0).then(|| -gap / step + 1)?,
        (_, false) => (step < 0).then(|| (gap - step - 1) / -step)?,
    };
    n.try_into().ok()
}
