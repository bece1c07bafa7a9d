//! Known bits and a range together, each sharpened by the other.

use super::{KnownBits, Range};
use crate::values::op::{Op, mask};

/// The integers that a value may be.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Bounds {
    known: KnownBits,
    range: Range,
}

impl Bounds {
    /// The members of the range that have these bits. There must be one.
    #[inline]
    pub fn new(known: KnownBits, range: Range) -> Self {
        let zeros = known.zeros | !mask(range.bits());
        let known = KnownBits { zeros, ones: known.ones & !zeros };
        let range = range.within(known.ones, !known.zeros);
        let (low, high) = range.unsigned_ends();
        let differing = mask(64 - (low ^ high).leading_zeros() as u8);
        let shared = KnownBits::constant(low).only(!differing & known.unknown());
        Self {
            known: KnownBits { zeros: zeros | shared.zeros, ones: known.ones | shared.ones },
            range,
        }
    }

    /// Any integer of this width.
    pub fn unknown(bits: u8) -> Self {
        Self::multiple_of(bits, 1)
    }

    /// One integer.
    #[inline]
    pub fn constant(bits: u8, value: u64) -> Self {
        let value = value & mask(bits);
        Self {
            known: KnownBits::constant(value),
            range: Range::between(bits, value.into(), value.into()),
        }
    }

    /// The integers from `low` to `high`.
    pub fn between(bits: u8, low: u64, high: u64) -> Self {
        Self::new(KnownBits::UNKNOWN, Range::between(bits, low.into(), high.into()))
    }

    /// The multiples of a power of two.
    pub fn multiple_of(bits: u8, alignment: u64) -> Self {
        let zeros = !mask(bits) | mask(alignment.max(1).trailing_zeros() as u8);
        Self {
            known: KnownBits { zeros, ones: 0 },
            range: Range::between(bits, 0, (!zeros).into()),
        }
    }

    /// The value's width.
    pub fn bits(self) -> u8 {
        self.range.bits()
    }

    /// The bits that are known.
    pub fn known_bits(self) -> KnownBits {
        self.known
    }

    /// A range that holds the value.
    pub fn range(self) -> Range {
        self.range
    }

    /// The value, if there is only one.
    #[inline]
    pub fn as_constant(self) -> Option<u64> {
        (self.known.unknown() == 0).then_some(self.known.ones)
    }

    /// Whether the value may be this one.
    pub fn contains(self, value: u64) -> bool {
        self.known.contains(value) && self.range.contains(value)
    }

    /// What holds of a value that is within one or the other.
    #[must_use]
    pub fn join(self, other: Self) -> Self {
        Self::new(self.known.join(other.known), self.range.join(other.range))
    }

    /// The bounds of an operation's result. `operands` has one for each that it reads.
    pub fn apply(op: Op, operands: &[Self]) -> Self {
        const UNUSED: Bounds = Bounds { known: KnownBits::constant(0), range: Range::ZERO };
        let (a, b, c) =
            (&operands[0], operands.get(1).unwrap_or(&UNUSED), operands.get(2).unwrap_or(&UNUSED));
        let (bits, known) = (a.bits(), [a.known, b.known, c.known]);
        if known[0].unknown() | known[1].unknown() | known[2].unknown() == 0 {
            return Self::constant(
                op.result_bits(bits),
                op.apply(bits, [a.known.ones, b.known.ones, c.known.ones]),
            );
        }
        match c.as_constant() {
            Some(condition) if op == Op::Select => *[b, a][condition as usize & 1],
            _ => Self::new(KnownBits::apply(op, bits, known), Range::apply(op, a.range, b.range)),
        }
    }

    /// The bounds of a sum of multiples in 64 bits, with each value read without a sign.
    pub(in crate::values) fn of_sum(terms: impl Iterator<Item = (Self, i64)>) -> Self {
        let (mut known, mut low, mut high) = (KnownBits::constant(0), 0i128, 0i128);
        for (term, factor) in terms {
            known = known.add(
                if factor == 1 {
                    term.known
                } else {
                    term.known.multiply(KnownBits::constant(factor as u64))
                },
                0,
            );
            let (first, last) = term.range.unsigned_ends();
            let (first, last) =
                (i128::from(first) * i128::from(factor), i128::from(last) * i128::from(factor));
            (low, high) =
                (low.saturating_add(first.min(last)), high.saturating_add(first.max(last)));
        }
        let is_exact = low != i128::MIN && high != i128::MAX;
        Self::new(known, if is_exact { Range::between(64, low, high) } else { Range::full(64) })
    }

    /// The same in 64 bits, read without a sign.
    #[inline]
    pub(in crate::values) fn extended(self) -> Self {
        let (low, high) = self.range.unsigned_ends();
        Self::new(self.known, Range::between(64, low.into(), high.into()))
    }

    /// The bounds of `self + other` in the width of `other`, which is no greater.
    #[inline]
    pub(in crate::values) fn plus(self, other: Self) -> Self {
        let ((a0, a1), (b0, b1)) = (self.range.unwrapped(), other.range.unwrapped());
        Self::new(self.known.add(other.known, 0), Range::between(other.bits(), a0 + b0, a1 + b1))
    }

    /// Keeps only the low bits, which a loop's further iterations do not wear away one at a time.
    pub(in crate::values) fn widened(self) -> Self {
        Self::new(self.known.low_part(), Range::full(self.bits()))
    }
}
