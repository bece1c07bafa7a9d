//! From text to a [`Module`], and the views that read one.
//!
//! This layer knows PTX's grammar but not its instructions, so one that is newer than ptxkit still parses and prints.
//! Whitespace and comments are the gaps between spans, so nothing of the source is lost.

mod braces;
mod constant;
mod grammar;
pub(crate) mod lanes;
mod lex;
mod mnemonics;
mod module;
pub(crate) mod origin;
mod other_formats;
mod outline;
mod parse;
pub(crate) mod plain_data;
pub(crate) mod scan;
mod slips;
mod text_rules;
pub(crate) mod tree;
mod view;

pub use constant::{Operator, Term, TermKind, Value};
pub use grammar::{
    Attribute, Dimension, DirectiveKind, File, Inlining, Integer, Linkage, Loc, Name, Pointer,
    SectionEntry, SectionValue, SourcePosition, Specifiers, Text, VectorLength,
};
pub use lex::{Token, TokenKind, Tokens, is_name, tokens};
pub use mnemonics::MnemonicId;
pub use module::{Module, ParseError};
pub use outline::{Fragment, Outline};
pub(crate) use parse::Depth;
pub(crate) use slips::type_advice;
pub(crate) use text_rules::content;
pub use view::*;
