//! What the calling convention cannot pass, and what a module cannot do without one.

use alloc::{format, vec, vec::Vec};

use super::Program;
use crate::{
    Code, Diagnostic, Span, StateSpace,
    call_graph::ReferenceKind,
    check::{body::Reference, findings::Findings, rules::signature::narrow_parameter},
    names::EntryId,
    syntax::Variable,
};

/// Checks the functions that the kernels reach.
pub(super) fn check(program: &Program<'_>, reached: &[EntryId], found: &mut Findings) {
    match reason_to_drop(program) {
        Some((place, reason)) => {
            let Some((span, need)) = first_need(program, reached) else {
                if found.diagnostics.iter().any(Diagnostic::is_error) {
                    return;
                }
                let message = format!(
                    "ptxas compiles the module without the calling convention, because of {reason}"
                );
                let warning = Diagnostic::warning(Code::CallingConvention, place, message);
                return found.push(warning.with_help("such a module cannot be linked with others"));
            };
            let message =
                format!("{need} needs the calling convention, which ptxas drops for {reason}");
            found.push(
                Diagnostic::error(Code::CallingConvention, span, message)
                    .with_label(place, "because of this"),
            );
        }
        None => reached.iter().for_each(|&id| check_widths(program, id, found)),
    }
}

fn check_widths(program: &Program<'_>, id: EntryId, found: &mut Findings) {
    let function = program.globals.function(id).filter(|it| !it.is_kernel());
    let own =
        function.and_then(|it| narrow_parameter(it.signature())).map(|it| it.declaration().span());
    for span in own.into_iter().chain(program.summary(id).and_then(|it| it.narrow_call)) {
        let message = "a call cannot pass a predicate, or an integer of 8 or 16 bits";
        found.push(
            Diagnostic::error(Code::CallingConvention, span, message)
                .with_help("widen it to `.b32`"),
        );
    }
}

/// What makes ptxas compile the whole module without the convention.
fn reason_to_drop(program: &Program<'_>) -> Option<(Span, &'static str)> {
    let globals = program.globals;
    (0..globals.entries().len() as EntryId).find_map(|id| {
        let function = globals.function(id).filter(|_| program.summary(id).is_some());
        let reason = match globals.variable(id).map(Variable::space) {
            Some(StateSpace::Reg | StateSpace::Local) => {
                "a `.reg` or `.local` variable outside functions"
            }
            _ => {
                function?.signature().returns().nth(1).map(|_| "a function with several results")?
            }
        };
        Some((globals.entry(id).name, reason))
    })
}

fn first_need(program: &Program<'_>, reached: &[EntryId]) -> Option<(Span, &'static str)> {
    let mut summaries = reached.iter().filter_map(|&id| program.summary(id));
    let is_undefined = |id| {
        program.globals.function(id).is_some()
            && program.summary(id).is_none()
            && program.alias_target(id).is_none()
    };
    let external = summaries.clone().flat_map(|it| &it.references).find(|it| is_undefined(it.id));
    (summaries.find_map(|it| it.indirect_call).map(|span| (span, "an indirect call")))
        .or(external.map(|it| (it.span, "an `.extern` function")))
        .or_else(|| recursive_call(program, reached).map(|span| (span, "recursion")))
}

/// A call of a function that is still running.
fn recursive_call(program: &Program<'_>, roots: &[EntryId]) -> Option<Span> {
    #[derive(Clone, Copy, PartialEq)]
    enum State {
        New,
        Running,
        Done,
    }
    let references = |id| program.summary(id).map_or(&[][..], |it| &it.references).iter();
    let mut states = vec![State::New; program.globals.entries().len()];
    let mut stack: Vec<(EntryId, core::slice::Iter<'_, Reference>)> = Vec::new();
    for &root in roots.iter().filter(|&&id| program.globals.entry(id).is_kernel()) {
        stack.push((root, references(root)));
        while let Some((id, rest)) = stack.last_mut() {
            states[*id as usize] = State::Running;
            match rest
                .find(|it| it.kind == ReferenceKind::Call && states[it.id as usize] != State::Done)
            {
                Some(call) if states[call.id as usize] == State::Running => return Some(call.span),
                Some(call) => stack.push((call.id, references(call.id))),
                None => {
                    states[*id as usize] = State::Done;
                    stack.pop();
                }
            }
        }
    }
    None
}
