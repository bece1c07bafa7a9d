//! A call's arguments and results, against the signatures that it may reach.

use alloc::{boxed::Box, format, string::String};

use super::{BodyChecker, callees::Callee};
use crate::{
    Code, Diagnostic, Span, StateSpace, Type,
    check::{
        findings::{NeedKind, error_at_name},
        rules::parameter_type::ParameterType,
    },
    diagnostic::quote,
    isa::{Meaning, Role},
    limits::MAX_TARGET_SIGNATURES,
    names::{Binding, Owner},
    syntax::{Instruction, Name, Operand, OperandKind, Value, tree::Tree},
    target::Gate,
};

/// The parts of `call (results), callee, (arguments), targets;`.
#[derive(Default)]
struct Call<'t> {
    results: Option<Operand<'t>>,
    callee: Option<Name<'t>>,
    arguments: Option<Operand<'t>>,
    targets: Option<Name<'t>>,
}

type Outcome = Result<(), Box<Diagnostic>>;

impl BodyChecker<'_> {
    pub(super) fn check_call(&mut self, instruction: Instruction<'_>, is_valid: bool) {
        let mut call = Call::default();
        for operand in instruction.operands() {
            match (operand.as_name(), call.callee) {
                (None, None) => call.results = Some(operand),
                (None, Some(_)) => call.arguments = Some(operand),
                (name, None) => call.callee = name,
                (name, Some(_)) => call.targets = name,
            }
        }
        for name in call.results.into_iter().flat_map(Operand::names) {
            if let Some(Binding {
                owner: Owner::Local(id),
                index,
                meaning: Meaning::Variable { .. },
            }) = self.binding(name)
            {
                self.state.call_results.insert((id, index));
            }
        }
        if is_valid && let Err(error) = self.check_targets(&call, instruction.statement().tree) {
            self.found.push(*error);
        }
    }

    /// What a name of the current instruction stands for. Only a register or a label is looked up again.
    fn binding(&mut self, name: Name<'_>) -> Option<Binding> {
        match self.named.binary_search_by_key(&name.span().start, |(span, _)| span.start) {
            Ok(index) => Some(self.named[index].1),
            Err(_) => self.scopes.resolve(name),
        }
    }

    fn check_targets(&mut self, call: &Call<'_>, body_tree: &Tree<'_>) -> Outcome {
        let Some(name) = call.targets.or(call.callee) else { return Ok(()) };
        let Some(binding) = self.binding(name) else { return Ok(()) };
        let Some(&entry) = self.scopes.entry(binding.owner) else { return Ok(()) };
        let globals = self.top_level.globals;
        let tree = if matches!(binding.owner, Owner::Local(_)) { body_tree } else { globals.tree };
        let callees = self.callees.of(&entry, tree, globals);

        let is_table = matches!(entry.meaning, Meaning::Variable { .. });
        if call.targets.is_some() {
            let summary = &mut self.state.summary;
            summary.indirect_call.get_or_insert(name.span());
            let prototype = callees.first().filter(|callee| callee.name == entry.name);
            summary.calls_by_prototype |= prototype.is_some();
            summary.narrow_call = summary.narrow_call.or(prototype.and_then(|it| it.narrow));
        } else if entry.is_kernel() {
            return Err(error_at_name(
                Code::InvalidCall,
                name,
                "is a kernel, so it cannot be called",
            )
            .into());
        }
        if is_table && callees.is_empty() {
            return Err(error_at_name(
                Code::InvalidCall,
                name,
                "is not an array that is initialized with functions",
            )
            .into());
        }
        if callees.len() > MAX_TARGET_SIGNATURES {
            let fault =
                format!("has functions of more than {MAX_TARGET_SIGNATURES} different signatures");
            return Err(error_at_name(Code::Limit, name, &fault).into());
        }
        let given =
            [call.results, call.arguments].map(|list| list.map_or(0, |it| it.children().count()));
        for (index, callee) in callees.iter().enumerate() {
            // ptxas lets a later function of a table have more parameters than the call has arguments.
            if !is_table || index == 0 || callee.formals.len() <= given[0] + given[1] {
                self.check_counts(call, given, callee)?;
                self.check_operands(call, callee, body_tree)?;
            }
        }
        Ok(())
    }

    fn check_counts(
        &self,
        call: &Call<'_>,
        [results, arguments]: [usize; 2],
        callee: &Callee,
    ) -> Outcome {
        let parameters = &callee.formals[callee.results..];
        let is_open = parameters
            .last()
            .is_some_and(|(last, _)| last.is_array() && last.layout.size_bytes == 0);
        let omits_open_array = is_open && arguments + 1 == parameters.len();
        for (what, list, wanted, count) in [
            ("result", call.results, callee.results, results),
            (
                "argument",
                call.arguments,
                parameters.len(),
                arguments + usize::from(omits_open_array),
            ),
        ] {
            if wanted != count {
                let span =
                    list.map(Operand::span).or(call.callee.map(Name::span)).unwrap_or_default();
                let (name, plural) = (
                    quote(self.name_at(callee.name).as_bytes()),
                    if wanted == 1 { "" } else { "s" },
                );
                return Err(mismatch(
                    span,
                    format!("{name} has {wanted} {what}{plural}, but the call has {count}"),
                    callee.name,
                ));
            }
        }
        Ok(())
    }

    fn check_operands(&mut self, call: &Call<'_>, callee: &Callee, tree: &Tree<'_>) -> Outcome {
        let actuals = call.results.into_iter().chain(call.arguments).flat_map(Operand::children);
        for (index, (actual, &(wanted, declaration))) in actuals.zip(&callee.formals).enumerate() {
            if let Some(fault) = self.misfit(actual, wanted, index < callee.results, tree) {
                return Err(mismatch(
                    actual.span(),
                    format!("{} {fault}", quote(actual.text())),
                    declaration,
                ));
            }
        }
        Ok(())
    }

    /// Why this operand cannot stand for a parameter or result of this type.
    fn misfit(
        &mut self,
        actual: Operand<'_>,
        wanted: ParameterType,
        is_result: bool,
        tree: &Tree<'_>,
    ) -> Option<String> {
        let wrong_type =
            |what: &str| Some(format!("is {what}, but the signature has {}", wanted.type_text()));
        let binding = match actual.kind() {
            OperandKind::Name(name) => self.binding(name)?,
            OperandKind::Sink => return (!is_result).then(|| "can only stand for a result".into()),
            OperandKind::Constant(_) if is_result => {
                return Some("is a constant, so it cannot take a result".into());
            }
            OperandKind::Constant(constant) => {
                let value = constant.value();
                let what = if value.integer_bits().is_some() { "an integer" } else { "a float" };
                return if constant_fits(value, wanted) { None } else { wrong_type(what) };
            }
            _ => return Some("has a selector, which a call does not take".into()),
        };
        if matches!(binding.meaning, Meaning::Variable { space: StateSpace::ParamFunc, .. }) {
            self.found.note(Gate::since("2.0"), NeedKind::Header, actual.span(), &|| {
                "a `.param` argument".into()
            });
        }
        let given = match binding.meaning {
            Meaning::Register { .. }
            | Meaning::Variable { space: StateSpace::ParamFunc, role: Role::Plain, .. } => {
                self.callees.type_of(
                    &self.top_level.globals.tree.source,
                    self.scopes.variable(binding.owner, tree)?,
                )
            }
            Meaning::Variable { role: Role::Input | Role::Output, .. } => {
                return Some("is a `.param` of this function's own signature; load it, or copy it to another `.param`".into());
            }
            _ => return Some("is neither a `.reg` nor a `.param` variable".into()),
        };
        if !type_fits(given, wanted) {
            return wrong_type(&given.type_text());
        }
        let (has, needs) = (given.layout.align_bytes, wanted.layout.align_bytes);
        (has != needs).then(|| format!("is aligned to {has}, but the signature has {needs}"))
    }
}

fn mismatch(span: Span, message: String, declaration: Span) -> Box<Diagnostic> {
    Diagnostic::error(Code::InvalidCall, span, message)
        .with_label(declaration, "declared here")
        .into()
}

fn constant_fits(value: Value, wanted: ParameterType) -> bool {
    match wanted.ty {
        _ if wanted.is_array() => false,
        ty if ty.is_untyped() || wanted.vector.is_some() => true,
        Type::F16 | Type::F32 | Type::F64 => value.integer_bits().is_none(),
        Type::F16x2 => matches!(value, Value::F32Bits(_)),
        ty => ty.is_integer() && value.integer_bits().is_some(),
    }
}

fn type_fits(given: ParameterType, wanted: ParameterType) -> bool {
    let has_size = given.layout.size_bytes == wanted.layout.size_bytes;
    let is_untyped = given.ty.is_untyped() || wanted.ty.is_untyped();
    if wanted.is_array() || given.is_array() {
        return (given.dimensions, given.vector.is_some())
            == (wanted.dimensions, wanted.vector.is_some())
            && (has_size || wanted.layout.size_bytes == 0)
            && (is_untyped || given.ty == wanted.ty);
    }
    let is_packed = |it: ParameterType| it.vector.is_some() || it.ty == Type::F16x2;
    has_size
        && (given.ty == Type::Pred) == (wanted.ty == Type::Pred)
        && (is_untyped
            || is_packed(given)
            || is_packed(wanted)
            || given.ty.is_integer() == wanted.ty.is_integer())
}
