//! The instruction set: typed views of instructions, their effects, and their descriptions.
//!
//! All of it comes from one description, which is compiled to tables.
//!
//! ```
//! use ptxkit::{Module, StateSpace, Type};
//! use ptxkit::isa::{Kind, kinds::Ld};
//!
//! let module = Module::parse(".entry k { ld.global.f32 %f1, [%rd1+4]; }")?;
//! let load = module.instructions().next().unwrap();
//! let Kind::Ld(Ld { space, ty, address, .. }) = load.kind() else { unreachable!() };
//! assert_eq!((space, ty), (Some(StateSpace::Global), Type::F32));
//! assert_eq!(address.text(), b"[%rd1+4]");
//! # Ok::<(), ptxkit::ParseError>(())
//! ```

mod argument;
mod blame;
mod cache;
mod checker;
mod class;
mod complaint;
mod describe;
mod effects;
mod explain;
mod fit;
mod flatten;
mod gate;
mod generated;
mod notation;
mod reading;
mod signature;
mod value;
mod verdict;

// These are public only for xtask, mostly through `engine`.
#[doc(hidden)]
mod decode;
#[doc(hidden)]
mod eval;
#[doc(hidden)]
mod filling;
#[doc(hidden)]
mod layout;
#[doc(hidden)]
mod numeric;
#[doc(hidden)]
pub mod schema;

pub(crate) use cache::LazyDecoded;
pub(crate) use checker::InstructionChecker;
#[cfg(feature = "edit")]
pub(crate) use class::Class;
pub(crate) use describe::either;
pub use effects::Effects;
pub use explain::{Explanation, Form};
pub(crate) use flatten::{Meaning, Role};
pub(crate) use gate::Gate;
pub use generated::enums::*;
pub use generated::views::Kind;
pub(crate) use numeric::{Category, Numeric};
pub use reading::{NamedModifier, NamedOperand, Reading};
pub use schema::Direction;
pub(crate) use signature::literal_type;

/// The typed view of each instruction, as [`Kind`] holds them.
pub mod kinds {
    pub use super::generated::views::*;
}

/// The matcher's insides, with which xtask tries a description that is not compiled in. Not stable.
#[doc(hidden)]
pub mod engine {
    pub use super::checker::{InstructionChecker, Need};
    pub use super::decode::Decoded;
    pub use super::eval::Case;
    pub use super::filling::Filling;
    pub use super::flatten::{Meaning, Role};
    pub use super::gate::Gate;
    pub use super::layout::{Grouping, Item};
    pub use super::numeric::{Category, Numeric};
}
