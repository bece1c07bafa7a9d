//! A parsed module.

use alloc::{borrow::Cow, vec::Vec};
use core::fmt;

use super::{
    Depth, Function, Header, Instruction, Mnemonic, NodeId, Operand, Statement, StatementId,
    Statements, Tokens, Variable,
    tree::{Node, StatementData, Tree},
};
use crate::{Diagnostic, Span, diagnostic::Located};

/// The text of a PTX module and its syntax tree. It never changes, and can be shared among threads.
pub struct Module {
    pub(crate) tree: Tree<'static>,
}

impl Module {
    /// Parses a module. A `Vec<u8>` or a `String` is kept without a copy.
    ///
    /// Only the grammar is checked, and what can be read whole is: a module may lack its header, start with a byte
    /// order mark or end with NULs. [`Module::check_syntax`] reports those.
    ///
    /// ```
    /// let error = ptxkit::Module::parse(".entry k {\n    ret\n}").unwrap_err();
    /// assert_eq!(error.to_string(), "3:1: expected `;`, found `}`");
    /// ```
    pub fn parse(source: impl Into<Vec<u8>>) -> Result<Self, ParseError> {
        let module = Self::parse_tolerant(source);
        match module.errors().is_empty() {
            true => Ok(module),
            false => Err(ParseError::new(module.source(), module.errors().to_vec())),
        }
    }

    /// Parses any bytes. Text that does not parse becomes an error statement, and is listed in [`Module::errors`].
    pub fn parse_tolerant(source: impl Into<Vec<u8>>) -> Self {
        Self { tree: Tree::parse(Cow::Owned(source.into()), Depth::Whole) }
    }

    /// Like [`Module::parse_tolerant`], and borrows the bytes rather than owns them, as suits `include_bytes!`.
    pub fn parse_static(source: &'static [u8]) -> Self {
        Self { tree: Tree::parse(Cow::Borrowed(source), Depth::Whole) }
    }

    /// Why some text did not parse. It is empty for a module from [`Module::parse`].
    pub fn errors(&self) -> &[Diagnostic] {
        &self.tree.errors
    }

    /// The errors, and all else that ptxas would refuse before it looks at names and instructions.
    pub fn check_syntax(&self) -> Vec<Diagnostic> {
        self.tree.syntax_diagnostics()
    }

    /// A warning if the lines end in CR alone, so that a `//` comment hides the rest of the file, as it does from ptxas.
    pub fn hidden_text(&self) -> Option<Diagnostic> {
        super::text_rules::comment_past_cr(self.source())
    }

    /// The bytes that were parsed.
    pub fn source(&self) -> &[u8] {
        &self.tree.source
    }

    /// The bytes that are PTX: all but a byte order mark and final NULs.
    pub fn content(&self) -> &[u8] {
        self.text(super::content(self.source()))
    }

    /// Gives the bytes back.
    pub fn into_source(self) -> Vec<u8> {
        self.tree.source.into_owned()
    }

    /// The exact source of a span of this module.
    pub fn text(&self, span: Span) -> &[u8] {
        self.tree.text(span)
    }

    /// Every token and comment.
    pub fn tokens(&self) -> Tokens<'_> {
        super::tokens(self.source())
    }

    /// The version, target and address size.
    pub fn header(&self) -> Header<'_> {
        self.tree.header()
    }

    /// The statements outside functions, the header's included.
    pub fn statements(&self) -> Statements<'_> {
        self.tree.top_level()
    }

    /// Kernels and device functions, with their prototypes, in source order.
    pub fn functions(&self) -> impl Iterator<Item = Function<'_>> + Clone {
        self.statements().filter_map(Statement::as_function)
    }

    /// The function with this name: its definition, or else its first prototype. It searches the top level.
    pub fn function(&self, name: &str) -> Option<Function<'_>> {
        let mut named = self.functions().filter(|function| function.name() == name);
        named.clone().find(|function| function.is_definition()).or_else(|| named.next())
    }

    /// The variables outside functions.
    pub fn variables(&self) -> impl Iterator<Item = Variable<'_>> + Clone {
        self.statements()
            .filter_map(Statement::as_declaration)
            .flat_map(|declaration| declaration.variables())
    }

    /// Every instruction of every function.
    pub fn instructions(&self) -> impl Iterator<Item = Instruction<'_>> + Clone {
        self.statements().flattened().filter_map(Statement::as_instruction)
    }

    /// The distinct mnemonics, in the order of their ids.
    pub fn mnemonics(&self) -> impl ExactSizeIterator<Item = Mnemonic<'_>> + Clone {
        self.tree.all_mnemonics()
    }

    /// The statement with this id, which must come from this module.
    pub fn statement(&self, id: StatementId) -> Statement<'_> {
        Statement::new(&self.tree, id)
    }

    /// The innermost statement that holds the byte at this offset.
    pub fn statement_at(&self, offset: u32) -> Option<Statement<'_>> {
        let statements = &self.tree.statements;
        let started = statements.partition_point(|it| it.span.start <= offset);
        let index = statements[..started].iter().rposition(|it| offset < it.span.end)?;
        Some(self.statement(StatementId(index as u32)))
    }

    /// The operand with this id, which must come from an operand of this module.
    pub fn operand(&self, id: NodeId) -> Operand<'_> {
        Operand::new(&self.tree, id)
    }

    /// The variable or parameter with this id, which must come from one of this module.
    pub fn variable(&self, id: NodeId) -> Variable<'_> {
        Variable::find(&self.tree, id)
    }

    /// The memory that the tree takes, the source aside.
    pub fn tree_size_bytes(&self) -> usize {
        let Tree { statements, nodes, mnemonics, .. } = &self.tree;
        statements.capacity() * size_of::<StatementData>()
            + nodes.capacity() * size_of::<Node>()
            + mnemonics.size_bytes()
    }
}

impl fmt::Debug for Module {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Module")
            .field("header", &self.header())
            .field("bytes", &self.source().len())
            .finish()
    }
}

/// Why text did not parse. It prints as the first error, with its line and column.
#[derive(Clone, Debug)]
pub struct ParseError(Located);

impl ParseError {
    pub(crate) fn new(source: &[u8], diagnostics: Vec<Diagnostic>) -> Self {
        Self(Located::new(source, diagnostics))
    }

    /// Every error, in source order. There is at least one.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0.diagnostics
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl core::error::Error for ParseError {}
