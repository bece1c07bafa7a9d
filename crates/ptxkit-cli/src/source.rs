//! The modules in a file, which is PTX text or a CUDA binary.

use std::{
    borrow::Cow,
    fs::File,
    io::Read,
    mem,
    ops::Range,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use memmap2::Mmap;
use ptxkit::{Diagnostic, Module, limits::MAX_SOURCE_BYTES};
use ptxkit_fatbin::{Binary, PtxModule, is_binary};

use crate::{input, report::Report};

/// The bytes of a file that may be a binary.
pub struct Contents {
    path: PathBuf,
    bytes: Bytes,
}

enum Bytes {
    Read(Vec<u8>),
    /// A library can be gigabytes of machine code, of which only a few headers are read.
    Mapped(Mmap),
}

impl Contents {
    pub fn open(path: &Path) -> Result<Self> {
        Self::open_with(path, 0..0)
    }

    /// For a command that only looks at the text. A large one is mapped, which saves copying it.
    pub fn open_borrowed(path: &Path) -> Result<Self> {
        Self::open_with(path, 1 << 18..MAX_SOURCE_BYTES as u64)
    }

    fn open_with(path: &Path, mapped_text_sizes: Range<u64>) -> Result<Self> {
        let bytes = match map(path, mapped_text_sizes)
            .with_context(|| format!("cannot read {}", path.display()))?
        {
            Some(map) => Bytes::Mapped(map),
            None => Bytes::Read(input::read(path)?),
        };
        Ok(Self { path: path.to_owned(), bytes })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn bytes(&self) -> &[u8] {
        match &self.bytes {
            Bytes::Read(bytes) => bytes,
            Bytes::Mapped(map) => map,
        }
    }

    /// The file's table of contents. It fails unless the file is a whole binary.
    pub fn binary(&self) -> Result<Binary<'_>> {
        Binary::parse(self.bytes()).with_context(|| self.path.display().to_string())
    }

    /// The text as one module, or each module of the binary. There is at least one.
    pub fn sources(&mut self) -> Result<Vec<Source<'_>>> {
        self.chosen_sources(|_| {})
    }

    /// The same, once `choose` has narrowed down a binary's modules.
    pub fn chosen_sources(
        &mut self,
        choose: impl FnOnce(&mut Binary<'_>),
    ) -> Result<Vec<Source<'_>>> {
        let file = self.path.to_string_lossy().into_owned();
        if let Bytes::Read(bytes) = &mut self.bytes
            && !is_binary(bytes)
        {
            return Ok(vec![Source { file, embedded: None, text: mem::take(bytes).into() }]);
        }
        if let Bytes::Mapped(map) = &self.bytes
            && !is_binary(map)
        {
            return Ok(vec![Source { file, embedded: None, text: Cow::Borrowed(map) }]);
        }
        let mut binary = self.binary()?;
        choose(&mut binary);
        let modules = binary.into_ptx_modules().with_context(|| file.clone())?;
        let sources = modules.into_iter().map(|module| Source {
            file: file.clone(),
            embedded: Some((self.file_name(&module), module)),
            text: Cow::default(),
        });
        Ok(sources.collect())
    }

    /// The name under which `extract` writes one of the binary's modules.
    pub fn file_name(&self, module: &PtxModule<'_>) -> String {
        module.file_name(&input::stem(&self.path))
    }
}

/// Maps the file if it is a regular one that holds a binary, or text of such a size. A pipe is left unread.
fn map(path: &Path, text_sizes: Range<u64>) -> std::io::Result<Option<Mmap>> {
    if input::is_stdin(path) || !path.is_file() {
        return Ok(None);
    }
    let (file, mut start) = (File::open(path)?, Vec::with_capacity(32));
    (&file).take(32).read_to_end(&mut start)?;
    let is_mapped = is_binary(&start) || text_sizes.contains(&file.metadata()?.len());
    // SAFETY: the map is only read, and as for a linker, the file must not change while the command runs.
    is_mapped.then(|| unsafe { Mmap::map(&file) }).transpose()
}

/// One module of a file. That of a binary is decompressed when its text is taken.
pub struct Source<'c> {
    file: String,
    embedded: Option<(String, PtxModule<'c>)>,
    text: Cow<'c, [u8]>,
}

impl<'c> Source<'c> {
    /// The path, as it was given.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The module's name, if the file is a binary.
    pub fn embedded_as(&self) -> Option<&str> {
        self.embedded.as_ref().map(|(name, _)| name.as_str())
    }

    /// What a message calls it.
    pub fn name(&self) -> String {
        full_name(&self.file, self.embedded_as())
    }

    /// The text, which can be taken once.
    pub fn take_text(&mut self) -> Result<Vec<u8>> {
        self.take_bytes().map(Cow::into_owned)
    }

    /// The same, without a copy if the file is mapped.
    pub fn take_bytes(&mut self) -> Result<Cow<'c, [u8]>> {
        match &self.embedded {
            Some((_, module)) => module.text().map(Cow::Owned).with_context(|| self.name()),
            None => Ok(mem::take(&mut self.text)),
        }
    }

    /// The text, parsed. Syntax errors fail as [`input::InvalidPtx`].
    pub fn take_module(&mut self) -> Result<Module> {
        input::parse(self.name().as_ref(), self.take_text()?)
    }

    /// A report on the text that was taken.
    pub fn report<'a>(&'a self, text: &'a [u8], diagnostics: &'a [Diagnostic]) -> Report<'a> {
        Report::new(&self.file, text, diagnostics).embedded_as(self.embedded_as())
    }
}

/// A file's name, or `libm.so(libm.3.sm_90.ptx)` for a module in a binary.
pub fn full_name(file: &str, embedded: Option<&str>) -> String {
    embedded.map_or_else(|| file.to_owned(), |module| format!("{file}({module})"))
}
