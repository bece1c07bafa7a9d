//! Classes of bytes, tested many at a time.

use super::lanes::Lanes;

/// The bytes that one mask covers.
pub(crate) type Chunk = [u8; 64];

/// The chunk at this offset, unless the text ends within it.
#[inline(always)]
pub(crate) fn chunk_at(text: &[u8], offset: usize) -> Option<&Chunk> {
    text.get(offset..)?.first_chunk()
}

/// A bit for each byte that passes the test.
#[inline(always)]
pub(crate) fn mask(chunk: &Chunk, test: impl Fn(Lanes) -> Lanes + Copy) -> u64 {
    let parts = chunk.as_chunks().0;
    let part = |index: usize| u64::from(mask16(&parts[index], test)) << (16 * index);
    part(0) | part(1) | part(2) | part(3)
}

/// The same for half a chunk.
#[inline(always)]
pub(crate) fn mask32(bytes: &[u8; 32], test: impl Fn(Lanes) -> Lanes + Copy) -> u32 {
    let parts = bytes.as_chunks().0;
    u32::from(mask16(&parts[0], test)) | u32::from(mask16(&parts[1], test)) << 16
}

/// The same for one vector.
#[inline(always)]
pub(crate) fn mask16(bytes: &[u8; 16], test: impl Fn(Lanes) -> Lanes) -> u16 {
    test(Lanes::of(bytes)).bits()
}

/// Whether the byte may follow the first of a name.
#[inline(always)]
pub(crate) const fn is_word(byte: u8) -> bool {
    ((byte | 0x20).wrapping_sub(b'a') < 26) | is_digit(byte) | (byte == b'_') | (byte == b'$')
}

#[inline(always)]
pub(crate) const fn is_digit(byte: u8) -> bool {
    byte.wrapping_sub(b'0') < 10
}

/// Whether it is one of the four usual kinds of whitespace.
#[inline(always)]
pub(crate) const fn is_blank(byte: u8) -> bool {
    (byte == b' ') | (byte == b'\t') | (byte == b'\n') | (byte == b'\r')
}

/// The offset of the first byte from `offset` on that passes the test, or else the length of the text.
///
/// A short distance takes no branch that depends on it, which is what makes reading names fast.
#[inline(always)]
pub(crate) fn find(text: &[u8], mut offset: usize, test: impl Fn(Lanes) -> Lanes + Copy) -> usize {
    while let Some(bytes) = text.get(offset..offset + 16).and_then(<[u8]>::as_array) {
        let found = mask16(bytes, test);
        if found != 0 {
            return offset + found.trailing_zeros() as usize;
        }
        offset += 16;
    }
    text.len().min(offset + mask16(&padded(text, offset), test).trailing_zeros() as usize)
}

#[cold]
fn padded(text: &[u8], offset: usize) -> [u8; 16] {
    let (rest, mut bytes) = (text.get(offset..).unwrap_or_default(), [0; 16]);
    bytes[..rest.len()].copy_from_slice(rest);
    bytes
}

/// Where the letters, digits, `_` and `$` from `offset` on end.
#[inline(always)]
pub(crate) fn word_end(text: &[u8], offset: usize) -> usize {
    find(text, offset, |bytes| !bytes.words())
}

/// The byte at this offset, or 0 past the end.
#[inline(always)]
pub(crate) fn byte_at(text: &[u8], offset: usize) -> u8 {
    text.get(offset).copied().unwrap_or(0)
}

/// How far the next 64 bytes are a list of short decimal numbers: the distance to the last comma of that list.
#[inline(always)]
pub(crate) fn decimals_length(text: &[u8], offset: usize) -> Option<usize> {
    let chunk = chunk_at(text, offset)?;
    let (digits, zeros) = (mask(chunk, Lanes::digits), mask(chunk, |bytes| bytes.is(b'0')));
    let (commas, blanks) = (mask(chunk, |bytes| bytes.is(b',')), mask(chunk, Lanes::blanks));
    let after_digit = digits << 1;
    let sixteen_digits = [1, 2, 4, 8].iter().fold(digits, |run, shift| run & (run >> shift));
    let octal = zeros & !after_digit & (digits >> 1);
    let faults = !(digits | commas | blanks)
        | (commas & !after_digit)
        | (blanks & after_digit)
        | octal
        | sixteen_digits;
    let before_first_fault = faults.wrapping_sub(1) & !faults;
    (commas & before_first_fault).checked_ilog2().map(|offset| offset as usize)
}

/// The end of the digits of a decimal number that certainly fits in 32 bits.
#[inline(always)]
pub(crate) fn decimal_end(text: &[u8], start: usize) -> Option<usize> {
    let bytes: &[u8; 16] = text.get(start..start + 16)?.as_array()?;
    let length = (!mask16(bytes, Lanes::digits)).trailing_zeros() as usize;
    ((length == 1) | (2..=9).contains(&length) & (bytes[0] != b'0')).then_some(start + length)
}
