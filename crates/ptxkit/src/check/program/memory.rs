//! The limits on constant memory and on static shared memory.

use alloc::{format, vec::Vec};

use super::Program;
use crate::{
    Code, Diagnostic, Severity, Span, StateSpace, Target,
    abi::{Layout, SharedLayouts, StaticShared},
    check::findings::{Findings, NeedKind},
    diagnostic::quote,
    isa::Meaning,
    limits::MAX_REACH_STEPS,
    names::SymbolId,
    sort,
    syntax::{Linkage, Variable},
    target::Gate,
};

/// Other releases hold the `a` targets to the portable limit too.
const TAKES_MORE_SHARED: Gate = Gate::between_cuda("12.4", "12.7").or(Gate::since_cuda("13.0"));
const MOST_CONSTANT_BYTES: u64 = 64 << 10;
const PORTABLE_SHARED_BYTES: u64 = Target::Sm90.most_static_shared_bytes();

/// A variable's name, and the room that it takes.
type Placed = (Span, Layout);

fn total_bytes(variables: &[Placed]) -> u64 {
    variables.iter().fold(0, |end, (_, layout)| layout.place_after(end).end)
}

fn placed(variable: Variable<'_>) -> Placed {
    (variable.name().span(), variable.layout())
}

fn variables_in<'g, 'm>(
    program: &'g Program<'m>,
    wanted: StateSpace,
) -> impl Iterator<Item = Variable<'m>> + use<'g, 'm> {
    let entries = program.globals.entries().iter();
    entries
        .filter(move |it| matches!(it.meaning, Meaning::Variable { space, .. } if space == wanted))
        .filter_map(|it| it.variable(program.globals.tree))
}

/// Labels variables with their sizes.
fn with_sizes(error: Diagnostic, variables: &mut dyn Iterator<Item = (Span, u64)>) -> Diagnostic {
    let sized = variables.filter(|&(_, size)| size > 0);
    sized.fold(error, |error, (span, size)| error.with_label(span, format!("{size} bytes")))
}

pub(super) fn check_constant(program: &Program<'_>, found: &mut Findings) {
    let is_own = |it: &Variable<'_>| {
        it.count().is_none() && it.declaration().linkage() != Some(Linkage::Extern)
    };
    let mut variables: Vec<Placed> =
        variables_in(program, StateSpace::Const).filter(is_own).map(placed).collect();
    variables.extend(program.summaries.iter().flat_map(|summary| &summary.constants));
    // ptxas places the most aligned first, and among those the smallest.
    sort::by_key(&mut variables, |(_, it)| (u64::MAX - it.align_bytes, it.size_bytes));
    let total = total_bytes(&variables);
    if let Some(&(largest, _)) = variables
        .iter()
        .max_by_key(|(_, layout)| layout.size_bytes)
        .filter(|_| total > MOST_CONSTANT_BYTES)
    {
        let message = format!(
            "the module has {total} bytes of `.const` variables, over the limit of {MOST_CONSTANT_BYTES}"
        );
        let error = Diagnostic::error(Code::TooMuchConstant, largest, message)
            .with_help("move large tables to `.global`");
        sort::by_key(&mut variables, |(_, it)| (u64::MAX - it.size_bytes, 0));
        let mut largest = variables.iter().take(3).map(|&(name, layout)| (name, layout.size_bytes));
        found.push(with_sizes(error, &mut largest));
    }
}

/// A module that `needs_linker` passes ptxas, which leaves the limit to the link that is bound to fail.
pub(super) fn check_shared(program: &Program<'_>, needs_linker: bool, found: &mut Findings) {
    let with_mentions = |&node: &SymbolId| {
        let summary = program.summary(node.0).filter(|it| !it.shared.is_empty())?;
        Some((node, program.globals.function(node.0)?, &summary.shared[..]))
    };
    let functions: Vec<_> = program.calls.symbols.iter().filter_map(with_mentions).collect();
    if functions.is_empty() {
        return;
    }
    let layouts = SharedLayouts::new(
        &program.calls,
        &functions,
        &mut variables_in(program, StateSpace::Shared),
    );
    let outcome =
        layouts.for_each_kernel(&program.calls, MAX_REACH_STEPS, &mut |kernel, shared| {
            let Some(summary) = program.summary(kernel.0) else { return };
            if let (Some(pragma), Some(array)) = (summary.spills_to_shared, shared.dynamic) {
                let message =
                    "a kernel that uses dynamic shared memory cannot spill to shared memory";
                found.push(
                    Diagnostic::error(Code::InvalidDirective, pragma, message)
                        .with_label(array, "it uses this"),
                );
            }
            check_kernel(
                summary.name,
                program.globals.tree.text(summary.name),
                shared,
                needs_linker,
                found,
            );
        });
    if let Err(kernel) = outcome {
        found.push(SharedLayouts::too_many_steps(program.globals.entry(kernel.0).name));
    }
}

fn check_kernel(
    span: Span,
    name: &[u8],
    shared: StaticShared,
    needs_linker: bool,
    found: &mut Findings,
) {
    let total = shared.size_bytes;
    if total <= PORTABLE_SHARED_BYTES {
        return;
    }
    let subject = format!("{}, with {total} bytes of shared memory,", quote(name));
    let fits = |target: Target| total <= target.most_static_shared_bytes();
    let fits_somewhere = Target::ALL.iter().copied().any(fits);
    if fits_somewhere && !needs_linker {
        found.note(Gate::targets_where(fits), NeedKind::Header, span, &|| subject.clone());
        found.note(TAKES_MORE_SHARED, NeedKind::Header, span, &|| subject.clone());
    }
    let most =
        found.setting.target.map_or(u64::MAX, |(target, _)| target.most_static_shared_bytes());
    if total > most {
        let code = if fits_somewhere { Code::SharedForTarget } else { Code::TooMuchShared };
        let error = Diagnostic::error(
            code,
            span,
            format!("{subject} is over this target's limit of {most}"),
        )
        .with_help(
            "use an `.extern .shared` array, whose size is set at the launch and may be larger",
        );
        let severity = if needs_linker { Severity::Warning } else { Severity::Error };
        found.push(Diagnostic { severity, ..with_sizes(error, &mut shared.largest.into_iter()) });
    }
}
