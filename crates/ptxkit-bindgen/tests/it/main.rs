//! Generates bindings, and runs those for C on a recording driver.
//!
//! `cargo xtask bindings` builds the same sample against the real headers, nvcc and cudarc.

#[cfg(unix)]
mod recorded;
mod text;

use ptxkit_bindgen::{Bindings, Error, Language, Module};

fn try_generate(declarations: &str, language: Language) -> Result<String, Error> {
    let module = Module::parse_tolerant(format!(
        ".version 8.3\n.target sm_80\n.address_size 64\n{declarations}"
    ));
    Bindings::new(&module, "m").generate(language)
}

/// The bindings of a module with these declarations, on one line and with single spaces.
fn generate(declarations: &str, language: Language) -> String {
    let source = try_generate(declarations, language).unwrap();
    source.split_whitespace().collect::<Vec<_>>().join(" ")
}
