//! A function's control flow, in the forms that the analysis asks of it.

use alloc::{format, vec, vec::Vec};

use crate::{
    Analysis, Code, Diagnostic,
    flow::{BlockId, Cfg, ControlDependence, DefUse, Dominators, LoopId, Loops, Ssa},
    limits::MAX_LOOP_DEPTH,
    meaning::Resolver,
    syntax::{Function, StatementId},
};

/// The analyses of one function on which its [`Values`](super::Values) stand.
#[derive(Debug)]
#[non_exhaustive]
pub struct Structure {
    /// What its operands are.
    pub resolver: Resolver,
    /// Its blocks.
    pub cfg: Cfg,
    /// The registers that its instructions read and write.
    pub def_use: DefUse,
    /// Its SSA form.
    pub ssa: Ssa,
    /// Its dominator tree.
    pub dominators: Dominators,
    /// Its control dependences and post-dominators.
    pub control: ControlDependence,
    /// Its natural loops.
    pub loops: Loops,
    order: Vec<BlockId>,
    /// By block, its place in `order`.
    ranks: Vec<u32>,
    /// By loop.
    exits: Vec<Vec<(BlockId, Option<BlockId>)>>,
}

impl Structure {
    pub(super) fn new(analysis: &Analysis, function: Function<'_>) -> Result<Self, Diagnostic> {
        let (resolver, cfg) = (Resolver::new(analysis, function), Cfg::new(analysis, function)?);
        let (def_use, dominators) = (DefUse::with_resolver(&resolver, function), cfg.dominators());
        let ssa = Ssa::with_dominators(&cfg, &def_use, &dominators)?;
        let (control, loops, order) =
            (cfg.control_dependence()?, cfg.loops_with(&dominators), reverse_postorder(&cfg));
        if loops.ids().any(|id| loops.get(id).depth > MAX_LOOP_DEPTH) {
            let message = format!("the function's loops nest more than {MAX_LOOP_DEPTH} deep");
            return Err(Diagnostic::error(Code::Limit, function.name().span(), message));
        }
        let mut ranks = vec![u32::MAX; cfg.block_count()];
        order.iter().zip(0..).for_each(|(block, rank)| ranks[block.index()] = rank);
        let mut structure = Self {
            resolver,
            cfg,
            def_use,
            ssa,
            dominators,
            control,
            loops,
            order,
            ranks,
            exits: Vec::new(),
        };
        let mut exits = vec![Vec::new(); structure.loops.ids().len()];
        let cfg = &structure.cfg;
        let returns =
            cfg.blocks().filter(|&block| cfg.exit(block).is_some()).map(|block| (block, None));
        for (from, to) in cfg.edges().iter().map(|edge| (edge.from, Some(edge.to))).chain(returns) {
            let is_left = |&id: &LoopId| to.is_none_or(|to| !structure.is_in(to, id));
            structure
                .loops_around(from)
                .take_while(is_left)
                .for_each(|id| exits[id.index()].push((from, to)));
        }
        structure.exits = exits;
        Ok(structure)
    }

    /// The blocks that can be reached, in reverse postorder: each before its successors, but for edges that close a
    /// cycle.
    pub fn order(&self) -> &[BlockId] {
        &self.order
    }

    /// The loops that hold a block, from the innermost outwards.
    pub fn loops_around(&self, block: BlockId) -> impl Iterator<Item = LoopId> + Clone {
        self.loops_from(self.loops.innermost(block))
    }

    /// The innermost loop that holds an instruction.
    pub(crate) fn loop_around(&self, instruction: StatementId) -> Option<LoopId> {
        self.loops.innermost(self.cfg.block_of(instruction)?)
    }

    /// Whether a loop holds a block.
    pub fn is_in(&self, block: BlockId, id: LoopId) -> bool {
        self.loops.innermost(block).is_some_and(|inner| self.loops.encloses(id, inner))
    }

    /// Whether no iteration of a loop around an instruction goes on to the next without coming to it.
    pub(crate) fn runs_in_each_iteration(&self, instruction: StatementId) -> bool {
        self.cfg.block_of(instruction).is_some_and(|block| {
            let mut latches = self.loops_around(block).flat_map(|id| &self.loops.get(id).latches);
            latches.all(|&latch| self.dominators.dominates(block, latch))
        })
    }

    /// The edges that leave a loop. One that leaves the function too leads to no block.
    pub fn exits(&self, id: LoopId) -> &[(BlockId, Option<BlockId>)] {
        &self.exits[id.index()]
    }

    pub(super) fn loops_from(
        &self,
        innermost: Option<LoopId>,
    ) -> impl Iterator<Item = LoopId> + Clone {
        core::iter::successors(innermost, |&id| self.loops.get(id).parent)
    }

    /// Whether control can leave a block in more than one way.
    pub(super) fn is_branch(&self, block: BlockId) -> bool {
        self.cfg.successors(block).len() + usize::from(self.cfg.exit(block).is_some()) > 1
    }

    /// The loop of which this is the header.
    pub(super) fn loop_at(&self, block: BlockId) -> Option<LoopId> {
        self.loops.innermost(block).filter(|&id| self.loops.get(id).header == block)
    }

    /// A block's place in [`Self::order`]. One that cannot be reached comes last.
    pub(crate) fn rank(&self, block: BlockId) -> u32 {
        self.ranks[block.index()]
    }

    /// Whether a cycle that is no natural loop closes at this block.
    pub(super) fn is_irreducible(&self, block: BlockId) -> bool {
        self.cfg.predecessors(block).iter().any(|&from| {
            (self.rank(block)..u32::MAX).contains(&self.rank(from))
                && !self.dominators.dominates(block, from)
        })
    }
}

/// Later successors are searched first, so that the order stays near that of the source.
fn reverse_postorder(cfg: &Cfg) -> Vec<BlockId> {
    let (mut order, mut is_seen) = (Vec::new(), vec![false; cfg.block_count()]);
    let mut path = vec![(Cfg::ENTRY, cfg.successors(Cfg::ENTRY).iter().rev())];
    is_seen[Cfg::ENTRY.index()] = true;
    while let Some((block, successors)) = path.last_mut() {
        match successors.find(|next| !core::mem::replace(&mut is_seen[next.index()], true)) {
            Some(&next) => path.push((next, cfg.successors(next).iter().rev())),
            None => {
                order.push(*block);
                path.pop();
            }
        }
    }
    order.reverse();
    order
}
