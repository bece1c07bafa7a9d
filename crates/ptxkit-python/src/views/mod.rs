//! Lazy views of a module's tree. Each is a [`Node`], a module and an id, under the class of its kind.
//!
//! The subclasses have no fields, so their methods take the Python object and look its id up.

mod function;
mod instruction;
mod listing;
mod node;
mod nodes;
mod operand;
mod statement;
mod variable;

pub use function::{CallPrototype, Function};
pub use instruction::{Guard, Instruction};
pub use listing::{Listing, Selection};
pub use node::{Id, Node, View};
pub use nodes::{NodeIterator, Nodes};
pub use operand::{
    Address, Constant, Element, List, Name, Negated, Not, Offset, Operand, Pair, Selected, Sink,
    Tuple, Vector,
};
pub use statement::{Block, Declaration, Directive, Label, Statement};
pub use variable::Variable;

/// A part of the statement or operand that a view stands for, which is of the kind of its class.
macro_rules! part {
    ($kind:expr, $pattern:pat => $part:expr) => {
        match $kind {
            $pattern => $part,
            _ => unreachable!("a view has the class of its kind"),
        }
    };
}
use part;
