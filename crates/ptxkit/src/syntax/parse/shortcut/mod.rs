//! Reads the statements that compilers emit by the million, without making tokens.
//!
//! It only ever takes text that the full parser would take, and builds the same records. At anything else it stops,
//! and the full parser reads that statement, so errors and rare forms are handled there alone.

mod declarations;
mod literals;
mod operands;
mod shapes;

use alloc::vec::Vec;

pub(super) use declarations::parameter;
pub(super) use literals::literal_run;
pub(crate) use shapes::Shapes;

use self::{
    declarations::declaration,
    operands::{call_operands, name, negated, operands},
    shapes::Miss,
};
use crate::{
    Span,
    fast_paths::FastPath,
    syntax::{
        DirectiveKind, MnemonicId,
        lanes::Lanes,
        lex::{self, after_blanks, after_line_comments, name_end},
        mnemonics::Mnemonics,
        scan::{self, byte_at, is_blank},
        tree::{InstructionData, Node, StatementData, Tag},
    },
};

/// Reads as many statements as it can from `offset` on. Returns where the last ends, and where the next starts.
#[inline(never)]
pub(super) fn statements(
    source: &[u8],
    mut offset: usize,
    mnemonics: &mut Mnemonics,
    shapes: &mut Shapes,
    statements: &mut Vec<StatementData>,
    nodes: &mut Vec<Node>,
) -> (usize, usize) {
    let mut passed = offset;
    loop {
        let (start, first_node) = (after_line_comments(source, passed), nodes.len());
        // A label or a `.loc` has to look at the statement after it.
        let mut next_start = None;
        let statement = match byte_at(source, start) {
            _ if !FastPath::Parser.is_on() => None,
            b'@'..=b'z' => match shapes.read(source, start, nodes) {
                Ok((payload, end)) => Some((Tag::Instruction, payload, end)),
                Err(miss) => new_instruction(source, start, miss, mnemonics, shapes, nodes),
            },
            b'.' if byte_at(source, start + 1) != b'l' => declaration(source, start, nodes),
            b'.' => loc(source, start).map(|(end, next)| {
                next_start = Some(next);
                (Tag::Directive, DirectiveKind::Loc as u32, end)
            }),
            b'$' => label(source, start, nodes).map(|(end, next)| {
                next_start = Some(next);
                (Tag::Label, 0, end)
            }),
            _ => None,
        };
        let Some((tag, payload, end)) = statement else {
            nodes.truncate(first_node);
            return (offset, start);
        };
        statements.push(StatementData::new(tag, payload, Span::of(start..end), first_node));
        (offset, passed) = (end, next_start.unwrap_or(end));
    }
}

/// One whose shape is not known.
#[inline(never)]
fn new_instruction(
    source: &[u8],
    start: usize,
    miss: Miss,
    mnemonics: &mut Mnemonics,
    shapes: &mut Shapes,
    nodes: &mut Vec<Node>,
) -> Option<(Tag, u32, usize)> {
    let (first_node, guarded) = (nodes.len(), source[start] == b'@');
    let mnemonic_start = match (source[start], byte_at(source, start + 1)) {
        (b'@', b'!') => after_blanks(source, negated(source, start + 1, nodes)?),
        (b'@', _) => after_blanks(source, name(source, start + 1, nodes)?),
        (b'a'..=b'z', _) => start,
        _ => return None,
    };
    let (mnemonic, end) = instruction(source, mnemonic_start, mnemonics, nodes)?;
    let data = InstructionData { mnemonic, guarded };
    let payload = match miss {
        Miss::New { chain } => {
            shapes.learn(chain, source, Span::of(start..end), data, &nodes[first_node..])
        }
        Miss::Unsuited => data.pack(),
    };
    Some((Tag::Instruction, payload, end))
}

/// What follows any guard.
#[inline(always)]
fn instruction(
    source: &[u8],
    start: usize,
    mnemonics: &mut Mnemonics,
    nodes: &mut Vec<Node>,
) -> Option<(MnemonicId, usize)> {
    let text = source.get(start..)?;
    let length = scan::find(text, 0, |bytes| bytes.within(0, b' ') | bytes.is(b';'));
    let end = match text.starts_with(b"call") {
        true => call_operands(source, start + length, &text[..length], nodes)?,
        false => operands(source, start, start + length, nodes)?,
    };
    let mnemonic =
        mnemonics.find_quickly(text, length).or_else(|| new_mnemonic(text, length, mnemonics))?;
    Some((mnemonic, end))
}

#[inline(never)]
fn new_mnemonic(text: &[u8], length: usize, mnemonics: &mut Mnemonics) -> Option<MnemonicId> {
    let mut end = name_end(text, 0)?;
    while end < length {
        end = lex::dotted_end(text, end)?;
    }
    (end == length).then(|| mnemonics.add(&text[..length]))
}

/// Where it ends, and where the next statement starts.
#[inline(never)]
fn label(source: &[u8], start: usize, nodes: &mut Vec<Node>) -> Option<(usize, usize)> {
    let colon = name(source, start, nodes).filter(|&colon| byte_at(source, colon) == b':')?;
    // A label before another directive may belong to it.
    let next = after_aligned_comments(source, colon + 1);
    matches!(
        source[next..],
        [b'a'..=b'z' | b'@' | b'$' | b'{' | b'}', ..] | [b'.', b'l', b'o', b'c', ..]
    )
    .then_some((colon + 1, next))
}

/// Where it ends, and where the next statement starts.
#[inline(never)]
fn loc(source: &[u8], start: usize) -> Option<(usize, usize)> {
    let keyword = |start: usize, keyword: &[u8]| {
        let end = start + keyword.len();
        (source.get(start..end) == Some(keyword) && is_blank(byte_at(source, end))).then_some(end)
    };
    let mut end = three_numbers_end(source, keyword(start, b".loc")?)?;
    if byte_at(source, end) == b',' {
        let label_end = name_end(source, keyword(end, b", function_name")? + 1)?;
        end = three_numbers_end(source, keyword(label_end, b", inlined_at")?)?;
    }
    // A comma on a later line would carry it on.
    let next = after_aligned_comments(source, end);
    let is_whole = matches!(byte_at(source, next), b'a'..=b'z' | b'@' | b'$' | b'.' | b'{' | b'}');
    (is_whole && is_blank(byte_at(source, end))).then_some((end, next))
}

/// As [`after_line_comments`], where LLVM puts dozens of spaces before a comment.
#[inline(always)]
fn after_aligned_comments(source: &[u8], mut offset: usize) -> usize {
    if byte_at(source, offset) == b' ' {
        offset = scan::find(source, offset, |bytes| !bytes.is(b' '));
    }
    after_line_comments(source, offset)
}

/// The end of three decimal numbers that fit in 32 bits, each after one blank.
#[inline(always)]
fn three_numbers_end(source: &[u8], start: usize) -> Option<usize> {
    let bytes = source.get(start..)?.first_chunk()?;
    let digits = scan::mask32(bytes, Lanes::digits);
    let firsts = digits & !(digits << 1);
    let octal = firsts & digits >> 1 & scan::mask32(bytes, |bytes| bytes.is(b'0'));
    let nine_digits = [1, 2, 4, 1].iter().fold(digits, |run, shift| run & run >> shift);
    let separators = scan::mask32(bytes, Lanes::blanks) & firsts >> 1;
    let after_three = (0..3).fold(!digits, |others, _| others & others.wrapping_sub(1));
    let length = after_three.trailing_zeros();
    let faults = !(digits | separators) | octal | nine_digits | digits & 1;
    (length < 32 && faults.trailing_zeros() >= length).then_some(start + length as usize)
}
