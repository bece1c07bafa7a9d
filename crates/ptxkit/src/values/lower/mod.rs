//! Turns a function in SSA form into expressions.

mod control;
mod integer;
mod operands;
mod other;

use alloc::{vec, vec::Vec};

use super::{Expr, ExprId, Op, Structure, Variation, graph::Graph};
use crate::{
    Analysis, Module,
    flow::{AccessKind, BlockId, Definition, LoopId, ValueId},
    isa::Family,
    meaning::RegisterId,
    syntax::{Function, Instruction, StatementId},
};

/// The expressions of a function, and where its text holds them.
#[derive(Debug, Default)]
pub(super) struct Lowered {
    pub graph: Graph,
    /// By SSA value. The value at entry has one only if something reads it.
    pub values: Vec<Option<ExprId>>,
    pub first_operand: usize,
    /// By node of the syntax tree, from `first_operand` on.
    pub operands: Vec<Option<ExprId>>,
    pub first_statement: usize,
    /// By statement, from `first_statement` on: the predicate under which it runs.
    pub guards: Vec<Option<ExprId>>,
    /// By block: the index of the `brx.idx` that ends it.
    pub switches: Vec<Option<ExprId>>,
    /// By loop: something that varies as the number of its iterations does.
    pub iteration_choices: Vec<ExprId>,
    /// Noted here, so that no lint has to match every instruction with its form again.
    pub effectful: Vec<StatementId>,
    /// Which dimensions of `%tid` or `%ntid` are read.
    pub read_axes: [bool; 3],
}

struct Lowering<'a> {
    module: &'a Module,
    analysis: &'a Analysis,
    function: Function<'a>,
    structure: &'a Structure,
    out: Lowered,
    block: BlockId,
    /// By register, what the current instruction reads from it.
    sources: Vec<ExprId>,
    /// All that the current instruction reads.
    inputs: Vec<ExprId>,
    /// The results of the current instruction that are followed.
    results: Vec<(RegisterId, ExprId)>,
}

pub(super) fn lower(
    module: &Module,
    analysis: &Analysis,
    function: Function<'_>,
    structure: &Structure,
) -> Lowered {
    let Structure { cfg, ssa, resolver, dominators, .. } = structure;
    let statement = function.statement();
    let mut out = Lowered {
        graph: Graph::with_capacity(ssa.ids().len() - resolver.registers().len()),
        values: vec![None; ssa.ids().len()],
        first_operand: statement.data().first_node as usize,
        operands: vec![None; resolver.node_count()],
        first_statement: statement.id().index(),
        guards: vec![None; statement.data().descendants() as usize + 1],
        switches: vec![None; cfg.block_count()],
        ..Lowered::default()
    };
    // An invalid instruction may mention a register that data flow does not see it read.
    let unknown = out.graph.add(Expr::Opaque(Variation::ByThread), 64, None, &[]);
    let (block, sources) = (BlockId::new(0), vec![unknown; resolver.registers().len()]);
    let mut lowering = Lowering {
        module,
        analysis,
        function,
        structure,
        out,
        block,
        sources,
        inputs: Vec::new(),
        results: Vec::new(),
    };
    lowering.start_loops();
    let unreachable = cfg.blocks().filter(|&block| !dominators.contains(block));
    for block in structure.order().iter().copied().chain(unreachable) {
        lowering.block = block;
        lowering.start_phis();
        for &id in cfg.instructions(block) {
            module
                .statement(id)
                .as_instruction()
                .into_iter()
                .for_each(|it| lowering.instruction(it));
        }
    }
    lowering.complete_control();
    lowering.out.graph.finish();
    lowering.out.effectful.sort();
    lowering.out
}

impl<'a> Lowering<'a> {
    fn instruction(&mut self, instruction: Instruction<'a>) {
        let Structure { def_use, ssa, resolver, .. } = self.structure;
        let id = instruction.statement().id();
        let accesses = def_use.accesses(id).iter().zip(ssa.values(id));
        self.inputs.clear();
        for (access, &value) in accesses.clone().filter(|(it, _)| it.kind == AccessKind::Read) {
            let source = self.read(value);
            self.sources[access.register.index()] = source;
            self.inputs.push(source);
        }
        let guard = resolver.guard(instruction).map(|(predicate, runs_if)| {
            let predicate = self.resized(self.sources[predicate.index()], 1);
            if runs_if { predicate } else { self.not(predicate) }
        });
        if let Some(guard) = guard {
            self.out.guards[id.index() - self.out.first_statement] = Some(guard);
        }

        let resolved = resolver.instruction(instruction);
        self.results.clear();
        if let Some(resolved) = &resolved {
            if !resolved.reading().facts().accesses.is_empty() || resolved.is_synchronizing() {
                self.out.effectful.push(id);
            }
            self.lower_sources(resolved);
            if resolved.reading().family() != Family::Float {
                let kind = resolved.reading().kind();
                self.integer(&kind).or_else(|| self.other(&kind));
            }
        }
        let mut cause = None;
        for (access, &value) in accesses.filter(|(it, _)| it.kind != AccessKind::Read) {
            let bits = self.width(access.register);
            let mut result = match self.results.iter().rfind(|(it, _)| *it == access.register) {
                Some(&(_, result)) => result,
                None => self.unfollowed(resolved.as_ref(), bits, &mut cause),
            };
            if let Definition::Write { previous: Some(previous), .. } = ssa.definition(value) {
                let condition = guard.unwrap_or_else(|| self.opaque(1, Variation::ByThread, &[]));
                let previous = self.read(previous);
                result = self.apply(Op::Select, &[result, previous, condition]);
            }
            self.out.values[value.index()] = Some(result);
            self.sources[access.register.index()] = result;
        }
        resolved.into_iter().for_each(|resolved| self.note_results(&resolved));
    }

    /// An SSA value, as the current block sees it.
    fn read(&mut self, value: ValueId) -> ExprId {
        let mut expr = self.out.values[value.index()].unwrap_or_else(|| {
            let bits = self.width(self.structure.ssa.register(value));
            let at_entry = self.out.graph.add(Expr::Opaque(Variation::ByThread), bits, None, &[]);
            *self.out.values[value.index()].insert(at_entry)
        });
        while let Some(left) = self.out.graph.node(expr).home
            && !self.structure.is_in(self.block, left)
        {
            let (bits, choice) = (self.bits(expr), self.out.iteration_choices[left.index()]);
            expr = self.out.graph.share(Expr::AfterLoop(left), bits, &[expr, choice]);
            self.out.graph.nodes[expr.index()].home = self.structure.loops.get(left).parent;
        }
        expr
    }

    /// Only the low 64 bits of a wider register are followed.
    fn width(&self, register: RegisterId) -> u8 {
        self.structure.resolver.register(register).ty.map_or(1, |ty| ty.bits().clamp(1, 64) as u8)
    }

    fn home(&self) -> Option<LoopId> {
        self.structure.loops.innermost(self.block)
    }

    fn opaque(&mut self, bits: u8, variation: Variation, inputs: &[ExprId]) -> ExprId {
        let home = self.home();
        self.out.graph.add(Expr::Opaque(variation), bits, home, inputs)
    }

    fn bits(&self, expr: ExprId) -> u8 {
        self.out.graph.node(expr).bits
    }

    fn apply(&mut self, op: Op, inputs: &[ExprId]) -> ExprId {
        self.out.graph.apply(op, inputs)
    }

    /// An operation whose second operand is a constant as wide as the first.
    fn apply_constant(&mut self, op: Op, a: ExprId, constant: u64) -> ExprId {
        let constant = self.out.graph.constant(self.bits(a), constant);
        self.apply(op, &[a, constant])
    }

    fn not(&mut self, a: ExprId) -> ExprId {
        self.apply_constant(Op::Xor, a, u64::MAX)
    }

    fn resized(&mut self, a: ExprId, bits: u8) -> ExprId {
        if self.bits(a) == bits {
            a
        } else {
            self.apply(Op::Resize(super::Sign::Unsigned, bits), &[a])
        }
    }
}
