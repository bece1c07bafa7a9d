//! The shape in which values are known for each thread.

use core::{
    fmt,
    hash::{Hash, Hasher},
    num::NonZeroU64,
};

use super::{SumId, vectors::Part};

/// A value as a symbolic sum, plus a known number for each thread. Equal forms are equal values.
///
/// It belongs to the [`Threads`](super::Threads) that made it, which tells the rest.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Form {
    // As two words it travels in registers, which makes the lints a tenth faster.
    first: u64,
    /// From the high bits to the low: the sum in 32, the vector in 24 and the width in 8.
    rest: NonZeroU64,
}

impl Form {
    #[inline]
    pub(super) fn new(sum: SumId, Part { first, vector, bits }: Part) -> Self {
        let rest = (sum.index() as u64) << 32 | u64::from(vector) << 8 | u64::from(bits);
        Self { first, rest: NonZeroU64::new(rest).unwrap_or(NonZeroU64::MIN) }
    }

    #[inline]
    pub(super) fn part(self) -> Part {
        Part { first: self.first, vector: self.rest.get() as u32 >> 8, bits: self.bits() }
    }

    /// The same known number for every thread.
    pub fn constant(bits: u8, value: u64) -> Self {
        Part::constant(bits, value).into()
    }

    /// Its symbolic part.
    pub fn sum(self) -> SumId {
        SumId::new((self.rest.get() >> 32) as u32)
    }

    /// Its width.
    pub fn bits(self) -> u8 {
        self.rest.get() as u8
    }

    /// Whether it has no symbolic part, so that each thread's value is known.
    pub fn is_known(self) -> bool {
        self.sum() == SumId::ZERO
    }

    /// Its value, if that is known and the same for every thread.
    pub fn as_constant(self) -> Option<u64> {
        (self.rest.get() >> 8 == 0).then_some(self.first)
    }

    /// Its symbolic part alone.
    pub fn symbolic_part(self) -> Self {
        Self::of_sum(self.bits(), self.sum())
    }

    /// Its known part alone.
    pub fn known_part(self) -> Self {
        self.part().into()
    }

    pub(super) fn of_sum(bits: u8, sum: SumId) -> Self {
        Self::new(sum, Part::constant(bits, 0))
    }
}

impl Hash for Form {
    /// One write is quicker than one for each field.
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u128(u128::from(self.rest.get()) << 64 | u128::from(self.first));
    }
}

impl fmt::Debug for Form {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Form")
            .field("sum", &self.sum())
            .field("part", &self.part())
            .finish()
    }
}

impl From<Part> for Form {
    fn from(part: Part) -> Self {
        Self::new(SumId::ZERO, part)
    }
}
