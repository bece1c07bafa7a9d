//! Steps through the iterations of loops. While a loop is pinned to one, its phis have that iteration's values.

use alloc::vec::Vec;
use core::ops::{ControlFlow, RangeInclusive};

use super::{
    Form, PutOff, Reach, Route, Threads, induction::is_latch, route::Stop, sets::SetId,
    sums::Origin,
};
use crate::{
    flow::LoopId,
    values::{ExprId, Variation},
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

/// Iterations that a walk left out.
#[derive(Clone, Copy)]
pub(crate) struct Skip {
    pub of: LoopId,
    /// Whether no unknown condition had yet decided that the loop goes on.
    pub is_count_known: bool,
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
    /// The phis that have no step, in order.
    pub carried: Vec<(ExprId, Form)>,
}

impl Pin {
    pub fn carried_value(&self, phi: ExprId) -> Option<Form> {
        let index = self.carried.binary_search_by_key(&phi, |&(it, _)| it).ok()?;
        Some(self.carried[index].1)
    }
}

type Visit<'v, 'a> = dyn FnMut(&mut Threads<'a>, usize) -> ControlFlow<()> + 'v;

impl<'a> Threads<'a> {
    /// Visits the instructions of a route, once for each iteration of the loops around them that a thread may get to.
    /// Both sides of a branch are visited, one after the other. `visit` gets the instruction's index in the list that
    /// the route was made from, and may end the walk.
    ///
    /// During a visit, all answers are for those iterations. A [`Form`] stays valid afterwards.
    pub fn walk(
        &mut self,
        route: &Route,
        mut limits: Iterations,
        mut visit: impl FnMut(&mut Self, usize) -> ControlFlow<()>,
    ) {
        _ = self.walk_stops(&route.stops, &mut limits, &mut visit);
    }

    /// The loops of which [`Self::walk`] has left iterations out since this was last asked.
    pub(crate) fn take_skipped(&mut self) -> impl Iterator<Item = Skip> {
        self.skipped.drain(..)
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

    fn walk_stops(
        &mut self,
        mut stops: &[Stop],
        limits: &mut Iterations,
        visit: &mut Visit<'_, 'a>,
    ) -> ControlFlow<()> {
        // The last block that was asked about, and whether a thread may get there.
        let mut last = None;
        while let Some(&stop) = stops.split_off_first() {
            match stop {
                Stop::Instruction { block, index } => {
                    limits.visits = limits.visits.saturating_sub(1);
                    if last.is_none_or(|(it, _)| it != block) {
                        last =
                            Some((block, !self.settle(|this| this.reach_block(block)).is_none()));
                    }
                    if self.spend(1) && last == Some((block, true)) {
                        visit(self, index as usize)?;
                    }
                }
                Stop::Loop { id, length, is_steady } => {
                    let inside;
                    (inside, stops) = stops.split_at(length as usize);
                    self.walk_loop(id, is_steady, inside, limits, visit)?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    fn walk_loop(
        &mut self,
        id: LoopId,
        is_steady: bool,
        stops: &[Stop],
        limits: &mut Iterations,
        visit: &mut Visit<'_, 'a>,
    ) -> ControlFlow<()> {
        let (mut pin, mut end) = (self.first_iteration(id), None);
        let is_inside_unknown = self.pins.iter().any(|it| it.is_unknown);
        while !(pin.reach.is_none() || is_steady && pin.number >= 2) {
            let most = if pin.is_unknown { limits.most_if_unknown } else { limits.most };
            let most = if is_inside_unknown { most.min(limits.most_inside_unknown) } else { most };
            let most = end.unwrap_or(if limits.visits == 0 { most.min(1) } else { most });
            if pin.number >= most || self.is_over_budget() {
                self.skipped.push(Skip { of: id, is_count_known: !pin.is_unknown });
                let Some(ending) =
                    self.last_full_iteration(id, pin.number).filter(|_| !self.is_over_budget())
                else {
                    break;
                };
                // Some threads may make one iteration more than the others.
                end = Some(ending.number + 2);
                pin = ending;
            }
            self.pins.push(pin);
            if self.walk_stops(stops, limits, visit).is_break() {
                self.pins.pop();
                return ControlFlow::Break(());
            }
            pin = self.next_iteration();
        }
        ControlFlow::Continue(())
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
        Pin { id, number: 0, stamp: self.last_stamp, reach, is_unknown: false, carried: Vec::new() }
    }

    /// Unpins the innermost pinned loop, and gives its next iteration.
    pub(super) fn next_iteration(&mut self) -> Pin {
        self.last_stamp += 1;
        let stamp = self.last_stamp;
        let next = self.settle(|this| this.compute_next(stamp));
        self.pins.pop();
        next
    }

    fn compute_next(&mut self, stamp: u32) -> Result<Pin, PutOff> {
        let structure = &self.values.structure;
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

        let mut carried = Vec::new();
        for &phi in self.plan.carried[id.index() as u32].iter().filter(|_| !reach.is_none()) {
            if !self.spend(1) {
                break;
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
