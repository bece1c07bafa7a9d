//! Finds the sites of a trace of accesses: the accesses to shared memory, and all that may order them.

use alloc::vec::Vec;

use super::{
    Action, Body, Channel, Signal,
    sites::{AccessSite, LEAST_TILE_BYTES, Site, SiteKind, SizeSite},
};
use crate::{
    StateSpace,
    isa::{
        AccessMode, Addressing, Contents, MbarrierAction, Memory, MemoryProxy, Semantics,
        ThreadGroup,
    },
    lint::sketch,
    meaning::{MemoryAccess, Resolved, ResolvedInstruction, Size, Step},
    syntax::StatementId,
    values::ExprId,
};

/// The sites in source order, unless no ordinary or asynchronous write is among them.
pub fn access_sites(body: &Body<'_>) -> Option<Vec<Site>> {
    body.values.shared_variables(body.analysis).next()?;
    let mut finder = Finder {
        body,
        sites: Vec::with_capacity(body.effectful().len()),
        is_from_parameter: sketch::from_parameters(body.values),
        flags: Vec::new(),
        has_flag_wait: false,
        reads_global_async: false,
        last_init: None,
    };
    body.effectful().iter().for_each(|it| finder.instruction(it));
    finder.settle_phase_waits();
    // A store to global memory matters only if a bulk copy may read it.
    if !finder.reads_global_async {
        finder.drop_accesses(|it| it.memory == Memory::Global);
    }
    if finder.has_flag_wait {
        finder.make_signals_of_flags();
    }
    let is_write =
        |it: &Site| matches!(&it.kind, SiteKind::Access(it) if it.mode != AccessMode::Read);
    finder.sites.iter().any(is_write).then_some(finder.sites)
}

struct Finder<'b, 'a> {
    body: &'b Body<'a>,
    sites: Vec<Site>,
    /// By expression.
    is_from_parameter: Vec<bool>,
    /// The atomic, volatile and ordered accesses, with which threads can signal to each other.
    flags: Vec<StatementId>,
    /// Whether there is a sign that they do: a fence, an ordered access, or such a load in a loop.
    has_flag_wait: bool,
    reads_global_async: bool,
    /// The last instruction that sets up an mbarrier.
    last_init: Option<StatementId>,
}

impl Finder<'_, '_> {
    fn instruction(&mut self, instruction: &ResolvedInstruction<'_>) {
        let site = |kind| Site { instruction: instruction.id(), kind };
        let mbarrier = instruction.accesses_to(Contents::Mbarrier).next();
        let mbarrier = mbarrier.map(|it| self.body.values.of(it.operand.operand));
        let first_access = self.sites.len();
        for access in instruction.accesses_to(Contents::Data) {
            if access.mode != AccessMode::Hint {
                let kind = self.access(instruction, &access, mbarrier);
                self.sites.extend(kind.map(site));
            }
        }
        let first_step = self.sites.len();
        for step in instruction.steps() {
            let kind = self.step(instruction, step, mbarrier.flatten());
            self.sites.extend(kind.map(site));
        }
        // Only `bar.warp.sync` orders memory, but programs rely on any instruction for which a warp must meet.
        if self.sites.len() == first_step && instruction.convergence().is_some() {
            let meeting = || site(SiteKind::Plain(Action::Sync(Channel::Warp.both_ways())));
            if first_access < first_step {
                self.sites.insert(first_access, meeting());
            }
            self.sites.push(meeting());
        }
        if instruction.is_call() {
            self.sites.push(site(SiteKind::Plain(Action::Gap)));
        }
    }

    fn step(
        &mut self,
        instruction: &ResolvedInstruction<'_>,
        step: Step<'_>,
        mbarrier: Option<ExprId>,
    ) -> Option<SiteKind> {
        let body = self.body;
        let value = |operand: Option<Resolved<'_>>| body.value_in(instruction, operand?);
        Some(match step {
            Step::Commit { work, mbarrier: Some(_) } => SiteKind::Commit { work, mbarrier },
            Step::Commit { work, .. } => SiteKind::Plain(Action::Commit(work, None)),
            Step::Wait { work, pending, is_for_reads } => {
                SiteKind::Plain(Action::Wait { work, pending, is_for_reads })
            }
            Step::ProxyFence { proxy: MemoryProxy::Async, memory } => {
                SiteKind::Plain(Action::ProxyFence(memory))
            }
            Step::Barrier { group, id, count, arrives, waits } => {
                let signal = |channel| Signal { channel, releases: arrives, acquires: waits };
                let plain = |channel| SiteKind::Plain(Action::Sync(signal(channel)));
                match group {
                    ThreadGroup::Warp => plain(Channel::Warp),
                    ThreadGroup::Block if count.is_none() && waits => plain(Channel::Block),
                    ThreadGroup::Block => {
                        SiteKind::Barrier { signal: signal(Channel::Barrier(None)), id: value(id) }
                    }
                    _ => plain(Channel::Any),
                }
            }
            Step::Mbarrier {
                action: MbarrierAction::Arrive | MbarrierAction::Complete, ..
            } => SiteKind::Arrive { mbarrier },
            Step::Mbarrier { action: MbarrierAction::Test, operand, .. } => {
                SiteKind::PhaseWait { mbarrier, parity: value(operand) }
            }
            Step::Mbarrier { action: MbarrierAction::Init, .. } => {
                self.last_init = Some(instruction.id());
                return None;
            }
            Step::MemoryFence { .. } => {
                self.has_flag_wait = true;
                return None;
            }
            _ => return None,
        })
    }

    fn access(
        &mut self,
        instruction: &ResolvedInstruction<'_>,
        access: &MemoryAccess<'_>,
        mbarrier: Option<Option<ExprId>>,
    ) -> Option<SiteKind> {
        let (values, is_volatile) = (self.body.values, access.semantics == Semantics::Volatile);
        if access.semantics != Semantics::Weak && !access.is_async() {
            self.note_flag(instruction.id(), access);
            if access.mode != AccessMode::Atomic && !is_volatile {
                return None;
            }
        }
        let is_descriptor = access.addressing == Addressing::Descriptor;
        let address = values
            .of(access.operand.operand)
            .filter(|_| is_descriptor || access.addressing == Addressing::Direct)?;
        let memory = match (access.memory, values.facts(address).pointer.and_then(|it| it.space)) {
            (Memory::Shared | Memory::SharedCluster, _)
            | (Memory::Generic, Some(StateSpace::Shared)) => Memory::Shared,
            (Memory::Global, _) | (Memory::Generic, Some(StateSpace::Global)) => Memory::Global,
            _ => return None,
        };
        if memory == Memory::Global {
            let is_async_read = !access.writes() && access.proxy == MemoryProxy::Async;
            let is_ordinary_store = access.writes() && !access.is_async();
            self.reads_global_async |= is_async_read;
            if !is_async_read && !is_ordinary_store {
                return None;
            }
        }
        let Some(size) = self.size(instruction, access) else {
            return (access.writes() && access.is_async())
                .then_some(SiteKind::Plain(Action::UnplacedWrite));
        };
        let data = access.data.filter(|_| access.writes()).and_then(|it| match it.value {
            Resolved::Vector(_) => values.of(it.operand.children().next()?),
            _ => values.of(it.operand),
        });
        Some(SiteKind::Access(AccessSite {
            memory,
            address,
            is_descriptor,
            is_from_parameter: self.is_from_parameter[address.index()],
            is_volatile,
            size,
            lanes: access.lanes,
            mode: access.mode,
            proxy: access.proxy,
            work: access.work,
            mbarrier,
            data,
        }))
    }

    /// The bytes that each thread surely touches, if it surely touches any.
    fn size(
        &self,
        instruction: &ResolvedInstruction<'_>,
        access: &MemoryAccess<'_>,
    ) -> Option<SizeSite> {
        if access.is_partial || access.is_collective && access.addressing != Addressing::Descriptor
        {
            return None;
        }
        match access.size {
            Size::Bytes(bytes) => Some(SizeSite::Bytes(bytes)),
            Size::Register(register) => {
                self.body.value_in(instruction, Resolved::Register(register)).map(SizeSite::Value)
            }
            Size::Unknown => access.is_async().then_some(SizeSite::Bytes(LEAST_TILE_BYTES)),
        }
    }

    fn note_flag(&mut self, instruction: StatementId, access: &MemoryAccess<'_>) {
        let is_ordered = !matches!(access.semantics, Semantics::Relaxed | Semantics::Volatile);
        self.has_flag_wait |= is_ordered || !access.writes() && self.is_in_loop(instruction);
        self.flags.push(instruction);
    }

    fn make_signals_of_flags(&mut self) {
        self.drop_accesses(|it| it.is_volatile);
        let signal = |&instruction| Site {
            instruction,
            kind: SiteKind::Plain(Action::Sync(Channel::Any.both_ways())),
        };
        self.sites.extend(self.flags.iter().map(signal));
        self.sites.sort_by_key(|it| it.instruction);
    }

    /// A test that is not repeated waits for nothing, and a parity says nothing if an mbarrier may be set up again.
    fn settle_phase_waits(&mut self) {
        let is_wait = |it: &Site| matches!(it.kind, SiteKind::PhaseWait { .. });
        let may_repeat = !self.body.values.structure().loops.is_reducible()
            || self.sites.iter().any(|it| is_wait(it) && self.is_in_loop(it.instruction));
        if !may_repeat {
            self.sites.retain(|it| !is_wait(it));
        }
        let first_wait = self.sites.iter().find(|it| is_wait(it)).map(|it| it.instruction);
        if self.last_init.is_none_or(|init| Some(init) > first_wait || self.is_in_loop(init)) {
            for site in &mut self.sites {
                if let SiteKind::PhaseWait { parity, .. } = &mut site.kind {
                    *parity = None;
                }
            }
        }
    }

    fn drop_accesses(&mut self, is_dropped: impl Fn(&AccessSite) -> bool) {
        self.sites.retain(|it| !matches!(&it.kind, SiteKind::Access(it) if is_dropped(it)));
    }

    fn is_in_loop(&self, instruction: StatementId) -> bool {
        self.body.values.structure().loop_around(instruction).is_some()
    }
}
