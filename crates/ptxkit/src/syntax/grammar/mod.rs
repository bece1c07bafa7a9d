//! The rules of the grammar that build no tree, but return what they read.
//!
//! The parser runs them to check the text, and views run them again to read it.

mod debug;
mod directive;
mod expression;
mod specifiers;
mod unexpected;
mod words;

use alloc::{boxed::Box, format};

pub(super) use debug::SectionValues;
pub use debug::{File, Inlining, Loc, SectionEntry, SectionValue, SourcePosition};
pub use directive::DirectiveKind;
pub use specifiers::{Attribute, Dimension, Linkage, Pointer, Specifiers, VectorLength};
pub use words::{Integer, Name, Text};

use super::{Token, TokenKind, Value, lex};
use crate::{Code, Diagnostic, Span, diagnostic::quote};

/// What a rule read, or why it could not.
pub(super) type Parsed<T = ()> = Result<T, Box<Diagnostic>>;

/// A place in the text, and the token there.
#[derive(Clone)]
pub(super) struct Cursor<'s> {
    pub(super) source: &'s [u8],
    pub(super) token: Token,
    /// Where the last token taken ends.
    pub(super) previous_end: u32,
}

impl<'s> Cursor<'s> {
    #[inline]
    pub(super) fn new(source: &'s [u8], offset: usize) -> Self {
        let mut cursor = Self {
            source,
            token: Token { kind: TokenKind::End, span: Span::default() },
            previous_end: 0,
        };
        cursor.seek(offset);
        cursor
    }

    /// The lexer is inlined here, so that it writes the token in place: a copy of a fresh one stalls the processor.
    #[inline(never)]
    pub(super) fn seek(&mut self, offset: usize) {
        (self.token, self.previous_end) = (lex::next_token(self.source, offset), offset as u32);
    }

    /// Takes the token, and returns its span.
    pub(super) fn advance(&mut self) -> Span {
        let span = self.token.span;
        self.seek(span.end as usize);
        span
    }

    /// The token after this one.
    pub(super) fn peek(&self) -> Token {
        Self::new(self.source, self.token.span.end as usize).token
    }

    pub(super) fn start(&self) -> u32 {
        self.token.span.start
    }

    /// From `start` to the end of the last token taken.
    pub(super) fn since(&self, start: u32) -> Span {
        Span::new(start, self.previous_end)
    }

    pub(super) fn text(&self) -> &'s [u8] {
        &self.source[self.token.span.range()]
    }

    /// The token without its dot, or nothing if it has none.
    pub(super) fn dotted(&self) -> &'s [u8] {
        if self.is(TokenKind::Dotted) { &self.text()[1..] } else { &[] }
    }

    pub(super) fn is(&self, kind: TokenKind) -> bool {
        self.token.kind == kind
    }

    pub(super) fn at(&self, punctuation: u8) -> bool {
        self.is(TokenKind::Punctuation(punctuation))
    }

    pub(super) fn eat(&mut self, punctuation: u8) -> bool {
        self.at(punctuation).then(|| self.advance()).is_some()
    }

    #[inline]
    pub(super) fn eat_word(&mut self, word: &str) -> bool {
        (self.text() == word.as_bytes()).then(|| self.advance()).is_some()
    }

    pub(super) fn expect(&mut self, punctuation: u8) -> Parsed {
        if self.eat(punctuation) { Ok(()) } else { Err(self.missing(punctuation)) }
    }

    pub(super) fn expect_word(&mut self, word: &str) -> Parsed {
        if self.eat_word(word) { Ok(()) } else { Err(self.expected(&quote(word.as_bytes()))) }
    }

    /// After an element of a list: whether another follows. If not, it takes the closing punctuation.
    pub(super) fn list_goes_on(&mut self, closer: u8) -> Parsed<bool> {
        if self.eat(b',') {
            Ok(true)
        } else if self.eat(closer) {
            Ok(false)
        } else if closer == b';' && self.looks_like_a_new_statement() {
            Err(self.missing(closer))
        } else {
            Err(self.expected(&format!("`,` or `{}`", char::from(closer))))
        }
    }

    /// Takes the token as a name, whatever it is.
    pub(super) fn take_name(&mut self) -> Name<'s> {
        let span = self.advance();
        Name::new(self.source, span)
    }

    pub(super) fn name(&mut self, what: &str) -> Parsed<Name<'s>> {
        if self.is(TokenKind::Name) { Ok(self.take_name()) } else { Err(self.expected(what)) }
    }

    pub(super) fn string(&mut self, what: &str) -> Parsed<Text<'s>> {
        if self.is(TokenKind::String) {
            Ok(Text::new(self.source, self.advance()))
        } else {
            Err(self.expected(what))
        }
    }

    /// Takes the token, which is a number.
    pub(super) fn literal(&mut self) -> Parsed<Value> {
        let value = Value::of_literal(self.text()).map_err(|fault| self.bad_number(fault))?;
        self.advance();
        Ok(value)
    }

    pub(super) fn integer(&mut self, what: &str) -> Parsed<Integer> {
        if !self.is(TokenKind::Integer) {
            return Err(self.expected(what));
        }
        let span = self.token.span;
        Ok(Integer { value: self.literal()?.integer_bits().unwrap_or_default(), span })
    }

    pub(super) fn integer32(&mut self, what: &str) -> Parsed<Integer> {
        let before = self.clone();
        let integer = self.integer(what)?;
        if integer.value > u32::MAX.into() {
            Err(before.bad_number("does not fit in 32 bits"))
        } else {
            Ok(integer)
        }
    }

    #[cold]
    fn bad_number(&self, fault: &str) -> Box<Diagnostic> {
        Diagnostic::error(
            Code::BadNumber,
            self.token.span,
            format!("{} {fault}", quote(self.text())),
        )
        .into()
    }

    #[cold]
    pub(super) fn error(&self, message: &str) -> Box<Diagnostic> {
        Diagnostic::error(Code::Syntax, self.token.span, message).into()
    }

    #[cold]
    pub(super) fn too_deep(&self, what: &str, limit: usize) -> Box<Diagnostic> {
        Diagnostic::error(Code::Limit, self.token.span, format!("{what} more than {limit} deep"))
            .into()
    }
}
