//! Blocks and the statements in them.

use alloc::{format, vec::Vec};

use super::{Mark, Parser, expected_item, shortcut};
use crate::{
    Code, Diagnostic, Span,
    limits::MAX_BLOCK_DEPTH,
    syntax::{
        DirectiveKind::{self, *},
        Token, TokenKind,
        grammar::Parsed,
        scan,
        tree::{NodeTag, Tag},
    },
};

impl Parser<'_> {
    /// Parses the block that the current token opens. Errors in it are reported, and become statements.
    pub(super) fn body(&mut self) {
        let mut open: Vec<Mark> = Vec::new();
        // The cursor's token is stale after a brace, until the shortcut has had its turn.
        let mut offset = self.cursor.previous_end as usize;
        loop {
            let start;
            (offset, start) = shortcut::statements(
                self.cursor.source,
                offset,
                self.mnemonics,
                self.shapes,
                self.statements,
                self.nodes,
            );
            // Inline assembly has braces by the thousand, so they get no token either.
            match scan::byte_at(self.cursor.source, start) {
                brace @ (b'{' | b'}') => {
                    let span = Span::of(start..start + 1);
                    self.cursor.token = Token { kind: TokenKind::Punctuation(brace), span };
                }
                _ => self.cursor.seek(start),
            }
            self.cursor.previous_end = offset as u32;
            let mark = self.mark();
            match self.cursor.token.kind {
                TokenKind::Punctuation(b'{') if open.len() == MAX_BLOCK_DEPTH => {
                    self.recover_in_body(
                        mark,
                        *self.cursor.too_deep("blocks nest", MAX_BLOCK_DEPTH),
                    );
                }
                TokenKind::Punctuation(b'{') => {
                    self.open(mark);
                    open.push(mark);
                    self.cursor.previous_end = mark.start + 1;
                }
                TokenKind::Punctuation(b'}') => {
                    self.cursor.previous_end = mark.start + 1;
                    open.pop().into_iter().for_each(|block| self.close(block, Tag::Block));
                    if open.is_empty() {
                        return self.cursor.seek(mark.start as usize + 1);
                    }
                }
                _ if let Some(sign) = self.sign_of_unclosed_body() => {
                    return self.close_unclosed(&open, sign);
                }
                _ => self.statement().unwrap_or_else(|error| self.recover_in_body(mark, *error)),
            }
            offset = self.cursor.previous_end as usize;
        }
    }

    /// The token that shows that the body should have ended here: the end of the text, or one of the next function.
    fn sign_of_unclosed_body(&self) -> Option<Token> {
        if !matches!(self.cursor.dotted(), b"entry" | b"func" | b"visible" | b"weak" | b"extern") {
            return self.cursor.is(TokenKind::End).then_some(self.cursor.token);
        }
        let mut ahead = self.cursor.clone();
        ahead.linkage();
        if ahead.dotted() != b"func" {
            return (ahead.dotted() == b"entry").then_some(ahead.token);
        }
        // A body may hold the prototype of a `.func`, but not its definition.
        ahead.advance();
        while !matches!(
            ahead.token.kind,
            TokenKind::Punctuation(b'{' | b'}' | b';') | TokenKind::End
        ) && ahead.dotted() != b"func"
        {
            ahead.advance();
        }
        ahead.at(b'{').then_some(ahead.token)
    }

    #[cold]
    fn close_unclosed(&mut self, open: &[Mark], sign: Token) {
        let is_at_end = sign.kind == TokenKind::End;
        // An error that reaches the end of the text has already explained this.
        let is_explained = is_at_end
            && self
                .statements
                .last()
                .is_some_and(|last| last.tag() == Tag::Unread && !last.span.is_empty());
        if let (Some(innermost), false) = (open.last(), is_explained) {
            let place = if is_at_end { "the end of the file" } else { "this function" };
            let error = Diagnostic::error(
                Code::Unclosed,
                sign.span,
                format!("expected `}}` before {place}"),
            );
            self.errors.push(error.with_label(
                Span::new(innermost.start, innermost.start + 1),
                "this block is still open",
            ));
        }
        open.iter().rev().for_each(|&block| self.close(block, Tag::Block));
    }

    pub(super) fn statement(&mut self) -> Parsed {
        match self.cursor.token.kind {
            TokenKind::Name if self.cursor.peek().kind == TokenKind::Punctuation(b':') => {
                self.labelled()
            }
            TokenKind::Name | TokenKind::Punctuation(b'@') => self.instruction(),
            TokenKind::Punctuation(b';') => Err(self
                .cursor
                .error("PTX has no empty statement")
                .with_fix(self.cursor.token.span, "")
                .into()),
            _ if self.cursor.at_declaration() => self.declaration(),
            _ => self.directive_in_body(),
        }
    }

    fn directive_in_body(&mut self) -> Parsed {
        let mut after_linkage = self.cursor.clone();
        let linkage = after_linkage.linkage();
        match self.cursor.directive_kind() {
            Some(kind @ (Loc | LocIntermediate | Pragma | Alias | Target)) => {
                self.directive(self.mark(), kind)
            }
            _ if after_linkage.dotted() == b"func" && self.cursor.dotted() != b"common" => {
                self.nested_function()
            }
            Some(BranchTargets | CallTargets) => Err(self.misplaced("after a label")),
            None if self.cursor.dotted() == b"callprototype" => {
                Err(self.misplaced("after a label"))
            }
            Some(kind) if !kind.is_statement() => Err(self.misplaced("before a function's body")),
            kind if kind.is_some() || linkage.is_some() => Err(self.misplaced("outside functions")),
            _ => Err(expected_item(&self.cursor, "an instruction, a label or a declaration")),
        }
    }

    /// A label, or a directive that a label names.
    fn labelled(&mut self) -> Parsed {
        let mark = self.mark();
        self.leaf(NodeTag::Name);
        self.cursor.advance();
        match self.cursor.dotted() {
            b"callprototype" => self.call_prototype(mark),
            b"branchtargets" => self.directive(mark, DirectiveKind::BranchTargets),
            b"calltargets" => self.directive(mark, DirectiveKind::CallTargets),
            _ => {
                self.push(mark, Tag::Label, 0);
                Ok(())
            }
        }
    }
}
