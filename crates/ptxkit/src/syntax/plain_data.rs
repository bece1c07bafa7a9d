//! Passes over the entries of a debug section that certainly parse, and certainly fit their type.
//!
//! A section has millions of them, which the parser, the checker and the formatter would each read token by token.

use super::{
    lanes::Lanes,
    lex::{after_line_comments, name_end},
    scan::{self, byte_at, decimal_end, is_blank},
};
use crate::fast_paths::FastPath;

/// Which entries count as plain.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Plain {
    Numbers,
    NumbersAndAddresses,
}

/// Where the first line from `start` on begins that may not be plain. A plain one is known to be whole only if more
/// data, a label or the end follows, since a comma or an offset could carry it on.
pub(super) fn end(text: &[u8], start: usize, plain: Plain) -> usize {
    if !FastPath::DebugData.is_on() {
        return start;
    }
    let (mut latest, mut next) = (start, start);
    loop {
        let end = match text.get(next..).unwrap_or_default() {
            [b'.', b'b', b'8', b' ', ..] => {
                latest = next;
                match byte_lines_end(text, next) {
                    // What follows may yet carry on the last line.
                    Some(end) => {
                        latest = line_start(text, next, end);
                        Some(end)
                    }
                    None => byte_list_end(text, next + ".b8".len()),
                }
            }
            [b'.', b'b', b'3', b'2', b' ', ..] | [b'.', b'b', b'6', b'4', b' ', ..] => {
                latest = next;
                word_end(text, next, plain)
            }
            [b'$' | b'}', ..] => return next,
            _ => None,
        };
        next = match end {
            Some(end) if is_blank(byte_at(text, end)) => after_line_comments(text, end),
            _ => return latest,
        };
    }
}

/// The end of the plain lines from `start` on that have no other whitespace than a space after their type.
pub(crate) fn tidy_lines_end(text: &[u8], start: usize) -> Option<usize> {
    FastPath::DebugData.is_on().then_some(())?;
    let lines_end = |start: usize| match text[start..] {
        [b'.', b'b', b'3', b'2', b' ', ..] | [b'.', b'b', b'6', b'4', b' ', ..] => {
            word_end(text, start, Plain::NumbersAndAddresses)
                .filter(|&end| text[end..].starts_with(b"\n."))
        }
        _ => byte_lines_end(text, start),
    };
    core::iter::successors(lines_end(start), |&end| lines_end(end + 1)).last()
}

/// The end of the value of the `.b32` or `.b64` at `start`.
#[inline(always)]
fn word_end(text: &[u8], start: usize, plain: Plain) -> Option<usize> {
    let value = start + ".b32 ".len();
    decimal_end(text, value).or_else(|| name_end(text, value).filter(|_| plain != Plain::Numbers))
}

/// The end of the last of the lines from `start` on that read exactly like `.b8 1,2,3`.
#[inline(always)]
fn byte_lines_end(text: &[u8], start: usize) -> Option<usize> {
    let mut offset = text[start..].starts_with(b".b8 ").then_some(start + ".b8".len())?;
    while let Some(bytes) = text.get(offset..offset + 20) {
        let faults = byte_line_faults(bytes);
        if faults != 0 {
            offset += faults.trailing_zeros() as usize;
            break;
        }
        offset += 16;
    }
    match text.get(offset) {
        Some(b'\n') => Some(offset),
        _ => text[start..offset].iter().rposition(|&byte| byte == b'\n').map(|end| start + end),
    }
}

/// A bit for each line end that no `.b8 ` follows, and each space or comma that no number below 256 follows.
#[inline(always)]
fn byte_line_faults(bytes: &[u8]) -> u16 {
    let at = |distance: usize| Lanes::of(bytes[distance..].first_chunk().unwrap_or(&[0; 16]));
    let [own, first, second, third, fourth] = [at(0), at(1), at(2), at(3), at(4)];
    let ends = |bytes: Lanes| bytes.is(b'\n') | bytes.is(b',');
    let is_small = first.is(b'1')
        | first.is(b'2') & (second.within(b'0', b'4') | second.is(b'5') & third.within(b'0', b'5'));
    let has_more_digits =
        second.digits() & (ends(third) | third.digits() & ends(fourth) & is_small);
    let is_number = first.digits() & ends(second) | first.within(b'1', b'9') & has_more_digits;
    let is_line = first.is(b'.') & second.is(b'b') & third.is(b'8') & fourth.is(b' ');
    ((own.is(b' ') | own.is(b',')) & !is_number | own.is(b'\n') & !is_line).bits()
}

/// The end of the numbers below 256, with commas between, that follow the byte at `offset`.
fn byte_list_end(text: &[u8], mut offset: usize) -> Option<usize> {
    loop {
        let start = offset + 1;
        offset = decimal_end(text, start)?;
        if (offset - start, &text[start..offset]) > (3, b"255") {
            return None;
        }
        if byte_at(text, offset) != b',' {
            return Some(offset);
        }
    }
}

/// Where the line that ends at `end` starts, at the earliest at `first`.
#[inline(always)]
fn line_start(text: &[u8], first: usize, end: usize) -> usize {
    let newlines = text[..end].last_chunk().map_or(0, |it| scan::mask16(it, |it| it.is(b'\n')));
    match newlines {
        0 => memchr::memrchr(b'\n', &text[first..end]).map_or(first, |before| first + before + 1),
        _ => first.max(end - newlines.leading_zeros() as usize),
    }
}
