//! Functions and their signatures.

use alloc::vec::Vec;

use super::{Block, Directive, Instruction, Statement, Variable, reread};
use crate::{
    Span,
    syntax::{
        Attribute, DirectiveKind, Linkage, Name,
        grammar::Cursor,
        tree::{Role, StatementData, Tag},
    },
};

statement_view! {
    /// A kernel or a device function: its definition, or a prototype.
    Function
}

spelled! {
    /// Whether a function is a kernel (`entry`) or a device function (`func`).
    pub enum FunctionKind { Entry = "entry", Func = "func" }
}

impl<'m> Function<'m> {
    /// Its name, as written.
    #[inline]
    pub fn name(self) -> Name<'m> {
        self.0.first_name()
    }

    /// Whether it is a kernel or a device function.
    pub fn kind(self) -> FunctionKind {
        FunctionKind::from_name(self.at_keyword().dotted()).unwrap_or(FunctionKind::Func)
    }

    /// Whether it is an `.entry`.
    pub fn is_kernel(self) -> bool {
        self.kind() == FunctionKind::Entry
    }

    /// Its linkage, which is its first token; `None` if only this module sees it.
    pub fn linkage(self) -> Option<Linkage> {
        Linkage::from_name(self.0.tree.cursor(self.span()).dotted())
    }

    /// What its `.attribute(…)` lists.
    pub fn attributes(self) -> Vec<(Attribute, Span)> {
        let (mut cursor, mut attributes) = (self.at_keyword(), Vec::new());
        cursor.advance();
        reread(cursor.attributes(&mut attributes));
        attributes
    }

    /// Its parameters, results and directives.
    pub fn signature(self) -> Signature<'m> {
        Signature(self.0)
    }

    /// Its parameters, in order.
    pub fn parameters(self) -> impl Iterator<Item = Variable<'m>> + Clone {
        self.signature().parameters()
    }

    /// Whether it has a body, even one that an outline passed over.
    pub fn is_definition(self) -> bool {
        self.body_span().is_some()
    }

    /// Its body; `None` for a prototype.
    pub fn body(self) -> Option<Block<'m>> {
        self.0.children().last().filter(|last| last.data().tag() == Tag::Block).map(Block)
    }

    /// Where its body stands, with the braces, even one that an outline passed over.
    pub fn body_span(self) -> Option<Span> {
        let last = self.0.children().last()?.data();
        (last.tag() == Tag::Block
            || last.tag() == Tag::Unread && last.payload() == StatementData::SKIPPED_BODY)
            .then_some(last.span)
    }

    /// Its instructions in source order, those of inner blocks included.
    pub fn instructions(self) -> impl DoubleEndedIterator<Item = Instruction<'m>> + Clone {
        self.0.children().flattened().filter_map(Statement::as_instruction)
    }

    fn at_keyword(self) -> Cursor<'m> {
        let mut cursor = self.0.tree.cursor(self.span());
        cursor.linkage();
        cursor
    }
}

statement_view! {
    /// `name: .callprototype …`: the signature of an indirect call.
    CallPrototype
}

impl<'m> CallPrototype<'m> {
    /// The label by which a call names it.
    pub fn name(self) -> Name<'m> {
        self.0.first_name()
    }

    /// Its parameters, results and directives.
    pub fn signature(self) -> Signature<'m> {
        Signature(self.0)
    }
}

/// What a function and a call prototype have in common.
#[derive(Clone, Copy, Debug)]
pub struct Signature<'m>(Statement<'m>);

impl<'m> Signature<'m> {
    /// The parameters, in order.
    pub fn parameters(self) -> impl Iterator<Item = Variable<'m>> + Clone {
        self.declared(Role::Parameter)
    }

    /// The return parameters, in order.
    pub fn returns(self) -> impl Iterator<Item = Variable<'m>> + Clone {
        self.declared(Role::ReturnParameter)
    }

    /// The directives after the parameters, such as `.maxntid` and `.noreturn`.
    pub fn directives(self) -> impl Iterator<Item = Directive<'m>> + Clone {
        self.0.children().filter_map(Statement::as_directive)
    }

    /// The last directive of this kind.
    pub fn directive(self, kind: DirectiveKind) -> Option<Directive<'m>> {
        self.directives().filter(|directive| directive.kind() == kind).last()
    }

    /// The function or the call prototype that it belongs to.
    pub fn statement(self) -> Statement<'m> {
        self.0
    }

    fn declared(self, role: Role) -> impl Iterator<Item = Variable<'m>> + Clone {
        let declarations = self.0.children().filter_map(Statement::as_declaration);
        declarations
            .filter(move |declaration| declaration.data().role == role)
            .flat_map(|declaration| declaration.variables())
    }
}
