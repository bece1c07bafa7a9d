//! Generates host code that launches the kernels of a PTX module, with their signatures as types.
//!
//! In a `build.rs`, write the result under `OUT_DIR`, and `include!` it in a module of its own:
//!
//! ```
//! use ptxkit_bindgen::{Bindings, Language, Module};
//!
//! let module = Module::parse_checked(
//!     "kernels.ptx",
//!     ".version 8.0 .target sm_80 .address_size 64
//!      .visible .entry scale(.param .u64 .ptr .global data, .param .f32 factor) { ret; }",
//! )?;
//! let source = Bindings::new(&module, "kernels").generate(Language::Rust)?;
//! assert!(source.contains("pub unsafe fn launch_scale("));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Nvcc`] goes on from there to a host object or a linked program.

#![forbid(unsafe_code)]

mod c;
mod c_types;
mod cuda;
mod error;
mod host_type;
mod interface;
mod names;
mod rust;
mod source_type;
mod text;

use std::{fmt, str::FromStr};

pub use cuda::nvcc::Nvcc;
pub use error::{BuildError, Error};
use interface::Interface;
pub use ptxkit::{
    Module, Target,
    render::{RenderedError, Renderer},
};

/// The host code to generate for one module.
#[derive(Clone, Debug)]
pub struct Bindings<'m> {
    module: &'m Module,
    name: String,
    skipped: Vec<String>,
}

impl<'m> Bindings<'m> {
    /// Binds the module's kernels and variables. C identifiers start with `name`, made valid.
    pub fn new(module: &'m Module, name: &str) -> Self {
        Self { module, name: names::module_name(name), skipped: Vec::new() }
    }

    /// Leaves out the kernels, functions and variables that [are called](ptxkit::is_called) by these names.
    #[must_use]
    pub fn skip(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.skipped.extend(names.into_iter().map(Into::into));
        self
    }

    /// The source text. The same module and name always give the same text.
    ///
    /// # Errors
    ///
    /// The module has syntax errors, or a signature that the language cannot express.
    pub fn generate(&self, language: Language) -> Result<String, Error> {
        let interface = Interface::new(self, language)?;
        Ok(match language {
            Language::C => c::Header::new(&interface).to_string(),
            Language::Cuda => cuda::Unit::new(&interface).source().to_string(),
            Language::CudaHeader => cuda::Unit::new(&interface).header().to_string(),
            Language::Rust => rust::Source::new(&interface).to_string(),
        })
    }
}

/// A kind of host source.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Language {
    /// A header for C99 and C++, on the CUDA driver API. It embeds the PTX.
    C,
    /// A `.cu` file of placeholders, whose device code [`Nvcc`] replaces with the PTX.
    Cuda,
    /// The declarations of what [`Language::Cuda`] defines.
    CudaHeader,
    /// A Rust module on the `cudarc` crate. It embeds the PTX.
    Rust,
}

impl Language {
    /// Every language.
    pub const ALL: [Self; 4] = [Self::C, Self::Cuda, Self::CudaHeader, Self::Rust];

    /// Its name, as [`str::parse`] reads it.
    pub fn name(self) -> &'static str {
        match self {
            Self::C => "c",
            Self::Cuda => "cuda",
            Self::CudaHeader => "cuda-header",
            Self::Rust => "rust",
        }
    }
}

impl FromStr for Language {
    type Err = ptxkit::ParseValueError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let language = Self::ALL.into_iter().find(|language| language.name() == name);
        language.ok_or(Self::Err::expected("`c`, `cuda`, `cuda-header` or `rust`"))
    }
}

impl fmt::Display for Language {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}
