//! Python values as operands and initializers.

use ptxkit::{
    edit::build::{Guard, Initializer, Name, Operand},
    limits::MAX_INITIALIZER_DEPTH,
    syntax::Value,
};
use pyo3::{
    prelude::*,
    types::{PyFloat, PyList, PyString, PyTuple},
};

use crate::{
    convert::{Object, type_error, value_error},
    views,
};

/// The constant that a `float` or any kind of integer is; `None` for another object.
pub fn number(object: &Object<'_>) -> PyResult<Option<Value>> {
    if object.is_instance_of::<PyFloat>() {
        return Ok(Some(Value::F64(object.extract()?)));
    }
    if !object.hasattr("__index__")? {
        return Ok(None);
    }
    let value =
        object.extract().map(Value::Signed).or_else(|_| object.extract().map(Value::Unsigned));
    value.map(Some).map_err(|_| value_error("an integer must fit in 64 bits"))
}

/// A `list` is a vector, and a `tuple` the arguments or results of a call.
pub fn operand(object: &Object<'_>) -> PyResult<Operand> {
    let elements = || object.try_iter()?.map(|element| single(&element?)).collect::<PyResult<_>>();
    if object.is_instance_of::<PyList>() {
        elements().map(Operand::Vector)
    } else if object.is_instance_of::<PyTuple>() {
        elements().map(Operand::List)
    } else {
        single(object)
    }
}

fn single(object: &Object<'_>) -> PyResult<Operand> {
    if object.is_instance_of::<PyString>() || object.is_instance_of::<views::Operand>() {
        return object.str()?.to_string_lossy().parse().map_err(value_error);
    }
    let expected = || type_error("an operand as a str or a number", object);
    number(object)?.map(Operand::Constant).ok_or_else(expected)
}

/// The guard for `p` or `!p`.
pub fn guard(predicate: &Object<'_>) -> PyResult<Guard> {
    Ok(match single(predicate)? {
        Operand::Not(predicate) => Guard { predicate: *predicate, is_negated: true },
        predicate => Guard { predicate, is_negated: false },
    })
}

pub fn initializer(object: &Object<'_>, depth: usize) -> PyResult<Initializer> {
    if let Ok(name) = object.extract() {
        Ok(Initializer::Address(Name::new(name).map_err(value_error)?, 0))
    } else if let Ok(elements) = object.try_iter() {
        if depth == MAX_INITIALIZER_DEPTH {
            return Err(value_error(format!("an initializer may nest only {depth} deep")));
        }
        let elements = elements.map(|element| initializer(&element?, depth + 1));
        elements.collect::<PyResult<_>>().map(Initializer::List)
    } else {
        let expected = || type_error("a number, a name or a list", object);
        number(object)?.map(Initializer::Constant).ok_or_else(expected)
    }
}
