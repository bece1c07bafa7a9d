//! The tokens of a module.

use pyo3::prelude::*;

use crate::{
    convert::{Object, Record, Text, offsets},
    module::Module,
};

type Rest<'m> = ptxkit::syntax::Tokens<'m>;

self_cell::self_cell! {
    struct Cursor {
        owner: Py<Module>,
        #[not_covariant]
        dependent: Rest,
    }
}

/// An iterator over the tokens and comments of a module.
#[pyclass(module = "ptxkit")]
pub struct TokenIterator(Cursor);

impl TokenIterator {
    pub fn new(module: Py<Module>) -> Self {
        Self(Cursor::new(module, |module| module.get().syntax().tokens()))
    }
}

#[pymethods]
impl TokenIterator {
    fn __iter__(this: Bound<'_, Self>) -> Bound<'_, Self> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Object<'py>>> {
        let Some(token) = self.0.with_dependent_mut(|_, rest| rest.next()) else { return Ok(None) };
        let text = Text(self.0.borrow_owner().get().syntax().text(token.span));
        Record("Token", (token.kind.name(), text, offsets(token.span))).into_pyobject(py).map(Some)
    }
}
