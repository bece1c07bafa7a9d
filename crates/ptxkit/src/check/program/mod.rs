//! The rules that look at the module as a whole, once every body has its summary.

mod convention;
mod items;
mod linking;
mod memory;
mod registers;

use alloc::format;

use hashbrown::HashMap;

use super::{
    body::{Location, Summary},
    findings::Findings,
    rules::TopLevel,
};
use crate::{
    Code,
    syntax::{Depth, Statement, tree::Tree},
};
use items::Program;

/// `is_whole_program` says that nothing will be linked to the module.
pub(super) fn check(
    top_level: &TopLevel<'_>,
    summaries: &[Summary],
    is_whole_program: bool,
    found: &mut Findings,
) {
    let program = Program::new(top_level, summaries);
    let needs_linker = linking::check(&program, is_whole_program, found);

    // Some errors come to light only when ptxas generates code, and so only in what a kernel reaches.
    let reached = program.reached();
    for summary in reached.iter().filter_map(|&id| program.summary(id)) {
        found.diagnostics.extend_from_slice(&summary.errors_if_reached);
    }
    convention::check(&program, &reached, found);

    registers::check(&program, found);
    memory::check_constant(&program, found);
    memory::check_shared(&program, needs_linker, found);
    check_foreign_locations(&top_level.globals.tree.source, summaries, found);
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
            directive.as_loc().and_then(|loc| first_given.get_mut(&loc.position.numbers()))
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
