//! What a block does to shared memory, and how its threads synchronize, as a list of events for each of a few launches.
//!
//! The first launch leaves the parameters unknown. If they decide which events happen, further launches are sampled:
//! they give all parameters one value, so that each trace is a path that some input takes. An address never takes that
//! value.
//!
//! Doubt always works against a finding: an access counts for the threads that surely make it, and a wait, fence or
//! barrier for those that may run it. The two sides of a branch come one after the other, so the order of events is
//! their order in time only for threads that take the same side.

mod access;
mod addresses;
mod data;
mod event;
mod find;
mod locate;
mod meeting;
pub mod order;
mod record;
mod sites;
mod steady;

use alloc::{format, rc::Rc, string::String, vec, vec::Vec};

pub use access::{Access, Extent, Overlap};
use addresses::SharedAddresses;
pub use event::{Action, Channel, Event, Mbarrier, Signal};
use hashbrown::HashSet;
use locate::{InputDecides, Locator};
pub use meeting::Meeting;
use sites::Site;

use super::Body;
use crate::{
    Code, Diagnostic,
    values::{Launch, Route, Sample, Threads, WARP_SIZE},
};

/// Parameters that pass every test of bounds.
const LARGE: u64 = 4096;

/// Parameters that end loops soon, and split a warp at a test of bounds.
const SMALL: u64 = 4;

/// If the block is not known, a finding in a block of one warp must hold in one of this many threads too.
const WIDE_BLOCK: u64 = 256;

/// The traces of one kernel.
#[derive(Default)]
pub struct Traces<'a> {
    all: Vec<Trace<'a>>,
    sites: Vec<Site>,
    /// Through the sites.
    route: Route,
    addresses: Rc<SharedAddresses>,
    /// By site, as the first launch found.
    input_decides: Vec<InputDecides>,
    /// Whether an access leaves its variable in one of them.
    pub has_stray: bool,
}

/// The events of one launch.
pub struct Trace<'a> {
    pub events: Vec<Event>,
    /// What the forms in the events belong to.
    pub threads: Threads<'a>,
    addresses: Rc<SharedAddresses>,
    sample: Sample,
}

impl<'a> Traces<'a> {
    /// The accesses of a kernel, with all that orders them. A device function has none, since any threads may call it.
    pub fn of_accesses(body: &Body<'a>) -> Self {
        let Some(sites) = body.function.is_kernel().then(|| find::access_sites(body)).flatten()
        else {
            return Self::default();
        };
        let (values, block) = (body.values, body.block);
        let has_unknown_width =
            block.shape().is_none() && block.position(0).is_some() && values.reads_block_width();
        let large = Sample {
            parameters: Some(LARGE),
            block_width: has_unknown_width.then_some(WARP_SIZE as u64),
        };
        Self::new(body, sites, &[large, Sample { parameters: Some(SMALL), block_width: None }])
    }

    /// The places at which a kernel's threads must meet.
    pub fn of_meetings(body: &Body<'a>) -> Self {
        let small = Sample { parameters: Some(SMALL), block_width: None };
        meeting::meeting_sites(body)
            .map_or(Self::default(), |sites| Self::new(body, sites, &[small]))
    }

    pub fn iter(&self) -> impl Iterator<Item = &Trace<'a>> {
        self.all.iter()
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    fn new(body: &Body<'a>, sites: Vec<Site>, samples: &[Sample]) -> Self {
        let mut traces = Self {
            all: Vec::new(),
            has_stray: false,
            input_decides: vec![InputDecides::Nothing; sites.len()],
            route: Route::new(
                body.values,
                sites.chunk_by(Site::is_with).map(|it| it[0].instruction),
            ),
            addresses: SharedAddresses::new(body).into(),
            sites,
        };
        traces.route.mark_steady(&steady::steady_loops(body.values, &traces.sites));
        for &sample in [Sample::default()].iter().chain(samples) {
            if traces.all.iter().any(|it| it.threads.also_holds_for(sample)) {
                continue;
            }
            let (trace, depends_on_input) = traces.follow(body, sample);
            traces.all.push(trace);
            if !depends_on_input {
                break;
            }
        }
        traces
    }

    /// One more trace, and whether another input may give further events.
    fn follow(&mut self, body: &Body<'a>, sample: Sample) -> (Trace<'a>, bool) {
        let addresses = self.addresses.clone();
        let mut threads =
            Threads::in_launch(body.values, body.block, Launch::new(addresses.starts(), sample));
        let is_sampled = sample.parameters.is_some();
        let locator = Locator::new(body.values, &addresses, &mut self.input_decides, is_sampled);
        let recording =
            record::record(body, &self.sites, &self.route, &mut threads, locator, is_sampled);
        self.has_stray |= recording.has_stray;
        if threads.is_over_budget() {
            body.give_up();
        }
        (Trace { events: recording.events, threads, addresses, sample }, recording.depends_on_input)
    }

    /// Adds what a search finds in any trace. Of the warnings that share an instruction, the first stands for all.
    pub fn search(
        &mut self,
        body: &Body<'a>,
        found: &mut Vec<Diagnostic>,
        search: impl Fn(&mut Trace<'a>) -> Vec<Diagnostic>,
    ) {
        let mut reported = HashSet::new();
        for index in 0..self.all.len() {
            let (mut warnings, sample) = (search(&mut self.all[index]), self.all[index].sample);
            if !warnings.is_empty() && sample.block_width.is_some() {
                let (mut wide, _) =
                    self.follow(body, Sample { block_width: Some(WIDE_BLOCK), ..sample });
                let confirmed: HashSet<_> =
                    search(&mut wide).iter().flat_map(marked_spans).collect();
                warnings.retain(|it| marked_spans(it).any(|it| confirmed.contains(&it)));
            }
            for warning in warnings {
                let is_new = marked_spans(&warning).all(|it| !reported.contains(&it));
                reported.extend(marked_spans(&warning));
                found.extend(is_new.then_some(warning));
            }
        }
    }
}

fn marked_spans(warning: &Diagnostic) -> impl Iterator<Item = crate::Span> {
    warning.labels.iter().map(|it| it.span).chain([warning.span])
}

impl Trace<'_> {
    /// Whether the parameters have been given a value.
    pub fn is_sampled(&self) -> bool {
        self.sample.parameters.is_some()
    }

    /// Whether one input that a caller would pass makes both events happen. Two unknown conditions may exclude each other.
    pub fn can_both_happen(&self, earlier: &Event, later: &Event) -> bool {
        let accesses = earlier.as_access().zip(later.as_access());
        if accesses.is_some_and(|(a, b)| a.may_overrun(b) || b.may_overrun(a)) {
            return false;
        }
        let structure = self.threads.values().structure();
        let leads_there = || {
            let blocks = [earlier, later].map(|it| structure.cfg.block_of(it.instruction));
            matches!(blocks, [Some(a), Some(b)] if structure.dominators.dominates(a, b))
                && earlier.open_guard.is_none_or(|guard| later.open_guard == Some(guard))
        };
        !earlier.is_conditional || !later.is_conditional || leads_there()
    }

    /// A warning at an event, which names the launch if that matters.
    pub fn warning(&self, body: &Body<'_>, code: Code, at: &Event, message: &str) -> Diagnostic {
        let launch = match self.sample {
            Sample { parameters: Some(value), block_width: Some(width) } => {
                format!(", in a block of {width} threads when each integer parameter is {value}")
            }
            Sample { parameters: Some(value), .. } => {
                format!(", when each integer parameter is {value}")
            }
            _ => String::new(),
        };
        let block = match body.block.shape().filter(|_| body.block != *body.values.block()) {
            Some([x, 1, 1]) => format!(", in the block of {x} threads that its arrays fit"),
            Some([x, y, _]) => format!(", in the block of {x}×{y} threads that its arrays fit"),
            None => String::new(),
        };
        let warning = Diagnostic::warning(code, at.span(body), format!("{message}{block}{launch}"));
        if block.is_empty() {
            warning
        } else {
            warning.with_help("if it has another block, give that with `--block`")
        }
    }
}
