//! The values that a loop leaves behind.

use super::{Form, PutOff, Threads};
use crate::{
    flow::LoopId,
    values::{ExprId, Op, Variation},
};

/// How many iterations are stepped through. A compiler's loop for the remainder of an unrolled one has fewer.
const MAX_ITERATIONS: u64 = 8;

/// For how many loops at once, since each takes room on the stack.
const MAX_NESTED: usize = 3;

impl Threads<'_> {
    /// What each thread holds of a value when it leaves a loop. `choice` varies as the number of iterations does.
    pub(super) fn after_loop(
        &mut self,
        id: LoopId,
        value: ExprId,
        choice: ExprId,
    ) -> Result<Option<Form>, PutOff> {
        if self.iteration(id).is_some() {
            return Ok(None);
        }
        if self.finishing < MAX_NESTED && !self.unfinished.contains(&id) {
            let depth = core::mem::take(&mut self.depth);
            self.finishing += 1;
            let last = self.in_last_iteration(id, value);
            self.finishing -= 1;
            self.depth = depth;
            if last.is_some() {
                return Ok(last);
            }
            self.unfinished.insert(id);
        }
        // If all threads leave together, what holds for any iteration holds for the last.
        // Only the lanes of a warp are compared in a usual launch.
        let together =
            if self.algebra.is_usual_launch { Variation::ByWarp } else { Variation::Uniform };
        let ends_together = self.choice_variation(choice)? <= together;
        ends_together.then(|| self.evaluate(value)).transpose()
    }

    fn in_last_iteration(&mut self, id: LoopId, value: ExprId) -> Option<Form> {
        let mut pin = self
            .last_full_iteration(id, MAX_ITERATIONS)
            .unwrap_or_else(|| self.first_iteration(id));
        let (end, mut last) = (pin.number + MAX_ITERATIONS, None);
        while !pin.reach.is_none() && !pin.is_unknown && pin.number < end {
            let inside = pin.reach.may;
            self.pins.push(pin);
            let now = self.form(value);
            pin = self.next_iteration();
            if pin.reach.may != inside {
                let is_still_in = self.algebra.predicate(inside);
                last = Some(last.map_or(now, |before| {
                    self.algebra.apply(Op::Select, &[now, before, is_still_in])
                }));
            }
        }
        last.filter(|_| pin.reach.is_none() && !pin.is_unknown)
    }
}
