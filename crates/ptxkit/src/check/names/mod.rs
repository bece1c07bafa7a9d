//! Scopes and what is declared in them. The checker and [`crate::Analysis`] both resolve names with these.

mod globals;
mod members;
mod scopes;
mod special;
mod table;

pub(super) use globals::{Globals, Redeclaration};
pub(super) use scopes::{Binding, Owner, Scopes};
pub use special::SpecialRegister;
#[cfg(feature = "diff")]
pub(crate) use table::split_digits;
pub(super) use table::{Entry, EntryId};
