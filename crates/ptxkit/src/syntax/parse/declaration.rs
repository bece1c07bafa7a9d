//! Variables, parameters and initializers.

use alloc::vec::Vec;

use super::{Depth, Mark, Parser, shortcut};
use crate::{
    Span,
    limits::MAX_INITIALIZER_DEPTH,
    syntax::{
        TokenKind,
        grammar::Parsed,
        tree::{DeclarationData, Node, NodeTag, Role, Tag},
    },
};

impl Parser<'_> {
    pub(super) fn declaration(&mut self) -> Parsed {
        let mark = self.mark();
        let data = self.specifiers(Role::Variables)?;
        if !self.cursor.eat(b';') {
            self.variable()?;
            while self.cursor.list_goes_on(b';')? {
                self.variable()?;
            }
        }
        self.push(mark, Tag::Declaration, data.pack());
        Ok(())
    }

    pub(super) fn parameter(&mut self, role: Role) -> Parsed {
        let mark = self.mark();
        if let Some((data, name)) =
            shortcut::parameter(self.cursor.source, mark.start as usize, role)
        {
            self.cursor.seek(name.end);
            self.nodes.push(Node::new(NodeTag::Variable, Span::of(name)));
            self.push(mark, Tag::Declaration, data.pack());
            return Ok(());
        }
        let data = self.specifiers(role)?;
        let variable = self.open_node();
        if !self.cursor.eat_word("_") {
            self.cursor.name("the name of the parameter")?;
        }
        self.cursor.dimension()?;
        self.close_node(variable, NodeTag::Variable);
        self.push(mark, Tag::Declaration, data.pack());
        Ok(())
    }

    fn specifiers(&mut self, role: Role) -> Parsed<DeclarationData> {
        let all = self.cursor.specifiers(role != Role::Variables)?;
        Ok(DeclarationData {
            role,
            space: all.space.0,
            vector: all.vector.map(|(vector, _)| vector),
            ty: all.ty.0,
        })
    }

    fn variable(&mut self) -> Parsed {
        let mark = self.open_node();
        if self.cursor.declarator("a name")?.count.is_none() {
            self.cursor.dimension()?;
            while self.cursor.at(b'[') {
                if self.cursor.peek().kind == TokenKind::Punctuation(b']') {
                    return Err(self
                        .cursor
                        .error("only the first dimension of an array can go without a length"));
                }
                self.cursor.dimension()?;
            }
            if self.cursor.eat(b'=') {
                self.initializer()?;
            }
        }
        self.close_node(mark, NodeTag::Variable);
        Ok(())
    }

    fn initializer(&mut self) -> Parsed {
        if self.depth == Depth::Signatures {
            let mark = self.mark();
            if self.cursor.at(b'{') {
                self.skip_braces()?
            } else {
                self.initial_value()?
            }
            self.nodes.truncate(mark.node);
            return Ok(());
        }
        let mut open: Vec<Mark> = Vec::new();
        loop {
            if self.cursor.at(b'{') {
                if open.len() == MAX_INITIALIZER_DEPTH {
                    return Err(self
                        .cursor
                        .too_deep("the initializer nests", MAX_INITIALIZER_DEPTH));
                }
                open.push(self.open_node());
                self.cursor.advance();
                if !self.cursor.at(b'}') {
                    continue;
                }
            } else if open.is_empty() {
                self.initial_value()?;
            } else {
                self.list_element()?;
            }
            loop {
                let Some(&list) = open.last() else { return Ok(()) };
                if self.cursor.list_goes_on(b'}')? {
                    break;
                }
                self.close_node(list, NodeTag::Braces);
                open.pop();
            }
        }
    }

    fn list_element(&mut self) -> Parsed {
        let mark = self.mark();
        if let Some(end) = shortcut::literal_run(self.cursor.source, mark.start as usize) {
            self.nodes.push(Node::new(NodeTag::Run, Span::of(mark.start as usize..end)));
            self.cursor.seek(end);
        } else if self.cursor.is(TokenKind::Name)
            && self.cursor.peek().kind == TokenKind::Punctuation(b'=')
        {
            self.leaf(NodeTag::Name);
            self.cursor.advance();
            self.address_or_constant()?;
            self.wrap(mark, NodeTag::Field);
        } else {
            self.initial_value()?;
        }
        Ok(())
    }

    fn initial_value(&mut self) -> Parsed {
        let mark = self.mark();
        if !self.cursor.is(TokenKind::Integer)
            || self.cursor.peek().kind != TokenKind::Punctuation(b'(')
        {
            return self.address_or_constant();
        }
        let mask = self.cursor.integer("a mask")?;
        self.nodes.push(Node::new(NodeTag::Constant, mask.span));
        self.cursor.advance();
        self.address_or_constant()?;
        self.cursor.expect(b')')?;
        self.wrap(mark, NodeTag::Mask);
        Ok(())
    }

    fn address_or_constant(&mut self) -> Parsed {
        let mark = self.mark();
        if self.cursor.at_constant() {
            return self.constant();
        }
        if self.cursor.text() == b"generic"
            && self.cursor.peek().kind == TokenKind::Punctuation(b'(')
        {
            self.cursor.advance();
            self.cursor.advance();
            self.name("the name of a variable")?;
            self.cursor.expect(b')')?;
            self.wrap(mark, NodeTag::Generic);
        } else {
            self.name("a value")?;
        }
        self.offset(mark)
    }
}
