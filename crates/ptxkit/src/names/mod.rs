//! Scopes and what is declared in them. The checker and [`crate::Analysis`] both resolve names with these.

mod analysis;
mod foreign;
mod globals;
mod members;
mod scopes;
mod table;

pub use crate::isa::SpecialRegister;
#[cfg(feature = "meaning")]
pub(crate) use analysis::take_occurrences;
pub use analysis::{Analysis, Occurrence, Symbol, SymbolId, SymbolKind};
pub(crate) use globals::{Globals, Redeclaration};
pub(crate) use members::MemberPlace;
pub(crate) use scopes::{Binding, Owner, Scopes};
#[cfg(feature = "lint")]
pub(crate) use table::spread;
pub(crate) use table::{Entry, EntryId, split_digits};
