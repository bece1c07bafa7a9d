//! Values and control flow for each thread of one block.

mod after_loop;
mod algebra;
mod cases;
mod condition;
mod evaluate;
mod form;
mod induction;
mod launch;
mod plan;
mod reach;
mod route;
mod set;
mod sets;
mod sums;
mod usual;
mod vectors;
mod walk;

use alloc::{vec, vec::Vec};

use hashbrown::HashSet;

use algebra::Algebra;
pub use condition::{Assumptions, Condition, Reach};
pub use form::Form;
pub use induction::Induction;
pub(crate) use launch::{Launch, Sample};
pub(super) use plan::Plan;
pub use route::Route;
pub use set::ThreadSet;
use sets::SetId;
use sums::Origin;
pub use sums::SumId;
pub use walk::Iterations;

use super::{Base, Bounds, Expr, ExprId, Op, ThreadBlock, Values, Variation, op::signed};
use crate::{
    flow::{BlockId, LoopId},
    syntax::StatementId,
};

/// Answers for each thread of a function's [block](ThreadBlock). It works on demand, and keeps what it finds.
///
/// Outside [`Threads::walk`], an answer about a loop holds for each of its iterations.
///
/// It assumes that index arithmetic does not wrap around where it adds a small known number to an unknown of 32 bits or
/// more, and then extends, shifts or compares the sum. Values with no symbolic part are exact.
///
/// Its work is bounded by a budget that grows with the function. Past that, new answers say only what the
/// [`Facts`](super::Facts) do, and [`Threads::is_over_budget`] holds.
pub struct Threads<'a> {
    values: &'a Values,
    plan: &'a Plan,
    block: ThreadBlock,
    algebra: Algebra,
    /// By expression, with the stamp of the iteration that it holds for.
    forms: Vec<Option<(u32, Form)>>,
    /// By block, likewise.
    arrivals: Vec<Option<(u32, Reach<SetId>)>>,
    /// From the outermost loop inwards.
    pins: Vec<walk::Pin>,
    /// The loops of which a walk has left iterations out.
    skipped: Vec<walk::Skip>,
    launch: Option<Launch>,
    /// The loops whose last iteration could not be found, and for how many it is being sought.
    unfinished: HashSet<LoopId>,
    finishing: usize,
    last_stamp: u32,
    depth: u32,
    put_off: Vec<Task>,
    steps: usize,
    budget: usize,
}

/// Work that was put off, so that the stack stays shallow.
#[derive(Clone, Copy)]
enum Task {
    Form(ExprId),
    Arrival(BlockId),
}

/// Says that a [`Task`] was put off. It is kept apart, so that a result stays small.
struct PutOff;

const MAX_DEPTH: u32 = 48;

/// A step evaluates one expression or edge, or 64 threads of a vector.
const BASE_BUDGET: usize = 400_000;
const BUDGET_PER_EXPRESSION: usize = 64;

/// The steps alone would allow 32 kB of vectors for each expression. This is more than the base budget can fill, and
/// fewer vectors than a [`Form`] can name.
const MAX_VECTOR_BYTES: usize = 200 << 20;

impl<'a> Threads<'a> {
    /// Starts with nothing evaluated.
    pub fn new(values: &'a Values) -> Self {
        Self::of_block(values, *values.block())
    }

    /// The same for one of the blocks that a function with no known shape may have.
    pub(crate) fn of_block(values: &'a Values, block: ThreadBlock) -> Self {
        let (expressions, blocks) = (values.ids().len(), values.structure.cfg.block_count());
        Self {
            values,
            plan: values.plan.get_or_init(|| Plan::new(values).into()),
            algebra: Algebra::new(&block, expressions),
            forms: vec![None; expressions],
            arrivals: vec![None; blocks],
            pins: Vec::new(),
            skipped: Vec::new(),
            launch: None,
            block,
            unfinished: HashSet::new(),
            finishing: 0,
            last_stamp: 0,
            depth: 0,
            put_off: Vec::new(),
            steps: 0,
            budget: BASE_BUDGET + BUDGET_PER_EXPRESSION * (expressions + blocks),
        }
    }

    /// The values that it evaluates.
    pub fn values(&self) -> &'a Values {
        self.values
    }

    /// The threads that it answers for.
    pub fn block(&self) -> &ThreadBlock {
        &self.block
    }

    /// Whether some answers say less than they could have.
    pub fn is_over_budget(&self) -> bool {
        let Algebra { vectors, sets, .. } = &self.algebra;
        self.steps + vectors.computed * vectors.threads.div_ceil(64) > self.budget
            || vectors.size_bytes() + sets.size_bytes() > MAX_VECTOR_BYTES
    }

    /// A value, for the threads that compute it.
    pub fn form(&mut self, expr: ExprId) -> Form {
        self.settle(|this| this.evaluate(expr))
    }

    /// An address, less the [`Base`] that it counts from. If it has none, or has been rounded, the offset is symbolic.
    pub fn offset(&mut self, address: ExprId) -> Form {
        let (form, values) = (self.form(address), self.values);
        let base = values.facts(address).pointer.and_then(|pointer| pointer.base);
        let sums = &self.algebra.sums;
        let is_base = |number: &u32| match (sums.unknown(*number).origin, base) {
            (Origin::Variable(symbol), Some(Base::Variable(wanted))) => symbol == wanted,
            (Origin::Value { expr, .. }, Some(Base::Parameter(symbol, at))) => {
                values.expr(expr) == Expr::Parameter(symbol, at)
            }
            _ => false,
        };
        let Some(number) = sums.terms(form.sum()).iter().map(|&(number, _)| number).find(is_base)
        else {
            return form;
        };
        let base = Form::of_sum(form.bits(), self.algebra.sums.of_number(number));
        self.apply(Op::Sub, &[form, base])
    }

    /// The result of an operation on forms, which must have the widths that it takes.
    pub fn apply(&mut self, op: Op, operands: &[Form]) -> Form {
        self.algebra.apply(op, operands)
    }

    /// One thread's known part of a form.
    #[inline]
    pub fn part(&self, form: Form, thread: usize) -> u64 {
        self.algebra.vectors.get(form.part(), thread)
    }

    /// The same, read with a sign.
    #[inline]
    pub(crate) fn signed_part(&self, form: Form, thread: usize) -> i64 {
        signed(form.bits(), self.part(form, thread))
    }

    /// The least and the greatest known part of a form among some threads, read with a sign.
    pub(crate) fn extremes(&self, form: Form, threads: &ThreadSet) -> Option<(i64, i64)> {
        self.algebra.vectors.extremes(form.part(), threads)
    }

    /// Each thread's known part of a form, in order.
    pub fn parts(&self, form: Form) -> impl ExactSizeIterator<Item = u64> + Clone {
        self.algebra.vectors.values(form.part())
    }

    /// What a form may be, for any thread.
    pub fn bounds(&self, form: Form) -> Bounds {
        self.algebra.bounds(form)
    }

    /// Whether a form may differ among threads.
    pub fn variation(&self, form: Form) -> Variation {
        self.algebra.traits(form).variation
    }

    /// Whether a form may change with the place where some variable lies.
    pub(crate) fn depends_on_address(&self, form: Form) -> bool {
        self.algebra.traits(form).is_address
    }

    /// The threads for which a predicate holds, and those for which it fails.
    pub fn condition(&mut self, predicate: ExprId) -> Condition {
        let form = self.form(predicate);
        let Condition { holds, fails } = self.algebra.condition(form);
        Condition { holds: self.algebra.sets.expand(holds), fails: self.algebra.sets.expand(fails) }
    }

    /// The threads that get to a block.
    pub fn reach(&mut self, block: BlockId) -> Reach {
        let reach = self.settle(|this| this.reach_block(block));
        self.algebra.sets.expand(reach)
    }

    /// The threads that get to an instruction of the function and pass its guard.
    pub fn running(&mut self, instruction: StatementId) -> Reach {
        let block = self.values.structure.cfg.block_of(instruction);
        let mut reach = block.map_or(Reach::none(), |it| self.settle(|this| this.reach_block(it)));
        if let Some(guard) = self.values.guard(instruction).filter(|_| !reach.is_none()) {
            let guard = self.form(guard);
            let passing = self.algebra.condition(guard).holds;
            reach = self.algebra.sets.both(reach, passing);
        }
        self.algebra.sets.expand(reach)
    }

    /// Whether the budget allows these steps.
    fn spend(&mut self, steps: usize) -> bool {
        self.steps += steps;
        !self.is_over_budget()
    }

    /// Does the work of a task, unless the stack is deep already.
    fn deeper<T>(
        &mut self,
        task: Task,
        work: impl FnOnce(&mut Self) -> Result<T, PutOff>,
    ) -> Result<T, PutOff> {
        if self.depth == MAX_DEPTH {
            self.put_off.push(task);
            return Err(PutOff);
        }
        self.depth += 1;
        let result = work(self);
        self.depth -= 1;
        result
    }

    /// Tries some work until nothing is put off. Each task that it puts off is done, and so cached, first.
    #[inline]
    fn settle<T>(&mut self, mut work: impl FnMut(&mut Self) -> Result<T, PutOff>) -> T {
        loop {
            match work(self) {
                Ok(result) => return result,
                Err(PutOff) => self.catch_up(),
            }
        }
    }

    #[cold]
    fn catch_up(&mut self) {
        let mut pending = core::mem::take(&mut self.put_off);
        while let Some(&task) = pending.last() {
            let outcome = match task {
                Task::Form(expr) => self.evaluate(expr).map(drop),
                Task::Arrival(block) => self.arrival(block).map(drop),
            };
            match outcome {
                Ok(()) => drop(pending.pop()),
                Err(PutOff) => pending.append(&mut self.put_off),
            }
        }
    }
}

/// The one item that all of these equal, if there is one.
fn only<T: PartialEq>(mut items: impl Iterator<Item = T>) -> Option<T> {
    let first = items.next()?;
    items.all(|item| item == first).then_some(first)
}
