//! Which registers each instruction reads and writes.

use alloc::{boxed::Box, vec::Vec};

use once_cell::race::OnceBox;

use super::{BlockId, Cfg, Register, RegisterId, in_flight::Event};
use crate::lists::Lists;
use crate::{
    Analysis, Span,
    isa::{Direction, Effects},
    meaning::Resolver,
    syntax::{Function, Instruction, Operand, StatementId},
};

/// The definitions and uses of the registers of one function.
#[derive(Debug)]
pub struct DefUse {
    registers: Vec<Register>,
    results: Vec<RegisterId>,
    /// In source order, with an instruction's reads before its writes.
    accesses: Vec<Access>,
    function: StatementId,
    /// By statement of the function, where its accesses start; and then where the last ones end.
    starts: Vec<u32>,
    by_register: OnceBox<Lists<Access>>,
    /// What puts registers in flight and releases them, in source order.
    pub(super) events: Vec<(StatementId, Event)>,
}

/// One read or write of a register.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Access {
    /// The register.
    pub register: RegisterId,
    /// What is done with it.
    pub kind: AccessKind,
    /// The instruction that does it.
    pub instruction: StatementId,
    /// The register's name there; for the carry flag, the instruction.
    pub span: Span,
}

spelled! {
    /// What an [`Access`] does. A guarded instruction, or an unknown one, only may write.
    pub enum AccessKind { Read = "read", Write = "write", MayWrite = "may-write" }
}

impl DefUse {
    /// Reads a function. Special registers, which nothing writes, and undeclared names are left out.
    pub fn new(analysis: &Analysis, function: Function<'_>) -> Self {
        Self::with_resolver(&Resolver::new(analysis, function), function)
    }

    /// The same, for a function that is already resolved. Either way, registers have the ids that a resolver gives.
    pub fn with_resolver(resolver: &Resolver, function: Function<'_>) -> Self {
        let statements = function.statement().children().flattened();
        let accesses = Vec::with_capacity(3 * statements.len());
        let mut reader = Reader { resolver, accesses, writes: Vec::new(), events: Vec::new() };
        let mut starts = Vec::with_capacity(statements.len() + 1);
        starts.push(0);
        for statement in statements {
            if let Some(instruction) = statement.as_instruction() {
                reader.instruction(instruction);
            }
            starts.push(reader.accesses.len() as u32);
        }
        let results =
            function.signature().returns().flat_map(|it| resolver.parameter_registers(it));
        Self {
            registers: resolver.registers().to_vec(),
            results: results.collect(),
            accesses: reader.accesses,
            function: function.statement().id(),
            starts,
            events: reader.events,
            by_register: OnceBox::new(),
        }
    }

    /// The registers that the function mentions or has as parameters, in the order of their ids.
    pub fn registers(&self) -> &[Register] {
        &self.registers
    }

    /// The register with this id.
    pub fn register(&self, id: RegisterId) -> &Register {
        &self.registers[id.index()]
    }

    /// The return parameters in `.reg`, which the caller reads.
    pub fn results(&self) -> &[RegisterId] {
        &self.results
    }

    /// What an instruction of the function reads, its guard included, and then what it writes.
    pub fn accesses(&self, instruction: StatementId) -> &[Access] {
        self.between(instruction, instruction)
    }

    /// The writes of a register, in source order.
    pub fn definitions(&self, register: RegisterId) -> impl Iterator<Item = &Access> + Clone {
        self.of_register(register).iter().filter(|access| access.kind != AccessKind::Read)
    }

    /// The reads of a register, in source order.
    pub fn uses(&self, register: RegisterId) -> impl Iterator<Item = &Access> + Clone {
        self.of_register(register).iter().filter(|access| access.kind == AccessKind::Read)
    }

    pub(super) fn access_count(&self) -> usize {
        self.accesses.len()
    }

    pub(super) fn in_block(&self, cfg: &Cfg, block: BlockId) -> &[Access] {
        let instructions = cfg.instructions(block);
        instructions
            .first()
            .zip(instructions.last())
            .map_or(&[], |(&first, &last)| self.between(first, last))
    }

    fn between(&self, first: StatementId, last: StatementId) -> &[Access] {
        let place = |statement: StatementId| statement.index().wrapping_sub(self.function.index());
        match (self.starts.get(place(first).wrapping_sub(1)), self.starts.get(place(last))) {
            (Some(&start), Some(&end)) => &self.accesses[start as usize..end as usize],
            _ => &[],
        }
    }

    fn of_register(&self, register: RegisterId) -> &[Access] {
        let numbered =
            || self.accesses.iter().map(|&access| (access.register.0, access)).collect::<Vec<_>>();
        &self.by_register.get_or_init(|| Box::new(Lists::group(self.registers.len(), &numbered())))
            [register.0]
    }
}

struct Reader<'a> {
    resolver: &'a Resolver,
    accesses: Vec<Access>,
    /// Those of the current instruction.
    writes: Vec<Access>,
    events: Vec<(StatementId, Event)>,
}

impl Reader<'_> {
    fn instruction(&mut self, instruction: Instruction<'_>) {
        let (guard, id) = (instruction.guard(), instruction.statement().id());
        if let Some(guard) = guard {
            self.operand(id, guard.predicate, Direction::In, AccessKind::Write);
        }
        if let Some(resolved) = self.resolver.instruction(instruction) {
            let reading = resolved.reading();
            Event::collect(&resolved, &mut self.events);
            let write = if guard.is_some() { AccessKind::MayWrite } else { AccessKind::Write };
            for named in reading.operands() {
                self.operand(id, named.operand, named.direction, write);
            }
            self.carry(instruction, write);
        } else {
            for operand in instruction.operands() {
                self.operand(id, operand, Direction::InOut, AccessKind::MayWrite);
            }
        }
        self.writes.drain(..).for_each(|write| self.accesses.push(write));
    }

    #[inline]
    fn operand(
        &mut self,
        instruction: StatementId,
        operand: Operand<'_>,
        direction: Direction,
        write: AccessKind,
    ) {
        let resolver = self.resolver;
        let mut add = |(register, span)| {
            let access = |kind| Access { register, kind, instruction, span };
            if direction != Direction::Out {
                self.accesses.push(access(AccessKind::Read));
            }
            if direction != Direction::In {
                self.writes.push(access(write));
            }
        };
        match resolver.lone_register(operand) {
            Some(register) => add((register, operand.span())),
            None => resolver.mentions(operand).for_each(add),
        }
    }

    fn carry(&mut self, instruction: Instruction<'_>, write: AccessKind) {
        let Some(register) = self.resolver.carry() else { return };
        let effects = instruction.own_effects();
        let (span, instruction) = (instruction.span(), instruction.statement().id());
        for (effect, kind) in
            [(Effects::READS_CARRY, AccessKind::Read), (Effects::WRITES_CARRY, write)]
        {
            self.accesses.extend(effects.contains(effect).then_some(Access {
                register,
                kind,
                instruction,
                span,
            }));
        }
    }
}
