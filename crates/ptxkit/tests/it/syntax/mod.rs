//! The parser, its views, the outline and the formatter.

mod constants;
mod errors;
mod format;
mod outline;
mod properties;
mod views;

use ptxkit::{Module, print::walk_tree};

const EVERY_SYNTAX: &str = include_str!("../../data/syntax.ptx");

fn parse(text: &str) -> Module {
    Module::parse(text).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap()
}

fn tree(module: &Module) -> String {
    let mut lines = String::new();
    walk_tree(module, &mut |node| {
        let text =
            node.text.map_or(String::new(), |text| format!(" {}", String::from_utf8_lossy(text)));
        lines += &format!("{}{}{text}\n", "  ".repeat(node.depth), node.kind);
    });
    lines
}
