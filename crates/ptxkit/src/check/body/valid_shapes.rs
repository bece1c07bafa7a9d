//! Remembers the shapes of instruction that are valid while their registers are in range.
//!
//! The instructions of one shape differ only in digits. If their names are registers of the same ranges, and no rule
//! reads the value of a constant, the matcher knows the same facts of them all.

use alloc::vec::Vec;

use crate::{
    names::{MemberPlace, Scopes},
    syntax::{
        Instruction,
        tree::{NodeTag, ShapeId},
    },
};

/// So many registers are tested at once, without a branch.
const BATCH: usize = 4;

/// It serves the instructions of one tree, under one header.
#[derive(Default)]
pub(super) struct ValidShapes {
    /// By shape: for device functions, and for kernels.
    entries: [Vec<Entry>; 2],
}

#[derive(Clone, Copy, Default)]
struct Entry {
    /// The [`Scopes::generation`] in which it was examined, or 0 if it never was.
    generation: u32,
    /// How many batches hold its registers; 0 if it needs more than a test of those.
    batch_count: u8,
    /// The last batch is padded with places that pass every test.
    batches: [[MemberPlace; BATCH]; 2],
}

impl ValidShapes {
    /// Whether the instruction that has this shape and starts there is known to be valid.
    #[inline(always)]
    pub fn contains(
        &self,
        shape: ShapeId,
        is_kernel: bool,
        scopes: &Scopes<'_>,
        text: &[u8],
    ) -> bool {
        let (Some(entry), Some(text)) =
            (self.entries[usize::from(is_kernel)].get(shape.index()), text.first_chunk())
        else {
            return false;
        };
        let passes = |batch: &[MemberPlace; BATCH]| {
            batch.iter().fold(true, |all, &place| all & scopes.has_member_at(place, text))
        };
        entry.generation == scopes.generation()
            && match entry.batch_count {
                1 => passes(&entry.batches[0]),
                2 => passes(&entry.batches[0]) && passes(&entry.batches[1]),
                _ => false,
            }
    }

    /// Examines the shape of an instruction of a valid kind, unless that is done.
    #[inline(always)]
    pub fn learn(
        &mut self,
        shape: ShapeId,
        is_kernel: bool,
        scopes: &Scopes<'_>,
        instruction: Instruction<'_>,
    ) {
        let entries = &mut self.entries[usize::from(is_kernel)];
        if entries.get(shape.index()).is_none_or(|it| it.generation != scopes.generation()) {
            examine(entries, shape, scopes, instruction);
        }
    }
}

#[cold]
#[inline(never)]
fn examine(
    entries: &mut Vec<Entry>,
    shape: ShapeId,
    scopes: &Scopes<'_>,
    instruction: Instruction<'_>,
) {
    if entries.len() <= shape.index() {
        entries.resize(shape.index() + 64, Entry::default());
    }
    let entry = &mut entries[shape.index()];
    *entry = Entry { generation: scopes.generation(), ..Entry::default() };
    let (operands, start) = (instruction.guard_and_operands(), instruction.span().start);
    let (places, mut count) = (entry.batches.as_flattened_mut(), 0);
    for node in &operands.tree.nodes[operands.next as usize..operands.end as usize] {
        match node.tag() {
            NodeTag::Name => {
                let place = scopes.place_of_member(&operands.tree.source, node.span(), start);
                let Some((slot, place)) = places.get_mut(count).zip(place) else { return };
                (*slot, count) = (place, count + 1);
            }
            NodeTag::Selected => return,
            _ => {}
        }
    }
    if !instruction.has_constant_that_is_read() {
        entry.batch_count = count.div_ceil(BATCH).max(1) as u8;
    }
}
