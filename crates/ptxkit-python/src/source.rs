//! PTX as a caller gives it: text, a path or a module.

use std::{
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

use ptxkit::limits::MAX_SOURCE_BYTES;
use pyo3::{
    exceptions::PyOSError,
    intern,
    prelude::*,
    pybacked::{PyBackedBytes, PyBackedStr},
    types::{PyBytes, PyMemoryView, PyString},
};

use crate::{
    convert::{Object, type_error},
    diagnostics::Subject,
    module::Module,
};

/// What messages call text that comes from no file.
pub const UNNAMED: &str = "<ptx>";

/// Runs work on this much source, without the GIL unless it is over in microseconds.
///
/// Beside a busy thread, getting the GIL back takes milliseconds.
pub fn work_on<T: Send>(py: Python<'_>, size_bytes: usize, work: impl FnOnce() -> T + Send) -> T {
    if size_bytes < 16 << 10 { work() } else { py.detach(work) }
}

/// Bytes that can be read without the GIL. Those of a `str` or `bytes` are not copied.
pub enum Bytes {
    Str(PyBackedStr),
    Binary(PyBackedBytes),
    Owned(Vec<u8>),
}

impl Bytes {
    /// The bytes of a `str`, `bytes`, `bytearray` or `memoryview`; `None` for any other object.
    pub fn of(object: &Object<'_>) -> PyResult<Option<Self>> {
        let bytes = if object.is_instance_of::<PyString>() {
            match object.extract() {
                Ok(text) => return Ok(Some(Self::Str(text))),
                Err(_) => object.call_method1("encode", ("utf-8", "surrogateescape"))?,
            }
        } else if object.is_instance_of::<PyMemoryView>() {
            object.py().get_type::<PyBytes>().call1((object,))?
        } else {
            object.clone()
        };
        Ok(bytes.extract().ok().map(Self::Binary))
    }

    /// The first `limit_bytes` of a file. It fails with the `OSError` that `open` would give.
    pub fn read(py: Python<'_>, path: &Path, limit_bytes: u64) -> PyResult<Self> {
        let read = || {
            let (file, mut bytes) = (File::open(path)?, Vec::new());
            bytes.try_reserve_exact(file.metadata()?.len().min(limit_bytes) as usize)?;
            file.take(limit_bytes).read_to_end(&mut bytes).map(|_| Self::Owned(bytes))
        };
        py.detach(read).or_else(|error: io::Error| {
            let Some(number) = error.raw_os_error() else { return Err(error.into()) };
            let reason: String = py.import("os")?.call_method1("strerror", (number,))?.extract()?;
            Err(PyOSError::new_err((number, reason, path.as_os_str().to_owned())))
        })
    }

    /// A file of PTX. Of one that is too large, enough is read for the parser to say so.
    pub fn read_ptx(py: Python<'_>, path: &Path) -> PyResult<Self> {
        Self::read(py, path, MAX_SOURCE_BYTES as u64 + 1)
    }

    pub fn as_slice(&self) -> &[u8] {
        match self {
            Self::Str(text) => text.as_bytes(),
            Self::Binary(bytes) => bytes,
            Self::Owned(bytes) => bytes,
        }
    }
}

/// The argument of a function that takes PTX in any form. A `str` is always text, never a path.
pub enum Source {
    Module(Py<Module>),
    Text { name: String, bytes: Bytes },
}

impl Source {
    pub fn subject(&self) -> Subject<'_> {
        match self {
            Self::Module(module) => module.get().subject(),
            Self::Text { name, bytes } => Subject { name, source: bytes.as_slice() },
        }
    }

    /// The module, parsed now if it is not yet.
    pub fn into_module(self, py: Python<'_>) -> PyResult<Py<Module>> {
        match self {
            Self::Module(module) => Ok(module),
            Self::Text { name, bytes } => Py::new(py, Module::parse(py, bytes, name, false)?),
        }
    }
}

impl FromPyObject<'_, '_> for Source {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let py = object.py();
        if let Ok(module) = object.cast::<Module>() {
            Ok(Self::Module(module.to_owned().unbind()))
        } else if let Some(bytes) = Bytes::of(&object)? {
            Ok(Self::Text { name: UNNAMED.into(), bytes })
        } else if object.hasattr(intern!(py, "__fspath__"))? {
            let path: PathBuf = object.extract()?;
            let bytes = Bytes::read_ptx(py, &path)?;
            Ok(Self::Text { name: path.to_string_lossy().into(), bytes })
        } else {
            Err(type_error("a Module, PTX as str or bytes, or a Path", &object))
        }
    }
}
