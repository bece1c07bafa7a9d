//! What a host must know to launch a kernel: sizes, alignments, offsets and launch bounds, as ptxas has them.
//!
//! ```
//! use ptxkit::{Module, Target};
//!
//! let module = Module::parse(".entry k(.param .u8 flag, .param .align 64 .b8 map[128]) {}")?;
//! let kernel = module.function("k").unwrap();
//! let offsets = |gpu| kernel.parameter_layout(gpu).parameters.iter().map(|it| it.offset_bytes).collect::<Vec<_>>();
//! assert_eq!(offsets(Target::Sm90), [Some(0), Some(48)]);
//! assert_eq!(offsets(Target::Sm100), [Some(0), Some(64)]);
//! # Ok::<(), ptxkit::ParseError>(())
//! ```

pub(crate) mod initial_value;
mod launch;
mod layout;
mod parameters;
mod shared;

pub use launch::{LaunchBounds, MAX_BLOCK_SIZE, WARP_SIZE, shape_size};
pub use layout::Layout;
pub use parameters::{ParameterLayout, PlacedParameter, default_gpu};
pub(crate) use shared::{SharedLayouts, SharedMention, StaticShared};

/// The most registers that a thread can have.
pub(crate) const MAX_REGISTERS: u64 = 255;

/// The most that a kernel's parameters can take, on any version and target.
pub const MAX_PARAMETER_BYTES: u64 = 32_764;
