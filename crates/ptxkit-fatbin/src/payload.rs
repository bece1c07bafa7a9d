//! Decompresses the payload of an entry, and holds it to the size that its header claims.

use std::borrow::Cow;
use std::sync::OnceLock;

use crate::region::Region;
use crate::{Error, MAX_PAYLOAD_BYTES};

/// One byte of an LZ4 block yields at most this many.
const LZ4_MAX_RATIO: u64 = 255;

#[derive(Clone, Copy)]
pub(crate) enum Compression {
    Lz4,
    Zstd,
    /// It is an error only to read such an entry, so that it does not hide the others.
    Unknown,
}

/// The bytes of an entry, as they are stored.
#[derive(Clone)]
pub(crate) struct Payload<'data> {
    stored: Region<'data>,
    pub compression: Option<Compression>,
    size_bytes: u64,
}

impl<'data> Payload<'data> {
    pub fn plain(stored: Region<'data>) -> Self {
        Self { stored, compression: None, size_bytes: stored.bytes.len() as u64 }
    }

    pub fn compressed(
        compression: Compression,
        stored: Region<'data>,
        size_bytes: u64,
    ) -> Result<Self, Error> {
        if size_bytes > MAX_PAYLOAD_BYTES {
            return Err(Error::TooLarge { size_bytes, limit_bytes: MAX_PAYLOAD_BYTES });
        }
        Ok(Self { stored, compression: Some(compression), size_bytes })
    }

    pub fn size_bytes(&self) -> u64 {
        self.size_bytes
    }

    pub fn stored_bytes(&self) -> u64 {
        self.stored.bytes.len() as u64
    }

    /// The payload, which is exactly [`Self::size_bytes`] long.
    pub fn decompress(&self) -> Result<Cow<'data, [u8]>, Error> {
        let (stored, size) = (self.stored.bytes, self.size_bytes as usize);
        let bytes = match self.compression {
            None => return Ok(Cow::Borrowed(stored)),
            Some(Compression::Unknown) => {
                return Err(self.stored.damaged("the entry is compressed in an unknown way"));
            }
            Some(Compression::Lz4) if self.size_bytes > LZ4_MAX_RATIO * stored.len() as u64 => None,
            Some(Compression::Lz4) => {
                let mut bytes = reserve(self.size_bytes)?;
                bytes.resize(size, 0);
                let written = lz4_flex::block::decompress_into(stored, &mut bytes);
                written.is_ok_and(|written| written == size).then_some(bytes)
            }
            Some(Compression::Zstd) => {
                let mut bytes = reserve(self.size_bytes)?;
                let written = zstd::zstd_safe::decompress(&mut bytes, stored);
                (written == Ok(size)).then_some(bytes)
            }
        };
        let damaged = || self.stored.damaged("the data does not decompress to its stated size");
        bytes.map(Cow::Owned).ok_or_else(damaged)
    }
}

/// An empty buffer with room for a size that the file claims, which must not abort the process.
pub(crate) fn reserve(size_bytes: u64) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(size_bytes as usize).map_err(|_| Error::OutOfMemory { size_bytes })?;
    Ok(bytes)
}

/// A payload that several modules share, and that is decompressed once for all of them.
pub(crate) struct Group<'data> {
    pub payload: Payload<'data>,
    decompressed: OnceLock<Result<Cow<'data, [u8]>, Error>>,
}

impl<'data> Group<'data> {
    pub fn new(payload: Payload<'data>) -> Self {
        Self { payload, decompressed: OnceLock::new() }
    }

    pub fn size_bytes(&self) -> u64 {
        self.payload.size_bytes
    }

    pub fn bytes(&self) -> Result<&[u8], Error> {
        self.decompressed.get_or_init(|| self.payload.decompress()).as_deref().map_err(Error::clone)
    }
}
