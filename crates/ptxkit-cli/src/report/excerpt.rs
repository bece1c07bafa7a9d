//! One line of source, made safe to show.

use std::ops::Range;

use ptxkit::Span;

use crate::output::is_unsafe;

/// Of a very long line, only this many bytes on each side of the place are read.
const REACH: usize = 400;

/// The line that an offset stands in.
pub struct Excerpt<'s> {
    source: &'s [u8],
    range: Range<usize>,
}

impl<'s> Excerpt<'s> {
    pub fn around(source: &'s [u8], offset: u32) -> Self {
        let offset = source.len().min(offset as usize);
        let before =
            source[..offset].iter().rev().take(REACH).take_while(|&&byte| byte != b'\n').count();
        let after = source[offset..]
            .iter()
            .take(REACH)
            .take_while(|&&byte| byte != b'\n' && byte != b'\r')
            .count();
        Self { source, range: offset - before..offset + after }
    }

    pub fn holds(&self, span: Span) -> bool {
        (self.range.start..=self.range.end).contains(&(span.start as usize))
    }

    pub fn text(&self) -> String {
        self.text_until(self.range.end)
    }

    /// Where the span, or its first line, lies in `text`.
    pub fn locate(&self, span: Span) -> Range<usize> {
        let text = self.text();
        let index = |offset: u32| text.floor_char_boundary(self.text_until(offset as usize).len());
        index(span.start)..index(span.end)
    }

    fn text_until(&self, end: usize) -> String {
        let bytes = &self.source[self.range.start..end.clamp(self.range.start, self.range.end)];
        String::from_utf8_lossy(bytes)
            .replace(|character| is_unsafe(character) || character == '\u{FEFF}', "\u{FFFD}")
    }
}
