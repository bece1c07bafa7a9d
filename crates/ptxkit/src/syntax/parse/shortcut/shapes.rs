//! A cache of the records that instructions give.
//!
//! Nineteen of twenty instructions in compiler output differ from an earlier one only in the digits of their operands,
//! as `ld.u32 %r12, [%rd3+4];` does from `ld.u32 %r70, [%rd8+0];`. Those have one shape: the same mnemonic, and the
//! same nodes at the same distances.

use alloc::{vec, vec::Vec};

use crate::{
    Span,
    fast_paths::FastPath,
    syntax::{
        lanes::Lanes,
        scan::{self, Chunk},
        tree::{InstructionData, Node, NodeTag, ShapeId},
    },
};

const MOST_NODES: usize = 8;

/// With so many shapes, all are forgotten.
const MOST_SHAPES: usize = 4096;

/// How many shapes may share a hash.
const LONGEST_CHAIN: usize = 6;

/// Less text would not win back the time that it takes to learn its shapes. Tests and fuzzers bring less.
const LEAST_BYTES: usize = if cfg!(feature = "fast-path-switches") { 1 } else { 32 << 10 };

/// An index that no shape has.
const NONE: u16 = u16::MAX;

#[derive(Default)]
pub(crate) struct Shapes {
    /// By hash, the first shape of a chain. It is empty if the cache is off, and else its length is a power of two.
    chains: Vec<u16>,
    shapes: Vec<Shape>,
    /// With those that are forgotten.
    learned: usize,
}

#[repr(align(16))]
struct Shape {
    /// Each byte of a matching text is at least its `lowest`, and at most its `slack` more.
    lowest: Chunk,
    slack: Chunk,
    /// Their spans count from the start of the text.
    nodes: [Node; MOST_NODES],
    payload: u32,
    node_count: u8,
    next: u16,
}

/// Why no shape matched.
pub(super) enum Miss {
    /// The text has a shape that is not in this chain yet.
    New {
        chain: usize,
    },
    Unsuited,
}

impl Shapes {
    /// An empty cache, which is off unless this much text is worth one.
    pub(crate) fn for_text(size_bytes: usize) -> Self {
        if size_bytes < LEAST_BYTES || !FastPath::Shapes.is_on() {
            return Self::default();
        }
        let count = (size_bytes / 512).clamp(16, MOST_SHAPES);
        Self {
            chains: vec![NONE; 2 * count.next_power_of_two()],
            shapes: Vec::with_capacity(count),
            learned: 0,
        }
    }

    /// Adds the nodes of the instruction at `start`, and returns its payload and its end.
    #[inline(always)]
    pub(super) fn read(
        &self,
        source: &[u8],
        start: usize,
        nodes: &mut Vec<Node>,
    ) -> Result<(u32, usize), Miss> {
        let text = scan::chunk_at(source, start).ok_or(Miss::Unsuited)?;
        let semicolons = scan::mask(text, |bytes| bytes.is(b';'));
        if semicolons == 0 {
            return Err(Miss::Unsuited);
        }
        let chain = hash(text, semicolons) & self.chains.len().wrapping_sub(1);
        let mut index = *self.chains.get(chain).ok_or(Miss::Unsuited)?;
        while let Some(shape) = self.shapes.get(usize::from(index)) {
            if shape.matches(text) {
                // Copying all and dropping the rest takes no branch.
                let length = nodes.len() + usize::from(shape.node_count);
                nodes.extend_from_slice(&shape.nodes.map(|node| node.moved_by(start)));
                nodes.truncate(length);
                return Ok((shape.payload, start + semicolons.trailing_zeros() as usize + 1));
            }
            index = shape.next;
        }
        Err(Miss::New { chain })
    }

    /// Learns the shape of an instruction that gave these nodes, and returns its payload.
    pub(super) fn learn(
        &mut self,
        chain: usize,
        source: &[u8],
        span: Span,
        data: InstructionData,
        nodes: &[Node],
    ) -> u32 {
        if self.shapes.len() == MOST_SHAPES {
            self.shapes.clear();
            self.chains.fill(NONE);
        }
        let next = |&index: &u16| self.shapes.get(usize::from(index)).map(|it| it.next);
        let links =
            core::iter::successors(Some(self.chains[chain]), next).take_while(|&it| it != NONE);
        let (length, last) = links.fold((0, None), |(length, _), index| (length + 1, Some(index)));
        if nodes.len() > MOST_NODES || length == LONGEST_CHAIN {
            return data.pack();
        }
        let payload = ShapeId::new(self.learned).map_or(data.pack(), |id| data.pack_with(id));
        *last.map_or(&mut self.chains[chain], |it| &mut self.shapes[usize::from(it)].next) =
            self.shapes.len() as u16;
        self.shapes.push(Shape::of(source, span, nodes, payload));
        self.learned += 1;
        payload
    }
}

/// It mixes where the digits stand with the first letters.
#[inline(always)]
fn hash(text: &Chunk, semicolons: u64) -> usize {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    let layout = (scan::mask(text, Lanes::digits) | semicolons) & (semicolons ^ (semicolons - 1));
    let letters = |index: usize| {
        let word = u64::from_le_bytes(text.as_chunks().0[index]);
        word & ((word >> 6) & EACH_BYTE).wrapping_mul(0xFF)
    };
    let product = u128::from(layout ^ letters(1) ^ 0xD1B5_4A32_D192_ED03)
        * u128::from(letters(0) ^ 0x9E37_79B9_7F4A_7C15);
    (product as u64 ^ (product >> 64) as u64) as usize
}

impl Shape {
    /// The instruction ends at its first semicolon, within a chunk.
    fn of(source: &[u8], span: Span, nodes: &[Node], payload: u32) -> Self {
        let (start, text) = (span.start as usize, &source[span.range()]);
        let mut shape = Self {
            lowest: [0; _],
            slack: [u8::MAX; _],
            nodes: [Node::EMPTY; _],
            payload,
            node_count: nodes.len() as u8,
            next: NONE,
        };
        shape.lowest[..text.len()].copy_from_slice(text);
        shape.slack[..text.len()].fill(0);
        for (kept, node) in shape.nodes.iter_mut().zip(nodes) {
            let place = node.span().start as usize - start..node.span().end as usize - start;
            *kept = Node::new(node.tag(), Span::of(place.clone()));
            let word = if node.tag().is_leaf() { &text[place.clone()] } else { &[] };
            for index in 0..word.len() {
                if let Some((lowest, highest)) = stand_ins(node.tag(), word, index) {
                    shape.lowest[place.start + index] = lowest;
                    shape.slack[place.start + index] = highest - lowest;
                }
            }
        }
        shape
    }

    #[inline(always)]
    fn matches(&self, text: &Chunk) -> bool {
        let part = |bytes: &Chunk, index: usize| Lanes::of(&bytes.as_chunks().0[index]);
        let fits = |index| {
            part(text, index).within_each(part(&self.lowest, index), part(&self.slack, index))
        };
        (fits(0) & fits(1) & fits(2) & fits(3)).bits() == u16::MAX
    }
}

/// The bytes that could stand for this one of a node's text, and give the same kind of node and of literal.
fn stand_ins(tag: NodeTag, text: &[u8], index: usize) -> Option<(u8, u8)> {
    let first_digit = usize::from(text[0] == b'-');
    let is_leading = index == first_digit && index + 1 < text.len();
    match (tag, text[index]) {
        // No keyword has a digit.
        (NodeTag::Name, b'0'..=b'9') => Some((b'0', b'9')),
        // A leading zero chooses the base, with the letter after it.
        (NodeTag::Constant, b'1'..=b'9') if is_leading => Some((b'1', b'9')),
        (NodeTag::Constant, b'0'..=b'9') if !is_leading => Some((b'0', b'9')),
        (NodeTag::Constant, b'A'..=b'F') if index > first_digit + 1 => Some((b'A', b'F')),
        _ => None,
    }
}
