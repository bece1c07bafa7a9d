//! From a place in the PTX to the source that it was compiled from.

use alloc::{borrow::Cow, string::String, vec::Vec};
use core::fmt;

use hashbrown::HashMap;

use crate::syntax::{Depth, Loc, Module, Statement, tree::Tree};

/// What the `.loc` and `.file` directives of a module say.
///
/// ```
/// let text = ".file 1 \"a.cu\"  .entry k { .loc 1 12 5  trap; }";
/// let origins = ptxkit::check::Origins::new(text.as_bytes());
/// assert_eq!(origins.at(text.find("trap").unwrap() as u32).unwrap().to_string(), "a.cu:12:5");
/// ```
#[derive(Clone, Debug, Default)]
pub struct Origins {
    files: HashMap<u32, String>,
    /// From which offset on each of `places` holds.
    starts: Vec<(u32, Option<u32>)>,
    places: Vec<Place>,
}

#[derive(Clone, Copy, Debug)]
struct Place {
    /// The file, the line and the column. Line 0 is no place.
    position: [u32; 3],
    /// An earlier place: the call that this one is inlined at.
    caller: Option<u32>,
    /// The last place with a line among its callers.
    outermost: Option<u32>,
}

/// A place in a source file.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Origin<'o> {
    /// The path, as the compiler wrote it.
    pub path: &'o str,
    /// The line, from 1.
    pub line: u32,
    /// The column, or 0 if it is not known.
    pub column: u32,
}

impl Origins {
    /// Reads a module's text, which need not be valid.
    pub fn new(source: &[u8]) -> Self {
        match memchr::memmem::find(source, b".file") {
            Some(_) => Self::of_tree(&Tree::parse(Cow::Borrowed(source), Depth::Whole)),
            None => Self::default(),
        }
    }

    /// Reads a module that is already parsed.
    pub fn of(module: &Module) -> Self {
        Self::of_tree(&module.tree)
    }

    fn of_tree(tree: &Tree<'_>) -> Self {
        let mut origins = Self::default();
        for statement in tree.top_level() {
            if let Some(file) = statement.as_directive().and_then(|it| it.as_file()) {
                origins.files.insert(file.index.value as u32, file.path.to_string_lossy().into());
            }
            let mut latest = HashMap::new();
            for directive in statement.children().flattened().filter_map(Statement::as_directive) {
                let Some(loc) = directive.as_loc() else { continue };
                let place = origins.add(loc, &mut latest);
                origins.starts.push((directive.span().end, Some(place)));
            }
            origins.starts.push((statement.span().end, None));
        }
        origins
    }

    /// `inlined_at` names only a position. The latest `.loc` of the function with that position has the next caller.
    fn add(&mut self, loc: Loc<'_>, latest: &mut HashMap<[u32; 3], u32>) -> u32 {
        let mut push = |position, caller: Option<u32>| {
            let outermost = caller.and_then(|index| {
                let caller = self.places[index as usize];
                caller.outermost.or((caller.position[1] > 0).then_some(index))
            });
            self.places.push(Place { position, caller, outermost });
            self.places.len() as u32 - 1
        };
        let call = loc.inlining.map(|inlining| inlining.inlined_at.numbers());
        let caller = call.map(|call| *latest.entry(call).or_insert_with(|| push(call, None)));
        let place = push(loc.position.numbers(), caller);
        latest.insert(loc.position.numbers(), place);
        place
    }

    /// The origins of some offsets, which are in order: a path and a line for each.
    #[cfg(feature = "inline")]
    pub(crate) fn of_lines<'p>(lines: impl Iterator<Item = (u32, &'p str, u32)>) -> Self {
        let mut origins = Self::default();
        for (file, (offset, path, line)) in (0..).zip(lines) {
            origins.files.insert(file, path.into());
            origins.starts.push((offset, Some(file)));
            origins.places.push(Place { position: [file, line, 0], caller: None, outermost: None });
        }
        origins
    }

    /// Where the statement at this offset comes from.
    pub fn at(&self, offset: u32) -> Option<Origin<'_>> {
        self.origin(self.place_at(offset)?)
    }

    /// That place, then the call that its function is inlined at, and so on out to the function that holds it all.
    /// A place with no line is left out.
    ///
    /// ```
    /// let text = ".file 1 \"a.cu\"  .entry k { .loc 1 30 1  .loc 1 20 1, function_name f, inlined_at 1 30 1
    ///             .loc 1 10 1, function_name g, inlined_at 1 20 1  trap; }";
    /// let origins = ptxkit::check::Origins::new(text.as_bytes());
    /// let lines = origins.chain_at(text.find("trap").unwrap() as u32).map(|it| it.line);
    /// assert_eq!(Vec::from_iter(lines), [10, 20, 30]);
    /// ```
    pub fn chain_at(&self, offset: u32) -> impl Iterator<Item = Origin<'_>> + Clone {
        let caller = |place: &&Place| Some(&self.places[place.caller? as usize]);
        core::iter::successors(self.place_at(offset), caller).filter_map(|place| self.origin(place))
    }

    /// The last of [`Self::chain_at`], in constant time: the line of the function that holds it all.
    pub fn outermost_at(&self, offset: u32) -> Option<Origin<'_>> {
        let place = self.place_at(offset)?;
        self.origin(place.outermost.map_or(place, |index| &self.places[index as usize]))
    }

    fn place_at(&self, offset: u32) -> Option<&Place> {
        let earlier = &self.starts[..self.starts.partition_point(|&(start, _)| start <= offset)];
        Some(&self.places[earlier.last()?.1? as usize])
    }

    fn origin(&self, place: &Place) -> Option<Origin<'_>> {
        let [file, line, column] = place.position;
        Some(Origin { path: self.files.get(&file).filter(|_| line > 0)?, line, column })
    }
}

impl fmt::Display for Origin<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}", self.path, self.line)?;
        if self.column > 0 { write!(formatter, ":{}", self.column) } else { Ok(()) }
    }
}
