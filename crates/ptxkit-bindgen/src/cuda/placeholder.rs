//! The identifiers of placeholders.
//!
//! A placeholder has its symbol's own name, so that CUDA code can refer to it. Where nvcc would refuse that name,
//! or the host's linker would mistake it for one of the C library's, it takes the module's name as a prefix.

use std::{collections::HashSet, sync::LazyLock};

use crate::{
    interface::Interface,
    names::{self, Scope, Symbol},
};

/// The placeholder of each kernel, device function and variable of an interface.
pub struct Placeholders {
    pub kernels: Vec<String>,
    pub device_functions: Vec<String>,
    pub variables: Vec<String>,
}

impl Placeholders {
    /// `used` are the identifiers that the rest of the generated code defines.
    pub fn new(interface: &Interface<'_>, used: &[&str]) -> Self {
        let functions = interface.kernels.iter().chain(&interface.device_functions);
        let functions = functions.map(|it| (&it.symbol, true));
        // A weak variable, such as a table of virtual functions, often has a namesake on the host.
        // An internal one may have a namesake in any other file.
        let variables = interface
            .variables
            .iter()
            .map(|it| (&it.symbol, !it.symbol.is_weak && !it.is_internal));
        let mut scope = Scope::new(is_reserved, used);
        let symbols = functions.chain(variables);
        let first: Vec<_> =
            symbols.map(|(it, may_keep)| (it, may_keep && scope.take(&it.name))).collect();
        let mut all = first.into_iter().map(|(Symbol { name, .. }, has_own)| match has_own {
            true => name.clone(),
            false => {
                scope.take_like(&format!("{}_{}", prefix(interface.name), names::source_name(name)))
            }
        });
        Self {
            kernels: all.by_ref().take(interface.kernels.len()).collect(),
            device_functions: all.by_ref().take(interface.device_functions.len()).collect(),
            variables: all.collect(),
        }
    }
}

/// Every name that starts like the toolkit's is reserved, so such a module's name will not do.
fn prefix(module: &str) -> String {
    if is_toolkit_name(&format!("{module}_")) { format!("ptx_{module}") } else { module.to_owned() }
}

fn is_reserved(name: &str) -> bool {
    static TAKEN: LazyLock<HashSet<&str>> = LazyLock::new(|| {
        let lines = include_str!("taken_names.txt").lines().filter(|line| !line.starts_with('#'));
        lines.flat_map(str::split_ascii_whitespace).collect()
    });
    let is_the_compilers = match name.as_bytes() {
        [b'_', b'Z' | b'R', ..] => false,
        [b'_', second, ..] => *second == b'_' || second.is_ascii_uppercase(),
        _ => false,
    };
    is_the_compilers
        || is_toolkit_name(name)
        || name.contains(['$', '%'])
        || name == "main"
        || names::is_c_word(name)
        || TAKEN.contains(name)
}

fn is_toolkit_name(name: &str) -> bool {
    let is_runtime_name =
        name.strip_prefix("cuda").is_some_and(|it| it.starts_with(char::is_uppercase));
    is_runtime_name || name.starts_with("CU_") || name.starts_with("CUDA")
}
