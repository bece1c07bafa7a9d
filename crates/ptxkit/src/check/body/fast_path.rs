//! Skips the statements of a body that are certainly valid and leave nothing to record.
//!
//! Most instructions name only registers, and their shape or else their kind is known to be valid. Every other statement is left to
//! the rules.

use core::ops::Range;

use super::{BodyChecker, locations, resolve};
use crate::{
    fast_paths::FastPath,
    syntax::{
        DirectiveKind, Instruction, Statement, StatementId,
        tree::{StatementData, Tag, Tree},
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
        // A space inside a mnemonic may be an error that the caches do not know of.
        let may_skip = FastPath::SkipStatements.is_on() && !tree.mnemonics.has_spaced;
        let end_offset = if may_skip { self.scopes.block_end() } else { 0 };
        loop {
            self.skip_valid_shapes(tree, rest, end_offset);
            let statement = Statement::new(tree, StatementId(rest.next()?));
            match statement.as_instruction() {
                _ if statement.span().start >= end_offset => {}
                Some(instruction) if self.is_known_valid(instruction) => {
                    match self.named.is_empty() {
                        true => continue,
                        false => return Some(Stop::Named(instruction)),
                    }
                }
                None if is_inert(statement) => continue,
                _ => self.named.clear(),
            }
            return Some(Stop::Other(statement));
        }
    }

    #[inline(always)]
    fn skip_valid_shapes(&self, tree: &Tree<'_>, rest: &mut Range<u32>, end_offset: u32) {
        let (source, is_kernel) = (&*tree.source, self.state.is_kernel);
        let is_valid = |data: &&StatementData| {
            let text = source.get(data.span.start as usize..).unwrap_or_default();
            data.span.start < end_offset
                && data.shape().is_some_and(|shape| {
                    self.valid_shapes.contains(shape, is_kernel, &self.scopes, text)
                })
        };
        let statements = &tree.statements[rest.start as usize..rest.end as usize];
        rest.start += statements.iter().take_while(is_valid).count() as u32;
    }

    /// Whether the verdict cache knows its kind. Its names are resolved on the way, into `named`.
    #[inline(never)]
    fn is_known_valid(&mut self, instruction: Instruction<'_>) -> bool {
        let Self { scopes, named, instructions, .. } = self;
        let source = &*instruction.statement().tree.source;
        let is_valid = instructions.is_known_valid(
            instruction,
            #[inline(always)]
            |name| resolve(scopes, named, source, name),
        );
        if let Some(shape) = instruction.statement().data().shape().filter(|_| is_valid) {
            self.valid_shapes.learn(shape, self.state.is_kernel, scopes, instruction);
        }
        is_valid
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
