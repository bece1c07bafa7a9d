//! Cuts a module down to some of its functions.

use alloc::{string::String, vec, vec::Vec};
use core::fmt;

use hashbrown::HashSet;

use super::{EditError, Edits, Place, UnknownName, lines, lookup::SymbolIndex, place::Setting};
use crate::{
    Analysis, Module, Span,
    flow::CallGraph,
    names::SymbolId,
    syntax::{
        Directive, DirectiveKind, Name, SectionEntry, SectionValue, Statement, StatementKind,
        Tokens, plain_data::Plain,
    },
};

/// Why [`slice()`] failed.
#[derive(Clone, Debug)]
pub enum SliceError {
    /// One of the names is not in the module.
    UnknownName(UnknownName),
    /// The module has text that did not parse.
    Refused(EditError),
}

/// The edits that keep these functions or variables and all that they need, and remove the others.
///
/// Names are found as by [`Module::find_functions`]. A comment directly above or after a removed item goes with it.
/// The most aligned array of dynamic shared memory stays if any does, since it decides where all of them start.
/// In debug sections, the address of what is removed becomes 0, as when a linker discards a function.
///
/// ```
/// let module = ptxkit::Module::parse(".func f {}\n.entry a { call f; }\n.entry b {}\n")?;
/// assert_eq!(ptxkit::edit::slice(&module, &["a"])?.into_source()?, b".func f {}\n.entry a { call f; }\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn slice<'m>(module: &'m Module, names: &[&str]) -> Result<Edits<'m>, SliceError> {
    let edits = Edits::for_transform(module).map_err(SliceError::Refused)?;
    let (analysis, is_dropped) = find_dropped(module, names).map_err(SliceError::UnknownName)?;
    let mut slicer = Slicer { module, edits, analysis: &analysis, is_dropped };
    let mut previous_end = crate::syntax::content(module.source()).start;
    for statement in module.statements() {
        slicer.statement(statement, previous_end);
        previous_end = statement.span().end;
    }
    Ok(slicer.edits)
}

/// Says of each symbol of the top level whether nothing that is kept needs it.
///
/// Most slices keep little, so only the bodies that turn out to be needed are resolved, for a few steps of calls.
fn find_dropped(module: &Module, names: &[&str]) -> Result<(Analysis, Vec<bool>), UnknownName> {
    const PARTIAL_ROUNDS: usize = 3;
    let mut analysis = Analysis::of_bodies(module, &|_| false);
    let top_level = CallGraph::new(module, &analysis);
    let text =
        |&id: &SymbolId| str::from_utf8(module.text(analysis.symbol(id).name)).unwrap_or_default();
    let symbols: Vec<_> = top_level.symbols().iter().map(text).collect();
    let (index, mut kept) = (SymbolIndex::new(symbols.clone()), Vec::new());
    for name in names {
        kept.extend(index.find(name)?.iter().map(|&found| top_level.symbols()[found]));
    }
    kept = top_level.reachable(&kept);
    let mut rounds_left = if bodies_are_seen_from_outside(module) { 0 } else { PARTIAL_ROUNDS };
    loop {
        let wanted: HashSet<_> = kept.iter().map(|&id| analysis.symbol(id).statement).collect();
        analysis = Analysis::of_bodies(module, &|it| {
            rounds_left == 0 || wanted.contains(&it.statement().id())
        });
        kept = CallGraph::new(module, &analysis).reachable(&kept);
        let is_read = |&id: &SymbolId| {
            let statement = module.statement(analysis.symbol(id).statement);
            wanted.contains(&statement.id())
                || statement.as_function().is_none_or(|it| !it.is_definition())
        };
        if rounds_left == 0 || kept.iter().all(is_read) {
            break;
        }
        rounds_left -= 1;
    }
    let mut is_dropped = vec![true; symbols.len()];
    kept.into_iter().for_each(|id| is_dropped[id.index()] = false);
    if let Some(array) = dynamic_shared_to_keep(module, &analysis, &is_dropped) {
        is_dropped[array.index()] = false;
    }
    Ok((analysis, is_dropped))
}

/// Dynamic shared memory starts at the largest alignment among all of a module's dynamic arrays, used or not. This is
/// the array that must stay, so that one that is kept does not move.
fn dynamic_shared_to_keep(
    module: &Module,
    analysis: &Analysis,
    is_dropped: &[bool],
) -> Option<SymbolId> {
    let arrays = analysis.symbols().take(is_dropped.len()).filter_map(|(id, symbol)| {
        let array = module.variable(symbol.variable?);
        array
            .is_dynamic_shared()
            .then(|| (array.dynamic_align_bytes(), !is_dropped[id.index()], id))
    });
    let is_needed = arrays.clone().any(|(_, is_kept, _)| is_kept);
    arrays.max().filter(|_| is_needed).map(|(.., id)| id)
}

/// Whether debug data may name something in a body, or a body declares something for the rest of the module.
fn bodies_are_seen_from_outside(module: &Module) -> bool {
    module.statements().any(|item| match item.as_directive() {
        Some(directive) => {
            matches!(directive.kind(), DirectiveKind::Section | DirectiveKind::Dwarf)
        }
        None => item.children().flattened().any(|inner| subject(inner).is_some()),
    })
}

struct Slicer<'m, 'a> {
    module: &'m Module,
    edits: Edits<'m>,
    analysis: &'a Analysis,
    /// By symbol of the top level.
    is_dropped: Vec<bool>,
}

impl<'m> Slicer<'m, '_> {
    fn statement(&mut self, statement: Statement<'m>, previous_end: u32) {
        match statement.kind() {
            _ if subject(statement).is_some_and(|name| self.drops_name(name)) => {
                self.drop(statement, previous_end)
            }
            StatementKind::Declaration(declaration) => {
                let dropped: Vec<_> =
                    declaration.variables().filter(|it| self.drops_name(it.name())).collect();
                if dropped.len() == declaration.variables().count() {
                    self.drop(statement, previous_end);
                } else {
                    dropped.into_iter().for_each(|variable| self.edits.remove(variable));
                }
            }
            StatementKind::Directive(directive) => self.clear_addresses(directive),
            StatementKind::Function(_) => {
                for inner in statement.children().flattened() {
                    if subject(inner).is_some_and(|name| self.drops_name(name)) {
                        self.edits.remove(inner);
                    }
                }
            }
            _ => {}
        }
    }

    fn drop(&mut self, statement: Statement<'m>, previous_end: u32) {
        let (source, Span { start, end }) = (self.module.source(), statement.span());
        let span = Span::new(
            comments_above(source, Span::new(previous_end, start)),
            lines::after_comment(source, end),
        );
        let mut span = lines::with_its_lines(source, span);
        if source[..span.start as usize].ends_with(b"\n")
            && source[..span.end as usize].ends_with(b"\n")
        {
            span.end = lines::next_line(source, span.end).unwrap_or(span.end);
        }
        // A prototype or an alias in a body holds for the rest of the module.
        for inner in statement.children().flattened() {
            if subject(inner).is_some_and(|name| !self.drops_name(name)) {
                self.edits.insert_before(
                    Span::at(span.start),
                    format_args!("{}\n", String::from_utf8_lossy(inner.text())),
                );
            }
        }
        self.edits.remove(Place::new(span, Setting::Inline));
    }

    fn clear_addresses(&mut self, directive: Directive<'m>) {
        let dangles = |slicer: &Self, span| {
            slicer.analysis.occurrences_in(span).iter().any(|it| slicer.drops(it.symbol))
        };
        if let Some(section) = directive.as_section().filter(|_| dangles(self, directive.span())) {
            for entry in section.notable_entries(Plain::Numbers) {
                match entry {
                    SectionEntry::Data { span, value, .. }
                        if !matches!(value, SectionValue::Integer(_)) && dangles(self, span) =>
                    {
                        self.clear(span)
                    }
                    _ => {}
                }
            }
        } else if directive.kind() == DirectiveKind::Dwarf && dangles(self, directive.span()) {
            let start = self.analysis.occurrences_in(directive.span())[0].span.start;
            self.clear(Span::new(start, directive.span().end));
        }
    }

    /// Writes 0 for an address. Unlike a name, it would join a type that touches it.
    fn clear(&mut self, address: Span) {
        let source = self.module.source();
        let gap = |neighbour: Option<&u8>| match neighbour {
            Some(byte) if byte.is_ascii_alphanumeric() || *byte == b'.' => " ",
            _ => "",
        };
        let before = gap(source[..address.start as usize].last());
        let after = gap(source.get(address.end as usize));
        self.edits.replace(Place::new(address, Setting::Inline), format_args!("{before}0{after}"));
    }

    fn drops_name(&self, name: Name<'_>) -> bool {
        self.analysis.resolve(name).is_some_and(|occurrence| self.drops(occurrence.symbol))
    }

    fn drops(&self, id: SymbolId) -> bool {
        match self
            .analysis
            .symbol(id)
            .function
            .and_then(|owner| self.module.statement(owner).as_function())
        {
            Some(owner) => self.drops_name(owner.name()),
            None => self.is_dropped.get(id.index()).copied().unwrap_or(false),
        }
    }
}

/// The function that a statement declares, defines or makes an alias.
fn subject(statement: Statement<'_>) -> Option<Name<'_>> {
    match statement.kind() {
        StatementKind::Function(function) => Some(function.name()),
        StatementKind::Directive(directive) if directive.kind() == DirectiveKind::Alias => {
            directive.names().next()
        }
        _ => None,
    }
}

/// Where the comments start that end this gap, each on lines of its own with no empty line below.
fn comments_above(source: &[u8], gap: Span) -> u32 {
    let comments: Vec<_> = Tokens::within(source, gap).collect();
    let mut start = gap.end;
    for comment in comments.iter().rev() {
        let is_adjacent = lines::next_line(source, comment.span.end)
            .is_some_and(|next| lines::after_blanks(source, next) == start);
        if !is_adjacent || lines::indentation(source, comment.span.start).is_none() {
            break;
        }
        start = comment.span.start;
    }
    start
}

impl fmt::Display for SliceError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownName(error) => error.fmt(formatter),
            Self::Refused(error) => error.fmt(formatter),
        }
    }
}

impl core::error::Error for SliceError {}
