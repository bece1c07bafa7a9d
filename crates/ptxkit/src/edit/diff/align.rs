//! Lines up two listings whose registers and labels are numbered differently.
//!
//! One new instruction renumbers all that follow, so numbers say nothing. Lines are first matched by their shapes;
//! matched lines then vote on which old name is which new one; and last, lines are matched under that pairing.

use alloc::{vec, vec::Vec};
use core::cmp::Reverse;

use hashbrown::HashMap;
use similar::{Algorithm, DiffOp};

use super::listing::{Interner, Listing};

pub(super) struct Alignment {
    pub(super) operations: Vec<DiffOp>,
    /// For each local name of the old listing, its partner in the new.
    pub(super) partners: Vec<Option<u32>>,
}

/// What stands for a name that has no partner yet.
#[derive(Clone, Copy, PartialEq)]
enum Unpaired {
    /// The shape of the line in which it first occurs.
    Origin,
    Anything,
    Nothing,
}

pub(super) fn align(old: &Listing, new: &Listing) -> Alignment {
    let mut pairing = Pairing {
        old,
        new,
        forward: vec![None; old.locals.len()],
        is_taken: vec![false; new.locals.len()],
    };
    if old.has_same_lines(new) {
        return Alignment {
            operations: Vec::new(),
            partners: (0..old.locals.len() as u32).map(Some).collect(),
        };
    }
    for unpaired in [Unpaired::Origin, Unpaired::Anything] {
        let operations = pairing.match_lines(unpaired);
        pairing.vote(&operations);
    }
    Alignment { operations: pairing.match_lines(Unpaired::Nothing), partners: pairing.forward }
}

struct Pairing<'a> {
    old: &'a Listing,
    new: &'a Listing,
    forward: Vec<Option<u32>>,
    /// By local name of the new listing.
    is_taken: Vec<bool>,
}

impl Pairing<'_> {
    fn match_lines(&self, unpaired: Unpaired) -> Vec<DiffOp> {
        let (mut interner, mut key) = (Interner::default(), Vec::new());
        let mut keys =
            |listing: &Listing, side: u32, partner: &dyn Fn(u32) -> Option<u32>| -> Vec<u32> {
                let line_key = |line: usize| {
                    key.clear();
                    key.extend(listing.lines[line].shape.to_le_bytes());
                    for &local in listing.locals_in(line) {
                        let mark = match (partner(local), unpaired) {
                            (Some(partner), _) => [0, partner],
                            (None, Unpaired::Origin) => [1, listing.locals[local as usize].origin],
                            (None, Unpaired::Anything) => [1, 0],
                            (None, Unpaired::Nothing) => [1, side],
                        };
                        key.extend(mark.map(u32::to_le_bytes).as_flattened());
                    }
                    interner.number(&key)
                };
                (0..listing.lines.len()).map(line_key).collect()
            };
        let old = keys(self.old, 0, &|local| self.forward[local as usize]);
        let new = keys(self.new, 1, &|local| self.is_taken[local as usize].then_some(local));
        similar::capture_diff_slices(Algorithm::Myers, &old, &new)
    }

    fn vote(&mut self, operations: &[DiffOp]) {
        let mut votes: HashMap<(u32, u32), u32> = HashMap::new();
        for operation in
            operations.iter().filter(|operation| matches!(operation, DiffOp::Equal { .. }))
        {
            for (old, new) in operation.old_range().zip(operation.new_range()) {
                for (&old, &new) in self.old.locals_in(old).iter().zip(self.new.locals_in(new)) {
                    *votes.entry((old, new)).or_default() += 1;
                }
            }
        }
        let mut votes: Vec<_> =
            votes.into_iter().map(|(pair, count)| (Reverse(count), pair)).collect();
        votes.sort_unstable();
        for (_, (old, new)) in votes {
            if self.forward[old as usize].is_none() && !self.is_taken[new as usize] {
                (self.forward[old as usize], self.is_taken[new as usize]) = (Some(new), true);
            }
        }
    }
}
