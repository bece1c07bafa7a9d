//! Formatted text parses to the same tokens and comments, and a second run changes nothing.

#![no_main]

use ptxkit::{Module, print::format, syntax::Token};

fn words(module: &Module) -> Vec<Vec<u8>> {
    let spelling = |token: Token| {
        let counts = |byte: &u8| !token.kind.is_comment() || !byte.is_ascii_whitespace();
        module.text(token.span).iter().copied().filter(counts).collect()
    };
    module.tokens().map(spelling).collect()
}

libfuzzer_sys::fuzz_target!(|source: &[u8]| {
    let Ok(module) = Module::parse(source) else { return };
    let formatted = Module::parse(format(&module).unwrap()).unwrap();
    assert_eq!(words(&formatted), words(&module));
    assert_eq!(
        format(&formatted).unwrap().escape_ascii().to_string(),
        formatted.source().escape_ascii().to_string()
    );
});
