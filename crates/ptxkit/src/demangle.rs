//! The source-level names behind C++ and Rust symbols.

use alloc::{format, string::String};

/// The name that a C++ or Rust compiler mangled into this one, if it did. It needs the `demangle` feature.
///
/// ```
/// assert_eq!(ptxkit::demangle("_Z5scalePfi").unwrap(), "scale(float*, int)");
/// assert_eq!(ptxkit::demangle("scale"), None);
/// ```
pub fn demangle(name: &str) -> Option<String> {
    // Rust's older scheme is a subset of C++'s, told apart by its hash.
    let has_rust_hash = name
        .len()
        .checked_sub("17h0123456789abcdefE".len())
        .and_then(|at| name.get(at..))
        .is_some_and(|end| end.starts_with("17h"));
    if (has_rust_hash || name.starts_with("_R"))
        && let Ok(rust) = rustc_demangle::try_demangle(name)
    {
        return Some(format!("{rust:#}"));
    }
    let symbol = cpp_demangle::Symbol::new(name).ok().filter(|_| name.starts_with("_Z"))?;
    let mut text = Capped(String::new());
    symbol
        .structured_demangle(&mut text, &cpp_demangle::DemangleOptions::default())
        .ok()
        .map(|()| text.0)
}

/// Substitutions let a short symbol stand for an exponentially long name.
struct Capped(String);

impl core::fmt::Write for Capped {
    fn write_str(&mut self, text: &str) -> core::fmt::Result {
        const LONGEST: usize = 1 << 16;
        if self.0.len() + text.len() > LONGEST {
            Err(core::fmt::Error)
        } else {
            self.0.write_str(text)
        }
    }
}
