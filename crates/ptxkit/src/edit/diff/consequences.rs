//! Differences that comparing item with item does not show: a use that has moved before its declaration, an error in
//! a register that is never used, or shared variables whose new order needs other padding.

use alloc::{format, string::String, vec, vec::Vec};

use hashbrown::{HashMap, HashSet};

use super::{
    Change, DiffLine, Difference, Side, Subject,
    items::{Items, Key},
};
use crate::{Analysis, Code, Diagnostic, Module, Span, flow::Resources, syntax::Tokens};

/// What follows for one item from the module around it.
#[derive(Default)]
struct Consequences {
    has_error: bool,
    shared_bytes: u64,
    /// The first error, or else the size of the shared memory, in words.
    note: Option<(Span, String)>,
}

/// Adds the items that are not yet in `differences`, but have an error on one side only, or another size of shared memory.
pub(super) fn add(
    sides: &[Side<'_>; 2],
    items: [&Items<'_>; 2],
    differences: &mut Vec<Difference>,
) {
    let in_order = |side: usize| {
        let keys = items[side].order.iter().map(|&(_, key)| key);
        keys.filter(move |&key| items[1 - side].get(key).is_some())
    };
    let is_reordered = !in_order(0).eq(in_order(1));
    if !is_reordered
        && (!differences.is_empty() || sides[0].module.source() == sides[1].module.source())
    {
        return;
    }
    let reports = sides.each_ref().map(|side| side.module.check());
    // Among the errors of two broken modules, the order decides little more than which comes first.
    let is_valid = |side: usize| !reports[side].diagnostics().iter().any(is_error_of_content);
    let errors = |side: usize| if is_valid(1 - side) { reports[side].diagnostics() } else { &[] };
    let [old, new] = [0, 1]
        .map(|side| consequences(sides[side].module, items[side], errors(side), is_reordered));
    let mut listed: HashSet<_> =
        differences.iter().map(|it| (it.subject, it.name.as_str())).collect();
    let (mut added, none) = (Vec::new(), Consequences::default());
    for key in in_order(1).filter(|&key| listed.insert(key)) {
        let [old, new] = [&old, &new].map(|side| side.get(&key).unwrap_or(&none));
        if (old.has_error, old.shared_bytes) == (new.has_error, new.shared_bytes) {
            continue;
        }
        let lines =
            [old, new].into_iter().zip(sides).enumerate().filter_map(|(index, (it, side))| {
                let (span, note) = it.note.as_ref()?;
                let line = Some(side.lines.position(span.start).line);
                let text = Tokens::within(side.module.source(), *span).to_line() + " // " + note;
                Some(DiffLine {
                    old_line: line.filter(|_| index == 0),
                    new_line: line.filter(|_| index == 1),
                    text,
                })
            });
        added.push(Difference {
            subject: key.0,
            name: key.1.into(),
            change: Change::Changed,
            hunks: vec![lines.collect()],
        });
    }
    drop(listed);
    differences.append(&mut added);
}

/// A byte order mark is a matter of layout.
fn is_error_of_content(diagnostic: &Diagnostic) -> bool {
    diagnostic.is_error() && diagnostic.code != Code::ByteOrderMark
}

fn consequences<'m>(
    module: &'m Module,
    items: &Items<'m>,
    diagnostics: &[Diagnostic],
    is_reordered: bool,
) -> HashMap<Key<'m>, Consequences> {
    let mut found: HashMap<_, Consequences> = HashMap::new();
    for error in diagnostics.iter().filter(|it| is_error_of_content(it)) {
        let part = items.order.partition_point(|&(end, _)| end <= error.span.start);
        let Some(&(_, key)) = items.order.get(part).or(items.order.last()) else { break };
        let of_item = found.entry(key).or_default();
        of_item.has_error = true;
        of_item.note.get_or_insert_with(|| (error.span, format!("{error}")));
    }
    let has_shared = || memchr::memmem::find(module.source(), b".shared").is_some();
    let analysis = (is_reordered && has_shared()).then(|| Analysis::new(module));
    // Past the limit, the check has given an error.
    let Some(resources) =
        analysis.as_ref().and_then(|it| Resources::within_limits(module, it).ok())
    else {
        return found;
    };
    for kernel in module.functions().filter(|it| it.is_kernel() && it.is_definition()) {
        let (name, bytes) = (kernel.name(), resources.shared_bytes(kernel));
        let of_item = found.entry((Subject::Function, name.as_str())).or_default();
        of_item.shared_bytes = bytes;
        if bytes > 0 {
            of_item
                .note
                .get_or_insert_with(|| (name.span(), format!("{bytes} bytes of shared memory")));
        }
    }
    found
}
