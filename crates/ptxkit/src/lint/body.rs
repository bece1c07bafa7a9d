//! One function, with the analyses that the lints share.

use alloc::{boxed::Box, string::String, vec::Vec};
use core::cell::{Cell, OnceCell, RefCell, RefMut};

use super::{addressed::Addressed, fitting_block, trace::Traces};
use crate::{
    Analysis, Module,
    flow::{BlockId, Cfg, DefUse},
    isa::Direction,
    meaning::{RegisterId, Resolved, ResolvedInstruction, Resolver},
    names::SymbolId,
    syntax::{Function, Header, StatementId},
    values::{ExprId, Structure, ThreadBlock, ThreadSet, Threads, Values},
    warp_cost::Patterns,
};

/// What a lint reads. The function is valid.
pub(super) struct Body<'a> {
    pub module: &'a Module,
    pub header: &'a Header<'a>,
    pub analysis: &'a Analysis,
    pub function: Function<'a>,
    pub resolver: &'a Resolver,
    pub cfg: &'a Cfg,
    pub def_use: &'a DefUse,
    pub values: &'a Values,
    /// That of the values, unless it is [fitted](Self::in_fitting_block).
    pub block: ThreadBlock,
    fitted: OnceCell<Option<Box<Self>>>,
    effectful: OnceCell<Vec<ResolvedInstruction<'a>>>,
    synchronizing: OnceCell<Vec<ResolvedInstruction<'a>>>,
    addressed: OnceCell<Vec<Addressed<'a>>>,
    threads: OnceCell<RefCell<Threads<'a>>>,
    traces: OnceCell<RefCell<Traces<'a>>>,
    patterns: OnceCell<Patterns<'a>>,
    has_given_up: Cell<bool>,
}

impl<'a> Body<'a> {
    pub fn new(
        module: &'a Module,
        header: &'a Header<'a>,
        analysis: &'a Analysis,
        function: Function<'a>,
        values: &'a Values,
    ) -> Self {
        let Structure { resolver, cfg, def_use, .. } = values.structure();
        Self {
            module,
            header,
            analysis,
            function,
            resolver,
            cfg,
            def_use,
            values,
            block: *values.block(),
            fitted: OnceCell::new(),
            effectful: OnceCell::new(),
            synchronizing: OnceCell::new(),
            addressed: OnceCell::new(),
            threads: OnceCell::new(),
            traces: OnceCell::new(),
            patterns: OnceCell::new(),
            has_given_up: Cell::new(false),
        }
    }

    pub fn with_patterns(self, patterns: Patterns<'a>) -> Self {
        Self { patterns: patterns.into(), ..self }
    }

    /// The same function in the block that its shared arrays fit, if it has no other; or else itself.
    pub fn in_fitting_block(&self) -> &Self {
        let fitted = self.fitted.get_or_init(|| {
            let block = fitting_block::guess(self)?;
            let plain =
                Self::new(self.module, self.header, self.analysis, self.function, self.values);
            let effectful = self.effectful.clone();
            let fitted = Box::new(Self { block, effectful, ..plain });
            fitting_block::is_confirmed(&fitted).then_some(fitted)
        });
        fitted.as_deref().unwrap_or(self)
    }

    /// What each access costs a warp.
    pub fn patterns(&self) -> &Patterns<'a> {
        self.patterns.get_or_init(|| Patterns::new(self.analysis, self.function, self.values))
    }

    /// The instructions that access memory or are [synchronizing](Self::synchronizing), in source order.
    pub fn effectful(&self) -> &[ResolvedInstruction<'a>] {
        self.effectful.get_or_init(|| {
            let ids = self.values.effectful();
            let mut all = Vec::with_capacity(ids.len());
            all.extend(ids.iter().filter_map(|&id| self.resolve(id)));
            all
        })
    }

    /// The calls, and the instructions that start work, order it, or need other threads.
    pub fn synchronizing(&self) -> &[ResolvedInstruction<'a>] {
        self.synchronizing.get_or_init(|| {
            self.effectful().iter().copied().filter(|it| it.is_synchronizing()).collect()
        })
    }

    /// Its accesses to memory through an address, in source order.
    pub fn addressed(&self) -> &[Addressed<'a>] {
        self.addressed.get_or_init(|| Addressed::all(self))
    }

    /// The values for each thread. The lints share them, one at a time.
    pub fn threads(&self) -> RefMut<'_, Threads<'a>> {
        self.threads
            .get_or_init(|| RefCell::new(Threads::of_block(self.values, self.block)))
            .borrow_mut()
    }

    /// What the block does to shared memory in a few launches. The lints share them too.
    pub fn traces(&self) -> RefMut<'_, Traces<'a>> {
        self.traces.get_or_init(|| RefCell::new(Traces::of_accesses(self))).borrow_mut()
    }

    /// Every thread that is followed.
    pub fn all_threads(&self) -> ThreadSet {
        self.block.threads()
    }

    /// The threads that run an instruction for some input.
    pub fn may_run(&self, instruction: StatementId) -> ThreadSet {
        self.threads().running(instruction).may
    }

    pub fn resolve(&self, instruction: StatementId) -> Option<ResolvedInstruction<'a>> {
        self.resolver.instruction(self.module.statement(instruction).as_instruction()?)
    }

    /// Whether every path from `earlier` to the function's end passes `later`.
    pub fn post_dominates(&self, later: BlockId, earlier: BlockId) -> bool {
        self.values.structure().control.post_dominators().dominates(later, earlier)
    }

    /// The value of a constant or a register that an instruction reads.
    pub fn value_in(
        &self,
        instruction: &ResolvedInstruction<'_>,
        value: Resolved<'_>,
    ) -> Option<ExprId> {
        let is_it = |other: Resolved<'_>| match (value, other) {
            (Resolved::Constant(one), Resolved::Constant(other)) => one == other,
            (Resolved::Register(one), Resolved::Register(other)) => one == other,
            _ => false,
        };
        let sources = instruction.operands().filter(|it| it.direction == Direction::In);
        sources.filter(|it| is_it(it.value)).find_map(|it| self.values.of(it.operand))
    }

    /// The same as a number, if it is the same in every run.
    pub fn constant_in(
        &self,
        instruction: &ResolvedInstruction<'_>,
        value: Resolved<'_>,
    ) -> Option<u64> {
        self.values.constant(self.value_in(instruction, value)?)
    }

    /// What a message calls a variable: the last part of its name in the source, if it is mangled.
    pub fn name_of(&self, symbol: SymbolId) -> String {
        let name = String::from_utf8_lossy(self.module.text(self.analysis.symbol(symbol).name));
        let function = self.function.name();
        let parameter = name.strip_prefix(function.as_str()).and_then(|it| it.strip_prefix('_'));
        if let Some(parameter) = parameter.filter(|it| name.starts_with("_Z") && !it.is_empty()) {
            return parameter.into();
        }
        let demangled = crate::demangle(&name);
        demangled.as_deref().and_then(|it| it.rsplit("::").next()).unwrap_or(&name).into()
    }

    pub fn register_name(&self, register: RegisterId) -> String {
        self.resolver.register(register).name(self.module)
    }

    pub fn thread_name(&self, thread: usize) -> String {
        self.block.thread_name(thread)
    }

    /// Notes that a lint stopped early, so that the function is not called clean.
    pub fn give_up(&self) {
        self.has_given_up.set(true);
    }

    /// Whether races were looked for, but in one warp at most.
    pub fn lacks_block(&self) -> bool {
        self.block.shape().is_none() && self.traces.get().is_some_and(|it| !it.borrow().is_empty())
    }

    /// So many steps for one search, which [gives up](Self::give_up) when they are spent.
    pub fn budget(&self, steps: usize) -> Budget<'_> {
        Budget { steps_left: steps, has_given_up: &self.has_given_up }
    }

    pub fn is_over_budget(&self) -> bool {
        self.has_given_up.get()
            || self.fitted.get().and_then(Option::as_ref).is_some_and(|it| it.is_over_budget())
            || self.patterns.get().is_some_and(|it| it.is_over_budget)
            || self.threads.get().is_some_and(|it| it.borrow().is_over_budget())
    }
}

/// A bound on the work of one search.
pub(super) struct Budget<'b> {
    steps_left: usize,
    has_given_up: &'b Cell<bool>,
}

impl Budget<'_> {
    /// `None` if fewer steps are left.
    pub fn spend(&mut self, steps: usize) -> Option<()> {
        let left = self.steps_left.checked_sub(steps);
        self.steps_left = left.unwrap_or(0);
        self.has_given_up.update(|before| before || left.is_none());
        left.map(drop)
    }
}
