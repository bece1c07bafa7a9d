//! Remembers the declarations that were faultless. Compilers repeat the same few, under other names, by the thousand.

use hashbrown::HashMap;

use super::variable::Place;
use crate::{Span, abi::Layout, check::findings::Findings, fast_paths::FastPath, syntax::Variable};

/// It serves one module under one header, and is asked in source order, so that the first use of a feature is noted.
pub(in crate::check) struct ValidDeclarations<'m> {
    source: &'m [u8],
    /// By the text before the first name, the text after it, and the place.
    layouts: HashMap<(&'m [u8], &'m [u8], Place), Layout>,
}

impl<'m> ValidDeclarations<'m> {
    pub fn new(source: &'m [u8]) -> Self {
        Self { source, layouts: HashMap::new() }
    }

    pub fn clear(&mut self) {
        self.layouts.clear();
    }

    /// Runs `rules`, unless a like declaration has passed them. It gives the layout of
    /// the declaration's first variable.
    #[inline]
    pub fn check(
        &mut self,
        first: Variable<'_>,
        place: Place,
        found: &mut Findings,
        rules: impl FnOnce(&mut Findings),
    ) -> Layout {
        let (whole, name) = (first.declaration().span(), first.name().span());
        let text = |start, end| &self.source[Span::new(start, end).range()];
        let key = (text(whole.start, name.start), text(name.end, whole.end), place);
        // A rule refuses the name `_`, so a name of one byte is always checked.
        if let Some(&layout) = self.layouts.get(&key).filter(|_| name.len() > 1) {
            return layout;
        }
        let (known, layout) = (found.diagnostics.len(), first.layout());
        rules(found);
        if found.diagnostics.len() == known && FastPath::SkipStatements.is_on() {
            self.layouts.insert(key, layout);
        }
        layout
    }
}
