//! What a function's registers hold, thread by thread. It needs the `lint` feature.
//!
//! [`Values`] lowers the function's SSA form to a graph of integer expressions, and finds the [`Facts`] that hold of
//! each in every run: known bits, a range, what it points into, and whether it varies among threads.
//!
//! [`Threads`] then answers for one block. A block has at most 1,024 threads, so it works a value out for each of them,
//! and keeps what depends on the launch or the data as a symbolic sum. It also knows which threads reach an
//! instruction, and can step through the iterations of loops.
//!
//! ```
//! use ptxkit::values::{Threads, Values, Variation};
//!
//! let module = ptxkit::Module::parse(
//!     ".entry k .reqntid 64 {
//!          .shared .align 16 .b8 tile[256];  .reg .b32 t, base, at;
//!          mov.u32 t, %tid.x;  xor.b32 t, t, 1;  mov.u32 base, tile;  mad.lo.u32 at, t, 4, base;
//!          st.shared.u32 [at], 0;
//!      }",
//! )?;
//! let (analysis, kernel) = (ptxkit::Analysis::new(&module), module.function("k").unwrap());
//! let values = Values::new(&module, &analysis, kernel, None)?;
//!
//! let address = values.of(kernel.instructions().last().unwrap().operands().next().unwrap()).unwrap();
//! let facts = values.facts(address);
//! assert_eq!((facts.bounds.known_bits().trailing_zeros(), facts.variation()), (2, Variation::ByThread));
//!
//! let mut threads = Threads::new(&values);
//! let offset = threads.offset(address);
//! assert!(offset.is_known() && threads.parts(offset).take(4).eq([4, 0, 12, 8]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod block;
mod domains;
mod facts;
mod graph;
mod lower;
mod op;
mod rank;
mod structure;
mod threads;

use alloc::vec::Vec;

use once_cell::race::OnceBox;

pub use block::ThreadBlock;
pub use domains::{Base, Bounds, KnownBits, Pointer, Range, Variation, VaryingBits};
pub use facts::Facts;
pub use graph::{Expr, ExprId};
pub use op::{Op, Sign};
pub use structure::Structure;
pub use threads::{
    Assumptions, Condition, Form, Induction, Iterations, Reach, Route, SumId, ThreadSet, Threads,
};
pub(crate) use threads::{Launch, Sample};

pub(crate) use crate::abi::{MAX_BLOCK_SIZE, WARP_SIZE};
use crate::{
    Analysis, Diagnostic, Module, StateSpace,
    flow::{BlockId, Definition, LoopId, ValueId},
    names::SymbolId,
    syntax::{Function, Operand, StatementId},
};

/// The values of one function, with what holds of each in every run.
#[derive(Debug)]
pub struct Values {
    structure: Structure,
    lowered: lower::Lowered,
    /// By expression.
    facts: Vec<Facts>,
    block: ThreadBlock,
    is_kernel: bool,
    /// Made when the first [`Threads`] needs it.
    plan: OnceBox<threads::Plan>,
}

impl Values {
    /// Analyses a function, in time that follows its size. `block` is the shape that launches have, unless `.reqntid`
    /// gives it or `.maxntid` forbids it.
    ///
    /// It fails if a branch names no label, or beyond one of the [limits](crate::limits).
    pub fn new(
        module: &Module,
        analysis: &Analysis,
        function: Function<'_>,
        block: Option<[u32; 3]>,
    ) -> Result<Self, Diagnostic> {
        let (structure, is_kernel) = (Structure::new(analysis, function)?, function.is_kernel());
        let lowered = lower::lower(module, analysis, function, &structure);
        let is_linear = lowered.read_axes == [true; 3] && rank::reads_only_rank(&lowered.graph);
        let axes = if is_linear { [true, false, false] } else { lowered.read_axes };
        let block = ThreadBlock::new(&function.launch_bounds(), block, axes);
        let facts =
            facts::Solver { module, analysis, graph: &lowered.graph, block: &block, is_kernel }
                .solve();
        Ok(Self { structure, lowered, facts, block, is_kernel, plan: OnceBox::new() })
    }

    /// The function's control flow and SSA form.
    pub fn structure(&self) -> &Structure {
        &self.structure
    }

    /// The block of threads.
    pub fn block(&self) -> &ThreadBlock {
        &self.block
    }

    /// What an operand of the function holds: a source before its instruction, and a result after it. For `[%rd1+4]`
    /// that is the address. A vector has none, but each element in its braces has.
    pub fn of(&self, operand: Operand<'_>) -> Option<ExprId> {
        self.lowered.operand(operand)
    }

    /// What an SSA value holds where it is defined. A value at entry that nothing reads has none.
    pub fn of_value(&self, value: ValueId) -> Option<ExprId> {
        self.lowered.values[value.index()]
    }

    /// The predicate that holds where a guarded instruction runs, with any `!` applied.
    pub fn guard(&self, instruction: StatementId) -> Option<ExprId> {
        self.lowered.guard(instruction)
    }

    /// What holds of a value in every run.
    #[inline]
    pub fn facts(&self, expr: ExprId) -> &Facts {
        &self.facts[expr.index()]
    }

    /// Every expression. Only a phi or a choice has inputs that come after it.
    pub fn ids(&self) -> impl ExactSizeIterator<Item = ExprId> + Clone + use<> {
        (0..self.facts.len()).map(ExprId::new)
    }

    /// How a value is computed.
    #[inline]
    pub fn expr(&self, expr: ExprId) -> Expr {
        self.lowered.graph.node(expr).expr
    }

    /// What it is computed from.
    #[inline]
    pub fn inputs(&self, expr: ExprId) -> &[ExprId] {
        self.lowered.graph.inputs(expr)
    }

    /// The innermost loop in which it may change.
    #[inline]
    pub(crate) fn home(&self, expr: ExprId) -> Option<LoopId> {
        self.lowered.graph.node(expr).home
    }

    /// Its inputs, less one that only chooses among the others.
    pub(crate) fn data_inputs(&self, expr: ExprId) -> &[ExprId] {
        let chooses =
            matches!(self.expr(expr), Expr::Phi(_) | Expr::AfterLoop(_) | Expr::Apply(Op::Select));
        let inputs = self.inputs(expr);
        &inputs[..inputs.len().saturating_sub(chooses.into())]
    }

    /// The instructions that access memory or are synchronizing, in source order.
    pub(crate) fn effectful(&self) -> &[StatementId] {
        &self.lowered.effectful
    }

    /// The number that a value is in every run, if there is one.
    pub(crate) fn constant(&self, expr: ExprId) -> Option<u64> {
        self.facts(expr).bounds.as_constant()
    }

    /// The shared variables whose addresses the function takes, each once for each width that it takes it in.
    pub(crate) fn shared_variables(&self, analysis: &Analysis) -> impl Iterator<Item = SymbolId> {
        let variables = self.ids().filter_map(|id| match self.expr(id) {
            Expr::Variable(symbol) => Some(symbol),
            _ => None,
        });
        variables.filter(|&it| analysis.symbol(it).space == Some(StateSpace::Shared))
    }

    /// Whether the function reads `%ntid.x`.
    pub(crate) fn reads_block_width(&self) -> bool {
        self.ids().any(|id| self.expr(id) == Expr::Special(crate::isa::SpecialRegister::Ntid, 0))
    }

    /// The block of a phi, and each operand with the predecessor that it comes from.
    fn phi_operands(
        &self,
        phi: ExprId,
    ) -> Option<(BlockId, impl Iterator<Item = (Option<BlockId>, ExprId)> + Clone)> {
        let (Expr::Phi(value), ssa) = (self.expr(phi), &self.structure.ssa) else { return None };
        let Definition::Phi(block) = ssa.definition(value) else { return None };
        Some((
            block,
            ssa.incoming(value).iter().map(|it| it.from).zip(self.inputs(phi).iter().copied()),
        ))
    }
}
