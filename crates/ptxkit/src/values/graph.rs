//! The expressions that a function's registers hold, as one graph in which equal ones are shared.

use alloc::vec::Vec;
use core::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::{Op, Variation, op::mask};
use crate::{
    StateSpace,
    flow::{LoopId, ValueId},
    isa::SpecialRegister,
    names::{SymbolId, spread},
};

/// Names a value that a function computes. Operands with the same id hold the same value.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct ExprId(u32);

impl ExprId {
    /// Its number, for indexing a table.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub(super) fn new(index: usize) -> Self {
        Self(index as u32)
    }
}

/// How a value is computed from its [inputs](super::Values::inputs).
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[non_exhaustive]
pub enum Expr {
    /// These bits.
    Constant(u64),
    /// A special register that is not volatile, and its component.
    Special(SpecialRegister, u8),
    /// The address of a variable in its own space.
    Variable(SymbolId),
    /// What a kernel's parameter holds at this byte.
    Parameter(SymbolId, u32),
    /// An operation on the inputs.
    Apply(Op),
    /// The generic address for an offset in this space.
    ToGeneric(StateSpace),
    /// The offset in this space for a generic address.
    FromGeneric(StateSpace),
    /// Whether a generic address points into this space.
    PointsInto(StateSpace),
    /// The first input, as the lane of this warp that the second names holds it.
    Shuffle,
    /// A phi. The inputs are its operands, and then one that varies as the choice among them does.
    Phi(ValueId),
    /// The first input in the last iteration of a loop. The second varies as the number of iterations does.
    AfterLoop(LoopId),
    /// What an ordinary load from this space, or from a generic address, finds at its input.
    Load(Option<StateSpace>),
    /// Something that is not followed. It varies this much, and as its inputs do.
    Opaque(Variation),
}

impl Expr {
    /// What tells it from most others that have the same inputs. It is quicker to hash than the whole.
    #[inline]
    fn digest(self) -> u64 {
        match self {
            Self::Constant(value) => value,
            Self::Variable(symbol) => symbol.index() as u64,
            Self::Parameter(symbol, offset) => (symbol.index() as u64) << 32 | u64::from(offset),
            _ => 0,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub expr: Expr,
    pub bits: u8,
    /// The innermost loop in which it may change.
    pub home: Option<LoopId>,
    first_input: u32,
    input_count: u32,
}

/// An expression comes after its inputs, unless they are set later, as a phi's are.
#[derive(Debug, Default)]
pub(super) struct Graph {
    pub nodes: Vec<Node>,
    inputs: Vec<ExprId>,
    /// The expressions that their inputs determine, each with its hash.
    shared: HashTable<(ExprId, u32)>,
    hasher: DefaultHashBuilder,
}

impl Graph {
    /// With room for the expressions of so many writes and phis.
    pub fn with_capacity(values: usize) -> Self {
        Self {
            nodes: Vec::with_capacity(values + values / 2),
            inputs: Vec::with_capacity(3 * values),
            shared: HashTable::with_capacity(values),
            hasher: DefaultHashBuilder::default(),
        }
    }

    #[inline]
    pub fn node(&self, id: ExprId) -> &Node {
        &self.nodes[id.index()]
    }

    #[inline]
    pub fn inputs(&self, id: ExprId) -> &[ExprId] {
        let node = self.node(id);
        &self.inputs[node.first_input as usize..][..node.input_count as usize]
    }

    #[inline]
    pub fn as_constant(&self, id: ExprId) -> Option<u64> {
        if let Expr::Constant(value) = self.node(id).expr { Some(value) } else { None }
    }

    /// An expression that equals no other.
    pub fn add(&mut self, expr: Expr, bits: u8, home: Option<LoopId>, inputs: &[ExprId]) -> ExprId {
        self.nodes.push(Node { expr, bits, home, first_input: 0, input_count: 0 });
        let id = ExprId::new(self.nodes.len() - 1);
        self.set_inputs(id, inputs);
        id
    }

    pub fn set_inputs(&mut self, id: ExprId, inputs: &[ExprId]) {
        let node = &mut self.nodes[id.index()];
        (node.first_input, node.input_count) = (self.inputs.len() as u32, inputs.len() as u32);
        inputs.iter().for_each(|&input| self.inputs.push(input));
    }

    /// An expression that its inputs, of which there are at most three, determine.
    #[inline]
    pub fn share(&mut self, expr: Expr, bits: u8, inputs: &[ExprId]) -> ExprId {
        let key = inputs.iter().fold(bits.into(), |key: u128, id| key << 32 | u128::from(id.0));
        let hash = self.hasher.hash_one(key ^ u128::from(expr.digest()) << 64) as u32;
        let is_it = |&(id, known): &(ExprId, u32)| {
            let node = self.node(id);
            known == hash
                && node.expr == expr
                && node.bits == bits
                && self.inputs(id).iter().eq(inputs)
        };
        if let Some(&(id, _)) = self.shared.find(spread(hash), is_it) {
            return id;
        }
        // The inputs' loops are nested, and an inner loop has the greater id.
        let home = inputs.iter().filter_map(|&input| self.node(input).home).max();
        let id = self.add(expr, bits, home, inputs);
        self.shared.insert_unique(spread(hash), (id, hash), |&(_, hash)| spread(hash));
        id
    }

    pub fn constant(&mut self, bits: u8, value: u64) -> ExprId {
        self.share(Expr::Constant(value & mask(bits)), bits, &[])
    }

    /// An operation, with constants folded and moved to the right.
    pub fn apply(&mut self, op: Op, inputs: &[ExprId]) -> ExprId {
        let bits = self.node(inputs[0]).bits;
        let constants: [Option<u64>; 3] = core::array::from_fn(|index| {
            inputs.get(index).map_or(Some(0), |&id| self.as_constant(id))
        });
        match (op, constants) {
            (_, [Some(a), Some(b), Some(c)]) => {
                self.constant(op.result_bits(bits), op.apply(bits, [a, b, c]))
            }
            (_, [Some(_), None, _]) if op.is_commutative() => {
                self.apply(op, &[inputs[1], inputs[0]])
            }
            (Op::Add | Op::Sub | Op::Or | Op::Xor | Op::Shl | Op::Shr(_), [_, Some(0), _]) => {
                inputs[0]
            }
            (Op::And, [_, Some(0), _]) => inputs[1],
            (Op::And, [_, Some(kept), _]) if kept == mask(bits) => inputs[0],
            (Op::Resize(_, to), _) if to == bits => inputs[0],
            (Op::Select, [_, _, Some(condition)]) => inputs[usize::from(condition == 0)],
            _ => self.share(Expr::Apply(op), op.result_bits(bits), inputs),
        }
    }

    /// Frees what only building needs.
    pub fn finish(&mut self) {
        self.shared = HashTable::new();
    }
}
