//! After an error: keeps the bad text as one statement, and finds where the next one starts.

use alloc::format;

use super::{Mark, Parser};
use crate::{
    Code, Diagnostic,
    limits::MAX_SYNTAX_ERRORS,
    syntax::{TokenKind, Tokens, tree::Tag},
};

impl Parser<'_> {
    #[cold]
    pub(super) fn recover_in_body(&mut self, mark: Mark, error: Diagnostic) {
        let mut depth = self.braces_open_since(mark);
        self.report(error);
        loop {
            let has_moved = self.cursor.start() > mark.start;
            match self.cursor.token.kind {
                TokenKind::End => break,
                TokenKind::Punctuation(b';') => {
                    self.cursor.advance();
                    break;
                }
                TokenKind::Punctuation(b'}')
                    if depth == 0 || self.cursor.starts_a_line() && !self.statement_goes_on() =>
                {
                    break;
                }
                TokenKind::Punctuation(b'}') => depth -= 1,
                _ if has_moved && self.at_next_statement() => break,
                TokenKind::Punctuation(b'{') => depth += 1,
                _ => {}
            }
            self.cursor.advance();
        }
        self.keep_as_error(mark);
    }

    #[cold]
    pub(super) fn recover_at_top_level(&mut self, mark: Mark, error: Diagnostic) {
        let mut after_linkage = self.cursor.clone();
        after_linkage.seek(mark.start as usize);
        after_linkage.linkage();
        let mut is_function = matches!(after_linkage.dotted(), b"entry" | b"func");
        let mut depth = self.braces_open_since(mark);
        self.report(error);
        loop {
            // A `.param` may belong to the same signature.
            let starts_an_item = self.cursor.at_statement_keyword()
                && !matches!(
                    self.cursor.dotted(),
                    b"param" | b"reg" | b"loc" | b"local" | b"pragma"
                );
            match self.cursor.token.kind {
                TokenKind::End => break,
                _ if starts_an_item
                    && self.cursor.start() > mark.start
                    && self.cursor.starts_a_line()
                    && depth == 0 =>
                {
                    break;
                }
                _ if matches!(self.cursor.dotted(), b"entry" | b"func") => {
                    (is_function, depth) = (true, 0)
                }
                // The body may hold errors of its own.
                TokenKind::Punctuation(b'{') if is_function && depth == 0 => {
                    self.body();
                    break;
                }
                TokenKind::Punctuation(b'{') => depth += 1,
                TokenKind::Punctuation(b'}') => depth = depth.saturating_sub(1),
                TokenKind::Punctuation(b';') if after_linkage.at_declaration() && !is_function => {
                    self.cursor.advance();
                    break;
                }
                _ => {}
            }
            self.cursor.advance();
        }
        self.keep_as_error(mark);
    }

    /// Records the error. After one of a limit, or too many, the rest of the text is given up.
    fn report(&mut self, error: Diagnostic) {
        let is_last = error.code == Code::Limit || self.errors.len() + 1 >= MAX_SYNTAX_ERRORS;
        let (span, is_limit) = (error.span, error.code == Code::Limit);
        self.errors.push(error);
        if is_last && !is_limit {
            self.errors.push(Diagnostic::error(
                Code::Limit,
                span,
                format!("the rest is not read after {MAX_SYNTAX_ERRORS} errors"),
            ));
        }
        if is_last {
            self.cursor.seek(self.cursor.source.len());
        }
    }

    fn braces_open_since(&self, mark: Mark) -> usize {
        let read = crate::Span::new(mark.start, self.cursor.previous_end.max(mark.start));
        Tokens::within(self.cursor.source, read).fold(0, |depth: usize, token| match token.kind {
            TokenKind::Punctuation(b'{') => depth + 1,
            TokenKind::Punctuation(b'}') => depth.saturating_sub(1),
            _ => depth,
        })
    }

    /// Whether the token after this one carries the same statement on.
    fn statement_goes_on(&self) -> bool {
        matches!(self.cursor.peek().kind, TokenKind::Punctuation(b',' | b';' | b']' | b'}'))
    }

    fn at_next_statement(&self) -> bool {
        let previous = self.cursor.source[..self.cursor.previous_end as usize].last();
        self.cursor.looks_like_a_new_statement()
            && !matches!(previous, Some(b',' | b'(' | b'{' | b'[' | b'=' | b'+'))
    }

    fn keep_as_error(&mut self, mark: Mark) {
        self.statements.truncate(mark.statement);
        self.nodes.truncate(mark.node);
        self.push(mark, Tag::Unread, 0);
    }
}
