//! Finds the bugs that ptxas accepts, from the text alone. It needs the `lint` feature.
//!
//! A lint reports what is wrong for a legal launch whatever the data, or what the manual forbids outright, and its
//! message gives the witness. What it cannot tell, it leaves alone.

#[macro_use]
mod example;

mod addressed;
mod body;
mod fitting_block;
mod instances;
mod registry;
mod rules;
mod sketch;
mod trace;
mod wgmma;

use alloc::{string::String, vec::Vec};
use core::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use body::Body;
use registry::Lint;
pub use registry::{Guide, guides};

use crate::{
    Analysis, Diagnostic, Module, Span,
    check::Checker,
    diagnostic::{self, Level, Levels},
    syntax::{Function, Header},
    threads,
    values::Values,
    warp_cost::Patterns,
};

/// The settings of a run of the lints. [`Module::lint`] uses the default ones.
#[derive(Clone, Copy, Debug, Default)]
pub struct Linter {
    checker: Checker,
    levels: Levels,
    block: Option<[u32; 3]>,
}

impl Linter {
    /// Runs the default lints after the default check.
    pub fn new() -> Self {
        Self::default()
    }

    /// The check that runs first, with its GPU, CUDA release and threads.
    #[must_use]
    pub fn checker(self, checker: Checker) -> Self {
        Self { checker, ..self }
    }

    /// Which warnings to give.
    #[must_use]
    pub fn levels(self, levels: Levels) -> Self {
        Self { levels, ..self }
    }

    /// The shape of the block that kernels are launched with, unless `.reqntid` gives it.
    #[must_use]
    pub fn block(self, block: [u32; 3]) -> Self {
        Self { block: Some(block), ..self }
    }

    /// Checks a module, then lints each function in which the check found no error.
    pub fn lint(&self, module: &Module) -> Report {
        self.lint_until(module, &AtomicBool::new(false))
    }

    /// The same, until another thread sets the flag.
    pub fn lint_until(&self, module: &Module, is_cancelled: &AtomicBool) -> Report {
        let mut diagnostics = self.checker.check(module).into_diagnostics();
        let errors: Vec<Span> =
            diagnostics.iter().filter(|it| it.is_error()).map(|it| it.span).collect();
        let (header, analysis) = (module.header(), Analysis::new(module));
        let functions: Vec<_> = module.functions().filter(|it| it.is_definition()).collect();
        let lints: Vec<&Lint> = registry::all()
            .filter(|lint| self.levels.of(lint.guide.code) != Level::Allow)
            .collect();

        let next = AtomicUsize::new(0);
        let threads = self.checker.threads_for(module.source().len());
        let parts = threads::map(threads.min(functions.len()).max(1), |_| {
            let mut part = Report::default();
            while let Some(&function) = functions.get(next.fetch_add(1, Ordering::Relaxed)) {
                let first = errors.partition_point(|error| error.start < function.span().start);
                if errors.get(first).is_some_and(|error| error.start < function.span().end) {
                    part.leave(function, Obstacle::Invalid);
                } else if is_cancelled.load(Ordering::Relaxed) {
                    part.leave(function, Obstacle::Cancelled);
                } else {
                    self.lint_function(module, &header, &analysis, function, &lints, &mut part);
                }
            }
            part
        });
        let mut unexamined = Vec::new();
        for mut part in parts {
            diagnostics.append(&mut part.diagnostics);
            unexamined.append(&mut part.unexamined);
        }
        diagnostic::sort(&mut diagnostics);
        let errors: Vec<_> = diagnostics.extract_if(.., |it| it.is_error()).collect();
        // A comment silences one instance of a template, so it must not be the one that stands for the rest.
        self.levels.apply(module.source(), &mut diagnostics);
        let mut diagnostics = instances::merge(diagnostics, &functions);
        diagnostics.extend(errors);
        diagnostic::sort(&mut diagnostics);
        unexamined.sort_unstable_by_key(|it| it.span);
        Report { diagnostics, unexamined }
    }

    fn lint_function(
        &self,
        module: &Module,
        header: &Header<'_>,
        analysis: &Analysis,
        function: Function<'_>,
        lints: &[&Lint],
        report: &mut Report,
    ) {
        let Ok(values) = Values::new(module, analysis, function, self.block) else {
            return report.leave(function, Obstacle::Budget);
        };
        let body = Body::new(module, header, analysis, function, &values);
        for lint in lints {
            (lint.check)(&body, &mut report.diagnostics);
        }
        if body.is_over_budget() {
            report.leave(function, Obstacle::Budget);
        } else if body.lacks_block() {
            report.leave(function, Obstacle::Block);
        }
    }
}

/// The warnings of the lints for slow code, in source order, for a function whose patterns are known already.
pub(crate) fn slow_code<'a>(
    module: &'a Module,
    header: &'a Header<'a>,
    analysis: &'a Analysis,
    function: Function<'a>,
    values: &'a Values,
    patterns: Patterns<'a>,
) -> Vec<Diagnostic> {
    let body = Body::new(module, header, analysis, function, values).with_patterns(patterns);
    let mut found = Vec::new();
    registry::SLOW_CODE.iter().for_each(|lint| (lint.check)(&body, &mut found));
    diagnostic::sort(&mut found);
    found
}

/// The outcome of a run of the lints.
#[derive(Clone, Debug, Default)]
pub struct Report {
    diagnostics: Vec<Diagnostic>,
    unexamined: Vec<Unexamined>,
}

/// A function that the lints did not examine, or not whole.
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Unexamined {
    /// Its symbol.
    pub function: String,
    /// Where its name stands.
    pub span: Span,
    /// Why.
    pub reason: Obstacle,
}

spelled! {
    /// Why a function was not examined: it has an error, its analysis ran out of its budget, it writes shared
    /// memory in a block of no known shape, or the run was cancelled before it.
    #[non_exhaustive]
    pub enum Obstacle { Invalid = "invalid", Budget = "budget", Block = "block", Cancelled = "cancelled" }
}

impl Report {
    /// Whether every function was examined whole, and there is no error or warning.
    pub fn is_clean(&self) -> bool {
        self.diagnostics.is_empty() && self.unexamined.is_empty()
    }

    /// The errors and warnings of the check and of the lints, in source order.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The same, owned.
    pub fn into_diagnostics(self) -> Vec<Diagnostic> {
        self.diagnostics
    }

    /// The functions that may hold more findings, in source order.
    pub fn unexamined(&self) -> &[Unexamined] {
        &self.unexamined
    }

    fn leave(&mut self, function: Function<'_>, reason: Obstacle) {
        let name = function.name();
        self.unexamined.push(Unexamined {
            function: name.as_str().into(),
            span: name.span(),
            reason,
        });
    }
}

impl Module {
    /// Checks the module, and looks for the bugs that ptxas accepts. A [`Linter`] has more settings.
    pub fn lint(&self) -> Report {
        Linter::new().lint(self)
    }
}
