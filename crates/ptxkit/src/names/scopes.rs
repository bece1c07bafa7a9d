//! The names in scope at each statement of a function.
//!
//! A block's names all enter the table when it opens, so a label is found before its line, and a variable that
//! comes too late can be pointed at.

use alloc::{boxed::Box, format, string::String, vec::Vec};
use core::ops::Range;

use hashbrown::HashTable;

use super::{
    Globals, SpecialRegister,
    members::{InstructionText, Member, MemberCache, MemberPlace},
    table::{Entry, EntryId, Table, split_index, spread, suggestion},
};
use crate::{
    Code, Diagnostic, Span, Version,
    diagnostic::{nearest, quote},
    fast_paths::FastPath,
    isa::Meaning,
    limits::MAX_LISTED_TARGETS,
    syntax::{
        Argument, Block, Directive, DirectiveKind, Function, FunctionKind, Name, StatementKind,
        Variable, tree::Tree,
    },
};

/// What a name stands for at one place.
#[derive(Clone, Copy)]
pub(crate) struct Binding {
    pub owner: Owner,
    /// Which member of a range it is, or else 0.
    pub index: u32,
    pub meaning: Meaning,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Owner {
    Local(EntryId),
    Global(EntryId),
    Special(SpecialRegister),
}

/// Resolves the names of one function after another. Outside any, it sees the module's names alone.
pub(crate) struct Scopes<'m> {
    pub globals: &'m Globals<'m>,
    /// Undeclared names, and those declared twice. The caller drains this list.
    pub errors: Vec<Diagnostic>,
    locals: Table<'m>,
    /// The open blocks, each with its end and its entries.
    blocks: Vec<(u32, Range<EntryId>)>,
    members: MemberCache,
    /// The undeclared names of this function that are reported already, since each is reported once. Each
    /// has its hash.
    reported: HashTable<(u64, Box<[u8]>)>,
    /// How many more names the ranges in this function's `.branchtargets` and `.calltargets` may expand to.
    list_budget: u64,
    /// Before ISA 1.4, a kernel declared its parameters in its body.
    has_parameters_in_body: bool,
}

impl<'m> Scopes<'m> {
    pub fn new(globals: &'m Globals<'m>, version: Option<Version>) -> Self {
        Self {
            globals,
            errors: Vec::new(),
            locals: Table::new(globals.table.source),
            blocks: Vec::new(),
            members: MemberCache::new(),
            reported: HashTable::new(),
            list_budget: 0,
            has_parameters_in_body: version.is_some_and(|version| version < Version::new(1, 4)),
        }
    }

    /// All that the function has declared so far, in blocks that are closed too.
    pub fn locals(&self) -> &[Entry] {
        &self.locals.entries
    }

    /// The declaration behind a binding; a special register has none.
    pub fn entry(&self, owner: Owner) -> Option<&Entry> {
        match owner {
            Owner::Local(id) => Some(self.locals.entry(id)),
            Owner::Global(id) => Some(self.globals.entry(id)),
            Owner::Special(_) => None,
        }
    }

    /// The variable behind a binding, given the tree that holds the current function.
    pub fn variable<'t>(&self, owner: Owner, body_tree: &'t Tree<'t>) -> Option<Variable<'t>>
    where
        'm: 't,
    {
        let tree = if matches!(owner, Owner::Local(_)) { body_tree } else { self.globals.tree };
        self.entry(owner)?.variable(tree)
    }

    /// What the innermost block has declared by this name before it.
    pub fn earlier_in_block(&self, name: Name<'_>) -> Option<&Entry> {
        let (id, _) = self.locals.lookup(name.as_bytes(), name.span().start)?;
        self.blocks
            .last()
            .filter(|(_, entries)| entries.contains(&id))
            .map(|_| self.locals.entry(id))
    }

    /// Opens the scope that the parameters share with the body's own statements.
    pub fn enter_function(&mut self, function: Function<'_>, body: Block<'_>) {
        self.list_budget = (MAX_LISTED_TARGETS + body.span().len()) as u64;
        let kind = function.kind();
        for parameter in function.statement().children().filter_map(|it| it.as_declaration()) {
            let named = parameter
                .variables()
                .filter(|variable| kind == FunctionKind::Entry || variable.name() != "_");
            named.for_each(|variable| self.declare(Entry::of_variable(variable, kind)));
        }
        self.open(body, 0, if self.has_parameters_in_body { kind } else { FunctionKind::Func });
    }

    pub fn leave_function(&mut self) {
        self.members.clear();
        self.locals.clear();
        self.blocks.clear();
        self.reported = HashTable::new();
    }

    pub fn enter_block(&mut self, block: Block<'_>) {
        self.open(block, self.locals.entries.len() as EntryId, FunctionKind::Func);
    }

    /// Closes the blocks that end before this offset.
    #[inline]
    pub fn advance_to(&mut self, offset: u32) {
        while self.blocks.last().is_some_and(|&(end, _)| end <= offset) {
            self.close();
        }
    }

    /// Where the innermost open block ends.
    pub fn block_end(&self) -> u32 {
        self.blocks.last().map_or(0, |&(end, _)| end)
    }

    fn close(&mut self) {
        for id in self.blocks.pop().map_or(0..0, |(_, entries)| entries) {
            let entry = self.locals.entry(id);
            self.members.forget(self.locals.name(entry), entry);
            self.locals.forget(id);
        }
    }

    fn open(&mut self, block: Block<'_>, first: EntryId, owner: FunctionKind) {
        for statement in block.statements().without_instructions() {
            let (name, meaning) = match statement.kind() {
                StatementKind::Label(label) => (label.name(), Meaning::Label),
                StatementKind::CallPrototype(prototype) => (prototype.name(), Meaning::Prototype),
                StatementKind::Directive(list) => match (list.label(), list.kind()) {
                    (Some(name), DirectiveKind::BranchTargets) => (name, Meaning::BranchTargets),
                    (Some(name), _) => (name, Meaning::Prototype),
                    (None, _) => continue,
                },
                StatementKind::Declaration(declaration) => {
                    declaration
                        .variables()
                        .for_each(|it| self.declare(Entry::of_variable(it, owner)));
                    continue;
                }
                _ => continue,
            };
            self.declare(Entry::new(name, meaning, statement));
        }
        for single in &self.locals.entries[first as usize..] {
            if let Some(range) = self.locals.overlapping_range(single) {
                self.errors.push(self.locals.clash(single, range));
            }
        }
        self.blocks.push((block.span().end, first..self.locals.entries.len() as EntryId));
    }

    fn declare(&mut self, mut entry: Entry) {
        entry.depth = self.blocks.len() as u16;
        match self.locals.declare(entry) {
            Ok(_) => self.members.declare(self.locals.name(&entry), &entry),
            Err(first) => self.errors.push(self.locals.clash(&entry, self.locals.entry(first))),
        }
    }

    /// The register of a name such as `%r12`, if the cache of ranges has it.
    #[inline(always)]
    pub fn resolve_quickly(&self, source: &[u8], name: Span) -> Option<Member> {
        FastPath::RangeMembers.is_on().then_some(())?;
        self.members.find(source, name)
    }

    /// While it stays the same, a [`MemberPlace`] that passes its test has a register of the same type.
    #[inline(always)]
    pub fn generation(&self) -> u32 {
        self.members.generation
    }

    /// Where such a name stands in the instruction at `start`.
    pub fn place_of_member(&self, source: &[u8], name: Span, start: u32) -> Option<MemberPlace> {
        FastPath::RangeMembers.is_on().then_some(())?;
        self.members.place_of(source, name, start)
    }

    /// Whether another instruction of the same shape has such a name there too.
    #[inline(always)]
    pub fn has_member_at(&self, place: MemberPlace, text: &InstructionText) -> bool {
        self.members.has_at(place, text)
    }

    /// Resolves a name at its place in the source, and reports it if it is undeclared.
    pub fn resolve(&mut self, name: Name<'_>) -> Option<Binding> {
        self.resolve_text(name.as_bytes(), name.span())
    }

    /// Resolves what a `.branchtargets` or `.calltargets` lists. `L<4>` gives four, all with its span.
    pub fn resolve_list(&mut self, list: Directive<'_>, found: &mut dyn FnMut(Span, Binding)) {
        for argument in list.arguments() {
            match argument {
                Argument::Name(name) => {
                    self.resolve(name).into_iter().for_each(|it| found(name.span(), it))
                }
                Argument::Range(prefix, count) => {
                    let Some(left) = self.list_budget.checked_sub(count.value) else {
                        let message = "the function lists too many targets for its size";
                        return self.errors.push(Diagnostic::error(
                            Code::Limit,
                            count.span,
                            message,
                        ));
                    };
                    self.list_budget = left;
                    let member = |index| {
                        self.resolve_text(format!("{prefix}{index}").as_bytes(), prefix.span())
                    };
                    (0..count.value).map_while(member).for_each(|it| found(prefix.span(), it));
                }
                _ => {}
            }
        }
    }

    fn resolve_text(&mut self, name: &[u8], span: Span) -> Option<Binding> {
        let local = |(id, index)| Binding {
            owner: Owner::Local(id),
            index,
            meaning: self.locals.entry(id).meaning,
        };
        let global = |(id, index)| Binding {
            owner: Owner::Global(id),
            index,
            meaning: self.globals.entry(id).meaning,
        };
        let special = |it: SpecialRegister| Binding {
            owner: Owner::Special(it),
            index: 0,
            meaning: it.meaning(),
        };

        let candidates = self.locals.candidates(name);
        let innermost = self.locals.choose(candidates, u32::MAX);
        let is_declared =
            |&(id, _): &(EntryId, u32)| self.locals.entry(id).visible_from <= span.start;
        let declared = match innermost {
            Some(found) if !is_declared(&found) => self.locals.choose(candidates, span.start),
            found => found,
        };
        let settled = match declared.map(local) {
            // A later label of an inner block hides an earlier one, but it hides nothing else.
            Some(Binding { meaning: Meaning::Label, .. }) => None,
            Some(binding) => Some(binding),
            None => (self.globals.table.lookup(name, span.start).map(global))
                .or_else(|| SpecialRegister::from_name(name).map(special)),
        };
        let binding =
            settled.or_else(|| innermost.map(local).filter(|it| it.meaning == Meaning::Label));
        match binding {
            Some(Binding { owner: Owner::Local(id), .. }) => self.remember_range(id),
            None => self.report(name, span, innermost.map(|(id, _)| id)),
            _ => {}
        }
        binding
    }

    fn remember_range(&mut self, id: EntryId) {
        let entry = self.locals.entry(id);
        let prefix = self.locals.name(entry);
        if entry.count.is_some() && self.locals.named(prefix, true).next() == Some(id) {
            self.members.remember(prefix, id, entry);
        }
    }

    #[cold]
    fn report(&mut self, name: &[u8], span: Span, later_local: Option<EntryId>) {
        let hash = spread(self.locals.hash(name));
        if self.reported.find(hash, |known| known.0 == hash && *known.1 == *name).is_some() {
            return;
        }
        self.reported.insert_unique(hash, (hash, name.into()), |known| known.0);
        let later_global = || self.globals.find(name).map(|(id, _)| self.globals.entry(id));
        let error = |message| Diagnostic::error(Code::UndeclaredName, span, message);
        let quoted = quote(name);
        let diagnostic = match later_local.map(|id| self.locals.entry(id)).or_else(later_global) {
            Some(later) => error(format!("{quoted} is used before its declaration"))
                .with_label(later.name, "declared here")
                .with_help(match later.meaning {
                    Meaning::Function { .. } => "move the function up, or put its prototype before this use",
                    _ => "move the declaration up; only the label of an instruction may come after its use",
                }),
            None => self.advise(name, error(format!("{quoted} is not declared"))),
        };
        self.errors.push(diagnostic);
    }

    fn advise(&self, name: &[u8], error: Diagnostic) -> Diagnostic {
        // A suggestion scans all of the function's names, so only the first few errors get one.
        const MOST_ADVISED: usize = 8;

        if let Some((prefix, index)) = split_index(name)
            && let Some(range) =
                self.locals.named(prefix, true).next().map(|id| self.locals.entry(id))
        {
            let prefix = String::from_utf8_lossy(prefix);
            let label = match range.count.unwrap_or(0).checked_sub(1) {
                Some(last) => {
                    format!("this range ends at {}", quote(format!("{prefix}{last}").as_bytes()))
                }
                None => "this range is empty".into(),
            };
            let wider = format!("{prefix}<{}>", u64::from(index) + 1);
            return error
                .with_label(range.name, label)
                .with_help(format!("declare it as {}", quote(wider.as_bytes())));
        }
        if name.starts_with(b"_optix_") || name.starts_with(b"_rt_") {
            let message = format!("{}, since this module is for OptiX", error.message);
            return Diagnostic { message, ..error }
                .with_help("OptiX supplies this function when it links the module; ptxas and the driver do not");
        }
        // The name may have a `%` too few or too many.
        let twin = name.strip_prefix(b"%").map_or_else(|| [b"%", name].concat(), <[u8]>::to_vec);
        if self.locals.lookup(&twin, error.span.start).is_some()
            || SpecialRegister::from_name(&twin).is_some()
        {
            return error.with_help(format!("did you mean {}?", quote(&twin)));
        }
        let error = super::foreign::advise(name, error);
        if error.help.is_some() || self.reported.len() > MOST_ADVISED {
            return error;
        }
        let singles = self.locals().iter().filter(|entry| entry.count.is_none());
        if let Some(closed) = singles.clone().find(|entry| self.locals.name(entry) == name) {
            return error.with_label(closed.name, "this one is seen only inside its block");
        }
        let special =
            name.strip_prefix(b"%").and_then(|it| nearest(it, SpecialRegister::plain_names()));
        let help =
            suggestion(name, &self.locals).or(special.map(|it| format!("did you mean `%{it}`?")));
        Diagnostic { help, ..error }
    }
}
