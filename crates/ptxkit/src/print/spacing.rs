//! Which tokens of one line have a space between them. Two tokens never join into another.

use crate::syntax::{
    TokenKind::{self, *},
    scan,
};

/// What the last tokens of a statement were.
#[derive(Clone, Copy)]
pub(super) struct Spacing {
    previous: TokenKind,
    /// Whether the last token binds to the next.
    is_glued: bool,
    /// Whether a `>` will close `name<N`.
    is_in_range: bool,
}

impl Spacing {
    pub(super) const START: Self = Self { previous: End, is_glued: true, is_in_range: false };

    pub(super) fn previous(self) -> TokenKind {
        self.previous
    }

    /// For an operand: a space only after a comma, and around a `%` that would otherwise start a name.
    pub(super) fn in_operands(&mut self, kind: TokenKind, is_remainder_of_number: bool) -> bool {
        let has_space = self.previous == Punctuation(b',') || is_remainder_of_number;
        self.previous = kind;
        has_space
    }

    /// For declarations and directives.
    pub(super) fn elsewhere(&mut self, kind: TokenKind, previous_text: &[u8]) -> bool {
        let after_name = self.previous == Name;
        let after_value = matches!(self.previous, Integer | Float | Float32 | Punctuation(b')'))
            && !self.is_glued;
        // Whether it binds to the token before, and to the one after.
        let (left, right) = match kind {
            Punctuation(b')') => {
                (true, self.previous == Dotted && matches!(previous_text, b".s64" | b".u64"))
            }
            Punctuation(b',' | b';' | b']' | b'}') => (true, false),
            Punctuation(b'[') => {
                (after_name || matches!(self.previous, Sink | Punctuation(b']')), true)
            }
            Punctuation(b'(') => (
                after_name
                    || self.previous == Integer
                    || matches!(previous_text, b".attribute" | b".unified"),
                true,
            ),
            Punctuation(b'{' | b'@' | b'!' | b'~') => (false, true),
            Punctuation(b':') => (!after_value, false),
            Punctuation(b'<') => (after_name, after_name),
            Punctuation(b'>') => (self.is_in_range, false),
            Punctuation(b'+') if self.previous == Dotted => (true, true),
            Punctuation(b'+' | b'-') => (after_name, !after_value),
            _ => (false, false),
        };
        let has_space = !self.is_glued && !left;
        let is_in_range =
            kind == Punctuation(b'<') && after_name || self.is_in_range && kind == Integer;
        *self = Self { previous: kind, is_glued: right, is_in_range };
        has_space
    }
}

/// Whether a `%` has whitespace after it, and so may need to keep that.
pub(super) fn has_spaced_remainder(operands: &[u8]) -> bool {
    operands.windows(2).fold(false, |found, pair| found | (pair[0] == b'%') & (pair[1] <= b' '))
}

/// Whether the first `length` bytes have one space after each comma, and no other whitespace.
#[inline(always)]
pub(super) fn is_tidy(text: &[u8], length: usize) -> bool {
    has_no_faults(text, length, |commas, spaces, _| (commas << 1) ^ spaces)
}

/// Whether the first `length` bytes, the arguments of a `.loc`, have one space between words and after each comma.
pub(super) fn is_tidy_loc(text: &[u8], length: usize) -> bool {
    let faults = |commas: u32, spaces: u32, chunk: &[u8; 32]| {
        let others = scan::mask32(chunk, |bytes| bytes.is(b'+') | bytes.is(b'.'));
        (commas << 1) & !spaces | (spaces << 1) & (spaces | commas) | others
    };
    // The lexer needs no space in `0 08` or `1U2`.
    let spaces = || text[..length].iter().filter(|&&byte| byte == b' ').count();
    text[0].is_ascii_digit() && has_no_faults(text, length, faults) && matches!(spaces(), 2 | 8)
}

#[inline(always)]
fn has_no_faults(text: &[u8], length: usize, faults: impl Fn(u32, u32, &[u8; 32]) -> u32) -> bool {
    let mut offset = 0;
    // Chunks overlap by a byte, so that each sees what comes before its own.
    loop {
        let Some(chunk) = text[offset..].first_chunk() else { return false };
        let (commas, spaces) = (
            scan::mask32(chunk, |bytes| bytes.is(b',')),
            scan::mask32(chunk, |bytes| bytes.is(b' ')),
        );
        let faults =
            faults(commas, spaces, chunk) & !1 | scan::mask32(chunk, |bytes| bytes.within(0, 0x1F));
        if faults.trailing_zeros() as usize >= length - offset {
            return true;
        }
        if faults != 0 {
            return false;
        }
        offset += 31;
    }
}
