//! Checks one body at a time. It sees the top level, but no other body.

mod call;
mod callees;
mod fast_path;
mod locations;
mod operands;
mod summary;
mod valid_shapes;

use alloc::vec::Vec;

use hashbrown::HashSet;

pub(super) use locations::Location;
pub(super) use summary::{Reference, Summary};

use super::{
    findings::{Findings, NeedKind, error_at_name},
    rules::{
        TopLevel, ValidDeclarations, initializer, pragma, signature,
        variable::{self, Place},
    },
    setting::Setting,
};
use crate::{
    Code, Diagnostic, Span, StateSpace,
    abi::SharedMention,
    call_graph::ReferenceKind,
    diagnostic::quote,
    isa::{Effects, InstructionChecker, Meaning},
    names::{Binding, EntryId, Scopes},
    syntax::{
        Declaration, Directive, DirectiveKind, Function, FunctionKind, Instruction, Name,
        StatementKind,
    },
};
use callees::Callees;
use fast_path::Stop;
use locations::Locations;
use valid_shapes::ValidShapes;

pub(super) struct BodyChecker<'m> {
    pub found: Findings,
    top_level: &'m TopLevel<'m>,
    scopes: Scopes<'m>,
    instructions: InstructionChecker,
    /// The current instruction's names other than registers and labels.
    named: Vec<(Span, Binding)>,
    callees: Callees<'m>,
    valid_declarations: ValidDeclarations<'m>,
    valid_shapes: ValidShapes,
    locations: Locations,
    state: FunctionState,
}

/// What is gathered in the course of one body.
#[derive(Default)]
struct FunctionState {
    summary: Summary,
    is_kernel: bool,
    reserves_cta_memory: bool,
    /// The `.param` variables that a call has put its result in, each with the index in its range.
    call_results: HashSet<(EntryId, u32)>,
    /// The `.shared` variables that are used: the offset of each one's declaration, and the index in its range.
    used_shared: HashSet<(u32, u32)>,
    /// The first modifier that must be the same throughout the function.
    function_wide_modifier: Option<Span>,
}

impl<'m> BodyChecker<'m> {
    pub fn new(top_level: &'m TopLevel<'m>) -> Self {
        Self {
            found: Findings::new(top_level.setting),
            top_level,
            scopes: Scopes::new(top_level.globals, top_level.header.version),
            instructions: InstructionChecker::new(&top_level.header),
            named: Vec::new(),
            callees: Callees::default(),
            valid_declarations: ValidDeclarations::new(&top_level.globals.tree.source),
            valid_shapes: ValidShapes::default(),
            locations: Locations::default(),
            state: FunctionState::default(),
        }
    }

    /// Checks a definition. The functions given to one checker must share a table of mnemonics, as those of one tree do.
    pub fn check(&mut self, function: Function<'_>) -> Summary {
        signature::check_function(function, &mut self.valid_declarations, &mut self.found);
        let kind = function.kind();
        let memory = function.signature().directive(DirectiveKind::MinPerCtaMemory);
        self.state.is_kernel = kind == FunctionKind::Entry;
        self.state.reserves_cta_memory =
            memory.is_some_and(|it| it.integers().any(|bytes| bytes.value > 0));
        self.state.summary.name = function.name().span();
        self.instructions.enter(kind);
        if let Some(body) = function.body() {
            self.scopes.enter_function(function, body);
            self.locations.enter(body);
            self.callees.enter(body);
            let (tree, mut rest) = (function.statement().tree, body.statements().indices());
            while let Some(stop) = self.skip_statements(tree, &mut rest) {
                let statement = match stop {
                    Stop::Named(instruction) => {
                        self.check_named(instruction, true);
                        continue;
                    }
                    Stop::Other(statement) => statement,
                };
                self.scopes.advance_to(statement.span().start);
                match statement.kind() {
                    StatementKind::Instruction(instruction) => self.instruction(instruction),
                    StatementKind::Label(_) | StatementKind::Error => {}
                    StatementKind::Declaration(declaration) if declaration.is_parameter() => {}
                    StatementKind::Block(block) => self.scopes.enter_block(block),
                    StatementKind::Declaration(declaration) => self.declaration(declaration, kind),
                    StatementKind::Directive(directive) => self.directive(directive, kind),
                    StatementKind::CallPrototype(prototype) => {
                        signature::check_prototype(prototype, kind, &mut self.found)
                    }
                    StatementKind::Function(prototype) => self.prototype(prototype.name()),
                }
            }
            self.scopes.leave_function();
        }
        self.found.append(&mut self.scopes.errors);
        let mut summary = core::mem::take(&mut self.state).summary;
        summary.foreign_locations = self.locations.finish();
        summary.deduplicate_references();
        summary
    }

    pub fn finish(mut self) -> Findings {
        self.take_needs();
        self.found
    }

    fn take_needs(&mut self) {
        let tree = self.top_level.globals.tree;
        for &(edge, span) in self.instructions.edges() {
            self.found.note_edge(edge, span, &|| quote(tree.text(span)));
        }
        for need in self.instructions.needs() {
            self.found
                .note(need.gate, NeedKind::Instruction, need.span, &|| quote(tree.text(need.span)));
        }
    }

    fn instruction(&mut self, instruction: Instruction<'_>) {
        let Self { scopes, named, instructions, found, .. } = self;
        let (known, source) = (found.diagnostics.len(), &*instruction.statement().tree.source);
        let resolve = |name: Name<'_>| resolve(scopes, named, source, name.span());
        instructions.check(instruction, resolve, &mut found.diagnostics);
        if !self.named.is_empty() {
            let is_valid = !self.found.diagnostics[known..].iter().any(Diagnostic::is_error);
            self.check_named(instruction, is_valid);
        }
        if let Some((modifier, message)) = instruction.function_wide_modifier() {
            self.check_function_wide(modifier, message);
        }
        if instruction.has_effect(Effects::RESIZES_REGISTERS) {
            self.state.summary.resizes_registers.get_or_insert(instruction.mnemonic_span());
        }
    }

    #[cold]
    fn check_function_wide(&mut self, modifier: Span, message: &str) {
        let first = *self.state.function_wide_modifier.get_or_insert(modifier);
        let tree = self.top_level.globals.tree;
        if tree.text(first) != tree.text(modifier) {
            let error = Diagnostic::error(Code::MixedCtaGroup, modifier, message)
                .with_label(first, "the first is here");
            self.state.summary.errors_if_reached.push(error);
        }
    }

    fn declaration(&mut self, declaration: Declaration<'_>, kind: FunctionKind) {
        let rules = |found: &mut Findings| variable::check(declaration, Place::Body(kind), found);
        // Registers are as quick to check as to look up, and the other spaces may have long initializers.
        let repeats = matches!(
            declaration.space(),
            StateSpace::Param | StateSpace::Local | StateSpace::Shared
        );
        match declaration.variables().next().filter(|_| repeats) {
            Some(first) => {
                _ = self.valid_declarations.check(first, Place::Body(kind), &mut self.found, rules)
            }
            None => rules(&mut self.found),
        }
        let summary = &mut self.state.summary;
        match declaration.space() {
            StateSpace::Shared => {
                summary.shared.extend(declaration.variables().map(SharedMention::declaration))
            }
            StateSpace::Const | StateSpace::Global => {
                let constants = declaration
                    .variables()
                    .filter(|it| it.count().is_none() && it.space() == StateSpace::Const);
                summary.constants.extend(constants.map(|it| (it.name().span(), it.layout())));
                initializer::check(declaration, &mut self.scopes, &mut self.found);
                for name in declaration.variables().flat_map(|it| it.initializer_names()) {
                    let binding = self.scopes.resolve(name);
                    binding
                        .into_iter()
                        .for_each(|it| self.refer(name.span(), it, ReferenceKind::Address));
                }
            }
            _ => {}
        }
    }

    /// A prototype in a body was checked with the top level, except for a clash with the block's own names.
    #[cold]
    fn prototype(&mut self, name: Name<'_>) {
        self.state.summary.affects_other_functions = true;
        if let Some(earlier) = self.scopes.earlier_in_block(name) {
            self.found.push(
                error_at_name(Code::DuplicateName, name, "is declared twice")
                    .with_label(earlier.name, "first declared here"),
            );
        }
    }

    fn directive(&mut self, directive: Directive<'_>, kind: FunctionKind) {
        match directive.kind() {
            DirectiveKind::Loc => {
                self.locations.check(directive, &self.top_level.debug, &mut self.found)
            }
            DirectiveKind::LocIntermediate => self.found.require_directive(directive),
            DirectiveKind::Pragma => {
                let spilling = pragma::check(directive, Some(kind), &mut self.found);
                self.state.summary.spills_to_shared =
                    self.state.summary.spills_to_shared.or(spilling);
            }
            DirectiveKind::BranchTargets | DirectiveKind::CallTargets => {
                self.target_list(directive)
            }
            DirectiveKind::Target => self.change_target(directive),
            DirectiveKind::Alias => self.state.summary.affects_other_functions = true,
            _ => {}
        }
    }

    fn target_list(&mut self, list: Directive<'_>) {
        let is_for_calls = list.kind() == DirectiveKind::CallTargets;
        let fault = if is_for_calls { "is not a function" } else { "is not a label" };
        self.found.require_directive(list);
        let mut listed = Vec::new();
        self.scopes.resolve_list(list, &mut |span, binding| listed.push((span, binding)));
        for (span, binding) in listed {
            match (is_for_calls, binding.meaning) {
                (true, Meaning::Function { .. }) => {
                    self.refer(span, binding, ReferenceKind::CallTarget)
                }
                (false, Meaning::Label) => {}
                // ptxas lets a list name itself.
                (false, Meaning::BranchTargets)
                    if list
                        .label()
                        .is_some_and(|it| it.as_bytes() == self.name_at(span).as_bytes()) => {}
                _ => self.found.error_at_name(Code::InvalidTargetList, self.name_at(span), fault),
            }
        }
    }

    /// A `.target` in a body holds from there on.
    #[cold]
    fn change_target(&mut self, directive: Directive<'_>) {
        let mut header = self.top_level.header.clone();
        header.target_words.extend(directive.names().map(|word| self.name_at(word.span())));
        self.state.summary.affects_other_functions = true;
        if let Some((target, span)) = Setting::of(&header).target {
            (header.target, self.found.setting.target) = (Some(target), Some((target, span)));
            self.take_needs();
            self.valid_declarations.clear();
            self.valid_shapes = ValidShapes::default();
            self.instructions = InstructionChecker::new(&header);
            self.instructions.enter(if self.state.is_kernel {
                FunctionKind::Entry
            } else {
                FunctionKind::Func
            });
        }
    }

    fn name_at(&self, span: Span) -> Name<'m> {
        Name::new(&self.top_level.globals.tree.source, span)
    }
}

/// What a name of an instruction means. One that is no register or label is added to `named`.
#[inline(always)]
fn resolve<T: From<Meaning>>(
    scopes: &mut Scopes<'_>,
    named: &mut Vec<(Span, Binding)>,
    source: &[u8],
    name: Span,
) -> T {
    match scopes.resolve_quickly(source, name) {
        Some(member) => member.meaning().into(),
        None => resolve_slowly(scopes, named, Name::new(source, name)).into(),
    }
}

#[cold]
#[inline(never)]
fn resolve_slowly(
    scopes: &mut Scopes<'_>,
    named: &mut Vec<(Span, Binding)>,
    name: Name<'_>,
) -> Meaning {
    let Some(binding) = scopes.resolve(name) else { return Meaning::Unknown };
    if !matches!(binding.meaning, Meaning::Register { .. } | Meaning::Label) {
        named.push((name.span(), binding));
    }
    binding.meaning
}
