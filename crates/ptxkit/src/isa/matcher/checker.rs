//! Checks instructions one by one, with a cache of the kinds that are valid.

use alloc::format;
use alloc::vec::Vec;

use super::argument::{Argument, ArgumentKind, Node, flag};
use super::decode::Decoded;
use super::eval::Case;
use super::eval::{Culprit, Setting};
use super::facts::{self, Meaning};
use super::flatten::flatten;
use super::verdict::{Requirement, Verdict};
use super::verdict_cache::{PackedMeaning, VerdictCache};
use crate::diagnostic::quote;
use crate::fast_paths::FastPath;
use crate::isa::Effects;
use crate::isa::messages::mnemonic_fault;
use crate::isa::messages::operand_fault::{Site, UnplacedError};
use crate::isa::messages::words::found;
use crate::syntax::{FunctionKind, Header, Instruction, Name};
use crate::target::{Edge, Gate, Shortfall};
use crate::{Code, Diagnostic, Span, Target, Type, Version};

/// Checks the modifiers, operands and gates of instructions, given what their names mean.
///
/// All the instructions that it is given must share their mnemonics, as those of one module do.
pub struct InstructionChecker {
    version: Option<(Version, Span)>,
    target: Option<(Target, Span)>,
    independent_textures: Option<bool>,
    in_kernel: bool,
    cache: VerdictCache,
    /// What the names of the latest instruction mean, in source order.
    meanings: Vec<Meaning>,
    needs: Vec<Need>,
    edges: Vec<(Edge, Span)>,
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

impl InstructionChecker {
    /// A checker for a module with this header. Without a version or a target, every gate is passed.
    pub fn new(header: &Header<'_>) -> Self {
        let named =
            |word: &&Name<'_>| Target::from_directive_word(word.as_bytes()) == header.target;
        let target_span = header.target_words.iter().find(named).map(|word| word.span());
        Self {
            version: header.directives.iter().find_map(|directive| directive.as_version()),
            target: header.target.zip(target_span),
            independent_textures: (!header.target_words.is_empty())
                .then(|| header.target_words.iter().any(|word| *word == "texmode_independent")),
            in_kernel: false,
            cache: VerdictCache::default(),
            meanings: Vec::new(),
            needs: Vec::new(),
            edges: Vec::new(),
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
    pub fn check<'t>(
        &mut self,
        instruction: Instruction<'t>,
        resolve: impl FnMut(Name<'t>) -> Meaning,
        diagnostics: &mut Vec<Diagnostic>,
    ) {
        self.check_decoded(instruction, instruction.decoded(), resolve, diagnostics);
    }

    /// Whether an instruction of the same kind was valid, and this one leaves its function nothing to check.
    #[inline(always)]
    pub(crate) fn is_known_valid(
        &mut self,
        instruction: Instruction<'_>,
        resolve: impl FnMut(Span) -> PackedMeaning,
    ) -> bool {
        let key = self.cache.key(
            instruction.mnemonic().id(),
            self.setting(instruction),
            instruction.guard_and_operands(),
            #[inline(always)]
            move || instruction.decoded().reads_values,
            resolve,
        );
        self.cache.get(key) == Some(false)
    }

    #[inline(always)]
    fn setting(&self, instruction: Instruction<'_>) -> Setting {
        let Self { independent_textures, in_kernel, .. } = *self;
        Setting { independent_textures, in_kernel, guarded: instruction.is_guarded() }
    }

    /// Each distinct gate of the instructions so far, whether the header passes it or not.
    pub fn needs(&self) -> &[Need] {
        &self.needs
    }

    /// Each distinct edge of the instructions so far, with the first mnemonic that has it.
    pub(crate) fn edges(&self) -> &[(Edge, Span)] {
        &self.edges
    }

    /// Like [`Self::check`], with the mnemonic decoded by other tables than the compiled ones.
    #[inline]
    pub fn check_decoded<'t>(
        &mut self,
        instruction: Instruction<'t>,
        decoded: &Decoded,
        mut resolve: impl FnMut(Name<'t>) -> Meaning,
        diagnostics: &mut Vec<Diagnostic>,
    ) {
        let (setting, operands) = (self.setting(instruction), instruction.guard_and_operands());
        let (source, meanings) = (&*operands.tree.source, &mut self.meanings);
        meanings.clear();
        let resolve = |name| (*meanings.push_mut(resolve(Name::new(source, name)))).into();
        let reads_values = || decoded.reads_values;
        let key =
            self.cache.key(instruction.mnemonic().id(), setting, operands, reads_values, resolve);
        let key = Some(key).filter(|_| FastPath::VerdictCache.is_on());
        if key.and_then(|key| self.cache.get(key)).is_none()
            && self.run_matcher(instruction, decoded, diagnostics)
            && let Some(key) = key
        {
            let concerns_function = decoded.function_wide_modifier.is_some()
                || instruction.effects().contains(Effects::RESIZES_REGISTERS);
            self.cache.insert(key, concerns_function);
        }
        if instruction.statement().tree.mnemonics.has_spaced && decoded.name_length != 0 {
            check_name(instruction, decoded, diagnostics);
        }
    }

    /// Whether the instruction is valid, with no warning.
    #[cold]
    fn run_matcher(
        &mut self,
        instruction: Instruction<'_>,
        decoded: &Decoded,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> bool {
        let known = diagnostics.len();
        let reads_values = decoded.reads_values || !FastPath::VerdictCache.is_on();
        let facts = facts::collect(instruction.guard_and_operands(), reads_values, &self.meanings);
        let arguments = flatten(&facts);
        let (guard, arguments) = arguments.split_at(instruction.is_guarded().into());
        diagnostics.extend(check_guard(guard));
        diagnostics.extend(self.diagnose(&Site { instruction, decoded, arguments }));
        diagnostics.len() == known
    }

    fn diagnose(&mut self, site: &Site<'_>) -> Option<Diagnostic> {
        let decoded = site.decoded;
        if decoded.candidates.is_empty() {
            let error = decoded.mnemonic_error.get_or_init(|| {
                mnemonic_fault::mnemonic(decoded.tables, site.instruction.mnemonic().as_str())
                    .into()
            });
            return Some(site.diagnostic(error.clone()));
        }
        let setting = self.setting(site.instruction);
        let Some(verdict) = decoded.judge(site.arguments, Some(setting)) else {
            return Some(site.diagnostic(site.wrong_count()));
        };
        // A wrong operand does not hide an edge, or a fix of the header might cross it.
        for edge in Case::of_modifiers(verdict.case.form_match).edges() {
            if self.edges.iter().all(|(known, _)| *known != edge) {
                self.edges.push((edge, site.instruction.mnemonic_span()));
            }
        }
        if let Some(fault) = verdict.fault {
            return Some(site.diagnostic(site.fault(&verdict.case, fault)));
        }
        self.pass_gates(site, &verdict).or_else(|| {
            let advisory = || verdict.advisory(self.version?.0, self.target?.0);
            let (code, rule) = (verdict.warning().map(|rule| (Code::SuspectInstruction, rule)))
                .or_else(|| Some((Code::DiscouragedInstruction, advisory()?)))?;
            let error = UnplacedError { code, ..verdict.case.broken(rule) };
            Some(Diagnostic { severity: crate::Severity::Warning, ..site.diagnostic(error) })
        })
    }

    /// Records the gates, and reports the strictest of those that the header does not pass.
    fn pass_gates(&mut self, site: &Site<'_>, verdict: &Verdict<'_>) -> Option<Diagnostic> {
        let gates = verdict.gates();
        for &Requirement { gate, culprit, .. } in &gates {
            if self.needs.iter().all(|need| need.gate != gate) {
                self.needs.push(Need { gate, span: site.span(culprit) });
            }
        }
        let (version, target) = self.version.zip(self.target)?;
        let closed = gates.iter().rev().filter(|it| !it.gate.allows(version.0, target.0));
        let &Requirement { gate, culprit, advice, fault } =
            closed.max_by_key(|it| match it.gate.shortfall(version.0, target.0) {
                Shortfall::Removed { .. } => (None, None),
                Shortfall::Version(first) => (None, Some(first)),
                Shortfall::Target(targets) => (targets.iter().next(), None),
            })?;
        let mut refusal =
            gate.labelled_refusal(&site.subject(culprit), site.span(culprit), version, target);
        // A modifier that was once optional is more likely forgotten than meant for an old version.
        if let Some(fault) = fault.filter(|_| refusal.code == Code::FeatureRemoved) {
            refusal.message = format!("{} {fault}", site.subject(Culprit::Name));
        }
        Some(Diagnostic { help: advice.map(Into::into), ..refusal })
    }
}

fn check_guard(arguments: &[Argument]) -> Option<Diagnostic> {
    let guard = Node::roots(arguments).next()?;
    let is_register = matches!(guard.kind, ArgumentKind::Register | ArgumentKind::Special);
    if is_register && guard.ty == Type::Pred && !guard.has(flag::SELECTED)
        || guard.kind == ArgumentKind::Unknown
    {
        return None;
    }
    let plain = [Argument { flags: guard.flags & !flag::NOT, ..*guard }];
    let message =
        format!("a guard must be a predicate, but this is {}", found(Node::at(&plain, 0)));
    Some(Diagnostic::error(Code::InvalidOperand, guard.span, message))
}

/// Space may stand before a modifier, but not inside a name such as `cp.async` or `mul.lo`.
#[cold]
fn check_name(instruction: Instruction<'_>, decoded: &Decoded, diagnostics: &mut Vec<Diagnostic>) {
    let name = &instruction.mnemonic().as_str().as_bytes()[..decoded.name_length];
    let span = instruction.mnemonic_span();
    if !instruction.text()[(span.start - instruction.span().start) as usize..].starts_with(name) {
        let message = format!("{} is one name, and cannot have space in it", quote(name));
        let mnemonic = instruction.mnemonic().as_str();
        diagnostics.push(
            Diagnostic::error(Code::UnknownInstruction, span, message).with_fix(span, mnemonic),
        );
    }
}
