//! Reads the statements that compilers emit by the million, without making tokens.
//!
//! It only ever takes text that the full parser would take, and builds the same records. At anything else it stops,
//! and the full parser reads that statement, so errors and rare forms are handled there alone.

use alloc::vec::Vec;
use core::ops::Range;

use crate::{
    Span, StateSpace, Type,
    syntax::{
        DirectiveKind, MnemonicId,
        lanes::Lanes,
        lex::{self, after_blanks, after_line_comments, name_end},
        mnemonics::Mnemonics,
        scan::{self, byte_at, decimal_end, is_blank, is_digit, is_word, word_end},
        tree::{DeclarationData, InstructionData, Node, NodeTag, Role, StatementData, Tag},
    },
};

/// A literal of at most this many characters fits in 64 bits, whatever its base.
const CHARACTERS_IN_64_BITS: usize = 18;

/// Reads as many statements as it can from `offset` on. Returns where the last ends, and where the next starts.
#[inline(never)]
pub(super) fn statements(
    source: &[u8],
    mut offset: usize,
    mnemonics: &mut Mnemonics,
    statements: &mut Vec<StatementData>,
    nodes: &mut Vec<Node>,
) -> (usize, usize) {
    loop {
        let (start, first_node) = (after_line_comments(source, offset), nodes.len());
        let statement = match byte_at(source, start) {
            b'a'..=b'z' => instruction(source, start, false, mnemonics, nodes),
            b'@' => guarded_instruction(source, start, mnemonics, nodes),
            b'.' if byte_at(source, start + 1) != b'l' => declaration(source, start, nodes),
            b'.' => loc(source, start).map(|end| (Tag::Directive, DirectiveKind::Loc as u32, end)),
            b'$' => label(source, start, nodes).map(|end| (Tag::Label, 0, end)),
            _ => None,
        };
        let Some((tag, payload, end)) = statement else {
            nodes.truncate(first_node);
            return (offset, start);
        };
        statements.push(StatementData::new(tag, payload, Span::of(start..end), first_node));
        offset = end;
    }
}

#[inline(never)]
fn guarded_instruction(
    source: &[u8],
    start: usize,
    mnemonics: &mut Mnemonics,
    nodes: &mut Vec<Node>,
) -> Option<(Tag, u32, usize)> {
    let end = if byte_at(source, start + 1) == b'!' {
        negated(source, start + 1, nodes)
    } else {
        name(source, start + 1, nodes)
    };
    instruction(source, after_blanks(source, end?), true, mnemonics, nodes)
}

#[inline(always)]
fn instruction(
    source: &[u8],
    start: usize,
    guarded: bool,
    mnemonics: &mut Mnemonics,
    nodes: &mut Vec<Node>,
) -> Option<(Tag, u32, usize)> {
    let text = source.get(start..)?;
    let length = scan::find(text, 0, |bytes| bytes.within(0, b' ') | bytes.is(b';'));
    let end = match text.starts_with(b"call") {
        true => call_operands(source, start + length, &text[..length], nodes)?,
        false => operands(source, start, start + length, nodes)?,
    };
    let mnemonic =
        mnemonics.find_quickly(text, length).or_else(|| new_mnemonic(text, length, mnemonics))?;
    Some((Tag::Instruction, InstructionData { mnemonic, guarded }.pack(), end))
}

/// Reads the operands from `offset` on, of the instruction at `start`. Returns where it ends.
#[inline(always)]
fn operands(
    source: &[u8],
    start: usize,
    mut offset: usize,
    nodes: &mut Vec<Node>,
) -> Option<usize> {
    let first_node = nodes.len();
    // Knowing where each operand should end, the processor can go on to the next before it has checked this one.
    let (mut base, mut stops) = (start, stops_from(source, start));
    loop {
        let start = after_blanks(source, offset);
        let mut stop = base + stops.trailing_zeros() as usize;
        if stops != 0 && is_register(source, start, stop) {
            nodes.push(Node::new(NodeTag::Name, Span::of(start..stop)));
            stops &= stops - 1;
        } else {
            stop = other_operand(source, start, nodes.len() == first_node, nodes)?;
            (base, stops) = (
                stop + 1,
                if byte_at(source, stop) == b',' { stops_from(source, stop + 1) } else { 0 },
            );
        }
        match byte_at(source, stop) {
            b',' => offset = stop + 1,
            b';' => return Some(stop + 1),
            _ => return None,
        }
    }
}

/// The same for a direct call.
#[inline(never)]
fn call_operands(
    source: &[u8],
    offset: usize,
    mnemonic: &[u8],
    nodes: &mut Vec<Node>,
) -> Option<usize> {
    let after = |offset: usize, punctuation: u8| {
        let offset = after_blanks(source, offset);
        (byte_at(source, offset) == punctuation).then_some(offset + 1)
    };
    let names = |offset: usize, nodes: &mut Vec<Node>| {
        let start = after(offset, b'(')? - 1;
        parent(NodeTag::Parentheses, start, nodes, |nodes| {
            let mut end = name(source, after_blanks(source, start + 1), nodes)?;
            while let Some(next) = after(end, b',') {
                end = name(source, after_blanks(source, next), nodes)?;
            }
            after(end, b')')
        })
    };
    let mut end = matches!(mnemonic, b"call" | b"call.uni").then_some(offset)?;
    if after(end, b'(').is_some() {
        end = after(names(end, nodes)?, b',')?;
    }
    end = name(source, after_blanks(source, end), nodes)?;
    if let Some(next) = after(end, b',') {
        end = names(next, nodes)?;
    }
    after(end, b';')
}

#[inline(never)]
fn new_mnemonic(text: &[u8], length: usize, mnemonics: &mut Mnemonics) -> Option<MnemonicId> {
    let mut end = name_end(text, 0)?;
    while end < length {
        end = lex::dotted_end(text, end)?;
    }
    (end == length).then(|| mnemonics.add(&text[..length]))
}

/// A bit for each comma and semicolon of the next bytes.
#[inline(always)]
fn stops_from(source: &[u8], offset: usize) -> u64 {
    let Some(chunk) = scan::chunk_at(source, offset) else { return 0 };
    scan::mask(chunk, |bytes| bytes.is(b',') | bytes.is(b';'))
}

/// Whether these bytes are a short name that starts with `%`.
#[inline(always)]
fn is_register(source: &[u8], start: usize, end: usize) -> bool {
    let Some([b'%', rest @ ..]) = source.get(start..start + 17).and_then(<[u8]>::as_array::<17>)
    else {
        return false;
    };
    let length = (!scan::mask16(rest, Lanes::words)).trailing_zeros() as usize;
    length > 0 && length == end.wrapping_sub(start + 1)
}

/// Returns where the punctuation after the operand stands.
#[inline(never)]
fn other_operand(
    source: &[u8],
    start: usize,
    is_first: bool,
    nodes: &mut Vec<Node>,
) -> Option<usize> {
    let mut end = match byte_at(source, start) {
        b'[' => address(source, start, nodes)?,
        b'{' => vector(source, start, nodes)?,
        b'!' => negated(source, start, nodes)?,
        b';' if is_first => return Some(start),
        _ => scalar(source, start, nodes)?,
    };
    if is_first && byte_at(source, end) == b'|' && byte_at(source, start) == b'%' {
        end = name(source, end + 1, nodes)?;
        nodes.insert(nodes.len() - 2, Node::new(NodeTag::Pair, Span::of(start..end)));
    }
    Some(after_blanks(source, end))
}

#[inline(always)]
fn scalar(source: &[u8], start: usize, nodes: &mut Vec<Node>) -> Option<usize> {
    if matches!(byte_at(source, start), b'0'..=b'9' | b'-') {
        return literal(source, start, nodes);
    }
    let (mut tag, mut end) = (NodeTag::Name, name_end(source, start)?);
    if byte_at(source, end) == b'.' {
        (tag, end) = (NodeTag::Selected, lex::dotted_end(source, end)?);
    }
    nodes.push(Node::new(tag, Span::of(start..end)));
    Some(end)
}

#[inline(always)]
fn address(source: &[u8], start: usize, nodes: &mut Vec<Node>) -> Option<usize> {
    parent(NodeTag::Brackets, start, nodes, |nodes| {
        let mut next = after_blanks(source, name(source, after_blanks(source, start + 1), nodes)?);
        if byte_at(source, next) == b'+' {
            next = after_blanks(source, literal(source, after_blanks(source, next + 1), nodes)?);
        }
        (byte_at(source, next) == b']').then_some(next + 1)
    })
}

#[inline(always)]
fn vector(source: &[u8], start: usize, nodes: &mut Vec<Node>) -> Option<usize> {
    parent(NodeTag::Braces, start, nodes, |nodes| {
        let mut next = start;
        loop {
            next = after_blanks(source, scalar(source, after_blanks(source, next + 1), nodes)?);
            if byte_at(source, next) != b',' {
                return (byte_at(source, next) == b'}').then_some(next + 1);
            }
        }
    })
}

fn negated(source: &[u8], start: usize, nodes: &mut Vec<Node>) -> Option<usize> {
    parent(NodeTag::Negated, start, nodes, |nodes| name(source, start + 1, nodes))
}

#[inline(always)]
fn parent(
    tag: NodeTag,
    start: usize,
    nodes: &mut Vec<Node>,
    children: impl FnOnce(&mut Vec<Node>) -> Option<usize>,
) -> Option<usize> {
    let index = nodes.len();
    nodes.push(Node::new(tag, Span::default()));
    let end = children(nodes)?;
    nodes[index] = Node::new(tag, Span::of(start..end));
    Some(end)
}

#[inline(always)]
fn name(source: &[u8], start: usize, nodes: &mut Vec<Node>) -> Option<usize> {
    let end = name_end(source, start)?;
    nodes.push(Node::new(NodeTag::Name, Span::of(start..end)));
    Some(end)
}

#[inline(always)]
fn literal(source: &[u8], start: usize, nodes: &mut Vec<Node>) -> Option<usize> {
    let digits = start + usize::from(byte_at(source, start) == b'-');
    let end = match decimal_end(source, digits) {
        Some(end) if !is_word(byte_at(source, end)) => end,
        _ => Some(word_end(source, digits))
            .filter(|&end| is_plain_literal(&source[digits..end], digits > start))?,
    };
    nodes.push(Node::new(NodeTag::Constant, Span::of(start..end)));
    Some(end)
}

#[inline(never)]
fn label(source: &[u8], start: usize, nodes: &mut Vec<Node>) -> Option<usize> {
    let colon = name(source, start, nodes).filter(|&colon| byte_at(source, colon) == b':')?;
    // A label before another directive may belong to it.
    let next = &source[after_line_comments(source, colon + 1)..];
    matches!(next, [b'a'..=b'z' | b'@' | b'$' | b'{' | b'}', ..] | [b'.', b'l', b'o', b'c', ..])
        .then_some(colon + 1)
}

/// One register, a range of them, or one argument of a call.
#[inline(never)]
fn declaration(source: &[u8], start: usize, nodes: &mut Vec<Node>) -> Option<(Tag, u32, usize)> {
    let (data, mut name) = plain_declaration(source, start, Role::Variables)?;
    if byte_at(source, name.end) == b'<' && byte_at(source, name.end - 1) != b']' {
        name.end =
            decimal_end(source, name.end + 1).filter(|&end| byte_at(source, end) == b'>')? + 1;
    }
    nodes.push(Node::new(NodeTag::Variable, Span::of(name.clone())));
    (byte_at(source, name.end) == b';').then_some((Tag::Declaration, data.pack(), name.end + 1))
}

/// A parameter, and where its name and length stand.
pub(super) fn parameter(
    source: &[u8],
    start: usize,
    role: Role,
) -> Option<(DeclarationData, Range<usize>)> {
    plain_declaration(source, start, role)
        .filter(|(_, name)| matches!(byte_at(source, after_blanks(source, name.end)), b',' | b')'))
}

#[inline(always)]
fn plain_declaration(
    source: &[u8],
    start: usize,
    role: Role,
) -> Option<(DeclarationData, Range<usize>)> {
    let after = |offset: usize, word: &[u8]| {
        source[offset..].starts_with(word).then_some(offset + word.len())
    };
    let after_alignment = |offset: usize| match after(offset, b".align ") {
        Some(digits) => after(decimal_end(source, digits)?, b" "),
        None => Some(offset),
    };
    let (space, space_end) = match after(start, b".reg ") {
        Some(end) => (StateSpace::Reg, end),
        None => (StateSpace::Param, after_alignment(after(start, b".param ")?)?),
    };
    let type_start = after(space_end, b".")?;
    let type_end = word_end(source, type_start);
    let ty = Type::from_name(&source[type_start..type_end]).filter(|ty| ty.is_declarable())?;
    let mut name = after_blanks(source, type_end);
    if let Some(end) = after(name, b".ptr ").filter(|_| role != Role::Variables) {
        name = after_alignment(after(end, b".global ").unwrap_or(end))?;
    }
    let mut end = name_end(source, name)?;
    if let Some(digits) = after(end, b"[") {
        end = after(decimal_end(source, digits)?, b"]")?;
    }
    Some((DeclarationData { role, space, vector: None, ty }, name..end))
}

#[inline(never)]
fn loc(source: &[u8], start: usize) -> Option<usize> {
    let keyword = |start: usize, keyword: &[u8]| {
        let end = start + keyword.len();
        (source.get(start..end) == Some(keyword) && is_blank(byte_at(source, end))).then_some(end)
    };
    let position = |blank: usize| {
        (0..3).try_fold(blank, |blank, _| {
            is_blank(byte_at(source, blank)).then(|| decimal_end(source, blank + 1))?
        })
    };
    let mut end = position(keyword(start, b".loc")?)?;
    if byte_at(source, end) == b',' {
        let label_end = name_end(source, keyword(end, b", function_name")? + 1)?;
        end = position(keyword(label_end, b", inlined_at")?)?;
    }
    // A comma on a later line would carry it on.
    let is_whole = matches!(
        byte_at(source, after_line_comments(source, end)),
        b'a'..=b'z' | b'@' | b'$' | b'.' | b'{' | b'}'
    );
    (is_whole && is_blank(byte_at(source, end))).then_some(end)
}

#[inline(always)]
fn is_decimal(word: &[u8]) -> bool {
    match word {
        [only] => is_digit(*only),
        [] | [b'0', ..] => false,
        _ => word.iter().all(|&byte| is_digit(byte)),
    }
}

/// Whether the word is one literal that is certainly in range, and may have a minus before it if `is_negated`.
#[inline(always)]
fn is_plain_literal(word: &[u8], is_negated: bool) -> bool {
    let is_hex = |digits: &[u8]| {
        digits.iter().fold(true, |all, &byte| {
            all & (is_digit(byte) | ((byte | 0x20).wrapping_sub(b'a') < 6))
        })
    };
    word.len() <= CHARACTERS_IN_64_BITS
        && match word {
            [b'0', b'f' | b'F', digits @ ..] => digits.len() == 8 && !is_negated && is_hex(digits),
            [b'0', b'd' | b'D', digits @ ..] => digits.len() == 16 && is_hex(digits),
            [b'0', b'x', digits @ ..] => !digits.is_empty() && is_hex(digits),
            _ => is_decimal(word),
        }
}

/// Where a run of plain literals ends, in an initializer's list. Each of them is followed by a comma.
pub(super) fn literal_run(source: &[u8], start: usize) -> Option<usize> {
    let (mut offset, mut end) = (start, None);
    loop {
        let length =
            scan::decimals_length(source, offset).or_else(|| literal_length(&source[offset..]));
        let Some(length) = length else { return end };
        end = Some(offset + length);
        offset = after_blanks(source, offset + length + 1);
    }
}

fn literal_length(text: &[u8]) -> Option<usize> {
    let digits = usize::from(text.first() == Some(&b'-'));
    let length = text.iter().take(CHARACTERS_IN_64_BITS + 2).position(|&byte| byte == b',')?;
    is_plain_literal(text.get(digits..length)?, digits > 0).then_some(length)
}
