//! Checks the PTX in the `asm` statements of CUDA C++, OpenCL, Rust and Python. It needs the `inline` feature.
//!
//! It needs no build, no flags and no headers. Every span that it gives counts in the source file.
//!
//! ```
//! use ptxkit::inline::{Assembly, Language, Source};
//!
//! let text = r#"asm("atom.or.u32 %0, [%1], 1;" : "=r"(old) : "l"(word));"#;
//! let assembly = Assembly::new(Source::new(text.as_bytes(), Language::Cuda));
//! let diagnostics = assembly.check();
//! assert_eq!(&text[diagnostics[0].span.range()], ".u32");
//! ```

mod architecture;
mod lints;
mod machine;
mod names;
mod operands;
mod statement;
mod verdict;

use alloc::{format, string::String, vec::Vec};
use std::sync::OnceLock;

use hashbrown::{HashMap, HashSet};
pub use lints::guides;
use ptxkit_inline::LineMarker;
pub use ptxkit_inline::{self as host, Language, Source};
pub use statement::Statement;

use self::machine::Machine;
use crate::{
    Code, CudaRelease, Diagnostic, LineIndex, Span, Target,
    diagnostic::{self, Levels},
    syntax::origin::Origins,
};

/// The inline PTX of one source file.
#[derive(Debug)]
pub struct Assembly<'s> {
    source: Source<'s>,
    statements: Vec<Statement>,
    /// The statements that may yet become PTX as they are typed.
    undecided: Vec<host::Statement>,
    /// Those, parsed when an editor asks.
    drafts: OnceLock<Vec<Statement>>,
    line_markers: Vec<LineMarker>,
    refusal: Option<Diagnostic>,
}

/// A statement that could not be checked. It may or may not be valid.
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Skipped {
    /// Its keyword, or the use of the macro that it comes from.
    pub span: Span,
    /// Why.
    pub reason: String,
}

impl<'s> Assembly<'s> {
    /// Finds the statements that are PTX, and parses them. Those of other machines are left out.
    pub fn new(source: Source<'s>) -> Self {
        let scan = source.scan();
        let machines = machine::classify(&scan.statements, &source);
        let (mut ptx, mut undecided) = (Vec::new(), Vec::new());
        for (statement, machine) in scan.statements.into_iter().zip(machines) {
            match machine {
                Machine::Ptx => ptx.push(statement),
                Machine::Undecided => undecided.push(statement),
                Machine::Other => {}
            }
        }
        let mut statements = Statement::all(ptx, &source);
        statements.retain(|it| !(it.has_error() && architecture::is_for_32_bit_hosts(it.host())));
        drop_unlikely_spellings(&mut statements);
        let refusal =
            scan.refusal.map(|it| Diagnostic::error(Code::Limit, it.span.into(), it.message));
        Self {
            source,
            statements,
            undecided,
            drafts: OnceLock::new(),
            line_markers: scan.line_markers,
            refusal,
        }
    }

    /// The statements in source order. One that macros or `#if` spell in several ways is here once for each.
    pub fn statements(&self) -> &[Statement] {
        &self.statements
    }

    /// The statement whose template holds an offset of the source, or ends there, and the offset in its
    /// [text](Statement::text). A half-typed template counts too, though it may not yet be among
    /// [`Self::statements`].
    pub fn statement_at(&self, offset: u32) -> Option<(&Statement, u32)> {
        let drafts =
            self.drafts.get_or_init(|| Statement::all(self.undecided.clone(), &self.source));
        self.statements
            .iter()
            .chain(drafts)
            .find_map(|it| Some((it, it.text().text_offset(offset)?)))
    }

    /// How many statements were checked, valid or not. One in a macro counts once.
    pub fn checked_count(&self) -> usize {
        let checked = self.statements.iter().filter(|it| it.skip_reason().is_none());
        checked
            .map(|it| (it.host().keyword, it.text().source_span((0..1).into())))
            .collect::<HashSet<_>>()
            .len()
    }

    /// The statements that could not be checked, in source order.
    pub fn skipped(&self) -> Vec<Skipped> {
        let skipped =
            |it: &Statement| Some(Skipped { span: it.place(), reason: it.skip_reason()?.into() });
        let mut skipped: Vec<_> = self.statements.iter().filter_map(skipped).collect();
        skipped.dedup_by_key(|it| it.span);
        skipped
    }

    /// What the host compiler or ptxas would say, in source order. A statement is valid if any target takes it.
    pub fn check(&self) -> Vec<Diagnostic> {
        self.check_for(&[], None)
    }

    /// The same, and an error for each statement that one of these GPUs or this release lacks, unless an `#if` may
    /// keep it out.
    pub fn check_for(&self, gpus: &[Target], cuda: Option<CudaRelease>) -> Vec<Diagnostic> {
        let mut diagnostics: Vec<_> = self.refusal.iter().cloned().collect();
        for statement in &self.statements {
            diagnostics.extend_from_slice(statement.diagnostics());
            diagnostics.extend(
                gpus.iter().flat_map(|&gpu| architecture::errors(statement, Some(gpu), cuda)),
            );
            if gpus.is_empty() && cuda.is_some() {
                diagnostics.extend(architecture::errors(statement, None, cuda));
            }
        }
        in_order(diagnostics)
    }

    /// Only the errors of grammar.
    pub fn check_syntax(&self) -> Vec<Diagnostic> {
        let errors = self.statements.iter().flat_map(|statement| {
            let is_of_parser = |it: &&Diagnostic| {
                statement.fragment().module().errors().iter().any(|error| error.code == it.code)
            };
            statement.diagnostics().iter().filter(is_of_parser)
        });
        in_order(self.refusal.iter().chain(errors).cloned().collect())
    }

    /// The error for a file that is past a [limit](host::limits). It then has no statements.
    pub fn refusal(&self) -> Option<&Diagnostic> {
        self.refusal.as_ref()
    }

    /// The warnings of the lints that `levels` asks for, in source order. Only valid statements get any.
    pub fn lint(&self, levels: Levels) -> Vec<Diagnostic> {
        let mut diagnostics = lints::run(self, levels);
        levels.apply(self.source.text(), &mut diagnostics);
        in_order(diagnostics)
    }

    /// Where some diagnostics stood before preprocessing, if the source has line markers.
    pub fn origins(&self, diagnostics: &[Diagnostic]) -> Origins {
        if self.line_markers.is_empty() {
            return Origins::default();
        }
        let lines = LineIndex::new(self.source.text());
        let origin = |offset: u32| {
            let marker = self.line_markers
                [..self.line_markers.partition_point(|it| it.offset <= offset)]
                .last()?;
            let lines_after = lines.position(offset).line - lines.position(marker.offset).line;
            Some((offset, &*marker.file, marker.line.saturating_add(lines_after)))
        };
        Origins::of_lines(diagnostics.iter().filter_map(|it| origin(it.span.start)))
    }
}

impl From<Skipped> for Diagnostic {
    fn from(Skipped { span, reason }: Skipped) -> Self {
        Self::warning(
            Code::AsmNotChecked,
            span,
            format!("this statement was not checked: {reason}"),
        )
    }
}

impl From<host::Span> for Span {
    fn from(span: host::Span) -> Self {
        Self::new(span.start, span.end)
    }
}

impl From<Span> for host::Span {
    fn from(span: Span) -> Self {
        span.range().into()
    }
}

/// Sorts diagnostics, and keeps one of those that each use of a macro repeats.
fn in_order(mut diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let mut seen = HashSet::new();
    diagnostics.retain(|it| seen.insert((it.span, it.message.clone())));
    diagnostic::sort(&mut diagnostics);
    diagnostics
}

/// Two `#if`s may depend on each other in ways that cannot be seen. So a spelling that takes a choice in each, and
/// has an error, is believed only if no other spelling is valid.
fn drop_unlikely_spellings(statements: &mut Vec<Statement>) {
    let key = |it: &Statement| (it.host().keyword, it.host().macro_use);
    let mut has_valid_spelling: HashMap<_, bool> = HashMap::new();
    for statement in statements.iter().filter(|it| it.host().choices > 0) {
        *has_valid_spelling.entry(key(statement)).or_default() |= statement.is_valid();
    }
    statements
        .retain(|it| it.host().choices < 2 || !it.has_error() || !has_valid_spelling[&key(it)]);
}
