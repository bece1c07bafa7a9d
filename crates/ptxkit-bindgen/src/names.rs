//! Turns PTX names into distinct, valid identifiers.

use std::{
    collections::{HashMap, HashSet},
    sync::LazyLock,
};

use heck::ToSnakeCase;

/// What the module calls a function or a variable.
pub struct Symbol {
    pub name: String,
    pub demangled: Option<String>,
    /// Whether another module may define it too.
    pub is_weak: bool,
}

/// Template arguments that would make an identifier longer than this are left out of it.
const LONGEST_WITH_ARGUMENTS: usize = 60;

/// The keywords of C and C++, and the lower-case macros of common headers and compilers.
const C_WORDS: &str = "alignas alignof and and_eq asm auto bitand bitor bool break case catch char class co_await \
    co_return co_yield compl complex concept const const_cast consteval constexpr constinit continue \
    contract_assert decltype default defined delete dim3 do double dynamic_cast else enum errno explicit \
    export extern false far float for friend goto i386 if imaginary import inline int interface linux long \
    math_errhandling mutable namespace near new noexcept noreturn not not_eq nullptr operator or or_eq private \
    protected public register reinterpret_cast requires restrict return short signed sizeof small static \
    static_assert static_cast stderr stdin stdout struct switch template this thread_local throw true try \
    typedef typeid typename typeof typeof_unqual union unix unsigned using virtual void volatile while xor xor_eq";

/// The keywords of Rust, and the three names that clippy refuses.
const RUST_WORDS: &str = "abstract as async await become box break const continue crate do dyn else enum extern \
    false final fn for gen if impl in let loop macro match mod move mut override priv pub ref return self static \
    struct super trait true try type typeof unsafe unsized use virtual where while yield foo baz quux";

pub fn is_reserved_in_c(name: &str) -> bool {
    // A parameter called `uint32_t` would hide the type from those that follow it.
    name.ends_with("_t") || is_c_word(name)
}

pub fn is_c_word(name: &str) -> bool {
    static WORDS: LazyLock<HashSet<&str>> = LazyLock::new(|| C_WORDS.split(' ').collect());
    WORDS.contains(name)
}

pub fn is_reserved_in_rust(name: &str) -> bool {
    RUST_WORDS.split(' ').any(|word| word == name)
}

/// An identifier's ending for each symbol. It follows a prefix, so none is reserved.
pub fn endings<'a>(
    symbols: impl Iterator<Item = &'a Symbol>,
    spell: fn(&str) -> String,
) -> Vec<String> {
    Scope::new(|_| false, &[]).symbols(symbols, spell)
}

/// Hands out identifiers that are not reserved, and differ from each other.
pub struct Scope {
    is_reserved: fn(&str) -> bool,
    taken: HashSet<String>,
    /// The last number that was tried after each name.
    numbers: HashMap<String, u64>,
}

impl Scope {
    /// A scope in which the generated code already uses the names `taken`.
    pub fn new(is_reserved: fn(&str) -> bool, taken: &[&str]) -> Self {
        let taken = taken.iter().map(|&name| name.to_owned()).collect();
        Self { is_reserved, taken, numbers: HashMap::new() }
    }

    /// Takes exactly this name, if it is free.
    pub fn take(&mut self, name: &str) -> bool {
        !(self.is_reserved)(name) && self.taken.insert(name.to_owned())
    }

    /// Takes this name, or else `name_` for a reserved one, or else `name_2` and so on.
    pub fn take_like(&mut self, name: &str) -> String {
        let mut candidate =
            if (self.is_reserved)(name) { format!("{name}_") } else { name.to_owned() };
        while !self.take(&candidate) {
            let number = self.numbers.entry(name.to_owned()).or_insert(1);
            *number += 1;
            candidate = format!("{name}_{number}");
        }
        candidate
    }

    /// An identifier for each pair of a PTX name and the spelling that it would like.
    ///
    /// Names that need no change go first, so that `a$b` does not take `a_b` from its owner.
    fn take_each<'a>(&mut self, wishes: impl Iterator<Item = (&'a str, String)>) -> Vec<String> {
        let first: Vec<_> =
            wishes.map(|(name, wish)| (name == wish && self.take(name), wish)).collect();
        first
            .into_iter()
            .map(|(has_it, wish)| if has_it { wish } else { self.take_like(&wish) })
            .collect()
    }

    /// An identifier for each symbol, from its name in the source language, as `spell` writes that.
    pub fn symbols<'a>(
        mut self,
        symbols: impl Iterator<Item = &'a Symbol>,
        spell: fn(&str) -> String,
    ) -> Vec<String> {
        self.take_each(symbols.map(|it| (it.name.as_str(), spell(&source_name(&it.name)))))
    }

    /// An identifier for each parameter.
    pub fn parameters<'a>(mut self, names: impl Iterator<Item = &'a str>) -> Vec<String> {
        self.take_each(names.map(|name| (name, name.to_owned())))
    }
}

/// Keeps the case of a name that follows a prefix.
pub fn as_written(name: &str) -> String {
    name.to_owned()
}

/// For a name that stands alone, where capitals would risk a macro in C and a warning in Rust.
pub fn snake_case(name: &str) -> String {
    name.to_snake_case()
}

/// What a module's identifiers start with.
pub fn module_name(name: &str) -> String {
    starting_with_letter(words(name), "ptx")
}

/// The part of a parameter's name that does not repeat its function's, in snake case.
pub fn parameter_name(function: &str, name: &str, index: usize) -> String {
    let name = name.strip_prefix("__cudaparm_").unwrap_or(name);
    let own = name.strip_prefix(function).and_then(|rest| rest.strip_prefix('_')).unwrap_or(name);
    match snake_case(&words(own)) {
        name if name.is_empty() => format!("param_{index}"),
        name => starting_with_letter(name, "param"),
    }
}

/// The name that a symbol had in its source language, as an identifier.
pub fn source_name(symbol: &str) -> String {
    let Some(name) = ptxkit::demangle_name(symbol) else {
        return starting_with_letter(words(symbol), "unnamed");
    };
    // nvcc puts what is internal to a file in a namespace whose name holds a hash.
    let inner = name.strip_prefix("_INTERNAL_").and_then(|rest| Some(rest.split_once("::")?.1));
    let name = inner.unwrap_or(&name).replace("(anonymous namespace)", "");
    let whole = Some(words(&name)).filter(|whole| whole.len() <= LONGEST_WITH_ARGUMENTS);
    let without_arguments = || words(name.split('<').next().unwrap_or_default());
    starting_with_letter(whole.unwrap_or_else(without_arguments), "unnamed")
}

/// The runs of ASCII letters and digits, joined by single underscores.
fn words(text: &str) -> String {
    let words = text.split(|it: char| !it.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("_")
}

fn starting_with_letter(name: String, prefix: &str) -> String {
    match name.bytes().next() {
        None => prefix.to_owned(),
        Some(b'0'..=b'9') => format!("{prefix}_{name}"),
        Some(_) => name,
    }
}
