//! One PTX module of a binary: what its header says, and the way to its text.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::str::FromStr;
use std::sync::Arc;

use crate::Error;
use crate::payload::{Group, Payload};

/// A PTX module in a binary. Its text is decompressed only on request.
#[derive(Clone)]
pub struct PtxModule<'data> {
    pub(crate) number: usize,
    pub(crate) fat_binary: usize,
    pub(crate) architecture: Architecture,
    pub(crate) version: (u16, u16),
    pub(crate) archive_member: Option<&'data [u8]>,
    pub(crate) storage: Storage<'data>,
}

#[derive(Clone)]
pub(crate) enum Storage<'data> {
    Alone(Payload<'data>),
    Grouped { group: Arc<Group<'data>>, range: Range<u64>, is_first: bool },
}

impl<'data> PtxModule<'data> {
    /// The module's place among the PTX of its binary, from 1.
    pub fn number(&self) -> usize {
        self.number
    }

    /// The place of its fat binary in the file, from 1. The modules of one are builds of the same source.
    pub fn fat_binary(&self) -> usize {
        self.fat_binary
    }

    /// The architecture that the module was embedded for.
    pub fn architecture(&self) -> Architecture {
        self.architecture
    }

    /// The major and the minor number of the module's ISA version.
    pub fn version(&self) -> (u16, u16) {
        self.version
    }

    /// The name of the archive member that holds the module. It is for display, not for a path.
    pub fn archive_member(&self) -> Option<Cow<'data, str>> {
        self.archive_member.map(String::from_utf8_lossy)
    }

    /// How the module is stored: `none`, `lz4` or `zstd`.
    pub fn compression(&self) -> &'static str {
        match &self.storage {
            Storage::Alone(payload) => payload.compression_name(),
            Storage::Grouped { group, .. } => group.payload.compression_name(),
        }
    }

    /// The size that the header claims: the text, and the few NUL bytes that follow it.
    pub fn size_bytes(&self) -> u64 {
        match &self.storage {
            Storage::Alone(payload) => payload.size_bytes(),
            Storage::Grouped { range, .. } => range.end - range.start,
        }
    }

    /// The bytes that extraction produces for this module; a group is charged to its first member.
    pub(crate) fn cost_bytes(&self) -> u64 {
        match &self.storage {
            Storage::Grouped { group, is_first: true, .. } => group.size_bytes(),
            _ => self.size_bytes(),
        }
    }

    /// A name such as `stem.3.sm_90a.ptx`, as cuobjdump gives. Only numbers come from the binary.
    pub fn file_name(&self, stem: &str) -> String {
        format!("{stem}.{}.{}.ptx", self.number, self.architecture)
    }

    /// The PTX text, without the NUL bytes that end it.
    ///
    /// # Errors
    ///
    /// The compressed data is damaged, or is not of the size that its header claims.
    pub fn text(&self) -> Result<Vec<u8>, Error> {
        let mut text = match &self.storage {
            Storage::Alone(payload) => payload.decompress()?.into_owned(),
            Storage::Grouped { group, range, .. } => {
                group.bytes()?[range.start as usize..range.end as usize].to_vec()
            }
        };
        text.truncate(text.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1));
        Ok(text)
    }
}

impl fmt::Debug for PtxModule<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("PtxModule")
            .field("number", &self.number)
            .field("architecture", &self.architecture)
            .field("size_bytes", &self.size_bytes())
            .finish_non_exhaustive()
    }
}

/// A GPU architecture, which displays as `sm_90a` does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Architecture {
    /// The 90 of `sm_90a`.
    pub number: u32,
    /// `a` for code that runs on this architecture alone, `f` for code that runs on its family.
    pub suffix: Option<char>,
}

impl fmt::Display for Architecture {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "sm_{}", self.number)?;
        self.suffix.map_or(Ok(()), |suffix| write!(formatter, "{suffix}"))
    }
}

impl FromStr for Architecture {
    type Err = &'static str;

    /// Reads `sm_90a` or `compute_90a`. Any number will do, so that next year's binaries can be searched.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let read = || {
            let ending = text.strip_prefix("sm_").or_else(|| text.strip_prefix("compute_"))?;
            let digits = ending.strip_suffix(['a', 'f']).unwrap_or(ending);
            Some(Self {
                number: digits.parse().ok()?,
                suffix: ending[digits.len()..].chars().next(),
            })
        };
        read().ok_or("expected a target such as `sm_80` or `sm_90a`")
    }
}
