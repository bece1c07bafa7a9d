//! Walks through a kernel in one launch, and turns its sites into events.

use alloc::{vec, vec::Vec};
use core::ops::{ControlFlow, Range};

use super::{
    Action, Body, Channel, Event, Mbarrier, Meeting, Signal,
    locate::Locator,
    sites::{Site, SiteKind},
};
use crate::{
    flow::LoopId,
    isa::AccessMode,
    values::{ExprId, Iterations, Reach, Route, Threads, Variation},
};

pub struct Recording {
    pub events: Vec<Event>,
    /// Whether other values of the parameters may give further events.
    pub depends_on_input: bool,
    pub has_stray: bool,
}

pub fn record(
    body: &Body<'_>,
    sites: &[Site],
    route: &Route,
    threads: &mut Threads<'_>,
    locator: Locator<'_>,
    is_sampled: bool,
) -> Recording {
    let mut recorder = Recorder {
        body,
        sites,
        locator,
        is_sampled,
        orderings_by_loop: count_orderings(body, sites),
        is_visited: vec![false; sites.len()],
        out: Recording {
            events: Vec::with_capacity(2 * sites.len()),
            depends_on_input: false,
            has_stray: false,
        },
    };
    let by_instruction = sites.chunk_by(Site::is_with).scan(0, |end, own| {
        *end += own.len();
        Some(*end - own.len()..*end)
    });
    let by_instruction: Vec<_> = by_instruction.collect();
    // Enough iterations for a ring of buffers to come round.
    let limits = Iterations {
        most: 10,
        most_if_unknown: 3,
        most_inside_unknown: 10,
        visits: 256 + 4 * sites.len(),
    };
    threads.walk(route, limits, |threads, index| {
        recorder.visit(threads, by_instruction[index].clone());
        ControlFlow::Continue(())
    });
    if body.block.shape().is_none() {
        recorder.allow_for_other_warps();
    }
    Recording { has_stray: recorder.locator.has_stray, ..recorder.out }
}

/// By loop, how many of its sites do more than an access or a meeting of a warp.
fn count_orderings(body: &Body<'_>, sites: &[Site]) -> Vec<u32> {
    let structure = body.values.structure();
    let mut counts = vec![0; structure.loops.ids().len()];
    let orders = |site: &&Site| match &site.kind {
        SiteKind::Access(_) | SiteKind::Plain(Action::StillRunning) => false,
        SiteKind::Plain(action) => !action.is_warp_meeting(),
        _ => true,
    };
    for block in sites.iter().filter(orders).filter_map(|it| body.cfg.block_of(it.instruction)) {
        structure.loops_around(block).for_each(|id| counts[id.index()] += 1);
    }
    counts
}

struct Recorder<'r, 'a, 'l> {
    body: &'r Body<'a>,
    sites: &'r [Site],
    locator: Locator<'l>,
    is_sampled: bool,
    orderings_by_loop: Vec<u32>,
    /// By site.
    is_visited: Vec<bool>,
    out: Recording,
}

impl Recorder<'_, '_, '_> {
    /// Records one run of the instruction that has these sites.
    fn visit(&mut self, threads: &mut Threads<'_>, sites: Range<usize>) {
        let instruction = self.sites[sites.start].instruction;
        let mut has_gap = false;
        for skip in threads.take_skipped() {
            if self.may_order_more(skip.of) {
                has_gap = true;
                // If one sample does not end the loop, nor will another.
                self.out.depends_on_input |= skip.is_count_known || !self.is_sampled;
            }
        }
        if has_gap {
            let (threads, action) = (self.body.all_threads(), Action::Gap);
            self.push(Event {
                instruction,
                threads,
                is_conditional: false,
                open_guard: None,
                action,
            });
        }
        let reach = threads.running(instruction);
        if reach.may.is_empty() {
            return;
        }
        let open_guard =
            self.body.values.guard(instruction).filter(|&it| !threads.form(it).is_known());
        for index in sites {
            self.is_visited[index] = true;
            self.add_site(threads, index, &reach, open_guard);
        }
    }

    /// Adds the events of one run of a site.
    fn add_site(
        &mut self,
        threads: &mut Threads<'_>,
        index: usize,
        reach: &Reach,
        open_guard: Option<ExprId>,
    ) {
        let Site { instruction, ref kind } = self.sites[index];
        let is_conditional = reach.assumptions.is_conditional;
        let event =
            |threads, action| Event { instruction, threads, is_conditional, open_guard, action };
        let action = match *kind {
            // A sample may send past a barrier threads that no real input would.
            SiteKind::Plain(action @ Action::Sync(Signal { channel: Channel::Block, .. }))
                if self.is_sampled =>
            {
                return self.push(event(self.body.may_run(instruction), action));
            }
            SiteKind::Plain(action) => action,
            SiteKind::PhaseWait { mbarrier, parity } => Action::PhaseWait {
                mbarrier: Mbarrier::at(threads, mbarrier),
                parity: parity.and_then(|it| threads.form(it).as_constant()),
            },
            SiteKind::Commit { work, mbarrier } => {
                Action::Commit(work, Some(Mbarrier::at(threads, mbarrier)))
            }
            SiteKind::Arrive { mbarrier } => {
                Action::Sync(Channel::Mbarrier(Mbarrier::at(threads, mbarrier)).release())
            }
            SiteKind::Barrier { signal, id } => {
                return self.add_barriers(threads, signal, id, event(reach.may, Action::Gap));
            }
            SiteKind::Meet { meeting, mask } => {
                let is_exact = reach.may == reach.surely && !reach.assumptions.tests_address;
                self.out.depends_on_input |=
                    !is_exact || is_conditional && reach.variation > Variation::Uniform;
                Action::Meet(Meeting { is_exact, mask: mask.map(|it| threads.form(it)), ..meeting })
            }
            SiteKind::Access(ref site) => {
                self.out.depends_on_input |= is_conditional && !self.is_sampled;
                match self.locator.locate(threads, index, site, reach) {
                    Some((active, access)) => {
                        return self.push(event(active, Action::Access(access)));
                    }
                    None if site.work.is_some() && site.mode != AccessMode::Read => {
                        Action::UnplacedWrite
                    }
                    None => return,
                }
            }
        };
        self.push(event(reach.may, action));
    }

    /// Adds an event for each number that the threads give the barrier, since each warpgroup may have its own.
    fn add_barriers(
        &mut self,
        threads: &mut Threads<'_>,
        signal: Signal,
        id: Option<ExprId>,
        event: Event,
    ) {
        let id = id.map(|it| threads.form(it)).filter(|it| it.is_known());
        let is_common = id.is_none_or(|it| it.as_constant().is_some());
        let id_of = |thread| id.map(|it| threads.part(it, thread));
        let mut rest = event.threads;
        while let Some(own) = rest.iter().next().map(id_of) {
            let threads =
                if is_common { rest } else { rest.iter().filter(|&it| id_of(it) == own).collect() };
            let action = Action::Sync(Signal { channel: Channel::Barrier(own), ..signal });
            self.push(Event { threads, action, ..event });
            rest = rest - threads;
        }
    }

    /// Matrix code is one long run of instructions at which a warp meets, so one event stands for such a run.
    #[inline]
    fn push(&mut self, event: Event) {
        let repeats = |last: &Event| last.action.is_warp_meeting() && last.threads == event.threads;
        if !(event.action.is_warp_meeting() && self.out.events.last().is_some_and(repeats)) {
            self.out.events.push(event);
        }
    }

    /// Whether the iterations of a loop that were left out may order events. Those of a spin on one mbarrier do not.
    fn may_order_more(&self, id: LoopId) -> bool {
        let orderings = self.orderings_by_loop[id.index()];
        let last_two = self.out.events.last_chunk().map(|[a, b]| [&a.action, &b.action]);
        match last_two.filter(|_| orderings == 1) {
            Some(
                [
                    Action::PhaseWait { mbarrier: one, .. },
                    Action::PhaseWait { mbarrier: other, .. },
                ],
            ) => one != other,
            _ => orderings > 0,
        }
    }

    /// In a block of no known shape only the first warp is followed. If that leaves out a wait or a fence, any barrier
    /// may pass it on from another warp.
    fn allow_for_other_warps(&mut self) {
        let is_missed = |(site, &is_visited): (&Site, &bool)| {
            !is_visited
                && matches!(
                    site.kind,
                    SiteKind::PhaseWait { .. } | SiteKind::Plain(Action::ProxyFence(_))
                )
        };
        if self.sites.iter().zip(&self.is_visited).any(is_missed) {
            for event in &mut self.out.events {
                if event.signal().is_some_and(|it| it.acquires && it.channel != Channel::Warp) {
                    event.action = Action::Gap;
                }
            }
        }
    }
}
