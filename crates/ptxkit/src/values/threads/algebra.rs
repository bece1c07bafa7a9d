//! Arithmetic on forms. An operation keeps what it can of each thread's known part, and makes an unknown of the rest.

use hashbrown::HashMap;

use super::{
    Form, SumId,
    sets::{SetId, Sets},
    sums::{Origin, Sums, Traits, Unknown},
    vectors::{Part, Vectors},
};
use crate::values::{Bounds, Op, Sign, ThreadBlock, Variation, op::mask};

/// A longer sum becomes one unknown, so that an addition takes constant time.
const MAX_TERMS: usize = 12;

/// Factors and known parts below this are taken for index arithmetic, which does not wrap around.
const INDEX_LIMIT: i128 = 1 << 28;

pub(super) struct Algebra {
    pub vectors: Vectors,
    pub sums: Sums,
    pub sets: Sets,
    /// The threads for which a known predicate holds, and the other way round.
    pub holders: HashMap<Part, SetId>,
    pub predicates: HashMap<SetId, Part>,
    /// See [`Threads::in_usual_launch`](super::Threads::in_usual_launch).
    pub is_usual_launch: bool,
}

impl Algebra {
    pub fn new(block: &ThreadBlock, expressions: usize) -> Self {
        Self {
            vectors: Vectors::new(block.thread_count()),
            sums: Sums::with_capacity((expressions / 4).min(1024)),
            sets: Sets::new(block.threads()),
            holders: HashMap::new(),
            predicates: HashMap::new(),
            is_usual_launch: false,
        }
    }

    pub fn bounds(&self, form: Form) -> Bounds {
        let part = self.vectors.bounds(form.part());
        if form.is_known() {
            return part;
        }
        self.sums.bounds(form.sum()).plus(part)
    }

    pub fn traits(&self, form: Form) -> Traits {
        self.sums
            .traits(form.sum())
            .join(Traits { variation: self.vectors.variation(form.part()), ..Traits::NONE })
    }

    pub fn apply(&mut self, op: Op, operands: &[Form]) -> Form {
        self.simplify(op, operands).unwrap_or_else(|| self.unknown_result(op, operands))
    }

    fn simplify(&mut self, op: Op, operands: &[Form]) -> Option<Form> {
        let operand = |index: usize| operands[index.min(operands.len() - 1)];
        let (a, b, c) = (operand(0), operand(1), operand(2));
        let is_number = a.bits() > 1;
        match (op, a.as_constant(), b.as_constant()) {
            (Op::Add, ..) if is_number => self.add_multiple(a, b, 1),
            (Op::Sub, ..) if is_number => self.add_multiple(a, b, u64::MAX),
            (Op::Mul, _, Some(factor)) if is_number => self.scale(a, factor),
            (Op::Mul, Some(factor), _) if is_number => self.scale(b, factor),
            (Op::Shl, _, Some(amount @ ..64)) if is_number => self.scale(a, 1 << amount),
            (Op::Resize(sign, to), ..) if is_number && to > 1 => self.resize(a, sign, to),
            (Op::Select, ..) => self.select(a, b, c),
            _ if a.is_known() && b.is_known() && c.is_known() => Some(
                self.vectors.apply(op, &[a.part(), b.part(), c.part()][..operands.len()]).into(),
            ),
            _ if !is_number => None,
            (Op::And | Op::Or | Op::Xor, ..) => self.bitwise(op, a, b),
            (Op::Shr(sign), _, Some(amount)) => self.shift_right(a, sign, amount),
            (Op::Div(sign) | Op::Rem(sign), _, Some(divisor)) => {
                let is_natural =
                    self.bounds(a).range().ends(sign).0 >= 0 && sign.read(a.bits(), divisor) > 0;
                let (op, b) = match op {
                    Op::Div(_) => (Op::Shr(Sign::Unsigned), divisor.trailing_zeros().into()),
                    _ => (Op::And, divisor.wrapping_sub(1)),
                };
                (is_natural && divisor.is_power_of_two())
                    .then(|| self.apply(op, &[a, Form::constant(a.bits(), b)]))
            }
            (Op::Equal, ..) if a.sum() == b.sum() => {
                Some(self.vectors.apply(op, &[a.part(), b.part()]).into())
            }
            (Op::Less(_), ..) if a.sum() == b.sum() && self.is_index(a) && self.is_index(b) => {
                Some(self.vectors.apply(Op::Less(Sign::Signed), &[a.part(), b.part()]).into())
            }
            _ => None,
        }
    }

    /// `a + b * factor`
    fn add_multiple(&mut self, a: Form, b: Form, factor: u64) -> Option<Form> {
        // Most offsets are constants.
        if let Some(constant) = b.as_constant() {
            let first = a.part().first.wrapping_add(constant.wrapping_mul(factor)) & mask(a.bits());
            return Some(Form::new(a.sum(), Part { first, ..a.part() }));
        }
        let sum = match factor {
            1 if a.is_known() => b.sum(),
            _ => self.sums.combine(a.bits(), a.sum(), b.sum(), factor),
        };
        let scaled = if factor == 1 { b.part() } else { self.vectors.scale(b.part(), factor) };
        let part = self.vectors.add(a.part(), scaled);
        if self.sums.terms(sum).len() <= MAX_TERMS {
            return Some(Form::new(sum, part));
        }
        let whole = self
            .unknown_result(Op::Add, &[Form::of_sum(a.bits(), sum), Form::constant(a.bits(), 0)]);
        self.add_multiple(whole, part.into(), 1)
    }

    fn scale(&mut self, a: Form, factor: u64) -> Option<Form> {
        self.add_multiple(Form::constant(a.bits(), 0), a, factor)
    }

    pub fn is_index(&self, form: Form) -> bool {
        let (low, high) = self.vectors.bounds(form.part()).range().ends(Sign::Signed);
        let factors = self.sums.terms(form.sum()).iter().map(|&(_, factor)| factor.into());
        form.bits() >= 32 && factors.chain([low, high]).all(|it: i128| it.abs() < INDEX_LIMIT)
    }

    fn resize(&mut self, a: Form, sign: Sign, to: u8) -> Option<Form> {
        let part_sign = if a.is_known() { sign } else { Sign::Signed };
        let (low, high) = self.vectors.bounds(a.part()).range().ends(part_sign);
        // The differences between threads stay the same if they fit in both widths.
        let part = match high - low < 1 << (a.bits().min(to) - 1) {
            true => Part {
                vector: a.part().vector,
                ..Part::constant(to, part_sign.read(a.bits(), a.part().first) as u64)
            },
            false => self.vectors.apply(Op::Resize(part_sign, to), &[a.part()]),
        };
        if to <= a.bits() || a.is_known() {
            return Some(Form::new(self.sums.combine(to, SumId::ZERO, a.sum(), 1), part));
        }
        let mut extended = self.is_index(a).then_some(Form::from(part))?;
        let is_natural = |this: &Self, number| {
            let unknown = this.sums.unknown(number);
            matches!(unknown.origin, Origin::Variable(_))
                || unknown.bounds.range().ends(Sign::Unsigned).1 >> (a.bits() - 1) == 0
        };
        // With no sign, a negative term would wrap around, so only the differences from thread 0 are kept apart.
        if sign == Sign::Unsigned
            && !self
                .sums
                .terms(a.sum())
                .iter()
                .all(|&(it, factor)| factor > 0 && is_natural(self, it))
        {
            let first = self.unknown_result(
                Op::Resize(sign, to),
                &[Form::new(a.sum(), Part { vector: 0, ..a.part() })],
            );
            return self.add_multiple(first, Part { first: 0, ..part }.into(), 1);
        }
        for index in 0..self.sums.terms(a.sum()).len() {
            let (number, factor) = self.sums.terms(a.sum())[index];
            let alone = self.sums.of_number(number);
            let term = match is_natural(self, number) {
                true => Form::of_sum(to, alone),
                false => {
                    self.unknown_result(Op::Resize(sign, to), &[Form::of_sum(a.bits(), alone)])
                }
            };
            extended = self.add_multiple(extended, term, factor as u64)?;
        }
        Some(extended)
    }

    /// The part of two numbers that a choice between them leaves alone.
    pub fn common_part(a: Form, b: Form) -> Form {
        let is_shared = a.bits() > 1;
        let sum = if is_shared && a.sum() == b.sum() { a.sum() } else { SumId::ZERO };
        let vector =
            if is_shared && a.part().vector == b.part().vector { a.part().vector } else { 0 };
        Form::new(sum, Part { vector, ..Part::constant(a.bits(), 0) })
    }

    /// A form without a part that [`Self::common_part`] found in it.
    pub fn without(form: Form, common: Form) -> Form {
        let sum = if common.is_known() { form.sum() } else { SumId::ZERO };
        let vector = if common.part().vector == 0 { form.part().vector } else { 0 };
        Form::new(sum, Part { vector, ..form.part() })
    }

    fn select(&mut self, a: Form, b: Form, condition: Form) -> Option<Form> {
        if let Some(holds) = condition.as_constant().or((a == b).then_some(1)) {
            return Some(if holds == 1 { a } else { b });
        }
        if a.is_known() && b.is_known() && condition.is_known() {
            return Some(
                self.vectors.apply(Op::Select, &[a.part(), b.part(), condition.part()]).into(),
            );
        }
        let common = Some(Self::common_part(a, b)).filter(|it| it.as_constant().is_none())?;
        let rest = self
            .apply(Op::Select, &[Self::without(a, common), Self::without(b, common), condition]);
        self.add_multiple(common, rest, 1)
    }

    /// How many low bits of a form its symbolic part leaves to the known part.
    fn known_low_bits(&self, form: Form) -> u8 {
        self.sums.bounds(form.sum()).known_bits().trailing_zeros().min(form.bits().into()) as u8
    }

    /// The bits from `count` upwards, and those below.
    fn split(&mut self, form: Form, count: u8) -> (Form, Part) {
        let [high, low] = [!mask(count), mask(count)].map(|kept| {
            self.vectors.apply(Op::And, &[form.part(), Part::constant(form.bits(), kept)])
        });
        (Form::new(form.sum(), high), low)
    }

    fn bitwise(&mut self, op: Op, a: Form, b: Form) -> Option<Form> {
        if let Some(result) = self.trivial_bitwise(op, a, b) {
            return Some(result);
        }
        let count =
            Some(self.known_low_bits(a).min(self.known_low_bits(b))).filter(|&it| it > 0)?;
        let ((high_a, low_a), (high_b, low_b)) = (self.split(a, count), self.split(b, count));
        let high = self
            .trivial_bitwise(op, high_a, high_b)
            .unwrap_or_else(|| self.unknown_result(op, &[high_a, high_b]));
        let low = self.vectors.apply(op, &[low_a, low_b]);
        self.add_multiple(high, low.into(), 1)
    }

    fn trivial_bitwise(&mut self, op: Op, a: Form, b: Form) -> Option<Form> {
        let (known_a, known_b) = (self.bounds(a).known_bits(), self.bounds(b).known_bits());
        match op {
            Op::And if known_a.zeros | known_b.ones == u64::MAX => Some(a),
            Op::And if known_b.zeros | known_a.ones == u64::MAX => Some(b),
            Op::Or | Op::Xor if known_a.zeros | known_b.zeros == u64::MAX => {
                self.add_multiple(a, b, 1)
            }
            Op::Xor if known_b.ones == mask(b.bits()) => self.add_multiple(b, a, u64::MAX),
            _ => None,
        }
    }

    fn shift_right(&mut self, a: Form, sign: Sign, amount: u64) -> Option<Form> {
        let count = self.known_low_bits(a).max(self.assumed_low_bits(a, amount));
        (1..a.bits()).contains(&count).then_some(())?;
        let (high, low) = self.split(a, count);
        let is_separable = high.part().vector != 0 && amount <= count.into() && self.is_index(a);
        let (high, low, low_sign) = match is_separable {
            true => (a.symbolic_part(), a.part(), Sign::Signed),
            false => (high, low, Sign::Unsigned),
        };
        let amount = Form::constant(64, amount);
        let high = self.unknown_result(Op::Shr(sign), &[high, amount]);
        let low = self.vectors.apply(Op::Shr(low_sign), &[low, amount.part()]);
        self.add_multiple(high, low.into(), 1)
    }

    /// The result of an operation as one unknown, unless its bounds or its condition settle it.
    fn unknown_result(&mut self, op: Op, operands: &[Form]) -> Form {
        let bits = op.result_bits(operands[0].bits());
        let operands: [Form; 3] =
            core::array::from_fn(|it| operands.get(it).copied().unwrap_or(Form::constant(1, 0)));
        let origin = Origin::Apply(op, operands);
        let vacancy = match self.sums.find(&origin) {
            Ok(sum) => return Form::of_sum(bits, sum),
            Err(vacancy) => vacancy,
        };
        let bounds = match (op.arity(), operands) {
            (1, [a, ..]) => Bounds::apply(op, &[self.bounds(a)]),
            (2, [a, b, _]) => Bounds::apply(op, &[self.bounds(a), self.bounds(b)]),
            _ => Bounds::apply(op, &operands.map(|it| self.bounds(it))),
        };
        if let Some(value) = bounds.as_constant() {
            return Form::constant(bits, value);
        }
        let traits = operands.iter().fold(Traits::NONE, |traits, &it| traits.join(self.traits(it)));
        let condition = (bits == 1).then(|| self.condition_of(op, operands, traits));
        if let Some(it) = condition
            && self.sets.intersection(it.holds.may, it.fails.may) == SetId::EMPTY
        {
            return self.predicate(it.holds.may);
        }
        let unknown = Unknown { origin, bounds, traits, condition };
        Form::of_sum(bits, self.sums.add_unknown(vacancy, unknown))
    }

    pub fn unknown(&mut self, unknown: Unknown) -> Form {
        let bits = unknown.bounds.bits();
        match unknown.bounds.as_constant() {
            Some(value) => Form::constant(bits, value),
            None => Form::of_sum(bits, self.sums.of_unknown(unknown)),
        }
    }

    /// A value as the lane that each thread names holds it, if the lanes of a warp share its symbolic part.
    pub fn shuffle(&mut self, value: Form, lane: Form) -> Option<Form> {
        if self.traits(value).variation < Variation::ByThread {
            return Some(value);
        }
        let source = |vectors: &Vectors, thread: usize| {
            thread & !31 | vectors.get(lane.part(), thread) as usize & 31
        };
        let is_followed = lane.is_known()
            && value.bits() > 1
            && self.sums.traits(value.sum()).variation < Variation::ByThread
            && (0..self.vectors.threads).all(|it| source(&self.vectors, it) < self.vectors.threads);
        let moved = |vectors: &Vectors, thread| vectors.get(value.part(), source(vectors, thread));
        is_followed.then(|| Form::new(value.sum(), self.vectors.tabulate(value.bits(), moved)))
    }
}
