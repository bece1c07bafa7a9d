//! A call's arguments and results, against the signatures that it may reach.

use alloc::{boxed::Box, format, string::String, vec::Vec};

use super::BodyChecker;
use crate::{
    Code, Diagnostic, Span, StateSpace, Type,
    check::{
        findings::blame,
        names::{Binding, Owner},
        program::narrow_parameter,
        rules::shape::Shape,
    },
    diagnostic::quote,
    isa::{Meaning, Role},
    syntax::{
        Argument, Initializer, InitializerKind, Instruction, Name, Operand, OperandKind, Signature,
        Statement, StatementKind, Value, Variable, tree::Tree,
    },
};

/// A call is matched with only this many functions of a list or a table, which keeps the time linear.
const MOST_TARGETS: usize = 64;

/// The parts of `call (results), callee, (arguments), targets;`.
#[derive(Default)]
struct Call<'t> {
    results: Option<Operand<'t>>,
    callee: Option<Name<'t>>,
    arguments: Option<Operand<'t>>,
    targets: Option<Name<'t>>,
}

type Outcome = Result<(), Box<Diagnostic>>;

impl<'m> BodyChecker<'m> {
    pub(super) fn check_call(&mut self, instruction: Instruction<'_>, is_sound: bool) {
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
            }) = self.scopes.resolve(name)
            {
                self.state.in_use.insert((id, index));
            }
        }
        if is_sound && let Err(error) = self.check_targets(&call, instruction.statement().tree) {
            self.found.push(*error);
        }
    }

    fn check_targets<'t>(&mut self, call: &Call<'t>, tree: &'t Tree<'t>) -> Outcome
    where
        'm: 't,
    {
        let Some(name) = call.targets.or(call.callee) else { return Ok(()) };
        let Some(binding) = self.scopes.resolve(name) else { return Ok(()) };
        let globals = self.top_level.globals;
        if call.targets.is_none() {
            let function =
                if let Owner::Global(id) = binding.owner { globals.function(id) } else { None };
            return match function.filter(|it| !it.is_kernel()) {
                Some(function) => {
                    self.check_signature(call, function.signature(), function.name(), tree)
                }
                None => {
                    Err(blame(Code::InvalidCall, name, "is not a `.func`, so it cannot be called")
                        .into())
                }
            };
        }

        self.state.summary.indirect_call.get_or_insert(name.span());
        let statement = self.scopes.entry(binding.owner).map(|entry| entry.statement);
        let listed: Vec<String> = match (binding.meaning, statement) {
            (Meaning::Prototype, Some(id)) => match Statement::new(tree, id).kind() {
                StatementKind::CallPrototype(prototype) => {
                    let narrow =
                        narrow_parameter(prototype.signature()).map(|it| it.declaration().span());
                    self.state.summary.narrow_call = self.state.summary.narrow_call.or(narrow);
                    return self.check_signature(
                        call,
                        prototype.signature(),
                        prototype.name(),
                        tree,
                    );
                }
                StatementKind::Directive(list) => {
                    list.arguments().flat_map(listed_names).take(MOST_TARGETS).collect()
                }
                _ => Vec::new(),
            },
            _ => match self
                .scopes
                .variable(binding.owner, tree)
                .filter(|&table| self.is_table(table))
            {
                Some(table) => table
                    .initializer_names()
                    .take(MOST_TARGETS)
                    .map(|it| it.as_str().into())
                    .collect(),
                None => {
                    let fault = "is not a `.callprototype`, a `.calltargets` or an array that is initialized with functions";
                    return Err(blame(Code::InvalidCall, name, fault).into());
                }
            },
        };
        let mut functions =
            listed.iter().filter_map(|name| globals.function(globals.find(name.as_bytes())?.0));
        functions.try_for_each(|function| {
            self.check_signature(call, function.signature(), function.name(), tree)
        })
    }

    /// Whether it is a flat array whose first element is a function.
    fn is_table(&self, table: Variable<'_>) -> bool {
        let globals = self.top_level.globals;
        let Some(InitializerKind::List(mut elements)) = table.initializer().map(Initializer::kind)
        else {
            return false;
        };
        let first = elements.next().map(|first| match first.kind() {
            InitializerKind::Mask { value, .. } => value.kind(),
            kind => kind,
        });
        let Some(InitializerKind::Address { name, .. }) = first else { return false };
        globals
            .find(name.as_bytes())
            .is_some_and(|(id, _)| globals.entry(id).meaning == Meaning::Function)
    }

    fn check_signature<'t>(
        &mut self,
        call: &Call<'t>,
        signature: Signature<'_>,
        name: Name<'_>,
        tree: &'t Tree<'t>,
    ) -> Outcome
    where
        'm: 't,
    {
        let given = |list: Option<Operand<'t>>| list.into_iter().flat_map(Operand::children);
        let (parameters, arguments) =
            (signature.parameters().count(), given(call.arguments).count());
        let omits_open_array = arguments + 1 == parameters
            && signature.parameters().last().is_some_and(Variable::is_unsized);
        for (what, list, wanted, count) in [
            ("result", call.results, signature.returns().count(), given(call.results).count()),
            ("argument", call.arguments, parameters, arguments + usize::from(omits_open_array)),
        ] {
            if wanted != count {
                let span =
                    list.map(Operand::span).or(call.callee.map(Name::span)).unwrap_or_default();
                let plural = if wanted == 1 { "" } else { "s" };
                let message = format!(
                    "{} has {wanted} {what}{plural}, but the call has {count}",
                    quote(name.as_bytes())
                );
                return Err(mismatch(span, message, name.span()));
            }
        }
        let actuals = given(call.results).chain(given(call.arguments));
        for (actual, formal) in actuals.zip(signature.returns().chain(signature.parameters())) {
            if let Some(fault) = self.misfit(actual, formal, tree) {
                let message = format!("{} {fault}", quote(actual.text()));
                return Err(mismatch(actual.span(), message, formal.declaration().span()));
            }
        }
        Ok(())
    }

    /// Why this operand cannot stand for this parameter or result.
    fn misfit<'t>(
        &mut self,
        actual: Operand<'t>,
        formal: Variable<'_>,
        tree: &'t Tree<'t>,
    ) -> Option<String>
    where
        'm: 't,
    {
        let (is_result, wanted) = (formal.declaration().is_return_parameter(), Shape::of(formal));
        let wrong_type =
            |what: &str| Some(format!("is {what}, but the signature has {}", wanted.type_text()));
        let binding = match actual.kind() {
            OperandKind::Name(name) => self.scopes.resolve(name)?,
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
        let shape = match binding.meaning {
            Meaning::Register { .. }
            | Meaning::Variable { space: StateSpace::ParamFunc, role: Role::Plain, .. } => {
                Shape::of(self.scopes.variable(binding.owner, tree)?)
            }
            Meaning::Variable { role: Role::Input | Role::Output, .. } => {
                return Some("is a `.param` of this function's own signature; load it, or copy it to another `.param`".into());
            }
            _ => return Some("is neither a `.reg` nor a `.param` variable".into()),
        };
        if !type_fits(shape, wanted) {
            return wrong_type(&shape.type_text());
        }
        let (has, needs) = (shape.layout.align_bytes, wanted.layout.align_bytes);
        (has != needs).then(|| format!("is aligned to {has}, but the signature has {needs}"))
    }
}

fn mismatch(span: Span, message: String, declaration: Span) -> Box<Diagnostic> {
    Diagnostic::error(Code::InvalidCall, span, message)
        .with_label(declaration, "declared here")
        .into()
}

fn listed_names(argument: Argument<'_>) -> impl Iterator<Item = String> {
    let (name, count) = match argument {
        Argument::Name(name) => (name.as_str(), None),
        Argument::Range(prefix, count) => (prefix.as_str(), Some(count.value)),
        _ => ("", Some(0)),
    };
    (0..count.unwrap_or(1))
        .map(move |index| if count.is_some() { format!("{name}{index}") } else { name.into() })
}

fn constant_fits(value: Value, wanted: Shape) -> bool {
    match wanted.ty {
        _ if wanted.is_array() => false,
        ty if ty.is_untyped() || wanted.vector.is_some() => true,
        Type::F16 | Type::F32 | Type::F64 => value.integer_bits().is_none(),
        Type::F16x2 => matches!(value, Value::F32Bits(_)),
        ty => ty.is_integer() && value.integer_bits().is_some(),
    }
}

fn type_fits(given: Shape, wanted: Shape) -> bool {
    let has_size = given.layout.size_bytes == wanted.layout.size_bytes;
    let is_untyped = given.ty.is_untyped() || wanted.ty.is_untyped();
    if wanted.is_array() || given.is_array() {
        return (given.dimensions, given.vector.is_some())
            == (wanted.dimensions, wanted.vector.is_some())
            && (has_size || wanted.layout.size_bytes == 0)
            && (is_untyped || given.ty == wanted.ty);
    }
    let is_packed = |shape: Shape| shape.vector.is_some() || shape.ty == Type::F16x2;
    has_size
        && (given.ty == Type::Pred) == (wanted.ty == Type::Pred)
        && (is_untyped
            || is_packed(given)
            || is_packed(wanted)
            || given.ty.is_integer() == wanted.ty.is_integer())
}
