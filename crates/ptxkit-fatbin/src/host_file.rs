//! Finds the sections of an executable, object or archive that hold fat binaries.

use object::read::archive::ArchiveFile;
use object::{FileKind, Object, ObjectSection, elf};

use crate::Error;
use crate::container::{self, Region};

/// The sections for linked and for relocatable code. Windows cuts their names to eight bytes.
const SECTION_NAMES: [&[u8]; 4] = [b".nv_fatbin", b"__nv_relfatbin", b".nv_fatb", b"__nv_rel"];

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

/// A run of fat binaries in a file.
pub(crate) struct DeviceSection<'data> {
    pub region: Region<'data>,
    pub archive_member: Option<&'data [u8]>,
}

/// Every device section of `file`, in order. A cubin counts as one that is empty.
pub(crate) fn device_sections(file: &[u8]) -> Result<Vec<DeviceSection<'_>>, Error> {
    if !is_binary(file) {
        return Err(Error::UnknownFormat);
    }
    let mut sections = Vec::new();
    if !is_archive(file) {
        find_sections(Region { bytes: file, offset: 0 }, None, &mut sections)?;
        return Ok(sections);
    }
    let archive = ArchiveFile::parse(file).map_err(damaged)?;
    if archive.is_thin() {
        return Err(Error::ThinArchive);
    }
    for member in archive.members() {
        let member = member.map_err(damaged)?;
        let bytes = member.data(file).map_err(damaged)?;
        let region = Region { bytes, offset: member.file_range().0 };
        find_sections(region, Some(member.name()), &mut sections)?;
    }
    // An archive cut between two members looks whole, but its index still points past the end.
    for symbol in archive.symbols().map_err(damaged)?.into_iter().flatten() {
        if symbol.map_err(damaged)?.offset().0 >= file.len() as u64 {
            return Err(Error::DamagedFile("the archive's index names a missing member".into()));
        }
    }
    Ok(sections)
}

fn find_sections<'data>(
    file: Region<'data>,
    archive_member: Option<&'data [u8]>,
    sections: &mut Vec<DeviceSection<'data>>,
) -> Result<(), Error> {
    let mut add = |region| sections.push(DeviceSection { region, archive_member });
    if file.bytes.starts_with(container::MAGIC) {
        add(file);
    } else if is_cubin(file.bytes) {
        add(Region { bytes: &[], ..file });
    } else if is_object(file.bytes) {
        let mut unclaimed_bytes = file.bytes.len();
        for section in object::File::parse(file.bytes).map_err(damaged)?.sections() {
            if SECTION_NAMES.contains(&section.name_bytes().map_err(damaged)?) {
                let bytes = section.data().map_err(damaged)?;
                // Sections that cover the same bytes would make the listing quadratic.
                unclaimed_bytes = (unclaimed_bytes.checked_sub(bytes.len()))
                    .ok_or_else(|| Error::DamagedFile("sections overlap".into()))?;
                let start = section.file_range().map_or(0, |(start, _)| start);
                add(Region { bytes, offset: file.offset.saturating_add(start) });
            }
        }
    }
    Ok(())
}

fn is_cubin(file: &[u8]) -> bool {
    /// `e_machine` for NVIDIA GPUs, which is at byte 18 in both classes of ELF.
    const EM_CUDA: [u8; 2] = 190u16.to_le_bytes();
    file.starts_with(&elf::ELFMAG) && file.get(18..20) == Some(&EM_CUDA)
}

fn damaged(error: object::Error) -> Error {
    Error::DamagedFile(error.to_string())
}
