//! Finds functions and variables by the names that people know them by.

use alloc::{format, string::String, vec::Vec};
use core::fmt;

use hashbrown::HashSet;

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
    /// and instance.
    pub fn find_functions(&self, name: &str) -> Result<Vec<Function<'_>>, UnknownName> {
        let defined = self.functions().filter(|function| function.is_definition());
        let symbols: Vec<_> = defined.clone().map(|function| function.name().as_str()).collect();
        let found: HashSet<usize> = find(&symbols, name)?.into_iter().collect();
        Ok(defined
            .enumerate()
            .filter(|(index, _)| found.contains(index))
            .map(|(_, function)| function)
            .collect())
    }
}

/// The indices of the symbols that a name means. A symbol means only itself.
pub(super) fn find(symbols: &[&str], name: &str) -> Result<Vec<usize>, UnknownName> {
    if let Some(index) = symbols.iter().position(|symbol| *symbol == name) {
        return Ok([index].into());
    }
    #[cfg_attr(not(feature = "demangle"), expect(unused_mut))]
    let mut known: Vec<String> = symbols.iter().map(|&symbol| symbol.into()).collect();
    #[cfg(feature = "demangle")]
    {
        let found: Vec<_> =
            (0..symbols.len()).filter(|&index| crate::is_called(symbols[index], name)).collect();
        if !found.is_empty() {
            return Ok(found);
        }
        known.extend(symbols.iter().flat_map(|symbol| source_names(symbol)).flatten());
    }
    let known = || known.iter().map(String::as_str);
    let suggestion = nearest(name.as_bytes(), known()).or_else(|| most_alike(name, &mut known()));
    Err(UnknownName { name: name.into(), suggestion: suggestion.map(String::from) })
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
