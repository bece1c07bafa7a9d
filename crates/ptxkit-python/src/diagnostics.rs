//! Diagnostics as records and as exceptions.

use ptxkit::{Diagnostic, LineIndex, Position};
use ptxkit_cli::report::Report;
use pyo3::{IntoPyObjectExt, prelude::*};

use crate::convert::{Many, Object, Record, offsets};

/// A class in `ptxkit._errors`.
#[derive(Clone, Copy, Debug)]
#[allow(clippy::enum_variant_names, reason = "they are the names of the classes")]
pub enum Exception {
    BinaryError,
    BindgenError,
    CheckError,
    EditError,
    Error,
    ParseError,
}

impl Exception {
    /// An instance that has only a message.
    pub fn saying(self, py: Python<'_>, message: &str) -> PyErr {
        self.with(py, message, &[], Subject { name: "", source: b"" })
    }

    fn with(
        self,
        py: Python<'_>,
        message: &str,
        diagnostics: &[Diagnostic],
        subject: Subject<'_>,
    ) -> PyErr {
        let instance = py.import("ptxkit._errors").and_then(|errors| {
            errors.call_method1(format!("{self:?}"), (message, subject.records(py, diagnostics)?))
        });
        instance.map_or_else(|error| error, PyErr::from_value)
    }
}

/// The text that diagnostics are about.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub name: &'a str,
    pub source: &'a [u8],
}

impl Subject<'_> {
    /// What the command prints, without the empty lines at its end.
    pub fn render(self, py: Python<'_>, diagnostics: &[Diagnostic], color: bool) -> String {
        py.detach(|| {
            Report::new(self.name, self.source, diagnostics).human(color).trim_end().into()
        })
    }

    /// An exception that carries the diagnostics, and prints them.
    pub fn error(self, py: Python<'_>, class: Exception, diagnostics: &[Diagnostic]) -> PyErr {
        class.with(py, &self.render(py, diagnostics, false), diagnostics, self)
    }

    /// A tuple of `Diagnostic` records.
    pub fn records<'py>(
        self,
        py: Python<'py>,
        diagnostics: &[Diagnostic],
    ) -> PyResult<Object<'py>> {
        let lines = LineIndex::new(if diagnostics.is_empty() { b"" } else { self.source });
        let records = diagnostics.iter().map(|it| {
            let labels = it.labels.iter().map(|label| {
                let Position { line, column } = lines.position(label.span.start);
                Record("Remark", (&label.message, line, column, offsets(label.span)))
            });
            let fix =
                it.fix.as_ref().map(|fix| Record("Fix", (offsets(fix.span), &fix.replacement)));
            let Position { line, column } = lines.position(it.span.start);
            let (severity, code, span) = (it.severity.name(), it.code.name(), offsets(it.span));
            let (labels, help) = (Many::from_iter(labels), &it.help);
            Record(
                "Diagnostic",
                (severity, code, &it.message, self.name, line, column, span, labels, help, fix),
            )
        });
        Many::from_iter(records).into_bound_py_any(py)
    }
}
