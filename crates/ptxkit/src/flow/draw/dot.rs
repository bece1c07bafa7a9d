//! The language of Graphviz.

use alloc::{borrow::Cow, string::String};
use core::fmt::{self, Write};

use super::{Drawing, fill};

impl Drawing<'_> {
    /// One Graphviz `digraph`, with a cluster for each function.
    pub fn to_dot(self) -> String {
        let mut dot = String::new();
        _ = self.write_dot(&mut dot);
        dot
    }

    fn write_dot(self, out: &mut String) -> fmt::Result {
        writeln!(out, "digraph cfg {{\n  fontname=\"monospace\";")?;
        writeln!(out, "  node [shape=box, style=filled, fontname=\"monospace\", fontsize=10];")?;
        writeln!(out, "  edge [fontname=\"monospace\", fontsize=10];")?;
        for (function, cfg) in self.graphs.iter().enumerate() {
            let loops = cfg.loops();
            writeln!(
                out,
                "  subgraph cluster_{function} {{\n    label=\"{}\";",
                escaped(&self.title(cfg))
            )?;
            for block in cfg.blocks() {
                write!(
                    out,
                    "    f{function}_b{} [label=\"{}\\l",
                    block.0,
                    escaped(&self.heading(cfg, &loops, block))
                )?;
                self.lines(cfg, block)
                    .iter()
                    .try_for_each(|line| write!(out, "  {}\\l", escaped(line)))?;
                writeln!(out, "\", fillcolor=\"{}\"];", fill(loops.depth(block)))?;
            }
            for block in cfg.blocks() {
                for arrow in self.arrows(cfg, &loops, block) {
                    write!(out, "    f{function}_b{} -> f{function}_b{}", block.0, arrow.to.0)?;
                    writeln!(
                        out,
                        " [label=\"{}\", color=\"{}\"];",
                        escaped(&arrow.label),
                        arrow.color()
                    )?;
                }
            }
            writeln!(out, "  }}")?;
        }
        writeln!(out, "}}")
    }
}

/// Graphviz reads entities even in a plain string.
fn escaped(text: &str) -> Cow<'_, str> {
    match memchr::memchr3(b'\\', b'"', b'&', text.as_bytes()) {
        None => text.into(),
        _ => text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;").into(),
    }
}
