//! Layouts, initial values and host code end in a result or an error on any module that parses.

#![no_main]

use ptxkit_bindgen::{Bindings, Language, Module};

libfuzzer_sys::fuzz_target!(|source: &[u8]| {
    let Ok(module) = Module::parse(source) else { return };
    for variable in module.variables().filter(|variable| variable.layout().size_bytes < 1 << 20) {
        drop(variable.initial_bytes());
    }
    for language in Language::ALL {
        if let Ok(code) = Bindings::new(&module, "module").generate(language) {
            assert!(!code.contains(
                |character: char| character.is_control() && !matches!(character, '\n' | '\t')
            ));
        }
    }
});
