//! Which threads get to a block.

use super::{Assumptions, Condition, Form, PutOff, Reach, Task, Threads, plan::Way, sets::SetId};
use crate::{
    flow::{BlockId, Cfg, EdgeKind},
    values::{Op, Variation},
};

impl Threads<'_> {
    /// The threads that run the function. Any of them may call a device function.
    pub(super) fn start(&self) -> Reach<SetId> {
        let picks_threads = Assumptions { picks_threads: true, ..Assumptions::default() };
        match self.values.is_kernel {
            true => Reach::known(SetId::ALL, Variation::Uniform),
            false => Reach {
                variation: Variation::Uniform,
                ..Reach::unknown(Variation::ByThread, picks_threads)
            },
        }
    }

    #[inline]
    pub(super) fn reach_block(&mut self, block: BlockId) -> Result<Reach<SetId>, PutOff> {
        let Some(id) = self.values.structure.loop_at(block) else { return self.arrival(block) };
        if let Some(pin) = self.pin(id) {
            return Ok(pin.reach);
        }
        // Any iteration has the threads of the first, unless some leave before others.
        let first = self.arrival(block)?;
        Ok(match self.values.facts(self.values.lowered.iteration_choices[id.index()]).variation() {
            Variation::Uniform => first,
            variation => self.algebra.sets.both(first, Reach::unknown(variation, Assumptions::ALL)),
        })
    }

    /// The threads that get to a block, other than by a back edge.
    pub(super) fn arrival(&mut self, block: BlockId) -> Result<Reach<SetId>, PutOff> {
        let block = match self.plan.ways[block.index()] {
            Way::Unreachable => return Ok(Reach::none()),
            Way::Start => return Ok(self.start()),
            Way::Irreducible => return Ok(Reach::anyone()),
            Way::WithIterationOf(header) => return self.reach_block(header),
            Way::WithArrivalAt(earlier) => earlier,
            Way::Edges => block,
        };
        let structure = &self.values.structure;
        let around = structure.loops_around(block).nth(structure.loop_at(block).is_some().into());
        let iteration = self.stamp(around);
        match self.arrivals[block.index()] {
            Some((stamp, reach)) if stamp == iteration => Ok(reach),
            _ => {
                let reach = self.deeper(Task::Arrival(block), |this| this.along_edges(block))?;
                self.arrivals[block.index()] = Some((iteration, reach));
                Ok(reach)
            }
        }
    }

    #[inline(never)]
    fn along_edges(&mut self, block: BlockId) -> Result<Reach<SetId>, PutOff> {
        let structure = &self.values.structure;
        if !self.spend(structure.cfg.predecessors(block).len()) {
            return Ok(Reach::anyone());
        }
        let mut reach = Reach::none();
        for &from in structure.cfg.predecessors(block) {
            if !structure.dominators.dominates(block, from) {
                let coming = self.edge(from, block)?;
                reach = self.algebra.sets.either(reach, coming);
            }
        }
        Ok(reach)
    }

    /// The threads that go from one block to another. Those that leave a loop are not those of its pinned iteration.
    pub(super) fn edge(&mut self, from: BlockId, to: BlockId) -> Result<Reach<SetId>, PutOff> {
        let structure = &self.values.structure;
        if self.pins.iter().any(|pin| structure.is_in(from, pin.id) && !structure.is_in(to, pin.id))
        {
            return Ok(Reach::anyone());
        }
        self.leaving(from, Some(to))
    }

    /// The threads that go from a block to another, or out of the function.
    pub(super) fn leaving(
        &mut self,
        from: BlockId,
        to: Option<BlockId>,
    ) -> Result<Reach<SetId>, PutOff> {
        let (values, reach) = (self.values, self.reach_block(from)?);
        let cfg: &Cfg = &values.structure.cfg;
        let Some(&last) =
            cfg.instructions(from).last().filter(|_| values.structure.is_branch(from))
        else {
            return Ok(reach);
        };
        if reach.is_none() {
            return Ok(reach);
        } else if !self.spend(cfg.edges_from(from).len()) {
            return Ok(self.algebra.sets.both(reach, Reach::anyone()));
        }
        let switch = values.lowered.switches[from.index()];
        let guard = match (values.guard(last), switch) {
            (Some(guard), _) => self.evaluate(guard).map(|it| self.algebra.condition(it))?,
            (None, Some(_)) => self.algebra.condition(Form::constant(1, 1)),
            (None, None) => Condition { holds: Reach::anyone(), fails: Reach::anyone() },
        };
        let mut taken = if to.is_none() { guard.holds } else { Reach::none() };
        for edge in cfg.edges_from(from).iter().filter(|edge| Some(edge.to) == to) {
            let along = match (edge.kind, switch) {
                (EdgeKind::Next, _) => guard.fails,
                (EdgeKind::Case(case), Some(index)) => {
                    let index = self.evaluate(index)?;
                    let is_it = self
                        .algebra
                        .apply(Op::Equal, &[index, Form::constant(index.bits(), case.into())]);
                    let chosen = self.algebra.condition(is_it).holds;
                    self.algebra.sets.both(guard.holds, chosen)
                }
                _ => guard.holds,
            };
            taken = self.algebra.sets.either(taken, along);
        }
        Ok(self.algebra.sets.both(reach, taken))
    }
}
