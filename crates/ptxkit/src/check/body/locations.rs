//! `.loc` with `inlined_at`, which must name a place that an earlier `.loc` gave.

use alloc::vec::Vec;

use hashbrown::HashSet;

use crate::{
    Code, Span,
    check::{feature::Feature, findings::Findings, rules::debug::DebugInfo},
    syntax::{Directive, SourcePosition, Statement, StatementId},
};

/// A file, a line and a column.
pub(in crate::check) type Location = [u32; 3];

pub(in crate::check) fn location(position: SourcePosition) -> Location {
    [position.file, position.line, position.column].map(|number| number.value as u32)
}

/// The `.loc` directives of one function.
#[derive(Default)]
pub(super) struct Locations {
    /// They are read only once an `inlined_at` asks for them.
    unread: Vec<StatementId>,
    known: HashSet<Location>,
    foreign: Vec<(Location, Span)>,
}

impl Locations {
    #[inline]
    pub fn check(&mut self, directive: Directive<'_>, debug: &DebugInfo<'_>, found: &mut Findings) {
        const SHORTEST_WITH_INLINING: usize = ".loc 1 1 1,function_name a,inlined_at 1 1 1".len();
        match directive.span().len() < SHORTEST_WITH_INLINING {
            true => self.unread.push(directive.statement().id()),
            false => self.check_inlining(directive, debug, found),
        }
    }

    fn check_inlining(
        &mut self,
        directive: Directive<'_>,
        debug: &DebugInfo<'_>,
        found: &mut Findings,
    ) {
        let Some(loc) = directive.as_loc() else { return };
        if let Some(inlining) = loc.inlining {
            let (name, call) = (inlining.function_name, inlining.inlined_at);
            found.require(Feature::missing_between(40, 70), name.span(), "`inlined_at`");
            if name != ".debug_str" && !debug.labels.contains_key(name.as_bytes()) {
                found.blame(Code::MissingDebugInfo, name, "is not a label of any debug section");
            }
            while !self.known.contains(&location(call)) {
                let Some(id) = self.unread.pop() else {
                    self.foreign.push((location(call), call.file.span.to(call.column.span)));
                    break;
                };
                let earlier = Statement::new(directive.statement().tree, id)
                    .as_directive()
                    .and_then(Directive::as_loc);
                self.known.extend(earlier.map(|it| location(it.position)));
            }
        }
        self.known.insert(location(loc.position));
    }

    /// Ends the function, and returns the places that must come from earlier ones.
    pub fn finish(&mut self) -> Vec<(Location, Span)> {
        self.unread.clear();
        self.known = HashSet::new();
        core::mem::take(&mut self.foreign)
    }
}
