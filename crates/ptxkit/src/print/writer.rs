//! Writes tokens with the whitespace asked for, and keeps the comments between them.

use alloc::vec::Vec;

use crate::{
    Span, memory,
    syntax::{Token, TokenKind, Tokens, scan},
};

const INDENT: usize = 4;

/// Deeper blocks indent no further, so that the output stays in proportion to the input.
const DEEPEST_INDENT: usize = 15;

/// The whitespace before a token.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    None,
    Space,
    /// Spaces up to this column, or at least one.
    Column(u8),
    Line,
    /// A new line, after an empty one if the source has any.
    LineOrParagraph,
    Paragraph,
}

pub(super) struct Writer<'s> {
    source: &'s [u8],
    out: Vec<u8>,
    line_start: usize,
    /// All of the source before this offset is written.
    offset: usize,
    /// No comment starts between `offset` and this.
    next_slash: usize,
    /// The level of the next new line.
    pub(super) indent: usize,
    /// The level of comments before the next token, where it differs.
    pub(super) comment_indent: Option<usize>,
}

impl<'s> Writer<'s> {
    pub(super) fn new(source: &'s [u8], start: usize) -> Self {
        let out = memory::with_capacity(source.len() * 7 / 4 + 128);
        Self {
            source,
            out,
            line_start: 0,
            offset: start,
            next_slash: 0,
            indent: 0,
            comment_indent: None,
        }
    }

    pub(super) fn finish(mut self) -> Vec<u8> {
        self.indent = 0;
        self.comments(self.source.len(), Gap::LineOrParagraph);
        self.out.push(b'\n');
        self.out.shrink_to_fit();
        self.out
    }

    pub(super) fn offset(&self) -> u32 {
        self.offset as u32
    }

    pub(super) fn column(&self) -> usize {
        self.out.len() - self.line_start
    }

    /// The column at which a new line would start.
    pub(super) fn margin(&self) -> usize {
        self.indent.min(DEEPEST_INDENT) * INDENT
    }

    /// Writes any comments before the span, then the gap, then the span's text.
    #[inline(always)]
    pub(super) fn write(&mut self, gap: Gap, span: Span) {
        self.advance_to(gap, span.start);
        self.copy(span);
    }

    /// Writes any comments before this offset, then the gap.
    #[inline(always)]
    pub(super) fn advance_to(&mut self, mut gap: Gap, offset: u32) {
        if self.may_have_comment_before(offset) {
            gap = self.comments(offset as usize, gap);
        }
        self.comment_indent = None;
        self.gap(gap, offset as usize);
        self.offset = offset as usize;
    }

    #[inline(always)]
    pub(super) fn may_have_comment_before(&mut self, offset: u32) -> bool {
        if self.next_slash <= self.offset {
            let rest = &self.source[self.offset..];
            // Where comments are dense, a call costs more than the search.
            let near =
                rest.first_chunk().map_or(0, |it| scan::mask(it, |it| it.is(b'/') | it.is(b'#')));
            self.next_slash = self.offset
                + match near {
                    0 => memchr::memchr2(b'/', b'#', rest).unwrap_or(rest.len()),
                    _ => near.trailing_zeros() as usize,
                };
        }
        self.next_slash < offset as usize
    }

    /// Writes the span's text, and takes all before its end as written.
    #[inline(always)]
    pub(super) fn copy(&mut self, span: Span) {
        self.append(&self.source[span.start as usize..], span.len());
        self.offset = span.end as usize;
    }

    /// Writes each line of the span on a new line. They hold no comment, and none is empty.
    pub(super) fn write_lines(&mut self, span: Span) {
        self.advance_to(Gap::Line, span.start);
        let (source, mut start) = (self.source, span.start as usize);
        loop {
            let end = scan::find(source, start, |bytes| bytes.is(b'\n'));
            self.append(&source[start..], end - start);
            if end >= span.end as usize {
                return self.offset = end;
            }
            start = end + 1;
            self.gap(Gap::Line, start);
        }
    }

    /// As `copy`, but with no other whitespace than a space after each comma.
    #[inline(never)]
    pub(super) fn copy_with_spaces_after_commas(&mut self, span: Span) {
        let mut end = self.out.len();
        self.out.resize(end + 2 * span.len() + 1, 0);
        for &byte in &self.source[span.range()] {
            self.out[end..end + 2].copy_from_slice(&[byte, b' ']);
            end += usize::from(byte > b' ') + usize::from(byte == b',');
        }
        self.out.truncate(end);
        self.offset = span.end as usize;
    }

    /// Writes the first `length` bytes. A copy of fixed size is much faster than one of the right size.
    #[inline(always)]
    pub(super) fn append(&mut self, text: &[u8], length: usize) {
        match text.first_chunk::<32>() {
            Some(chunk) if length <= chunk.len() => {
                let end = self.out.len() + length;
                self.out.extend_from_slice(chunk);
                self.out.truncate(end);
            }
            _ => self.out.extend_from_slice(&text[..length]),
        }
    }

    #[inline(always)]
    pub(super) fn gap(&mut self, gap: Gap, next: usize) {
        /// Two line ends, and more spaces than any gap has.
        static BLANKS: [u8; 128] = {
            let mut blanks = [b' '; 128];
            (blanks[0], blanks[1]) = (b'\n', b'\n');
            blanks
        };
        let (newlines, spaces) = match gap {
            Gap::None => return,
            _ if self.out.is_empty() => return,
            Gap::Space => (0, 1),
            Gap::Column(column) => (0, usize::from(column).saturating_sub(self.column()).max(1)),
            Gap::Line => (1, self.margin()),
            Gap::LineOrParagraph => (self.newlines_before(next).max(1), self.margin()),
            Gap::Paragraph => (2, self.margin()),
        };
        if newlines > 0 {
            self.line_start = self.out.len() + newlines;
        }
        self.append(&BLANKS[2 - newlines..], newlines + spaces);
    }

    /// How many lines end before this offset: 0, 1, or 2 for more.
    #[inline(always)]
    fn newlines_before(&self, next: usize) -> usize {
        match self.source[self.offset..].first_chunk() {
            Some(bytes) if next - self.offset < 16 => {
                let newlines = scan::mask16(bytes, |bytes| bytes.is(b'\n'))
                    & !(u16::MAX << (next - self.offset));
                usize::from(newlines != 0) + usize::from(newlines & newlines.wrapping_sub(1) != 0)
            }
            _ => {
                self.source[self.offset..next].iter().filter(|&&byte| byte == b'\n').take(2).count()
            }
        }
    }

    /// Writes the comments before `end`, and returns the gap that must follow them.
    ///
    /// A comment stays at the end of its line, or on a line of its own, as the source has it.
    #[inline(never)]
    fn comments(&mut self, end: usize, mut gap: Gap) -> Gap {
        let token_indent = self.indent;
        // Inside a statement, empty lines go.
        let own_line = if gap >= Gap::Line { Gap::LineOrParagraph } else { Gap::Line };
        self.indent = self.comment_indent.unwrap_or(token_indent);
        while let Some(comment) = self.next_comment(end) {
            let start = comment.span.start as usize;
            if self.out.is_empty() || self.newlines_before(start) > 0 {
                self.gap(gap.max(own_line), start);
                gap = own_line;
            } else {
                self.gap(Gap::Space, start);
                gap = gap.max(if comment.kind == TokenKind::BlockComment {
                    Gap::Space
                } else {
                    Gap::Line
                });
            }
            self.comment(comment.kind, comment.span);
        }
        self.indent = token_indent;
        gap
    }

    #[inline(always)]
    fn next_comment(&self, end: usize) -> Option<Token> {
        let start = scan::find(self.source, self.offset, |bytes| !bytes.blanks());
        if start >= end {
            None
        } else if self.source[start..].starts_with(b"//") {
            let span = Span::of(start..scan::find(self.source, start, |bytes| bytes.is(b'\n')));
            Some(Token { kind: TokenKind::LineComment, span })
        } else {
            Tokens::within(self.source, Span::of(start..end)).next()
        }
    }

    /// Writes a comment without the whitespace that ends its lines.
    #[inline(always)]
    fn comment(&mut self, kind: TokenKind, span: Span) {
        let mut text = &self.source[span.range()];
        while kind == TokenKind::BlockComment
            && let Some(length) = memchr::memchr(b'\n', text)
        {
            self.out.extend_from_slice(text[..length].trim_ascii_end());
            self.out.push(b'\n');
            self.line_start = self.out.len();
            text = &text[length + 1..];
        }
        self.append(&self.source[span.end as usize - text.len()..], text.trim_ascii_end().len());
        self.offset = span.end as usize;
    }
}
