//! A cache that resolves `%r123` to its range without hashing or a loop. Nearly every name of a module is such.

use alloc::{boxed::Box, vec::Vec};

use super::{Entry, EntryId, table::split_digits};
use crate::{Span, Type, isa::Meaning};

const SLOTS: usize = 256;
const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// For some prefixes, the range that every member with a small enough index belongs to.
pub(super) struct MemberCache {
    slots: Box<[Slot; SLOTS]>,
    /// By slot, its last member's name, packed; 0 in an empty one.
    last_names: Box<[u64; SLOTS]>,
    /// The slots that the current function has changed.
    touched: Vec<u8>,
    /// It changes when a slot gets another prefix or type than it had before. It is never 0.
    pub generation: u32,
}

/// Its prefix and type outlast the function, since the next one mostly has the same.
#[derive(Clone, Copy)]
struct Slot {
    prefix: u64,
    /// The digits of the last member's index, packed; 0 in an empty slot.
    last: u64,
    entry: EntryId,
    ty: Type,
    lanes: u8,
    is_touched: bool,
    /// How many single names in scope, such as `%r1`, have a prefix that maps to this slot. Any may shadow a member.
    shadowing_names: u32,
}

const EMPTY: Slot = Slot {
    prefix: 0,
    last: 0,
    entry: 0,
    ty: Type::Pred,
    lanes: 1,
    is_touched: false,
    shadowing_names: 0,
};

/// Where a short name stands in an instruction, and the slot of its prefix.
#[derive(Clone, Copy)]
pub(crate) struct MemberPlace {
    offset: u8,
    slot: u8,
    /// How many bits of the word that starts there lie after the name.
    shift: u8,
}

impl Default for MemberPlace {
    /// An instruction starts with a byte below 128, so this place reads as 0, which passes every test.
    fn default() -> Self {
        Self { offset: 0, slot: 0, shift: 63 }
    }
}

/// The start of an instruction, and enough after it to read a word at any of its offsets.
pub(crate) type InstructionText = [u8; 72];

/// One register of a range.
#[derive(Clone, Copy)]
pub(crate) struct Member {
    /// Among the function's own entries.
    pub range: EntryId,
    digits: u64,
    ty: Type,
    lanes: u8,
}

impl Member {
    #[inline(always)]
    pub fn index(self) -> u32 {
        number(self.digits)
    }

    #[inline(always)]
    pub fn meaning(self) -> Meaning {
        Meaning::Register { ty: self.ty, lanes: self.lanes }
    }
}

impl MemberCache {
    pub fn new() -> Self {
        Self {
            slots: Box::new([EMPTY; SLOTS]),
            last_names: Box::new([0; SLOTS]),
            touched: Vec::new(),
            generation: 1,
        }
    }

    #[inline(always)]
    pub fn find(&self, source: &[u8], name: Span) -> Option<Member> {
        let (start, length) = (name.start as usize, name.len());
        let (prefix, digits) = match source.get(start..start + 8).and_then(<[u8]>::as_array) {
            Some(&bytes) if length <= 8 => split_word(u64::from_be_bytes(bytes), length),
            // Most long names are labels and symbols, which do not start with `%`.
            _ => split_long(source.get(name.range()).filter(|it| it.starts_with(b"%"))?)?,
        };
        let slot = &self.slots[slot_of(prefix)];
        // Packed digits compare as their numbers do, except that leading zeros make them seem larger.
        (slot.prefix == prefix && digits.wrapping_sub(1) < slot.last).then_some(Member {
            range: slot.entry,
            digits,
            ty: slot.ty,
            lanes: slot.lanes,
        })
    }

    /// Where a name that [`Self::find`] knows stands in the instruction at `start`.
    pub fn place_of(&self, source: &[u8], name: Span, start: u32) -> Option<MemberPlace> {
        self.find(source, name)?;
        let (text, offset) = (&source[name.range()], name.start - start);
        // The digits of a prefix may differ within a shape.
        let prefix =
            split_digits(text).map(|it| it.0).filter(|it| !it.iter().any(u8::is_ascii_digit))?;
        (text.len() <= 8 && offset < 64).then_some(MemberPlace {
            offset: offset as u8,
            slot: slot_of(pack(prefix)?) as u8,
            shift: 64u8.saturating_sub(8 * text.len() as u8),
        })
    }

    /// Whether [`Self::find`] knows the name at that place in an instruction of the same shape, in the same generation.
    #[inline(always)]
    pub fn has_at(&self, place: MemberPlace, text: &InstructionText) -> bool {
        let word = text[usize::from(place.offset % 64)..]
            .first_chunk()
            .map_or(0, |it| u64::from_be_bytes(*it));
        word.wrapping_shr(place.shift.into()) <= self.last_names[usize::from(place.slot)]
    }

    /// Caches the innermost range of registers of a prefix, once its declaration is passed.
    pub fn remember(&mut self, prefix: &[u8], id: EntryId, range: &Entry) {
        let (Some(prefix), Some(count @ 1..), Meaning::Register { ty, lanes }) =
            (pack(prefix).filter(|_| is_cached(prefix)), range.count, range.meaning)
        else {
            return;
        };
        let index = self.touch(prefix);
        let slot = &mut self.slots[index];
        if slot.shadowing_names == 0 {
            let is_other =
                slot.prefix != 0 && (slot.prefix, slot.ty, slot.lanes) != (prefix, ty, lanes);
            self.generation += u32::from(is_other);
            let last = packed_digits(count - 1);
            *slot = Slot { prefix, last, entry: id, ty, lanes, ..*slot };
            let last_name =
                u128::from(prefix) << (last.ilog2() + 1).next_multiple_of(8) | u128::from(last);
            self.last_names[index] = last_name.try_into().unwrap_or(u64::MAX);
        }
    }

    pub fn declare(&mut self, name: &[u8], entry: &Entry) {
        if let Some(slot) = self.invalidate(name, entry) {
            slot.shadowing_names += u32::from(entry.count.is_none());
        }
    }

    pub fn forget(&mut self, name: &[u8], entry: &Entry) {
        if let Some(slot) = self.invalidate(name, entry) {
            slot.shadowing_names -= u32::from(entry.count.is_none());
        }
    }

    /// Empties the cache.
    pub fn clear(&mut self) {
        for index in self.touched.drain(..).map(usize::from) {
            let slot = &mut self.slots[index];
            (slot.last, slot.shadowing_names, slot.is_touched) = (0, 0, false);
            self.last_names[index] = 0;
        }
    }

    fn invalidate(&mut self, name: &[u8], entry: &Entry) -> Option<&mut Slot> {
        is_cached(name).then_some(())?;
        let single = || split_digits(name).filter(|(_, digits)| !digits.is_empty());
        let index = self.touch(pack(if entry.count.is_some() { name } else { single()?.0 })?);
        (self.slots[index].last, self.last_names[index]) = (0, 0);
        Some(&mut self.slots[index])
    }

    /// The slot of a prefix, which is about to change.
    fn touch(&mut self, prefix: u64) -> usize {
        let index = slot_of(prefix);
        if !core::mem::replace(&mut self.slots[index].is_touched, true) {
            self.touched.push(index as u8);
        }
        index
    }
}

/// Names with `$` are left out: compilers give it to labels, of which a debug build has one for every other instruction.
fn is_cached(name: &[u8]) -> bool {
    !name.starts_with(b"$")
}

#[inline(always)]
fn slot_of(prefix: u64) -> usize {
    (prefix.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - SLOTS.ilog2())) as usize
}

/// Text of up to 8 bytes, its last byte being the lowest.
#[inline(always)]
fn pack(text: &[u8]) -> Option<u64> {
    (text.len() <= 8).then(|| text.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)))
}

/// A number past 8 digits gives the highest that has 8.
fn packed_digits(number: u32) -> u64 {
    let rests =
        core::iter::successors(Some(number.min(99_999_999)), |&it| (it > 9).then_some(it / 10));
    rests.zip(0..).map(|(rest, place)| u64::from(rest % 10 + u32::from(b'0')) << (8 * place)).sum()
}

#[inline(always)]
fn number(digits: u64) -> u32 {
    let ones = digits.swap_bytes() & (0x0F * EACH_BYTE);
    let pairs = (ones.wrapping_mul(10 << 8 | 1) >> 8) & 0x00FF_00FF_00FF_00FF;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_FFFF_0000_FFFF;
    (fours.wrapping_mul(10_000 << 32 | 1) >> 32) as u32
}

#[cold]
#[inline(never)]
fn split_long(name: &[u8]) -> Option<(u64, u64)> {
    let (prefix, digits) = split_digits(name)?;
    pack(prefix).zip(pack(digits))
}

/// The packed prefix and digits of the name in the highest `length` bytes of `word`.
#[inline(always)]
fn split_word(word: u64, length: usize) -> (u64, u64) {
    let name = word.wrapping_shr(64 - 8 * length as u32);
    // Of the characters of a name, only digits have 3 as their upper half. The first is never one.
    let digit_bits = ((name & (0xF0 * EACH_BYTE)) ^ (0x30 * EACH_BYTE)).trailing_zeros() & 56;
    let prefix = name >> digit_bits;
    (prefix, name ^ prefix << digit_bits)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_splits_as_its_bytes_do() {
        for name in ["%r1", "%rd90210", "x1234567", "a0", "%r007", "$L_1_20", "%p", "_9z", "%1"] {
            let text = alloc::format!("{name}12345678");
            let word = u64::from_be_bytes(*text.as_bytes().first_chunk().unwrap());
            assert_eq!(Some(split_word(word, name.len())), split_long(name.as_bytes()), "{name}");
        }
    }

    #[test]
    fn packed_digits_keep_their_number_and_order() {
        let numbers = [0, 1, 9, 10, 19, 99, 100, 90_210, 99_999_999];
        assert_eq!(numbers.map(packed_digits).map(number), numbers);
        assert!(numbers.map(packed_digits).is_sorted());
    }
}
