//! The control-flow graph.

use alloc::{format, vec::Vec};

use super::blocks;
use crate::lists::Lists;
use crate::{
    Analysis, Code, Diagnostic, Span,
    limits::MAX_FLOW_ENTRIES,
    syntax::{Function, StatementId},
};

/// The basic blocks of one function, and the ways between them.
///
/// A block starts at a label that some branch names, or after an instruction that may not go on to the next one. Blocks
/// are in source order, and there is at least one. Those that nothing reaches are there too.
#[derive(Clone, Debug)]
pub struct Cfg {
    function: StatementId,
    name: Span,
    blocks: Vec<BlockData>,
    instructions: Vec<StatementId>,
    /// By statement of the function, the block of an instruction.
    homes: Vec<Option<BlockId>>,
    edges: Lists<Edge>,
    successors: Lists<BlockId>,
    predecessors: Lists<BlockId>,
}

dense_id! {
    /// Names a basic block of one function.
    BlockId
}

#[derive(Clone, Copy, Debug)]
pub(super) struct BlockData {
    pub(super) label: Option<StatementId>,
    pub(super) first_instruction: u32,
    pub(super) exit: Option<Exit>,
}

/// A way from the end of one block to the start of another.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Edge {
    /// Where it leaves.
    pub from: BlockId,
    /// Where it arrives.
    pub to: BlockId,
    /// When it is taken.
    pub kind: EdgeKind,
}

/// When an [`Edge`] is taken.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum EdgeKind {
    /// The block runs into the next one, or the guard of its last instruction is false.
    Next,
    /// A branch without a guard.
    Jump,
    /// A branch whose guard is true.
    Taken,
    /// `brx.idx` with this index.
    Case(u32),
}

spelled! {
    /// How control leaves a function: by `ret`, `exit`, `trap`, a call of a `.noreturn` function, or the body's end.
    #[non_exhaustive]
    pub enum Exit { Return = "return", Exit = "exit", Trap = "trap", NoReturn = "noreturn", End = "end" }
}

impl EdgeKind {
    /// The variant's name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Next => "next",
            Self::Jump => "jump",
            Self::Taken => "taken",
            Self::Case(_) => "case",
        }
    }
}

impl Cfg {
    /// The block in which the function starts. A loop may lead back to it.
    pub const ENTRY: BlockId = BlockId(0);

    /// Finds the blocks of a function. It fails if a branch names no label, or beyond
    /// [`MAX_FLOW_ENTRIES`] edges.
    pub fn new(analysis: &Analysis, function: Function<'_>) -> Result<Self, Diagnostic> {
        analysis.assert_is_of(function.statement().tree);
        let blocks::Found { blocks, instructions, homes, edges } =
            blocks::find(analysis, function)?;
        let mut links: Vec<_> = edges.iter().map(|edge| (edge.from.0, edge.to)).collect();
        links.sort_unstable();
        links.dedup();
        let reversed: Vec<_> = links.iter().map(|&(from, to)| (to.0, BlockId(from))).collect();
        Ok(Self {
            function: function.statement().id(),
            name: function.name().span(),
            edges: Lists::group(
                blocks.len(),
                &edges.iter().map(|&edge| (edge.from.0, edge)).collect::<Vec<_>>(),
            ),
            successors: Lists::group(blocks.len(), &links),
            predecessors: Lists::group(blocks.len(), &reversed),
            blocks,
            instructions,
            homes,
        })
    }

    /// The function that it is of.
    pub fn function(&self) -> StatementId {
        self.function
    }

    #[cfg(feature = "draw")]
    pub(super) fn name_span(&self) -> Span {
        self.name
    }

    /// The error for a result that is past [`MAX_FLOW_ENTRIES`].
    pub(super) fn too_large(&self, result: &str) -> Diagnostic {
        let message = format!("{result} of this function has more than {MAX_FLOW_ENTRIES} entries");
        Diagnostic::error(Code::Limit, self.name, message)
    }

    /// How many blocks it has.
    pub fn block_count(&self) -> usize {
        self.blocks.len()
    }

    /// Every block, in source order.
    pub fn blocks(
        &self,
    ) -> impl DoubleEndedIterator<Item = BlockId> + ExactSizeIterator + Clone + use<> {
        (0..self.blocks.len() as u32).map(BlockId)
    }

    /// The instructions of a block. Only the last block can have none.
    pub fn instructions(&self, block: BlockId) -> &[StatementId] {
        let end = self
            .blocks
            .get(block.index() + 1)
            .map_or(self.instructions.len(), |next| next.first_instruction as usize);
        &self.instructions[self.blocks[block.index()].first_instruction as usize..end]
    }

    /// The block that holds this instruction, if it is one of the function's.
    #[inline]
    pub fn block_of(&self, instruction: StatementId) -> Option<BlockId> {
        *self.homes.get(instruction.index().checked_sub(self.function.index() + 1)?)?
    }

    /// The first label through which a branch enters a block.
    pub fn label(&self, block: BlockId) -> Option<StatementId> {
        self.blocks[block.index()].label
    }

    /// How control can leave the function at the end of a block. Under a guard, the block has a successor too.
    pub fn exit(&self, block: BlockId) -> Option<Exit> {
        self.blocks[block.index()].exit
    }

    /// Every edge, by the block that it leaves.
    pub fn edges(&self) -> &[Edge] {
        self.edges.all()
    }

    /// The edges that leave a block. Several may lead to one block.
    pub fn edges_from(&self, block: BlockId) -> &[Edge] {
        &self.edges[block.0]
    }

    /// The blocks that can run next, each once and in order.
    pub fn successors(&self, block: BlockId) -> &[BlockId] {
        &self.successors[block.0]
    }

    /// The blocks that can run just before, each once and in order.
    pub fn predecessors(&self, block: BlockId) -> &[BlockId] {
        &self.predecessors[block.0]
    }
}
