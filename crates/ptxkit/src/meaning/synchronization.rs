//! How an instruction waits for other threads, and for work that it started.

use super::{Address, RegisterId, Resolved, ResolvedInstruction};
use crate::isa::{
    Direction, MbarrierAction, Memory, MemoryProxy, Scope, Semantics, ThreadGroup, Work,
    schema::StepData,
};

/// One thing that an instruction does to order work or threads. `cp.async.wait_all` is a commit and then a wait.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Step<'a> {
    /// It starts asynchronous work, which its accesses and its registers in flight belong to.
    Start {
        /// The kind of work.
        work: Work,
        /// The mbarrier that learns when the work is complete.
        mbarrier: Option<Address>,
    },
    /// It gathers the thread's earlier work of one kind.
    Commit {
        /// The kind of work.
        work: Work,
        /// The mbarrier that learns when all of it is complete. With none, the uncommitted work becomes a group.
        mbarrier: Option<Address>,
    },
    /// It waits for the thread's own work of one kind.
    Wait {
        /// The kind of work.
        work: Work,
        /// How many of the latest groups may still be pending. `None` waits for all work, which needs no commit.
        pending: Option<u64>,
        /// Whether it waits only until the work has read its sources.
        is_for_reads: bool,
    },
    /// It orders work of one kind with what stands around it, as `wgmma.fence` does.
    WorkFence {
        /// The kind of work.
        work: Work,
    },
    /// It orders ordinary accesses with those through another proxy.
    ProxyFence {
        /// The other proxy.
        proxy: MemoryProxy,
        /// The only memory that it orders, if it names one.
        memory: Option<Memory>,
    },
    /// It orders the thread's accesses as other threads see them. It waits for none of those threads.
    MemoryFence {
        /// How strongly.
        semantics: Semantics,
        /// For which threads.
        scope: Scope,
    },
    /// It arrives at a barrier, waits at one, or both.
    Barrier {
        /// The threads that have this barrier. A warp's is for the members that [`Convergence`] names.
        group: ThreadGroup,
        /// Which of a block's sixteen barriers it is.
        id: Option<Resolved<'a>>,
        /// How many threads it waits for; with none, all of the group.
        count: Option<Resolved<'a>>,
        /// Whether the thread counts as having arrived.
        arrives: bool,
        /// Whether the thread waits for the others.
        waits: bool,
    },
    /// It acts on an mbarrier.
    Mbarrier {
        /// What it does.
        action: MbarrierAction,
        /// The mbarrier, unless its name is undeclared.
        address: Option<Address>,
        /// The number of arrivals or bytes; for a test, the state or the parity of the phase.
        operand: Option<Resolved<'a>>,
        /// The predicate that a test sets when the phase is complete.
        result: Option<RegisterId>,
    },
}

/// The threads that must all execute an instruction.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Convergence<'a> {
    /// A warp or a warpgroup.
    pub group: ThreadGroup,
    /// The lanes that take part. From `sm_70` on they may meet in different instructions of one kind. With no mask,
    /// the instruction is `.aligned`: the whole group must execute this very one.
    pub member_mask: Option<Resolved<'a>>,
}

impl<'a> ResolvedInstruction<'a> {
    /// What it does to order work or threads, in order. Most instructions have no step.
    #[inline]
    pub fn steps(&self) -> impl Iterator<Item = Step<'a>> + use<'a, '_> {
        self.reading.facts().steps.iter().map(|&step| self.step(step))
    }

    /// The threads that must all execute it, if it needs any but the thread itself.
    #[inline]
    pub fn convergence(&self) -> Option<Convergence<'a>> {
        let (group, mask) = self.reading.facts().together?;
        Some(Convergence { group, member_mask: self.optional_value(mask) })
    }

    /// Whether it is a call, or starts work, orders it, or needs other threads.
    #[cfg(feature = "lint")]
    #[inline]
    pub(crate) fn is_synchronizing(&self) -> bool {
        let facts = self.reading.facts();
        !facts.steps.is_empty() || facts.together.is_some() || self.is_call()
    }

    /// The registers that its asynchronous work goes on reading or writing until the wait for it.
    pub fn registers_in_flight(
        &self,
    ) -> impl Iterator<Item = (RegisterId, Direction)> + use<'a, '_> {
        let held = self.reading.facts().held.iter().filter_map(|&field| self.field(field));
        // A descriptor in place of a vector of factors is read at once.
        let held = held
            .filter(|it| it.direction != Direction::In || matches!(it.value, Resolved::Vector(_)));
        held.flat_map(|it| {
            self.resolver.registers_in(it.operand).map(move |register| (register, it.direction))
        })
    }

    fn step(&self, step: StepData) -> Step<'a> {
        let facts = self.reading.facts();
        let address = |field| self.optional_value(field)?.as_address();
        match step {
            StepData::Start(work, mbarrier) => Step::Start { work, mbarrier: address(mbarrier) },
            StepData::Commit(work, mbarrier) => Step::Commit { work, mbarrier: address(mbarrier) },
            StepData::Wait { work, pending, is_for_reads } => {
                // A count that is not known yet, as in a fragment, promises nothing.
                let pending =
                    self.optional_value(pending).map(|it| it.as_constant().unwrap_or(u64::MAX));
                Step::Wait { work, pending, is_for_reads }
            }
            StepData::WorkFence(work) => Step::WorkFence { work },
            StepData::ProxyFence(proxy) => Step::ProxyFence { proxy, memory: facts.memory },
            StepData::MemoryFence => Step::MemoryFence {
                semantics: facts.semantics.unwrap_or(Semantics::AcqRel),
                scope: facts.scope.unwrap_or(Scope::Sys),
            },
            StepData::Barrier { group, id, count, arrives, waits } => {
                let (id, count) = (self.optional_value(id), self.optional_value(count));
                Step::Barrier { group, id, count, arrives, waits }
            }
            StepData::Mbarrier { action, at, operand, result } => Step::Mbarrier {
                action,
                address: address(Some(at)),
                operand: self.optional_value(operand),
                result: self.optional_value(result).and_then(Resolved::as_register),
            },
        }
    }
}
