//! A cache that resolves `%r123` to its range without hashing or a loop. Nearly every name of a module is such.

use alloc::boxed::Box;

use super::{Binding, Entry, EntryId, Owner, table::split_index};
use crate::{Span, isa::Meaning};

const SLOTS: usize = 256;

/// For some prefixes, the range that every member with a small enough index belongs to.
pub(super) struct MemberCache {
    slots: Box<[Slot; SLOTS]>,
}

#[derive(Clone, Copy)]
struct Slot {
    prefix: u64,
    /// 0 in an empty slot.
    count: u32,
    entry: EntryId,
    meaning: Meaning,
    /// How many single names in sight, such as `%r1`, have a prefix of this slot. One may hide a member.
    rivals: u32,
}

impl MemberCache {
    pub fn new() -> Self {
        let empty = Slot { prefix: 0, count: 0, entry: 0, meaning: Meaning::Unknown, rivals: 0 };
        Self { slots: Box::new([empty; SLOTS]) }
    }

    #[inline(always)]
    pub fn find(&self, source: &[u8], name: Span) -> Option<Binding> {
        let (prefix, index) = match source[..name.end as usize].last_chunk() {
            Some(&bytes) if name.len() <= 8 => {
                split_word(u64::from_le_bytes(bytes), name.len() as u32)?
            }
            _ => split_long(&source[name.range()])?,
        };
        let slot = &self.slots[slot_of(prefix)];
        (slot.prefix == prefix && index < slot.count).then_some(Binding {
            owner: Owner::Local(slot.entry),
            index,
            meaning: slot.meaning,
        })
    }

    /// Takes note of the innermost range of a prefix, once its declaration is passed.
    pub fn remember(&mut self, prefix: &[u8], id: EntryId, range: &Entry) {
        let Some(prefix) = pack(prefix) else { return };
        let slot = &mut self.slots[slot_of(prefix)];
        if let (0, Some(count)) = (slot.rivals, range.count) {
            *slot = Slot { prefix, count, entry: id, meaning: range.meaning, rivals: 0 };
        }
    }

    pub fn declare(&mut self, name: &[u8], entry: &Entry) {
        if let Some(slot) = self.emptied(name, entry) {
            slot.rivals += u32::from(entry.count.is_none());
        }
    }

    pub fn forget(&mut self, name: &[u8], entry: &Entry) {
        if let Some(slot) = self.emptied(name, entry) {
            slot.rivals -= u32::from(entry.count.is_none());
        }
    }

    /// Forgets the entry and all that share its slot, whether they are in sight or not.
    pub fn reset(&mut self, name: &[u8], entry: &Entry) {
        if let Some(slot) = self.emptied(name, entry) {
            slot.rivals = 0;
        }
    }

    fn emptied(&mut self, name: &[u8], entry: &Entry) -> Option<&mut Slot> {
        let prefix = if entry.count.is_some() { name } else { split_index(name)?.0 };
        let slot = &mut self.slots[slot_of(pack(prefix)?)];
        slot.count = 0;
        Some(slot)
    }
}

#[inline(always)]
fn slot_of(prefix: u64) -> usize {
    (prefix.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - SLOTS.ilog2())) as usize
}

/// A prefix of up to 8 bytes, its last byte being the highest.
fn pack(prefix: &[u8]) -> Option<u64> {
    (prefix.len() <= 8)
        .then(|| prefix.iter().fold(0, |word, &byte| word >> 8 | u64::from(byte) << 56))
}

#[inline(never)]
fn split_long(name: &[u8]) -> Option<(u64, u32)> {
    let (prefix, index) = split_index(name)?;
    Some((pack(prefix)?, index))
}

/// The packed prefix and the index of the name in the highest `length` bytes of `word`.
#[inline(always)]
fn split_word(word: u64, length: u32) -> Option<(u64, u32)> {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    let name = word & u64::MAX.wrapping_shl(64 - 8 * length);
    // Of the characters of a name, only digits have 3 as their upper half. The first is never one.
    let digit_bits = ((name & (0xF0 * EACH_BYTE)) ^ (0x30 * EACH_BYTE)).leading_zeros() & 56;
    if digit_bits == 0 {
        return None;
    }
    let digits = name & (0x0F * EACH_BYTE) & !(u64::MAX >> digit_bits);
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00FF_00FF_00FF_00FF;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_FFFF_0000_FFFF;
    Some((name << digit_bits, (fours.wrapping_mul(10_000 << 32 | 1) >> 32) as u32))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_splits_as_its_bytes_do() {
        for name in ["%r1", "%rd90210", "x1234567", "a0", "%r007", "$L_1_20", "%p", "_9z", "%1"] {
            let text = alloc::format!("12345678{name}");
            let word = u64::from_le_bytes(*text.as_bytes().last_chunk().unwrap());
            assert_eq!(split_word(word, name.len() as u32), split_long(name.as_bytes()), "{name}");
        }
    }
}
