//! `check`, its report, and `requires`.

use std::num::NonZeroUsize;

use ptxkit::{
    LineIndex, Position, Target, TargetSet,
    check::{self as native, Checker},
};
use pyo3::{IntoPyObjectExt, prelude::*, sync::PyOnceLock, types::IntoPyDict};

use crate::{
    convert::{Many, Object, Record, offsets, parsed},
    diagnostics::Exception,
    source::{Source, work_on},
};

/// Says what is wrong with PTX, as ptxas would. Invalid PTX gives a report, not an exception.
///
/// `source` is text, a `Path` or a `Module`. With `gpu` (`"sm_86"`) or `cuda` (`"12.4"`), the module
/// must also load on that GPU, or with the driver of that release. Up to `threads` threads share the
/// functions of a large module.
#[pyfunction]
#[pyo3(signature = (source, *, gpu = None, cuda = None, threads = NonZeroUsize::MIN))]
#[pyo3(text_signature = "(source, *, gpu=None, cuda=None, threads=1)")]
pub fn check(
    py: Python<'_>,
    source: Source,
    gpu: Option<&str>,
    cuda: Option<&str>,
    threads: NonZeroUsize,
) -> PyResult<Report> {
    let mut checker = Checker::new().threads(threads);
    if let Some(gpu) = gpu {
        checker = checker.gpu(parsed(gpu)?);
    }
    if let Some(cuda) = cuda {
        checker = checker.cuda(parsed(cuda)?);
    }
    Ok(Report { report: run(py, checker, &source), source, records: PyOnceLock::new() })
}

/// The targets that PTX would be valid for, each with the lowest `.version` that then works.
///
/// It raises `CheckError` for the errors that no header would mend.
#[pyfunction]
pub fn requires(py: Python<'_>, source: Source) -> PyResult<Object<'_>> {
    let (report, subject) = (run(py, Checker::new(), &source), source.subject());
    let requirements = report.requirements();
    if !requirements.errors().is_empty() {
        return Err(subject.error(py, Exception::CheckError, requirements.errors()));
    }
    let (target, version) = requirements.nearest_header().unzip();
    let targets = requirements.targets().map(|(it, version)| (it.name(), version.to_string()));
    let lines = LineIndex::new(subject.source);
    let names = |targets: TargetSet| Many::from_iter(targets.iter().map(Target::name));
    let reasons = requirements.reasons().into_iter().map(|it| {
        let Position { line, column } = lines.position(it.span.start);
        let (rules_out, sets_version_of) = (names(it.rules_out), names(it.sets_version_of));
        Record("Reason", (it.message, line, column, offsets(it.span), rules_out, sets_version_of))
    });
    let fields = (
        target.map(Target::name),
        version.map(|version| version.to_string()),
        version.map(|version| version.first_cuda().to_string()),
        targets.into_py_dict(py)?,
        Many::from_iter(reasons),
    );
    Record("Requirements", fields).into_bound_py_any(py)
}

fn run(py: Python<'_>, checker: Checker, source: &Source) -> native::Report {
    work_on(py, source.subject().source.len(), || match source {
        Source::Module(module) => checker.check(module.get().syntax()),
        Source::Text { bytes, .. } => checker.check_source(bytes.as_slice()),
    })
}

/// The outcome of `check`. It is true if the PTX is valid, and prints as the command does.
#[pyclass(frozen, module = "ptxkit")]
pub struct Report {
    report: native::Report,
    source: Source,
    records: PyOnceLock<Py<PyAny>>,
}

#[pymethods]
impl Report {
    /// Whether there is no error. There may be warnings.
    #[getter]
    fn is_valid(&self) -> bool {
        self.report.is_valid()
    }

    /// The errors and warnings, in source order.
    #[getter]
    fn diagnostics(&self, py: Python<'_>) -> PyResult<&Py<PyAny>> {
        let records = || self.source.subject().records(py, self.report.diagnostics());
        self.records.get_or_try_init(py, || records().map(Bound::unbind))
    }

    /// Raises `CheckError` unless the PTX is valid.
    fn raise_for_errors(&self, py: Python<'_>) -> PyResult<()> {
        if self.is_valid() {
            return Ok(());
        }
        Err(self.source.subject().error(py, Exception::CheckError, self.report.diagnostics()))
    }

    /// The diagnostics with source excerpts, in a terminal's colours if `color`.
    #[pyo3(signature = (*, color = false))]
    fn render(&self, py: Python<'_>, color: bool) -> String {
        self.source.subject().render(py, self.report.diagnostics(), color)
    }

    fn __bool__(&self) -> bool {
        self.is_valid()
    }

    fn __str__(&self, py: Python<'_>) -> String {
        self.render(py, false)
    }

    fn __repr__(&self) -> String {
        let all = self.report.diagnostics();
        let errors: Vec<_> = all.iter().filter(|it| it.is_error()).collect();
        match (&errors[..], all.len()) {
            ([], 0) => "<Report: valid>".into(),
            ([], 1) => "<Report: valid, with a warning>".into(),
            ([], count) => format!("<Report: valid, with {count} warnings>"),
            ([only], _) => format!("<Report: {only}>"),
            ([first, rest @ ..], _) => format!("<Report: {first} (and {} more)>", rest.len()),
        }
    }
}
