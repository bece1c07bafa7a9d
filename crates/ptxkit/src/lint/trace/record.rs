//! Walks through a kernel in one launch, and turns its sites into events.

use alloc::{vec, vec::Vec};

use super::{
    Action, Body, Channel, Event, Mbarrier, Meeting, Signal,
    locate::Locator,
    sites::{Site, SiteKind},
};
use crate::{
    flow::LoopId,
    isa::AccessMode,
    syntax::StatementId,
    values::{ExprId, Iterations, Reach, Threads, Variation},
};

pub struct Recording {
    pub events: Vec<Event>,
    /// Whether other values of the parameters may give further events.
    pub depends_on_input: bool,
}

pub fn record(
    body: &Body<'_>,
    sites: &[Site],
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
        out: Recording { events: Vec::new(), depends_on_input: false },
    };
    let instructions =
        sites.chunk_by(|a, b| a.instruction == b.instruction).map(|it| it[0].instruction);
    // Enough iterations for a ring of buffers to come round.
    let limits = Iterations {
        most: 10,
        most_if_unknown: 3,
        most_inside_unknown: 10,
        visits: 256 + 4 * sites.len(),
    };
    threads.walk(instructions, limits, |threads, instruction| recorder.visit(threads, instruction));
    if body.values.block().shape().is_none() {
        recorder.allow_for_other_warps();
    }
    recorder.out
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
    fn visit(&mut self, threads: &mut Threads<'_>, instruction: StatementId) {
        let gap = Event {
            instruction,
            threads: self.body.all_threads(),
            is_conditional: false,
            open_guard: None,
            action: Action::Gap,
        };
        if threads.take_skipped().iter().any(|&it| self.may_order_more(it)) {
            self.out.depends_on_input = true;
            self.push(gap);
        }
        let reach = threads.running(instruction);
        if reach.may.is_empty() {
            return;
        }
        let blank = Event {
            threads: reach.may,
            is_conditional: reach.assumptions.is_conditional,
            open_guard: self
                .body
                .values
                .guard(instruction)
                .filter(|&it| !threads.form(it).is_known()),
            ..gap
        };
        let sites = self.sites;
        let first = sites.partition_point(|it| it.instruction < instruction);
        for index in (first..sites.len()).take_while(|&it| sites[it].instruction == instruction) {
            self.is_visited[index] = true;
            self.add_site(threads, index, &reach, blank);
        }
    }

    /// Adds the events of one run of a site. `event` lacks only its action, and has the threads that may run it.
    fn add_site(
        &mut self,
        threads: &mut Threads<'_>,
        index: usize,
        reach: &Reach,
        mut event: Event,
    ) {
        let is_conditional = reach.assumptions.is_conditional;
        event.action = match self.sites[index].kind {
            // A sample may send past a barrier threads that no real input would.
            SiteKind::Plain(action @ Action::Sync(Signal { channel: Channel::Block, .. }))
                if self.is_sampled =>
            {
                event.threads = self.body.may_run(event.instruction);
                action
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
                return self.add_barriers(threads, signal, id, event);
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
                        event.threads = active;
                        Action::Access(access)
                    }
                    None if site.work.is_some() && site.mode != AccessMode::Read => {
                        Action::UnplacedWrite
                    }
                    None => return,
                }
            }
        };
        self.push(event);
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
