//! The ids behind a sequence of nodes.

use std::{collections::HashMap, sync::OnceLock};

use ptxkit::{
    Module,
    syntax::{Function, Signature, Statement, StatementId, StatementKind},
};

use super::{Id, part};

/// Which nodes a sequence has. Those with an id lie in that statement, and the others in the module.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Selection {
    Functions,
    Kernels,
    /// Those directly in the module, in a block or in a function's body.
    Statements(Option<StatementId>),
    Descendants(Option<StatementId>),
    Instructions(Option<StatementId>),
    Labels(Option<StatementId>),
    /// Those of the top level, of a declaration, or anywhere in a function's body.
    Variables(Option<StatementId>),
    Parameters(Option<StatementId>),
    Returns(Option<StatementId>),
    Directives(Option<StatementId>),
}

impl Selection {
    pub fn list(self, module: &Module) -> Listing {
        // A function stands for its body, if it has one.
        let inside = |id: Option<StatementId>| match id.map(|id| module.statement(id)) {
            None => Some(module.statements()),
            Some(statement) => match statement.as_function() {
                Some(function) => function.body().map(|body| body.statements()),
                None => Some(statement.children()),
            },
        };
        let all = |id| inside(id).into_iter().flat_map(|statements| statements.flattened());
        let signature = |id: Option<_>| id.into_iter().map(|id| signature(module.statement(id)));
        let function = |function: Function<'_>| Id::from(function.statement());
        let ids = match self {
            Self::Functions => module.functions().map(function).collect(),
            Self::Kernels => {
                let kernels = module.functions().filter(|it| it.is_kernel() && it.is_definition());
                kernels.map(function).collect()
            }
            Self::Statements(id) => inside(id).into_iter().flatten().map(Id::from).collect(),
            Self::Descendants(id) => all(id).map(Id::from).collect(),
            Self::Instructions(id) => {
                all(id).filter(|it| it.as_instruction().is_some()).map(Id::from).collect()
            }
            Self::Labels(id) => {
                let is_label = |it: &Statement<'_>| matches!(it.kind(), StatementKind::Label(_));
                all(id).filter(is_label).map(Id::from).collect()
            }
            Self::Variables(None) => module.variables().map(Id::from).collect(),
            Self::Variables(Some(id)) => {
                let statements = [module.statement(id)].into_iter().chain(all(Some(id)));
                let declarations = statements.filter_map(Statement::as_declaration);
                declarations.flat_map(|it| it.variables()).map(Id::from).collect()
            }
            Self::Parameters(id) => {
                signature(id).flat_map(Signature::parameters).map(Id::from).collect()
            }
            Self::Returns(id) => signature(id).flat_map(Signature::returns).map(Id::from).collect(),
            Self::Directives(id) => {
                let directives = signature(id).flat_map(Signature::directives);
                directives.map(|it| it.statement().into()).collect()
            }
        };
        Listing::new(ids)
    }
}

fn signature(statement: Statement<'_>) -> Signature<'_> {
    match statement.kind() {
        StatementKind::CallPrototype(prototype) => prototype.signature(),
        kind => part!(kind, StatementKind::Function(function) => function.signature()),
    }
}

/// Nodes of one module, in order and by name.
pub struct Listing {
    pub ids: Vec<Id>,
    by_name: OnceLock<HashMap<Box<str>, Id>>,
}

impl Listing {
    pub fn new(ids: Vec<Id>) -> Self {
        Self { ids, by_name: OnceLock::new() }
    }

    /// The first node with this name, but a function's definition rather than its prototype.
    pub fn named(&self, module: &Module, name: &str) -> Option<Id> {
        let index = || {
            let is_definition = |id: &&Id| match id {
                Id::Statement(id) => {
                    module.statement(*id).as_function().is_some_and(Function::is_definition)
                }
                _ => false,
            };
            // Of equal keys, the last stays.
            let ids = self.ids.iter().rev();
            let ids = ids.clone().chain(ids.filter(is_definition));
            ids.filter_map(|&id| Some((id.name(module)?.as_str().into(), id))).collect()
        };
        self.by_name.get_or_init(index).get(name).copied()
    }
}
