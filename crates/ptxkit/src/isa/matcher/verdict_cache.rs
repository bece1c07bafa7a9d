//! Remembers the kinds of instruction that are valid, so that the matcher runs once for each.
//!
//! A key holds the mnemonic, the setting and each [`Fact`] of the operands, in a word of 16 bits. Eight words fit in
//! one `u128`, so the key of most instructions is built and compared in registers.

use alloc::{boxed::Box, vec::Vec};

use hashbrown::{HashMap, HashTable};

use super::eval::Setting;
use super::facts::{Fact, Meaning, split_selector};
use crate::syntax::{MnemonicId, NodeId, Operand, Operands, tree::NodeTag};
use crate::{Span, StateSpace, Type};

/// With more chunks than this remembered, all are forgotten.
const MAX_CHUNKS: usize = 1 << 17;

/// It serves the instructions of one tree, since a key names its mnemonic by id.
#[derive(Default)]
pub struct VerdictCache {
    /// Each key, with whether its instructions leave their function something to check.
    valid: HashTable<(Key, bool)>,
    /// The part of the key being built that does not fit in it: earlier chunks, and numbers that fit in no word.
    overflow: Vec<u128>,
    /// Numbers each distinct overflow from 1.
    overflow_ids: HashMap<Box<[u128]>, u32>,
    chunk_count: usize,
}

/// All that a verdict depends on.
#[derive(Clone, Copy, PartialEq)]
pub struct Key {
    /// From the high bits to the low: the id of its overflow or else 0, the mnemonic's id, and the setting.
    head: u64,
    /// The last words, in halves. No word is 0, so this shows how many there are.
    words: [u64; 2],
}

/// A [`Meaning`] as a word of a key.
#[derive(Clone, Copy)]
pub struct PackedMeaning {
    word: u16,
}

impl From<Meaning> for PackedMeaning {
    #[inline(always)]
    fn from(meaning: Meaning) -> Self {
        Self { word: meaning.pack() }
    }
}

impl VerdictCache {
    /// The key of an instruction with this guard and these operands.
    #[inline(always)]
    pub fn key(
        &mut self,
        mnemonic: MnemonicId,
        setting: Setting,
        operands: Operands<'_>,
        reads_values: impl Fn() -> bool + Copy,
        mut resolve: impl FnMut(Span) -> PackedMeaning,
    ) -> Key {
        // A cache serves one header, so the texture mode is the same for all its keys.
        let Setting { guarded, in_kernel, independent_textures: _ } = setting;
        let mut head =
            (mnemonic.index() as u64) << 2 | u64::from(guarded) | u64::from(in_kernel) << 1;

        let Operands { tree, next: start, end } = operands;
        let (overflow, mut words) = (&mut self.overflow, 0);
        overflow.clear();
        for (node, index) in tree.nodes[start as usize..end as usize].iter().zip(start..) {
            // The three usual kinds of node have code of their own, and a name needs no call.
            let word = if node.is(NodeTag::Name) {
                resolve(node.span()).word
            } else if node.is(NodeTag::Constant) {
                pack_constant(Operand::new(tree, NodeId(index)), reads_values(), overflow)
            } else if node.is(NodeTag::Brackets) {
                pack_brackets(Operand::new(tree, NodeId(index)), overflow)
            } else {
                let node = Operand::new(tree, NodeId(index));
                // `resolve` stays here: lent to a call, what it captures would be read from memory for every name.
                let name =
                    node.node().is(NodeTag::Selected).then(|| split_selector(node)).flatten();
                match name.map(|(name, selector)| (resolve(name), selector)) {
                    Some((meaning, selector)) => pack_selected(meaning, selector, overflow),
                    None => pack_node(node, overflow),
                }
            };
            if words >> (u128::BITS - u16::BITS) != 0 {
                push(overflow, core::mem::take(&mut words));
            }
            words = words << u16::BITS | u128::from(word);
        }
        if !overflow.is_empty() {
            head |= u64::from(self.overflow_id()) << 32;
        }
        Key { head, words: [words as u64, (words >> 64) as u64] }
    }

    #[inline(never)]
    fn overflow_id(&mut self) -> u32 {
        if let Some(&id) = self.overflow_ids.get(&self.overflow[..]) {
            return id;
        }
        self.make_room(self.overflow.len());
        let id = self.overflow_ids.len() as u32 + 1;
        self.overflow_ids.insert(self.overflow[..].into(), id);
        id
    }

    fn make_room(&mut self, chunks: usize) {
        if self.chunk_count > MAX_CHUNKS {
            self.valid.clear();
            self.overflow_ids.clear();
            self.chunk_count = 0;
        }
        self.chunk_count += chunks;
    }

    /// If an instruction with this key was valid, whether it left its function something to check.
    #[inline(always)]
    pub fn get(&self, key: Key) -> Option<bool> {
        self.valid.find(key.hash(), |(known, _)| *known == key).map(|&(_, value)| value)
    }

    /// Notes that an instruction with this key, which is the latest that was built, is valid.
    pub fn insert(&mut self, key: Key, concerns_function: bool) {
        self.valid.insert_unique(key.hash(), (key, concerns_function), |(key, _)| key.hash());
        // This comes last, since a key must not outlive the id of its overflow.
        self.make_room(1);
    }
}

#[inline(never)]
fn pack_constant(node: Operand<'_>, reads_values: bool, overflow: &mut Vec<u128>) -> u16 {
    Fact::of_constant(node, reads_values).pack(overflow)
}

#[inline(never)]
fn pack_brackets(node: Operand<'_>, overflow: &mut Vec<u128>) -> u16 {
    Fact::of_group(node, NodeTag::Brackets).pack(overflow)
}

/// Any node but a constant or a name.
#[inline(never)]
fn pack_node(node: Operand<'_>, overflow: &mut Vec<u128>) -> u16 {
    Fact::of(node, || false, |_| Meaning::Unknown).pack(overflow)
}

#[inline(never)]
fn pack_selected(meaning: PackedMeaning, selector: u64, overflow: &mut Vec<u128>) -> u16 {
    push(overflow, u128::from(meaning.word) << 64 | u128::from(selector));
    word(WordKind::Selected, 0, 0)
}

#[cold]
fn push(overflow: &mut Vec<u128>, chunk: u128) {
    overflow.push(chunk);
}

impl Key {
    #[inline(always)]
    fn hash(self) -> u64 {
        let Self { head, words: [low, high] } = self;
        let product = u128::from(low ^ 0x9E37_79B9_7F4A_7C15)
            * u128::from(high ^ head ^ 0xD1B5_4A32_D192_ED03);
        product as u64 ^ (product >> 64) as u64
    }
}

/// The low three bits of a word.
#[derive(Clone, Copy)]
enum WordKind {
    Register = 1,
    Special,
    Variable,
    Untyped,
    Constant,
    Group,
    Selected,
}

const _: () = assert!(Type::ALL.len() <= 1 << 7 && StateSpace::ALL.len() <= 1 << 4);

#[inline(always)]
fn word(kind: WordKind, low_seven_bits: u16, high_six_bits: u16) -> u16 {
    kind as u16 | low_seven_bits << 3 | high_six_bits << 10
}

// The patterns below name every field, so a new fact does not compile until it has a place in the key.

impl Fact {
    /// Its word. What does not fit is added to `overflow`, and the word shows that it was.
    #[inline(always)]
    fn pack(self, overflow: &mut Vec<u128>) -> u16 {
        const MANY: u32 = (1 << 7) - 1;
        match self {
            Self::Name(meaning) => meaning.pack(),
            Self::Selected(meaning, selector) => pack_selected(meaning.into(), selector, overflow),
            Self::Sink => word(WordKind::Untyped, 0, 0),
            Self::Constant(ty, value) => {
                value.into_iter().for_each(|value| push(overflow, value as u128));
                word(WordKind::Constant, ty as u16, value.is_some().into())
            }
            Self::Group { tag, is_marked, inside } => {
                if inside >= MANY {
                    push(overflow, inside.into());
                }
                let tag = (tag as u16) << 1 | u16::from(is_marked);
                word(WordKind::Group, inside.min(MANY) as u16, tag)
            }
        }
    }
}

impl Meaning {
    /// Registers are by far the most common, and a test for them is quicker than a jump table.
    #[inline(always)]
    fn pack(self) -> u16 {
        match self {
            Self::Register { ty, lanes } => word(WordKind::Register, ty as u16, lanes.into()),
            _ => self.pack_any(),
        }
    }

    #[cold]
    #[inline(never)]
    fn pack_any(self) -> u16 {
        match self {
            Self::Register { .. } => self.pack(),
            Self::Special { ty, lanes, once_narrower } => {
                word(WordKind::Special, ty as u16, u16::from(lanes) << 1 | u16::from(once_narrower))
            }
            Self::Variable { space, ty, role } => {
                word(WordKind::Variable, ty as u16, (space as u16) << 2 | role as u16)
            }
            Self::Label => word(WordKind::Untyped, 1, 0),
            Self::BranchTargets => word(WordKind::Untyped, 2, 0),
            Self::Prototype => word(WordKind::Untyped, 3, 0),
            Self::Function { is_kernel } => word(WordKind::Untyped, 4, is_kernel.into()),
            Self::Unknown => word(WordKind::Untyped, 5, 0),
        }
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec;

    use super::*;
    use crate::isa::Role;

    #[test]
    fn different_facts_pack_differently() {
        use Meaning::*;
        let mut meanings = vec![Label, BranchTargets, Prototype, Unknown];
        let mut facts = vec![Fact::Sink];
        for (&ty, flag) in Type::ALL.iter().flat_map(|ty| [(ty, false), (ty, true)]) {
            meanings.push(Register { ty, lanes: if flag { 8 } else { 1 } });
            meanings.extend([1, 4].map(|lanes| Special { ty, lanes, once_narrower: flag }));
            let role = if flag { Role::Output } else { Role::Input };
            meanings.extend(StateSpace::ALL.iter().map(|&space| Variable { space, ty, role }));
            facts.push(Fact::Constant(ty, flag.then_some(0)));
        }
        for is_marked in [false, true] {
            meanings.push(Function { is_kernel: is_marked });
            for tag in [NodeTag::Negated, NodeTag::Braces, NodeTag::Brackets, NodeTag::Pair] {
                facts.extend((0..300).map(|inside| Fact::Group { tag, is_marked, inside }));
            }
        }
        facts.extend(meanings.iter().flat_map(|&it| [Fact::Name(it), Fact::Selected(it, 1)]));

        let mut seen = hashbrown::HashSet::new();
        for fact in facts {
            let mut overflow = Vec::new();
            let word = fact.pack(&mut overflow);
            assert!(word != 0 && seen.insert((word, overflow)), "{fact:?}");
        }
    }
}
