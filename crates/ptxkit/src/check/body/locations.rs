//! `.loc` with `inlined_at`, which must name a place that an earlier `.loc` gave.

use alloc::vec::Vec;

use hashbrown::HashSet;

use crate::{
    Code, Span,
    check::{findings::Findings, rules::debug::DebugInfo},
    fast_paths::FastPath,
    syntax::{Block, Directive, DirectiveKind, Name, Statement, StatementId, scan},
    target::Gate,
};

/// A file, a line and a column.
pub(in crate::check) type Location = [u32; 3];

/// The `.loc` directives of one function.
#[derive(Default)]
pub(super) struct Locations {
    /// The first statement that is not read yet. They are read only once an `inlined_at` asks for them.
    unread: u32,
    known: HashSet<Location>,
    /// Whether the header has passed an `inlined_at`.
    allows_inlining: bool,
    foreign: Vec<(Location, Span)>,
}

/// The place of a `.loc`; then its `function_name` and its `inlined_at`.
type Parts<'t> = (Location, Option<(Name<'t>, Location)>);

/// Whether a `.loc` is long enough to have `inlined_at`.
#[inline(always)]
pub(super) fn may_have_inlining(loc: Span) -> bool {
    loc.len() >= ".loc 1 1 1,function_name a,inlined_at 1 1 1".len()
}

impl Locations {
    pub fn enter(&mut self, body: Block<'_>) {
        self.unread = body.statement().index;
    }

    pub fn check(&mut self, directive: Directive<'_>, debug: &DebugInfo<'_>, found: &mut Findings) {
        if !may_have_inlining(directive.span()) {
            return;
        }
        let Some((own, inlining)) = parts(directive) else { return };
        if let Some((name, call)) = inlining {
            if !self.allows_inlining {
                let (gate, known) =
                    (const { Gate::before("4.0").or(Gate::since("7.0")) }, found.diagnostics.len());
                found.require(gate, name.span(), "`inlined_at`");
                self.allows_inlining = found.diagnostics.len() == known;
            }
            // Under the oldest versions, ptxas passes over all of this.
            if found.setting.version.is_some_and(|(version, _)| version.major < 4) {
                return;
            }
            if name != ".debug_str" && !debug.labels.contains_key(name.as_bytes()) {
                found.error_at_name(
                    Code::MissingDebugInfo,
                    name,
                    "is not a label of any debug section",
                );
            }
            if !self.known.contains(&call) {
                self.read_until(directive.statement());
            }
            if !self.known.contains(&call) {
                let written =
                    directive.as_loc().and_then(|loc| loc.inlining).map(|it| it.inlined_at);
                self.foreign.extend(written.map(|it| (call, it.file.span.to(it.column.span))));
            }
        }
        self.known.insert(own);
    }

    /// Reads the short `.loc` directives before this statement.
    fn read_until(&mut self, end: Statement<'_>) {
        for index in core::mem::replace(&mut self.unread, end.index)..end.index {
            let earlier = Statement::new(end.tree, StatementId(index)).as_directive();
            let short = earlier
                .filter(|it| it.kind() == DirectiveKind::Loc && !may_have_inlining(it.span()));
            self.known.extend(short.and_then(parts).map(|(place, _)| place));
        }
    }

    /// Ends the function, and returns the places that must come from earlier ones.
    pub fn finish(&mut self) -> Vec<(Location, Span)> {
        self.known = HashSet::new();
        core::mem::take(&mut self.foreign)
    }
}

fn parts(directive: Directive<'_>) -> Option<Parts<'_>> {
    parts_as_compilers_write(directive).or_else(|| {
        let loc = directive.as_loc()?;
        Some((
            loc.position.numbers(),
            loc.inlining.map(|it| (it.function_name, it.inlined_at.numbers())),
        ))
    })
}

/// Much quicker than the grammar. A module with line information has such a line for every other instruction.
fn parts_as_compilers_write(directive: Directive<'_>) -> Option<Parts<'_>> {
    FastPath::Locations.is_on().then_some(())?;
    let (own, rest) = three_numbers(&directive.text()[".loc".len()..])?;
    if rest.is_empty() {
        return Some((own, None));
    }
    let (source, end) = (&directive.statement().tree.source, directive.span().end as usize);
    let start = end - rest.strip_prefix(b", function_name ")?.len();
    let name = Span::of(start..scan::word_end(source, start));
    let (call, rest) =
        three_numbers(source.get(name.end as usize..end)?.strip_prefix(b", inlined_at")?)?;
    rest.is_empty().then(|| (own, Some((Name::new(source, name), call))))
}

/// Decimal numbers with one blank before each, and the text after them.
fn three_numbers(mut text: &[u8]) -> Option<(Location, &[u8])> {
    let mut numbers = [0u32; 3];
    for number in &mut numbers {
        let [b' ' | b'\t', rest @ ..] = text else { return None };
        text = rest;
        while let [digit @ b'0'..=b'9', after @ ..] = text {
            (*number, text) = (number.wrapping_mul(10).wrapping_add((digit - b'0').into()), after);
        }
        if matches!(rest[..rest.len() - text.len()], [] | [b'0', _, ..]) {
            return None;
        }
    }
    Some((numbers, text))
}
