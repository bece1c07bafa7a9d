//! The flat arrays behind every view.
//!
//! Both arrays are in preorder. What is rare, such as a directive's arguments, has no record: the parser checks it
//! with a rule of `grammar`, and a view runs the same rule again to read it.

use alloc::{borrow::Cow, vec::Vec};
use core::sync::atomic::{AtomicUsize, Ordering};

use super::{
    grammar::{Cursor, VectorLength},
    mnemonics::{MnemonicId, Mnemonics},
    parse::Shapes,
};
use crate::{Diagnostic, Span, StateSpace, Type};

/// A parsed module, or a part of one. Spans always count from the start of `source`.
pub(crate) struct Tree<'s> {
    /// Tells it from every other tree of the process, even one that had the same address.
    pub(crate) id: usize,
    pub(crate) source: Cow<'s, [u8]>,
    pub(crate) statements: Vec<StatementData>,
    pub(crate) nodes: Vec<Node>,
    pub(crate) mnemonics: Mnemonics,
    /// Only the parser uses them.
    pub(super) shapes: Shapes,
    /// Why some text is not in the tree.
    pub(crate) errors: Vec<Diagnostic>,
    /// What ptxas refuses, although the tree holds all of it.
    pub(crate) deferred_errors: Vec<Diagnostic>,
    /// The literals that stand for constants of unknown value, in order. Only a fragment has any.
    pub(crate) unknown_constants: Vec<Span>,
}

impl<'s> Tree<'s> {
    /// A tree with no statements yet.
    pub(crate) fn new(source: Cow<'s, [u8]>) -> Self {
        let (statements, nodes, mnemonics, errors, deferred_errors, unknown_constants) =
            Default::default();
        static NEXT_ID: AtomicUsize = AtomicUsize::new(0);
        let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
        Self {
            id,
            source,
            statements,
            nodes,
            mnemonics,
            shapes: Shapes::default(),
            errors,
            deferred_errors,
            unknown_constants,
        }
    }

    #[inline]
    pub(crate) fn text(&self, span: Span) -> &[u8] {
        &self.source[span.range()]
    }

    /// A cursor over these bytes alone.
    pub(super) fn cursor(&self, span: Span) -> Cursor<'_> {
        Cursor::new(&self.source[..span.end as usize], span.start as usize)
    }

    /// The index after the last node of this statement.
    #[inline]
    pub(crate) fn nodes_end(&self, statement: u32) -> u32 {
        self.statements
            .get(statement as usize + 1)
            .map_or(self.nodes.len() as u32, |next| next.first_node)
    }

    /// The index after this node and all that lie inside it.
    #[inline]
    pub(crate) fn after_node(&self, index: u32) -> u32 {
        let node = self.nodes[index as usize];
        if node.tag().is_leaf() {
            return index + 1;
        }
        let inside = self.nodes[index as usize + 1..]
            .iter()
            .take_while(|next| node.span().contains(next.span()));
        index + 1 + inside.count() as u32
    }
}

/// A statement, a parameter or a block.
#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) struct StatementData {
    pub(crate) span: Span,
    /// Its nodes reach from here to the first of the next statement.
    pub(crate) first_node: u32,
    tag_and_payload: u32,
}

const _: () = assert!(size_of::<StatementData>() == 16);

/// What a statement is, and so what its payload and nodes hold.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Tag {
    /// The payload is an [`InstructionData`]. The nodes are the guard's predicate, if any, and the operands.
    Instruction,
    /// The one node is the name.
    Label,
    /// The payload is a [`DeclarationData`]. The nodes are the variables.
    Declaration,
    /// The payload is the index of a `DirectiveKind`.
    Directive,
    /// Text that is not in the tree. The payload is [`StatementData::SKIPPED_BODY`], or 0 for an error.
    Unread,
    /// From here on, the payload counts the statements inside, at any depth.
    Block,
    /// Its parameters, directives and body lie inside. The one node is the name.
    Function,
    /// A `.callprototype`. Its parameters and directives lie inside. The one node is the label.
    Prototype,
}

impl StatementData {
    pub(crate) const SKIPPED_BODY: u32 = 1;

    #[inline(always)]
    pub(super) fn new(tag: Tag, payload: u32, span: Span, first_node: usize) -> Self {
        Self { span, first_node: first_node as u32, tag_and_payload: payload << 3 | tag as u32 }
    }

    #[inline(always)]
    pub(crate) fn tag(self) -> Tag {
        match self.tag_and_payload & 7 {
            0 => Tag::Instruction,
            1 => Tag::Label,
            2 => Tag::Declaration,
            3 => Tag::Directive,
            4 => Tag::Unread,
            5 => Tag::Block,
            6 => Tag::Function,
            _ => Tag::Prototype,
        }
    }

    #[inline(always)]
    pub(crate) fn payload(self) -> u32 {
        self.tag_and_payload >> 3
    }

    /// Its shape, if it is an instruction that the parser gave one.
    #[inline(always)]
    pub(crate) fn shape(self) -> Option<ShapeId> {
        let rest = self.payload().checked_sub(InstructionData::FIRST_WITH_SHAPE)?;
        (self.tag() == Tag::Instruction)
            .then_some(ShapeId(rest >> InstructionData::BITS_BELOW_SHAPE))
    }

    #[inline(always)]
    pub(crate) fn descendants(self) -> u32 {
        if self.tag() as u8 >= Tag::Block as u8 { self.payload() } else { 0 }
    }
}

/// The payload of an instruction.
#[derive(Clone, Copy)]
pub(crate) struct InstructionData {
    pub(crate) mnemonic: MnemonicId,
    pub(crate) guarded: bool,
}

/// Names the [shape](Shapes) of some instructions of one tree.
#[derive(Clone, Copy)]
pub(crate) struct ShapeId(u32);

impl ShapeId {
    const BITS: u32 = 13;

    /// Later shapes have no id.
    pub(super) fn new(index: usize) -> Option<Self> {
        (index < 1 << Self::BITS).then_some(Self(index as u32))
    }

    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

impl InstructionData {
    /// A payload from here on has a shape's id, above so many bits of the rest.
    const FIRST_WITH_SHAPE: u32 = 3 << 27;
    const BITS_BELOW_SHAPE: u32 = 27 - ShapeId::BITS;

    #[inline(always)]
    pub(super) fn pack(self) -> u32 {
        self.mnemonic.0 << 1 | u32::from(self.guarded)
    }

    /// The shape is left out if there is no room for it.
    pub(super) fn pack_with(self, shape: ShapeId) -> u32 {
        match self.pack() {
            payload if payload >> Self::BITS_BELOW_SHAPE != 0 => payload,
            payload => Self::FIRST_WITH_SHAPE | shape.0 << Self::BITS_BELOW_SHAPE | payload,
        }
    }

    #[inline(always)]
    pub(crate) fn unpack(payload: u32) -> Self {
        let has_shape = payload >= Self::FIRST_WITH_SHAPE;
        let payload = if has_shape { payload % (1 << Self::BITS_BELOW_SHAPE) } else { payload };
        Self { mnemonic: MnemonicId(payload >> 1), guarded: payload & 1 == 1 }
    }
}

// No text holds enough distinct mnemonics, of which all but a few take six bytes, to reach the payloads with a shape.
const _: () = assert!(
    2 * (crate::limits::MAX_SOURCE_BYTES / 6 + (1 << 24))
        < InstructionData::FIRST_WITH_SHAPE as usize
);

/// The payload of a declaration.
#[derive(Clone, Copy)]
pub(super) struct DeclarationData {
    pub(super) role: Role,
    pub(super) space: StateSpace,
    pub(super) vector: Option<VectorLength>,
    pub(super) ty: Type,
}

/// What a declaration declares.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Variables,
    Parameter,
    ReturnParameter,
}

impl DeclarationData {
    pub(super) fn pack(self) -> u32 {
        let vector = self.vector.map_or(0, |vector| vector as u32 + 1);
        self.role as u32 | vector << 4 | (self.space as u32) << 8 | (self.ty as u32) << 16
    }

    #[inline]
    pub(super) fn unpack(payload: u32) -> Self {
        let [low, space, ty, _] = payload.to_le_bytes().map(usize::from);
        Self {
            role: [Role::Variables, Role::Parameter, Role::ReturnParameter][low & 0xF],
            vector: (low >> 4).checked_sub(1).map(|index| VectorLength::ALL[index]),
            space: StateSpace::ALL[space],
            ty: Type::ALL[ty],
        }
    }
}

/// An operand, a variable, or a part of an initializer: a tag and a span.
///
/// Its children are the nodes after it that lie in its span.
#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) struct Node(u64);

const _: () = assert!(size_of::<Node>() == 8);
const _: () = assert!(crate::limits::MAX_SOURCE_BYTES < 1 << 30);

/// What a node is, and what its children are.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum NodeTag {
    Name,
    /// `name.x`
    Selected,
    Sink,
    Constant,
    /// Literals of an initializer, with commas and whitespace between.
    Run,
    /// `-a` or `!a`: the operand.
    Negated,
    /// `a+1`: a name or `generic()`, and a constant.
    Offset,
    /// `{…}`: the elements.
    Braces,
    /// `(…)`: the elements.
    Parentheses,
    /// `[…]`: a name, a constant or both; or the elements of a tuple, none of them a constant.
    Brackets,
    /// `a[…]`: the name, then the index as in an address.
    Element,
    /// `a|b`: both.
    Pair,
    /// `generic(a)`: the name.
    Generic,
    /// `0xFF(…)`: the mask and the value.
    Mask,
    /// `a = …`: the name and the value.
    Field,
    /// From a name to the end of its dimensions or initializer: the initializer, if it was read.
    Variable,
}

impl NodeTag {
    #[inline(always)]
    pub(crate) fn is_leaf(self) -> bool {
        self as u8 <= Self::Run as u8
    }
}

impl Node {
    pub(super) const EMPTY: Self = Self(0);

    /// The same node, so many bytes further on.
    #[inline(always)]
    pub(super) fn moved_by(self, bytes: usize) -> Self {
        Self(self.0 + Self::new(NodeTag::Name, Span::of(bytes..bytes)).0)
    }

    #[inline(always)]
    pub(super) fn new(tag: NodeTag, span: Span) -> Self {
        Self(u64::from(span.start) << 34 | u64::from(span.end) << 4 | tag as u64)
    }

    #[inline(always)]
    pub(crate) fn span(self) -> Span {
        Span::new((self.0 >> 34) as u32, (self.0 >> 4) as u32 & ((1 << 30) - 1))
    }

    /// Unlike a match on [`Self::tag`], a few of these tests never compile to a jump table.
    #[inline(always)]
    pub(crate) fn is(self, tag: NodeTag) -> bool {
        self.0 & 0xF == tag as u64
    }

    #[inline(always)]
    pub(crate) fn tag(self) -> NodeTag {
        match self.0 & 0xF {
            0 => NodeTag::Name,
            1 => NodeTag::Selected,
            2 => NodeTag::Sink,
            3 => NodeTag::Constant,
            4 => NodeTag::Run,
            5 => NodeTag::Negated,
            6 => NodeTag::Offset,
            7 => NodeTag::Braces,
            8 => NodeTag::Parentheses,
            9 => NodeTag::Brackets,
            10 => NodeTag::Element,
            11 => NodeTag::Pair,
            12 => NodeTag::Generic,
            13 => NodeTag::Mask,
            14 => NodeTag::Field,
            _ => NodeTag::Variable,
        }
    }
}
