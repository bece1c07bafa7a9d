//! A number for each thread. Equal vectors are stored once, and each operation on them is done once.

use alloc::{vec, vec::Vec};
use core::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashMap, HashTable};

use super::ThreadSet;
use crate::values::{
    Bounds, KnownBits, Op, Range, Sign, Variation, WARP_SIZE,
    op::{mask, signed},
};

/// A known number for each thread: that of thread 0, and a vector of differences from it. To add a constant then
/// makes no new vector.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(super) struct Part {
    pub first: u64,
    /// Vector 0 is all zeros.
    pub vector: u32,
    pub bits: u8,
}

impl Part {
    pub fn constant(bits: u8, value: u64) -> Self {
        Self { first: value & mask(bits), vector: 0, bits }
    }
}

#[derive(Clone, Copy)]
struct Summary {
    hash: u64,
    least: i64,
    greatest: i64,
    trailing_zeros: u8,
    variation: Variation,
}

pub(super) struct Vectors {
    pub threads: usize,
    all: ThreadSet,
    /// The vectors, side by side. A difference is extended with its sign, so that widths share them.
    differences: Vec<i64>,
    summaries: Vec<Summary>,
    by_content: HashTable<u32>,
    hasher: DefaultHashBuilder,
    results: HashMap<(Op, [Part; 3]), Part>,
    /// The next vector's values.
    scratch: Vec<u64>,
    /// How many have been computed, whether new or not.
    pub computed: usize,
}

impl Vectors {
    pub fn new(threads: usize) -> Self {
        let (summaries, by_content, hasher, results) = Default::default();
        let differences = Vec::with_capacity(32 * threads);
        let scratch = vec![0; threads];
        let mut vectors = Self {
            threads,
            all: ThreadSet::first(threads),
            differences,
            summaries,
            by_content,
            hasher,
            results,
            scratch,
            computed: 0,
        };
        vectors.intern(64);
        vectors
    }

    #[inline]
    pub fn get(&self, part: Part, thread: usize) -> u64 {
        part.first.wrapping_add(self.vector(part)[thread] as u64) & mask(part.bits)
    }

    #[inline]
    pub fn values(&self, part: Part) -> impl ExactSizeIterator<Item = u64> + Clone {
        values(self.vector(part), part)
    }

    pub fn size_bytes(&self) -> usize {
        size_of_val(&self.differences[..])
    }

    pub fn variation(&self, part: Part) -> Variation {
        self.summaries[part.vector as usize].variation
    }

    pub fn bounds(&self, part: Part) -> Bounds {
        if part.vector == 0 {
            return Bounds::constant(part.bits, part.first);
        }
        let Summary { least, greatest, trailing_zeros, .. } = self.summaries[part.vector as usize];
        let [low, high] = [least, greatest].map(|it| i128::from(part.first) + i128::from(it));
        let known = KnownBits::constant(part.first).only(mask(trailing_zeros));
        Bounds::new(known, Range::between(part.bits, low, high))
    }

    /// The least and the greatest number of some threads, read with a sign.
    pub fn extremes(&self, part: Part, threads: &ThreadSet) -> Option<(i64, i64)> {
        let read = |difference: i64| signed(part.bits, part.first.wrapping_add(difference as u64));
        let Summary { least, greatest, .. } = self.summaries[part.vector as usize];
        let keeps_order = read(least).abs_diff(read(greatest)) == least.abs_diff(greatest)
            && read(least) <= read(greatest);
        if keeps_order && (self.all.is_subset(threads) || part.vector == 0 && !threads.is_empty()) {
            return Some((read(least), read(greatest)));
        }
        let vector = self.vector(part);
        let numbers = (*threads & self.all).iter().map(|thread| read(vector[thread]));
        numbers.map(|it| (it, it)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
    }

    /// The threads whose number is not zero.
    pub fn nonzero(&self, part: Part) -> ThreadSet {
        let lanes = |warp: &[i64]| {
            values(warp, part).rev().fold(0, |lanes, it| lanes << 1 | u32::from(it != 0))
        };
        ThreadSet::of_warps(self.vector(part).chunks(WARP_SIZE).map(lanes))
    }

    pub fn tabulate(&mut self, bits: u8, value: impl Fn(&Self, usize) -> u64) -> Part {
        let mut scratch = core::mem::take(&mut self.scratch);
        scratch.iter_mut().enumerate().for_each(|(thread, it)| *it = value(self, thread));
        self.scratch = scratch;
        self.intern(bits)
    }

    pub fn add(&mut self, a: Part, b: Part) -> Part {
        let vector = match (a.vector, b.vector) {
            (only, 0) | (0, only) => only,
            _ => self.apply(Op::Add, &[Part { first: 0, ..a }, Part { first: 0, ..b }]).vector,
        };
        Part { vector, ..Part::constant(a.bits, a.first.wrapping_add(b.first)) }
    }

    pub fn scale(&mut self, a: Part, factor: u64) -> Part {
        let vector = match a.vector {
            0 => 0,
            _ => {
                self.apply(Op::Mul, &[Part { first: 0, ..a }, Part::constant(a.bits, factor)])
                    .vector
            }
        };
        Part { vector, ..Part::constant(a.bits, a.first.wrapping_mul(factor)) }
    }

    pub fn apply(&mut self, op: Op, given: &[Part]) -> Part {
        let operands: [Part; 3] =
            core::array::from_fn(|it| given.get(it).copied().unwrap_or(Part::constant(1, 0)));
        let bits = operands[0].bits;
        if operands.iter().all(|it| it.vector == 0) {
            return Part::constant(
                op.result_bits(bits),
                op.apply(bits, operands.map(|it| it.first)),
            );
        }
        if let Some(&result) = self.results.get(&(op, operands)) {
            return result;
        }
        // Most tests of the thread's index against a bound come out the same for all.
        if matches!(op, Op::Less(_) | Op::Equal)
            && let Some(outcome) =
                Bounds::apply(op, &[0, 1].map(|it| self.bounds(operands[it]))).as_constant()
        {
            return Part::constant(1, outcome);
        }
        // With the operation fixed, the loop over the threads uses vector instructions.
        match op {
            Op::Add => self.fill(operands, |it| Op::Add.apply(64, it)),
            Op::Mul => self.fill(operands, |it| Op::Mul.apply(64, it)),
            Op::And => self.fill(operands, |it| Op::And.apply(64, it)),
            Op::Or => self.fill(operands, |it| Op::Or.apply(64, it)),
            Op::Xor => self.fill(operands, |it| Op::Xor.apply(64, it)),
            Op::Shr(Sign::Unsigned) => {
                self.fill(operands, |it| Op::Shr(Sign::Unsigned).apply(64, it))
            }
            Op::Equal => self.fill(operands, |it| Op::Equal.apply(64, it)),
            Op::Less(Sign::Signed) => {
                self.fill(operands, |it| Op::Less(Sign::Signed).apply(bits, it))
            }
            Op::Less(Sign::Unsigned) => {
                self.fill(operands, |it| Op::Less(Sign::Unsigned).apply(64, it))
            }
            Op::Select => self.fill(operands, |it| Op::Select.apply(64, it)),
            _ => self.fill(operands, |it| op.apply(bits, it)),
        }
        let result = self.intern(op.result_bits(bits));
        self.results.insert((op, operands), result);
        result
    }

    #[inline]
    fn fill(&mut self, operands: [Part; 3], rule: impl Fn([u64; 3]) -> u64) {
        let [a, b, c] = operands.map(|it| {
            values(&self.differences[it.vector as usize * self.threads..][..self.threads], it)
        });
        for (result, (a, (b, c))) in self.scratch.iter_mut().zip(a.zip(b.zip(c))) {
            *result = rule([a, b, c]);
        }
    }

    #[inline]
    fn vector(&self, part: Part) -> &[i64] {
        &self.differences[part.vector as usize * self.threads..][..self.threads]
    }

    /// Stores the low bits of `scratch`.
    fn intern(&mut self, bits: u8) -> Part {
        self.computed += 1;
        let (start, first) = (self.differences.len(), self.scratch[0]);
        self.differences.extend(self.scratch.iter().map(|it| signed(bits, it.wrapping_sub(first))));
        let (old, new) = self.differences.split_at(start);
        let hash = self.hasher.hash_one(new);
        let is_equal = |&vector: &u32| old[vector as usize * new.len()..][..new.len()] == *new;
        let vector = if let Some(&vector) = self.by_content.find(hash, is_equal) {
            self.differences.truncate(start);
            vector
        } else {
            let vector = self.summaries.len() as u32;
            self.summaries.push(Summary::new(hash, new));
            self.by_content.insert_unique(hash, vector, |&it| self.summaries[it as usize].hash);
            vector
        };
        Part { vector, ..Part::constant(bits, first) }
    }
}

#[inline]
fn values(
    differences: &[i64],
    part: Part,
) -> impl ExactSizeIterator<Item = u64> + DoubleEndedIterator + Clone {
    let mask = mask(part.bits);
    differences.iter().map(move |&difference| part.first.wrapping_add(difference as u64) & mask)
}

impl Summary {
    fn new(hash: u64, differences: &[i64]) -> Self {
        let (least, greatest, any) =
            differences.iter().fold((0, 0, 0), |(least, greatest, any), &it| {
                (it.min(least), it.max(greatest), any | it)
            });
        let variation =
            match differences.chunks(WARP_SIZE).all(|warp| warp.iter().all(|&it| it == warp[0])) {
                _ if any == 0 => Variation::Uniform,
                true => Variation::ByWarp,
                false => Variation::ByThread,
            };
        Self { hash, least, greatest, trailing_zeros: any.trailing_zeros() as u8, variation }
    }
}
