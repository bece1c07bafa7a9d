//! From expressions to forms, on demand.

use alloc::vec::Vec;

use super::{
    Condition, Form, PutOff, Reach, Task, Threads,
    algebra::Algebra,
    only,
    sets::SetId,
    sums::{Origin, Traits, Unknown},
    vectors::Part,
};
use crate::{
    flow::{BlockId, Definition},
    isa::SpecialRegister,
    values::{Base, Bounds, Expr, ExprId, Op, Variation, WARP_SIZE},
};

/// An operand of a phi, and the threads that come with it.
type Choice = (Reach<SetId>, Form);

impl Threads<'_> {
    #[inline]
    pub(super) fn evaluate(&mut self, id: ExprId) -> Result<Form, PutOff> {
        let iteration = self.stamp(self.values.home(id));
        match self.forms[id.index()] {
            Some((stamp, form)) if stamp == iteration => Ok(form),
            _ => self.evaluate_anew(id, iteration),
        }
    }

    #[inline(never)]
    fn evaluate_anew(&mut self, id: ExprId, iteration: u32) -> Result<Form, PutOff> {
        let (origin, facts) = (Origin::Value { expr: id, iteration }, self.values.facts(id));
        let form = match facts.bounds.as_constant() {
            Some(value) => Some(Form::constant(facts.bounds.bits(), value)),
            None if self.spend(1) => {
                self.deeper(Task::Form(id), |this| this.compute(id, origin))?
            }
            None => None,
        };
        let form = form.unwrap_or_else(|| self.leaf(id, origin));
        self.forms[id.index()] = Some((iteration, form));
        Ok(form)
    }

    /// `None` if there is no more to tell than its facts.
    fn compute(&mut self, id: ExprId, origin: Origin) -> Result<Option<Form>, PutOff> {
        let (values, inputs) = (self.values, self.values.inputs(id));
        let bits = values.facts(id).bounds.bits();
        if let Some(given) = self.launch.as_mut().and_then(|it| it.value_of(values.expr(id), bits))
        {
            return Ok(Some(given));
        }
        if let Some(number) = self.thread_number(id) {
            return Ok(Some(number));
        }
        Ok(match values.expr(id) {
            Expr::Apply(op) => {
                let mut operands = [Form::constant(1, 0); 3];
                // A known condition spares the other side.
                if op == Op::Select
                    && let Some(holds) = self.evaluate(inputs[2])?.as_constant()
                {
                    return self.evaluate(inputs[usize::from(holds == 0)]).map(Some);
                }
                for (operand, &input) in operands.iter_mut().zip(inputs) {
                    *operand = self.evaluate(input)?;
                }
                Some(self.algebra.apply(op, &operands[..inputs.len()]))
            }
            Expr::Special(register, axis) => self.special(register, axis.into()).map(Form::from),
            Expr::Variable(symbol) => {
                let bounds = values.facts(id).bounds;
                let wide =
                    Bounds::multiple_of(64, 1 << bounds.known_bits().trailing_zeros().min(63));
                let traits = Traits { is_address: true, ..Traits::NONE };
                let unknown = Unknown {
                    origin: Origin::Variable(symbol),
                    bounds: wide,
                    traits,
                    condition: None,
                };
                Some(Form::of_sum(bounds.bits(), self.algebra.sums.of_unknown(unknown)))
            }
            Expr::ToGeneric(_) | Expr::FromGeneric(_) => {
                Some(self.evaluate(inputs[0])?).filter(|it| !it.is_known() || self.launch.is_some())
            }
            Expr::Shuffle => {
                let (value, lane) = (self.evaluate(inputs[0])?, self.evaluate(inputs[1])?);
                self.algebra.shuffle(value, lane)
            }
            Expr::Phi(phi) => match values.structure.ssa.definition(phi) {
                Definition::Phi(block) if values.structure.is_irreducible(block) => None,
                Definition::Phi(block) => match values.structure.loop_at(block) {
                    Some(header_of) => self.carried(id, header_of)?,
                    None => self.merge(id, origin, |_| true)?,
                },
                _ => None,
            },
            Expr::AfterLoop(left) => self.after_loop(left, inputs[0], inputs[1])?,
            _ => None,
        })
    }

    fn special(&mut self, register: SpecialRegister, axis: usize) -> Option<Part> {
        let (block, vectors) = (&self.block, &mut self.algebra.vectors);
        let position = |thread| block.position(thread).map(|it| u64::from(it[axis]));
        match register {
            SpecialRegister::Tid => {
                position(0).map(|_| vectors.tabulate(32, |_, it| position(it).unwrap_or(0)))
            }
            SpecialRegister::Ntid => {
                block.shape().map(|shape| Part::constant(32, shape[axis].into()))
            }
            SpecialRegister::Laneid => {
                Some(vectors.tabulate(32, |_, thread| (thread % WARP_SIZE) as u64))
            }
            _ => None,
        }
    }

    /// An unknown with the facts of an expression.
    fn leaf(&mut self, id: ExprId, origin: Origin) -> Form {
        let facts = self.values.facts(id);
        let is_position = matches!(self.values.expr(id), Expr::Special(register, _) if register != SpecialRegister::Ntid);
        let is_address = facts.pointer.is_some_and(|it| matches!(it.base, Some(Base::Variable(_))));
        let is_iterated = self.values.home(id).is_some();
        let traits = Traits {
            variation: facts.variation(),
            is_input: !is_position,
            is_address,
            is_iterated,
            is_own_input: !is_position && facts.variation() == Variation::ByThread,
        };
        self.unknown(id, origin, self.usual_bounds(self.values.expr(id), facts.bounds), traits)
    }

    fn unknown(&mut self, id: ExprId, origin: Origin, bounds: Bounds, traits: Traits) -> Form {
        // A predicate that comes through a phi may hide any comparison.
        let is_hidden =
            bounds.bits() == 1 && matches!(self.values.expr(id), Expr::Phi(_) | Expr::AfterLoop(_));
        let condition = is_hidden.then(|| Condition::any_outcome(traits, true));
        self.algebra.unknown(Unknown { origin, bounds, traits, condition })
    }

    /// The value of a phi for the threads that come on some of its edges.
    pub(super) fn merge(
        &mut self,
        phi: ExprId,
        origin: Origin,
        is_wanted: impl Fn(Option<BlockId>) -> bool,
    ) -> Result<Option<Form>, PutOff> {
        let Some((block, operands)) = self.values.phi_operands(phi) else { return Ok(None) };
        let operands = operands.filter(|&(from, _)| is_wanted(from));
        if let Some(same) = only(operands.clone().map(|(_, input)| input)) {
            return self.evaluate(same).map(Some);
        }
        let mut choices: Vec<Choice> = Vec::new();
        for (from, input) in operands {
            let reach = match from {
                Some(from) => self.edge(from, block)?,
                None => self.start(),
            };
            if !reach.is_none() {
                choices.push((reach, self.evaluate(input)?));
            }
        }
        let forms = choices.iter().map(|&(_, form)| form);
        let Some(common) = forms.clone().reduce(Algebra::common_part) else { return Ok(None) };
        if let Some(same) = only(forms) {
            return Ok(Some(same));
        }
        choices.iter_mut().for_each(|(_, form)| *form = Algebra::without(*form, common));
        let rest = match self.blend(&choices) {
            Some(blended) => blended,
            None => {
                let structure = &self.values.structure;
                let branches = match self.values.inputs(phi).last() {
                    // The choice among a loop's latches may depend on its phis.
                    Some(&it)
                        if structure
                            .loop_at(block)
                            .is_some_and(|id| structure.loops.get(id).latches.len() > 1) =>
                    {
                        self.values.facts(it).variation()
                    }
                    Some(&it) => self.choice_variation(it)?,
                    None => Variation::ByThread,
                };
                self.any_of(phi, origin, &choices, branches)
            }
        };
        Ok(Some(if common.as_constant().is_some() {
            rest
        } else {
            self.algebra.apply(Op::Add, &[common, rest])
        }))
    }

    /// Each thread's own choice, if the forms are known and no thread may come in two ways.
    fn blend(&mut self, choices: &[Choice]) -> Option<Form> {
        let (sets, mut seen) = (&mut self.algebra.sets, SetId::EMPTY);
        for (reach, form) in choices {
            let is_apart = form.is_known() && sets.intersection(seen, reach.may) == SetId::EMPTY;
            seen = is_apart.then(|| sets.union(seen, reach.may))?;
        }
        let (&(_, first), rest) = choices.split_first()?;
        Some(rest.iter().fold(first, |blended, (reach, form)| {
            let is_chosen = self.algebra.predicate(reach.may);
            self.algebra.apply(Op::Select, &[*form, blended, is_chosen])
        }))
    }

    fn any_of(
        &mut self,
        phi: ExprId,
        origin: Origin,
        choices: &[Choice],
        branches: Variation,
    ) -> Form {
        let (mut bounds, mut traits) =
            (self.algebra.bounds(choices[0].1), Traits { is_input: true, ..Traits::NONE });
        for &(Reach { variation, .. }, form) in choices {
            bounds = bounds.join(self.algebra.bounds(form));
            traits = traits.join(self.algebra.traits(form));
            traits.variation = traits.variation.max(variation.min(branches));
        }
        self.unknown(phi, origin, bounds, traits)
    }
}
