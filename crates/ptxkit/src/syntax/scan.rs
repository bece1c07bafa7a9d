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

/// The same for fewer bytes.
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

/// The length of the `.b8 N` at this offset, if the next line starts with a dot. Debug sections hold little else.
#[inline(always)]
pub(crate) fn byte_line(text: &[u8], offset: usize) -> Option<usize> {
    let bytes: &[u8; 16] = text.get(offset..offset + 16)?.as_array()?;
    let length = (!mask16(bytes, is_digit) & 0xFF0 | 0x1000).trailing_zeros() as usize;
    let is_decimal = (length == 5) | (length > 5) & (bytes[4] != b'0');
    (bytes.starts_with(b".b8 ") & is_decimal & (bytes[length] == b'\n') & (bytes[length + 1] == b'.')).then_some(length)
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
