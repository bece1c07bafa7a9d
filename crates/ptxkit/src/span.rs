//! Places in source text.

use alloc::vec::Vec;
use core::{cell::Cell, fmt, ops::Range};

/// A range of bytes in a module's source.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Default)]
pub struct Span {
    /// The offset of the first byte.
    pub start: u32,
    /// The offset after the last byte.
    pub end: u32,
}

impl Span {
    /// The bytes from `start` up to `end`.
    pub const fn new(start: u32, end: u32) -> Self {
        Self { start, end }
    }

    /// The empty span before the byte at `offset`.
    pub const fn at(offset: u32) -> Self {
        Self::new(offset, offset)
    }

    /// Offsets fit, since a source is no larger than [`crate::limits::MAX_SOURCE_BYTES`].
    pub(crate) const fn of(range: Range<usize>) -> Self {
        Self::new(range.start as u32, range.end as u32)
    }

    /// The span as an index into the source.
    pub const fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// Its length in bytes.
    pub const fn len(self) -> usize {
        (self.end - self.start) as usize
    }

    /// Whether it covers no byte.
    pub const fn is_empty(self) -> bool {
        self.start == self.end
    }

    /// From the start of this span to the end of `last`.
    pub const fn to(self, last: Self) -> Self {
        Self::new(self.start, last.end)
    }

    /// Whether all of `inner` lies in this span.
    pub const fn contains(self, inner: Self) -> bool {
        self.start <= inner.start && inner.end <= self.end
    }
}

impl fmt::Debug for Span {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}..{}", self.start, self.end)
    }
}

/// A line and a column, both counted from 1.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct Position {
    /// The line.
    pub line: u32,
    /// The column, in UTF-8 characters; a tab is one.
    pub column: u32,
}

impl fmt::Display for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}", self.line, self.column)
    }
}

/// Turns offsets into lines and columns, each in constant time however long the line, and fastest in rising order.
///
/// ```
/// let lines = ptxkit::LineIndex::new(b"ret;\nexit;");
/// assert_eq!(lines.position(6).to_string(), "2:2");
/// ```
pub struct LineIndex<'s> {
    source: &'s [u8],
    /// The position of the first byte of each chunk.
    chunks: Vec<Position>,
    /// The last answer.
    last: Cell<(usize, Position)>,
}

impl<'s> LineIndex<'s> {
    const CHUNK_BYTES: usize = 1024;

    /// Reads the source once.
    pub fn new(source: &'s [u8]) -> Self {
        let mut chunks = Vec::with_capacity(source.len() / Self::CHUNK_BYTES + 1);
        let mut position = Position { line: 1, column: 1 };
        chunks.push(position);
        for chunk in source.chunks_exact(Self::CHUNK_BYTES) {
            position = position_after(position, chunk);
            chunks.push(position);
        }
        Self { source, last: Cell::new((0, chunks[0])), chunks }
    }

    /// Where the byte at this offset stands. An offset past the end gives the end.
    pub fn position(&self, offset: u32) -> Position {
        let offset = self.source.len().min(offset as usize);
        let chunk = offset / Self::CHUNK_BYTES;
        let (chunk_start, last) = (chunk * Self::CHUNK_BYTES, self.last.get());
        let (start, known) = if (chunk_start..=offset).contains(&last.0) {
            last
        } else {
            (chunk_start, self.chunks[chunk])
        };
        let position = position_after(known, &self.source[start..offset]);
        self.last.set((offset, position));
        position
    }
}

fn position_after(start: Position, text: &[u8]) -> Position {
    let characters = |text: &[u8]| text.iter().filter(|&&byte| byte & 0xC0 != 0x80).count() as u32;
    match memchr::memrchr(b'\n', text) {
        Some(last) => Position {
            line: start.line + memchr::memchr_iter(b'\n', text).count() as u32,
            column: 1 + characters(&text[last + 1..]),
        },
        None => Position { line: start.line, column: start.column + characters(text) },
    }
}
