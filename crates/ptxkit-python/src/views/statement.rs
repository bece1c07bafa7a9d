//! Statements, and the kinds of them that need little.

use ptxkit::{
    Type,
    syntax::{self, Argument, SectionEntry, SectionValue, StatementKind},
};
use pyo3::{IntoPyObjectExt, prelude::*};

use super::{
    CallPrototype, Function, Instruction, Node, NodeIterator, Nodes, Selection, View, node::create,
    part,
};
use crate::convert::{Many, Object, Record, Text, offsets};

/// Anything that stands at the top level or in a block.
///
/// An object of this very class is text that did not parse, in a module read with `tolerant=True`.
#[pyclass(frozen, subclass, extends = Node, module = "ptxkit")]
pub struct Statement;

pub(super) fn wrap(py: Python<'_>, node: Node) -> PyResult<Object<'_>> {
    let base = |node| PyClassInitializer::from(node).add_subclass(Statement);
    match node.statement().kind() {
        StatementKind::Instruction(_) => create(py, base(node).add_subclass(Instruction)),
        StatementKind::Label(_) => create(py, base(node).add_subclass(Label)),
        StatementKind::Declaration(_) => create(py, base(node).add_subclass(Declaration)),
        StatementKind::Directive(_) => create(py, base(node).add_subclass(Directive)),
        StatementKind::Block(_) => create(py, base(node).add_subclass(Block)),
        StatementKind::Function(_) => create(py, base(node).add_subclass(Function)),
        StatementKind::CallPrototype(_) => create(py, base(node).add_subclass(CallPrototype)),
        _ => create(py, base(node)),
    }
}

/// `name:`, a place that a branch can go to.
#[pyclass(frozen, extends = Statement, module = "ptxkit")]
pub struct Label;

#[pymethods]
impl Label {
    #[classattr]
    const __match_args__: (&str,) = ("name",);

    /// Its name.
    #[getter]
    fn name<'a>(this: &'a Bound<'_, Self>) -> &'a str {
        part!(Node::of(this).statement().kind(), StatementKind::Label(it) => it.name().as_str())
    }

    /// The statements that name it, in source order.
    #[getter]
    fn uses(this: &Bound<'_, Self>) -> Many<View> {
        Node::of(this).uses(this.py())
    }
}

/// A statement that declares variables or registers, or one parameter.
#[pyclass(frozen, extends = Statement, module = "ptxkit")]
pub struct Declaration;

impl Declaration {
    fn view<'a>(this: &'a Bound<'_, Self>) -> syntax::Declaration<'a> {
        part!(Node::of(this).statement().kind(), StatementKind::Declaration(it) => it)
    }
}

#[pymethods]
impl Declaration {
    #[classattr]
    const __match_args__: (&str, &str, &str) = ("space", "type", "variables");

    /// The state space, such as `"reg"`.
    #[getter]
    fn space(this: &Bound<'_, Self>) -> &'static str {
        Self::view(this).space().name()
    }

    /// The type of an element, such as `"f32"`.
    #[getter]
    fn r#type(this: &Bound<'_, Self>) -> &'static str {
        Self::view(this).ty().name()
    }

    /// What it declares. `%r<8>` is one variable.
    #[getter]
    fn variables(this: &Bound<'_, Self>) -> Nodes {
        Node::of(this).select(this.py(), Selection::Variables)
    }
}

/// A directive, such as `.loc 1 12 5` or `.maxntid 256, 1, 1`.
#[pyclass(frozen, extends = Statement, module = "ptxkit")]
pub struct Directive;

impl Directive {
    fn view<'a>(this: &'a Bound<'_, Self>) -> syntax::Directive<'a> {
        part!(Node::of(this).statement().kind(), StatementKind::Directive(it) => it)
    }
}

#[pymethods]
impl Directive {
    #[classattr]
    const __match_args__: (&str, &str) = ("name", "arguments");

    /// Its keyword, without the dot.
    #[getter]
    fn name(this: &Bound<'_, Self>) -> &'static str {
        Self::view(this).kind().name()
    }

    /// The label that names a `.branchtargets` or `.calltargets` list.
    #[getter]
    fn label<'a>(this: &'a Bound<'_, Self>) -> Option<&'a str> {
        Self::view(this).label().map(|label| label.as_str())
    }

    /// What follows its keyword: each integer as an `int`, and all else as a `str` without quotes.
    #[getter]
    fn arguments<'py>(this: &Bound<'py, Self>) -> PyResult<Many<Object<'py>>> {
        let (py, module) = (this.py(), Node::of(this).syntax());
        let arguments = Self::view(this).arguments().map(|argument| match argument {
            Argument::Integer(integer) => integer.value.into_bound_py_any(py),
            Argument::Name(name) | Argument::Keyword(name) => name.as_str().into_bound_py_any(py),
            Argument::Range(name, count) => {
                format!("{name}<{}>", count.value).into_bound_py_any(py)
            }
            Argument::String(text) => Text(text.as_bytes()).into_pyobject(py),
            Argument::Other(span) => Text(module.text(span)).into_pyobject(py),
            _ => Ok(py.None().into_bound(py)),
        });
        arguments.collect()
    }

    /// The labels and values of a `.section`; none for any other directive.
    fn entries<'py>(this: &Bound<'py, Self>) -> PyResult<Many<Object<'py>>> {
        let (py, module) = (this.py(), Node::of(this).syntax());
        let entry = |ty: Option<Type>, value: Object<'py>, span| {
            Record("SectionEntry", (ty.map(Type::name), value, offsets(span))).into_pyobject(py)
        };
        let entries = Self::view(this).as_section().into_iter().flat_map(|it| it.entries());
        let entries = entries.map(|it| match it {
            SectionEntry::Label(name) => {
                entry(None, name.as_str().into_bound_py_any(py)?, name.span())
            }
            SectionEntry::Data { ty, value: SectionValue::Integer(number), span } => {
                entry(Some(ty), number.into_bound_py_any(py)?, span)
            }
            SectionEntry::Data { ty, span, .. } => {
                entry(Some(ty), Text(module.text(span)).into_pyobject(py)?, span)
            }
            _ => Ok(py.None().into_bound(py)),
        });
        entries.collect()
    }
}

/// Statements in braces: a function's body, or a scope inside one. Iteration gives them.
#[pyclass(frozen, extends = Statement, module = "ptxkit")]
pub struct Block;

#[pymethods]
impl Block {
    #[classattr]
    const __match_args__: (&str,) = ("statements",);

    /// The statements directly inside it.
    #[getter]
    fn statements(this: &Bound<'_, Self>) -> Nodes {
        Node::of(this).select(this.py(), Selection::Statements)
    }

    /// Its instructions, those of inner blocks included.
    #[getter]
    fn instructions(this: &Bound<'_, Self>) -> Nodes {
        Node::of(this).select(this.py(), Selection::Instructions)
    }

    fn __iter__(this: &Bound<'_, Self>) -> NodeIterator {
        Self::statements(this).iter(this.py())
    }
}
