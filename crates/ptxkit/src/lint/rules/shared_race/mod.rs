//! `shared-race`: two threads on the same bytes of shared memory, one of them writing, with nothing to order them.
//!
//! A trace is cut at each barrier of the whole block. In each of these barrier intervals, the accesses that could meet
//! a write are replayed into shadow memory.

mod shadow;

use alloc::{format, vec::Vec};
use core::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashSet};

use crate::{
    Code, Diagnostic, Target,
    isa::{AccessMode, Memory, MemoryProxy},
    lint::{
        Body, Guide, Lint,
        body::Budget,
        trace::{
            Access, Event, Overlap, Trace,
            order::{self, Moment},
        },
    },
    values::WARP_SIZE,
};

pub const LINT: Lint = Lint {
    guide: Guide {
        code: Code::SharedRace,
        details: "Threads run in no fixed order, not even those of one warp from `sm_70` on, so the result changes from \
                  run to run. Put `bar.sync` between the two accesses, or `bar.warp.sync` if one warp makes both, or use \
                  atomics. Threads that store one value to one place are left alone, and so are volatile accesses in one warp, and most \
                  addresses that depend on data.",
        extension: "ptx",
        wrong: example!(
            ".reqntid 64",
            "mad.lo.u32 %at, %t, 4, %base;",
            "st.shared.u32 [%at], %t;",
            "ld.shared.u32 %v, [%at+4];",
        ),
        right: example!(
            ".reqntid 64",
            "mad.lo.u32 %at, %t, 4, %base;",
            "st.shared.u32 [%at], %t;",
            "bar.sync 0;",
            "ld.shared.u32 %v, [%at+4];",
        ),
    },
    check,
};

/// How many cells of shadow memory may be looked at, for a kernel and for each of its events.
const BASE_BUDGET: usize = 4 << 20;
const BUDGET_PER_EVENT: usize = 4 << 10;

fn check(body: &Body<'_>, found: &mut Vec<Diagnostic>) {
    let is_lockstep = body.header.target.is_some_and(|it| it < Target::Sm70);
    let body = body.in_fitting_block();
    body.traces().search(body, found, |trace| {
        // The search evaluates more values in the trace while it holds the events.
        let events = core::mem::take(&mut trace.events);
        let budget = body.budget(BASE_BUDGET + BUDGET_PER_EVENT * events.len());
        let mut search = Search { trace, is_lockstep, budget };
        let (mut warnings, mut examined) = (Vec::new(), HashSet::new());
        let hasher = DefaultHashBuilder::default();
        for interval in order::barrier_intervals(&events, body.all_threads()) {
            // The iterations of a loop often repeat each other.
            if examined.insert(fingerprint(&hasher, interval)) {
                let race = search.first_race(interval);
                warnings.extend(race.map(|it| it.warning(body, search.trace)));
            }
        }
        trace.events = events;
        warnings
    });
}

fn fingerprint(hasher: &DefaultHashBuilder, interval: &[Event]) -> u64 {
    interval.iter().fold(0, |hash, event| {
        let address = event.as_access().map(|it| it.address);
        hasher.hash_one((hash, event.instruction, event.threads, address))
    })
}

/// An access, and the index of its event in a barrier interval.
#[derive(Clone, Copy)]
struct Positioned<'e> {
    position: usize,
    access: &'e Access,
}

struct Search<'s, 'a> {
    trace: &'s mut Trace<'a>,
    /// Whether the threads of a warp run each instruction together.
    is_lockstep: bool,
    budget: Budget<'s>,
}

impl Search<'_, '_> {
    /// One race is enough for an interval, since one barrier mostly mends all of them.
    fn first_race<'e>(&mut self, interval: &'e [Event]) -> Option<Race<'e>> {
        let is_ordinary =
            |it: &&Access| it.memory == Memory::Shared && it.proxy == MemoryProxy::Generic;
        let accesses = interval.iter().enumerate().filter_map(|(position, event)| {
            Some(Positioned { position, access: event.as_access().filter(is_ordinary)? })
        });
        accesses.clone().find(|it| it.access.writes())?;
        let (scattered, mut known): (Vec<_>, Vec<_>) =
            accesses.partition(|it| it.access.is_scattered);
        let race = scattered.iter().find_map(|&it| self.race_with_scattered(interval, it, &known));
        race.or_else(|| self.race_among_known(interval, &mut known))
    }

    /// A race between an access whose addresses the data choose, and one of another mode that covers all of those.
    fn race_with_scattered<'e>(
        &mut self,
        interval: &'e [Event],
        scattered: Positioned<'_>,
        known: &[Positioned<'_>],
    ) -> Option<Race<'e>> {
        self.budget.spend(known.len())?;
        let conflicts = |it: &Access| {
            it.mode != scattered.access.mode
                && it.may_overlap(scattered.access)
                && it.work.is_none()
        };
        for other in known.iter().filter(|it| conflicts(it.access)).map(|it| it.position) {
            self.budget.spend(interval[other].threads.len())?;
            let positions = [scattered.position.min(other), scattered.position.max(other)];
            let events = positions.map(|it| &interval[it]);
            let in_two_warps = |[a, b]: [usize; 2]| a / WARP_SIZE != b / WARP_SIZE;
            let Some(overlap) = self.trace.overlap(events[0], events[1], in_two_warps) else {
                continue;
            };
            let moment =
                |it: usize| Moment { position: positions[it], thread: overlap.threads[it] };
            if self.is_race(interval, moment(0), moment(1))? {
                return Some(Race { events, overlap });
            }
        }
        None
    }

    /// Replays each cluster of accesses whose extents overlap.
    fn race_among_known<'e>(
        &mut self,
        interval: &'e [Event],
        mut rest: &mut [Positioned<'_>],
    ) -> Option<Race<'e>> {
        rest.sort_by_key(|it| (it.access.base(), it.access.extent.start));
        while let Some(first) = rest.first().map(|it| it.access) {
            let (mut extent, mut count) = (first.extent, 1);
            while let Some(Positioned { access, .. }) = rest.get(count)
                && access.base() == first.base()
                && access.extent.start < extent.end
            {
                extent.end = extent.end.max(access.extent.end);
                count += 1;
            }
            let cluster = rest.split_off_mut(..count)?;
            cluster.sort_by_key(|it| it.position);
            if let Some(race) = self.replay(interval, cluster, extent) {
                return Some(race);
            }
        }
        None
    }

    /// Whether two conflicting uses of one byte are a race. `None` once the budget is spent.
    fn is_race(&mut self, interval: &[Event], earlier: Moment, later: Moment) -> Option<bool> {
        let events = [earlier, later].map(|it| &interval[it.position]);
        let (first, second) = (events[0].as_access()?, events[1].as_access()?);
        let is_warp_idiom = first.is_volatile && earlier.warp() == later.warp();
        if is_warp_idiom || !self.trace.can_both_happen(events[0], events[1]) {
            return Some(false);
        }
        self.budget.spend(interval.len())?;
        if order::may_be_ordered(interval, earlier, later) {
            return Some(false);
        }
        let are_stores =
            [first, second].iter().all(|it| it.mode == AccessMode::Write && it.work.is_none());
        let differ = |(a, b)| self.trace.differ((a, earlier.thread), (b, later.thread));
        Some(!are_stores || first.data.zip(second.data).is_some_and(differ))
    }
}

struct Race<'e> {
    events: [&'e Event; 2],
    overlap: Overlap,
}

impl Race<'_> {
    fn warning(&self, body: &Body<'_>, trace: &Trace<'_>) -> Diagnostic {
        let threads = self.overlap.threads;
        let [earlier, later] = threads.map(|it| body.thread_name(it));
        let accesses = self.events.map(|it| it.as_access().expect("a race is between accesses"));
        let [verb_before, verb] = accesses.map(|it| if it.writes() { "writes" } else { "reads" });
        let byte = trace.name_of(body, accesses[0], self.overlap);
        let message = match verb == verb_before {
            true => {
                format!("threads {earlier} and {later} both write {byte}, with no barrier between")
            }
            false => format!(
                "thread {later} {verb} {byte}, which thread {earlier} {verb_before}, with no barrier between"
            ),
        };
        let warning = trace.warning(body, Code::SharedRace, self.events[1], &message);
        if core::ptr::eq(self.events[0], self.events[1]) {
            return warning.with_help("let one thread store, or use an atomic operation");
        }
        let when = if self.events[0].instruction < self.events[1].instruction {
            ""
        } else {
            ", on another path or in an earlier iteration"
        };
        warning.with_label(
            self.events[0].span(body),
            format!("thread {earlier} {verb_before} it here{when}"),
        )
    }
}
