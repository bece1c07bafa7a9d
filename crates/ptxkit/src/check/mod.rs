//! Says what `ptxas` would say of a module, what the module requires, and whether it loads on a given GPU.
//!
//! ```
//! use ptxkit::{Code, Module, Target, Version};
//!
//! let module = Module::parse(
//!     ".version 7.0  .target sm_70  .entry k { .reg .f32 x;  tanh.approx.f32 x, x; }",
//! )?;
//! let report = module.check();
//! assert_eq!(report.diagnostics()[0].code, Code::TargetTooOld);
//! assert_eq!(report.requirements().targets().next(), Some((Target::Sm75, Version::new(7, 0))));
//! # Ok::<(), ptxkit::ParseError>(())
//! ```
//!
//! A check has three steps. The top level comes first, then each body on its own and in any order, and last the
//! rules that follow calls from one function to another.

mod advice;
mod after_syntax_errors;
mod body;
mod findings;
mod fragment;
pub(crate) mod keyword_gates;
mod loading;
mod program;
mod reasons;
mod requirements;
mod rules;
mod run;
mod setting;

use alloc::vec::Vec;
use core::num::NonZeroUsize;

pub use fragment::{Fragment, Placeholder};
pub use reasons::Reason;
pub use requirements::Requirements;
#[cfg(feature = "inline")]
pub(crate) use rules::pragma::SPILLING as KERNEL_PRAGMA;

pub use crate::CudaRelease;
pub use crate::abi::initial_value::{InitialValue, Relocation};
pub use crate::names::{Analysis, Occurrence, SpecialRegister, Symbol, SymbolId, SymbolKind};
pub use crate::syntax::origin::{Origin, Origins};
use crate::{Diagnostic, Module, Target};

/// The settings of a check. [`Module::check`] uses the default ones.
///
/// ```
/// use ptxkit::{Code, Target, check::Checker};
///
/// let checker = Checker::new().gpu(Target::Sm86).cuda("12.4".parse()?);
/// let report = checker.check_source(b".version 8.7  .target sm_80  .entry k { ret; }");
/// assert_eq!(report.diagnostics()[0].code, Code::DriverTooOld);
/// # Ok::<(), ptxkit::ParseValueError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Checker {
    gpu: Option<Target>,
    cuda: Option<CudaRelease>,
    /// Only the `parallel` feature can raise it.
    threads: NonZeroUsize,
}

impl Checker {
    /// Checks as `ptxas` does for the module's own target, on one thread.
    pub const fn new() -> Self {
        Self { gpu: None, cuda: None, threads: NonZeroUsize::MIN }
    }

    /// Also checks that the module loads on this GPU, as a whole program.
    #[must_use]
    pub fn gpu(self, gpu: Target) -> Self {
        Self { gpu: Some(gpu), ..self }
    }

    /// Also checks that the driver of this release loads the module, as a whole program.
    #[must_use]
    pub fn cuda(self, cuda: CudaRelease) -> Self {
        Self { cuda: Some(cuda), ..self }
    }

    /// Shares the functions of a large module among up to this many threads. The report stays the same.
    #[cfg(feature = "parallel")]
    #[must_use]
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { threads, ..self }
    }

    /// Checks a module, its syntax included.
    pub fn check(&self, module: &Module) -> Report {
        run::check_tree(self, &module.tree)
    }

    /// Gives the same report from text. It holds one function's tree at a time, so it is faster than parsing first.
    pub fn check_source(&self, source: &[u8]) -> Report {
        run::check_source(self, source)
    }
}

impl Default for Checker {
    fn default() -> Self {
        Self::new()
    }
}

/// The outcome of a check.
#[derive(Clone, Debug)]
pub struct Report {
    diagnostics: Vec<Diagnostic>,
    requirements: Requirements,
}

impl Report {
    /// Whether there is no error. There may be warnings.
    pub fn is_valid(&self) -> bool {
        !self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// The errors and warnings, in source order.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The same, owned.
    pub fn into_diagnostics(self) -> Vec<Diagnostic> {
        self.diagnostics
    }

    /// The versions and targets that the module would be valid for, whatever its header says.
    pub fn requirements(&self) -> &Requirements {
        &self.requirements
    }
}

impl Module {
    /// Checks the module as `ptxas` would. A [`Checker`] has more settings.
    pub fn check(&self) -> Report {
        Checker::new().check(self)
    }
}
