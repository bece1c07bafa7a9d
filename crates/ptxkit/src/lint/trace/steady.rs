//! Finds the loops whose iterations all give the same events, so that two of them show every race that any do.

use alloc::{vec, vec::Vec};

use super::{
    Action, Channel, Signal,
    sites::{Site, SiteKind, SizeSite},
};
use crate::{
    flow::{BlockId, LoopId},
    values::{Values, Variation},
};

/// By loop, whether it is steady.
pub fn steady_loops(values: &Values, sites: &[Site]) -> Vec<bool> {
    let structure = values.structure();
    let mut is_steady = vec![true; structure.loops.ids().len()];
    if is_steady.is_empty() {
        return is_steady;
    }
    let deciding = deciding_loops(values);
    for site in sites {
        let Some(block) = structure.cfg.block_of(site.instruction) else { continue };
        let operands = match &site.kind {
            SiteKind::Access(it) if it.work.is_none() && matches!(it.size, SizeSite::Bytes(_)) => {
                values.home(it.address)
            }
            SiteKind::Plain(Action::Sync(Signal {
                channel: Channel::Block | Channel::Warp,
                ..
            })) => None,
            // Asynchronous work, mbarriers and meetings count their runs.
            _ => structure.loops.innermost(block),
        };
        let guard = values.guard(site.instruction).and_then(|it| values.home(it));
        let innermost = operands.max(guard).max(deciding[block.index()]);
        let changing = structure.loops_around(block).filter(|&id| Some(id) <= innermost);
        changing.for_each(|id| is_steady[id.index()] = false);
    }
    is_steady
}

/// By block, the innermost loop whose iteration may decide which threads get to it. An inner loop has the greater id.
fn deciding_loops(values: &Values) -> Vec<Option<LoopId>> {
    let structure = values.structure();
    let plain_latches: Vec<_> = structure.loops.ids().map(|id| plain_latch(values, id)).collect();
    let mut deciding = vec![None; structure.cfg.block_count()];
    for &block in structure.order() {
        let Some(id) = structure.loops.innermost(block) else { continue };
        let is_plain_latch = |branch| {
            structure.loops_around(block).any(|it| plain_latches[it.index()] == Some(branch))
        };
        let of_branch = |&branch: &BlockId| {
            let last = structure.cfg.instructions(branch).last();
            match last.and_then(|&it| values.guard(it)) {
                _ if is_plain_latch(branch) => None,
                Some(guard) if structure.rank(branch) < structure.rank(block) => {
                    values.home(guard).max(deciding[branch.index()])
                }
                _ => Some(id),
            }
        };
        let own = structure.loops_around(block).find(|it| plain_latches[it.index()].is_none());
        deciding[block.index()] =
            structure.control.branches(block).iter().map(of_branch).fold(own, Ord::max);
    }
    deciding
}

/// The latch of a loop, if that is the only way round and the only way out, and all threads leave together.
fn plain_latch(values: &Values, id: LoopId) -> Option<BlockId> {
    let structure = values.structure();
    let (&[latch], &[(exit, _)]) = (&structure.loops.get(id).latches[..], structure.exits(id))
    else {
        return None;
    };
    let test = values.guard(*structure.cfg.instructions(latch).last()?)?;
    (latch == exit && values.facts(test).variation() == Variation::Uniform).then_some(latch)
}
