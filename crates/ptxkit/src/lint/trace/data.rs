//! Whether two threads store different values.

use alloc::{collections::BTreeSet, vec};

use hashbrown::HashSet;

use super::Trace;
use crate::{
    StateSpace,
    values::{Base, Expr, ExprId, SumId, Variation, WARP_SIZE},
};

/// How much of the computation of a value is looked at.
const MOST_STEPS: usize = 1024;

impl Trace<'_> {
    /// Whether two threads' values differ, unless the kernel's inputs happen to be equal.
    pub fn differ(&mut self, first: (ExprId, usize), second: (ExprId, usize)) -> bool {
        match self.sources(first).zip(self.sources(second)) {
            Some((one, other)) => one != other,
            None => first.0 != second.0,
        }
    }

    /// The known numbers that a thread's value is computed from, addresses in global memory among them. After an
    /// all-reduce, the lanes of a warp have the same ones.
    fn sources(&mut self, value: (ExprId, usize)) -> Option<BTreeSet<(SumId, u64)>> {
        let (threads, mut sources) = (&mut self.threads, BTreeSet::new());
        let (values, mut pending, mut seen) = (threads.values(), vec![value], HashSet::new());
        while let Some((expr, thread)) = pending.pop() {
            let (form, inputs) = (threads.form(expr), values.inputs(expr));
            if !seen.insert((expr, thread)) {
                continue;
            } else if threads.variation(form.symbolic_part()) == Variation::Uniform {
                sources.insert((form.sum(), threads.part(form, thread)));
                continue;
            }
            // Any other memory may hold a table of equal values, or a spilled register.
            let is_global = |space| {
                let pointer = values.facts(inputs[0]).pointer;
                space == Some(StateSpace::Global)
                    || matches!(pointer.and_then(|it| it.base), Some(Base::Parameter(..)))
            };
            match values.expr(expr) {
                _ if seen.len() > MOST_STEPS => return None,
                Expr::Shuffle => {
                    let lane = Some(threads.form(inputs[1])).filter(|it| it.is_known())?;
                    let other = thread / WARP_SIZE * WARP_SIZE
                        + threads.part(lane, thread) as usize % WARP_SIZE;
                    pending.push((
                        inputs[0],
                        Some(other).filter(|&it| it < threads.block().thread_count())?,
                    ));
                }
                Expr::Opaque(variation) if variation != Variation::Uniform => return None,
                Expr::Load(space) if !is_global(space) => return None,
                _ => pending.extend(values.data_inputs(expr).iter().map(|&it| (it, thread))),
            }
        }
        Some(sources)
    }
}
