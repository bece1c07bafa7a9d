//! The threads for which a predicate holds, or which get to some place, as far as that can be told.

use super::{
    Form, ThreadSet,
    algebra::Algebra,
    sets::{SetId, Sets},
    sums::{Origin, Traits},
};
use crate::values::{Op, Sign, Variation, op::signed};

/// The threads that get to a place, or for which a predicate has one outcome.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Reach<Set = ThreadSet> {
    /// No other thread gets there, whatever the input.
    pub may: Set,
    /// These get there if loops end, and if the unknown conditions that the whole block shares allow it. A bound on the
    /// thread's index in the grid counts as one of those, since a large input lets whole blocks pass it.
    pub surely: Set,
    /// Which threads may part on the way there.
    pub variation: Variation,
    /// What kinds of unknown condition lie on the way.
    pub assumptions: Assumptions,
}

/// The kinds of condition, of those whose outcome is unknown, that something depends on.
#[derive(Clone, Copy, PartialEq, Eq, Default, Debug)]
#[non_exhaustive]
pub struct Assumptions {
    /// There is one.
    pub is_conditional: bool,
    /// One compares an input with a known number, as `n > 3` and `tid < n` do, or lets a loop go on. Callers may never
    /// pass so large an input. A test for zero does not count.
    pub bounds_input: bool,
    /// One may pick any threads, and not just those on one side of a bound.
    pub picks_threads: bool,
    /// One is an equation in the thread's index, such as `tid == k`, and so may hold for few threads in any launch.
    pub singles_out: bool,
    /// One depends on where a variable lies.
    pub tests_address: bool,
}

/// The two outcomes of a predicate.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Condition<Set = ThreadSet> {
    /// Where it is true.
    pub holds: Reach<Set>,
    /// Where it is false.
    pub fails: Reach<Set>,
}

impl Assumptions {
    /// Nothing is known, so nor that few threads pass.
    pub(super) const ALL: Self = Self {
        is_conditional: true,
        bounds_input: true,
        picks_threads: true,
        singles_out: false,
        tests_address: true,
    };

    fn join(self, other: Self) -> Self {
        Self {
            is_conditional: self.is_conditional || other.is_conditional,
            bounds_input: self.bounds_input || other.bounds_input,
            picks_threads: self.picks_threads || other.picks_threads,
            singles_out: self.singles_out || other.singles_out,
            tests_address: self.tests_address || other.tests_address,
        }
    }
}

impl<Set: Copy + Eq + Default> Reach<Set> {
    /// The threads that get there, if they are the same for every input.
    pub fn exactly(&self) -> Option<Set> {
        (self.may == Set::default() || self.may == self.surely && !self.assumptions.is_conditional)
            .then_some(self.may)
    }
}

impl Reach<SetId> {
    pub(super) fn known(threads: SetId, variation: Variation) -> Self {
        Self { may: threads, surely: threads, variation, assumptions: Assumptions::default() }
    }

    pub(super) fn none() -> Self {
        Self::known(SetId::EMPTY, Variation::Uniform)
    }

    pub(super) fn unknown(variation: Variation, assumptions: Assumptions) -> Self {
        Self {
            may: SetId::ALL,
            surely: if variation == Variation::Uniform { SetId::ALL } else { SetId::EMPTY },
            variation,
            assumptions: Assumptions { is_conditional: true, ..assumptions },
        }
    }

    /// Nothing is known of who gets there.
    pub(super) fn anyone() -> Self {
        Self::unknown(Variation::ByThread, Assumptions::ALL)
    }

    pub(super) fn is_none(&self) -> bool {
        self.may == SetId::EMPTY
    }

    fn with(self, other: Self, may: SetId, surely: SetId) -> Self {
        let variation = self.variation.max(other.variation);
        Self { may, surely, variation, assumptions: self.assumptions.join(other.assumptions) }
    }
}

impl Sets {
    /// The threads that pass both.
    #[inline]
    pub fn both(&mut self, a: Reach<SetId>, b: Reach<SetId>) -> Reach<SetId> {
        a.with(b, self.intersection(a.may, b.may), self.intersection(a.surely, b.surely))
    }

    /// The threads that pass either.
    #[inline]
    pub fn either(&mut self, a: Reach<SetId>, b: Reach<SetId>) -> Reach<SetId> {
        let may = self.union(a.may, b.may);
        let covers = |a: Reach<SetId>, b: Reach<SetId>| b.is_none() || a.exactly() == Some(may);
        match () {
            () if covers(a, b) => a,
            () if covers(b, a) => b,
            () => a.with(b, may, self.union(a.surely, b.surely)),
        }
    }

    /// Leaves out the threads that are not in a set.
    fn restrict(&mut self, reach: &mut Reach<SetId>, threads: SetId) {
        reach.may = self.intersection(reach.may, threads);
        reach.surely = self.intersection(reach.surely, threads);
    }

    /// The outcomes of `a` where `test` holds, and those of `b` where it fails.
    fn choose(
        &mut self,
        test: Condition<SetId>,
        [a, b]: [Condition<SetId>; 2],
    ) -> Condition<SetId> {
        let mut outcome = |a, b| {
            let (first, second) = (self.both(test.holds, a), self.both(test.fails, b));
            self.either(first, second)
        };
        Condition { holds: outcome(a.holds, b.holds), fails: outcome(a.fails, b.fails) }
    }

    /// The same with its threads spelled out.
    #[inline]
    pub fn expand(&self, reach: Reach<SetId>) -> Reach {
        let Reach { may, surely, variation, assumptions } = reach;
        Reach { may: self[may], surely: self[surely], variation, assumptions }
    }
}

impl Condition<SetId> {
    pub(super) fn any_outcome(traits: Traits, bounds_input: bool) -> Self {
        let assumptions = Assumptions {
            is_conditional: true,
            bounds_input,
            picks_threads: traits.variation > Variation::Uniform,
            singles_out: false,
            tests_address: traits.is_address,
        };
        let either = Reach::unknown(traits.variation, assumptions);
        Self { holds: either, fails: either }
    }

    fn negated(self) -> Self {
        Self { holds: self.fails, fails: self.holds }
    }
}

impl Algebra {
    pub fn condition(&mut self, predicate: Form) -> Condition<SetId> {
        if predicate.is_known() {
            let Self { vectors, sets, holders, .. } = self;
            let holds = match predicate.as_constant() {
                Some(0) => SetId::EMPTY,
                Some(_) => SetId::ALL,
                None => *holders
                    .entry(predicate.part())
                    .or_insert_with(|| sets.intern(&vectors.nonzero(predicate.part()))),
            };
            let known = |threads| Reach::known(threads, vectors.variation(predicate.part()));
            return Condition { holds: known(holds), fails: known(sets.complement(holds)) };
        }
        let stored = self.sums.as_unknown(predicate.sum()).and_then(|it| it.condition);
        stored.unwrap_or_else(|| Condition::any_outcome(self.traits(predicate), false))
    }

    /// The predicate that holds for these threads.
    pub fn predicate(&mut self, threads: SetId) -> Form {
        let Self { vectors, sets, predicates, .. } = self;
        let tabulate = || vectors.tabulate(1, |_, thread| sets[threads].contains(thread).into());
        match threads {
            SetId::EMPTY | SetId::ALL => Form::constant(1, (threads == SetId::ALL).into()),
            _ => (*predicates.entry(threads).or_insert_with(tabulate)).into(),
        }
    }

    /// The condition of an operation that gives a predicate.
    pub fn condition_of(
        &mut self,
        op: Op,
        [a, b, c]: [Form; 3],
        traits: Traits,
    ) -> Condition<SetId> {
        let [first, second] = match op {
            Op::Equal | Op::Less(_) if a.bits() > 1 => return self.comparison(op, a, b, traits),
            Op::And | Op::Or | Op::Xor | Op::Select => [a, b].map(|it| self.condition(it)),
            _ => return Condition::any_outcome(traits, true),
        };
        let mut both = |a: Condition<SetId>, b: Condition<SetId>| Condition {
            holds: self.sets.both(a.holds, b.holds),
            fails: self.sets.either(a.fails, b.fails),
        };
        match op {
            Op::And => both(first, second),
            Op::Or => both(first.negated(), second.negated()).negated(),
            Op::Xor => self.sets.choose(second, [first.negated(), first]),
            _ => {
                let test = self.condition(c);
                self.sets.choose(test, [first, second])
            }
        }
    }

    fn comparison(&mut self, op: Op, a: Form, b: Form, traits: Traits) -> Condition<SetId> {
        let is_bare = |it: Form| it == it.symbolic_part();
        let is_zero_test = match (op, [a, b].map(|it| Some(signed(it.bits(), it.as_constant()?)))) {
            (Op::Less(_), [Some(-1 | 0), _]) => is_bare(b),
            (Op::Less(_), [_, Some(0 | 1)]) => is_bare(a),
            // `n >> 2 == 0` is a bound in disguise.
            (_, [_, Some(0)]) => {
                is_bare(a)
                    && self
                        .sums
                        .as_unknown(a.sum())
                        .is_some_and(|it| matches!(it.origin, Origin::Value { .. }))
            }
            _ => false,
        };
        let bounds_input = (a.is_known() || b.is_known()) && traits.is_input && !is_zero_test;
        let mut either = Condition::any_outcome(traits, bounds_input).holds;
        let sums = [a, b].map(|it| self.sums.traits(it.sum()));
        let is_bound = op != Op::Equal && sums.iter().all(|it| it.variation == Variation::Uniform);
        either.assumptions.picks_threads &= !is_bound;
        // As in `ctaid * 256 + tid < n`, a large input leaves whole blocks below it.
        let below_input = |position: usize| {
            let is_position = ![a, b][position].is_known()
                && !sums[position].is_input
                && !sums[position].is_address;
            let is_met = is_bound && is_position && sums[1 - position].is_input;
            Reach { surely: if is_met { SetId::ALL } else { either.surely }, ..either }
        };
        let mut holds = below_input(0);
        holds.assumptions.singles_out =
            op == Op::Equal && traits.variation == Variation::ByThread && !traits.is_own_input;
        let mut fails = below_input(1);
        // As in `ctaid * 256 + tid < 16`, some threads are above a constant in every block.
        let sign = if let Op::Less(sign) = op { sign } else { Sign::Unsigned };
        if let Some(threads) = self.not_above(a, b, sign, (op != Op::Equal).into()) {
            self.sets.restrict(&mut holds, threads);
        }
        if let Some(threads) = self.not_above(b, a, sign, 0).filter(|_| op != Op::Equal) {
            self.sets.restrict(&mut fails, threads);
        }
        Condition { holds, fails }
    }

    /// The threads for which `index + margin` may be at most a constant `limit`, if others are known not to be.
    fn not_above(&mut self, index: Form, limit: Form, sign: Sign, margin: i128) -> Option<SetId> {
        let limit =
            sign.read(limit.bits(), limit.as_constant().filter(|_| self.is_usual_launch)?) - margin;
        let (least, most) = self.sums.bounds(index.sum()).range().ends(Sign::Signed);
        let (first, last) = self.vectors.bounds(index.part()).range().ends(Sign::Signed);
        let stays_natural = least >= 0 && first >= 0 && most + last < 1 << (index.bits() - 1);
        (stays_natural && least + last > limit).then(|| {
            let parts = self.vectors.values(index.part()).enumerate();
            let below = parts.filter(|&(_, it)| least + i128::from(it) <= limit);
            self.sets.intern(&below.map(|it| it.0).collect())
        })
    }
}
