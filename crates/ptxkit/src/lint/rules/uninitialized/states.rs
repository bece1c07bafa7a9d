//! Which values of a function's SSA form are unset: a forward problem, from the registers' values at entry.

use alloc::{vec, vec::Vec};

use crate::{
    Span,
    flow::{Access, AccessKind, BlockId, Definition, Ssa, ValueId},
    isa::{Direction, Family, Kind},
    lint::Body,
    meaning::{RegisterId, Resolved, ResolvedInstruction},
    syntax::{Operand, StatementId},
    values::ThreadSet,
};

/// Each pass settles one more level of loops.
const MAX_PASSES: usize = 32;

/// A value that would need one more set of threads counts as set.
const MOST_GROUPS: usize = 64;

/// The index of the group that has every thread.
const ALL_THREADS: usize = 0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    /// Not yet reached by the first pass.
    Open,
    Unset(Unset),
    Set,
}

/// Where an unset value comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Unset {
    /// The register that nothing has written.
    pub register: RegisterId,
    /// Where the function first reads that register on the way to this value.
    pub first_read: Option<Span>,
    /// The threads for which it is unset, as an index into `States::groups`.
    group: usize,
}

impl Unset {
    pub fn is_for_all_threads(&self) -> bool {
        self.group == ALL_THREADS
    }
}

impl State {
    fn unset(self) -> Option<Unset> {
        if let Self::Unset(unset) = self { Some(unset) } else { None }
    }

    fn is_unset(&self) -> bool {
        matches!(self, Self::Unset(_))
    }

    /// Unset if both are, for the same threads.
    fn both(self, other: Self) -> Self {
        match (self, other) {
            (Self::Unset(own), Self::Unset(other)) if own.group == other.group => self,
            _ => Self::Set,
        }
    }
}

pub struct States<'s, 'a> {
    body: &'s Body<'a>,
    ssa: &'s Ssa,
    by_value: Vec<State>,
    groups: Vec<ThreadSet>,
    /// Whether the current pass has changed a state.
    has_changed: bool,
    /// The instructions that read an unset value.
    pub readers: Vec<StatementId>,
}

impl<'s, 'a> States<'s, 'a> {
    /// `None` if loops nest too deeply for the states to settle.
    pub fn solve(body: &'s Body<'a>) -> Option<Self> {
        let ssa = &body.values.structure().ssa;
        let is_read =
            |register| body.values.of_value(ssa.entry(RegisterId::new(register))).is_some();
        let (groups, readers) = (vec![body.all_threads()], Vec::new());
        let mut states =
            Self { body, ssa, by_value: Vec::new(), groups, has_changed: false, readers };
        if !(0..body.resolver.registers().len()).any(is_read) {
            return Some(states);
        }
        let at_start = |value| match ssa.definition(value) {
            Definition::Entry => State::Unset(Unset {
                register: ssa.register(value),
                first_read: None,
                group: ALL_THREADS,
            }),
            _ => State::Open,
        };
        states.by_value = ssa.ids().map(at_start).collect();
        for parameter in body.function.parameters() {
            for register in body.resolver.parameter_registers(parameter) {
                states.by_value[ssa.entry(register).index()] = State::Set;
            }
        }
        for _ in 0..=MAX_PASSES {
            states.pass();
            if states.readers.is_empty() || !states.has_changed {
                return Some(states);
            }
        }
        None
    }

    /// The threads for which a value is unset.
    pub fn threads_of(&self, unset: Unset) -> ThreadSet {
        self.groups[unset.group]
    }

    /// What an instruction reads within a span, if all the registers there are unset.
    pub fn unset_in(&self, instruction: StatementId, span: Span) -> Option<Unset> {
        self.read_in(instruction, span).unset()
    }

    /// The same for stored data. One element of a vector may be padding, unless it was computed.
    pub fn unset_data(&self, store: StatementId, data: Span) -> Option<Unset> {
        let is_computed = |value| match self.ssa.definition(value) {
            Definition::Write { instruction, .. } => self
                .body
                .resolve(instruction)
                .is_some_and(|it| it.reading().family() != Family::Move),
            _ => false,
        };
        let mut computed = self
            .accesses(store)
            .filter(|&(it, value)| data.contains(it.span) && is_computed(value));
        computed
            .find_map(|(_, value)| self.of(value).unset())
            .or_else(|| self.unset_in(store, data))
    }

    fn pass(&mut self) {
        self.has_changed = false;
        self.readers.clear();
        for &block in self.body.values.structure().order() {
            for &phi in self.ssa.phis(block) {
                let state = self.merge(block, phi);
                self.update(phi, state);
            }
            self.body.cfg.instructions(block).iter().for_each(|&id| self.step(id));
        }
    }

    fn of(&self, value: ValueId) -> State {
        self.by_value[value.index()]
    }

    fn accesses(&self, id: StatementId) -> impl Iterator<Item = (&'s Access, ValueId)> + use<'s> {
        let accesses: &'s [Access] = self.body.def_use.accesses(id);
        accesses.iter().zip(self.ssa.values(id).iter().copied())
    }

    /// A value that is set stays so, and one that stays unset for the same threads keeps its first source.
    fn update(&mut self, value: ValueId, new: State) {
        let old = self.of(value);
        if old != State::Set && !old.both(new).is_unset() {
            self.by_value[value.index()] = new;
            self.has_changed |= old != new;
        }
    }

    /// The state once these threads have set the value.
    fn set_by(&mut self, threads: ThreadSet, unset: Unset) -> State {
        let left = self.threads_of(unset) - threads;
        let group = self.groups.iter().position(|&it| it == left).unwrap_or(self.groups.len());
        if left.is_empty() || group == MOST_GROUPS || !self.body.function.is_kernel() {
            return State::Set;
        } else if group == self.groups.len() {
            self.groups.push(left);
        }
        State::Unset(Unset { group, ..unset })
    }

    fn merge(&mut self, block: BlockId, phi: ValueId) -> State {
        let (incoming, dominators) =
            (self.ssa.incoming(phi), &self.body.values.structure().dominators);
        let states = incoming.iter().map(|it| self.of(it.value)).filter(|&it| it != State::Open);
        let Some(unset) = states.clone().find_map(State::unset) else { return State::Set };
        let all = states.reduce(State::both).unwrap_or(State::Set);
        let is_loop =
            incoming.iter().any(|it| it.from.is_none_or(|from| dominators.dominates(block, from)));
        if all != State::Set || is_loop {
            return all;
        }
        let others = incoming.iter().filter(|it| self.of(it.value) != State::Unset(unset));
        let setters =
            others.filter_map(|it| it.from).map(|from| self.body.threads().reach(from).may);
        self.set_by(setters.fold(ThreadSet::EMPTY, |all, it| all | it), unset)
    }

    /// Settles what an instruction writes.
    fn step(&mut self, id: StatementId) {
        let mut result = State::Set;
        if self
            .accesses(id)
            .any(|(it, value)| it.kind == AccessKind::Read && self.of(value).is_unset())
        {
            self.readers.push(id);
            result = self.body.resolve(id).and_then(|it| self.result(&it)).unwrap_or(State::Set);
        }
        for (_, value) in self.accesses(id).filter(|(it, _)| it.kind != AccessKind::Read) {
            let state = match self.ssa.definition(value) {
                Definition::Write { previous: Some(previous), .. } => {
                    self.guarded(id, result, self.of(previous))
                }
                _ => result,
            };
            self.update(value, state);
        }
    }

    /// The state after a write that only the threads which pass its guard make.
    fn guarded(&mut self, id: StatementId, result: State, previous: State) -> State {
        match (result.both(previous), previous) {
            (State::Set, State::Unset(unset)) => self.set_by(self.body.may_run(id), unset),
            (state, _) => state,
        }
    }

    fn read_in(&self, id: StatementId, span: Span) -> State {
        self.read(id, |access| span.contains(access.span))
    }

    /// The state of some of an instruction's reads. It is unset if all of them are.
    fn read(&self, id: StatementId, is_wanted: impl Fn(&Access) -> bool) -> State {
        let reads =
            self.accesses(id).filter(|(it, _)| it.kind == AccessKind::Read && is_wanted(it));
        let states = reads.map(|(access, value)| match self.of(value) {
            State::Unset(it) => {
                State::Unset(Unset { first_read: it.first_read.or(Some(access.span)), ..it })
            }
            state => state,
        });
        states.reduce(State::both).unwrap_or(State::Set)
    }

    /// The state of an instruction's results. `None` stands for set.
    fn result(&self, instruction: &ResolvedInstruction<'_>) -> Option<State> {
        let (id, body) = (instruction.id(), self.body);
        let is_nonzero = |constant: Option<u64>| constant.is_some_and(|it| it != 0);
        let is_surely_read = |operand| {
            let condition = instruction.read_condition(operand);
            condition.is_none_or(|it| is_nonzero(body.constant_in(instruction, it)))
        };
        let is_mask = |operand: Operand<'_>| {
            is_nonzero(body.values.of(operand).and_then(|it| body.values.constant(it)))
        };
        let sources = instruction
            .operands()
            .filter(|it| it.direction != Direction::Out && is_surely_read(it.operand));
        let mut states = sources.map(|it| match it.value {
            Resolved::Vector(all) if all.clone().any(|it| it.as_register().is_none()) => State::Set,
            _ => self.read_in(id, it.operand.span()),
        });
        let state = match instruction.reading().kind() {
            Kind::Call(_) => None,
            Kind::And(it) if is_mask(it.b) => states.next(),
            Kind::Selp(it) => Some(self.read_in(id, it.condition.span()))
                .filter(State::is_unset)
                .or_else(|| states.take(2).reduce(State::both)),
            // These can pack or choose their operands.
            Kind::Mov(_)
            | Kind::Cvt(_)
            | Kind::CvtPack(_)
            | Kind::Prmt(_)
            | Kind::Bfi(_)
            | Kind::Lop3(_)
            | Kind::Shf(_)
            | Kind::And(_)
            | Kind::Or(_)
            | Kind::Slct(_) => states.reduce(State::both),
            _ => {
                let carry =
                    || self.read(id, |access| Some(access.register) == body.resolver.carry());
                Some(states.find(State::is_unset).unwrap_or_else(carry))
            }
        };
        // Another lane's value may be set, though the thread's own is not.
        let is_exchange = instruction.convergence().is_some();
        state.filter(|it| !is_exchange || it.unset().is_some_and(|it| it.is_for_all_threads()))
    }
}
