//! Sets of the threads of one block.

use core::{fmt, ops};

use crate::values::{MAX_BLOCK_SIZE, WARP_SIZE};

/// Some threads of a block, by their numbers.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct ThreadSet([u32; MAX_BLOCK_SIZE / WARP_SIZE]);

impl ThreadSet {
    /// No thread.
    pub const EMPTY: Self = Self([0; _]);

    /// The threads below this number.
    pub fn first(count: usize) -> Self {
        let (mut set, count) = (Self::EMPTY, count.min(MAX_BLOCK_SIZE));
        set.0[..count / WARP_SIZE].fill(u32::MAX);
        if let Some(last) = set.0.get_mut(count / WARP_SIZE) {
            *last = !(u32::MAX << (count % WARP_SIZE));
        }
        set
    }

    /// The set that has these member masks, from the first warp on.
    pub(super) fn of_warps(masks: impl Iterator<Item = u32>) -> Self {
        let mut set = Self::EMPTY;
        set.0.iter_mut().zip(masks).for_each(|(lanes, mask)| *lanes = mask);
        set
    }

    /// Whether it holds this thread.
    #[inline]
    pub fn contains(&self, thread: usize) -> bool {
        self.warp(thread / WARP_SIZE) >> (thread % WARP_SIZE) & 1 != 0
    }

    /// Whether it holds no thread.
    #[inline]
    pub fn is_empty(&self) -> bool {
        // A comparison with the empty set would call `memcmp`.
        self.0.iter().fold(0, |any, lanes| any | lanes) == 0
    }

    /// How many threads it holds.
    pub fn len(&self) -> usize {
        self.0.iter().map(|lanes| lanes.count_ones() as usize).sum()
    }

    /// The lanes that it holds of one warp, as a member mask.
    #[inline]
    pub fn warp(&self, warp: usize) -> u32 {
        self.0.get(warp).copied().unwrap_or(0)
    }

    /// Whether some thread is in both.
    pub fn intersects(&self, other: &Self) -> bool {
        !(*self & *other).is_empty()
    }

    /// Whether each of its threads is in the other.
    pub fn is_subset(&self, other: &Self) -> bool {
        (*self - *other).is_empty()
    }

    /// The warps of which it holds a thread, in order.
    pub fn warps(&self) -> impl Iterator<Item = usize> {
        (0..self.0.len()).filter(|&warp| self.0[warp] != 0)
    }

    /// The first thread that it holds of one warp.
    pub(crate) fn first_in_warp(&self, warp: usize) -> Option<usize> {
        let lanes = self.warp(warp);
        (lanes != 0).then(|| warp * WARP_SIZE + lanes.trailing_zeros() as usize)
    }

    /// Its threads that are among the first `count` lanes of their warps.
    pub(crate) fn first_lanes(self, count: u32) -> Self {
        self & Self([!u32::MAX.unbounded_shl(count); _])
    }

    /// Its threads, in order.
    pub fn iter(&self) -> impl Iterator<Item = usize> + Clone + use<> {
        let (mut rest, mut warp) = (self.0, 0);
        core::iter::from_fn(move || {
            while *rest.get(warp)? == 0 {
                warp += 1;
            }
            let lane = rest[warp].trailing_zeros() as usize;
            rest[warp] &= rest[warp] - 1;
            Some(warp * WARP_SIZE + lane)
        })
    }

    fn zip(self, other: Self, combine: impl Fn(u32, u32) -> u32) -> Self {
        Self(core::array::from_fn(|warp| combine(self.0[warp], other.0[warp])))
    }
}

impl FromIterator<usize> for ThreadSet {
    fn from_iter<I: IntoIterator<Item = usize>>(threads: I) -> Self {
        let mut set = Self::EMPTY;
        threads
            .into_iter()
            .for_each(|thread| set.0[thread / WARP_SIZE] |= 1 << (thread % WARP_SIZE));
        set
    }
}

impl ops::BitAnd for ThreadSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl ops::BitOr for ThreadSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl ops::Sub for ThreadSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }
}

impl fmt::Debug for ThreadSet {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_set().entries(self.iter()).finish()
    }
}
