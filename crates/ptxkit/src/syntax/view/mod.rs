//! `Copy` views of a tree: each is a reference to it and an index.

/// Gives a view its `span`, `text`, `tokens` and `Debug`, from an expression for its tree and one for its span.
macro_rules! source_of {
    ($view:ident, |$it:ident| $tree:expr, $span:expr) => {
        impl<'m> $view<'m> {
            /// Where it stands in the source.
            #[inline]
            pub fn span(self) -> crate::Span {
                let $it = self;
                $span
            }

            /// Its exact source.
            #[inline]
            pub fn text(self) -> &'m [u8] {
                let $it = self;
                $tree.text(self.span())
            }

            /// Its tokens and comments.
            pub fn tokens(self) -> crate::syntax::Tokens<'m> {
                let $it = self;
                crate::syntax::Tokens::within(&$tree.source, self.span())
            }
        }

        impl core::fmt::Debug for $view<'_> {
            fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                write!(
                    formatter,
                    "{}({})",
                    stringify!($view),
                    crate::diagnostic::quote(self.text())
                )
            }
        }
    };
}

/// Declares the view of one kind of statement.
macro_rules! statement_view {
    ($(#[$doc:meta])* $view:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $view<'m>(pub(super) super::Statement<'m>);

        source_of!($view, |it| it.0.tree, it.0.data().span);

        impl<'m> $view<'m> {
            /// The same, as a statement.
            #[inline]
            pub fn statement(self) -> super::Statement<'m> {
                self.0
            }
        }

        impl<'m> From<$view<'m>> for super::Statement<'m> {
            fn from(view: $view<'m>) -> Self {
                view.0
            }
        }
    };
}

mod declaration;
mod directive;
mod function;
mod initializer;
mod instruction;
mod operand;
mod statement;

pub use declaration::{Declaration, Variable};
pub use directive::{Argument, Directive, Header, Section};
pub use function::{CallPrototype, Function, FunctionKind, Signature};
pub use initializer::{Initializer, InitializerKind, Initializers};
pub use instruction::{Guard, Instruction, Mnemonic};
pub use operand::{Address, Constant, NodeId, Operand, OperandKind, Operands};
pub use statement::{Block, Label, Statement, StatementId, StatementKind, Statements};

/// The result of a rule that runs again on text that it has taken before.
#[track_caller]
fn reread<T>(result: super::grammar::Parsed<T>) -> T {
    result.expect("the parser took this text with the same rule")
}
