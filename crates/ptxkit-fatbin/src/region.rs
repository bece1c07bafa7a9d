//! Reads numbers from parts of a file, with errors that name their place.

use crate::Error;

pub(crate) const PAST_THE_END: &str = "a size runs past the end of the data";

/// A little-endian number in a header.
#[derive(Clone, Copy)]
pub(crate) struct Field {
    pub offset: usize,
    pub size: usize,
}

impl Field {
    pub const fn at(offset: usize, size: usize) -> Self {
        Self { offset, size }
    }
}

/// Part of the file, which knows its place so that errors can name it.
#[derive(Clone, Copy)]
pub(crate) struct Region<'data> {
    pub bytes: &'data [u8],
    pub offset: u64,
}

impl Region<'_> {
    pub fn damaged(self, reason: &'static str) -> Error {
        Error::DamagedFatbin { offset: self.offset, reason }
    }

    pub fn read(self, field: Field) -> Result<u64, Error> {
        let bytes = self.bytes.get(field.offset..field.offset + field.size);
        let bytes = bytes.ok_or_else(|| self.damaged("a header is cut short"))?;
        Ok(bytes.iter().rfold(0, |number, &byte| number << 8 | u64::from(byte)))
    }

    /// Splits off the first `size_bytes`.
    pub fn take(&mut self, size_bytes: u64) -> Result<Self, Error> {
        let size = usize::try_from(size_bytes).ok().filter(|&size| size <= self.bytes.len());
        let size = size.ok_or_else(|| self.damaged(PAST_THE_END))?;
        let taken = Self { bytes: &self.bytes[..size], ..*self };
        *self = self.after(size);
        Ok(taken)
    }

    pub fn after(self, size: usize) -> Self {
        Self { bytes: &self.bytes[size..], offset: self.offset + size as u64 }
    }

    pub fn padding_bytes(self) -> usize {
        self.bytes.iter().take_while(|&&byte| byte == 0).count()
    }

    /// Skips whole words only, since the header that follows may itself start with a zero byte.
    pub fn after_padding_words(self) -> Self {
        self.after(self.padding_bytes() / 8 * 8)
    }
}
