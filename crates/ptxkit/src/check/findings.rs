//! Where the rules put what they find.

use alloc::{string::String, vec::Vec};

use super::{keyword_gates, setting::Setting};
use crate::{
    Code, Diagnostic, Span,
    diagnostic::quote,
    syntax::{Directive, Name},
    target::{Behaviour, Edge, Gate},
};

/// The diagnostics and the needs of one part of a module.
pub(super) struct Findings {
    pub setting: Setting,
    pub diagnostics: Vec<Diagnostic>,
    /// Each distinct feature once.
    pub needs: Vec<Need>,
}

/// The first use of a feature.
#[derive(Clone, Debug)]
pub(super) struct Need {
    pub gate: Gate,
    pub kind: NeedKind,
    pub span: Span,
    /// What uses it, as the subject of a sentence.
    pub subject: String,
}

/// What a gate is held against.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum NeedKind {
    /// The header alone.
    Header,
    /// The header. ptxas emulates the instruction on a newer GPU that lacks it, perhaps wrongly.
    Instruction,
    /// The header, and the GPU too.
    HeaderAndGpu,
    /// The header. The module must also be linked before it is loaded.
    Linked,
    /// Nothing: every header takes the text, which has this behaviour only inside the gate.
    Edge(Behaviour),
}

impl Need {
    /// The subject, for the middle of a sentence.
    pub fn name(&self) -> &str {
        self.subject.trim_end_matches(',')
    }

    pub fn edge(&self) -> Option<Edge> {
        let NeedKind::Edge(behaviour) = self.kind else { return None };
        Some(Edge { gate: self.gate, behaviour })
    }
}

impl Findings {
    pub fn new(setting: Setting) -> Self {
        Self { setting, diagnostics: Vec::new(), needs: Vec::new() }
    }

    #[cold]
    pub fn push(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
    }

    #[cold]
    pub fn error(&mut self, code: Code, span: Span, message: &str) {
        self.push(Diagnostic::error(code, span, message));
    }

    /// An error at a name, whose message is the name and then `fault`.
    #[cold]
    pub fn error_at_name(&mut self, code: Code, name: Name<'_>, fault: &str) {
        self.push(error_at_name(code, name, fault));
    }

    /// Records that the module needs a feature, and reports it if the header lacks it.
    pub fn require(&mut self, gate: Gate, span: Span, subject: &str) {
        self.require_lazily(gate, span, &|| subject.into());
    }

    /// The same for a feature that this text of the source names.
    pub fn require_for(&mut self, gate: Gate, span: Span, text: &[u8]) {
        self.require_lazily(gate, span, &|| quote(text));
    }

    /// The same for a directive's keyword.
    pub fn require_directive(&mut self, directive: Directive<'_>) {
        let keyword = directive.keyword_span();
        for &gate in keyword_gates::of_directive(directive.kind()) {
            self.require_for(gate, keyword, directive.statement().tree.text(keyword));
        }
    }

    /// The same for a subject that costs something to word.
    pub fn require_lazily(&mut self, gate: Gate, span: Span, subject: &dyn Fn() -> String) {
        self.note(gate, NeedKind::Header, span, subject);
        if let Setting { version: Some(version), target: Some(target), .. } = self.setting
            && !gate.allows(version.0, target.0)
        {
            self.push(gate.labelled_refusal(&subject(), span, version, target));
        }
    }

    /// Records a need, and leaves the report to the caller.
    pub fn note(&mut self, gate: Gate, kind: NeedKind, span: Span, subject: &dyn Fn() -> String) {
        match self.needs.iter_mut().find(|need| need.gate == gate && need.kind == kind) {
            Some(known) if known.span <= span => {}
            Some(known) => (known.span, known.subject) = (span, subject()),
            None => self.needs.push(Need { gate, kind, span, subject: subject() }),
        }
    }

    /// Records that this text does something else under some headers.
    pub fn note_edge(&mut self, edge: Edge, span: Span, subject: &dyn Fn() -> String) {
        self.note(edge.gate, NeedKind::Edge(edge.behaviour), span, subject);
    }

    /// Moves diagnostics here. The first list to come is not copied, since it may hold a million.
    pub fn append(&mut self, diagnostics: &mut Vec<Diagnostic>) {
        match self.diagnostics.is_empty() {
            true => core::mem::swap(&mut self.diagnostics, diagnostics),
            false => self.diagnostics.append(diagnostics),
        }
    }

    pub fn absorb(&mut self, mut other: Self) {
        self.append(&mut other.diagnostics);
        for Need { gate, kind, span, subject } in other.needs {
            self.note(gate, kind, span, &|| subject.clone());
        }
    }
}

/// An error at a name, whose message is the name and then `fault`.
#[cold]
pub(super) fn error_at_name(code: Code, name: Name<'_>, fault: &str) -> Diagnostic {
    Diagnostic::error(code, name.span(), quote(name.as_bytes()) + " " + fault)
}
