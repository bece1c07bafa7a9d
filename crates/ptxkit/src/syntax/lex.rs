//! Splits text into tokens, by longest match as ptxas does. Any bytes give tokens; the parser judges them.

use alloc::{string::String, vec::Vec};

use super::scan::{self, byte_at, is_digit, word_end};
use crate::Span;

/// A token or a comment.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Token {
    /// What it is.
    pub kind: TokenKind,
    /// Where it is.
    pub span: Span,
}

/// The kinds of [`Token`].
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[non_exhaustive]
pub enum TokenKind {
    /// `%r1`, `add`, `$L__BB0_1`
    Name,
    /// A directive, modifier or selector: `.entry`, `.shared::cta`, `.x`
    Dotted,
    /// A reserved word: `function_name`, `inlined_at`, `@@DWARF`
    Keyword,
    /// `_`
    Sink,
    /// `7`, `0xFFU`, `WARP_SZ`
    Integer,
    /// `1.5`, `0d3FF0000000000000`
    Float,
    /// `0f3F800000`
    Float32,
    /// `"text"`
    String,
    /// From `.source_begin` to `.source_end`.
    EmbeddedSource,
    /// One character of punctuation.
    Punctuation(u8),
    /// An operator of two characters, such as `<<`.
    Digraph,
    /// `// …`, up to the end of its line.
    LineComment,
    /// `/* … */`
    BlockComment,
    /// What a C preprocessor leaves: `# 4 "file"`. It counts as a comment.
    LineMarker,
    /// A comment, string or embedded source that the text ends in.
    Unclosed,
    /// Bytes that start no token.
    Unknown,
    /// The end of the text, which [`Tokens`] does not yield.
    End,
}

impl TokenKind {
    /// The variant's name in lower case, such as `line-comment`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Name => "name",
            Self::Dotted => "dotted",
            Self::Keyword => "keyword",
            Self::Sink => "sink",
            Self::Integer => "integer",
            Self::Float => "float",
            Self::Float32 => "float32",
            Self::String => "string",
            Self::EmbeddedSource => "embedded-source",
            Self::Punctuation(_) => "punctuation",
            Self::Digraph => "digraph",
            Self::LineComment => "line-comment",
            Self::BlockComment => "block-comment",
            Self::LineMarker => "line-marker",
            Self::Unclosed => "unclosed",
            Self::Unknown => "unknown",
            Self::End => "end",
        }
    }

    /// Whether the grammar passes over it.
    pub fn is_comment(self) -> bool {
        matches!(self, Self::LineComment | Self::BlockComment | Self::LineMarker)
    }
}

/// The tokens and comments of some text, in order. Only whitespace lies between them.
#[derive(Clone)]
pub struct Tokens<'s> {
    text: &'s [u8],
    offset: usize,
}

/// The tokens and comments of any text, without a byte order mark or final NULs.
///
/// ```
/// let text = "ld.u8 a, [b]; // load";
/// let tokens: Vec<_> = ptxkit::syntax::tokens(text.as_bytes()).map(|token| &text[token.span.range()]).collect();
/// assert_eq!(tokens, ["ld", ".u8", "a", ",", "[", "b", "]", ";", "// load"]);
/// ```
pub fn tokens(text: &[u8]) -> Tokens<'_> {
    Tokens::within(text, super::content(text))
}

impl<'s> Tokens<'s> {
    pub(crate) fn within(text: &'s [u8], span: Span) -> Self {
        Self { text: &text[..span.end as usize], offset: span.start as usize }
    }

    /// The tokens as one line without comments, with a space wherever anything lay between two.
    pub fn to_line(self) -> String {
        let (text, mut line, mut end) = (self.text, Vec::with_capacity(64), 0);
        for token in self.filter(|token| !token.kind.is_comment()) {
            if token.span.start > end && !line.is_empty() {
                line.push(b' ');
            }
            line.extend_from_slice(&text[token.span.range()]);
            end = token.span.end;
        }
        match String::from_utf8(line) {
            Ok(line) if line.bytes().all(|byte| matches!(byte, b' '..=b'~')) => line,
            Ok(line) => line.replace(char::is_control, " "),
            Err(error) => String::from_utf8_lossy(error.as_bytes()).replace(char::is_control, " "),
        }
    }
}

impl Iterator for Tokens<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        let token = token_or_comment(self.text, self.offset);
        self.offset = token.span.end as usize;
        (token.kind != TokenKind::End).then_some(token)
    }
}

/// Whether the text can name a variable, a function or a label.
pub fn is_name(text: &[u8]) -> bool {
    tokens(text).next() == Some(Token { kind: TokenKind::Name, span: Span::of(0..text.len()) })
}

/// The next token from this offset on, comments aside.
#[inline(always)]
pub(super) fn next_token(text: &[u8], mut offset: usize) -> Token {
    loop {
        let token = token_or_comment(text, offset);
        if !token.kind.is_comment() {
            return token;
        }
        offset = token.span.end as usize;
    }
}

#[inline(always)]
fn token_or_comment(text: &[u8], offset: usize) -> Token {
    let start = skip(text, offset, is_space);
    let (kind, end) =
        if start < text.len() { token_at(text, start) } else { (TokenKind::End, start) };
    Token { kind, span: Span::of(start..end) }
}

/// ptxas also passes over a form feed, and the mark that ends a DOS file.
#[inline(always)]
fn is_space(byte: u8) -> bool {
    byte <= b' ' && matches!(byte, b' ' | b'\t' | b'\n' | b'\r' | 0x0C | 0x1A)
}

#[inline(always)]
fn skip(text: &[u8], mut offset: usize, test: impl Fn(u8) -> bool) -> usize {
    while text.get(offset).is_some_and(|&byte| test(byte)) {
        offset += 1;
    }
    offset
}

/// Passes over the usual kinds of whitespace.
#[inline(always)]
pub(super) fn after_blanks(text: &[u8], offset: usize) -> usize {
    skip(text, offset, |byte| byte <= b' ' && scan::is_blank(byte))
}

/// Passes over those and line comments.
#[inline(always)]
pub(super) fn after_line_comments(text: &[u8], mut offset: usize) -> usize {
    loop {
        offset = after_blanks(text, offset);
        if text.get(offset..offset + 2) != Some(b"//") {
            return offset;
        }
        offset = scan::find(text, offset, |bytes| bytes.is(b'\n'));
    }
}

/// The end of the name that starts here, if one does.
#[inline(always)]
pub(super) fn name_end(text: &[u8], start: usize) -> Option<usize> {
    let end = word_end(text, start + 1);
    let is_name = match byte_at(text, start) {
        b'%' | b'$' => end > start + 1,
        first => {
            scan::is_word(first)
                && !is_digit(first)
                && word_kind(&text[start..end]) == TokenKind::Name
        }
    };
    is_name.then_some(end)
}

/// The end of the directive, modifier or selector that starts here, if one does.
#[inline(never)]
pub(super) fn dotted_end(text: &[u8], start: usize) -> Option<usize> {
    let (kind, end) = (byte_at(text, start) == b'.').then(|| dotted(text, start))?;
    (kind == TokenKind::Dotted).then_some(end)
}

/// The kind and the end of the token or comment that starts here.
#[inline(always)]
fn token_at(text: &[u8], start: usize) -> (TokenKind, usize) {
    let first = text[start];
    match first {
        b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'$' | b'%' => {
            let end = word_end(text, start + 1);
            (word_kind(&text[start..end]), end)
        }
        b'.' => dotted(text, start),
        b'0'..=b'9' => number(text, start),
        b',' | b';' | b'{' | b'}' | b'[' | b']' | b'(' | b')' | b'+' | b'-' | b':' | b'*'
        | b'~' | b'^' | b'?' => (TokenKind::Punctuation(first), start + 1),
        _ => rare_token(text, start),
    }
}

#[inline(always)]
fn word_kind(word: &[u8]) -> TokenKind {
    match word {
        b"_" => TokenKind::Sink,
        b"%" => TokenKind::Punctuation(b'%'),
        b"$" => TokenKind::Unknown,
        b"WARP_SZ" => TokenKind::Integer,
        b"function_name" | b"inlined_at" => TokenKind::Keyword,
        _ => TokenKind::Name,
    }
}

#[inline(never)]
pub(super) fn rare_token(text: &[u8], start: usize) -> (TokenKind, usize) {
    let (first, second) = (text[start], byte_at(text, start + 1));
    let closed_by =
        |kind, from: usize, closer: &[u8]| match memchr::memmem::find(&text[from..], closer) {
            Some(length) => (kind, from + length + closer.len()),
            None => (TokenKind::Unclosed, text.len()),
        };
    match (first, second) {
        (b'/', b'/') => (TokenKind::LineComment, line_end(text, start)),
        (b'/', b'*') => closed_by(TokenKind::BlockComment, start + 2, b"*/"),
        (b'"', _) => closed_by(TokenKind::String, start + 1, b"\""),
        (b'@', b'@') if text[start..].starts_with(b"@@DWARF") => {
            (TokenKind::Keyword, start + "@@DWARF".len())
        }
        (b'<', b'<' | b'=')
        | (b'>', b'>' | b'=')
        | (b'=' | b'!', b'=')
        | (b'&', b'&')
        | (b'|', b'|') => (TokenKind::Digraph, start + 2),
        (b'<' | b'>' | b'=' | b'!' | b'&' | b'|' | b'/' | b'@', _) => {
            (TokenKind::Punctuation(first), start + 1)
        }
        (b'#', _) if is_line_marker(text, start) => (TokenKind::LineMarker, line_end(text, start)),
        // The rest of a UTF-8 character belongs to its first byte.
        _ => {
            (TokenKind::Unknown, skip(text, start + 1, |byte| first >= 0x80 && byte & 0xC0 == 0x80))
        }
    }
}

/// Where the line ends, before any CR.
fn line_end(text: &[u8], start: usize) -> usize {
    let end = scan::find(text, start, |bytes| bytes.is(b'\n'));
    end - usize::from(text[end - 1] == b'\r')
}

fn is_line_marker(text: &[u8], start: usize) -> bool {
    let blanks = |offset| skip(text, offset, |byte| byte == b' ' || byte == b'\t');
    let word = blanks(start + 1);
    let number = if text[word..].starts_with(b"line") { blanks(word + "line".len()) } else { word };
    let number_end = skip(text, number, is_digit);
    number_end > number && byte_at(text, blanks(number_end)) == b'"'
}

#[inline(always)]
fn dotted(text: &[u8], start: usize) -> (TokenKind, usize) {
    let mut end = word_end(text, start + 1);
    if end == start + 1 {
        return (TokenKind::Unknown, end);
    }
    if is_digit(text[start + 1]) {
        // `.5` is a number, and `.2d` a modifier.
        let number_end = exponent_end(text, skip(text, start + 1, is_digit));
        if number_end >= end {
            return (TokenKind::Float, number_end);
        }
    }
    while byte_at(text, end) == b':'
        && byte_at(text, end + 1) == b':'
        && scan::is_word(byte_at(text, end + 2))
    {
        end = word_end(text, end + 2);
        // A ratio, as in `.sp::2:4`.
        if is_digit(text[end - 1]) && byte_at(text, end) == b':' && is_digit(byte_at(text, end + 1))
        {
            end = word_end(text, end + 1);
        }
    }
    match &text[start..end] {
        b".const" if byte_at(text, end) == b'[' => {
            let bank_end = skip(text, end + 1, is_digit);
            (
                TokenKind::Dotted,
                if bank_end > end + 1 && byte_at(text, bank_end) == b']' {
                    bank_end + 1
                } else {
                    end
                },
            )
        }
        b".source_begin" => embedded_source(text, end),
        _ => (TokenKind::Dotted, end),
    }
}

#[cold]
fn embedded_source(text: &[u8], start: usize) -> (TokenKind, usize) {
    const CLOSER: &[u8] = b".source_end";
    let starts_a_line = |&offset: &usize| {
        text[..offset].iter().rfind(|&&byte| byte != b' ' && byte != b'\t') == Some(&b'\n')
    };
    match memchr::memmem::find_iter(&text[start..], CLOSER)
        .map(|length| start + length)
        .find(starts_a_line)
    {
        Some(offset) => (TokenKind::EmbeddedSource, offset + CLOSER.len()),
        None => (TokenKind::Unclosed, text.len()),
    }
}

pub(super) fn number(text: &[u8], start: usize) -> (TokenKind, usize) {
    let integer = |end| (TokenKind::Integer, end + usize::from(byte_at(text, end) == b'U'));
    let leading_zero = text[start] == b'0';
    if leading_zero {
        let digits = start + 2;
        let has_hex_digits = |count| {
            text.get(digits..digits + count).is_some_and(|it| it.iter().all(u8::is_ascii_hexdigit))
        };
        match byte_at(text, start + 1) | 0x20 {
            b'f' if has_hex_digits(8) => return (TokenKind::Float32, digits + 8),
            b'd' if has_hex_digits(16) => return (TokenKind::Float, digits + 16),
            b'x' if has_hex_digits(1) => {
                return integer(skip(text, digits, |byte| byte.is_ascii_hexdigit()));
            }
            b'b' if byte_at(text, digits) | 1 == b'1' => {
                return integer(skip(text, digits, |byte| byte | 1 == b'1'));
            }
            _ => {}
        }
    }
    let whole_end = skip(text, start, is_digit);
    let fraction_end = if byte_at(text, whole_end) == b'.' {
        skip(text, whole_end + 1, is_digit)
    } else {
        whole_end
    };
    match exponent_end(text, fraction_end) {
        end if end > whole_end => (TokenKind::Float, end),
        _ if leading_zero => integer(skip(text, start, |byte| matches!(byte, b'0'..=b'7'))),
        end => integer(end),
    }
}

fn exponent_end(text: &[u8], start: usize) -> usize {
    if byte_at(text, start) | 0x20 != b'e' {
        return start;
    }
    let digits = start + 1 + usize::from(matches!(byte_at(text, start + 1), b'+' | b'-'));
    let end = skip(text, digits, is_digit);
    if end > digits { end } else { start }
}
