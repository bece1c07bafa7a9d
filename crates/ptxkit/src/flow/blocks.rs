//! Cuts a function's body into basic blocks.

use alloc::{format, vec, vec::Vec};

use super::{BlockId, Edge, EdgeKind, Exit, cfg::BlockData};
use crate::{
    Analysis, Code, Diagnostic, Span,
    diagnostic::quote,
    isa::{Effects, Kind, kinds::Call},
    limits::MAX_FLOW_ENTRIES,
    names::{Occurrence, SymbolKind, take_occurrences},
    syntax::{DirectiveKind, Function, Instruction, Statement, StatementId, StatementKind},
};

pub(super) struct Found {
    pub(super) blocks: Vec<BlockData>,
    pub(super) instructions: Vec<StatementId>,
    pub(super) homes: Vec<Option<BlockId>>,
    pub(super) edges: Vec<Edge>,
}

/// What an instruction that ends a block does.
#[derive(Clone, Copy)]
struct Transfer {
    exit: Option<Exit>,
    may_go_on: bool,
}

/// What the first pass notes of a statement.
#[derive(Clone, Copy, Default)]
struct Note {
    is_target: bool,
    transfer: Option<Transfer>,
    block: u32,
}

pub(super) fn find(analysis: &Analysis, function: Function<'_>) -> Result<Found, Diagnostic> {
    let statements = function.statement().children().flattened();
    let index = |statement: StatementId| statement.index() - function.statement().id().index() - 1;
    let (mut notes, mut jumps) = (vec![Note::default(); statements.len()], Vec::new());
    let may_transfer =
        Effects::BRANCHES | Effects::CALLS | Effects::RETURNS | Effects::EXITS | Effects::OTHER;
    let mut occurrences = analysis.occurrences_in(function.span());
    for instruction in
        function.instructions().filter(|it| it.own_effects().intersects(may_transfer))
    {
        let named = take_occurrences(&mut occurrences, instruction.span());
        notes[index(instruction.statement().id())].transfer =
            transfer(analysis, instruction, named, &mut jumps)?;
    }
    jumps.iter().for_each(|&(_, label, _)| notes[index(label)].is_target = true);

    let (instructions, homes) = (Vec::with_capacity(notes.len()), Vec::with_capacity(notes.len()));
    let mut found = Found { blocks: Vec::new(), instructions, homes, edges: Vec::new() };
    found.start_block(false);
    // The transfer that has ended the last block, if one has.
    let mut ending: Option<Transfer> = None;
    for (statement, note) in statements.zip(&mut notes) {
        let is_instruction = statement.as_instruction().is_some();
        let is_empty = found.last().first_instruction as usize == found.instructions.len();
        if note.is_target && !is_empty || is_instruction && ending.is_some() {
            found.start_block(ending.take().is_none_or(|ending| ending.may_go_on));
        }
        note.block = found.blocks.len() as u32 - 1;
        found.homes.push(is_instruction.then_some(BlockId(note.block)));
        if note.is_target {
            found.last().label.get_or_insert(statement.id());
        } else if is_instruction {
            found.instructions.push(statement.id());
            ending = note.transfer;
            found.last().exit = ending.and_then(|ending| ending.exit);
        }
    }
    if ending.is_some_and(|ending| ending.may_go_on) {
        found.start_block(true);
    }
    if ending.is_none_or(|ending| ending.may_go_on) {
        found.last().exit = Some(Exit::End);
    }
    let block = |statement| BlockId(notes[index(statement)].block);
    found.edges.extend(jumps.into_iter().map(|(branch, label, kind)| Edge {
        from: block(branch),
        to: block(label),
        kind,
    }));
    Ok(found)
}

impl Found {
    fn last(&mut self) -> &mut BlockData {
        self.blocks.last_mut().expect("the entry is made first")
    }

    fn start_block(&mut self, is_run_into: bool) {
        let new = self.blocks.len() as u32;
        if is_run_into {
            self.edges.push(Edge {
                from: BlockId(new - 1),
                to: BlockId(new),
                kind: EdgeKind::Next,
            });
        }
        self.blocks.push(BlockData {
            label: None,
            first_instruction: self.instructions.len() as u32,
            exit: None,
        });
    }
}

/// `None` if the instruction always goes on to the next. A branch adds itself to `jumps` with each label it can go to.
fn transfer(
    analysis: &Analysis,
    instruction: Instruction<'_>,
    named: &[Occurrence],
    jumps: &mut Vec<(StatementId, StatementId, EdgeKind)>,
) -> Result<Option<Transfer>, Diagnostic> {
    let effects = instruction.effects();
    let is_unknown = !effects.contains(Effects::BRANCHES) && instruction.reading().is_none();
    let may_go_on = instruction.guard().is_some() || is_unknown;
    let exit = match () {
        () if effects.contains(Effects::RETURNS) => Some(Exit::Return),
        () if effects.contains(Effects::EXITS | Effects::OTHER) => Some(Exit::Trap),
        () if effects.contains(Effects::EXITS) => Some(Exit::Exit),
        () => (effects.contains(Effects::CALLS) && never_returns(analysis, instruction))
            .then_some(Exit::NoReturn),
    };
    if exit.is_some() || !is_unknown && !effects.contains(Effects::BRANCHES) {
        return Ok(exit.map(|_| Transfer { exit, may_go_on }));
    }

    let (branch, before) = (instruction.statement(), jumps.len());
    let label = |id| {
        Some(analysis.symbol(id))
            .filter(|symbol| symbol.kind == SymbolKind::Label)
            .map(|symbol| symbol.statement)
    };
    for occurrence in named {
        let kind = if may_go_on { EdgeKind::Taken } else { EdgeKind::Jump };
        jumps.extend(label(occurrence.symbol).map(|label| (branch.id(), label, kind)));
        let symbol = analysis.symbol(occurrence.symbol);
        if symbol.kind == SymbolKind::BranchTargets {
            let list = Statement::new(branch.tree, symbol.statement).span();
            if let Some(error) = first_error(analysis, list) {
                return Err(error.clone());
            }
            let labels =
                analysis.occurrences_in(list).iter().filter_map(|listed| label(listed.symbol));
            jumps.extend(
                labels.zip(0..).map(|(label, case)| (branch.id(), label, EdgeKind::Case(case))),
            );
        }
        if jumps.len() > MAX_FLOW_ENTRIES {
            return Err(Diagnostic::error(
                Code::Limit,
                branch.span(),
                format!("the function has more than {MAX_FLOW_ENTRIES} edges"),
            ));
        }
    }
    if jumps.len() == before && !is_unknown {
        let unlabelled = || {
            Diagnostic::error(
                Code::UndeclaredName,
                branch.span(),
                format!("{} names no label", quote(branch.text())),
            )
        };
        return Err(first_error(analysis, branch.span()).cloned().unwrap_or_else(unlabelled));
    }
    Ok((jumps.len() > before).then_some(Transfer { exit: None, may_go_on }))
}

fn first_error(analysis: &Analysis, span: Span) -> Option<&Diagnostic> {
    let errors = analysis.errors();
    errors
        .get(errors.partition_point(|error| error.span.start < span.start))
        .filter(|error| span.contains(error.span))
}

fn never_returns(analysis: &Analysis, call: Instruction<'_>) -> bool {
    let Kind::Call(Call { callee, prototype, .. }) = call.kind() else { return false };
    let Some(named) = prototype.unwrap_or(callee).as_name().and_then(|name| analysis.resolve(name))
    else {
        return false;
    };
    let signature =
        match Statement::new(call.statement().tree, analysis.symbol(named.symbol).statement).kind()
        {
            StatementKind::Function(function) => function.signature(),
            StatementKind::CallPrototype(prototype) => prototype.signature(),
            _ => return false,
        };
    signature.directive(DirectiveKind::NoReturn).is_some()
}
