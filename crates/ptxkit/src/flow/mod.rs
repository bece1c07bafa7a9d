//! Control flow and data flow, from the directions and effects that the instruction set gives each instruction.
//! It needs the `flow` feature.
//!
//! Each result is owned, and speaks of its module by ids. The module need not be valid: an unknown instruction may
//! read and write each of its registers, and branch to any label that it names.
//!
//! ```
//! use ptxkit::flow::{Cfg, DefUse, Liveness};
//!
//! let module = ptxkit::Module::parse(
//!     ".entry k {
//!          .reg .s64 i; .reg .pred p;
//!          mov.s64 i, 0;
//!      next:
//!          add.s64 i, i, 1;  setp.lt.s64 p, i, 10;  @p bra next;
//!          ret;
//!      }",
//! )?;
//! let (analysis, kernel) = (ptxkit::Analysis::new(&module), module.function("k").unwrap());
//! let (cfg, def_use) = (Cfg::new(&analysis, kernel)?, DefUse::new(&analysis, kernel));
//! assert_eq!((cfg.block_count(), cfg.loops().ids().len()), (3, 1));
//! assert_eq!(Liveness::new(&cfg, &def_use)?.peak(&cfg, &def_use).registers, 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

/// Declares the id of one of several things that are numbered from 0.
macro_rules! dense_id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
        pub struct $name(pub(super) u32);

        impl $name {
            /// The id with this number, such as that of a node in petgraph.
            pub const fn new(index: usize) -> Self {
                Self(index as u32)
            }

            /// Its number, for indexing a table.
            #[inline]
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}

mod blocks;
mod call_graph;
mod cfg;
mod control;
mod def_use;
mod dominators;
#[cfg(feature = "draw")]
mod draw;
mod grid_sync;
mod in_flight;
mod liveness;
mod loops;
#[cfg(feature = "petgraph")]
mod petgraph;
mod resources;
mod ssa;

pub use crate::meaning::{Register, RegisterId};
pub use call_graph::{CallGraph, Reference, ReferenceKind};
pub use cfg::{BlockId, Cfg, Edge, EdgeKind, Exit};
pub use control::ControlDependence;
pub use def_use::{Access, AccessKind, DefUse};
pub use dominators::Dominators;
#[cfg(feature = "draw")]
pub use draw::Drawing;
pub use grid_sync::grid_synchronizers;
#[cfg(feature = "lint")]
pub(crate) use in_flight::wait_covers;
pub use liveness::{Liveness, Pressure};
pub use loops::{Loop, LoopId, Loops};
#[cfg(feature = "lint")]
pub(crate) use resources::by_mnemonic;
pub use resources::{InstructionCounts, Resources, Usage, count_instructions};
pub use ssa::{Definition, Incoming, Ssa, ValueId};
