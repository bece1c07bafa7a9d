//! The launches that performance figures are for, and what an address does from one iteration to the next.

use hashbrown::HashMap;

use super::{Form, Launch, PutOff, Sample, SumId, Threads, algebra::Algebra, sums::Origin};
use crate::{
    flow::LoopId,
    isa::SpecialRegister,
    names::SymbolId,
    values::{Bounds, Expr, ExprId, KnownBits, Op, Range, Values, Variation, WARP_SIZE},
};

/// With no more blocks than this along an axis, a thread's index in the grid does not overflow.
const MOST_BLOCKS: u64 = 1 << 16;

/// How many changes of width are looked through.
const MAX_RESIZES: u32 = 3;

/// As deep as `(z * height + y) * width + x`.
const MAX_POLYNOMIAL_DEPTH: u32 = 4;

/// What the symbolic part of an address adds, modulo 32, if all that the launch or the data decide is aligned.
#[derive(Clone, Copy)]
pub(crate) struct Shifts {
    /// Bit `n` is set if it is `n` in some iteration.
    pub remainders: u32,
    /// Whether a loop also changes it in a way that is not followed.
    pub is_incomplete: bool,
}

impl<'a> Threads<'a> {
    /// Answers for a launch that suits the kernel: the index in the grid does not overflow, a bound does not divide a
    /// warp, and a block of one dimension and no known size has whole warps, all of which are followed.
    pub(crate) fn in_usual_launch(values: &'a Values, addresses: HashMap<SymbolId, u64>) -> Self {
        let launch = Some(Launch::new(addresses, Sample::default()));
        let mut threads = Self { launch, ..Self::of_block(values, values.block().widest()) };
        threads.algebra.is_usual_launch = true;
        threads
    }

    /// What such a launch adds to the facts of a special register.
    pub(super) fn usual_bounds(&self, expr: Expr, bounds: Bounds) -> Bounds {
        let threads = self.block.thread_count();
        match expr {
            _ if !self.algebra.is_usual_launch => bounds,
            Expr::Special(SpecialRegister::Ctaid, 0) => {
                Bounds::between(bounds.bits(), 0, MOST_BLOCKS - 1)
            }
            Expr::Special(SpecialRegister::Nctaid, 0) => {
                Bounds::between(bounds.bits(), 1, MOST_BLOCKS)
            }
            Expr::Special(SpecialRegister::Ntid, 0)
                if threads > WARP_SIZE && self.block.position(0).is_some() =>
            {
                Bounds::new(
                    KnownBits { zeros: WARP_SIZE as u64 - 1, ones: 0 },
                    Range::between(bounds.bits(), WARP_SIZE as i128, threads as i128),
                )
            }
            _ => bounds,
        }
    }

    /// The thread's number, if this computes it as `(z * height + y) * width + x` in a block of no known shape.
    pub(super) fn thread_number(&mut self, id: ExprId) -> Option<Form> {
        (self.algebra.is_usual_launch && self.block.position(0).is_none()).then_some(())?;
        // Two short polynomials that agree at so unlikely a point are the same.
        let z = if self.block.is_read(2) { 7_919 } else { 0 };
        let (position, shape) = ([104_729, 1_299_709, z], [15_485_863, 32_452_843, 49_979_687]);
        let number = (position[2] * shape[1] + position[1]) * shape[0] + position[0];
        let is_number =
            polynomial(self.values, id, [position, shape], MAX_POLYNOMIAL_DEPTH)? == number;
        let bits = self.values.facts(id).bounds.bits();
        is_number.then(|| self.algebra.vectors.tabulate(bits, |_, thread| thread as u64).into())
    }

    /// Which threads may make a choice differently. In such a launch the forms of its conditions tell more than its
    /// facts, so those must not depend on what it chooses.
    pub(super) fn choice_variation(&mut self, choice: ExprId) -> Result<Variation, PutOff> {
        let (values, mut variation) = (self.values, Variation::Uniform);
        let stated = values.facts(choice).variation();
        let has_conditions = values.expr(choice) == Expr::Opaque(Variation::Uniform);
        if !(self.algebra.is_usual_launch && has_conditions && stated == Variation::ByThread) {
            return Ok(stated);
        }
        for &condition in values.inputs(choice) {
            let condition = self.evaluate(condition)?;
            variation = variation.max(self.variation(condition));
        }
        Ok(variation)
    }

    /// Whether the lanes of each warp share the symbolic part of a form.
    pub(crate) fn is_known_in_warps(&self, form: Form) -> bool {
        self.variation(form.symbolic_part()) < Variation::ByThread
    }

    /// The shifts of an address. Those by a multiple of `granule` bytes, a power of two, do not make it incomplete.
    pub(crate) fn shifts(&self, address: Form, granule: u32) -> Shifts {
        let mut shifts = Shifts { remainders: 1, is_incomplete: false };
        self.add_shifts(&mut shifts, address.sum(), 1, granule, MAX_RESIZES);
        shifts
    }

    fn add_shifts(&self, shifts: &mut Shifts, sum: SumId, scale: u32, granule: u32, depth: u32) {
        for &(number, factor) in self.algebra.sums.terms(sum) {
            let (unknown, factor) =
                (self.algebra.sums.unknown(number), scale.wrapping_mul(factor as u32));
            match unknown.origin {
                Origin::Count { .. } => {
                    for doubling in 0..5 {
                        shifts.remainders |= shifts.remainders.rotate_left(factor << doubling);
                    }
                }
                Origin::Apply(Op::Resize(..), [inner, ..]) if depth > 0 && inner.bits() > 5 => {
                    let added = factor.wrapping_mul(inner.part().first as u32);
                    shifts.remainders = shifts.remainders.rotate_left(added);
                    self.add_shifts(shifts, inner.sum(), factor, granule, depth - 1);
                }
                _ => {
                    let zeros =
                        unknown.bounds.known_bits().trailing_zeros() + factor.trailing_zeros();
                    shifts.is_incomplete |= unknown.traits.is_iterated && zeros < granule.ilog2();
                }
            }
        }
    }

    /// The first `count` iterations of a loop. The loops around it and inside it stay as they are.
    pub(crate) fn iterations_of(&self, id: LoopId, count: u64) -> Stepper {
        Stepper { id, left: count, is_pinned: false }
    }
}

/// The value of sums and products of `%tid` and `%ntid`, where those are `at`.
fn polynomial(values: &Values, id: ExprId, at: [[u64; 3]; 2], depth: u32) -> Option<u64> {
    let input =
        |index: usize| polynomial(values, values.inputs(id)[index], at, depth.checked_sub(1)?);
    match values.expr(id) {
        Expr::Special(SpecialRegister::Tid, axis) => at[0].get(usize::from(axis)).copied(),
        Expr::Special(SpecialRegister::Ntid, axis) => at[1].get(usize::from(axis)).copied(),
        Expr::Apply(Op::Add) => input(0)?.checked_add(input(1)?),
        Expr::Apply(Op::Mul) => input(0)?.checked_mul(input(1)?),
        _ => None,
    }
}

impl Algebra {
    /// How many low bits of an index's symbolic part are taken for zeros, where it is shifted right by `amount`. The
    /// count of an unrolled loop, `(n - 1 - tid) >> 8`, is then the same for the lanes of a warp.
    pub fn assumed_low_bits(&self, index: Form, amount: u64) -> u8 {
        let lane_bits = WARP_SIZE.ilog2() as u8;
        let is_assumed = self.is_usual_launch
            && amount > lane_bits.into()
            && self.sums.traits(index.sum()).variation < Variation::ByThread
            && self.vectors.variation(index.part()) == Variation::ByThread
            && self.is_index(index);
        if is_assumed { lane_bits } else { 0 }
    }
}

/// Pins one loop to each of its iterations in turn. [`Self::finish`] must follow.
pub(crate) struct Stepper {
    id: LoopId,
    left: u64,
    is_pinned: bool,
}

impl Stepper {
    /// Pins the next iteration, if there is one.
    pub fn advance(&mut self, threads: &mut Threads<'_>) -> bool {
        let Some(left) = self.left.checked_sub(1) else { return false };
        let pin = match self.is_pinned {
            true => threads.next_iteration(),
            false => threads.first_iteration(self.id),
        };
        threads.pins.push(pin);
        (self.left, self.is_pinned) = (left, true);
        true
    }

    pub fn finish(self, threads: &mut Threads<'_>) {
        if self.is_pinned {
            threads.pins.pop();
        }
    }
}
