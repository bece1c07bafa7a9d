//! What an edit can be aimed at.

use crate::{
    Span,
    syntax::{
        Block, CallPrototype, Constant, Declaration, Directive, Function, Guard, Instruction,
        Label, Name, Operand, OperandKind, Statement, Text, Variable,
    },
};

/// The node that an edit applies to. Any view converts to one, and so does a [`Span`].
///
/// | node | an insertion | a removal |
/// | --- | --- | --- |
/// | a statement | gets a line of its own, indented alike | takes the line if nothing else is on it |
/// | an operand, a parameter, a variable | gets a comma | takes a comma |
/// | a name, a guard, a part of an operand | gets a space where words would run together | takes its text |
/// | a span | is exactly the text | takes exactly those bytes |
#[derive(Clone, Copy, Debug)]
pub struct Place {
    /// What a replacement takes the place of.
    pub(super) span: Span,
    /// What a removal takes, and an insertion stands beside: for a parameter, its whole declaration.
    pub(super) whole: Span,
    pub(super) setting: Setting,
}

/// How a node is set apart from its neighbours.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Setting {
    Statement,
    /// By commas.
    Element,
    /// An element without which its declaration, at this span, would be empty.
    OnlyVariable(Span),
    Inline,
    Exact,
}

impl Place {
    pub(super) fn new(span: Span, setting: Setting) -> Self {
        Self { span, whole: span, setting }
    }
}

impl From<Span> for Place {
    fn from(span: Span) -> Self {
        Self::new(span, Setting::Exact)
    }
}

impl From<Statement<'_>> for Place {
    #[inline]
    fn from(statement: Statement<'_>) -> Self {
        let is_parameter = statement.as_declaration().is_some_and(Declaration::is_parameter);
        Self::new(
            statement.span(),
            if is_parameter { Setting::Element } else { Setting::Statement },
        )
    }
}

impl From<Variable<'_>> for Place {
    fn from(variable: Variable<'_>) -> Self {
        let (declaration, span) = (variable.declaration(), variable.span());
        if declaration.is_parameter() {
            Self { span, whole: declaration.span(), setting: Setting::Element }
        } else if declaration.variables().nth(1).is_none() {
            Self::new(span, Setting::OnlyVariable(declaration.span()))
        } else {
            Self::new(span, Setting::Element)
        }
    }
}

impl From<Operand<'_>> for Place {
    fn from(operand: Operand<'_>) -> Self {
        Self::new(
            operand.span(),
            if is_element(operand) { Setting::Element } else { Setting::Inline },
        )
    }
}

impl From<Guard<'_>> for Place {
    fn from(guard: Guard<'_>) -> Self {
        Self::new(guard.span, Setting::Inline)
    }
}

macro_rules! places {
    ($($view:ident),* => |$it:ident| $place:expr) => {
        $(impl From<$view<'_>> for Place {
            #[inline]
            fn from($it: $view<'_>) -> Self {
                $place
            }
        })*
    };
}

places!(Instruction, Label, Declaration, Directive, Block, Function, CallPrototype => |view| view.statement().into());
places!(Name, Text, Constant => |view| Self::new(view.span(), Setting::Inline));

/// Whether commas set it apart, as they do not the base of an address or a side of `a|b`.
fn is_element(operand: Operand<'_>) -> bool {
    let Some(instruction) = operand.statement().as_instruction() else { return false };
    let (mut siblings, mut is_list) = (instruction.operands(), true);
    while let Some(outer) = siblings.find(|sibling| sibling.span().contains(operand.span())) {
        if outer.id() == operand.id() {
            return is_list;
        }
        is_list = matches!(
            outer.kind(),
            OperandKind::Vector(_) | OperandKind::Tuple(_) | OperandKind::List(_)
        );
        siblings = outer.children();
    }
    false
}
