//! Sets of threads by number. A function has few distinct ones, so each is stored once and each operation is done once.

use alloc::vec::Vec;
use core::{hash::BuildHasher, ops::Index};

use hashbrown::{DefaultHashBuilder, HashMap, HashTable};

use super::ThreadSet;

/// Names a [`ThreadSet`] in [`Sets`]. Equal sets have the same id.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Default, Debug)]
pub(super) struct SetId(u32);

impl SetId {
    pub const EMPTY: Self = Self(0);
    /// Every thread of the block.
    pub const ALL: Self = Self(1);
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum SetOp {
    Intersection,
    Union,
    Difference,
}

pub(super) struct Sets {
    sets: Vec<ThreadSet>,
    by_content: HashTable<SetId>,
    hasher: DefaultHashBuilder,
    results: HashMap<(SetOp, u64), SetId>,
}

impl Sets {
    /// `all` is not empty.
    pub fn new(all: ThreadSet) -> Self {
        let (sets, by_content, hasher, results) = Default::default();
        let mut this = Self { sets, by_content, hasher, results };
        this.intern(&ThreadSet::EMPTY);
        this.intern(&all);
        this
    }

    pub fn size_bytes(&self) -> usize {
        size_of_val(&self.sets[..])
    }

    pub fn intern(&mut self, threads: &ThreadSet) -> SetId {
        let Self { sets, by_content, hasher, .. } = self;
        let entry = by_content.entry(
            hasher.hash_one(threads),
            |id| sets[id.0 as usize] == *threads,
            |id| hasher.hash_one(sets[id.0 as usize]),
        );
        let new = || {
            sets.push(*threads);
            SetId(sets.len() as u32 - 1)
        };
        *entry.or_insert_with(new).get()
    }

    #[inline]
    pub fn intersection(&mut self, a: SetId, b: SetId) -> SetId {
        match (a, b) {
            (SetId::EMPTY, _) | (_, SetId::ALL) => a,
            (_, SetId::EMPTY) | (SetId::ALL, _) => b,
            _ => self.apply(SetOp::Intersection, a, b),
        }
    }

    #[inline]
    pub fn union(&mut self, a: SetId, b: SetId) -> SetId {
        match (a, b) {
            (SetId::ALL, _) | (_, SetId::EMPTY) => a,
            (_, SetId::ALL) | (SetId::EMPTY, _) => b,
            _ => self.apply(SetOp::Union, a, b),
        }
    }

    /// The threads of the block that are not in a set.
    #[inline]
    pub fn complement(&mut self, set: SetId) -> SetId {
        match set {
            SetId::EMPTY => SetId::ALL,
            SetId::ALL => SetId::EMPTY,
            _ => self.apply(SetOp::Difference, SetId::ALL, set),
        }
    }

    fn apply(&mut self, op: SetOp, a: SetId, b: SetId) -> SetId {
        let key = (op, u64::from(a.0) << 32 | u64::from(b.0));
        if let Some(&result) = self.results.get(&key) {
            return result;
        }
        let result = self.intern(&match op {
            SetOp::Intersection => self[a] & self[b],
            SetOp::Union => self[a] | self[b],
            SetOp::Difference => self[a] - self[b],
        });
        self.results.insert(key, result);
        result
    }
}

impl Index<SetId> for Sets {
    type Output = ThreadSet;

    #[inline]
    fn index(&self, id: SetId) -> &ThreadSet {
        &self.sets[id.0 as usize]
    }
}
