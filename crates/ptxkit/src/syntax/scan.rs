//! Classes of bytes, tested 64 at a time.

/// The bytes that one mask covers.
pub(crate) type Chunk = [u8; 64];

/// The chunk at this offset, unless the text ends within it.
#[inline(always)]
pub(crate) fn chunk_at(text: &[u8], offset: usize) -> Option<&Chunk> {
    text.get(offset..)?.first_chunk()
}

/// A bit for each byte that passes the test. The test must not branch, so that it compiles to vector code.
#[inline(always)]
pub(crate) fn mask(chunk: &Chunk, test: impl Fn(u8) -> bool) -> u64 {
    let mut mask = 0;
    for (index, bytes) in chunk.as_chunks::<16>().0.iter().enumerate() {
        let mut passed = [0; 16];
        for (passed, &byte) in passed.iter_mut().zip(bytes) {
            *passed = if test(byte) { 0xFF } else { 0 };
        }
        mask |= u64::from(top_bits(passed)) << (16 * index);
    }
    mask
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

/// The offset of the first byte from `offset` on that passes the test.
#[inline(always)]
pub(crate) fn find(
    text: &[u8],
    mut offset: usize,
    test: impl Fn(u8) -> bool + Copy,
) -> Option<usize> {
    while let Some(chunk) = chunk_at(text, offset) {
        let found = mask(chunk, test);
        if found != 0 {
            return Some(offset + found.trailing_zeros() as usize);
        }
        offset += chunk.len();
    }
    Some(offset + text.get(offset..)?.iter().position(|&byte| test(byte))?)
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
