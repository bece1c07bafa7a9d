//! The parameters and results of kernels, device functions and call prototypes.

use alloc::{format, vec::Vec};

use super::{
    ValidDeclarations, launch_bounds, tuning,
    variable::{self, Place},
};
use crate::check::keyword_gates;
use crate::{
    Code, Diagnostic, Span, StateSpace, Target,
    Target::{Sm20, Sm30, Sm70},
    Type,
    abi::{Layout, MAX_PARAMETER_BYTES, ParameterLayout},
    check::{
        SpecialRegister,
        findings::{Findings, error_at_name},
    },
    diagnostic::quote,
    syntax::{
        Attribute, CallPrototype, DirectiveKind, Function, FunctionKind, Linkage, Pointer,
        Signature, Variable,
    },
    target::Gate,
};

/// What a kernel needs when its parameters take more than so many bytes.
const PARAMETER_LIMITS: [(u64, Gate); 2] =
    [(4352, Gate::new("8.1", Sm70)), (256, Gate::since("1.5"))];

pub(in crate::check) fn check_function(
    function: Function<'_>,
    valid: &mut ValidDeclarations<'_>,
    found: &mut Findings,
) {
    let (name, kind, is_definition) = (function.name(), function.kind(), function.is_definition());
    if let Some(linkage) = function.linkage() {
        let span = Span::new(
            function.span().start,
            function.span().start + 1 + linkage.name().len() as u32,
        );
        variable::check_linkage(linkage, span, found);
        if linkage == Linkage::Extern && is_definition {
            let error = error_at_name(
                Code::InvalidSignature,
                name,
                "is `.extern`, so it cannot have a body",
            );
            found
                .push(error.with_help("`.visible` lets other modules call a function of this one"));
        }
    }
    if SpecialRegister::from_name(name.as_bytes()).is_some() {
        found.error_at_name(Code::InvalidDeclaration, name, "is a special register");
    }
    for (index, (attribute, span)) in function.attributes().into_iter().enumerate() {
        match (index, attribute) {
            (0, Attribute::Unified(..)) => variable::check_attribute(attribute, span, found),
            _ => found.error(
                Code::InvalidSignature,
                span,
                "a function has only one attribute, `.unified`",
            ),
        }
    }

    let signature = function.signature();
    let place = if is_definition { Place::Parameter(kind) } else { Place::Prototype(kind) };
    let mut layouts = Vec::new();
    for parameter in signature.returns().chain(signature.parameters()) {
        let layout = valid
            .check(parameter, place, found, |found| check_parameter(parameter, kind, place, found));
        if kind == FunctionKind::Entry && !parameter.declaration().is_return_parameter() {
            layouts.push(layout);
        }
    }
    match kind {
        FunctionKind::Entry if is_definition => {
            check_parameter_bytes(function, &layouts, found);
            launch_bounds::check(function, found);
        }
        FunctionKind::Entry => {
            found.require(Gate::since("3.0"), name.span(), "the prototype of a kernel")
        }
        FunctionKind::Func => check_callable(signature, found),
    }
    tuning::check(signature, Some(function), found);
}

fn check_parameter(
    parameter: Variable<'_>,
    kind: FunctionKind,
    place: Place,
    found: &mut Findings,
) {
    let errors = found.diagnostics.len();
    match kind {
        FunctionKind::Entry => check_kernel_parameter(parameter, found),
        FunctionKind::Func => refuse_kernel_attributes(parameter, found),
    }
    if parameter.name() == "_" && kind == FunctionKind::Func {
        found.error(
            Code::InvalidSignature,
            parameter.name().span(),
            "only a kernel or a `.callprototype` can name a parameter `_`",
        );
    }
    if place == Place::Parameter(kind)
        && found.diagnostics[errors..].iter().all(|it| it.code != Code::InvalidSignature)
    {
        variable::check(parameter.declaration(), place, found);
    } else {
        variable::check_alignments(&parameter.declaration().specifiers(), found);
    }
}

pub(in crate::check) fn check_prototype(
    prototype: CallPrototype<'_>,
    owner: FunctionKind,
    found: &mut Findings,
) {
    let signature = prototype.signature();
    found.require(keyword_gates::CALL_PROTOTYPE, prototype.name().span(), "`.callprototype`");
    for parameter in signature.returns().chain(signature.parameters()) {
        variable::check_alignments(&parameter.declaration().specifiers(), found);
        // ptxas goes by the function around the prototype.
        match owner {
            FunctionKind::Func if parameter.ty().is_opaque() => {
                let message = "only a kernel's parameter can be a texture, sampler or surface";
                found.error(Code::InvalidSignature, parameter.declaration().span(), message);
            }
            FunctionKind::Func => refuse_kernel_attributes(parameter, found),
            FunctionKind::Entry => {}
        }
    }
    check_callable(signature, found);
    tuning::check(signature, None, found);
}

fn pointer_of(parameter: Variable<'_>) -> Option<Pointer> {
    let declaration = parameter.declaration();
    if declaration.is_plain() { None } else { declaration.specifiers().pointer }
}

fn refuse_kernel_attributes(parameter: Variable<'_>, found: &mut Findings) {
    let declaration = parameter.declaration();
    if declaration.is_plain() {
        return;
    }
    let specifiers = declaration.specifiers();
    let fault = match specifiers.alignments.last() {
        _ if specifiers.pointer.is_some() => "has `.ptr`, which only a kernel's parameter can have",
        Some(alignment) if alignment.span > specifiers.ty.1 => {
            "is not a kernel's parameter, so its `.align` must come before its type"
        }
        _ => return,
    };
    found.error_at_name(Code::InvalidSignature, parameter.name(), fault);
}

fn check_kernel_parameter(parameter: Variable<'_>, found: &mut Findings) {
    let name = parameter.name();
    found.require(Gate::since("1.4"), name.span(), "a kernel's parameter list");
    if parameter.space() != StateSpace::Param {
        found.error_at_name(
            Code::InvalidSignature,
            name,
            "is a kernel's parameter, so it must be in `.param`",
        );
    } else if parameter.is_unsized() {
        found.error_at_name(
            Code::InvalidSignature,
            name,
            "is a kernel's parameter, so it needs a length",
        );
    }
    match pointer_of(parameter) {
        Some(pointer) if pointer.handle.is_some() => found.require(
            Gate::since("4.3"),
            pointer.span,
            "`.ptr` to a texture, sampler or surface",
        ),
        Some(pointer) => found.require(keyword_gates::POINTER, pointer.span, "`.ptr`"),
        None => {}
    }
}

fn check_parameter_bytes(kernel: Function<'_>, layouts: &[Layout], found: &mut Findings) {
    // The limit counts from 0, as the offsets of this GPU do.
    let placed =
        ParameterLayout::new(kernel.parameters().zip(layouts.iter().copied()), Target::Sm100);
    let (size, name) = (placed.size_bytes, kernel.name());
    let subject = || format!("{}, with {size} bytes of parameters,", quote(name.as_bytes()));
    if size > MAX_PARAMETER_BYTES {
        let message = format!("{} is over the limit of {MAX_PARAMETER_BYTES}", subject());
        let error = Diagnostic::error(Code::TooManyParameterBytes, name.span(), message);
        found.push(error.with_help("put the data in global memory, and pass its address"));
    } else if let Some(&(_, gate)) = PARAMETER_LIMITS.iter().find(|&&(most, _)| size > most) {
        found.require(gate, name.span(), &subject());
    }
}

/// The rules for what a `call` can reach.
fn check_callable(signature: Signature<'_>, found: &mut Findings) {
    let (results, last) =
        (signature.returns().count(), signature.parameters().last().map(Variable::id));
    for parameter in signature.returns().chain(signature.parameters()) {
        let (name, is_result) = (parameter.name(), parameter.declaration().is_return_parameter());
        let fault = match parameter.space() {
            StateSpace::Param if is_result && results > 1 => {
                "is one of several results, so it must be in `.reg`"
            }
            StateSpace::Param | StateSpace::Reg if parameter.is_unsized() => {
                match Some(parameter.id()) == last {
                    true => {
                        found.require(
                            Gate::new("5.1", Sm30),
                            parameter.span(),
                            "a parameter with no length",
                        );
                        continue;
                    }
                    false => "needs a length; only the last parameter can go without",
                }
            }
            StateSpace::Param => {
                found.require(
                    Gate::new("2.0", Sm20),
                    name.span(),
                    "`.param` in a device function's signature",
                );
                continue;
            }
            StateSpace::Reg => continue,
            _ => "is a parameter, so it must be in `.param` or `.reg`",
        };
        return found.error_at_name(Code::InvalidSignature, name, fault);
    }
    if let (Some(directive), 1..) = (signature.directive(DirectiveKind::NoReturn), results) {
        found.error(
            Code::InvalidSignature,
            directive.span(),
            "a `.noreturn` function cannot have a result",
        );
    }
}

/// The first parameter or result that the calling convention has no place for.
pub(in crate::check) fn narrow_parameter(signature: Signature<'_>) -> Option<Variable<'_>> {
    signature.returns().chain(signature.parameters()).find(|parameter| {
        matches!(parameter.ty(), Type::Pred | Type::U8 | Type::S8 | Type::U16 | Type::S16)
            && parameter.declaration().vector().is_none()
            && parameter.dimensions().next().is_none()
    })
}
