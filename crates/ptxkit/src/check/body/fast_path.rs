//! Skips the statements of a body that are certainly valid and leave nothing to record.
//!
//! Most instructions name only registers, and the verdict cache knows their kind. Every other statement is left to
//! the rules.

use core::ops::Range;

use super::{BodyChecker, locations, resolve};
use crate::{
    fast_paths::FastPath,
    syntax::{
        DirectiveKind, Instruction, Statement, StatementId,
        tree::{Tag, Tree},
    },
};

/// What the fast path stops at.
pub(super) enum Stop<'t> {
    /// An instruction of a valid kind. Its names other than registers are resolved, and not checked yet.
    Named(Instruction<'t>),
    /// A statement that needs all the rules.
    Other(Statement<'t>),
}

impl BodyChecker<'_> {
    /// Takes statements from `rest` until one leaves something to do.
    #[inline(never)]
    pub(super) fn skip_statements<'t>(
        &mut self,
        tree: &'t Tree<'t>,
        rest: &mut Range<u32>,
    ) -> Option<Stop<'t>> {
        let Self { scopes, named, instructions, .. } = self;
        // A space inside a mnemonic may be an error that the cache does not know of.
        let may_skip = FastPath::SkipStatements.is_on() && !tree.mnemonics.has_spaced;
        let end_offset = if may_skip { scopes.block_end() } else { 0 };
        let source = &*tree.source;
        for index in rest.clone() {
            let statement = Statement::new(tree, StatementId(index));
            let stop = match statement.as_instruction() {
                _ if statement.span().start >= end_offset => Stop::Other(statement),
                Some(instruction) => {
                    let is_valid = instructions.is_known_valid(
                        instruction,
                        #[inline(always)]
                        |name| resolve(scopes, named, source, name),
                    );
                    match is_valid {
                        true if named.is_empty() => continue,
                        true => Stop::Named(instruction),
                        false => {
                            named.clear();
                            Stop::Other(statement)
                        }
                    }
                }
                None if is_inert(statement) => continue,
                None => Stop::Other(statement),
            };
            rest.start = index + 1;
            return Some(stop);
        }
        None
    }
}

/// Whether no rule reads this statement, which is not an instruction.
#[inline(never)]
fn is_inert(statement: Statement<'_>) -> bool {
    let data = statement.data();
    match data.tag() {
        // A block that declares nothing needs no scope.
        Tag::Block => statement.children().flattened().all(|it| it.as_instruction().is_some()),
        Tag::Label => true,
        Tag::Directive => {
            data.payload() == DirectiveKind::Loc as u32 && !locations::may_have_inlining(data.span)
        }
        _ => false,
    }
}
