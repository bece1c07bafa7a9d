//! Changes a module through its tree, and leaves every other byte as it was. It needs the `edit` feature.
//!
//! [`Module::edit`](crate::Module::edit) starts a batch of [`Edits`]. The transforms [`retarget`], [`strip`] and
//! [`slice()`] return one, and [`build`] makes new code.
//!
//! ```
//! use ptxkit::{Module, isa::Kind};
//!
//! let module = Module::parse(".entry k {\n  st.global.u8 [a], 1; // flag\n  ret;\n}")?;
//! let mut edits = module.edit();
//! for store in module.instructions().filter(|it| matches!(it.kind(), Kind::St(_))) {
//!     edits.insert_after(store, "membar.gl;");
//! }
//! assert_eq!(edits.apply()?.source(), b".entry k {\n  st.global.u8 [a], 1; // flag\n  membar.gl;\n  ret;\n}");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod batch;
pub mod build;
mod declare;
#[cfg(feature = "diff")]
mod diff;
mod error;
mod lines;
mod lookup;
mod offsets;
mod place;
mod rename;
mod retarget;
mod slice;
#[cfg(feature = "demangle")]
mod source_names;
mod splice;
mod strip;
mod syntax_errors;

pub use batch::Edits;
#[cfg(feature = "diff")]
pub use diff::{Change, DiffLine, Difference, Subject, diff};
pub use error::EditError;
pub use lookup::UnknownName;
pub use offsets::OffsetMap;
pub use place::Place;
pub use retarget::{Retarget, VersionChoice, retarget, retarget_source};
pub use slice::{SliceError, slice};
pub use strip::strip;
