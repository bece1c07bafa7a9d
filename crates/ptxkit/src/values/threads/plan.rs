//! What evaluation needs to know of a function's shape. It is the same in every launch and iteration.

use alloc::{vec, vec::Vec};

use super::induction::{is_latch, steps_of};
use crate::{
    flow::BlockId,
    lists::Lists,
    values::{Expr, ExprId, Op, Structure, Values},
};

#[derive(Debug)]
pub(in crate::values) struct Plan {
    /// By block.
    pub(super) ways: Vec<Way>,
    /// By loop, the phis whose next value a walk must work out in each iteration, since they have no step.
    pub(super) carried: Lists<ExprId>,
}

/// How to tell which threads get to a block, other than by a back edge.
#[derive(Clone, Copy, Debug)]
pub(super) enum Way {
    Unreachable,
    Start,
    /// A cycle that is no natural loop closes here.
    Irreducible,
    /// Those that come to this other block in the same way, along its edges.
    WithArrivalAt(BlockId),
    /// Those in the current iteration of the loop that has this header.
    WithIterationOf(BlockId),
    /// Those that come along its own edges.
    Edges,
}

impl Plan {
    pub(in crate::values) fn new(values: &Values) -> Self {
        let structure = values.structure();
        let mut ways = vec![Way::Unreachable; structure.cfg.block_count()];
        for &block in structure.order() {
            ways[block.index()] = way_to(structure, block, &ways);
        }
        Self { ways, carried: carried_phis(values) }
    }
}

/// `ways` has those of the block's dominators.
fn way_to(structure: &Structure, block: BlockId, ways: &[Way]) -> Way {
    let Some(dominator) = structure.dominators.immediate(block) else { return Way::Start };
    // Threads that part meet again at a post-dominator, whatever the conditions in between.
    let left =
        structure.loops_around(dominator).take_while(|&id| !structure.is_in(block, id)).last();
    let before = left.map_or(dominator, |id| structure.loops.get(id).header);
    match ways[before.index()] {
        _ if structure.is_irreducible(block) => Way::Irreducible,
        _ if !follows_in_each_iteration(structure, block, before) => Way::Edges,
        _ if left.is_none() && structure.loop_at(before).is_some() => Way::WithIterationOf(before),
        Way::Edges => Way::WithArrivalAt(before),
        same => same,
    }
}

/// Whether a thread at `before` gets to `block` without starting another iteration of a loop around both.
fn follows_in_each_iteration(structure: &Structure, block: BlockId, before: BlockId) -> bool {
    let post_dominates = |other| structure.control.post_dominators().dominates(block, other);
    // A thread could go round a loop and still come only if the block lies before all of the loop's exits.
    let mut loops = structure
        .loops_around(block)
        .map(|id| structure.loops.get(id))
        .filter(|it| it.header != block);
    post_dominates(before)
        && loops.all(|it| {
            !post_dominates(it.header)
                || it.latches.iter().all(|&latch| structure.dominators.dominates(block, latch))
        })
}

fn carried_phis(values: &Values) -> Lists<ExprId> {
    let (structure, mut carried) = (values.structure(), Vec::new());
    let is_data = if structure.loops.ids().len() > 0 { data_values(values) } else { Vec::new() };
    for id in structure.loops.ids() {
        let header = structure.loops.get(id).header;
        for phi in structure.ssa.phis(header).iter().filter_map(|&phi| values.of_value(phi)) {
            let mut operands = values.phi_operands(phi).into_iter().flat_map(|(_, it)| it);
            if operands
                .any(|(from, next)| is_latch(structure, header, from) && !is_data[next.index()])
                && steps_of(values, phi).is_none()
            {
                carried.push((id.index() as u32, phi));
            }
        }
    }
    Lists::group(structure.loops.ids().len(), &carried)
}

/// By expression: whether it is loaded or not followed, or only passes such a value on, as an accumulator does.
fn data_values(values: &Values) -> Vec<bool> {
    let mut is_data = vec![false; values.ids().len()];
    let is_choice =
        |id| matches!(values.expr(id), Expr::Phi(_) | Expr::AfterLoop(_) | Expr::Apply(Op::Select));
    let choices: Vec<_> = values.ids().filter(|&id| is_choice(id)).collect();
    for id in values.ids() {
        is_data[id.index()] = matches!(values.expr(id), Expr::Opaque(_) | Expr::Load(_));
    }
    // A phi may come before its operands, so a second pass finds what the first could not.
    for &id in choices.iter().chain(&choices) {
        is_data[id.index()] = values.data_inputs(id).iter().any(|it| is_data[it.index()]);
    }
    is_data
}
