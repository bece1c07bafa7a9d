//! Diagnostics as one line of JSON.

use anyhow::Result;
use ptxkit::{Diagnostic, Span};
use serde::{Serialize, Serializer};

use super::Report;
use crate::output;

#[derive(Serialize)]
struct Line<'a, 'r> {
    file: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    module: Option<&'a str>,
    valid: bool,
    #[serde(serialize_with = "each_diagnostic")]
    diagnostics: &'a Report<'r>,
}

#[derive(Serialize)]
struct Entry<'a> {
    severity: &'static str,
    code: &'static str,
    message: &'a str,
    #[serde(flatten)]
    place: Place,
    help: Option<&'a str>,
    labels: Vec<Label<'a>>,
    fix: Option<Fix<'a>>,
    origin: Option<Origin<'a>>,
}

#[derive(Serialize)]
struct Place {
    line: u32,
    column: u32,
    end_line: u32,
    end_column: u32,
}

#[derive(Serialize)]
struct Label<'a> {
    message: &'a str,
    #[serde(flatten)]
    place: Place,
}

#[derive(Serialize)]
struct Fix<'a> {
    replacement: &'a str,
    #[serde(flatten)]
    place: Place,
}

#[derive(Serialize)]
struct Origin<'a> {
    file: &'a str,
    line: u32,
    column: u32,
}

/// Makes one entry at a time, since there may be millions.
fn each_diagnostic<S: Serializer>(report: &Report<'_>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(report.diagnostics.iter().map(|diagnostic| report.entry(diagnostic)))
}

impl Report<'_> {
    pub(super) fn json(&self) -> Result<String> {
        let (file, module, valid) = (self.file, self.embedded, self.is_valid());
        output::json(&Line { file, module, valid, diagnostics: self })
    }

    fn entry<'a>(&'a self, diagnostic: &'a Diagnostic) -> Entry<'a> {
        let Diagnostic { severity, code, message, span, labels, help, fix, .. } = diagnostic;
        Entry {
            severity: severity.name(),
            code: code.name(),
            message,
            place: self.place(*span),
            help: help.as_deref(),
            labels: (labels.iter())
                .map(|label| Label { message: &label.message, place: self.place(label.span) })
                .collect(),
            fix: (fix.as_ref())
                .map(|fix| Fix { replacement: &fix.replacement, place: self.place(fix.span) }),
            origin: (self.origin(*span)).map(|at| Origin {
                file: at.path,
                line: at.line,
                column: at.column,
            }),
        }
    }

    fn place(&self, span: Span) -> Place {
        let (start, end) = (self.position(span.start), self.position(span.end));
        Place { line: start.line, column: start.column, end_line: end.line, end_column: end.column }
    }
}
