//! Classes of bytes, tested many at a time.

/// The bytes that one mask covers.
pub(crate) type Chunk = [u8; 64];

/// The chunk at this offset, unless the text ends within it.
#[inline(always)]
pub(crate) fn chunk_at(text: &[u8], offset: usize) -> Option<&Chunk> {
    text.get(offset..)?.first_chunk()
}

/// A bit for each byte that passes the test. The test must not branch, so that it compiles to vector code.
#[inline(always)]
pub(crate) fn mask(chunk: &Chunk, test: impl Fn(u8) -> bool + Copy) -> u64 {
    let parts = chunk.as_chunks().0;
    let part = |index: usize| u64::from(mask16(&parts[index], test)) << (16 * index);
    part(0) | part(1) | part(2) | part(3)
}

/// The same for half a chunk.
#[inline(always)]
pub(crate) fn mask32(bytes: &[u8; 32], test: impl Fn(u8) -> bool + Copy) -> u32 {
    let parts = bytes.as_chunks().0;
    u32::from(mask16(&parts[0], test)) | u32::from(mask16(&parts[1], test)) << 16
}

/// The same for one vector.
#[inline(always)]
pub(crate) fn mask16(bytes: &[u8; 16], test: impl Fn(u8) -> bool) -> u16 {
    let mut passed = [0; 16];
    for index in 0..16 {
        passed[index] = if test(bytes[index]) { 0xFF } else { 0 };
    }
    top_bits(passed)
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[inline(always)]
fn top_bits(bytes: [u8; 16]) -> u16 {
    use core::arch::x86_64::{__m128i, _mm_movemask_epi8};
    // SAFETY: the `cfg` above guarantees SSE2, and any 16 bytes are a valid `__m128i`.
    unsafe { _mm_movemask_epi8(core::mem::transmute::<[u8; 16], __m128i>(bytes)) as u16 }
}

#[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
use portable_top_bits as top_bits;

#[cfg(any(test, not(all(target_arch = "x86_64", target_feature = "sse2"))))]
#[inline(always)]
fn portable_top_bits(bytes: [u8; 16]) -> u16 {
    // The product gathers the top bit of each byte in its own top byte.
    let gather = |word: u64| {
        ((word & 0x8080_8080_8080_8080).wrapping_mul(0x0002_0408_1020_4081) >> 56) as u16
    };
    let both = u128::from_le_bytes(bytes);
    gather(both as u64) | gather((both >> 64) as u64) << 8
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
pub(crate) fn find(text: &[u8], mut offset: usize, test: impl Fn(u8) -> bool + Copy) -> usize {
    while let Some(bytes) = text.get(offset..offset + 16).and_then(<[u8]>::as_array) {
        let found = mask16(bytes, test);
        if found != 0 {
            return offset + found.trailing_zeros() as usize;
        }
        offset += 16;
    }
    find_near_end(text, offset, &test)
}

#[cold]
fn find_near_end(text: &[u8], offset: usize, test: &dyn Fn(u8) -> bool) -> usize {
    (offset..text.len()).find(|&offset| test(text[offset])).unwrap_or(text.len())
}

/// Where the letters, digits, `_` and `$` from `offset` on end.
#[inline(always)]
pub(crate) fn word_end(text: &[u8], offset: usize) -> usize {
    find(text, offset, |byte| !is_word(byte))
}

/// The byte at this offset, or 0 past the end.
#[inline(always)]
pub(crate) fn byte_at(text: &[u8], offset: usize) -> u8 {
    text.get(offset).copied().unwrap_or(0)
}

/// How far the next 64 bytes are a list of short decimal numbers: the distance to the last comma of that list.
#[inline(always)]
pub(crate) fn decimals_length(
    text: &[u8],
    offset: usize,
    may_follow_comma: impl Fn(u8) -> bool + Copy,
) -> Option<usize> {
    let chunk = chunk_at(text, offset)?;
    let (digits, zeros) = (mask(chunk, is_digit), mask(chunk, |byte| byte == b'0'));
    let (commas, blanks) = (mask(chunk, |byte| byte == b','), mask(chunk, may_follow_comma));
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
    let length = (!mask16(bytes, is_digit)).trailing_zeros() as usize;
    ((length == 1) | (2..=9).contains(&length) & (bytes[0] != b'0')).then_some(start + length)
}

/// The end of the `.b8 1,2,3` at this offset, if the next line starts with a dot. Debug sections hold little else.
#[inline(always)]
pub(crate) fn byte_line_end(text: &[u8], start: usize) -> Option<usize> {
    let mut end =
        decimal_end(text, text[start..].starts_with(b".b8 ").then_some(start + ".b8 ".len())?)?;
    while byte_at(text, end) == b',' {
        end = match decimals_length(text, end + 1, |_| false) {
            Some(length) => end + 1 + length,
            None => decimal_end(text, end + 1)?,
        };
    }
    text[end..].starts_with(b"\n.").then_some(end)
}

/// The same for a `.b32` or `.b64` with one decimal number.
#[inline(always)]
pub(crate) fn word_line_end(text: &[u8], start: usize) -> Option<usize> {
    let is_wide = text[start..].starts_with(b".b32 ") || text[start..].starts_with(b".b64 ");
    let end = decimal_end(text, is_wide.then_some(start + ".b32 ".len())?)?;
    text[end..].starts_with(b"\n.").then_some(end)
}

/// How far the next 64 bytes of a section that parsed hold only `.b8` values below 250: the distance to the last dot or
/// comma of those.
#[inline(always)]
pub(crate) fn small_bytes_length(text: &[u8], offset: usize) -> Option<usize> {
    let chunk = chunk_at(text, offset)?;
    let of = |wanted: u8| mask(chunk, move |byte| byte == wanted);
    let (digits, commas) = (mask(chunk, is_digit), of(b','));
    let types = of(b'.') & of(b'b') >> 1 & of(b'8') >> 2;
    let three_digits = digits & digits >> 1 & digits >> 2;
    let is_small = of(b'1') | of(b'2') & mask(chunk, |byte| byte < b'5') >> 1;
    let too_large = three_digits & (!is_small | digits >> 3);
    let faults =
        !(digits | commas | types | types << 1 | mask(chunk, |byte| byte <= b' ')) | too_large;
    let before_first_fault = faults.wrapping_sub(1) & !faults;
    ((types | commas) & before_first_fault & !1).checked_ilog2().map(|offset| offset as usize)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_portable_mask_is_right() {
        for bits in 0..=u16::MAX {
            let bytes = core::array::from_fn(|index| if bits >> index & 1 == 1 { 0xFF } else { 0 });
            assert_eq!(super::portable_top_bits(bytes), bits);
        }
    }
}
