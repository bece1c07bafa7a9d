//! The blanks and line ends around a node, so that an edit fits the layout that is there.

use crate::{Span, syntax};

/// The line ending of the first line.
pub(super) fn newline_of(source: &[u8]) -> &'static [u8] {
    match memchr::memchr(b'\n', source) {
        Some(end) if source[..end].ends_with(b"\r") => b"\r\n",
        _ => b"\n",
    }
}

/// The blanks before this offset, if nothing but a byte order mark is before them on their line.
pub(super) fn indentation(source: &[u8], offset: u32) -> Option<Span> {
    let before = &source[..offset as usize];
    let start =
        before.iter().rposition(|byte| !matches!(byte, b' ' | b'\t')).map_or(0, |last| last + 1);
    matches!(before[..start], [] | [.., b'\n'] | [0xEF, 0xBB, 0xBF])
        .then(|| Span::new(start as u32, offset))
}

/// The offset after the blanks at this one.
pub(super) fn after_blanks(source: &[u8], offset: u32) -> u32 {
    let blanks = source[offset as usize..].iter().take_while(|byte| matches!(byte, b' ' | b'\t'));
    offset + blanks.count() as u32
}

/// Where the next line starts, if only blanks come first.
pub(super) fn next_line(source: &[u8], offset: u32) -> Option<u32> {
    let end = after_blanks(source, offset);
    match source[end as usize..] {
        [b'\n', ..] => Some(end + 1),
        [b'\r', b'\n', ..] => Some(end + 2),
        _ => None,
    }
}

/// The end of the `//` comment that follows on the same line, or else the offset itself.
pub(super) fn after_comment(source: &[u8], offset: u32) -> u32 {
    let start = after_blanks(source, offset);
    let rest = &source[start as usize..];
    if !rest.starts_with(b"//") {
        return offset;
    }
    let mut line = &rest[..memchr::memchr(b'\n', rest).unwrap_or(rest.len())];
    // The NULs that end the file are no part of a comment.
    if rest[line.len()..].iter().all(|&byte| byte == 0 || byte.is_ascii_whitespace()) {
        line = &line[..syntax::content(line).end as usize];
    }
    start + line.strip_suffix(b"\r").unwrap_or(line).len() as u32
}

/// The whole lines of this span if it has them to itself, or else the span.
pub(super) fn with_its_lines(source: &[u8], span: Span) -> Span {
    match (indentation(source, span.start), next_line(source, span.end)) {
        (Some(indentation), Some(end)) => Span::new(indentation.start, end),
        _ => span,
    }
}
