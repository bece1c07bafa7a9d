//! Splits a form into cases by the low bits of one unknown, as `lane ^ k` and `(lane + k) % 32` need.

use alloc::vec::Vec;

use super::{Form, Threads, algebra::Algebra, sums::Origin};
use crate::values::{Op, Sign, Variation, op::mask};

/// How many bits are split on: as many as number a lane or a bank.
const SPLIT_BITS: u32 = 5;

/// How many operations that differ among lanes a form may hold.
const MAX_OPERATIONS: u32 = 12;

/// The unknown that is split on, which the lanes of a warp share.
#[derive(Clone, Copy)]
struct Pivot {
    number: u32,
    /// The lowest bit of an operand that it changes.
    weight: u32,
}

impl Threads<'_> {
    /// Forms that are known in warps, of which this one equals one in each warp, whatever the input.
    pub(crate) fn cases(&mut self, form: Form) -> Option<Vec<Form>> {
        let (mut pivot, mut allowance) = (None, MAX_OPERATIONS);
        self.algebra.find_pivot(form, &mut pivot, &mut allowance)?;
        let number = pivot?.number;
        let known = self.algebra.sums.unknown(number).bounds.known_bits();
        let lowest = known.trailing_zeros().min(64 - SPLIT_BITS);
        let split = mask(SPLIT_BITS as u8) << lowest;
        let possible = (0..1 << SPLIT_BITS)
            .map(|it: u64| it << lowest)
            .filter(|it| it & known.zeros == 0 && !it & known.ones & split == 0);
        let case = |value| {
            let case = self.algebra.substitute(form, number, split, value)?;
            (self.spend(1) && self.is_known_in_warps(case)).then_some(case)
        };
        possible.map(case).collect()
    }
}

impl Algebra {
    fn differs_in_warp(&self, number: u32) -> bool {
        self.sums.unknown(number).traits.variation == Variation::ByThread
    }

    /// Searches the operands of the terms that differ among lanes. It fails if such a term is no operation.
    fn find_pivot(&self, form: Form, pivot: &mut Option<Pivot>, allowance: &mut u32) -> Option<()> {
        for &(number, _) in
            self.sums.terms(form.sum()).iter().filter(|it| self.differs_in_warp(it.0))
        {
            let Origin::Apply(_, operands) = self.sums.unknown(number).origin else { return None };
            *allowance = allowance.checked_sub(1)?;
            for operand in operands {
                let terms = self.sums.terms(operand.sum()).iter();
                let shared =
                    terms.filter(|it| !self.differs_in_warp(it.0)).map(|&(number, factor)| {
                        let zeros = self.sums.unknown(number).bounds.known_bits().trailing_zeros();
                        Pivot { number, weight: zeros + factor.trailing_zeros() }
                    });
                *pivot = pivot.take().into_iter().chain(shared).min_by_key(|it| it.weight);
                self.find_pivot(operand, pivot, allowance)?;
            }
        }
        Some(())
    }

    /// The form where the bits `split` of the unknown `pivot` are those of `value`.
    fn substitute(&mut self, form: Form, pivot: u32, split: u64, value: u64) -> Option<Form> {
        let (bits, mut result) = (form.bits(), form);
        for index in 0..self.sums.terms(form.sum()).len() {
            let (number, factor) = self.sums.terms(form.sum())[index];
            let old = Form::of_sum(bits, self.sums.of_number(number));
            let new = match self.sums.unknown(number).origin {
                _ if number != pivot && !self.differs_in_warp(number) => continue,
                _ if bits == 1 => return None,
                Origin::Apply(op, mut operands) if number != pivot => {
                    for operand in &mut operands {
                        *operand = self.substitute(*operand, pivot, split, value)?;
                    }
                    let new = self.apply(op, &operands[..op.arity()]);
                    // A term that is wider than its unknown has no sign.
                    self.apply(Op::Resize(Sign::Unsigned, bits), &[new])
                }
                _ => {
                    let rest = self.apply(Op::And, &[old, Form::constant(bits, !split)]);
                    self.apply(Op::Add, &[rest, Form::constant(bits, value)])
                }
            };
            let change = self.apply(Op::Sub, &[new, old]);
            let change = self.apply(Op::Mul, &[change, Form::constant(bits, factor as u64)]);
            result = self.apply(Op::Add, &[result, change]);
        }
        Some(result)
    }
}
