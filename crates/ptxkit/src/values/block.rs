//! The block of threads for which per-thread values are worked out.

use alloc::{format, string::String};

use super::{Bounds, ThreadSet, VaryingBits, op::mask};
use crate::abi::{LaunchBounds, MAX_BLOCK_SIZE, WARP_SIZE, shape_size};

/// The threads that the analysis follows, numbered as the hardware packs them into warps.
///
/// Its shape is that of `.reqntid`, or else the caller's, or else the full block of `.maxntid`. Since `.maxntid` only
/// bounds the product, it gives no shape if the function reads a dimension in which it says 1. With no shape, the
/// threads are the first warp of any block that has one.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct ThreadBlock {
    shape: Option<[u32; 3]>,
    /// Whether every launch has this shape.
    is_required: bool,
    most_threads: u32,
    /// How many threads are followed if there is no shape.
    followed: u32,
    /// The dimensions of `%tid` or `%ntid` that the function reads.
    is_read: [bool; 3],
}

impl ThreadBlock {
    pub(super) fn new(bounds: &LaunchBounds, given: Option<[u32; 3]>, is_read: [bool; 3]) -> Self {
        let most_threads =
            bounds.max_threads.map_or(u64::MAX, shape_size).clamp(1, MAX_BLOCK_SIZE as u64);
        let legal = |shape: Option<[u64; 3]>| {
            shape
                .filter(|&it| (1..=most_threads).contains(&shape_size(it)))
                .map(|it| it.map(|it| it as u32))
        };
        let required = legal(bounds.required_threads).or(legal(given.map(|it| it.map(u64::from))));
        let fits = |shape: &[u32; 3]| (1..3).all(|axis| is_read[axis] == (shape[axis] > 1));
        let shape = required.or(legal(bounds.max_threads).filter(fits));
        Self {
            shape,
            is_required: required.is_some(),
            most_threads: required.map_or(most_threads as u32, |it| it.iter().product()),
            followed: most_threads.min(WARP_SIZE as u64) as u32,
            is_read,
        }
    }

    /// The same with every warp that a launch may have, and not only the first.
    pub(crate) fn widest(&self) -> Self {
        Self { followed: self.most_threads, ..*self }
    }

    /// A block that the function could be meant for, if it reads several dimensions and has no shape.
    pub(crate) fn guessed_shape(&self) -> Option<Self> {
        let [_, height, depth] = self.is_read.map(|is_read| if is_read { 2 } else { 1 });
        let width = Some(self.most_threads / (height * depth))
            .filter(|&it| it > 0 && self.position(0).is_none())?;
        Some(self.with_shape([1 << width.min(32).ilog2(), height, depth]))
    }

    /// For a function with no shape that reads no `.z`: the most threads that any block has, in a row or in a square.
    pub(crate) fn largest(&self) -> Option<Self> {
        let width = if self.is_read[1] { WARP_SIZE } else { MAX_BLOCK_SIZE };
        let shape = [width, MAX_BLOCK_SIZE / width, 1].map(|it| it as u32);
        (self.shape.is_none() && !self.is_read[2]).then(|| self.with_shape(shape))
    }

    /// Whether a launch may have so many threads.
    pub(crate) fn allows(&self, threads: u32) -> bool {
        threads <= self.most_threads
    }

    /// One of the blocks that a function with no shape may have.
    pub(crate) fn with_shape(&self, shape: [u32; 3]) -> Self {
        Self { shape: Some(shape), ..*self }
    }

    /// The blocks that a function with no shape is likely to be launched with: each usual size that `.maxntid` allows,
    /// spread in every way over the dimensions that it reads.
    pub(crate) fn likely_shapes(self) -> impl Iterator<Item = Self> {
        let usual = [32, 64, 96, 128, 192, 256, 384, 512].into_iter();
        let lengths = move |axis: usize, size: u32| {
            (1..=if self.is_read[axis] { size } else { 1 })
                .filter(move |&length| size.is_multiple_of(length))
        };
        let sizes = usual.filter(move |&size| size < self.most_threads).chain([self.most_threads]);
        let shapes = sizes.flat_map(move |size| {
            lengths(2, size)
                .flat_map(move |z| lengths(1, size / z).map(move |y| [size / z / y, y, z]))
        });
        shapes.map(move |shape| self.with_shape(shape))
    }

    /// Whether the function reads the thread's index or the block's size in this dimension.
    pub(super) fn is_read(&self, axis: usize) -> bool {
        self.is_read[axis]
    }

    /// Whether the function reads no thread index or size but `.x`.
    fn is_linear(&self) -> bool {
        !self.is_read[1] && !self.is_read[2]
    }

    /// Its size in each dimension. With `None`, a launch may have further threads.
    pub fn shape(&self) -> Option<[u32; 3]> {
        self.shape
    }

    /// How many threads are followed.
    pub fn thread_count(&self) -> usize {
        self.shape.map_or(self.followed, |shape| shape.iter().product()) as usize
    }

    /// The threads that are followed.
    pub fn threads(&self) -> ThreadSet {
        ThreadSet::first(self.thread_count())
    }

    /// A thread's `%tid`. It is unknown in a block of several dimensions and no known shape.
    pub fn position(&self, thread: usize) -> Option<[u32; 3]> {
        let [width, height, _] = self.shape.or(self.is_linear().then_some([u32::MAX, 1, 1]))?;
        let thread = thread as u32;
        Some([thread % width, thread / width % height, thread / width / height])
    }

    /// How a message names a thread: `37`, or `(5, 2, 0)` in a block of several dimensions.
    pub(crate) fn thread_name(&self, thread: usize) -> String {
        match self.position(thread).filter(|_| self.shape.is_some_and(|[_, y, z]| y * z > 1)) {
            Some([x, y, z]) => format!("({x}, {y}, {z})"),
            None => format!("{thread}"),
        }
    }

    /// What `%ntid` may be in any launch.
    pub(super) fn size_bounds(&self, axis: usize) -> Bounds {
        match self.shape.filter(|_| self.is_required) {
            Some(shape) => Bounds::constant(32, shape[axis].into()),
            None => Bounds::between(32, 1, self.most_threads.into()),
        }
    }

    /// What `%tid` may be in any launch, and which of its bits vary.
    pub(super) fn position_facts(&self, axis: usize) -> (Bounds, VaryingBits) {
        let size = self.shape.filter(|_| self.is_required).map_or(self.most_threads, |it| it[axis]);
        let whole_rows = self.shape.map_or(self.is_linear(), |[x, y, z]| x % 32 == 0 || y * z == 1);
        let in_warp = if whole_rows { [mask(5), 0, 0][axis] } else { u64::MAX };
        (Bounds::between(32, 0, u64::from(size) - 1), VaryingBits { in_warp, in_block: u64::MAX })
    }
}
