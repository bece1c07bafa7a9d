//! The part of a value that is not known: a sum of multiples of unknowns. Equal sums are stored once.

use alloc::vec::Vec;

use core::{
    hash::{BuildHasher, Hash, Hasher},
    ops::Range,
};

use hashbrown::{DefaultHashBuilder, HashTable};

use super::{Condition, Form, sets::SetId};
use crate::{
    flow::LoopId,
    names::SymbolId,
    values::{Bounds, ExprId, Op, Variation, op::signed},
};

/// Names the symbolic part of a [`Form`]. Two forms with the same one differ by known numbers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct SumId(u32);

impl SumId {
    /// The empty sum.
    pub const ZERO: Self = Self(0);

    pub(super) fn new(index: u32) -> Self {
        Self(index)
    }

    /// Its number, for indexing a table.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// An unknown's number, and its factor.
pub(super) type Term = (u32, i64);

/// What an unknown stands for. Where there is an `iteration`, it is the stamp of the loop's current one.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Origin {
    /// The address of a variable. An offset in its space and a generic address are not told apart.
    Variable(SymbolId),
    Value {
        expr: ExprId,
        iteration: u32,
    },
    /// The value with which a phi enters its loop.
    First {
        phi: ExprId,
        iteration: u32,
    },
    /// How many iterations of a loop have come before.
    Count {
        of: LoopId,
        iteration: u32,
    },
    Apply(Op, [Form; 3]),
}

impl Hash for Origin {
    /// Fewer writes than the derived code makes.
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        let (index, iteration) = match *self {
            Self::Variable(symbol) => (symbol.index(), u32::MAX),
            Self::Value { expr, iteration } | Self::First { phi: expr, iteration } => {
                (expr.index(), iteration)
            }
            Self::Count { of, iteration } => (of.index(), !iteration),
            Self::Apply(op, [a, b, c]) => return (op, a, b, c).hash(state),
        };
        state.write_u64((index as u64) << 32 | u64::from(iteration));
    }
}

/// What an unknown, or any in a sum, depends on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Traits {
    pub variation: Variation,
    /// A parameter, memory or the size of the block, and not only the position in the grid.
    pub is_input: bool,
    pub is_address: bool,
    /// The iteration of a loop.
    pub is_iterated: bool,
    /// An input that each thread has for itself, such as what it loads.
    pub is_own_input: bool,
}

impl Traits {
    pub const NONE: Self = Self {
        variation: Variation::Uniform,
        is_input: false,
        is_address: false,
        is_iterated: false,
        is_own_input: false,
    };

    pub fn join(self, other: Self) -> Self {
        Self {
            variation: self.variation.max(other.variation),
            is_input: self.is_input || other.is_input,
            is_address: self.is_address || other.is_address,
            is_iterated: self.is_iterated || other.is_iterated,
            is_own_input: self.is_own_input || other.is_own_input,
        }
    }
}

pub(super) struct Unknown {
    pub origin: Origin,
    pub bounds: Bounds,
    pub traits: Traits,
    /// For a predicate, which threads it may hold for.
    pub condition: Option<Condition<SetId>>,
}

/// The hash of an origin that no unknown has.
pub(super) struct Vacancy(u64);

struct Sum {
    /// In the order of their unknowns. No factor is zero.
    terms: Range<u32>,
    bounds: Bounds,
    traits: Traits,
}

impl Sum {
    #[inline]
    fn terms<'t>(&self, all: &'t [Term]) -> &'t [Term] {
        &all[self.terms.start as usize..self.terms.end as usize]
    }
}

pub(super) struct Sums {
    sums: Vec<Sum>,
    terms: Vec<Term>,
    /// The sums but those of one unknown alone.
    by_terms: HashTable<SumId>,
    hasher: DefaultHashBuilder,
    /// Each with the sum that is just it.
    unknowns: Vec<(Unknown, SumId)>,
    /// The numbers of the unknowns, each with the hash of its origin.
    by_origin: HashTable<(u32, u64)>,
    scratch: Vec<Term>,
}

impl Sums {
    /// With room for so many unknowns.
    pub fn with_capacity(count: usize) -> Self {
        let (hasher, by_terms, scratch) = Default::default();
        let (sums, terms) = (Vec::with_capacity(2 * count), Vec::with_capacity(4 * count));
        let (unknowns, by_origin) = (Vec::with_capacity(count), HashTable::with_capacity(count));
        let mut this = Self { sums, terms, hasher, by_terms, unknowns, by_origin, scratch };
        this.add_sum();
        this
    }

    pub fn terms(&self, sum: SumId) -> &[Term] {
        self.sums[sum.index()].terms(&self.terms)
    }

    pub fn traits(&self, sum: SumId) -> Traits {
        self.sums[sum.0 as usize].traits
    }

    /// In 64 bits, with each unknown read without a sign.
    pub fn bounds(&self, sum: SumId) -> Bounds {
        self.sums[sum.0 as usize].bounds
    }

    pub fn unknown(&self, number: u32) -> &Unknown {
        &self.unknowns[number as usize].0
    }

    /// The one unknown of a sum that is nothing more.
    pub fn as_unknown(&self, sum: SumId) -> Option<&Unknown> {
        if let [(number, 1)] = *self.terms(sum) { Some(self.unknown(number)) } else { None }
    }

    /// The sum that is just the unknown with this origin, or else where that unknown would go.
    #[inline]
    pub fn find(&self, origin: &Origin) -> Result<SumId, Vacancy> {
        let hash = self.hasher.hash_one(origin);
        let is_it =
            |&(number, known): &(u32, u64)| known == hash && self.unknown(number).origin == *origin;
        self.by_origin.find(hash, is_it).map(|it| self.of_number(it.0)).ok_or(Vacancy(hash))
    }

    /// Adds an unknown that was not found, and gives the sum that is just it.
    pub fn add_unknown(&mut self, Vacancy(hash): Vacancy, unknown: Unknown) -> SumId {
        let (number, sum) = (self.unknowns.len() as u32, SumId(self.sums.len() as u32));
        self.by_origin.insert_unique(hash, (number, hash), |it| it.1);
        let (bounds, start) = (unknown.bounds.extended(), self.terms.len() as u32);
        self.terms.push((number, 1));
        self.sums.push(Sum { terms: start..start + 1, bounds, traits: unknown.traits });
        self.unknowns.push((unknown, sum));
        sum
    }

    /// The sum that is just this unknown, which is added if it is new.
    pub fn of_unknown(&mut self, unknown: Unknown) -> SumId {
        self.find(&unknown.origin).unwrap_or_else(|vacancy| self.add_unknown(vacancy, unknown))
    }

    pub fn of_number(&self, number: u32) -> SumId {
        self.unknowns[number as usize].1
    }

    /// `a + b * factor`, in this many bits.
    pub fn combine(&mut self, bits: u8, a: SumId, b: SumId, factor: u64) -> SumId {
        if b == SumId::ZERO {
            return a;
        } else if a == b && factor == u64::MAX {
            return SumId::ZERO;
        }
        let terms = |sum: SumId| self.sums[sum.index()].terms(&self.terms).iter().copied();
        self.scratch.clear();
        self.scratch.extend(terms(a));
        self.scratch.extend(terms(b).map(|(number, it)| (number, it.wrapping_mul(factor as i64))));
        self.scratch.sort_unstable();
        self.scratch.dedup_by(|next, kept| {
            kept.1 = kept.1.wrapping_add(if next.0 == kept.0 { next.1 } else { 0 });
            next.0 == kept.0
        });
        self.scratch.retain_mut(|(_, factor)| {
            *factor = signed(bits, *factor as u64);
            *factor != 0
        });
        self.intern()
    }

    /// The sum of the terms in `scratch`.
    fn intern(&mut self) -> SumId {
        match self.scratch[..] {
            [] => return SumId::ZERO,
            [(number, 1)] => return self.of_number(number),
            _ => {}
        }
        let hash = self.hasher.hash_one(&self.scratch[..]);
        if let Some(&id) = self.by_terms.find(hash, |&it| self.terms(it) == self.scratch) {
            return id;
        }
        let id = self.add_sum();
        let rehash = |it: &SumId| self.hasher.hash_one(self.sums[it.index()].terms(&self.terms));
        self.by_terms.insert_unique(hash, id, rehash);
        id
    }

    fn add_sum(&mut self) -> SumId {
        let unknowns = self.scratch.iter().map(|&(number, factor)| (self.unknown(number), factor));
        let traits = unknowns.clone().fold(Traits::NONE, |traits, (it, _)| traits.join(it.traits));
        let bounds = Bounds::of_sum(unknowns.map(|(it, factor)| (it.bounds, factor)));
        let start = self.terms.len() as u32;
        self.terms.extend_from_slice(&self.scratch);
        self.sums.push(Sum { terms: start..self.terms.len() as u32, bounds, traits });
        SumId(self.sums.len() as u32 - 1)
    }
}
