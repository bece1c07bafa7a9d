//! `missing-fence`: an ordinary store reaches a bulk copy or a matrix product with no proxy fence between them.

use alloc::{format, vec::Vec};

use crate::{
    Code, Diagnostic,
    isa::{Memory, MemoryProxy},
    lint::{
        Body, Guide, Lint,
        trace::{
            Access, Action, Event, Trace,
            order::{self, Acquirers},
        },
        wgmma,
    },
    values::ThreadSet,
};

pub const LINT: Lint = Lint {
    guide: Guide {
        code: Code::MissingFence,
        details: "Bulk copies, `wgmma` and `tcgen05` read memory through the async proxy, and may see old bytes unless \
                  `fence.proxy.async` stands between an ordinary store and them. No barrier and no other fence does \
                  that. Likewise `wgmma.fence` must stand between any other use of a register and a `wgmma` that takes it.",
        extension: "ptx",
        wrong: example!(
            ".reqntid 1",
            "st.shared.v4.u32 [tile], {1, 2, 3, 4};",
            "cp.async.bulk.global.shared::cta.bulk_group [%data], [tile], 16;",
            "cp.async.bulk.commit_group;",
            "cp.async.bulk.wait_group 0;",
        ),
        right: example!(
            ".reqntid 1",
            "st.shared.v4.u32 [tile], {1, 2, 3, 4};",
            "fence.proxy.async.shared::cta;",
            "cp.async.bulk.global.shared::cta.bulk_group [%data], [tile], 16;",
            "cp.async.bulk.commit_group;",
            "cp.async.bulk.wait_group 0;",
        ),
    },
    check,
};

/// Older stores are forgotten.
const MOST_STORES: usize = 256;

/// A store that no proxy fence has followed.
struct Unfenced<'e> {
    event: &'e Event,
    access: &'e Access,
    /// Those that have not fenced it.
    threads: ThreadSet,
    /// Whether other threads may know of it, so that their fence would do.
    is_published: bool,
    /// Whether it may wait for threads on another side of a branch, and so come after all that they do.
    follows_signal: bool,
}

fn check(body: &Body<'_>, found: &mut Vec<Diagnostic>) {
    found.extend(wgmma::unfenced(body));
    let body = body.in_fitting_block();
    body.traces().search(body, found, |trace| {
        if !trace.events.iter().filter_map(Event::as_access).any(is_async_read) {
            return Vec::new();
        }
        let orders = order::both_orders(&trace.events, body.all_threads());
        orders.filter_map(|events| first_unfenced(body, trace, &events)).collect()
    });
}

fn is_async_read(access: &Access) -> bool {
    access.proxy == MemoryProxy::Async && !access.writes()
}

fn first_unfenced(body: &Body<'_>, trace: &Trace<'_>, events: &[&Event]) -> Option<Diagnostic> {
    let (mut stores, mut acquirers) = (Vec::<Unfenced<'_>>::new(), Acquirers::default());
    for &event in events {
        match &event.action {
            Action::Access(access) if is_async_read(access) => {
                if let Some(warning) = stores.iter().find_map(|it| it.warning(body, trace, event)) {
                    return Some(warning);
                }
            }
            // What a copy overwrites is no longer an ordinary store's, and a tensor's size is not known.
            Action::Access(access) if access.work.is_some() => {
                let is_below = |it: &Access| {
                    it.base() == access.base() && it.extent.end <= access.extent.start
                };
                stores.retain(|it| it.access.memory != access.memory || is_below(it.access));
            }
            Action::Access(access) if access.writes() => {
                if stores.len() == MOST_STORES {
                    stores.remove(0);
                }

                stores.push(Unfenced {
                    event,
                    access,
                    threads: event.threads,
                    is_published: false,
                    follows_signal: acquirers.take_part_in(event),
                });
            }
            &Action::ProxyFence(memory) => stores.retain_mut(|it| it.survives_fence(event, memory)),
            Action::UnplacedWrite | Action::Gap => stores.clear(),
            _ => {}
        }
        let Some(signal) = event.signal() else { continue };
        stores.iter_mut().for_each(|it| it.is_published |= signal.releases);
        acquirers.note(event, signal, body.all_threads());
    }
    None
}

impl Unfenced<'_> {
    /// Notes a fence for one memory or all, and says whether some thread's store is still unfenced.
    fn survives_fence(&mut self, fence: &Event, memory: Option<Memory>) -> bool {
        if memory.is_some_and(|it| (it == Memory::Global) != (self.access.memory == Memory::Global))
        {
            return true;
        }
        self.threads = self.threads - fence.threads;
        !self.is_published && !self.threads.is_empty()
    }

    fn warning(&self, body: &Body<'_>, trace: &Trace<'_>, reader: &Event) -> Option<Diagnostic> {
        // On another side of a branch, only a store that waits for nothing and is signalled surely comes first.
        if !self.event.shares_threads(reader) && (self.follows_signal || !self.is_published) {
            return None;
        }
        let overlap =
            trace.overlap(self.event, reader, |[writer, _]| self.threads.contains(writer))?;
        let writer = body.thread_name(overlap.threads[0]);
        let byte = trace.name_of(body, self.access, overlap);
        let name = reader.instruction_name(body);
        let message = format!(
            "`{name}` reads {byte}, which thread {writer} stores, with no proxy fence between"
        );
        let warning = trace.warning(body, Code::MissingFence, reader, &message);
        Some(
            warning
                .with_label(self.event.span(body), "stored here")
                .with_help("put `fence.proxy.async;` after the store, before any barrier"),
        )
    }
}
