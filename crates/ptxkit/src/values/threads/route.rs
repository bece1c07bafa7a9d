//! The order in which a walk visits some instructions, worked out once for any number of walks.

use alloc::vec::Vec;

use crate::{
    flow::{BlockId, LoopId},
    syntax::StatementId,
    values::{Structure, Values},
};

/// Some instructions of one function, in the order in which they can run, and grouped by the loops around them.
#[derive(Clone, Default, Debug)]
pub struct Route {
    pub(super) stops: Vec<Stop>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Stop {
    /// The instruction with this index in the list that the route was made from.
    Instruction { block: BlockId, index: u32 },
    /// A loop, which holds the next `length` stops.
    Loop { id: LoopId, length: u32, is_steady: bool },
}

#[derive(Clone, Copy)]
struct Place {
    block: BlockId,
    instruction: StatementId,
    index: u32,
    /// The loop by which it is being grouped.
    group: Option<LoopId>,
}

impl Route {
    /// Leaves out the instructions that nothing reaches. One that is listed twice is visited twice in a row.
    pub fn new(values: &Values, instructions: impl IntoIterator<Item = StatementId>) -> Self {
        let structure = values.structure();
        let places = instructions.into_iter().zip(0..).filter_map(|(instruction, index)| {
            let block = structure.cfg.block_of(instruction)?;
            structure.dominators.contains(block).then_some(Place {
                block,
                instruction,
                index,
                group: None,
            })
        });
        let mut route = Self::default();
        route.add(structure, &mut places.collect::<Vec<_>>(), 0);
        route
    }

    /// Marks the loops whose iterations are all alike to the visitor. Two then stand for all in a walk.
    pub(crate) fn mark_steady(&mut self, by_loop: &[bool]) {
        for stop in &mut self.stops {
            if let Stop::Loop { id, is_steady, .. } = stop {
                *is_steady = by_loop[id.index()];
            }
        }
    }

    /// Adds places that all lie in the same `depth` loops.
    fn add(&mut self, structure: &Structure, places: &mut [Place], depth: u32) {
        for place in &mut *places {
            let further_in = structure.loops.depth(place.block).checked_sub(depth + 1);
            place.group =
                further_in.and_then(|it| structure.loops_around(place.block).nth(it as usize));
        }
        places.sort_by_key(|place| {
            let start = place.group.map_or(place.block, |id| structure.loops.get(id).header);
            (structure.rank(start), place.instruction)
        });
        for group in places.chunk_by_mut(|a, b| a.group == b.group) {
            let Some(id) = group[0].group else {
                self.stops.extend(
                    group
                        .iter()
                        .map(|&Place { block, index, .. }| Stop::Instruction { block, index }),
                );
                continue;
            };
            let start = self.stops.len();
            self.stops.push(Stop::Loop { id, length: 0, is_steady: false });
            self.add(structure, group, depth + 1);
            let length = (self.stops.len() - start - 1) as u32;
            self.stops[start] = Stop::Loop { id, length, is_steady: false };
        }
    }
}
