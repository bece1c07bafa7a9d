//! Whether two declarations of one name say the same.

use alloc::{format, string::String};

use super::parameter_type::ParameterType;
use crate::{
    Code, Diagnostic, Span,
    check::findings::{Findings, NeedKind},
    diagnostic::quote,
    limits::MAX_DECLARATION_REREADS,
    names::Redeclaration,
    syntax::{DirectiveKind, Function, Linkage, Name, Variable},
    target::Gate,
};

/// How a later declaration differs from an earlier one, with the place in each.
pub(super) struct Difference {
    pub earlier: Span,
    pub later: Span,
    pub text: String,
}

/// How much text comparisons may still read. Without it, a huge declaration and many small ones take quadratic time.
pub(super) struct Allowance(Option<usize>);

impl Allowance {
    pub fn new(source: &[u8]) -> Self {
        Self(Some(source.len().saturating_mul(MAX_DECLARATION_REREADS)))
    }

    /// Whether there is enough left to compare `later` with this function. The first time that there is not, it
    /// reports the limit.
    pub fn covers_function(
        &mut self,
        earlier: Function<'_>,
        later: Name<'_>,
        found: &mut Findings,
    ) -> bool {
        let header_bytes =
            || earlier.span().len() - earlier.body_span().map_or(0, |body| body.len());
        self.0.is_some() && self.covers(header_bytes(), later, found)
    }

    fn covers_variable(
        &mut self,
        earlier: Variable<'_>,
        later: Name<'_>,
        found: &mut Findings,
    ) -> bool {
        let declaration = earlier.declaration();
        let first = declaration.variables().next().unwrap_or(earlier);
        let specifier_bytes = (first.span().start - declaration.span().start) as usize;
        self.covers(specifier_bytes + earlier.span().len(), later, found)
    }

    fn covers(&mut self, bytes: usize, later: Name<'_>, found: &mut Findings) -> bool {
        let Some(left) = self.0 else { return false };
        self.0 = left.checked_sub(bytes);
        if self.0.is_none() {
            let fault = format!(
                "is declared too often: the comparisons read the module more than {MAX_DECLARATION_REREADS} times over"
            );
            found.error_at_name(Code::Limit, later, &fault);
        }
        self.0.is_some()
    }
}

pub(super) fn check(
    redeclaration: Redeclaration<'_>,
    allowance: &mut Allowance,
    found: &mut Findings,
) {
    let (name, difference) = match redeclaration {
        Redeclaration::Function(earlier, later)
            if allowance.covers_function(earlier, later.name(), found) =>
        {
            (later.name(), compare_functions(earlier, later))
        }
        Redeclaration::Variable(earlier, later)
            if allowance.covers_variable(earlier, later.name(), found) =>
        {
            let is_extern = |it: Variable<'_>| it.declaration().linkage() == Some(Linkage::Extern);
            if is_extern(earlier) && is_extern(later) {
                let subject = || "a second `.extern` declaration of a variable".into();
                found.note(
                    Gate::since_cuda("12.2"),
                    NeedKind::Header,
                    later.name().span(),
                    &subject,
                );
            }
            (later.name(), compare_variables(earlier, later))
        }
        _ => return,
    };
    if let Some(Difference { earlier, later, text }) = difference {
        let message =
            format!("{} does not match its earlier declaration: {text}", quote(name.as_bytes()));
        found.push(
            Diagnostic::error(Code::ConflictingDeclaration, later, message)
                .with_label(earlier, "declared here"),
        );
    }
}

fn linkage_text(linkage: Option<Linkage>) -> String {
    linkage.map_or("private to the module".into(), |linkage| format!("`.{linkage}`"))
}

fn compare_variables(earlier: Variable<'_>, later: Variable<'_>) -> Option<Difference> {
    let (old, new) = (ParameterType::of(earlier), ParameterType::of(later));
    let fits = |(old, new): (u64, u64)| old == new || old == 0 || new == 0;
    let text = if (old.ty, old.vector, old.dimensions) != (new.ty, new.vector, new.dimensions)
        || !earlier.lengths().zip(later.lengths()).all(fits)
    {
        format!("it is {} here, but {} there", new.type_text(), old.type_text())
    } else if later.declaration().linkage().is_none() {
        "it is `.extern` there, so its definition must be `.visible`".into()
    } else {
        return None;
    };
    Some(Difference { earlier: earlier.name().span(), later: later.name().span(), text })
}

fn compare_functions(earlier: Function<'_>, later: Function<'_>) -> Option<Difference> {
    let (old, new) = (earlier.linkage(), later.linkage());
    let identifiers = earlier
        .attributes()
        .first()
        .zip(later.attributes().first())
        .map(|(old, new)| (old.0, new.0));
    let text = if earlier.kind() != later.kind() {
        format!("it is `.{}` here, but `.{}` there", later.kind(), earlier.kind())
    } else if old != new && (new.is_some() || old == Some(Linkage::Extern)) {
        format!("it is {} here, but {} there", linkage_text(new), linkage_text(old))
    } else if identifiers.is_some_and(|(old, new)| old != new) {
        "the identifiers of `.unified` differ".into()
    } else {
        return compare_signatures(earlier, later);
    };
    Some(Difference { earlier: earlier.name().span(), later: later.name().span(), text })
}

pub(super) fn compare_signatures(earlier: Function<'_>, later: Function<'_>) -> Option<Difference> {
    let whole = |text| {
        Some(Difference { earlier: earlier.name().span(), later: later.name().span(), text })
    };
    let (old, new) = (earlier.signature(), later.signature());
    for (what, old, new) in [
        ("results", old.returns().count(), new.returns().count()),
        ("parameters", old.parameters().count(), new.parameters().count()),
    ] {
        if old != new {
            return whole(format!("the number of {what} is {new} here, but {old} there"));
        }
    }
    for kind in
        [DirectiveKind::NoReturn, DirectiveKind::AbiPreserve, DirectiveKind::AbiPreserveControl]
    {
        let [old, new] = [old, new]
            .map(|it| it.directive(kind).map(|it| it.integers().next().map(|it| it.value)));
        if old != new {
            return whole(format!("they differ in `.{kind}`"));
        }
    }
    let mut pairs =
        old.returns().chain(old.parameters()).zip(new.returns().chain(new.parameters()));
    pairs.find_map(|(earlier, later)| {
        let (old, new) = (ParameterType::of(earlier), ParameterType::of(later));
        let (here, there) = if old == new {
            return None;
        } else if old.space != new.space {
            (format!("in `.{}`", new.space), format!("in `.{}`", old.space))
        } else if !old.has_type_of(new) {
            (new.type_text(), old.type_text())
        } else {
            (
                format!("aligned to {}", new.layout.align_bytes),
                format!("to {}", old.layout.align_bytes),
            )
        };
        let text = format!("{} is {here} here, but {there} there", quote(later.name().as_bytes()));
        Some(Difference {
            earlier: earlier.declaration().span(),
            later: later.declaration().span(),
            text,
        })
    })
}
