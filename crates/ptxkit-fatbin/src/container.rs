//! Reads the headers of fat binaries: containers, their entries, and groups of entries.
//!
//! NVIDIA does not document the format; this is what nvcc 12 and 13 write. Numbers are little-endian.

use std::sync::Arc;

use crate::host_file::DeviceSection;
use crate::module::Storage;
use crate::payload::{Compression, Group, Payload};
use crate::{Architecture, Binary, Error, PtxModule};

pub(crate) const MAGIC: &[u8] = &0xBA55_ED50_u32.to_le_bytes();

/// A little-endian number in a header.
#[derive(Clone, Copy)]
struct Field {
    offset: usize,
    size: usize,
}

impl Field {
    const fn at(offset: usize, size: usize) -> Self {
        Self { offset, size }
    }
}

const CONTAINER_VERSION: Field = Field::at(4, 2);
const CONTAINER_HEADER_SIZE: Field = Field::at(6, 2);
const CONTAINER_ENTRIES_SIZE: Field = Field::at(8, 8);

const KIND: Field = Field::at(0, 2);
/// From the start of the entry; for a member of a group, from the start of the group's payload.
const PAYLOAD_OFFSET: Field = Field::at(4, 4);
const PAYLOAD_SIZE: Field = Field::at(8, 8);
const COMPRESSED_SIZE: Field = Field::at(16, 4);
/// Where the offset and the size of the ptxas options are.
const OPTIONS_RECORD_OFFSET: Field = Field::at(20, 4);
const VERSION_MINOR: Field = Field::at(24, 2);
const VERSION_MAJOR: Field = Field::at(26, 2);
const ARCHITECTURE: Field = Field::at(28, 4);
const IDENTIFIER_OFFSET: Field = Field::at(32, 4);
const IDENTIFIER_SIZE: Field = Field::at(36, 4);
const FLAGS: Field = Field::at(40, 8);
const DECOMPRESSED_SIZE: Field = Field::at(56, 8);
const GROUP_MEMBER_COUNT: Field = Field::at(64, 4);

const CONTAINER_HEADER_BYTES: u64 = 16;
const ENTRY_HEADER_BYTES: u64 = 64;
const GROUP_HEADER_BYTES: u64 = 72;

const KIND_PTX: u64 = 1;
const KIND_CUBIN: u64 = 2;
const KIND_GROUP: u64 = 0x100;

const FLAG_LZ4: u64 = 0x2000;
const FLAG_ZSTD: u64 = 0x8000;
const FLAG_ARCHITECTURE_SPECIFIC: u64 = 0x10_0000;
const FLAG_FAMILY_SPECIFIC: u64 = 0x20_0000;

/// Adds the entries of every container in `section` to `binary`.
pub(crate) fn read_section<'data>(
    section: DeviceSection<'data>,
    binary: &mut Binary<'data>,
) -> Result<(), Error> {
    let mut reader = Reader { binary, archive_member: section.archive_member };
    let mut rest = section.region.after_padding();
    while !rest.bytes.is_empty() {
        if !rest.bytes.starts_with(MAGIC) {
            return Err(rest.damaged("no container starts here"));
        }
        let header_size = rest.read(CONTAINER_HEADER_SIZE)?;
        if rest.read(CONTAINER_VERSION)? != 1 || header_size < CONTAINER_HEADER_BYTES {
            return Err(rest.damaged("the container is of an unknown version"));
        }
        let entries_size = rest.read(CONTAINER_ENTRIES_SIZE)?;
        rest.take(header_size)?;
        let mut entries = rest.take(entries_size)?;
        reader.binary.fat_binaries += 1;
        while !entries.bytes.is_empty() {
            reader.read_entry(&mut entries)?;
        }
        rest = rest.after_padding();
    }
    Ok(())
}

struct Reader<'a, 'data> {
    binary: &'a mut Binary<'data>,
    archive_member: Option<&'data [u8]>,
}

impl<'data> Reader<'_, 'data> {
    fn read_entry(&mut self, entries: &mut Region<'data>) -> Result<(), Error> {
        let header = entries.take(entries.read(PAYLOAD_OFFSET)?)?;
        let stored = entries.take(header.read(PAYLOAD_SIZE)?)?;
        match header.read(KIND)? {
            KIND_GROUP => self.read_group(header, stored),
            _ => self.add(header, || Ok(Storage::Alone(payload(header, stored)?))),
        }
    }

    fn read_group(&mut self, header: Region<'data>, stored: Region<'data>) -> Result<(), Error> {
        let group = Arc::new(Group::new(payload(header, stored)?));
        let mut members = header;
        members.take(GROUP_HEADER_BYTES)?;
        let mut is_first = true;
        for _ in 0..header.read(GROUP_MEMBER_COUNT)? {
            members = members.after_padding_words();
            let member = members.take(member_header_size(members)?)?;
            self.add(member, || {
                let start = member.read(PAYLOAD_OFFSET)?;
                let end = start.saturating_add(member.read(PAYLOAD_SIZE)?);
                if end > group.size_bytes() {
                    return Err(member.damaged("a member lies outside its group"));
                }
                let is_first = std::mem::take(&mut is_first);
                Ok(Storage::Grouped { group: Arc::clone(&group), range: start..end, is_first })
            })?;
        }
        Ok(())
    }

    /// Records an entry. Only PTX has its `storage` examined, so that nothing else can be in the way.
    fn add(
        &mut self,
        header: Region<'data>,
        storage: impl FnOnce() -> Result<Storage<'data>, Error>,
    ) -> Result<(), Error> {
        match header.read(KIND)? {
            KIND_PTX => self.binary.ptx_modules.push(PtxModule {
                number: self.binary.ptx_modules.len() + 1,
                fat_binary: self.binary.fat_binaries,
                architecture: architecture(header)?,
                version: (header.read(VERSION_MAJOR)? as u16, header.read(VERSION_MINOR)? as u16),
                archive_member: self.archive_member,
                storage: storage()?,
            }),
            KIND_CUBIN => self.binary.machine_code.push(architecture(header)?),
            _ => {}
        }
        Ok(())
    }
}

fn architecture(header: Region<'_>) -> Result<Architecture, Error> {
    let flags = header.read(FLAGS)?;
    let suffix = [(FLAG_ARCHITECTURE_SPECIFIC, 'a'), (FLAG_FAMILY_SPECIFIC, 'f')]
        .into_iter()
        .find_map(|(flag, suffix)| (flags & flag != 0).then_some(suffix));
    Ok(Architecture { number: header.read(ARCHITECTURE)? as u32, suffix })
}

fn payload<'data>(header: Region<'_>, mut stored: Region<'data>) -> Result<Payload<'data>, Error> {
    let compressed_size = header.read(COMPRESSED_SIZE)?;
    let compression = match header.read(FLAGS)? & (FLAG_LZ4 | FLAG_ZSTD) {
        FLAG_LZ4 => Compression::Lz4,
        FLAG_ZSTD => Compression::Zstd,
        0 if compressed_size == 0 => return Ok(Payload::plain(stored)),
        _ => return Err(header.damaged("the entry is compressed in an unknown way")),
    };
    Payload::compressed(compression, stored.take(compressed_size)?, header.read(DECOMPRESSED_SIZE)?)
}

/// A member's header does not state its size: it ends after the last string that it points to.
fn member_header_size(member: Region<'_>) -> Result<u64, Error> {
    let identifier_end = member.read(IDENTIFIER_OFFSET)? + member.read(IDENTIFIER_SIZE)?;
    let mut end = identifier_end.max(ENTRY_HEADER_BYTES);
    let record_offset = member.read(OPTIONS_RECORD_OFFSET)?;
    if record_offset != 0 {
        let mut record = member;
        record.take(record_offset)?;
        let options_end = record.read(Field::at(0, 4))? + record.read(Field::at(4, 4))?;
        end = end.max(record_offset + 8).max(options_end);
    }
    Ok(end.next_multiple_of(8))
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

    fn read(self, field: Field) -> Result<u64, Error> {
        let bytes = self.bytes.get(field.offset..field.offset + field.size);
        let bytes = bytes.ok_or_else(|| self.damaged("a header is cut short"))?;
        Ok(bytes.iter().rfold(0, |number, &byte| number << 8 | u64::from(byte)))
    }

    /// Splits off the first `size_bytes`.
    fn take(&mut self, size_bytes: u64) -> Result<Self, Error> {
        let size = usize::try_from(size_bytes).ok().filter(|&size| size <= self.bytes.len());
        let size = size.ok_or_else(|| self.damaged("a size runs past the end of the data"))?;
        let taken = Self { bytes: &self.bytes[..size], ..*self };
        *self = self.after(size);
        Ok(taken)
    }

    fn after(self, size: usize) -> Self {
        Self { bytes: &self.bytes[size..], offset: self.offset + size as u64 }
    }

    fn padding_bytes(self) -> usize {
        self.bytes.iter().take_while(|&&byte| byte == 0).count()
    }

    fn after_padding(self) -> Self {
        self.after(self.padding_bytes())
    }

    /// Skips whole words only, since the header that follows may itself start with a zero byte.
    fn after_padding_words(self) -> Self {
        self.after(self.padding_bytes() / 8 * 8)
    }
}
