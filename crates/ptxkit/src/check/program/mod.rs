//! The rules that look at the module as a whole, once every body has its summary.

mod graph;
mod linking;
mod memory;

use alloc::{format, vec::Vec};

use hashbrown::HashMap;

use super::{
    body::{Location, Summary, location},
    findings::Findings,
    rules::TopLevel,
};
use crate::{
    Code, Diagnostic, Span, Type,
    syntax::{Depth, Signature, Statement, Variable, tree::Tree},
};
use graph::Graph;

/// `is_whole_program` says that nothing will be linked to the module.
pub(super) fn check(
    top_level: &TopLevel<'_>,
    summaries: &[Summary],
    is_whole_program: bool,
    found: &mut Findings,
) {
    let mut graph = Graph::new(top_level, summaries);
    // ptxas drops the calling convention for a function with several results, and with it separate compilation.
    let mut functions = top_level.globals.tree.top_level().filter_map(Statement::as_function);
    let several_results =
        functions.find(|it| it.signature().returns().nth(1).is_some() && it.is_definition());
    let lacks_abi = several_results.map(|function| function.name().span());

    let needs_linker = linking::check(&graph, is_whole_program || lacks_abi.is_some(), found);
    check_reached(&mut graph, lacks_abi, found);
    memory::check_constant(&graph, found);
    memory::check_shared(&mut graph, needs_linker, found);
    check_foreign_locations(&top_level.globals.tree.source, summaries, found);
}

/// What ptxas finds only when it generates code, and so only in what a kernel reaches.
fn check_reached(graph: &mut Graph<'_>, lacks_abi: Option<Span>, found: &mut Findings) {
    let kernels: Vec<_> = graph.kernels().collect();
    for id in graph.reach(&kernels) {
        let summary = graph.summary(id);
        found
            .diagnostics
            .extend(summary.into_iter().flat_map(|it| it.errors_if_reached.iter().cloned()));
        if let Some(cause) = lacks_abi {
            if let Some(call) = summary.and_then(|it| it.indirect_call) {
                let message = "a module cannot have both an indirect call and a function with several results";
                found.push(
                    Diagnostic::error(Code::CallingConvention, call, message)
                        .with_label(cause, "this has several"),
                );
            }
            continue;
        }
        let function = graph.globals.function(id).filter(|it| !it.is_kernel());
        let own = function
            .and_then(|it| narrow_parameter(it.signature()))
            .map(|it| it.declaration().span());
        for span in own.into_iter().chain(summary.and_then(|it| it.narrow_call)) {
            let message = "a call cannot pass a predicate, or an integer of 8 or 16 bits";
            found.push(
                Diagnostic::error(Code::CallingConvention, span, message)
                    .with_help("widen it to `.b32`"),
            );
        }
    }
}

/// The first parameter or result that the calling convention has no place for.
pub(super) fn narrow_parameter(signature: Signature<'_>) -> Option<Variable<'_>> {
    signature.returns().chain(signature.parameters()).find(|parameter| {
        matches!(parameter.ty(), Type::Pred | Type::U8 | Type::S8 | Type::U16 | Type::S16)
            && parameter.declaration().vector().is_none()
            && parameter.dimensions().next().is_none()
    })
}

/// An `inlined_at` may name a `.loc` of an earlier function. That is rare, so their places are not kept.
fn check_foreign_locations(source: &[u8], summaries: &[Summary], found: &mut Findings) {
    let foreign = summaries.iter().flat_map(|summary| &summary.foreign_locations);
    let mut first_given: HashMap<Location, u32> =
        foreign.clone().map(|&(place, _)| (place, u32::MAX)).collect();
    if first_given.is_empty() {
        return;
    }
    let tree = Tree::parse(source.into(), Depth::Whole);
    for directive in tree.top_level().flattened().filter_map(Statement::as_directive) {
        if let Some(offset) =
            directive.as_loc().and_then(|loc| first_given.get_mut(&location(loc.position)))
        {
            *offset = directive.span().end.min(*offset);
        }
    }
    for &(place @ [file, line, column], span) in foreign {
        if first_given[&place] > span.start {
            found.error(
                Code::MissingDebugInfo,
                span,
                &format!("no earlier `.loc` gives the place `{file} {line} {column}`"),
            );
        }
    }
}
