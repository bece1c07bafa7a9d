//! Finds functions and variables by the names that people know them by.

use alloc::{format, string::String, vec::Vec};
use core::fmt;

use hashbrown::HashMap;

#[cfg(feature = "demangle")]
use super::source_names::SourceNames;
use crate::{
    Module,
    diagnostic::{nearest, quote},
    syntax::Function,
};

/// A name that nothing in the module has.
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct UnknownName {
    /// The name that was asked for.
    pub name: String,
    /// The nearest one that the module has.
    pub suggestion: Option<String>,
}

impl Module {
    /// The definitions of the functions with this symbol or, with the `demangle` feature, this source name.
    ///
    /// A source name may leave out the parameters, template arguments and namespaces, and then gives every overload
    /// and instance. Each call reads all the symbols.
    pub fn find_functions(&self, name: &str) -> Result<Vec<Function<'_>>, UnknownName> {
        let definitions: Vec<_> = self.functions().filter(|it| it.is_definition()).collect();
        let symbols = SymbolIndex::new(definitions.iter().map(|it| it.name().as_str()).collect());
        Ok(symbols.find(name)?.into_iter().map(|index| definitions[index]).collect())
    }
}

/// From names to the indices of the symbols that they mean.
#[derive(Debug)]
pub(super) struct SymbolIndex<'m> {
    symbols: Vec<&'m str>,
    exact: HashMap<&'m str, usize>,
    /// It is filled when a name is first no symbol.
    #[cfg(feature = "demangle")]
    source_names: once_cell::race::OnceBox<SourceNames>,
}

impl<'m> SymbolIndex<'m> {
    pub fn new(symbols: Vec<&'m str>) -> Self {
        let exact =
            symbols.iter().enumerate().rev().map(|(index, &symbol)| (symbol, index)).collect();
        Self {
            symbols,
            exact,
            #[cfg(feature = "demangle")]
            source_names: Default::default(),
        }
    }

    /// A symbol means only itself.
    pub fn find(&self, name: &str) -> Result<Vec<usize>, UnknownName> {
        if let Some(&index) = self.exact.get(name) {
            return Ok([index].into());
        }
        #[cfg(feature = "demangle")]
        {
            let names = self.source_names.get_or_init(|| SourceNames::new(&self.symbols).into());
            let found: Vec<_> = names
                .candidates(name)
                .filter(|&it| crate::is_called(self.symbols[it], name))
                .collect();
            if !found.is_empty() {
                return Ok(found);
            }
        }
        #[cfg_attr(not(feature = "demangle"), expect(unused_mut))]
        let mut known: Vec<String> = self.symbols.iter().map(|&symbol| symbol.into()).collect();
        #[cfg(feature = "demangle")]
        known.extend(self.symbols.iter().flat_map(|symbol| source_names(symbol)).flatten());
        let known = || known.iter().map(String::as_str);
        let suggestion =
            nearest(name.as_bytes(), known()).or_else(|| most_alike(name, &mut known()));
        Err(UnknownName { name: name.into(), suggestion: suggestion.map(String::from) })
    }
}

/// `ns::f<int>(int)`, `ns::f<int>`, `ns::f` and `f`.
#[cfg(feature = "demangle")]
fn source_names(symbol: &str) -> Option<[String; 4]> {
    let name = crate::demangle_name(symbol)?;
    let path = name.split('<').next()?;
    Some([crate::demangle(symbol)?, name.clone(), path.into(), path.rsplit("::").next()?.into()])
}

/// The shortest name that holds this one, or else the one that starts most like it.
fn most_alike<'a>(name: &str, known: &mut dyn Iterator<Item = &'a str>) -> Option<&'a str> {
    let shared = |other: &str| match other.contains(name) {
        true => usize::MAX,
        false => name.bytes().zip(other.bytes()).take_while(|(a, b)| a == b).count(),
    };
    let best = known.map(|other| (shared(other), usize::MAX - other.len(), other)).max()?;
    (best.0 >= 3).then_some(best.2)
}

impl fmt::Display for UnknownName {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let advice = self
            .suggestion
            .as_ref()
            .map(|it| format!("; did you mean `{}`?", it.replace(char::is_control, "")));
        write!(
            formatter,
            "the module defines no {}{}",
            quote(self.name.as_bytes()),
            advice.unwrap_or_default()
        )
    }
}

impl core::error::Error for UnknownName {}
