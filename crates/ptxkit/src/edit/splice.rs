//! Joins the untouched bytes of a module with the text of its edits.

use alloc::{format, vec::Vec};
use core::ops::Range;

use super::{OffsetMap, error::bad_edit};
use crate::{
    Code, Diagnostic, Span,
    limits::MAX_SOURCE_BYTES,
    syntax::{TokenKind, Tokens},
};

/// Text to put in place of a span.
#[derive(Clone)]
pub(super) struct Splice {
    pub(super) span: Span,
    pub(super) rank: Rank,
    /// In the batch's one buffer.
    pub(super) text: Range<usize>,
}

/// Orders the splices at one offset. Those of one rank keep the order in which they were made.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    Declaration,
    After,
    Before,
    Replacement,
    /// The removal of a list's last element, which must also take the comma before it.
    LastElement,
    /// A new name, which gives way to any edit that takes the old one.
    Rename,
}

pub(super) fn join(
    source: &[u8],
    mut splices: Vec<Splice>,
    texts: &[u8],
) -> Result<(Vec<u8>, OffsetMap), Diagnostic> {
    sort(&mut splices);
    remove_final_commas(source, &mut splices);
    let mut output = Vec::with_capacity(source.len() + texts.len());
    let mut changes = Vec::with_capacity(splices.len());
    let mut taken = Span::default();
    for Splice { span, rank, text } in splices {
        if span.start < taken.end {
            if rank == Rank::Rename && taken.contains(span) {
                continue;
            }
            return Err(bad_edit(span, "two edits overlap")
                .with_label(taken, "the other edit takes this text"));
        }
        output.extend_from_slice(&source[taken.end as usize..span.start as usize]);
        let start = output.len();
        output.extend_from_slice(&texts[text]);
        changes.push((span, Span::of(start..output.len())));
        taken = span;
    }
    output.extend_from_slice(&source[taken.end as usize..]);
    if output.len() > MAX_SOURCE_BYTES {
        let message = format!("the edited module is larger than {MAX_SOURCE_BYTES} bytes");
        return Err(Diagnostic::error(Code::Limit, Span::at(0), message));
    }
    Ok((output, OffsetMap { changes }))
}

fn sort(splices: &mut [Splice]) {
    splices.sort_by_key(|splice| u64::from(splice.span.start) << 8 | splice.rank as u64);
}

/// Takes the comma after the last element that stays in a list.
///
/// Which one that is depends on the whole batch. Comments can only be told from code by reading forwards.
fn remove_final_commas(source: &[u8], splices: &mut Vec<Splice>) {
    let count = splices.len();
    let Some(last) = splices.iter().rposition(|splice| splice.rank == Rank::LastElement) else {
        return;
    };
    let (mut read, mut comma) = (0, None);
    for index in 0..=last {
        let Splice { span, rank, text } = splices[index].clone();
        let tokens = Tokens::within(source, Span::new(read.min(span.start), span.start));
        if let Some(token) = tokens.filter(|token| !token.kind.is_comment()).last() {
            comma = (token.kind == TokenKind::Punctuation(b',')).then_some(token.span);
        }
        if !text.is_empty() && rank != Rank::Rename {
            comma = None;
        }
        if let Some(comma) = comma.take_if(|_| rank == Rank::LastElement) {
            let blanks = source[comma.end as usize..span.start as usize]
                .iter()
                .take_while(|byte| byte.is_ascii_whitespace());
            let span = Span::new(comma.start, comma.end + blanks.count() as u32);
            splices.push(Splice { span, rank: Rank::Replacement, text: 0..0 });
        }
        read = read.max(span.end);
    }
    if splices.len() > count {
        sort(splices);
    }
}
