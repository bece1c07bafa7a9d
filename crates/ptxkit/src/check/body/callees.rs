//! The signatures that calls are matched with, each read once however often it is called.

use alloc::{format, rc::Rc, string::String, vec::Vec};

use hashbrown::{HashMap, HashSet};

use crate::{
    Span,
    check::rules::{parameter_type::ParameterType, signature::narrow_parameter},
    limits::MAX_LISTED_TARGETS,
    names::{Entry, Globals},
    syntax::{
        Argument, Block, Initializer, InitializerKind, Name, Signature, Statement, StatementKind,
        Variable, tree::Tree,
    },
};

/// A function or a call prototype.
pub(super) struct Callee {
    pub name: Span,
    /// The results and then the parameters, each with its declaration.
    pub formals: Vec<(ParameterType, Span)>,
    pub results: usize,
    /// The first of them that the calling convention has no place for.
    pub narrow: Option<Span>,
    /// The same for all callees whose formals have the same types.
    signature_id: usize,
}

/// What is known of the names that calls use, by the offset of their declarations.
#[derive(Default)]
pub(super) struct Callees<'m> {
    callees: HashMap<u32, Rc<[Rc<Callee>]>>,
    /// By the text of a short declaration and the variable's offset in it, since compilers repeat those for each
    /// call; or else by no text and the offset in the source.
    arguments: HashMap<(&'m [u8], u32), ParameterType>,
    /// By the types of the formals, and the number of results among them.
    signature_ids: HashMap<(Vec<ParameterType>, usize), usize>,
    /// How many more names the lists of the current body may give.
    listable: usize,
}

impl<'m> Callees<'m> {
    pub fn enter(&mut self, body: Block<'_>) {
        // The body has no room to spell out more names than it has bytes, and its ranges are refused past the limit.
        self.listable = 2 * body.span().len() + MAX_LISTED_TARGETS;
    }

    fn read(&mut self, name: Name<'_>, signature: Signature<'_>) -> Rc<Callee> {
        let formals = signature.returns().chain(signature.parameters());
        let formals: Vec<_> =
            formals.map(|it| (ParameterType::of(it), it.declaration().span())).collect();
        let (results, next_id) = (signature.returns().count(), self.signature_ids.len());
        let types = formals.iter().map(|&(ty, _)| ty).collect();
        Rc::new(Callee {
            name: name.span(),
            formals,
            results,
            narrow: narrow_parameter(signature).map(|it| it.declaration().span()),
            signature_id: *self.signature_ids.entry((types, results)).or_insert(next_id),
        })
    }

    /// What a call may reach through this function, prototype, list or table, which `tree` declares. Of the functions
    /// that have the same signature, only the first is given.
    pub fn of(
        &mut self,
        entry: &Entry,
        tree: &Tree<'_>,
        globals: &Globals<'_>,
    ) -> Rc<[Rc<Callee>]> {
        if let Some(known) = self.callees.get(&entry.name.start) {
            return known.clone();
        }
        let names: Vec<String> =
            match (Statement::new(tree, entry.statement).kind(), entry.variable(tree)) {
                (StatementKind::Function(it), _) => {
                    let callee = self.read(it.name(), it.signature());
                    return self.keep(entry, [callee].into());
                }
                (StatementKind::CallPrototype(it), _) => {
                    let callee = self.read(it.name(), it.signature());
                    return self.keep(entry, [callee].into());
                }
                (StatementKind::Directive(list), _) => {
                    let names: Vec<_> =
                        list.arguments().flat_map(listed_names).take(self.listable).collect();
                    self.listable -= names.len();
                    names
                }
                (_, Some(table)) if is_table(table, globals) => {
                    table.initializer_names().map(|name| name.as_str().into()).collect()
                }
                _ => Vec::new(),
            };
        let entries =
            names.iter().filter_map(|name| Some(globals.entry(globals.find(name.as_bytes())?.0)));
        let functions = entries.filter(|entry| entry.meaning.is_function());
        let mut seen = HashSet::new();
        let callees = functions.map(|function| self.of(function, globals.tree, globals)[0].clone());
        let callees = callees.filter(|callee| seen.insert(callee.signature_id)).collect();
        self.keep(entry, callees)
    }

    fn keep(&mut self, entry: &Entry, callees: Vec<Rc<Callee>>) -> Rc<[Rc<Callee>]> {
        self.callees.entry(entry.name.start).or_insert(callees.into()).clone()
    }

    /// The type of a variable that stands in a call.
    pub fn type_of(&mut self, source: &'m [u8], variable: Variable<'_>) -> ParameterType {
        const SHORT_BYTES: usize = 64;
        let declaration = Some(variable.declaration().span()).filter(|it| it.len() <= SHORT_BYTES);
        let text = declaration.unwrap_or_default();
        let key = (&source[text.range()], variable.span().start - text.start);
        *self.arguments.entry(key).or_insert_with(|| ParameterType::of(variable))
    }
}

/// Whether it is a flat array whose first element is a function.
fn is_table(table: Variable<'_>, globals: &Globals<'_>) -> bool {
    let Some(InitializerKind::List(mut elements)) = table.initializer().map(Initializer::kind)
    else {
        return false;
    };
    let first = elements.next().map(|first| match first.kind() {
        InitializerKind::Mask { value, .. } => value.kind(),
        kind => kind,
    });
    let Some(InitializerKind::Address { name, .. }) = first else { return false };
    globals.find(name.as_bytes()).is_some_and(|(id, _)| globals.entry(id).meaning.is_function())
}

fn listed_names(argument: Argument<'_>) -> impl Iterator<Item = String> {
    let (name, count) = match argument {
        Argument::Name(name) => (name.as_str(), None),
        Argument::Range(prefix, count) => (prefix.as_str(), Some(count.value)),
        _ => ("", Some(0)),
    };
    (0..count.unwrap_or(1))
        .map(move |index| if count.is_some() { format!("{name}{index}") } else { name.into() })
}
