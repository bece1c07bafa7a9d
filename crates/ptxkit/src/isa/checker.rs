//! Checks instructions one by one, and remembers the kinds that it has found right.

use alloc::format;
use alloc::vec::Vec;
use core::marker::PhantomData;

use hashbrown::HashTable;

use super::argument::{Argument, ArgumentKind, flag};
use super::blame;
use super::complaint::{Complaint, Site};
use super::decode::Decoded;
use super::describe::found;
use super::eval::Setting;
use super::flatten::{Flattener, Meaning};
use super::gate::Gate;
use super::verdict::{Requirement, Verdict};
use crate::diagnostic::quote;
use crate::syntax::{FunctionKind, Header, Instruction, Name};
use crate::{Code, Diagnostic, Span, Target, Type, Version};

/// With more arguments than this remembered, the checker starts afresh.
const MAX_REMEMBERED: usize = 1 << 18;

/// Checks the modifiers, operands and gates of instructions, given what their names mean.
pub struct InstructionChecker<'m> {
    version: Option<(Version, Span)>,
    target: Option<(Target, Span)>,
    independent_textures: bool,
    in_kernel: bool,
    arguments: Vec<Argument>,
    /// The instructions that gave no diagnostic, each a run of `keys`.
    passed: HashTable<Signature>,
    keys: Vec<[u64; 2]>,
    needs: Vec<Need>,
    /// A signature holds the address of a `Decoded`, which must outlive it.
    decoded: PhantomData<fn(&'m Decoded) -> &'m Decoded>,
}

struct Signature {
    hash: u64,
    /// The address of the `Decoded`, with the setting in its low bits.
    decoded: usize,
    start: u32,
    end: u32,
}

/// A gate that a module has to pass.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Need {
    /// The versions and targets that pass.
    pub gate: Gate,
    /// The first mnemonic, modifier or operand that has this gate.
    pub span: Span,
}

impl<'m> InstructionChecker<'m> {
    /// A checker for a module with this header. Without a version or a target, every gate is passed.
    pub fn new(header: &Header<'_>) -> Self {
        let named =
            |word: &&Name<'_>| Target::from_directive_word(word.as_bytes()) == header.target;
        let target_span = header.target_words.iter().find(named).map(|word| word.span());
        Self {
            version: header.directives.iter().find_map(|directive| directive.as_version()),
            target: header.target.zip(target_span),
            independent_textures: header
                .target_words
                .iter()
                .any(|word| *word == "texmode_independent"),
            in_kernel: false,
            arguments: Vec::new(),
            passed: HashTable::new(),
            keys: Vec::new(),
            needs: Vec::new(),
            decoded: PhantomData,
        }
    }

    /// Says what kind of function the next instructions are in. At first it is a `.func`.
    pub fn enter(&mut self, kind: FunctionKind) {
        self.in_kernel = kind == FunctionKind::Entry;
    }

    /// Adds what is wrong with the instruction to `diagnostics`.
    ///
    /// `resolve` is called once for each name, the guard's too, in source order.
    #[inline]
    pub fn check(
        &mut self,
        instruction: Instruction<'m>,
        resolve: impl FnMut(Name<'m>) -> Meaning,
        diagnostics: &mut Vec<Diagnostic>,
    ) {
        self.check_decoded(instruction, instruction.decoded(), resolve, diagnostics);
    }

    /// Each distinct gate of the instructions so far, whether the header passes it or not.
    pub fn needs(&self) -> &[Need] {
        &self.needs
    }

    #[doc(hidden)]
    #[inline]
    pub fn check_decoded(
        &mut self,
        instruction: Instruction<'m>,
        decoded: &'m Decoded,
        resolve: impl FnMut(Name<'m>) -> Meaning,
        diagnostics: &mut Vec<Diagnostic>,
    ) {
        self.arguments.clear();
        let mut flattener = Flattener {
            arguments: &mut self.arguments,
            resolve,
            reads_values: decoded.reads_values,
        };
        let guard = instruction.guard();
        if let Some(guard) = guard {
            flattener.operand(guard.predicate);
            check_guard(flattener.arguments, diagnostics);
            flattener.arguments.clear();
        }
        flattener.operands(instruction.operands());

        if decoded.name_length != 0 {
            check_name(instruction, decoded, diagnostics);
        }

        let address = core::ptr::from_ref(decoded).addr()
            | usize::from(guard.is_some())
            | usize::from(self.in_kernel) << 1;
        let mix = |hash: u64, [facts, value]: [u64; 2]| {
            (hash ^ facts ^ value.rotate_left(48))
                .wrapping_mul(0x9E37_79B9_7F4A_7C15)
                .rotate_left(26)
        };
        let hash = self.arguments.iter().map(Argument::key).fold(mix(0, [address as u64, 0]), mix);
        let is_same = |known: &Signature| {
            let keys = &self.keys[known.start as usize..known.end as usize];
            known.decoded == address
                && keys.iter().copied().eq(self.arguments.iter().map(Argument::key))
        };
        if self.passed.find(hash, is_same).is_none() {
            self.check_anew(instruction, decoded, (hash, address), diagnostics);
        }
    }

    #[cold]
    fn check_anew(
        &mut self,
        instruction: Instruction<'m>,
        decoded: &'m Decoded,
        (hash, address): (u64, usize),
        diagnostics: &mut Vec<Diagnostic>,
    ) {
        let arguments = core::mem::take(&mut self.arguments);
        let site = Site { instruction, decoded, arguments: &arguments };
        match self.diagnose(&site) {
            Some(diagnostic) => diagnostics.push(diagnostic),
            None => {
                if self.keys.len() > MAX_REMEMBERED {
                    self.keys.clear();
                    self.passed.clear();
                }
                let start = self.keys.len() as u32;
                self.keys.extend(arguments.iter().map(Argument::key));
                let signature =
                    Signature { hash, decoded: address, start, end: self.keys.len() as u32 };
                self.passed.insert_unique(hash, signature, |known| known.hash);
            }
        }
        self.arguments = arguments;
    }

    fn diagnose(&mut self, site: &Site<'_>) -> Option<Diagnostic> {
        let decoded = site.decoded;
        if decoded.candidates.is_empty() {
            let complaint = decoded.complaint.get_or_init(|| {
                blame::mnemonic(decoded.tables, site.instruction.mnemonic().as_str()).into()
            });
            return Some(site.diagnostic(complaint.clone()));
        }
        let setting = Setting {
            independent_textures: self.independent_textures,
            in_kernel: self.in_kernel,
            guarded: site.instruction.guard().is_some(),
        };
        let Some(verdict) = decoded.judge(site.arguments, Some(setting)) else {
            return Some(site.diagnostic(site.wrong_count()));
        };
        if let Some(fault) = verdict.fault {
            return Some(site.diagnostic(site.fault(&verdict.case, fault)));
        }
        self.pass_gates(site, &verdict).or_else(|| {
            let complaint = Complaint {
                code: Code::SuspectInstruction,
                ..verdict.case.broken(verdict.warning()?)
            };
            Some(Diagnostic { severity: crate::Severity::Warning, ..site.diagnostic(complaint) })
        })
    }

    /// Records the gates, and reports the one that asks for the most, if any is closed.
    fn pass_gates(&mut self, site: &Site<'_>, verdict: &Verdict<'_>) -> Option<Diagnostic> {
        let gates = verdict.gates();
        for &Requirement { gate, culprit, .. } in &gates {
            if self.needs.iter().all(|need| need.gate != gate) {
                self.needs.push(Need { gate, span: site.span(culprit) });
            }
        }
        let ((version, version_span), (target, target_span)) = self.version.zip(self.target)?;
        let closed = gates.into_iter().rev().filter(|it| !it.gate.allows(version, target));
        let Requirement { gate, culprit, advice } =
            closed.max_by_key(|Requirement { gate, .. }| match gate.first_version(target) {
                Some(first) => (None, Some(first)),
                None => (gate.targets().iter().next(), None),
            })?;
        let subject = site.subject(culprit);
        let (code, message) = match (gate.first_version(target), gate.last_version(target)) {
            (_, Some(last)) if last < version => (
                Code::FeatureRemoved,
                format!(
                    "{subject} is gone from `{target}` after version {last}, and the version is {version}"
                ),
            ),
            (Some(first), _) => (
                Code::VersionTooOld,
                format!(
                    "{subject} needs `.version {first}` or later, but the version is {version}"
                ),
            ),
            (None, _) => {
                let (targets, newer) = gate.targets_text();
                let code = if newer { Code::TargetTooOld } else { Code::WrongTarget };
                (code, format!("{subject} needs {targets}, but the target is `{target}`"))
            }
        };
        let diagnostic = Diagnostic {
            help: advice.map(Into::into),
            ..Diagnostic::error(code, site.span(culprit), message)
        };
        Some(match code {
            Code::VersionTooOld | Code::FeatureRemoved => {
                diagnostic.with_label(version_span, "version set here")
            }
            _ => diagnostic.with_label(target_span, "target set here"),
        })
    }
}

#[inline]
fn check_guard(arguments: &[Argument], diagnostics: &mut Vec<Diagnostic>) {
    let guard = &arguments[0];
    let is_register = matches!(guard.kind, ArgumentKind::Register | ArgumentKind::Special);
    if !(is_register && guard.ty == Type::Pred && !guard.has(flag::SELECTED)
        || guard.kind == ArgumentKind::Unknown)
    {
        let message = format!(
            "a guard must be a predicate, but this is {}",
            found(super::argument::Node::at(arguments, 0))
        );
        diagnostics.push(Diagnostic::error(Code::InvalidOperand, guard.span, message));
    }
}

/// Space may stand before a modifier, but not inside a name such as `cp.async` or `mul.lo`.
#[inline]
fn check_name(instruction: Instruction<'_>, decoded: &Decoded, diagnostics: &mut Vec<Diagnostic>) {
    let name = &instruction.mnemonic().as_str().as_bytes()[..decoded.name_length];
    if instruction.text().starts_with(name) {
        return;
    }
    let span = instruction.mnemonic_span();
    if !instruction.text()[(span.start - instruction.span().start) as usize..].starts_with(name) {
        let message = format!("{} is one name, and cannot have space in it", quote(name));
        let mnemonic = instruction.mnemonic().as_str();
        diagnostics.push(
            Diagnostic::error(Code::UnknownInstruction, span, message).with_fix(span, mnemonic),
        );
    }
}
