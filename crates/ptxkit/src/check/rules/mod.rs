//! The rules for declarations and directives, a module for each kind, and the walk that applies them to the top level.

mod agreement;
mod alias;
pub(super) mod debug;
mod header;
pub(super) mod initializer;
pub(super) mod launch_bounds;
pub(super) mod parameter_type;
pub(super) mod pragma;
pub(super) mod signature;
mod tuning;
mod valid_declarations;
pub(super) mod variable;

use alloc::vec::Vec;

use hashbrown::HashMap;

pub(super) use valid_declarations::ValidDeclarations;

use super::{findings::Findings, setting::Setting};
use crate::names::{EntryId, Globals, Scopes};
use crate::syntax::{DirectiveKind, Header, Name, Statement, StatementKind};
use agreement::Allowance;
use debug::DebugInfo;
use variable::Place;

/// What the later steps need to know of the top level.
pub(super) struct TopLevel<'m> {
    pub globals: &'m Globals<'m>,
    pub header: Header<'m>,
    pub setting: Setting,
    pub debug: DebugInfo<'m>,
    /// From each alias to the function that it stands for.
    pub aliases: HashMap<EntryId, EntryId>,
    /// The words of the `.target` directives in bodies.
    pub inner_target_words: Vec<Name<'m>>,
    allowance: Allowance,
    valid_declarations: ValidDeclarations<'m>,
}

/// Checks all that stands outside bodies, and the prototypes and aliases inside them.
pub(super) fn check_top_level<'m>(
    globals: &'m Globals<'m>,
    header: Header<'m>,
    found: &mut Findings,
) -> TopLevel<'m> {
    let mut scopes = Scopes::new(globals, header.version);
    let mut top_level = TopLevel {
        globals,
        header,
        setting: found.setting,
        debug: DebugInfo::default(),
        aliases: HashMap::new(),
        inner_target_words: Vec::new(),
        allowance: Allowance::new(&globals.tree.source),
        valid_declarations: ValidDeclarations::new(&globals.tree.source),
    };
    for statement in globals.tree.top_level() {
        match statement.kind() {
            StatementKind::Declaration(declaration) => {
                variable::check(declaration, Place::Module, found);
                initializer::check(declaration, &mut scopes, found);
            }
            StatementKind::Function(function) => {
                // The signature of a definition goes with its body, and so can take another thread.
                if !function.is_definition() {
                    signature::check_function(function, &mut top_level.valid_declarations, found);
                }
                let inner =
                    function.body().into_iter().flat_map(|body| body.statements().flattened());
                inner.for_each(|statement| top_level.check_inner(statement, &mut scopes, found));
            }
            StatementKind::Directive(directive) => match directive.kind() {
                DirectiveKind::Alias => alias::check(directive, &mut scopes, &mut top_level, found),
                DirectiveKind::Pragma => pragma::check_outermost(directive, found),
                _ => top_level.debug.check(directive, found),
            },
            _ => {}
        }
    }
    globals.redeclarations.iter().for_each(|&redeclaration| {
        agreement::check(redeclaration, &mut top_level.allowance, found)
    });
    header::check(&top_level, found);
    found.diagnostics.append(&mut scopes.errors);
    top_level
}

impl<'m> TopLevel<'m> {
    #[inline]
    fn check_inner(
        &mut self,
        statement: Statement<'m>,
        scopes: &mut Scopes<'m>,
        found: &mut Findings,
    ) {
        match statement.kind() {
            StatementKind::Function(prototype) => {
                signature::check_function(prototype, &mut self.valid_declarations, found)
            }
            StatementKind::Directive(directive) => match directive.kind() {
                DirectiveKind::Alias => alias::check(directive, scopes, self, found),
                DirectiveKind::Target => self.inner_target_words.extend(directive.names()),
                _ => {}
            },
            _ => {}
        }
    }
}
