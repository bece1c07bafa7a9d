//! Matches braces without making tokens, which is how an outline passes over a body.

use super::{lex::rare_token, scan};

/// The offset after the `}` that matches the `{` at `open`.
pub(super) fn block_end(text: &[u8], open: usize) -> Option<usize> {
    // The last byte of a chunk is only looked at as the second of a `//`.
    const STRIDE: usize = size_of::<scan::Chunk>() - 1;
    let (mut depth, mut offset, mut in_comment) = (0usize, open, 0);
    let mut last = [b' '; STRIDE + 1];
    while offset < text.len() {
        let chunk = scan::chunk_at(text, offset).unwrap_or_else(|| {
            last.fill(b' ');
            last[..text.len() - offset].copy_from_slice(&text[offset..]);
            &last
        });
        let marks = scan::mask(chunk, |bytes| {
            bytes.is(b'/') | bytes.within(b'"', b'#') | bytes.within(b'{', b'}')
        });
        if marks | in_comment == 0 {
            offset += STRIDE;
            continue;
        }
        let (slashes, in_line) = (
            scan::mask(chunk, |bytes| bytes.is(b'/')),
            !scan::mask(chunk, |bytes| bytes.is(b'\n')),
        );
        let comment_starts = (slashes & (slashes >> 1) | in_comment) & in_line;
        // Adding a start carries through the rest of its line.
        let comments =
            ((in_line.wrapping_add(comment_starts) ^ in_line) | comment_starts) & in_line;
        let mut marks = marks & !comments & (u64::MAX >> 1);
        let mut next = (offset + STRIDE, comments >> (STRIDE - 1) & 1);
        while marks != 0 {
            let index = marks.trailing_zeros() as usize;
            if chunk[index] < b'{' {
                next = (rare_token(text, offset + index).1, 0);
                break;
            }
            // `{` adds 1, `|` nothing, and `}` takes 1 away.
            depth = depth + usize::from(b'|') - usize::from(chunk[index]);
            if depth == 0 {
                return Some(offset + index + 1);
            }
            marks &= marks - 1;
        }
        (offset, in_comment) = next;
    }
    None
}
