//! Steps through the iterations of loops. While a loop is pinned to one, its phis have that iteration's values.

use alloc::vec::Vec;
use core::ops::RangeInclusive;

use hashbrown::HashMap;

use super::{Form, Reach, Task, Threads, induction::is_latch, sets::SetId, sums::Origin};
use crate::{
    flow::{BlockId, LoopId},
    syntax::StatementId,
    values::{Expr, ExprId, Variation},
};

/// How much of each loop [`Threads::walk`] visits.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Iterations {
    /// The most iterations from the start of a loop. If it has a known number of more, its last is visited too.
    pub most: u64,
    /// The most, once it depends on the input whether the loop goes on.
    pub most_if_unknown: u64,
    /// The most inside a later iteration of such a loop.
    pub most_inside_unknown: u64,
    /// After so many visits in all, only the first and the last iteration of each loop are.
    pub visits: usize,
}

/// One iteration of a loop.
pub(super) struct Pin {
    pub id: LoopId,
    pub number: u64,
    /// Tells it from every other iteration of any loop.
    pub stamp: u32,
    /// The threads at the header.
    pub reach: Reach<SetId>,
    /// Whether the input decides that it runs.
    pub is_unknown: bool,
    /// The phis that have no step.
    pub carried: HashMap<ExprId, Form>,
}

type Visit<'v, 'a> = dyn FnMut(&mut Threads<'a>, StatementId) + 'v;

impl<'a> Threads<'a> {
    /// Visits instructions in the order in which they can run, once for each iteration of the loops around them that
    /// a thread may get to. Both sides of a branch are visited, one after the other.
    ///
    /// During a visit, all answers are for those iterations. A [`Form`] stays valid afterwards.
    pub fn walk(
        &mut self,
        instructions: impl IntoIterator<Item = StatementId>,
        mut limits: Iterations,
        mut visit: impl FnMut(&mut Self, StatementId),
    ) {
        let structure = &self.values.structure;
        let placed =
            instructions.into_iter().filter_map(|id| Some((structure.cfg.block_of(id)?, id)));
        let mut places: Vec<_> =
            placed.filter(|&(block, _)| structure.dominators.contains(block)).collect();
        self.sort_places(&mut places, 0);
        self.walk_places(&places, 0, &mut limits, &mut visit);
    }

    /// The loops of which [`Self::walk`] has left iterations out since this was last asked.
    pub(crate) fn take_skipped(&mut self) -> Vec<LoopId> {
        core::mem::take(&mut self.skipped)
    }

    /// The number of the iteration to which a loop is pinned, from 0.
    pub fn iteration(&self, id: LoopId) -> Option<u64> {
        self.pin(id).map(|pin| pin.number)
    }

    pub(super) fn pin(&self, id: LoopId) -> Option<&Pin> {
        self.pins.iter().rfind(|pin| pin.id == id)
    }

    /// Changes whenever the values in a loop do.
    #[inline]
    pub(super) fn stamp(&self, home: Option<LoopId>) -> u32 {
        let loops = &self.values.structure.loops;
        let innermost =
            home.and_then(|home| self.pins.iter().rfind(|pin| loops.encloses(pin.id, home)));
        innermost.map_or(0, |pin| pin.stamp)
    }

    /// The loop around a block that lies inside `depth` others.
    fn loop_at_depth(&self, block: BlockId, depth: u32) -> Option<LoopId> {
        let structure = &self.values.structure;
        structure
            .loops_around(block)
            .nth(structure.loops.depth(block).checked_sub(depth + 1)? as usize)
    }

    /// Puts the places of each loop side by side.
    fn sort_places(&self, places: &mut [(BlockId, StatementId)], depth: u32) {
        let structure = &self.values.structure;
        let inner = |block| self.loop_at_depth(block, depth);
        let start = |block| inner(block).map_or(block, |id| structure.loops.get(id).header);
        places.sort_by_cached_key(|&(block, id)| (structure.rank(start(block)), id));
        for group in places
            .chunk_by_mut(|a, b| inner(a.0) == inner(b.0))
            .filter(|it| inner(it[0].0).is_some())
        {
            self.sort_places(group, depth + 1);
        }
    }

    fn walk_places(
        &mut self,
        mut places: &[(BlockId, StatementId)],
        depth: u32,
        limits: &mut Iterations,
        visit: &mut Visit<'_, 'a>,
    ) {
        while let [(block, instruction), rest @ ..] = places {
            let Some(id) = self.loop_at_depth(*block, depth) else {
                limits.visits = limits.visits.saturating_sub(1);
                if self.spend(1) && !self.settle(|this| this.reach_block(*block)).is_none() {
                    visit(self, *instruction);
                }
                places = rest;
                continue;
            };
            let structure = &self.values.structure;
            let count = places.iter().take_while(|(block, _)| structure.is_in(*block, id)).count();
            self.walk_loop(id, &places[..count], depth + 1, limits, visit);
            places = &places[count..];
        }
    }

    fn walk_loop(
        &mut self,
        id: LoopId,
        places: &[(BlockId, StatementId)],
        depth: u32,
        limits: &mut Iterations,
        visit: &mut Visit<'_, 'a>,
    ) {
        let (mut pin, mut end) = (self.first_iteration(id), None);
        let is_inside_unknown = self.pins.iter().any(|it| it.is_unknown);
        while !pin.reach.is_none() {
            let most = if pin.is_unknown { limits.most_if_unknown } else { limits.most };
            let most = if is_inside_unknown { most.min(limits.most_inside_unknown) } else { most };
            let most = end.unwrap_or(if limits.visits == 0 { most.min(1) } else { most });
            if pin.number >= most || self.is_over_budget() {
                self.skipped.push(id);
                let Some(ending) =
                    self.last_full_iteration(id, pin.number).filter(|_| !self.is_over_budget())
                else {
                    return;
                };
                // Some threads may make one iteration more than the others.
                end = Some(ending.number + 2);
                pin = ending;
            }
            self.pins.push(pin);
            self.walk_places(places, depth, limits, visit);
            pin = self.next_iteration();
        }
    }

    /// The last iteration that all of a loop's threads make, if that is known and its number is at least `least`.
    pub(super) fn last_full_iteration(&mut self, id: LoopId, least: u64) -> Option<Pin> {
        let number =
            Some(self.solve_trip_count(id)?.start() - 1).filter(|&number| number >= least)?;
        Some(Pin { number, ..self.first_iteration(id) })
    }

    /// Counts the iterations of a loop by stepping through them.
    pub(super) fn count_trips(&mut self, id: LoopId, most: u64) -> Option<RangeInclusive<u64>> {
        let mut pin = self.first_iteration(id);
        let (entering, mut fewest) = (pin.reach.may, 0);
        while !pin.reach.is_none() && !pin.is_unknown && pin.number < most {
            fewest += u64::from(pin.reach.may == entering);
            self.pins.push(pin);
            pin = self.next_iteration();
        }
        (pin.reach.is_none() && !pin.is_unknown && fewest > 0).then_some(fewest..=pin.number)
    }

    pub(super) fn first_iteration(&mut self, id: LoopId) -> Pin {
        let header = self.values.structure.loops.get(id).header;
        let reach = self.settle(|this| this.arrival(header));
        self.last_stamp += 1;
        Pin {
            id,
            number: 0,
            stamp: self.last_stamp,
            reach,
            is_unknown: false,
            carried: HashMap::new(),
        }
    }

    /// Unpins the innermost pinned loop, and gives its next iteration.
    pub(super) fn next_iteration(&mut self) -> Pin {
        self.last_stamp += 1;
        let stamp = self.last_stamp;
        let next = self.settle(|this| this.compute_next(stamp));
        self.pins.pop();
        next
    }

    fn compute_next(&mut self, stamp: u32) -> Result<Pin, Task> {
        let (values, structure) = (self.values, &self.values.structure);
        let &Pin { id, number, mut is_unknown, .. } = self.pins.last().expect("a loop is pinned");
        let (it, mut reach) = (structure.loops.get(id), Reach::none());
        for &latch in &it.latches {
            let again = self.edge(latch, it.header)?;
            reach = self.algebra.sets.either(reach, again);
        }
        for &(from, to) in structure.exits(id) {
            is_unknown = is_unknown || {
                let leaving = self.leaving(from, to)?.may;
                self.algebra.sets.intersection(leaving, reach.may) != SetId::EMPTY
            };
        }
        reach.assumptions.bounds_input |= is_unknown;

        let mut carried = HashMap::new();
        let phis = structure.ssa.phis(it.header).iter().filter_map(|&phi| values.of_value(phi));
        for phi in phis.filter(|_| !reach.is_none()) {
            let is_followed =
                |&input: &ExprId| !matches!(values.expr(input), Expr::Opaque(_) | Expr::Load(_));
            let mut nexts = values.phi_operands(phi).into_iter().flat_map(|(_, operands)| operands);
            let is_worth_it = nexts
                .any(|(from, next)| is_latch(structure, it.header, from) && is_followed(&next));
            if !self.spend(1) || !is_worth_it || self.find_induction(phi)?.is_some() {
                continue;
            }
            // Each thread's own data, such as a generator's state, stays unknown however it is worked on.
            let now = self.evaluate(phi)?;
            if self.variation(now.symbolic_part()) < Variation::ByThread {
                let origin = Origin::Value { expr: phi, iteration: stamp };
                let next = self.merge(phi, origin, |from| is_latch(structure, it.header, from))?;
                carried.extend(next.map(|next| (phi, next)));
            }
        }
        Ok(Pin { id, number: number + 1, stamp, reach, is_unknown, carried })
    }
}
