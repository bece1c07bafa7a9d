//! Builds the tree: the top level here, and the rest in a module for each kind of statement.
//!
//! Every loop takes a token or ends, and nothing recurses on the input.

mod body;
mod declaration;
mod function;
mod instruction;
mod parts;
mod recovery;
mod shortcut;

use alloc::{borrow::Cow, boxed::Box, format, vec::Vec};

pub(super) use self::shortcut::Shapes;
use super::{
    DirectiveKind, Linkage, TokenKind, braces, content,
    grammar::{Cursor, Parsed},
    mnemonics::Mnemonics,
    text_rules,
    tree::{Node, NodeTag, StatementData, Tag, Tree},
};
use crate::{Code, Diagnostic, Span, StateSpace, memory};

/// How much of the text is parsed. The rest is passed over by matching braces.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Depth {
    Whole,
    /// All but the bodies of functions and debug sections.
    WithoutBodies,
    /// All but those and braced initializers.
    Signatures,
}

impl<'s> Tree<'s> {
    pub(crate) fn parse(source: Cow<'s, [u8]>, depth: Depth) -> Self {
        let mut tree = Self::new(source);
        if let Some(refusal) = text_rules::refusal(&tree.source) {
            tree.errors.push(refusal);
            return tree;
        }
        let span = content(&tree.source);
        if depth == Depth::Whole {
            // Room for the densest compiler output, so that the arrays need not move.
            let bytes = span.len().min(64 << 20);
            tree.statements = memory::with_capacity(bytes / 20);
            tree.nodes = memory::with_capacity(bytes / 8);
            tree.shapes = Shapes::for_text(bytes);
        }
        let [mut statements, mut nodes] = [memory::Prefaulter::default(); 2];
        tree.run(span, depth, |parser| {
            while parser.item() {
                statements.keep_ahead_of(parser.statements);
                nodes.keep_ahead_of(parser.nodes);
            }
        });
        if tree.statements.is_empty() && tree.errors.is_empty() {
            tree.errors.push(text_rules::nothing_in(&tree.source));
        }
        tree.statements.shrink_to_fit();
        tree.nodes.shrink_to_fit();
        tree.mnemonics.shrink();
        tree.shapes = Shapes::default();
        tree
    }

    /// An empty tree, into which each function of this text is to be [parsed](Self::parse_item) in turn.
    pub(crate) fn for_bodies(source: &'s [u8]) -> Self {
        Self { shapes: Shapes::for_text(source.len()), ..Self::new(source.into()) }
    }

    /// Parses the header directives that `span` starts with, and returns where they end.
    pub(super) fn parse_header(&mut self, span: Span) -> u32 {
        let mut end = span.start;
        self.run(span, Depth::Whole, |parser| {
            while matches!(parser.cursor.dotted(), b"version" | b"target" | b"address_size")
                && parser.item()
            {}
            end = parser.cursor.previous_end;
        });
        end
    }

    /// Replaces the tree's content with the first top-level statement of `span`.
    ///
    /// Its memory and its mnemonics stay, so one tree can read a module's functions in turn.
    pub(crate) fn parse_item(&mut self, span: Span, depth: Depth) {
        self.statements.clear();
        self.nodes.clear();
        // Room for a usual signature.
        self.statements.reserve(16);
        self.nodes.reserve(16);
        self.errors.clear();
        self.deferred_errors.clear();
        self.run(span, depth, |parser| _ = parser.item());
    }

    fn run(&mut self, span: Span, depth: Depth, rule: impl FnOnce(&mut Parser<'_>)) {
        let Self { source, statements, nodes, mnemonics, shapes, errors, deferred_errors, .. } =
            self;
        let cursor = Cursor::new(&source[..span.end as usize], span.start as usize);
        rule(&mut Parser {
            cursor,
            depth,
            statements,
            nodes,
            mnemonics,
            shapes,
            errors,
            deferred_errors,
        });
    }
}

struct Parser<'t> {
    cursor: Cursor<'t>,
    depth: Depth,
    statements: &'t mut Vec<StatementData>,
    nodes: &'t mut Vec<Node>,
    mnemonics: &'t mut Mnemonics,
    shapes: &'t mut Shapes,
    errors: &'t mut Vec<Diagnostic>,
    deferred_errors: &'t mut Vec<Diagnostic>,
}

/// Where a statement starts, in the text and in both arrays.
#[derive(Clone, Copy)]
struct Mark {
    start: u32,
    statement: usize,
    node: usize,
}

impl Parser<'_> {
    /// Parses one top-level statement, or reports it. False at the end of the text.
    fn item(&mut self) -> bool {
        if self.cursor.is(TokenKind::End) {
            return false;
        }
        let mark = self.mark();
        if let Err(error) = self.try_item() {
            self.recover_at_top_level(mark, *error);
        }
        true
    }

    fn try_item(&mut self) -> Parsed {
        use DirectiveKind::*;
        let mut after_linkage = self.cursor.clone();
        let linkage = after_linkage.linkage();
        match (after_linkage.dotted(), after_linkage.directive_kind()) {
            (b"entry" | b"func", _)
                if linkage.is_some_and(|(linkage, _)| linkage == Linkage::Common) =>
            {
                Err(after_linkage.error("only a variable can be `.common`"))
            }
            (b"entry" | b"func", _) => self.function(),
            _ if after_linkage.at_declaration() => self.declaration(),
            _ if linkage.is_some() => {
                Err(expected_item(&after_linkage, "`.entry`, `.func` or a state space"))
            }
            (_, Some(Loc | LocIntermediate)) => Err(self.misplaced("in a function's body")),
            (_, Some(Section)) if self.depth != Depth::Whole => self.skipped_section(),
            (_, Some(kind)) if kind.is_statement() => self.directive(self.mark(), kind),
            _ => Err(expected_item(&self.cursor, "a function, a variable or a directive")),
        }
    }

    /// The directive whose keyword is the current token. Its statement starts at `mark`.
    fn directive(&mut self, mark: Mark, kind: DirectiveKind) -> Parsed {
        self.cursor.advance();
        self.cursor.directive_arguments(kind, self.deferred_errors)?;
        self.push(mark, Tag::Directive, kind as u32);
        Ok(())
    }

    fn skipped_section(&mut self) -> Parsed {
        let mark = self.mark();
        self.cursor.advance();
        self.cursor.section_name()?;
        self.skip_braces()?;
        self.push(mark, Tag::Directive, DirectiveKind::Section as u32);
        Ok(())
    }

    fn skip_braces(&mut self) -> Parsed {
        if !self.cursor.at(b'{') {
            return Err(self.cursor.missing(b'{'));
        }
        let end = braces::block_end(self.cursor.source, self.cursor.start() as usize);
        self.cursor.seek(end.ok_or_else(|| {
            Diagnostic::error(Code::Unclosed, self.cursor.token.span, "this `{` is never closed")
        })?);
        Ok(())
    }

    /// The error for a keyword that belongs elsewhere.
    #[cold]
    fn misplaced(&self, place: &str) -> Box<Diagnostic> {
        self.cursor.error(&format!(
            "{} can only stand {place}",
            crate::diagnostic::quote(self.cursor.text())
        ))
    }

    fn mark(&self) -> Mark {
        Mark {
            start: self.cursor.start(),
            statement: self.statements.len(),
            node: self.nodes.len(),
        }
    }

    /// Records a statement that holds no others, and ends with the last token taken.
    fn push(&mut self, mark: Mark, tag: Tag, payload: u32) {
        self.statements.push(StatementData::new(
            tag,
            payload,
            self.cursor.since(mark.start),
            mark.node,
        ));
    }

    /// Holds the place of a statement that will have others inside it, until `close`.
    fn open(&mut self, mark: Mark) {
        self.statements.push(StatementData::new(Tag::Unread, 0, Span::at(mark.start), mark.node));
    }

    fn close(&mut self, mark: Mark, tag: Tag) {
        let descendants = (self.statements.len() - mark.statement - 1) as u32;
        self.statements[mark.statement] =
            StatementData::new(tag, descendants, self.cursor.since(mark.start), mark.node);
    }

    /// Takes the token as a node.
    fn leaf(&mut self, tag: NodeTag) {
        let span = self.cursor.advance();
        self.nodes.push(Node::new(tag, span));
    }

    fn name(&mut self, what: &str) -> Parsed {
        let name = self.cursor.name(what)?;
        self.nodes.push(Node::new(NodeTag::Name, name.span()));
        Ok(())
    }

    fn constant(&mut self) -> Parsed {
        let start = self.cursor.start();
        self.cursor.constant()?;
        self.nodes.push(Node::new(NodeTag::Constant, self.cursor.since(start)));
        Ok(())
    }

    /// Makes a parent for the nodes read since `mark`.
    fn wrap(&mut self, mark: Mark, tag: NodeTag) {
        self.nodes.insert(mark.node, Node::new(tag, self.cursor.since(mark.start)));
    }

    /// Holds the place of a parent that may have many children, until `close_node`.
    fn open_node(&mut self) -> Mark {
        let mark = self.mark();
        self.nodes.push(Node::new(NodeTag::Name, Span::default()));
        mark
    }

    fn close_node(&mut self, mark: Mark, tag: NodeTag) {
        self.nodes[mark.node] = Node::new(tag, self.cursor.since(mark.start));
    }

    /// Reads `+ constant`, if it follows the node that starts at `mark`.
    fn offset(&mut self, mark: Mark) -> Parsed {
        if self.cursor.eat(b'+') {
            self.constant()?;
            self.wrap(mark, NodeTag::Offset);
        }
        Ok(())
    }
}

#[cold]
fn expected_item(cursor: &Cursor<'_>, what: &str) -> Box<Diagnostic> {
    let mut keywords = (["entry", "func"].into_iter())
        .chain(Linkage::ALL.iter().map(|linkage| linkage.name()))
        .chain(StateSpace::ALL.iter().map(|space| space.name()))
        .chain(DirectiveKind::ALL.iter().map(|kind| kind.name()));
    cursor.expected_one_of(what, &mut keywords)
}
