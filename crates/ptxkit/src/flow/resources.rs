//! What a function takes of the GPU, as far as its PTX shows.

use alloc::{collections::BTreeMap, vec::Vec};

use hashbrown::HashMap;

use super::{CallGraph, Cfg, DefUse, Liveness, Pressure};
use crate::{
    Analysis, Diagnostic, Module, StateSpace,
    abi::{Layout, SharedLayouts, SharedMention},
    call_graph::Reach,
    limits::MAX_REACH_STEPS,
    lists::Lists,
    names::{Occurrence, SymbolId},
    syntax::{Function, Instruction},
};

/// Works out the [`Usage`] of the functions of one module.
#[derive(Debug)]
pub struct Resources<'a> {
    analysis: &'a Analysis,
    /// By node of the call graph.
    memory: Vec<Memory>,
}

#[derive(Clone, Copy, Default, Debug)]
struct Memory {
    shared_bytes: u64,
    has_dynamic_shared: bool,
    local_bytes: u64,
}

/// What a function takes. A kernel's memory includes that of all that ptxas links into it; a device function's is
/// its own.
///
/// ptxas may need less local memory, where it removes a variable, or more, where it spills.
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Usage<'m> {
    /// Its static shared memory, with padding. For a kernel, it is the figure of `ptxas -v`.
    pub shared_bytes: u64,
    /// Whether it uses a shared array whose size the launch gives.
    pub has_dynamic_shared: bool,
    /// The local variables that it uses, each function counted once.
    pub local_bytes: u64,
    /// The most that is live at once in the function itself; `None` if its control flow cannot be followed.
    pub peak: Option<Pressure>,
    /// How many of its own instructions have each opcode.
    pub opcodes: BTreeMap<&'m str, usize>,
    /// The same by whole name, such as `cp.async.bulk`.
    pub names: BTreeMap<&'m str, usize>,
}

impl<'a> Resources<'a> {
    /// Adds up the memory of each function, however long that takes. [`Self::within_limits`] suits untrusted input.
    pub fn new(module: &'a Module, analysis: &'a Analysis) -> Self {
        Self::add_up(module, analysis, usize::MAX).expect("there is no limit to reach")
    }

    /// The same as [`Self::new`], but it refuses a module that takes more than [`MAX_REACH_STEPS`].
    pub fn within_limits(module: &'a Module, analysis: &'a Analysis) -> Result<Self, Diagnostic> {
        Self::add_up(module, analysis, MAX_REACH_STEPS)
            .map_err(|kernel| SharedLayouts::too_many_steps(analysis.symbol(kernel).name))
    }

    fn add_up(
        module: &Module,
        analysis: &'a Analysis,
        most_steps: usize,
    ) -> Result<Self, SymbolId> {
        let calls = CallGraph::new(module, analysis);
        let (mut functions, mut locals) = (Vec::new(), Vec::new());
        for function in module.functions().filter(|it| it.is_definition()) {
            let Some(node) = analysis.resolve(function.name()).map(|it| it.symbol) else {
                continue;
            };
            let occurrences = analysis.occurrences_in(function.span());
            let is_local_use = |it: &&Occurrence| {
                !it.is_declaration() && analysis.symbol(it.symbol).space == Some(StateSpace::Local)
            };
            locals.extend(occurrences.iter().filter(is_local_use).map(|it| (node.0, it.symbol.0)));
            let mentions = occurrences.iter().filter_map(|it| shared_mention(module, analysis, it));
            functions.push((node, function, Vec::from_iter(mentions)));
        }
        locals.sort_unstable();
        locals.dedup();
        let locals = Lists::group(calls.symbols().len(), &locals);
        let place_locals = |start, symbols: &mut dyn Iterator<Item = &u32>| {
            symbols.fold(start, |end, &id| {
                local_layout(module, analysis, SymbolId(id)).place_after(end).end
            })
        };

        let functions: Vec<_> =
            functions.iter().map(|(node, it, mentions)| (*node, *it, &mentions[..])).collect();
        let layouts = SharedLayouts::new(&calls, &functions, &mut module.variables());
        let own_memory = |&node: &SymbolId| {
            let shared = layouts.of_function(node);
            let local_bytes = place_locals(0, &mut locals[node.0].iter());
            Memory {
                shared_bytes: shared.size_bytes,
                has_dynamic_shared: shared.dynamic.is_some(),
                local_bytes,
            }
        };
        let mut memory: Vec<_> = calls.symbols().iter().map(own_memory).collect();
        layouts.for_each_kernel(&calls, most_steps, &mut |kernel, shared| {
            let memory = &mut memory[kernel.index()];
            (memory.shared_bytes, memory.has_dynamic_shared) =
                (shared.size_bytes, shared.dynamic.is_some());
        })?;
        let mut of_callees = 0;
        Reach::new(&calls, &locals).for_each_kernel(
            most_steps,
            &mut |kernel, reached, is_new| {
                if is_new {
                    of_callees = place_locals(0, &mut reached.iter());
                }
                let mut own =
                    locals[kernel.0].iter().filter(|id| reached.binary_search(id).is_err());
                memory[kernel.index()].local_bytes = place_locals(of_callees, &mut own);
                0
            },
        )?;
        Ok(Self { analysis, memory })
    }

    /// What a kernel or a device function takes.
    pub fn usage<'m>(&self, function: Function<'m>) -> Usage<'m> {
        let Memory { shared_bytes, has_dynamic_shared, local_bytes } = self.memory(function);
        let InstructionCounts { opcodes, names } = count_instructions(function.instructions());
        Usage {
            shared_bytes,
            has_dynamic_shared,
            local_bytes,
            peak: self.peak(function),
            opcodes,
            names,
        }
    }

    /// [`Usage::shared_bytes`] alone, which is far quicker.
    pub fn shared_bytes(&self, function: Function<'_>) -> u64 {
        self.memory(function).shared_bytes
    }

    /// [`Usage::has_dynamic_shared`] alone, which is far quicker.
    pub fn has_dynamic_shared(&self, function: Function<'_>) -> bool {
        self.memory(function).has_dynamic_shared
    }

    fn memory(&self, function: Function<'_>) -> Memory {
        let node = self.analysis.resolve(function.name());
        node.and_then(|it| self.memory.get(it.symbol.index()).copied()).unwrap_or_default()
    }

    fn peak(&self, function: Function<'_>) -> Option<Pressure> {
        let (cfg, def_use) =
            (Cfg::new(self.analysis, function).ok()?, DefUse::new(self.analysis, function));
        Some(Liveness::new(&cfg, &def_use).ok()?.peak(&cfg, &def_use))
    }
}

fn shared_mention(
    module: &Module,
    analysis: &Analysis,
    occurrence: &Occurrence,
) -> Option<SharedMention> {
    let symbol = analysis.symbol(occurrence.symbol);
    let variable =
        module.variable(symbol.variable.filter(|_| symbol.space == Some(StateSpace::Shared))?);
    Some(match occurrence.is_declaration() {
        true => SharedMention::declaration(variable),
        false => SharedMention::using(
            variable,
            occurrence.span,
            occurrence.index(),
            symbol.function.is_some(),
        ),
    })
}

/// The room that a `.local` variable takes, or all the members of a range.
fn local_layout(module: &Module, analysis: &Analysis, id: SymbolId) -> Layout {
    let symbol = analysis.symbol(id);
    let one = symbol
        .variable
        .map_or(Layout { size_bytes: 0, align_bytes: 1 }, |id| module.variable(id).layout());
    Layout { size_bytes: one.size_bytes.saturating_mul(symbol.count.unwrap_or(1).into()), ..one }
}

/// How many instructions there are of each kind.
#[derive(Clone, Default, Debug)]
pub struct InstructionCounts<'m> {
    /// By opcode, such as `cp`.
    pub opcodes: BTreeMap<&'m str, usize>,
    /// By whole name, such as `cp.async.bulk`.
    pub names: BTreeMap<&'m str, usize>,
}

/// Counts instructions by their kind.
pub fn count_instructions<'m>(
    instructions: impl Iterator<Item = Instruction<'m>>,
) -> InstructionCounts<'m> {
    let [mut opcodes, mut names] = [BTreeMap::new(), BTreeMap::new()];
    for (instruction, count) in by_mnemonic(instructions) {
        *opcodes.entry(instruction.mnemonic().opcode()).or_default() += count;
        *names.entry(instruction.name()).or_default() += count;
    }
    InstructionCounts { opcodes, names }
}

/// The first instruction with each mnemonic, and how many have it.
pub(crate) fn by_mnemonic<'m>(
    instructions: impl Iterator<Item = Instruction<'m>>,
) -> impl Iterator<Item = (Instruction<'m>, usize)> {
    let mut counts = HashMap::new();
    instructions.for_each(|it| counts.entry(it.mnemonic().id()).or_insert((it, 0)).1 += 1);
    counts.into_values()
}
