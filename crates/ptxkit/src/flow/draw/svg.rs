//! SVG, laid out without Graphviz.
//!
//! A function is one column of blocks in source order, so it reads like its listing however large it is. Jumps ahead
//! run down its right side, and jumps back run up its left. All the jumps to one block from one side share a line.

use alloc::{collections::BTreeMap, format, string::String, vec::Vec};
use core::fmt::{self, Write};

use super::{Arrow, Drawing, fill, lanes};
use crate::flow::{BlockId, Cfg, EdgeKind};

// All lengths are in pixels.
const LINE: usize = 16;
const PADDING: usize = 8;
const GAP: usize = 24;
const LANE: usize = 14;
const INDENT: usize = 12;
const MARGIN: usize = 20;

/// Monospaced fonts are 0.6 times as wide as their size, which is 12.
fn text_width(text: &str) -> usize {
    (text.chars().count() * 73).div_ceil(10)
}

/// A block, placed in its column.
struct Card {
    heading: String,
    lines: Vec<String>,
    arrows: Vec<Arrow>,
    depth: u32,
    top: usize,
}

impl Card {
    fn left(&self) -> usize {
        self.depth.min(6) as usize * INDENT
    }

    fn bottom(&self) -> usize {
        self.top + (self.lines.len() + 1) * LINE + PADDING * 3 / 2
    }

    fn width(&self) -> usize {
        self.lines.iter().chain([&self.heading]).map(|line| text_width(line)).max().unwrap_or(0)
            + 2 * PADDING
    }

    /// Arrows arrive beside the heading, and leave beside the last instruction.
    fn arrival(&self) -> usize {
        self.top + (LINE + PADDING / 2) / 2
    }

    fn departure(&self) -> usize {
        self.bottom() - (LINE + PADDING) / 2
    }
}

impl Drawing<'_> {
    /// One SVG picture, with the functions below each other.
    pub fn to_svg(self) -> String {
        let (mut body, mut width, mut height) = (String::new(), 0, MARGIN);
        for cfg in self.graphs {
            let (function_width, function_height) =
                self.write_function(&mut body, cfg, height).unwrap_or_default();
            (width, height) = (width.max(function_width), height + function_height + MARGIN);
        }
        let width = width + 2 * MARGIN;
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
             font-family=\"DejaVu Sans Mono, Menlo, Consolas, monospace\" font-size=\"12\">\n\
             <rect width=\"{width}\" height=\"{height}\" fill=\"white\"/>\n{body}</svg>\n"
        )
    }

    /// Returns its width and height.
    fn write_function(
        self,
        out: &mut String,
        cfg: &Cfg,
        top: usize,
    ) -> Result<(usize, usize), fmt::Error> {
        let (title, cards) = (self.title(cfg), self.cards(cfg));
        let column = cards.iter().map(|card| card.left() + card.width()).max().unwrap_or(0);
        let (back, ahead) =
            (Side::new(&cards, Direction::Back), Side::new(&cards, Direction::Ahead));
        let (left, right) = (MARGIN + back.width(), MARGIN + back.width() + column);
        writeln!(out, "<g transform=\"translate(0 {top})\">")?;
        writeln!(
            out,
            "<text x=\"{left}\" y=\"{LINE}\" font-weight=\"bold\">{}</text>",
            escaped(&title)
        )?;
        for card in &cards {
            write_card(out, card, left + card.left(), right)?;
        }
        back.write(out, &cards, left, &|card| left + card.left())?;
        ahead.write(out, &cards, right, &|_| right)?;
        writeln!(out, "</g>")?;
        let width = back.width() + text_width(&title).max(column + ahead.width());
        Ok((width, cards.last().map_or(0, Card::bottom)))
    }

    fn cards(self, cfg: &Cfg) -> Vec<Card> {
        let (loops, mut top) = (cfg.loops(), LINE + PADDING);
        let card = |block| {
            let (heading, arrows) =
                (self.heading(cfg, &loops, block), self.arrows(cfg, &loops, block));
            let card = Card {
                heading,
                lines: self.lines(cfg, block),
                arrows,
                depth: loops.depth(block),
                top,
            };
            top = card.bottom() + GAP;
            card
        };
        cfg.blocks().map(card).collect()
    }
}

fn write_card(out: &mut String, card: &Card, left: usize, right: usize) -> fmt::Result {
    let (top, bottom, x) = (card.top, card.bottom(), left + PADDING);
    let (width, height, fill) = (right - left, bottom - top, fill(card.depth));
    writeln!(
        out,
        "<rect x=\"{left}\" y=\"{top}\" width=\"{width}\" height=\"{height}\" rx=\"4\" fill=\"{fill}\" stroke=\"#888888\"/>"
    )?;
    writeln!(
        out,
        "<text x=\"{x}\" y=\"{}\" font-weight=\"bold\">{}</text>",
        top + LINE,
        escaped(&card.heading)
    )?;
    for (index, line) in card.lines.iter().enumerate() {
        writeln!(
            out,
            "<text x=\"{x}\" y=\"{}\">{}</text>",
            top + (index + 2) * LINE + PADDING / 2,
            escaped(line)
        )?;
    }
    for arrow in card.arrows.iter().filter(|arrow| arrow.is_straight) {
        let middle = (left + right) / 2;
        write_line(out, format_args!("M{middle} {bottom}v{}", GAP - 6), arrow.color())?;
        writeln!(
            out,
            "<path d=\"M{middle} {}l-4 -8h8z\" fill=\"{}\"/>",
            bottom + GAP,
            arrow.color()
        )?;
    }
    Ok(())
}

fn write_line(out: &mut String, path: fmt::Arguments<'_>, color: &str) -> fmt::Result {
    writeln!(out, "<path d=\"{path}\" fill=\"none\" stroke=\"{color}\" stroke-width=\"1.5\"/>")
}

#[derive(Clone, Copy, PartialEq)]
enum Direction {
    Back,
    Ahead,
}

/// The jumps on one side of a column.
struct Side<'c> {
    direction: Direction,
    /// By the block that they go to.
    jumps: BTreeMap<BlockId, Vec<(&'c Card, &'c Arrow)>>,
    lanes: Vec<Option<usize>>,
    /// The room before the first lane, in which the labels stand.
    clearance: usize,
}

impl<'c> Side<'c> {
    fn new(cards: &'c [Card], direction: Direction) -> Self {
        let mut jumps: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (from, card) in cards.iter().enumerate() {
            let is_here = |arrow: &&Arrow| {
                !arrow.is_straight && (arrow.to.index() > from) == (direction == Direction::Ahead)
            };
            card.arrows
                .iter()
                .filter(is_here)
                .for_each(|arrow| jumps.entry(arrow.to).or_default().push((card, arrow)));
        }
        let runs = jumps.iter().map(|(to, jumps)| match direction {
            Direction::Ahead => (jumps[0].0.departure(), cards[to.index()].arrival()),
            Direction::Back => (cards[to.index()].arrival(), jumps[jumps.len() - 1].0.departure()),
        });
        let lanes = lanes::assign(&runs.collect::<Vec<_>>());
        let labels =
            jumps.values().flatten().map(|(_, arrow)| text_width(&arrow.label) + 2 * PADDING);
        Self { direction, lanes, clearance: labels.max().unwrap_or(0).max(GAP), jumps }
    }

    fn width(&self) -> usize {
        self.lanes.iter().map(|lane| self.clearance + lane.unwrap_or(0) * LANE).max().unwrap_or(0)
    }

    /// `border` is that of the column, and `edge` gives that of a card.
    fn write(
        &self,
        out: &mut String,
        cards: &[Card],
        border: usize,
        edge: &dyn Fn(&Card) -> usize,
    ) -> fmt::Result {
        let (sign, anchor) =
            if self.direction == Direction::Ahead { (1, "start") } else { (-1, "end") };
        let beyond = |x: usize, distance: usize| x.saturating_add_signed(sign * distance as isize);
        for ((to, jumps), lane) in self.jumps.iter().zip(&self.lanes) {
            let (x, y) = (edge(&cards[to.index()]), cards[to.index()].arrival());
            for (card, arrow) in jumps {
                let (start, departure, color) = (edge(card), card.departure(), arrow.color());
                let turn =
                    beyond(border, lane.map_or(GAP / 2, |lane| self.clearance + lane * LANE));
                match lane {
                    Some(_) => write_line(
                        out,
                        format_args!("M{start} {departure}H{turn}V{y}H{}", beyond(x, 6)),
                        color,
                    )?,
                    // The branch names its label, so two stubs are enough to follow it.
                    None => write_line(
                        out,
                        format_args!("M{start} {departure}H{turn}M{turn} {y}H{}", beyond(x, 6)),
                        color,
                    )?,
                }
                writeln!(out, "<path d=\"M{x} {y}l{} -4v8z\" fill=\"{color}\"/>", sign * 8)?;
                // The cases of one branch leave together, so they are told apart where they arrive.
                let (x, y) = if matches!(arrow.kind, EdgeKind::Case(_)) {
                    (x, y - 2)
                } else {
                    (start, departure)
                };
                if !arrow.label.is_empty() {
                    let (x, y, label) = (beyond(x, PADDING), y - 4, escaped(&arrow.label));
                    writeln!(
                        out,
                        "<text x=\"{x}\" y=\"{y}\" text-anchor=\"{anchor}\" fill=\"{color}\">{label}</text>"
                    )?;
                }
            }
        }
        Ok(())
    }
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
