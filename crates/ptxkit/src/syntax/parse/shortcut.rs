//! Reads the statements that compilers emit by the million, without making tokens.
//!
//! It only ever takes text that the full parser would take, and builds the same records. At anything else it stops,
//! and the full parser reads that statement, so errors and rare forms are handled there alone.

use alloc::vec::Vec;

use crate::{
    Span,
    syntax::{
        DirectiveKind, TokenKind, lex,
        mnemonics::Mnemonics,
        scan::{self, is_blank, is_digit, is_word},
        tree::{InstructionData, Node, NodeTag, StatementData, Tag},
    },
};

/// A decimal number of at most this many digits fits in 32 bits.
const DIGITS_IN_32_BITS: usize = 9;

/// A literal of at most this many characters fits in 64 bits, whatever its base.
const CHARACTERS_IN_64_BITS: usize = 18;

pub(super) struct Shortcut<'t> {
    source: &'t [u8],
    nodes: &'t mut Vec<Node>,
    /// The offset that the masks start at.
    base: usize,
    blanks: u64,
    words: u64,
}

impl<'t> Shortcut<'t> {
    /// Reads as many statements as it can from `offset` on, and returns where the last one ends.
    pub(super) fn statements(
        source: &'t [u8],
        mut offset: usize,
        mnemonics: &mut Mnemonics,
        statements: &mut Vec<StatementData>,
        nodes: &'t mut Vec<Node>,
    ) -> usize {
        let mut shortcut = Self { source, nodes, base: 0, blanks: 0, words: 0 };
        loop {
            let first_node = shortcut.nodes.len();
            let Some((tag, payload, span)) = shortcut.statement(offset, mnemonics) else {
                shortcut.nodes.truncate(first_node);
                return offset;
            };
            statements.push(StatementData::new(tag, payload, span, first_node));
            offset = span.end as usize;
        }
    }

    #[inline(always)]
    fn statement(&mut self, offset: usize, mnemonics: &mut Mnemonics) -> Option<(Tag, u32, Span)> {
        let start = self.next_statement(offset)?;
        let (tag, payload, end) = match self.byte(start) {
            b'.' => (Tag::Directive, DirectiveKind::Loc as u32, self.loc(start)?),
            b'$' => (Tag::Label, 0, self.label(start)?),
            first => {
                let guarded = first == b'@';
                let name = if guarded { self.guard(start + 1)? } else { start };
                let name_end = self.find(name, |it| it.blanks)?;
                let mnemonic = mnemonics.find_quickly(&self.source[name..], name_end - name)?;
                if self.source[name..].starts_with(b"call") {
                    return None;
                }
                (
                    Tag::Instruction,
                    InstructionData { mnemonic, guarded }.pack(),
                    self.operands(name_end)?,
                )
            }
        };
        Some((tag, payload, Span::of(start..end)))
    }

    /// Passes over whitespace and line comments.
    #[inline(always)]
    fn next_statement(&mut self, mut offset: usize) -> Option<usize> {
        loop {
            self.load(offset)?;
            let start = self.solid(offset)?;
            if self.byte(start) != b'/' || self.byte(start + 1) != b'/' {
                return Some(start);
            }
            offset = scan::find(self.source, start, |byte| byte == b'\n')?;
        }
    }

    #[inline(always)]
    fn guard(&mut self, start: usize) -> Option<usize> {
        let end =
            if self.byte(start) == b'!' { self.negated(start)? } else { self.push_name(start)? };
        self.solid(end)
    }

    #[inline(always)]
    fn label(&mut self, start: usize) -> Option<usize> {
        let colon = self.push_name(start)?;
        // A label before a directive or a comment may belong to a `.callprototype` or the like.
        let next = self.solid(colon + 1)?;
        let is_alone = matches!(self.byte(next), b'a'..=b'z' | b'@' | b'$')
            || self.source[next..].starts_with(b".loc");
        (self.byte(colon) == b':' && is_alone).then_some(colon + 1)
    }

    #[inline(always)]
    fn loc(&mut self, start: usize) -> Option<usize> {
        let mut end = self.keyword(start, b".loc")?;
        end = self.source_position(end)?;
        if self.byte(end) == b',' {
            end = self.keyword(end, b", function_name")?;
            let label = self.solid(end)?;
            end = self.name_end(label)?;
            end = self.keyword(end, b", inlined_at")?;
            end = self.source_position(end)?;
        }
        let next = self.solid(end)?;
        let is_whole = next > end
            && (matches!(self.byte(next), b'a'..=b'z' | b'@' | b'$' | b'.' | b'{' | b'}')
                || self.is_comment_before_statement(next));
        is_whole.then_some(end)
    }

    /// A comment after a `.loc` could hide the comma that carries it on.
    #[inline(always)]
    fn is_comment_before_statement(&self, offset: usize) -> bool {
        lex::next_token(self.source, offset).kind != TokenKind::Punctuation(b',')
    }

    #[inline(always)]
    fn keyword(&self, start: usize, keyword: &[u8]) -> Option<usize> {
        let end = start + keyword.len();
        (self.source[start..].starts_with(keyword) && is_blank(self.byte(end))).then_some(end)
    }

    #[inline(always)]
    fn source_position(&mut self, mut end: usize) -> Option<usize> {
        for _ in 0..3 {
            let start = self.solid(end)?;
            end = self.find(start, |it| !it.words)?;
            if end - start > DIGITS_IN_32_BITS || !is_decimal(&self.source[start..end]) {
                return None;
            }
        }
        Some(end)
    }

    /// Reads up to and including the `;`.
    #[inline(always)]
    fn operands(&mut self, mut offset: usize) -> Option<usize> {
        let first_node = self.nodes.len();
        loop {
            let start = self.solid(offset)?;
            let mut end = match self.byte(start) {
                b'[' => self.address(start)?,
                b'{' => self.vector(start)?,
                b'!' => self.negated(start)?,
                _ => self.scalar(start)?,
            };
            if self.byte(end) == b'|'
                && self.nodes.len() == first_node + 1
                && self.byte(start) == b'%'
            {
                end = self.push_name(end + 1)?;
                self.nodes.insert(first_node, Node::new(NodeTag::Pair, Span::of(start..end)));
            }
            match self.punctuation(end)? {
                (b',', after) => offset = after,
                (b';', after) => return Some(after),
                _ => return None,
            }
        }
    }

    /// The next byte that is not blank, and the offset after it.
    #[inline(always)]
    fn punctuation(&mut self, offset: usize) -> Option<(u8, usize)> {
        let byte = self.byte(offset);
        if byte > b' ' {
            return Some((byte, offset + 1));
        }
        let offset = self.solid(offset)?;
        Some((self.byte(offset), offset + 1))
    }

    #[inline(always)]
    fn scalar(&mut self, start: usize) -> Option<usize> {
        let first = self.byte(start);
        if is_digit(first) || first == b'-' {
            return self.push_literal(start);
        }
        let (mut tag, mut end) = (NodeTag::Name, self.name_end(start)?);
        if self.byte(end) == b'.' {
            let selector = Some(lex::next_token(self.source, end))
                .filter(|token| token.kind == TokenKind::Dotted)?;
            (tag, end) = (NodeTag::Selected, selector.span.end as usize);
        }
        self.nodes.push(Node::new(tag, Span::of(start..end)));
        Some(end)
    }

    #[inline(always)]
    fn address(&mut self, start: usize) -> Option<usize> {
        let index = self.open();
        let name = self.solid(start + 1)?;
        let name_end = self.push_name(name)?;
        let (mut closer, mut end) = self.punctuation(name_end)?;
        if closer == b'+' {
            let offset = self.solid(end)?;
            let offset_end = self.push_literal(offset)?;
            (closer, end) = self.punctuation(offset_end)?;
        }
        self.nodes[index] = Node::new(NodeTag::Brackets, Span::of(start..end));
        (closer == b']').then_some(end)
    }

    #[inline(always)]
    fn vector(&mut self, start: usize) -> Option<usize> {
        let index = self.open();
        let (mut closer, mut end) = (b',', start + 1);
        while closer == b',' {
            let element = self.solid(end)?;
            let element_end = self.scalar(element)?;
            (closer, end) = self.punctuation(element_end)?;
        }
        self.nodes[index] = Node::new(NodeTag::Braces, Span::of(start..end));
        (closer == b'}').then_some(end)
    }

    #[inline(always)]
    fn negated(&mut self, start: usize) -> Option<usize> {
        let index = self.open();
        let end = self.push_name(start + 1)?;
        self.nodes[index] = Node::new(NodeTag::Negated, Span::of(start..end));
        Some(end)
    }

    /// Holds the place of a parent.
    #[inline(always)]
    fn open(&mut self) -> usize {
        self.nodes.push(Node::new(NodeTag::Name, Span::default()));
        self.nodes.len() - 1
    }

    #[inline(always)]
    fn push_name(&mut self, start: usize) -> Option<usize> {
        let end = self.name_end(start)?;
        self.nodes.push(Node::new(NodeTag::Name, Span::of(start..end)));
        Some(end)
    }

    #[inline(always)]
    fn name_end(&mut self, start: usize) -> Option<usize> {
        let end = self.find(start + 1, |it| !it.words)?;
        let is_name = match self.byte(start) {
            b'%' | b'$' => end > start + 1,
            first => {
                is_word(first)
                    && !is_digit(first)
                    && lex::word_kind(&self.source[start..end]) == TokenKind::Name
            }
        };
        is_name.then_some(end)
    }

    #[inline(always)]
    fn push_literal(&mut self, start: usize) -> Option<usize> {
        let digits = start + usize::from(self.byte(start) == b'-');
        let end = self.find(digits, |it| !it.words)?;
        is_plain_literal(&self.source[digits..end], digits > start).then(|| {
            self.nodes.push(Node::new(NodeTag::Constant, Span::of(start..end)));
            end
        })
    }

    #[inline(always)]
    fn byte(&self, offset: usize) -> u8 {
        self.source.get(offset).copied().unwrap_or(0)
    }

    /// The first byte from `offset` on that is not blank.
    #[inline(always)]
    fn solid(&mut self, offset: usize) -> Option<usize> {
        self.find(offset, |it| !it.blanks)
    }

    /// The first byte from `offset` on whose bit is set in the mask. It gives up near the end of the text.
    #[inline(always)]
    fn find(&mut self, mut offset: usize, mask: impl Fn(&Self) -> u64) -> Option<usize> {
        loop {
            let skipped = offset.wrapping_sub(self.base);
            if skipped < 64 {
                let rest = mask(self) >> skipped;
                if rest != 0 {
                    return Some(offset + rest.trailing_zeros() as usize);
                }
                offset = self.base + 64;
            }
            (self.blanks, self.words) = masks_out_of_line(scan::chunk_at(self.source, offset)?);
            self.base = offset;
        }
    }

    #[inline(always)]
    fn load(&mut self, offset: usize) -> Option<()> {
        (self.blanks, self.words) = masks(scan::chunk_at(self.source, offset)?);
        self.base = offset;
        Some(())
    }
}

#[inline(always)]
fn masks(chunk: &scan::Chunk) -> (u64, u64) {
    (scan::mask(chunk, is_blank), scan::mask(chunk, is_word))
}

#[cold]
#[inline(never)]
fn masks_out_of_line(chunk: &scan::Chunk) -> (u64, u64) {
    masks(chunk)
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
        let length = scan::chunk_at(source, offset)
            .and_then(decimals_length)
            .or_else(|| literal_length(&source[offset..]));
        let Some(length) = length else { return end };
        end = Some(offset + length);
        offset += length + 1;
        while source.get(offset).is_some_and(|&byte| is_blank(byte)) {
            offset += 1;
        }
    }
}

fn literal_length(text: &[u8]) -> Option<usize> {
    let digits = usize::from(text.first() == Some(&b'-'));
    let length = text.iter().take(CHARACTERS_IN_64_BITS + 2).position(|&byte| byte == b',')?;
    is_plain_literal(text.get(digits..length)?, digits > 0).then_some(length)
}

/// The offset of the last comma up to which the chunk is a list of short decimal numbers.
#[inline(always)]
fn decimals_length(chunk: &scan::Chunk) -> Option<usize> {
    let (digits, zeros) = (scan::mask(chunk, is_digit), scan::mask(chunk, |byte| byte == b'0'));
    let (commas, blanks) = (scan::mask(chunk, |byte| byte == b','), scan::mask(chunk, is_blank));
    let after_digit = digits << 1;
    let sixteen_digits = [1, 2, 4, 8].iter().fold(digits, |run, shift| run & (run >> shift));
    let octal = zeros & !after_digit & (digits >> 1);
    let faults = !(digits | commas | blanks)
        | (commas & !after_digit)
        | (blanks & after_digit)
        | octal
        | sixteen_digits;
    let before_first_fault = faults.wrapping_sub(1) & !faults;
    (commas & before_first_fault).checked_ilog2().map(|offset| offset as usize)
}
