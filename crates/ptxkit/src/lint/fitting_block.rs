//! The block that a kernel with no launch bounds was written for, as far as its shared arrays tell.
//!
//! A kernel whose threads all store to `tile[tid]`, where `tile` has 256 elements, was most likely written for 256
//! threads. An array may also have several stages, a halo or spare room, and then fits a block that is too large. So a
//! guess is dropped at any sign against it.

use alloc::{vec, vec::Vec};

use super::{
    Body,
    addressed::Addressed,
    trace::{Event, Trace, order},
};
use crate::{
    StateSpace,
    isa::{AccessMode, Semantics, SpecialRegister, ThreadGroup},
    meaning::Step,
    values::{Expr, ExprId, Form, ThreadBlock, ThreadSet, Threads, Values, Variation, WARP_SIZE},
};

/// More accesses than this add little, and each costs an evaluation for 1,024 threads.
const MOST_ACCESSES: usize = 64;

/// The block that just fits the arrays. It must still be [confirmed](is_confirmed).
pub(super) fn guess(body: &Body<'_>) -> Option<ThreadBlock> {
    let block = body.values.block();
    let largest = block.largest().filter(|_| body.function.is_kernel())?;
    let (mut threads, [width, height, _]) = (None, largest.shape()?);
    let sure = body.addressed().iter().filter_map(|it| {
        let (_, variable) = it.variable(body).filter(|(_, it)| it.space() == StateSpace::Shared)?;
        let tells_size = body.values.facts(it.address).variation() == Variation::ByThread
            && body.values.home(it.address).is_none()
            && !variable.is_unsized()
            && !may_read_block_size(body.values, it.address);
        tells_size.then_some(())?;
        let threads = threads.get_or_insert_with(|| Threads::of_block(body.values, largest));
        Some(SureAccess::new(threads, it, variable.layout().size_bytes))
    });
    let sure: Vec<_> = sure.take(MOST_ACCESSES).flatten().collect();
    let threads = threads.filter(|_| !may_be_for_one_warp(body))?;

    let strays = sure.iter().fold(ThreadSet::EMPTY, |all, it| all | it.strays);
    let members = |[x, y]: [u32; 2]| {
        (0..y).flat_map(move |row| (0..x).map(move |it| (row * width + it) as usize))
    };
    let is_inside = |shape| members(shape).all(|it| !strays.contains(it));
    let tallest = |x| Some([x, (2..=height).take_while(|&y| is_inside([x, y])).last()?]);
    let shapes: Vec<_> = match height {
        1 => vec![[strays.iter().next().unwrap_or(width as usize) as u32, 1]],
        _ => [8, 16, 32].into_iter().filter_map(tallest).collect(),
    };
    let fits = |&shape: &[u32; 2]| {
        let mut stores = sure.iter().filter(|it| it.is_store);
        is_usual(shape[0] * shape[1])
            && stores.clone().all(|it| it.keeps_apart(&threads, members(shape)))
            && stores.any(|it| it.fills_variable(&threads, members(shape).collect()))
    };
    let [x, y] = shapes.into_iter().filter(fits).max_by_key(|&[x, y]| (x * y, x))?;
    block.allows(x * y).then(|| block.with_shape([x, y, 1]))
}

/// Whether the traces of a function in its guessed block show nothing that only a wrong block would explain.
pub(super) fn is_confirmed(body: &Body<'_>) -> bool {
    let traces = body.traces();
    !traces.has_stray && !traces.iter().any(|it| has_overlapping_stores(body, it))
}

/// The threads that a block has too many store where others do.
fn has_overlapping_stores(body: &Body<'_>, trace: &Trace<'_>) -> bool {
    order::barrier_intervals(&trace.events, body.all_threads()).any(|interval| {
        let is_store = |it: &&Event| it.as_access().is_some_and(|it| it.mode == AccessMode::Write);
        let stores: Vec<_> = interval.iter().filter(is_store).take(MOST_ACCESSES).collect();
        let mut pairs = (0..stores.len()).flat_map(|later| (0..later).map(move |it| (it, later)));
        pairs.any(|(earlier, later)| {
            trace.overlap(stores[earlier], stores[later], |[a, b]| a != b).is_some()
        })
    })
}

/// Whether it relies on the threads of a warp to meet, and has no barrier for more.
fn may_be_for_one_warp(body: &Body<'_>) -> bool {
    let is_for_warps =
        |step| matches!(step, Step::Barrier { group, .. } if group > ThreadGroup::Warp);
    let is_volatile = |it: &Addressed<'_>| it.access.semantics == Semantics::Volatile;
    !body.synchronizing().iter().any(|it| it.steps().any(is_for_warps))
        && (!body.synchronizing().is_empty() || body.addressed().iter().any(is_volatile))
}

/// An index such as `y * width + x` fits every shape alike.
fn may_read_block_size(values: &Values, address: ExprId) -> bool {
    const MOST_VALUES: usize = 64;
    let mut queue = vec![address];
    for index in 0..MOST_VALUES {
        let Some(&expr) = queue.get(index) else { return false };
        match values.expr(expr) {
            Expr::Special(SpecialRegister::Ntid, _) => break,
            _ => queue.extend(values.data_inputs(expr).iter().take(MOST_VALUES)),
        }
    }
    true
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
    is_store: bool,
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
        let is_outside = |&thread: &usize| !inside.contains(&threads.signed_part(offset, thread));
        let strays = reach.surely.iter().filter(is_outside).collect();
        let is_store = it.access.mode == AccessMode::Write;
        Some(Self { offset, size_bytes, variable_bytes, is_store, strays })
    }

    /// Whether each thread has an offset of its own.
    fn keeps_apart(&self, threads: &Threads<'_>, members: impl Iterator<Item = usize>) -> bool {
        let mut offsets: Vec<_> = members.map(|it| threads.signed_part(self.offset, it)).collect();
        offsets.sort_unstable();
        offsets.array_windows().all(|[a, b]| a != b)
    }

    /// Whether it comes to the end of its variable, but for a row's padding.
    fn fills_variable(&self, threads: &Threads<'_>, members: ThreadSet) -> bool {
        let end = self.variable_bytes - self.variable_bytes / 32;
        threads
            .extremes(self.offset, &members)
            .is_some_and(|(_, last)| last + self.size_bytes >= end)
    }
}
