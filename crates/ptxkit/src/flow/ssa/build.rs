//! Builds SSA form.
//!
//! One pass links each read to an earlier write in its block. The reads that are left are resolved one register at a
//! time: its iterated dominance frontier gives the places that could need a phi (Cytron and others), and a phi is made
//! only when a read arrives at it. Dead phis so cost no operands, and no live sets are needed.

use alloc::{vec, vec::Vec};

use super::{Definition, Incoming, Ssa, ValueData, ValueId};
use crate::{
    Diagnostic,
    flow::{AccessKind, BlockId, Cfg, DefUse, Dominators, Exit, RegisterId},
    limits::MAX_FLOW_ENTRIES,
    lists::Lists,
};

/// Where to store the value that a register has at the start of a block.
#[derive(Clone, Copy)]
enum Slot {
    Accessed(u32),
    Previous(ValueId),
    Returned(u32),
}

/// What the pass over each block's own instructions finds. The lists are numbered by register, but `returned` by block.
#[derive(Default)]
struct Local {
    values: Vec<ValueData>,
    accessed: Vec<ValueId>,
    starts: Vec<u32>,
    returned: Vec<(u32, ValueId)>,
    exposed_reads: Vec<(u32, (BlockId, Slot))>,
    last_writes: Vec<(u32, (BlockId, ValueId))>,
}

impl Ssa {
    pub(crate) fn with_dominators(
        cfg: &Cfg,
        def_use: &DefUse,
        dominators: &Dominators,
    ) -> Result<Self, Diagnostic> {
        let (mut local, registers) = (Local::new(cfg, def_use), def_use.registers().len());
        let reads = Lists::group(registers, &local.exposed_reads);
        let writes = Lists::group(registers, &local.last_writes);
        let mut placer = PhiPlacer::new(cfg, dominators, local.values.len() as u32)?;
        for register in (0..registers as u32).filter(|&register| !reads[register].is_empty()) {
            let (reads, writes) = (&reads[register], &writes[register]);
            // Fast path: most registers have one write, which dominates their reads.
            if let [(written, value)] = *writes
                && reads
                    .iter()
                    .all(|&(read, _)| read != written && dominators.dominates(written, read))
            {
                reads.iter().for_each(|&(_, slot)| local.fill(slot, value));
                continue;
            }
            placer.start(RegisterId(register), writes);
            reads.iter().for_each(|&(block, slot)| local.fill(slot, placer.at_start(block)));
            placer.complete_phis();
            if placer.work > MAX_FLOW_ENTRIES {
                return Err(cfg.too_large("the SSA form"));
            }
        }
        let PhiPlacer { first_phi, phis, incoming, .. } = placer;
        let by_block = phis.iter().zip(first_phi..).map(|(&(_, block), id)| (block.0, ValueId(id)));
        local.values.extend(
            phis.iter().map(|&(register, block)| ValueData {
                register,
                definition: Definition::Phi(block),
            }),
        );
        Ok(Self {
            values: local.values,
            accessed: local.accessed,
            function: cfg.function(),
            starts: local.starts,
            phis: Lists::group(cfg.block_count(), &by_block.collect::<Vec<_>>()),
            incoming: Lists::group(phis.len(), &incoming),
            first_phi,
            returned: Lists::group(cfg.block_count(), &local.returned),
        })
    }
}

impl Local {
    fn new(cfg: &Cfg, def_use: &DefUse) -> Self {
        let registers = (0..def_use.registers().len() as u32).map(RegisterId);
        let entries =
            registers.map(|register| ValueData { register, definition: Definition::Entry });
        let count = def_use.access_count();
        let mut local = Self {
            values: Vec::with_capacity(entries.len() + count / 2),
            accessed: Vec::with_capacity(count),
            exposed_reads: Vec::with_capacity(count / 4),
            last_writes: Vec::with_capacity(entries.len()),
            ..Self::default()
        };
        local.values.extend(entries);
        // By register, its latest write. That is in the current block if it is not below `first`.
        let mut latest: Vec<_> = (0..local.values.len() as u32).map(ValueId).collect();
        for block in cfg.blocks() {
            let first = ValueId::new(local.values.len());
            let mut read = |register: RegisterId, latest: &[ValueId], slot| {
                let value = latest[register.index()];
                if value < first {
                    local.exposed_reads.push((register.0, (block, slot)));
                }
                value
            };
            for &instruction in cfg.instructions(block) {
                let place = instruction.index() - cfg.function().index();
                local.starts.resize(place + 1, local.accessed.len() as u32);
                for access in def_use.accesses(instruction) {
                    let register = access.register;
                    if access.kind == AccessKind::Read {
                        let slot = Slot::Accessed(local.accessed.len() as u32);
                        local.accessed.push(read(register, &latest, slot));
                        continue;
                    }
                    let value = ValueId::new(local.values.len());
                    let previous = (access.kind == AccessKind::MayWrite)
                        .then(|| read(register, &latest, Slot::Previous(value)));
                    let definition = Definition::Write { instruction, previous };
                    local.values.push(ValueData { register, definition });
                    local.accessed.push(value);
                    latest[register.index()] = value;
                }
            }
            if matches!(cfg.exit(block), Some(Exit::Return | Exit::End)) {
                for &result in def_use.results() {
                    let slot = Slot::Returned(local.returned.len() as u32);
                    local.returned.push((block.0, read(result, &latest, slot)));
                }
            }
            for (data, id) in local.values[first.index()..].iter().zip(first.0..) {
                if latest[data.register.index()] == ValueId(id) {
                    local.last_writes.push((data.register.0, (block, ValueId(id))));
                }
            }
        }
        local.starts.push(local.accessed.len() as u32);
        local
    }

    fn fill(&mut self, slot: Slot, value: ValueId) {
        match slot {
            Slot::Accessed(index) => self.accessed[index as usize] = value,
            Slot::Returned(index) => self.returned[index as usize].1 = value,
            Slot::Previous(write) => {
                if let Definition::Write { previous, .. } =
                    &mut self.values[write.index()].definition
                {
                    *previous = Some(value);
                }
            }
        }
    }
}

/// What one block does to the current register.
#[derive(Clone, Copy, Default)]
struct Mark {
    last_write: Option<ValueId>,
    is_join: bool,
    phi: Option<ValueId>,
}

/// Finds the value of one register at the edges of any block.
struct PhiPlacer<'a> {
    cfg: &'a Cfg,
    dominators: &'a Dominators,
    frontiers: Lists<BlockId>,
    register: RegisterId,
    /// By block.
    marks: Vec<Mark>,
    /// The blocks that write the register, or where its values join.
    marked: Vec<BlockId>,
    /// From each of these places in the dominator tree's preorder, up to the next: the nearest marked dominator.
    nearest: Vec<(u32, Option<BlockId>)>,
    first_phi: u32,
    phis: Vec<(RegisterId, BlockId)>,
    completed: usize,
    incoming: Vec<(u32, Incoming)>,
    work: usize,
}

impl<'a> PhiPlacer<'a> {
    fn new(cfg: &'a Cfg, dominators: &'a Dominators, first_phi: u32) -> Result<Self, Diagnostic> {
        let frontiers = dominators.frontiers(cfg, Cfg::predecessors)?;
        let (marked, nearest, phis, incoming) = Default::default();
        Ok(Self {
            cfg,
            dominators,
            frontiers: Lists::group(cfg.block_count(), &frontiers),
            register: RegisterId(0),
            marks: vec![Mark::default(); cfg.block_count()],
            marked,
            nearest,
            first_phi,
            phis,
            completed: 0,
            incoming,
            work: 0,
        })
    }

    fn start(&mut self, register: RegisterId, writes: &[(BlockId, ValueId)]) {
        self.register = register;
        self.marked.drain(..).for_each(|block| self.marks[block.index()] = Mark::default());
        for &(block, value) in writes.iter().filter(|&&(block, _)| self.dominators.contains(block))
        {
            self.marks[block.index()].last_write = Some(value);
            self.marked.push(block);
        }
        let mut next = 0;
        while let Some(&block) = self.marked.get(next) {
            next += 1;
            self.work += self.frontiers[block.0].len();
            for &join in &self.frontiers[block.0] {
                let mark = &mut self.marks[join.index()];
                if !core::mem::replace(&mut mark.is_join, true) && mark.last_write.is_none() {
                    self.marked.push(join);
                }
            }
        }
        self.index_marks();
    }

    fn index_marks(&mut self) {
        let dominators = self.dominators;
        self.marked.sort_unstable_by_key(|&block| dominators.subtree(block).start);
        self.nearest.clear();
        self.nearest.push((0, None));
        let mut open: Vec<BlockId> = Vec::new();
        for next in self.marked.iter().copied().map(Some).chain([None]) {
            let start = next.map_or(u32::MAX, |block| dominators.subtree(block).start);
            while let Some(closed) = open.pop_if(|block| dominators.subtree(*block).end <= start) {
                self.nearest.push((dominators.subtree(closed).end, open.last().copied()));
            }
            self.nearest.push((start, next));
            open.extend(next);
        }
    }

    fn at_start(&mut self, block: BlockId) -> ValueId {
        let mark = &mut self.marks[block.index()];
        if !mark.is_join {
            return self.at_end(self.dominators.immediate(block));
        }
        *mark.phi.get_or_insert_with(|| {
            self.phis.push((self.register, block));
            ValueId(self.first_phi + self.phis.len() as u32 - 1)
        })
    }

    /// `None` stands before the first block.
    fn at_end(&mut self, block: Option<BlockId>) -> ValueId {
        let place = block.map_or(0, |block| self.dominators.subtree(block).start);
        match self.nearest[self.nearest.partition_point(|&(start, _)| start <= place) - 1].1 {
            Some(marked) => {
                self.marks[marked.index()].last_write.unwrap_or_else(|| self.at_start(marked))
            }
            None => ValueId(self.register.0),
        }
    }

    /// Finds the operands of the new phis, which may need further phis.
    fn complete_phis(&mut self) {
        let (cfg, dominators) = (self.cfg, self.dominators);
        while let Some(&(_, block)) = self.phis.get(self.completed) {
            let reached = cfg.predecessors(block).iter().filter(|&&it| dominators.contains(it));
            let start = (block == Cfg::ENTRY).then_some(None);
            for from in start.into_iter().chain(reached.copied().map(Some)) {
                let value = self.at_end(from);
                self.incoming.push((self.completed as u32, Incoming { from, value }));
            }
            self.work += cfg.predecessors(block).len();
            self.completed += 1;
        }
    }
}
