//! What a kernel tuner asks of a function: how its warps use memory, what its loops do, and which source lines its
//! instructions come from. It needs the `lint` feature.
//!
//! ```
//! let module = ptxkit::Module::parse(
//!     ".entry column .reqntid 32 {
//!          .shared .align 4 .b8 tile[4096];  .reg .b32 t, base, at;
//!          mov.u32 t, %tid.x;  mov.u32 base, tile;  mad.lo.u32 at, t, 128, base;
//!          st.shared.u32 [at], 0;
//!      }",
//! )?;
//! let profiler = ptxkit::stats::Profiler::new(&module);
//! let stats = profiler.function(module.function("column").unwrap());
//! assert_eq!(stats.accesses[0].bank_ways(), Some(32));
//! assert_eq!(stats.findings[0].code, ptxkit::Code::BankConflict);
//! # Ok::<(), ptxkit::ParseError>(())
//! ```

mod lines;
mod loops;
mod mix;

use alloc::vec::Vec;

pub use lines::SourceLine;
pub use loops::{Loop, Traffic};
pub use mix::Mix;

pub use crate::warp_cost::{Access, Pattern, Unknown};
use crate::{
    Analysis, Diagnostic, Module, lint,
    syntax::{
        Function, Header,
        origin::{Origin, Origins},
    },
    values::Values,
    warp_cost::Patterns,
};

/// Works out the [`Stats`] of the functions of one module. The module is not checked: an instruction that is not
/// known only counts as one of [`Family::Other`](crate::isa::Family::Other).
#[derive(Debug)]
pub struct Profiler<'m> {
    module: &'m Module,
    header: Header<'m>,
    analysis: Analysis,
    origins: Origins,
    block: Option<[u32; 3]>,
}

/// The figures of one function, without those of the functions that it calls.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Stats<'a> {
    /// The block that the patterns are for, if it has a known shape.
    pub block: Option<[u32; 3]>,
    /// All its instructions, each counted once.
    pub mix: Mix<'a>,
    /// Its accesses to data, in source order. Parameters, mbarriers and prefetches are left out.
    pub accesses: Vec<Access<'a>>,
    /// Its loops, in source order.
    pub loops: Vec<Loop<'a>>,
    /// The source lines that its instructions come from, those with the most first.
    pub lines: Vec<SourceLine<'a>>,
    /// The warnings of the lints for slow code, in source order.
    pub findings: Vec<Diagnostic>,
    /// Why it has no accesses, loops or findings, if its control flow cannot be followed.
    pub obstacle: Option<Diagnostic>,
    /// Whether the analysis ran out of its budget, so that more is unknown than need be.
    pub is_over_budget: bool,
}

impl<'m> Profiler<'m> {
    /// Resolves the module's names and source lines.
    pub fn new(module: &'m Module) -> Self {
        Self {
            module,
            header: module.header(),
            analysis: Analysis::new(module),
            origins: Origins::of(module),
            block: None,
        }
    }

    /// The shape of the block that kernels are launched with, unless `.reqntid` gives it.
    #[must_use]
    pub fn block(self, block: [u32; 3]) -> Self {
        Self { block: Some(block), ..self }
    }

    /// The source line that the statement at this offset is credited to: for inlined code, the outermost call.
    pub fn origin(&self, offset: u32) -> Option<Origin<'_>> {
        self.origins.outermost_at(offset)
    }

    /// The figures of one of the module's functions.
    pub fn function<'a>(&'a self, function: Function<'a>) -> Stats<'a> {
        let (mix, lines) = (Mix::of(function.instructions()), lines::count(self, function));
        let values = match Values::new(self.module, &self.analysis, function, self.block) {
            Ok(values) => values,
            Err(error) => return Stats { mix, lines, obstacle: Some(error), ..Stats::default() },
        };
        let patterns = Patterns::new(&self.analysis, function, &values);
        let loops = loops::describe(function, values.structure(), &patterns);
        let (is_over_budget, accesses) = (patterns.is_over_budget, patterns.accesses.clone());
        let findings =
            lint::slow_code(self.module, &self.header, &self.analysis, function, &values, patterns);
        let block = values.block().shape();
        Stats { block, mix, accesses, loops, lines, findings, obstacle: None, is_over_budget }
    }
}
