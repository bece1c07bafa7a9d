//! The walk that fills an [`Analysis`].

use alloc::vec::Vec;

use hashbrown::HashMap;
use once_cell::race::OnceBox;

use super::{Analysis, Occurrence, Symbol, SymbolId, SymbolKind};
use crate::{
    Span, diagnostic,
    isa::Meaning,
    memory,
    names::{Binding, Entry, EntryId, Globals, Owner, Scopes},
    sort,
    syntax::{
        Block, Directive, DirectiveKind, Function, Name, SectionEntry, SectionValue, Statement,
        StatementId, StatementKind, plain_data::Plain, tree::Tree,
    },
};

struct Collector<'m> {
    tree: &'m Tree<'m>,
    scopes: Scopes<'m>,
    symbols: Vec<Symbol>,
    /// The uses in instructions, initializers and lists, which are met in source order.
    occurrences: Vec<Occurrence>,
    /// The other occurrences.
    unordered: Vec<Occurrence>,
    /// Names in debug information, which may stand before what they name, and outside its function.
    debug_names: Vec<Name<'m>>,
    section_labels: Vec<(Name<'m>, StatementId)>,
}

pub(super) fn analyse(tree: &Tree<'_>, is_wanted: &dyn Fn(Function<'_>) -> bool) -> Analysis {
    let mut errors = Vec::new();
    let globals = Globals::new(tree, &mut errors);
    let mut collector = Collector {
        tree,
        scopes: Scopes::new(&globals, tree.header().version),
        symbols: globals.entries().iter().map(|entry| symbol(tree, entry, None)).collect(),
        occurrences: memory::with_capacity(tree.nodes.len()),
        unordered: Vec::new(),
        debug_names: Vec::new(),
        section_labels: Vec::new(),
    };
    tree.top_level().for_each(|statement| collector.statement(statement, is_wanted));
    collector.resolve_debug_names();

    let Collector { scopes, symbols, mut occurrences, unordered, .. } = collector;
    merge(&mut occurrences, unordered);
    occurrences.shrink_to_fit();
    errors.extend(scopes.errors);
    diagnostic::sort(&mut errors);
    let (tree_id, source_address) = (tree.id, tree.source.as_ptr().addr());
    Analysis { tree_id, source_address, symbols, occurrences, errors, by_symbol: OnceBox::new() }
}

/// Adds `others` to `ordered`, in source order.
fn merge(ordered: &mut Vec<Occurrence>, mut others: Vec<Occurrence>) {
    sort::by_offset(&mut others, |occurrence| occurrence.span.start);
    let mut end = ordered.len();
    ordered.extend_from_slice(&others);
    for (index, other) in others.into_iter().enumerate().rev() {
        let start = ordered[..end]
            .iter()
            .rposition(|it| it.span < other.span)
            .map_or(0, |before| before + 1);
        ordered.copy_within(start..end, start + index + 1);
        ordered[start + index] = other;
        end = start;
    }
}

fn symbol(tree: &Tree<'_>, entry: &Entry, function: Option<StatementId>) -> Symbol {
    let variable = entry.variable(tree);
    let kind = match entry.meaning {
        Meaning::Register { .. } => SymbolKind::Register,
        Meaning::Function { .. } => SymbolKind::Function,
        Meaning::Label => SymbolKind::Label,
        Meaning::BranchTargets => SymbolKind::BranchTargets,
        Meaning::Prototype => match Statement::new(tree, entry.statement).kind() {
            StatementKind::CallPrototype(_) => SymbolKind::CallPrototype,
            _ => SymbolKind::CallTargets,
        },
        _ => SymbolKind::Variable,
    };
    Symbol {
        kind,
        name: entry.name,
        statement: entry.statement,
        variable: entry.node,
        space: variable.map(|it| it.space()),
        ty: variable.map(|it| it.ty()),
        count: entry.count,
        function,
    }
}

impl<'m> Collector<'m> {
    /// A statement of the top level.
    fn statement(&mut self, statement: Statement<'m>, is_wanted: &dyn Fn(Function<'_>) -> bool) {
        match statement.kind() {
            StatementKind::Function(function) => {
                self.declare_global(function.name(), false);
                if let Some(body) = function.body().filter(|_| is_wanted(function)) {
                    self.body(function, body);
                }
            }
            StatementKind::Declaration(declaration) => {
                for variable in declaration.variables() {
                    self.declare_global(variable.name(), variable.count().is_some());
                    variable.initializer_names().for_each(|name| self.name(name));
                }
            }
            StatementKind::Directive(directive) => self.directive(directive),
            _ => {}
        }
    }

    fn body(&mut self, function: Function<'m>, body: Block<'m>) {
        let mut recorded = 0;
        self.scopes.enter_function(function, body);
        self.declare_locals(&mut recorded);
        for statement in body.statements().flattened() {
            self.scopes.advance_to(statement.span().start);
            match statement.kind() {
                StatementKind::Instruction(instruction) => {
                    instruction.guard_and_operands().names().for_each(|name| self.name(name));
                }
                StatementKind::Block(block) => {
                    self.scopes.enter_block(block);
                    self.declare_locals(&mut recorded);
                }
                StatementKind::Declaration(declaration) => {
                    let names = declaration.variables().flat_map(|it| it.initializer_names());
                    names.for_each(|name| self.name(name));
                }
                StatementKind::Function(prototype) => self.declare_global(prototype.name(), false),
                StatementKind::Directive(directive) => self.directive(directive),
                _ => {}
            }
        }
        let owner = Some(function.statement().id());
        self.symbols
            .extend(self.scopes.locals().iter().map(|entry| symbol(self.tree, entry, owner)));
        self.scopes.leave_function();
    }

    fn directive(&mut self, directive: Directive<'m>) {
        match directive.kind() {
            DirectiveKind::Alias => directive.names().for_each(|name| self.name(name)),
            DirectiveKind::BranchTargets | DirectiveKind::CallTargets => {
                let mut listed = Vec::new();
                self.scopes
                    .resolve_list(directive, &mut |span, binding| listed.push((span, binding)));
                listed.into_iter().for_each(|(span, binding)| self.record(span, binding));
            }
            DirectiveKind::Loc if directive.text().contains(&b',') => {
                let inlining = directive.as_loc().and_then(|loc| loc.inlining);
                self.debug_names.extend(inlining.map(|it| it.function_name));
            }
            DirectiveKind::Dwarf => {
                self.debug_names.extend(directive.names().filter(|&it| it != "progbits"))
            }
            DirectiveKind::Section => {
                for entry in directive
                    .as_section()
                    .into_iter()
                    .flat_map(|it| it.notable_entries(Plain::Numbers))
                {
                    match entry {
                        SectionEntry::Label(name) => {
                            self.section_labels.push((name, directive.statement().id()))
                        }
                        SectionEntry::Data { value: SectionValue::Address(name, _), .. } => {
                            self.debug_names.push(name)
                        }
                        SectionEntry::Data {
                            value: SectionValue::Difference(to, from), ..
                        } => {
                            self.debug_names.extend([to, from]);
                        }
                        _ => {}
                    }
                }
            }
            _ => {}
        }
    }

    #[inline(always)]
    fn name(&mut self, name: Name<'_>) {
        let span = name.span();
        match self.scopes.resolve_quickly(&self.tree.source, span) {
            Some(member) => self.occurrences.push(Occurrence {
                span,
                symbol: self.local(member.range),
                role: member.index(),
            }),
            None => self.other_name(name),
        }
    }

    #[inline(never)]
    fn other_name(&mut self, name: Name<'_>) {
        self.scopes.resolve(name).into_iter().for_each(|it| self.record(name.span(), it));
    }

    /// The symbols of the current function join the others when it ends.
    #[inline]
    fn local(&self, id: EntryId) -> SymbolId {
        SymbolId(self.symbols.len() as u32 + id)
    }

    fn record(&mut self, span: Span, binding: Binding) {
        let symbol = match binding.owner {
            Owner::Local(id) => self.local(id),
            Owner::Global(id) => SymbolId(id),
            Owner::Special(_) => return,
        };
        let is_member = self.scopes.entry(binding.owner).is_some_and(|entry| entry.count.is_some());
        let role = if is_member { binding.index } else { Occurrence::WHOLE };
        self.occurrences.push(Occurrence { span, symbol, role });
    }

    fn declare(&mut self, span: Span, symbol: usize) {
        self.unordered.push(Occurrence {
            span,
            symbol: SymbolId(symbol as u32),
            role: Occurrence::DECLARATION,
        });
    }

    fn declare_global(&mut self, name: Name<'_>, is_range: bool) {
        if let Some(id) = self.scopes.globals.declared_as(name.as_bytes(), is_range) {
            self.declare(name.span(), id as usize);
        }
    }

    fn declare_locals(&mut self, recorded: &mut usize) {
        for index in core::mem::replace(recorded, self.scopes.locals().len())..*recorded {
            self.declare(self.scopes.locals()[index].name, self.symbols.len() + index);
        }
    }

    /// A name is a section's label, or else the first symbol that has it. ptxas lets it be none.
    fn resolve_debug_names(&mut self) {
        let mut named: HashMap<&[u8], usize> = HashMap::new();
        for (name, statement) in core::mem::take(&mut self.section_labels) {
            let id = *named.entry(name.as_bytes()).or_insert(self.symbols.len());
            if id == self.symbols.len() {
                let (variable, space, ty, count, function) = Default::default();
                let (kind, name) = (SymbolKind::SectionLabel, name.span());
                self.symbols.push(Symbol {
                    kind,
                    name,
                    statement,
                    variable,
                    space,
                    ty,
                    count,
                    function,
                });
            }
            self.declare(name.span(), id);
        }
        if self.debug_names.is_empty() {
            return;
        }
        for (id, symbol) in self.symbols.iter().enumerate() {
            if symbol.count.is_none() && symbol.kind != SymbolKind::Register {
                named.entry(self.tree.text(symbol.name)).or_insert(id);
            }
        }
        self.unordered.extend(self.debug_names.iter().filter_map(|name| {
            let symbol = SymbolId(*named.get(name.as_bytes())? as u32);
            Some(Occurrence { span: name.span(), symbol, role: Occurrence::WHOLE })
        }));
    }
}
