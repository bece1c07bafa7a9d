//! Control-flow graphs as pictures.

mod dot;
mod lanes;
mod svg;

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};

use super::{BlockId, Cfg, EdgeKind, Loops};
use crate::{Module, syntax::StatementId};

/// Draws the graphs of some of a module's functions. It needs the `draw` feature.
#[derive(Clone, Copy, Debug)]
pub struct Drawing<'a> {
    module: &'a Module,
    graphs: &'a [Cfg],
    is_whole: bool,
}

/// A block's edges to one other block, as one arrow.
struct Arrow {
    to: BlockId,
    kind: EdgeKind,
    is_back_edge: bool,
    /// Whether it goes to the next block and needs no label.
    is_straight: bool,
    label: String,
}

impl<'a> Drawing<'a> {
    /// Longer blocks lose their middle, and longer lines their end.
    const MOST_LINES: usize = 24;
    const MOST_COLUMNS: usize = 80;
    const MOST_LABEL_COLUMNS: usize = 16;

    /// A drawing in which long blocks and lines are cut short, with a mark that says so.
    pub fn new(module: &'a Module, graphs: &'a [Cfg]) -> Self {
        Self { module, graphs, is_whole: false }
    }

    /// Shows every instruction in full.
    #[must_use]
    pub fn whole(self) -> Self {
        Self { is_whole: true, ..self }
    }

    fn title(self, cfg: &Cfg) -> String {
        let name = String::from_utf8_lossy(self.module.text(cfg.name_span())).into_owned();
        #[cfg(feature = "demangle")]
        let name = crate::demangle(&name).unwrap_or(name);
        // XML has no way to write the last two.
        let is_unfit = |it: char| it.is_control() || matches!(it, '\u{FFFE}' | '\u{FFFF}');
        self.fitted(name.replace(is_unfit, "\u{FFFD}"), Self::MOST_COLUMNS)
    }

    /// Such as `B3 $L__BB0_2 (loop header)`.
    fn heading(self, cfg: &Cfg, loops: &Loops, block: BlockId) -> String {
        let mut heading = format!("B{}", block.0);
        if let Some(label) = cfg.label(block) {
            heading = format!("{heading} {}", self.line(label).trim_end_matches([':', ' ']));
        }
        let is_header = loops.innermost(block).is_some_and(|id| loops.get(id).header == block);
        let notes = [(block == Cfg::ENTRY).then_some("entry"), is_header.then_some("loop header")];
        let notes: Vec<_> =
            notes.into_iter().chain([cfg.exit(block).map(|exit| exit.name())]).flatten().collect();
        if notes.is_empty() { heading } else { format!("{heading} ({})", notes.join(", ")) }
    }

    fn lines(self, cfg: &Cfg, block: BlockId) -> Vec<String> {
        let all = cfg.instructions(block);
        if self.is_whole || all.len() <= Self::MOST_LINES {
            return all.iter().map(|&id| self.line(id)).collect();
        }
        let shown = Self::MOST_LINES / 2 - 1;
        let mut lines: Vec<_> =
            all[..shown].iter().chain(&all[all.len() - shown..]).map(|&id| self.line(id)).collect();
        lines.insert(shown, format!("… {} more instructions", all.len() - 2 * shown));
        lines
    }

    fn line(self, statement: StatementId) -> String {
        self.fitted(self.module.statement(statement).tokens().to_line(), Self::MOST_COLUMNS)
    }

    fn fitted(self, mut line: String, columns: usize) -> String {
        if line.len() > columns
            && !self.is_whole
            && let Some((end, _)) = line.char_indices().nth(columns)
        {
            line.replace_range(end.., "…");
        }
        line
    }

    fn arrows(self, cfg: &Cfg, loops: &Loops, block: BlockId) -> Vec<Arrow> {
        let last = cfg
            .instructions(block)
            .last()
            .and_then(|&id| self.module.statement(id).as_instruction());
        let guard = last.and_then(|last| last.guard()).map(|guard| {
            format!(
                "{}{}",
                if guard.is_negated { "!" } else { "" },
                guard.predicate.tokens().to_line()
            )
        });
        let mut edges = cfg.edges_from(block).to_vec();
        edges.sort_by_key(|edge| (edge.kind == EdgeKind::Next, edge.to));
        let same = edges.chunk_by(|a, b| a.to == b.to && b.kind != EdgeKind::Next);
        same.map(|edges| {
            let (to, kind) = (edges[0].to, edges[0].kind);
            let cases = edges.iter().filter_map(|it| {
                if let EdgeKind::Case(index) = it.kind { Some(index.to_string()) } else { None }
            });
            let label = match kind {
                EdgeKind::Taken => guard.clone().unwrap_or_default(),
                _ => cases.collect::<Vec<_>>().join(","),
            };
            let is_straight = label.is_empty() && to.index() == block.index() + 1;
            Arrow {
                to,
                kind,
                is_straight,
                is_back_edge: loops.is_back_edge(block, to),
                label: self.fitted(label, Self::MOST_LABEL_COLUMNS),
            }
        })
        .collect()
    }
}

impl Arrow {
    fn color(&self) -> &'static str {
        match self.kind {
            _ if self.is_back_edge => "#c62828",
            EdgeKind::Next => "#555555",
            EdgeKind::Taken => "#2e7d32",
            EdgeKind::Jump | EdgeKind::Case(_) => "#1565c0",
        }
    }
}

/// The deeper in loops, the darker.
fn fill(depth: u32) -> &'static str {
    ["#f6f8fa", "#fff8dc", "#ffecb3", "#ffd9a0"][depth.min(3) as usize]
}
