//! The block that a kernel with no launch bounds was written for, as far as its shared arrays tell.
//!
//! A kernel that stores to `tile[tid]` with no test, where `tile` has 256 elements, was written for 256 threads. With
//! fewer than the true block has, a race is still a race, so doubt leads to the smaller block or to none.

use alloc::vec::Vec;

use super::{Body, addressed::Addressed};
use crate::{
    StateSpace,
    values::{Form, ThreadBlock, ThreadSet, Threads, Variation, WARP_SIZE},
};

/// More accesses than this add little, and each costs an evaluation for 1,024 threads.
const MOST_ACCESSES: usize = 64;

/// The block of more than one warp, or of several dimensions, that just fits the arrays.
pub(super) fn find(body: &Body<'_>) -> Option<ThreadBlock> {
    let block = body.values.block();
    let largest = block.largest().filter(|_| body.function.is_kernel())?;
    let (mut threads, [width, height, _]) = (None, largest.shape()?);
    let sure = body.addressed().iter().filter_map(|it| {
        let (_, variable) = it.variable(body).filter(|(_, it)| it.space() == StateSpace::Shared)?;
        let is_own = body.values.facts(it.address).variation() == Variation::ByThread;
        (is_own && body.values.home(it.address).is_none() && !variable.is_unsized())
            .then_some(())?;
        let threads = threads.get_or_insert_with(|| Threads::of_block(body.values, largest));
        Some(SureAccess::new(threads, it, variable.layout().size_bytes))
    });
    let sure: Vec<_> = sure.take(MOST_ACCESSES).flatten().collect();
    let threads = threads?;

    let strays = sure.iter().fold(ThreadSet::EMPTY, |all, it| all | it.strays);
    let members = |[x, y]: [u32; 2]| {
        (0..y).flat_map(move |row| (0..x).map(move |it| (row * width + it) as usize))
    };
    let fits = |shape| {
        members(shape).all(|it| !strays.contains(it))
            && sure.iter().all(|it| it.has_no_collision(&threads, members(shape)))
    };
    let [x, y] = match height {
        1 => [strays.iter().next()? as u32, 1],
        _ => {
            let tallest = |x| {
                Some([
                    x,
                    (1..=height)
                        .take_while(|&y| members([x, y]).all(|it| !strays.contains(it)))
                        .last()?,
                ])
            };
            let shapes = [8, 16, 32].into_iter().filter_map(tallest).filter(|&it| fits(it));
            shapes.max_by_key(|&[x, y]| (x * y, x)).filter(|&[_, y]| y > 1)?
        }
    };
    // An array that the block leaves partly unused tells nothing of its size.
    let is_filled = sure.iter().any(|it| it.fills_variable(&threads, members([x, y]).collect()));
    (is_filled && is_usual(x * y) && fits([x, y])).then(|| block.with_shape([x, y, 1]))
}

/// Whether it is a power of two of warps, or three times that.
fn is_usual(threads: u32) -> bool {
    threads.is_multiple_of(WARP_SIZE as u32)
        && matches!(threads >> threads.trailing_zeros().min(31), 1 | 3)
}

/// An access at a known offset, which all threads make for a large input.
struct SureAccess {
    offset: Form,
    size_bytes: i64,
    variable_bytes: i64,
    /// Whether it is a store in which each thread should have a place of its own.
    is_own_store: bool,
    /// The threads for which it leaves its variable.
    strays: ThreadSet,
}

impl SureAccess {
    fn new(threads: &mut Threads<'_>, it: &Addressed<'_>, variable_bytes: u64) -> Option<Self> {
        let (size_bytes, variable_bytes) =
            (i64::from(it.access.size.bytes()?), i64::try_from(variable_bytes).ok()?);
        let reach = it.threads(threads);
        (reach.surely == threads.block().threads()).then_some(())?;
        let offset = Some(threads.offset(it.address)).filter(|it| it.is_known())?;
        let inside = 0..=variable_bytes - size_bytes;
        let strays = reach
            .surely
            .iter()
            .filter(|&it| !inside.contains(&threads.signed_part(offset, it)))
            .collect();
        let is_own_store = it.access.writes() && !it.access.reads();
        Some(Self { offset, size_bytes, variable_bytes, is_own_store, strays })
    }

    fn has_no_collision(
        &self,
        threads: &Threads<'_>,
        members: impl Iterator<Item = usize>,
    ) -> bool {
        if !self.is_own_store {
            return true;
        }
        let mut offsets: Vec<_> = members.map(|it| threads.signed_part(self.offset, it)).collect();
        offsets.sort_unstable();
        offsets.array_windows().all(|[a, b]| a != b)
    }

    /// Whether it is a store that comes to the end of its variable, but for a row's padding.
    fn fills_variable(&self, threads: &Threads<'_>, members: ThreadSet) -> bool {
        let reaches_end = |(_, last): (i64, i64)| {
            last + self.size_bytes >= self.variable_bytes - self.variable_bytes / 32
        };
        self.is_own_store && threads.extremes(self.offset, &members).is_some_and(reaches_end)
    }
}
