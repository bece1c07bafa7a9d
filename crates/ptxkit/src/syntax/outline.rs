//! Reads a module's signatures without its bodies, and a body only when asked.

use alloc::borrow::Cow;

use super::{
    Depth, Function, Header, ParseError, Statement, Variable, content, text_rules, tree::Tree,
};
use crate::Span;

/// A lazy reader of a module, which borrows its text.
///
/// It passes over bodies, initializers and debug sections by matching braces, so it does not see errors in them.
///
/// ```
/// let text = b".version 8.0 .target sm_80  .entry a() { trap; }  .entry b(.param .u32 n) { ret; }";
/// let outline = ptxkit::Outline::new(text)?;
/// assert_eq!(outline.header().target, Some(ptxkit::Target::Sm80));
///
/// let kernel = outline.function("b")?.unwrap().complete()?;
/// assert_eq!(kernel.function().unwrap().body().unwrap().statements().count(), 1);
/// # Ok::<(), ptxkit::ParseError>(())
/// ```
pub struct Outline<'s> {
    source: &'s [u8],
    header: Tree<'s>,
    /// The text after the header.
    rest: Span,
}

impl<'s> Outline<'s> {
    /// Reads the header.
    pub fn new(source: &'s [u8]) -> Result<Self, ParseError> {
        let mut header = Tree::new(Cow::Borrowed(source));
        header.errors.extend(text_rules::refusal(source));
        let mut rest = content(source);
        if header.errors.is_empty() {
            rest.start = header.parse_header(rest);
        }
        Ok(Self { source, header: without_errors(header)?, rest })
    }

    /// The version, target and address size.
    pub fn header(&self) -> Header<'_> {
        self.header.header()
    }

    /// Each statement after the header: functions, declarations and directives. It ends after the first error.
    pub fn items(&self) -> impl Iterator<Item = Result<Fragment<'s>, ParseError>> + use<'s> {
        let (source, mut rest) = (self.source, self.rest);
        core::iter::from_fn(move || {
            let item = Fragment::parse(source, rest, Depth::Signatures).transpose()?;
            rest.start = item.as_ref().map_or(rest.end, |item| item.statement().span().end);
            Some(item)
        })
    }

    /// The definition of the function with this name. Nothing after it is read.
    pub fn function(&self, name: &str) -> Result<Option<Fragment<'s>>, ParseError> {
        let is_it = |item: &Fragment<'_>| {
            item.function().is_some_and(|it| it.name() == name && it.is_definition())
        };
        self.items().find(|item| item.as_ref().map_or(true, is_it)).transpose()
    }
}

/// One top-level statement of an [`Outline`]. Its spans count from the start of the whole text.
///
/// Until it is [completed](Fragment::complete), [`Function::body`] and [`Variable::initializer`] give `None`.
pub struct Fragment<'s> {
    source: &'s [u8],
    tree: Tree<'s>,
}

impl<'s> Fragment<'s> {
    fn parse(source: &'s [u8], span: Span, depth: Depth) -> Result<Option<Self>, ParseError> {
        let mut tree = Tree::new(Cow::Borrowed(source));
        tree.parse_item(span, depth);
        let tree = without_errors(tree)?;
        Ok((!tree.statements.is_empty()).then_some(Self { source, tree }))
    }

    /// The statement.
    pub fn statement(&self) -> Statement<'_> {
        Statement::new(&self.tree, super::StatementId(0))
    }

    /// The function, if it is one.
    pub fn function(&self) -> Option<Function<'_>> {
        self.statement().as_function()
    }

    /// The variables, if it declares any.
    pub fn variables(&self) -> impl Iterator<Item = Variable<'_>> {
        self.statement()
            .as_declaration()
            .into_iter()
            .flat_map(|declaration| declaration.variables())
    }

    /// Parses what was passed over: the body, the initializers or the section's data.
    pub fn complete(self) -> Result<Self, ParseError> {
        Ok(Self::parse(self.source, self.statement().span(), Depth::Whole)?.unwrap_or(self))
    }
}

fn without_errors(tree: Tree<'_>) -> Result<Tree<'_>, ParseError> {
    if tree.errors.is_empty() { Ok(tree) } else { Err(ParseError::new(&tree.source, tree.errors)) }
}
