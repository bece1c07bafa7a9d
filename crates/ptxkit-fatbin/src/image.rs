//! A fat binary and its images: what their headers say, and the way to their bytes.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use crate::payload::{Compression, Group, Payload};
use crate::{Architecture, Error};

/// Builds of one source for several GPUs, of which the driver loads one.
#[derive(Clone, Debug)]
pub struct FatBinary<'data> {
    pub(crate) number: usize,
    pub(crate) linkage: Linkage,
    pub(crate) archive_member: Option<Arc<str>>,
    pub(crate) images: Vec<Image<'data>>,
}

impl<'data> FatBinary<'data> {
    /// Its place in the file, from 1.
    pub fn number(&self) -> usize {
        self.number
    }

    /// Whether its code has been through the device linker.
    pub fn linkage(&self) -> Linkage {
        self.linkage
    }

    /// Its images, in the order of the file.
    pub fn images(&self) -> &[Image<'data>] {
        &self.images
    }
}

/// Whether device code is ready to load.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Linkage {
    /// It is whole: compiled without `-rdc`, or put out by the device linker.
    Linked,
    /// It was compiled with `-rdc`, and still awaits the device linker.
    Relocatable,
    /// It is relocatable code that stayed in a file beside the result of linking it.
    KeptForRelinking,
}

/// The form of the code in an [`Image`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ImageKind {
    /// Machine code, which [`Cubin`](crate::Cubin) reads.
    Cubin,
    /// PTX text.
    Ptx,
    /// The compiler's own code for link-time optimization, which only a linker reads.
    LtoIr,
    /// A form that this library does not know.
    Other,
}

impl ImageKind {
    /// `cubin`, `ptx`, `lto-ir` or `other`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Cubin => "cubin",
            Self::Ptx => "ptx",
            Self::LtoIr => "lto-ir",
            Self::Other => "other",
        }
    }
}

/// One build in a fat binary. It is decompressed only on request.
#[derive(Clone)]
pub struct Image<'data> {
    pub(crate) kind: ImageKind,
    pub(crate) number: usize,
    pub(crate) fat_binary: usize,
    pub(crate) architecture: Architecture,
    pub(crate) version: (u16, u16),
    pub(crate) archive_member: Option<Arc<str>>,
    pub(crate) storage: Storage<'data>,
}

/// An image that is PTX.
pub type PtxModule<'data> = Image<'data>;

#[derive(Clone)]
pub(crate) enum Storage<'data> {
    Alone(Payload<'data>),
    Grouped { group: Arc<Group<'data>>, range: Range<u64> },
}

impl Image<'_> {
    /// The form of its code.
    pub fn kind(&self) -> ImageKind {
        self.kind
    }

    /// Its place among the images of its kind in the binary, from 1.
    pub fn number(&self) -> usize {
        self.number
    }

    /// The place of its fat binary in the file, from 1. The images of one are builds of the same source.
    pub fn fat_binary(&self) -> usize {
        self.fat_binary
    }

    /// The architecture that it was embedded for.
    pub fn architecture(&self) -> Architecture {
        self.architecture
    }

    /// The major and the minor number of the ISA version of PTX. A cubin has 1 and its ELF ABI version.
    pub fn version(&self) -> (u16, u16) {
        self.version
    }

    /// The name of the archive member that holds it. It is for display, not for a path.
    pub fn archive_member(&self) -> Option<Cow<'_, str>> {
        self.archive_member.as_deref().map(Cow::Borrowed)
    }

    /// How it is stored: `none`, `lz4`, `zstd` or `unknown`.
    pub fn compression(&self) -> &'static str {
        match self.method() {
            None => "none",
            Some(Compression::Lz4) => "lz4",
            Some(Compression::Zstd) => "zstd",
            Some(Compression::Unknown) => "unknown",
        }
    }

    /// Whether it is compressed in any way.
    pub fn is_compressed(&self) -> bool {
        self.method().is_some()
    }

    /// Whether it is compressed with Zstandard, which old drivers cannot read.
    pub fn is_zstd(&self) -> bool {
        matches!(self.method(), Some(Compression::Zstd))
    }

    fn method(&self) -> Option<Compression> {
        match &self.storage {
            Storage::Alone(payload) => payload.compression,
            Storage::Grouped { group, .. } => group.payload.compression,
        }
    }

    /// The size that the header claims, once decompressed. That of PTX includes a few NUL bytes.
    pub fn size_bytes(&self) -> u64 {
        match &self.storage {
            Storage::Alone(payload) => payload.size_bytes(),
            Storage::Grouped { range, .. } => range.end - range.start,
        }
    }

    /// The room that it takes in the file. Images that were compressed together share theirs by size.
    pub fn stored_bytes(&self) -> u64 {
        match &self.storage {
            Storage::Alone(payload) => payload.stored_bytes(),
            Storage::Grouped { group, .. } => {
                let weighted = self.size_bytes().saturating_mul(group.payload.stored_bytes());
                weighted.checked_div(group.size_bytes()).unwrap_or(0)
            }
        }
    }

    /// A name such as `stem.3.sm_90a.ptx`, as cuobjdump gives. Only numbers come from the binary.
    pub fn file_name(&self, stem: &str) -> String {
        format!("{stem}.{}.{}.{}", self.number, self.architecture, self.kind.name())
    }

    /// Its contents, decompressed.
    ///
    /// # Errors
    ///
    /// The compressed data is damaged, or is not of the size that its header claims.
    pub fn bytes(&self) -> Result<Cow<'_, [u8]>, Error> {
        match &self.storage {
            Storage::Alone(payload) => payload.decompress(),
            Storage::Grouped { group, range } => {
                Ok(Cow::Borrowed(&group.bytes()?[range.start as usize..range.end as usize]))
            }
        }
    }

    /// The text of PTX, without the NUL bytes that end it.
    ///
    /// # Errors
    ///
    /// As for [`Self::bytes`].
    pub fn text(&self) -> Result<Vec<u8>, Error> {
        let mut text = self.bytes()?.into_owned();
        text.truncate(text.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1));
        Ok(text)
    }
}

impl fmt::Debug for Image<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Image")
            .field("kind", &self.kind)
            .field("number", &self.number)
            .field("architecture", &self.architecture)
            .field("size_bytes", &self.size_bytes())
            .finish_non_exhaustive()
    }
}
