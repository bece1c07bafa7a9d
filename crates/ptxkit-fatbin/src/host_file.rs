//! Finds the sections of an executable, object or archive that hold fat binaries.

use std::ops::Range;

use object::read::archive::ArchiveFile;
use object::read::elf::{FileHeader, SectionHeader};
use object::{Endianness, FileKind, Object, ObjectSection, ReadRef, elf};

use crate::container::DeviceSection;
use crate::cubin::is_cubin;
use crate::{Error, Linkage, MAX_PAYLOAD_BYTES, container};

/// So many bytes tell the format of a file.
pub(crate) const MAGIC_BYTES: usize = 32;

/// Many members may share one name, so a copy for each must be short.
const LONGEST_MEMBER_NAME: usize = 1024;

/// How an ELF file and an x86-64 or ARM64 COFF object start.
const OBJECT_MAGICS: [&[u8]; 3] = [b"\x7fELF", b"\x64\x86", b"\x64\xaa"];
const ARCHIVE_MAGICS: [&[u8]; 2] = [b"!<arch>\n", b"!<thin>\n"];

/// Whether a file that starts with these bytes is for [`Binary::parse`](crate::Binary::parse).
///
/// The first 32 bytes are enough to tell. No PTX text starts this way.
pub fn is_binary(start: &[u8]) -> bool {
    start.starts_with(container::MAGIC) || is_object(start) || is_archive(start)
}

fn is_object(start: &[u8]) -> bool {
    OBJECT_MAGICS.iter().any(|magic| start.starts_with(magic))
        // A PE file. Text may start with the two letters, but has no such byte after them.
        || matches!(start, [b'M', b'Z', _, 0 | 1, ..])
        || matches!(FileKind::parse(start), Ok(FileKind::CoffBig))
}

fn is_archive(start: &[u8]) -> bool {
    ARCHIVE_MAGICS.iter().any(|magic| start.starts_with(magic))
}

/// Every device section of `file`, in order. Only headers are read.
pub(crate) fn device_sections<'data>(
    file: impl ReadRef<'data>,
) -> Result<Vec<DeviceSection>, Error> {
    let whole = Part { file, start: 0, size: file.len().unwrap_or(0) };
    if !is_binary(whole.start_bytes()) {
        return Err(Error::UnknownFormat);
    }
    if !is_archive(whole.start_bytes()) {
        return whole.device_sections();
    }
    let archive = ArchiveFile::parse(file).map_err(damaged)?;
    if archive.is_thin() {
        return Err(Error::ThinArchive);
    }
    // An archive cut between two members looks whole, but its index still points past the end.
    for symbol in archive.symbols().map_err(damaged)?.into_iter().flatten() {
        if symbol.map_err(damaged)?.offset().0 >= whole.size {
            return Err(Error::DamagedFile("the archive's index names a missing member".into()));
        }
    }
    let mut sections = Vec::new();
    for member in archive.members() {
        let member = member.map_err(damaged)?;
        let (start, size) = member.file_range();
        whole.locate(start, size).map_err(|()| cut_short("a member of the archive"))?;
        let name = &member.name()[..member.name().len().min(LONGEST_MEMBER_NAME)];
        for section in (Part { file, start, size }).device_sections()? {
            let archive_member = Some(String::from_utf8_lossy(name).into());
            sections.push(DeviceSection { archive_member, ..section });
        }
    }
    Ok(sections)
}

/// A whole file, or a member of an archive, with offsets from its own start.
#[derive(Clone, Copy)]
struct Part<R> {
    file: R,
    start: u64,
    size: u64,
}

/// Whether a section holds relocatable code, and its offset and size.
type Found = (bool, (u64, u64));

impl<'data, R: ReadRef<'data>> Part<R> {
    fn start_bytes(self) -> &'data [u8] {
        self.read_bytes_at(0, self.size.min(MAGIC_BYTES as u64)).unwrap_or_default()
    }

    /// The place in the whole file of some bytes of this part.
    fn locate(self, offset: u64, size: u64) -> Result<Range<u64>, ()> {
        let end = offset.checked_add(size).filter(|&end| end <= self.size).ok_or(())?;
        Ok(self.start + offset..self.start + end)
    }

    fn device_sections(self) -> Result<Vec<DeviceSection>, Error> {
        let start = self.start_bytes();
        let is_cubin = is_cubin(start);
        let found = if is_cubin || start.starts_with(container::MAGIC) {
            vec![(false, (0, self.size))]
        } else if start.starts_with(b"\x7fELF\x02") {
            self.in_elf64().map_err(damaged)?
        } else if is_object(start) {
            self.in_any_object().map_err(damaged)?
        } else {
            Vec::new()
        };
        let is_linked = found.iter().any(|&(is_relocatable, _)| !is_relocatable);
        let mut unclaimed_bytes = self.size;
        let sections = found.into_iter().map(|(is_relocatable, (offset, size))| {
            let range = self.locate(offset, size).map_err(|()| cut_short("a section"))?;
            // Sections that cover the same bytes would make the listing quadratic.
            unclaimed_bytes = (unclaimed_bytes.checked_sub(size))
                .ok_or_else(|| Error::DamagedFile("sections overlap".into()))?;
            let linkage = match (is_relocatable, is_linked) {
                (false, _) => Linkage::Linked,
                (true, false) => Linkage::Relocatable,
                (true, true) => Linkage::KeptForRelinking,
            };
            Ok(DeviceSection { range, is_cubin, linkage, archive_member: None })
        });
        sections.collect()
    }

    /// Unlike [`Self::in_any_object`], it skips the symbols, which would cost a wheel another pass.
    fn in_elf64(self) -> object::Result<Vec<Found>> {
        let header = elf::FileHeader64::<Endianness>::parse(self)?;
        let endian = header.endian()?;
        let sections = header.sections(endian, self)?;
        let mut found = Vec::new();
        for section in sections.iter() {
            // A streamed file yields no name over 4,096 bytes, as `-ffunction-sections` can make.
            let name = sections.section_name(endian, section).unwrap_or_default();
            found.extend(holds_relocatable_code(name).zip(section.file_range(endian)));
        }
        // The first name is empty, so it fails only if the table of names is not in the file.
        sections.iter().next().map(|first| sections.section_name(endian, first)).transpose()?;
        Ok(found)
    }

    fn in_any_object(self) -> object::Result<Vec<Found>> {
        let mut found = Vec::new();
        for section in object::File::parse(self)?.sections() {
            found.extend(holds_relocatable_code(section.name_bytes()?).zip(section.file_range()));
        }
        Ok(found)
    }
}

impl<'data, R: ReadRef<'data>> ReadRef<'data> for Part<R> {
    fn len(self) -> Result<u64, ()> {
        Ok(self.size)
    }

    fn read_bytes_at(self, offset: u64, size: u64) -> Result<&'data [u8], ()> {
        match size {
            0 => Ok(&[]),
            _ if size > MAX_PAYLOAD_BYTES => Err(()),
            _ => self.file.read_bytes_at(self.locate(offset, size)?.start, size),
        }
    }

    fn read_bytes_at_until(self, range: Range<u64>, delimiter: u8) -> Result<&'data [u8], ()> {
        let size = range.end.checked_sub(range.start).ok_or(())?;
        self.file.read_bytes_at_until(self.locate(range.start, size)?, delimiter)
    }
}

/// `None` for a section that holds no device code. Windows cuts the names to eight bytes.
fn holds_relocatable_code(section_name: &[u8]) -> Option<bool> {
    match section_name {
        b".nv_fatbin" | b".nv_fatb" => Some(false),
        b"__nv_relfatbin" | b"__nv_rel" => Some(true),
        _ => None,
    }
}

fn cut_short(what: &str) -> Error {
    Error::DamagedFile(format!("{what} runs past the end of the file"))
}

fn damaged(error: object::Error) -> Error {
    Error::DamagedFile(error.to_string())
}
