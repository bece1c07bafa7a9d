//! Which spaces, types, shapes and attributes a variable or parameter can have, and where.

use alloc::format;

use crate::check::keyword_gates;
use crate::{
    Code, Span, StateSpace, Type,
    check::{
        SpecialRegister,
        findings::{Findings, NeedKind},
    },
    syntax::{Attribute, Declaration, FunctionKind, Integer, Linkage, Specifiers, Variable},
    target::Gate,
};

/// The most that the parameter of a device function, or the argument of a call, can be aligned to.
const MOST_PARAMETER_ALIGNMENT: u64 = 128;
const LAST_CONSTANT_BANK: u32 = 10;

/// Where a declaration stands.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::check) enum Place {
    Module,
    Body(FunctionKind),
    /// In the signature of a definition.
    Parameter(FunctionKind),
    /// In the signature of a prototype.
    Prototype(FunctionKind),
}

pub(in crate::check) fn check(declaration: Declaration<'_>, place: Place, found: &mut Findings) {
    if is_usual(declaration, place) {
        return;
    }
    let specifiers = declaration.specifiers();
    check_alignments(&specifiers, found);
    let errors = found.diagnostics.len();
    check_vector(&specifiers, found);
    if declaration.variables().next().is_some() {
        check_specifiers(declaration, &specifiers, place, found);
    }
    if found.diagnostics[errors..].iter().any(|it| it.code == Code::InvalidDeclaration) {
        return;
    }
    for variable in declaration.variables() {
        require_type(variable, &specifiers, found);
        let fault = misplaced_initializer(variable, &specifiers)
            .or_else(|| wrong_shape(variable, &specifiers, place))
            .or_else(|| wrong_handle(variable, place, found.setting.has_independent_textures))
            .or_else(|| is_reserved(variable, place).then_some("is a special register"));
        if let Some(fault) = fault {
            found.error_at_name(Code::InvalidDeclaration, variable.name(), fault);
        }
    }
}

/// Whether it declares scalars of a basic type in the usual space for its place. No rule can refuse that.
#[inline]
fn is_usual(declaration: Declaration<'_>, place: Place) -> bool {
    let ty = declaration.ty();
    let is_basic = ty <= Type::F64 && !matches!(ty, Type::B128 | Type::F16x2);
    let is_in_place = match (declaration.space(), place) {
        (_, Place::Module) => false,
        (StateSpace::Reg, _) => is_basic || ty == Type::Pred,
        (StateSpace::Param, Place::Parameter(_)) => is_basic,
        _ => false,
    };
    let is_scalar =
        |it: Variable<'_>| it.dimensions().next().is_none() && it.initializer().is_none();
    is_in_place && declaration.is_plain() && declaration.variables().all(is_scalar)
}

pub(super) fn check_alignments(specifiers: &Specifiers, found: &mut Findings) {
    let of_target = specifiers.pointer.and_then(|pointer| pointer.alignment);
    for Integer { value, span } in specifiers.alignments.iter().copied().chain(of_target) {
        if !value.is_power_of_two() {
            found.error(
                Code::InvalidAlignment,
                span,
                &format!("an alignment is a power of two, but this is {value}"),
            );
        }
    }
}

pub(super) fn check_linkage(linkage: Linkage, span: Span, found: &mut Findings) {
    for &gate in keyword_gates::of_linkage(linkage) {
        found.require_lazily(gate, span, &|| format!("`.{linkage}`"));
    }
}

pub(super) fn check_attribute(attribute: Attribute, span: Span, found: &mut Findings) {
    match attribute {
        Attribute::Managed => found.require(keyword_gates::MANAGED, span, "`.managed`"),
        Attribute::Unified(..) => {
            let (gate, subject) = (keyword_gates::UNIFIED, "`.unified`");
            found.require(gate, span, subject);
            found.note(gate, NeedKind::Linked, span, &|| subject.into());
        }
    }
}

fn check_specifiers(
    declaration: Declaration<'_>,
    specifiers: &Specifiers,
    place: Place,
    found: &mut Findings,
) {
    let (space, span) = specifiers.space;
    if let Some((linkage, linkage_span)) = specifiers.linkage {
        check_linkage(linkage, linkage_span, found);
        if linkage == Linkage::Common && space != StateSpace::Global {
            return found.error(
                Code::InvalidDeclaration,
                linkage_span,
                "only a `.global` variable can be `.common`",
            );
        }
    }
    for &(attribute, attribute_span) in &specifiers.attributes {
        // ptxas passes over `.managed` on a range such as `x<2>`.
        let is_ignored = || {
            attribute == Attribute::Managed
                && declaration.variables().all(|it| it.count().is_some())
        };
        if space != StateSpace::Global && !is_ignored() {
            return found.error(
                Code::InvalidDeclaration,
                attribute_span,
                "only a `.global` variable can have an attribute",
            );
        }
        check_attribute(attribute, attribute_span, found);
    }
    match (space, place) {
        (StateSpace::Param, Place::Module) => {
            found.error(
                Code::InvalidDeclaration,
                span,
                "a `.param` variable cannot stand outside a function",
            );
        }
        (StateSpace::Param, Place::Body(FunctionKind::Entry)) => {
            found.require(
                Gate::before("1.4").or(Gate::since("2.0")),
                span,
                "`.param` in a kernel's body",
            );
        }
        (StateSpace::Param, Place::Body(FunctionKind::Func)) => {
            found.require(Gate::since("2.0"), span, "`.param` in a function's body");
        }
        (StateSpace::Reg, Place::Module) => {
            found.require(Gate::before("3.0"), span, "`.reg` outside a function")
        }
        (StateSpace::Local, Place::Module) => {
            found.require(Gate::before("3.0"), span, "`.local` outside a function")
        }
        (StateSpace::Tex, Place::Module) => found.require(keyword_gates::TEX, span, "`.tex`"),
        (StateSpace::Tex, _) => found.error(
            Code::InvalidDeclaration,
            span,
            "a `.tex` variable cannot stand in a function",
        ),
        _ => {}
    }
    if let Some(bank) = specifiers.bank {
        found.require(Gate::before("2.2"), span, "a numbered constant bank");
        if bank > LAST_CONSTANT_BANK {
            found.error(
                Code::InvalidDeclaration,
                span,
                &format!("the last constant bank is {LAST_CONSTANT_BANK}"),
            );
        } else if bank > 0 {
            found.require(Gate::since("1.5"), span, "a constant bank other than 0");
        }
    }
    if space == StateSpace::Param && place != Place::Parameter(FunctionKind::Entry) {
        let is_too_large = |it: &&Integer| it.value > MOST_PARAMETER_ALIGNMENT;
        if let Some(alignment) = specifiers.alignments.iter().find(is_too_large) {
            let message = format!(
                "only a kernel's parameter can be aligned to more than {MOST_PARAMETER_ALIGNMENT} bytes"
            );
            found.error(Code::InvalidAlignment, alignment.span, &message);
        }
    }
}

fn check_vector(specifiers: &Specifiers, found: &mut Findings) {
    let (ty, type_span) = specifiers.ty;
    let Some((length, span)) = specifiers.vector else { return };
    let fault = match ty {
        _ if ty > Type::F64 => "is not a vector of numbers",
        _ if ty.bits() * length.get() > 128 => "is wider than 128 bits",
        _ => return,
    };
    found.error(
        Code::InvalidDeclaration,
        span.to(type_span),
        &format!("`.{length} .{ty}` {fault}"),
    );
}

fn require_type(variable: Variable<'_>, specifiers: &Specifiers, found: &mut Findings) {
    let subject = match variable.ty() {
        Type::F16x2 if specifiers.vector.is_none() => "`.f16x2`",
        // ptxas takes an array of the other types under any header.
        _ if variable.dimensions().next().is_some() => return,
        Type::B128 => "`.b128`",
        ty if ty.is_opaque() => "a texture, sampler or surface type",
        _ => return,
    };
    for &gate in keyword_gates::of_declared_type(variable.ty()) {
        found.require(gate, specifiers.ty.1, subject);
    }
}

fn is_extern(specifiers: &Specifiers) -> bool {
    matches!(specifiers.linkage, Some((Linkage::Extern, _)))
}

fn misplaced_initializer(variable: Variable<'_>, specifiers: &Specifiers) -> Option<&'static str> {
    match variable.space() {
        _ if variable.initializer().is_none() => None,
        StateSpace::Global | StateSpace::Const => {
            is_extern(specifiers).then_some("is `.extern`, so it cannot have an initializer")
        }
        _ => Some("cannot have an initializer; only `.global` and `.const` variables can"),
    }
}

fn wrong_shape(
    variable: Variable<'_>,
    specifiers: &Specifiers,
    place: Place,
) -> Option<&'static str> {
    let (space, ty) = (variable.space(), variable.ty());
    let is_array = variable.dimensions().next().is_some();
    let is_scalar = !is_array && specifiers.vector.is_none();
    let is_open = is_array && variable.is_unsized();
    Some(match space {
        _ if ty == Type::Pred && (space != StateSpace::Reg || !is_scalar) => {
            "is a predicate, so it must be a scalar in `.reg`"
        }
        StateSpace::Reg if is_array => "is an array, so it cannot be in `.reg`",
        StateSpace::Tex if !is_scalar || !matches!(ty, Type::U32 | Type::U64) => {
            "is in `.tex`, so it must be one `.u32` or `.u64`"
        }
        StateSpace::Param if !is_array && (!is_scalar || ty == Type::F16x2) => {
            "is a vector or a packed pair, which `.param` holds only in an array"
        }
        _ if variable.dimensions().skip(1).any(|it| it.length == Some(0)) => {
            "has an inner dimension of length 0"
        }
        _ if is_open && !is_extern(specifiers) && !matches!(place, Place::Parameter(_)) => {
            "needs a length, since it is neither `.extern` nor initialized with elements"
        }
        _ if specifiers.bank.is_some_and(|bank| (bank > 0) != is_open) => {
            "is in the wrong bank: those after 0 are for `.extern` arrays with no length"
        }
        _ => return None,
    })
}

/// The rules for textures, samplers and surfaces. ptxas applies few of them to arrays.
fn wrong_handle(
    variable: Variable<'_>,
    place: Place,
    has_independent_textures: bool,
) -> Option<&'static str> {
    let is_single = || variable.dimensions().next().is_none();
    Some(match place {
        _ if !variable.ty().is_opaque() => return None,
        Place::Body(_) => "is a texture, sampler or surface, so it cannot be declared in a body",
        _ if !is_single() => return None,
        Place::Parameter(FunctionKind::Func) => {
            "is a texture, sampler or surface, which only a kernel can take"
        }
        Place::Module if variable.space() != StateSpace::Global => {
            "is a texture, sampler or surface, so it must be `.global`"
        }
        _ if variable.declaration().linkage() == Some(Linkage::Common) => {
            "is a texture, sampler or surface, so it cannot be `.common`"
        }
        _ if variable.ty() == Type::Samplerref && !has_independent_textures => {
            "is a sampler, which needs `texmode_independent` in `.target`"
        }
        _ => return None,
    })
}

/// ptxas holds the special registers as `.extern` variables of untyped bits, so only such a definition fits.
fn is_reserved(variable: Variable<'_>, place: Place) -> bool {
    let special = SpecialRegister::from_name(variable.name().as_bytes())
        .filter(|_| variable.count().is_none());
    let fits = |it: SpecialRegister| {
        variable.declaration().linkage().is_some()
            && variable.ty().is_untyped()
            && variable.ty().bits() == it.ty().bits()
    };
    place == Place::Module && special.is_some_and(|it| it.is_vector() || !fits(it))
}
