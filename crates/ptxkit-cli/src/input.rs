//! Finds and reads the files that a command names.

use std::{
    borrow::Cow,
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow, ensure};
use ptxkit::{Diagnostic, Module, limits::MAX_SOURCE_BYTES};
use walkdir::WalkDir;

use crate::report::Report;

/// Whether the path stands for standard input.
pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// The file's name without its extension, or `stdin`.
pub fn stem(path: &Path) -> Cow<'_, str> {
    let stem = path.file_stem().filter(|_| !is_stdin(path));
    stem.map_or("stdin".into(), |stem| stem.to_string_lossy())
}

/// Each path that is not a folder, and the `.ptx` files under each that is, in order of name.
pub fn files(paths: &[PathBuf]) -> Vec<Result<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        if is_stdin(path) || !path.is_dir() {
            files.push(Ok(path.clone()));
            continue;
        }
        let before = files.len();
        // Links to folders are not followed, so a loop of them does no harm.
        for entry in WalkDir::new(path).sort_by_file_name() {
            match entry {
                Ok(entry)
                    if entry.file_type().is_dir()
                        || entry.path().extension().is_none_or(|it| it != "ptx") => {}
                Ok(entry) => files.push(Ok(entry.into_path())),
                Err(error) => files.push(Err(anyhow!("{error}"))),
            }
        }
        if files.len() == before {
            files.push(Err(anyhow!("{} holds no .ptx file", path.display())));
        }
    }
    files
}

/// The bytes of a file, or of standard input.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let read = || {
        let too_large = || format!("it is larger than {MAX_SOURCE_BYTES} bytes");
        let limit = MAX_SOURCE_BYTES as u64;
        let mut bytes = Vec::new();
        if is_stdin(path) {
            io::stdin().take(limit + 1).read_to_end(&mut bytes)?;
        } else {
            let file = File::open(path)?;
            let size = file.metadata()?.len();
            ensure!(size <= limit, too_large());
            bytes.try_reserve_exact(size as usize)?;
            file.take(limit + 1).read_to_end(&mut bytes)?;
        }
        ensure!(bytes.len() <= MAX_SOURCE_BYTES, too_large());
        Ok(bytes)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// Reads and parses a module. Syntax errors fail as [`InvalidPtx`].
pub fn module(path: &Path) -> Result<Module> {
    parse(path, read(path)?)
}

/// Parses a module that goes by this name. Syntax errors fail as [`InvalidPtx`].
pub fn parse(name: &Path, text: Vec<u8>) -> Result<Module> {
    let module = Module::parse_tolerant(text);
    if module.errors().is_empty() {
        Ok(module)
    } else {
        Err(InvalidPtx::new(name, module.source(), module.errors()).into())
    }
}

/// Diagnostics that stop a command, ready to print. Unlike any other error, they are a finding.
#[derive(Debug)]
pub struct InvalidPtx(String);

impl InvalidPtx {
    pub fn new(path: &Path, source: &[u8], diagnostics: &[Diagnostic]) -> Self {
        Self(Report::new(&path.to_string_lossy(), source, diagnostics).human(true))
    }
}

impl std::fmt::Display for InvalidPtx {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for InvalidPtx {}
