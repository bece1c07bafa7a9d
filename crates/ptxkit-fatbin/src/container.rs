//! Reads the headers of fat binaries: containers, their entries, and groups of entries.
//!
//! NVIDIA does not document the format; this is what nvcc 11 to 13 write. Numbers are little-endian.

use std::ops::Range;
use std::sync::Arc;

use crate::image::Storage;
use crate::payload::{Compression, Group, Payload};
use crate::region::{Field, PAST_THE_END, Region};
use crate::{Architecture, Cubin, Error, FatBinary, Image, ImageKind, Linkage};

pub(crate) const MAGIC: &[u8] = &0xBA55_ED50_u32.to_le_bytes();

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
const KIND_LTO_IR: u64 = 8;
const KIND_GROUP: u64 = 0x100;

const FLAG_LZ4: u64 = 0x2000;
const FLAG_ZSTD: u64 = 0x8000;
const FLAG_ARCHITECTURE_SPECIFIC: u64 = 0x10_0000;
const FLAG_FAMILY_SPECIFIC: u64 = 0x20_0000;

/// Reads the fat binaries of one file, numbers them, and holds their claimed sizes to a limit.
pub(crate) struct Reader {
    limit_bytes: u64,
    claimed_bytes: u64,
    fat_binaries: usize,
    /// How many images there have been of each [`ImageKind`].
    images: [usize; 4],
}

impl Reader {
    pub fn new(limit_bytes: u64) -> Self {
        Self { limit_bytes, claimed_bytes: 0, fat_binaries: 0, images: [0; 4] }
    }

    /// Reads the container that fills `region`, or the cubin if the section is one.
    pub fn read<'data>(
        &mut self,
        section: &DeviceSection,
        mut region: Region<'data>,
    ) -> Result<FatBinary<'data>, Error> {
        self.fat_binaries += 1;
        let mut fat_binary = FatBinary {
            number: self.fat_binaries,
            linkage: section.linkage,
            archive_member: section.archive_member.clone(),
            images: Vec::new(),
        };
        if section.is_cubin {
            let cubin = Cubin::parse(region.bytes)?;
            if cubin.is_relocatable() {
                fat_binary.linkage = Linkage::Relocatable;
            }
            let header = (ImageKind::Cubin, cubin.architecture(), (1, cubin.abi_version().into()));
            self.add(&mut fat_binary, header, Storage::Alone(Payload::plain(region)));
        } else {
            region.take(region.read(CONTAINER_HEADER_SIZE)?)?;
            while !region.bytes.is_empty() {
                self.read_entry(&mut fat_binary, &mut region)?;
            }
        }
        let Self { claimed_bytes: size_bytes, limit_bytes, .. } = *self;
        if size_bytes > limit_bytes {
            return Err(Error::TooLarge { size_bytes, limit_bytes });
        }
        Ok(fat_binary)
    }

    fn read_entry<'data>(
        &mut self,
        fat_binary: &mut FatBinary<'data>,
        entries: &mut Region<'data>,
    ) -> Result<(), Error> {
        let header = entries.take(entries.read(PAYLOAD_OFFSET)?)?;
        let stored = entries.take(header.read(PAYLOAD_SIZE)?)?;
        let payload = payload(header, stored)?;
        self.claim(payload.size_bytes());
        if header.read(KIND)? == KIND_GROUP {
            return self.read_group(fat_binary, header, payload);
        }
        self.add(fat_binary, describe(header)?, Storage::Alone(payload));
        Ok(())
    }

    fn read_group<'data>(
        &mut self,
        fat_binary: &mut FatBinary<'data>,
        header: Region<'data>,
        payload: Payload<'data>,
    ) -> Result<(), Error> {
        let group = Arc::new(Group::new(payload));
        let mut members = header;
        members.take(GROUP_HEADER_BYTES)?;
        let mut unclaimed_bytes = group.size_bytes();
        for _ in 0..header.read(GROUP_MEMBER_COUNT)? {
            members = members.after_padding_words();
            let member = members.take(member_header_size(members)?)?;
            let start = member.read(PAYLOAD_OFFSET)?;
            let end = start.saturating_add(member.read(PAYLOAD_SIZE)?);
            if end > group.size_bytes() {
                return Err(member.damaged("a member lies outside its group"));
            }
            // Members that overlap are each read in full.
            self.claim((end - start).saturating_sub(unclaimed_bytes));
            unclaimed_bytes = unclaimed_bytes.saturating_sub(end - start);
            let storage = Storage::Grouped { group: Arc::clone(&group), range: start..end };
            self.add(fat_binary, describe(member)?, storage);
        }
        Ok(())
    }

    fn claim(&mut self, size_bytes: u64) {
        self.claimed_bytes = self.claimed_bytes.saturating_add(size_bytes);
    }

    fn add<'data>(
        &mut self,
        fat_binary: &mut FatBinary<'data>,
        (kind, architecture, version): (ImageKind, Architecture, (u16, u16)),
        storage: Storage<'data>,
    ) {
        self.images[kind as usize] += 1;
        fat_binary.images.push(Image {
            kind,
            number: self.images[kind as usize],
            fat_binary: fat_binary.number,
            architecture,
            version,
            archive_member: fat_binary.archive_member.clone(),
            storage,
        });
    }
}

/// The next container in the `unread` part of a section, which then starts after it.
///
/// `peek` fills a buffer with the bytes at an offset in the file.
pub(crate) fn next_container(
    unread: &mut Range<u64>,
    mut peek: impl FnMut(u64, &mut [u8]) -> Result<(), Error>,
) -> Result<Option<Range<u64>>, Error> {
    let mut buffer = [0; CONTAINER_HEADER_BYTES as usize];
    while !unread.is_empty() {
        let (offset, left) = (unread.start, unread.end - unread.start);
        let bytes = &mut buffer[..left.min(CONTAINER_HEADER_BYTES) as usize];
        peek(offset, bytes)?;
        let header = Region { bytes, offset };
        if header.padding_bytes() > 0 {
            unread.start += header.padding_bytes() as u64;
            continue;
        }
        if !header.bytes.starts_with(MAGIC) {
            return Err(header.damaged("no container starts here"));
        }
        let header_size = header.read(CONTAINER_HEADER_SIZE)?;
        if header.read(CONTAINER_VERSION)? != 1 || header_size < CONTAINER_HEADER_BYTES {
            return Err(header.damaged("the container is of an unknown version"));
        }
        let size = header_size.saturating_add(header.read(CONTAINER_ENTRIES_SIZE)?);
        if size > left {
            return Err(header.damaged(PAST_THE_END));
        }
        unread.start += size;
        return Ok(Some(offset..unread.start));
    }
    Ok(None)
}

fn describe(header: Region<'_>) -> Result<(ImageKind, Architecture, (u16, u16)), Error> {
    let kind = match header.read(KIND)? {
        KIND_PTX => ImageKind::Ptx,
        KIND_CUBIN => ImageKind::Cubin,
        KIND_LTO_IR => ImageKind::LtoIr,
        _ => ImageKind::Other,
    };
    let version = (header.read(VERSION_MAJOR)? as u16, header.read(VERSION_MINOR)? as u16);
    Ok((kind, architecture(header)?, version))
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
        _ => Compression::Unknown,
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

/// A run of fat binaries in a file, or a cubin that is in none.
pub(crate) struct DeviceSection {
    pub range: Range<u64>,
    pub is_cubin: bool,
    pub linkage: Linkage,
    pub archive_member: Option<Arc<str>>,
}

impl DeviceSection {
    /// Takes the place of the next fat binary, or of the cubin, off the front of the section.
    pub fn next_unit(
        &mut self,
        peek: impl FnMut(u64, &mut [u8]) -> Result<(), Error>,
    ) -> Result<Option<Range<u64>>, Error> {
        if self.is_cubin {
            return Ok(Some(std::mem::take(&mut self.range)).filter(|range| !range.is_empty()));
        }
        next_container(&mut self.range, peek)
    }
}
