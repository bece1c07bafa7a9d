//! A table of declared names, in which inner ones hide outer ones.

use alloc::{format, string::String, vec::Vec};
use core::hash::{BuildHasher, Hasher};

use foldhash::fast::RandomState;
use hashbrown::{HashTable, hash_table};

use crate::{
    Code, Diagnostic, Span, StateSpace,
    diagnostic::{nearest, quote},
    isa::{Meaning, Role},
    syntax::{FunctionKind, Name, NodeId, Statement, StatementId, Variable, tree::Tree},
};

/// The index of an [`Entry`] in its table.
pub(crate) type EntryId = u32;

/// One declared name, or one range of them. It holds no reference, since a body's tree may not outlive it.
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub name: Span,
    /// The `8` of `%r<8>`.
    pub count: Option<u32>,
    pub meaning: Meaning,
    pub statement: StatementId,
    /// The node of a variable.
    pub node: Option<NodeId>,
    pub is_array: bool,
    pub has_body: bool,
    /// Where it is first declared.
    pub visible_from: u32,
    /// How many blocks lie around it.
    pub depth: u16,
    /// The entry of the same name that it hides.
    hidden: Option<EntryId>,
}

impl Entry {
    /// A label, a function or anything else that is no variable.
    pub fn new(name: Name<'_>, meaning: Meaning, statement: Statement<'_>) -> Self {
        Self {
            name: name.span(),
            count: None,
            meaning,
            statement: statement.id(),
            node: None,
            is_array: false,
            has_body: false,
            visible_from: name.span().start,
            depth: 0,
            hidden: None,
        }
    }

    /// A variable or a parameter. A `.param` counts as a kernel's if `owner` says so.
    pub fn of_variable(variable: Variable<'_>, owner: FunctionKind) -> Self {
        let (declaration, name) = (variable.declaration(), variable.name());
        let role = match (declaration.is_return_parameter(), declaration.is_parameter()) {
            (true, _) => Role::Output,
            (_, true) => Role::Input,
            _ => Role::Plain,
        };
        let in_space = |space| Meaning::Variable { space, ty: declaration.ty(), role };
        let meaning = match declaration.space() {
            StateSpace::Reg => Meaning::Register {
                ty: declaration.ty(),
                lanes: declaration.vector().map_or(1, |vector| vector.get() as u8),
            },
            StateSpace::Param if owner == FunctionKind::Entry => in_space(StateSpace::ParamEntry),
            StateSpace::Param => in_space(StateSpace::ParamFunc),
            space => in_space(space),
        };
        let is_bare = variable.span() == name.span();
        let count = if is_bare { None } else { variable.count() };
        Self {
            count: count.map(|count| count.value as u32),
            node: Some(variable.id()),
            is_array: !is_bare
                && (variable.text().ends_with(b"]") || variable.dimensions().next().is_some()),
            ..Self::new(name, meaning, declaration.statement())
        }
    }

    pub fn is_kernel(&self) -> bool {
        self.meaning == Meaning::Function { is_kernel: true }
    }

    /// Its variable, in the tree that it was declared in.
    pub fn variable<'m>(&self, tree: &'m Tree<'m>) -> Option<Variable<'m>> {
        Some(Variable::new(Statement::new(tree, self.statement).as_declaration()?, self.node?))
    }

    /// The error for declaring it when `first` already has the name.
    pub fn duplicate_of(&self, first: &Self, source: &[u8]) -> Diagnostic {
        let single = if self.count.is_none() { self } else { first };
        let name = quote(&source[single.name.range()]);
        let label = match first.count {
            Some(_) => "first declared by this range",
            None => "first declared here",
        };
        Diagnostic::error(Code::DuplicateName, self.name, format!("{name} is declared twice"))
            .with_label(first.name, label)
    }
}

/// A name split before its last digits, as a member of a range: `%r12` is `%r` and 12.
#[inline]
pub(super) fn split_index(name: &[u8]) -> Option<(&[u8], u32)> {
    let (prefix, digits) = split_digits(name)?;
    // ptxas lets the index wrap around.
    let next = |index: u32, digit: &u8| index.wrapping_mul(10).wrapping_add((digit - b'0').into());
    (!digits.is_empty()).then(|| (prefix, digits.iter().fold(0, next)))
}

/// A name's prefix and its final digits, which may be none.
#[inline(always)]
pub(crate) fn split_digits(name: &[u8]) -> Option<(&[u8], &[u8])> {
    Some(name.split_at(name.iter().rposition(|byte| !byte.is_ascii_digit())? + 1))
}

/// Entries in order of declaration, and the innermost one of each name. `x` and `x<4>` are different names.
pub(super) struct Table<'s> {
    pub source: &'s [u8],
    pub entries: Vec<Entry>,
    /// Each with the hash of its name.
    innermost: HashTable<(EntryId, u32)>,
    hasher: RandomState,
    /// Bloom filters of the single names and of the prefixes of ranges, which spare most lookups that would fail.
    filters: [u64; 2],
}

/// The innermost entry of a name, and the innermost range of its prefix with the name's index.
#[derive(Clone, Copy)]
pub(super) struct Candidates {
    exact: Option<EntryId>,
    range: Option<(EntryId, u32)>,
}

impl<'s> Table<'s> {
    pub fn new(source: &'s [u8]) -> Self {
        let (entries, innermost, hasher) = Default::default();
        Self { source, entries, innermost, hasher, filters: [0; 2] }
    }

    pub fn clear(&mut self) {
        // Clearing is linear in the capacity, so a table that one large function has grown is dropped.
        if self.innermost.capacity() > 16 * self.entries.len() + 1024 {
            self.innermost = HashTable::new();
        }
        self.innermost.clear();
        self.entries.clear();
        self.filters = [0; 2];
    }

    #[inline]
    pub fn entry(&self, id: EntryId) -> &Entry {
        &self.entries[id as usize]
    }

    #[inline]
    pub fn name(&self, entry: &Entry) -> &'s [u8] {
        &self.source[entry.name.range()]
    }

    /// Adds the entry, or returns as the error the one that has its name in the same block.
    pub fn declare(&mut self, mut entry: Entry) -> Result<EntryId, EntryId> {
        let (id, name) = (self.entries.len() as EntryId, self.name(&entry));
        match self.slot(name, entry.count.is_some()) {
            (hash_table::Entry::Vacant(slot), hash, _) => _ = slot.insert((id, hash)),
            (hash_table::Entry::Occupied(slot), _, entries) => {
                let (innermost, _) = slot.into_mut();
                if entries[*innermost as usize].depth == entry.depth {
                    return Err(*innermost);
                }
                entry.hidden = Some(core::mem::replace(innermost, id));
            }
        }
        self.filters[usize::from(entry.count.is_some())] |= filter_bit(name);
        self.entries.push(entry);
        Ok(id)
    }

    /// Takes the innermost entry of a name out of scope, and restores the entry that it shadowed.
    pub fn forget(&mut self, id: EntryId) {
        let entry = *self.entry(id);
        let (slot, ..) = self.slot(self.name(&entry), entry.count.is_some());
        match (slot, entry.hidden) {
            (hash_table::Entry::Occupied(slot), Some(hidden)) => slot.into_mut().0 = hidden,
            (hash_table::Entry::Occupied(slot), None) => _ = slot.remove(),
            (hash_table::Entry::Vacant(_), _) => {}
        }
    }

    fn slot(
        &mut self,
        name: &[u8],
        is_range: bool,
    ) -> (hash_table::Entry<'_, (EntryId, u32)>, u32, &[Entry]) {
        let hash = self.hash(name);
        let Self { source, entries, innermost, .. } = self;
        let is_it = |&(id, known): &(EntryId, u32)| {
            known == hash && has_name(&entries[id as usize], source, name, is_range)
        };
        (innermost.entry(spread(hash), is_it, |&(_, hash)| spread(hash)), hash, entries)
    }

    /// The entries in scope with this name, or the ranges with this prefix, innermost first.
    #[inline]
    pub fn named(&self, name: &[u8], is_range: bool) -> impl Iterator<Item = EntryId> + Clone {
        self.outwards_from(self.find(name, is_range))
    }

    #[inline]
    fn outwards_from(&self, innermost: Option<EntryId>) -> impl Iterator<Item = EntryId> + Clone {
        core::iter::successors(innermost, |&id| self.entry(id).hidden)
    }

    /// Names that differ only in their last character, such as `L10` to `L19`, land side by side. Compilers count
    /// upwards, so a table that outgrows the processor's caches misses them once for ten names.
    #[inline]
    pub fn hash(&self, name: &[u8]) -> u32 {
        let (&last, stem) = name.split_last().unwrap_or((&0, name));
        let mut hasher = self.hasher.build_hasher();
        hasher.write(stem);
        // The low bits choose the bucket, and the seven highest tell neighbours apart.
        (hasher.finish() as u32).wrapping_add(u32::from(last).wrapping_mul(1 << 25 | 1))
    }

    #[inline]
    fn find(&self, name: &[u8], is_range: bool) -> Option<EntryId> {
        (self.filters[usize::from(is_range)] & filter_bit(name) != 0).then_some(())?;
        self.find_hashed(name, is_range)
    }

    fn find_hashed(&self, name: &[u8], is_range: bool) -> Option<EntryId> {
        let hash = self.hash(name);
        let is_it = |&(id, known): &(EntryId, u32)| {
            known == hash && has_name(self.entry(id), self.source, name, is_range)
        };
        self.innermost.find(spread(hash), is_it).map(|&(id, _)| id)
    }

    /// The innermost entry that gives this name and is declared before `offset`, with the index in its range.
    #[inline]
    pub fn lookup(&self, name: &[u8], offset: u32) -> Option<(EntryId, u32)> {
        self.choose(self.candidates(name), offset)
    }

    /// What may give this name, wherever it is used.
    #[inline]
    pub fn candidates(&self, name: &[u8]) -> Candidates {
        // A range's prefix has the name's first two bytes, or is its first.
        let may_be_member =
            self.filters[1] & (filter_bit(name) | filter_bit(&name[..name.len().min(1)])) != 0;
        let range = || {
            let (prefix, index) = split_index(name)?;
            Some((self.find(prefix, true)?, index))
        };
        Candidates { exact: self.find(name, false), range: may_be_member.then(range).flatten() }
    }

    /// The innermost of those that is declared before `offset`.
    #[inline]
    pub fn choose(&self, candidates: Candidates, offset: u32) -> Option<(EntryId, u32)> {
        let is_declared = |&id: &EntryId| self.entry(id).visible_from <= offset;
        let exact = self.outwards_from(candidates.exact).find(is_declared).map(|id| (id, 0));
        candidates.range.and_then(|range| self.outranking_range(range, offset, exact)).or(exact)
    }

    /// The range that has this index and hides the `exact` entry of its name.
    #[inline(never)]
    fn outranking_range(
        &self,
        (innermost, index): (EntryId, u32),
        offset: u32,
        exact: Option<(EntryId, u32)>,
    ) -> Option<(EntryId, u32)> {
        let is_declared = |&id: &EntryId| self.entry(id).visible_from <= offset;
        // In one block, a range hides a label.
        let is_label = |it: &Entry| it.node.is_none() && !it.meaning.is_function();
        let rank = |id: EntryId| (self.entry(id).depth, !is_label(self.entry(id)));
        let least = exact.map(|(id, _)| rank(id));
        let inner = self.outwards_from(Some(innermost)).take_while(|&id| Some(rank(id)) > least);
        let range = inner.filter(is_declared).find(|&id| self.entry(id).count > Some(index));
        range.map(|id| (id, index))
    }

    /// The range of the same scope that also gives the name of this single variable.
    pub fn overlapping_range(&self, single: &Entry) -> Option<&Entry> {
        if single.node.is_none() || single.count.is_some() {
            return None;
        }
        let name = self.name(single);
        let (prefix, index) = split_index(name)?;
        let range = self.entry(self.find(prefix, true)?);
        // A later range looks for `x3`, and so misses `x03`.
        let is_seen =
            range.name.start < single.name.start || !matches!(name[prefix.len()..], [b'0', _, ..]);
        (range.depth == single.depth && range.count > Some(index) && is_seen).then_some(range)
    }

    /// The error for two entries that give the same name, at the later one.
    pub fn clash(&self, one: &Entry, other: &Entry) -> Diagnostic {
        let (first, second) = if one.name < other.name { (one, other) } else { (other, one) };
        second.duplicate_of(first, self.source)
    }
}

#[inline]
fn has_name(entry: &Entry, source: &[u8], name: &[u8], is_range: bool) -> bool {
    entry.count.is_some() == is_range && &source[entry.name.range()] == name
}

/// A name's bit in [`Table::filters`]. Its first two bytes tell labels, registers and symbols apart.
#[inline]
fn filter_bit(name: &[u8]) -> u64 {
    let byte = |index: usize| u32::from(name.get(index).copied().unwrap_or(0));
    1 << ((byte(0) * 5 + byte(1)) % 64)
}

/// hashbrown uses both the high and the low bits of a hash, so both get these 32.
#[inline]
pub(crate) fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

/// The advice for a name that looks like a typo of one in the table.
pub(super) fn suggestion(name: &[u8], table: &Table<'_>) -> Option<String> {
    // Among very short names, any is close to any other.
    let singles = table.entries.iter().filter(|entry| entry.count.is_none() && name.len() > 3);
    let similar = nearest(name, singles.map(|entry| table.name(entry)))?;
    Some(format!("did you mean {}?", quote(similar)))
}
