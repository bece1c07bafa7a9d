//! Reads the binaries in a wheel, or in any zip file, without unpacking them to disk or to memory.

mod stream;

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};

use object::ReadCache;
use rawzip::{
    CompressionMethod, FileReader, ReaderAt, ZipArchive, ZipArchiveEntryWayfinder, ZipLocator,
};

use crate::container::Reader;
use crate::host_file::{self, MAGIC_BYTES};
use crate::region::Region;
use crate::{Error, FatBinary, MAX_EXPANSION, MAX_PAYLOAD_BYTES, is_binary, payload};
use stream::Stream;

/// A member may unpack to this size, plus [`MAX_EXPANSION`] times the room that it takes.
const MEMBER_ALLOWANCE_BYTES: u64 = 64 << 20;

/// Whether a file that starts with these bytes is for [`Wheel`]. Four are enough to tell.
pub fn is_wheel(start: &[u8]) -> bool {
    start.starts_with(b"PK\x03\x04")
}

type Source<'data> = Box<dyn ReaderAt + Send + Sync + 'data>;

/// A Python wheel, or any other zip file.
///
/// ```no_run
/// let wheel = ptxkit_fatbin::Wheel::open(std::fs::File::open("torch.whl")?)?;
/// for member in wheel.binaries() {
///     member.for_each_fat_binary(|it| println!("{}: {}", member.name(), it.images().len()))?;
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Wheel<'data> {
    archive: ZipArchive<Source<'data>>,
    size_bytes: u64,
    entries: Vec<Entry>,
}

/// What the zip file's directory says of a member.
struct Entry {
    name: String,
    place: ZipArchiveEntryWayfinder,
    method: CompressionMethod,
    crc: u32,
}

impl<'data> Wheel<'data> {
    /// Reads the directory of a file. Unlike a memory map of it, this keeps none of the file in memory.
    ///
    /// # Errors
    ///
    /// The file is not a whole zip file, or its members overlap.
    pub fn open(file: File) -> Result<Self, Error> {
        let size_bytes = file.metadata().map_err(damaged)?.len();
        Self::read(Box::new(FileReader::from(file)), size_bytes)
    }

    /// The same as [`Self::open`], for a wheel that is in memory.
    ///
    /// # Errors
    ///
    /// As for [`Self::open`].
    pub fn parse(bytes: &'data [u8]) -> Result<Self, Error> {
        Self::read(Box::new(bytes), bytes.len() as u64)
    }

    fn read(source: Source<'data>, size_bytes: u64) -> Result<Self, Error> {
        let mut buffer = vec![0; rawzip::MAX_CENTRAL_DIRECTORY_RECORD_SIZE];
        let archive = ZipLocator::new().locate_in_reader(source, &mut buffer, size_bytes);
        let archive = archive.map_err(|(_, error)| damaged(error))?;
        let (mut entries, mut unclaimed_bytes) = (Vec::new(), size_bytes);
        let mut records = archive.entries(&mut buffer);
        while let Some(record) = records.next_entry().map_err(damaged)? {
            // Members that share their data are how a small zip file claims terabytes.
            unclaimed_bytes = (unclaimed_bytes.checked_sub(record.compressed_size_hint()))
                .ok_or_else(|| damaged("its members claim more room than the file has"))?;
            if record.uncompressed_size_hint() > 0 {
                entries.push(Entry {
                    name: String::from_utf8_lossy(record.file_path().as_ref()).into(),
                    place: record.wayfinder(),
                    method: record.compression_method(),
                    crc: record.crc32(),
                });
            }
        }
        Ok(Self { archive, size_bytes, entries })
    }

    /// The members that are binaries, or that cannot be read far enough to tell, in the order of the file.
    pub fn binaries(&self) -> impl Iterator<Item = Member<'_>> {
        let members = self.entries.iter().map(|entry| Member { wheel: self, entry });
        members.filter(|member| !member.is_something_else())
    }
}

/// A binary in a [`Wheel`].
#[derive(Clone, Copy)]
pub struct Member<'w> {
    wheel: &'w Wheel<'w>,
    entry: &'w Entry,
}

impl<'w> Member<'w> {
    /// Its path in the wheel. It is for display, not for a path on disk.
    pub fn name(self) -> &'w str {
        &self.entry.name
    }

    /// Its size once unpacked.
    pub fn size_bytes(self) -> u64 {
        self.entry.place.uncompressed_size_hint()
    }

    /// Visits each fat binary in the order of the file. Only one of them is in memory at a time.
    ///
    /// # Errors
    ///
    /// As for [`Binary::parse`](crate::Binary::parse), or the member is damaged. Damage may show only
    /// at the end, in which case what was visited is not to be trusted.
    pub fn for_each_fat_binary(self, mut visit: impl FnMut(FatBinary<'_>)) -> Result<(), Error> {
        let cache = ReadCache::new(Stream::new(self)?);
        let sections = host_file::device_sections(&cache);
        let mut stream = cache.into_inner();
        let visit_all = || {
            let mut reader = Reader::new(self.image_limit_bytes());
            for mut section in sections? {
                while let Some(range) = section.next_unit(|offset, buffer| {
                    stream.seek(SeekFrom::Start(offset)).map_err(damaged)?;
                    stream.read_exact(buffer).map_err(damaged)
                })? {
                    let size_bytes = within(range.end - range.start, MAX_PAYLOAD_BYTES)?;
                    let mut bytes = payload::reserve(size_bytes)?;
                    stream.seek(SeekFrom::Start(range.start)).map_err(damaged)?;
                    stream.by_ref().take(size_bytes).read_to_end(&mut bytes).map_err(damaged)?;
                    visit(reader.read(&section, Region { bytes: &bytes, offset: range.start })?);
                }
            }
            Ok(())
        };
        let outcome = visit_all();
        // Damage to the zip data comes first, since it would be the cause of any other error.
        stream.verify().and(outcome)
    }

    /// Its share of the limit on all the images of a file.
    fn image_limit_bytes(self) -> u64 {
        let stored_bytes = self.entry.place.compressed_size_hint();
        let share = stored_bytes as f64 / self.wheel.size_bytes as f64;
        MAX_EXPANSION * stored_bytes + (share * MAX_PAYLOAD_BYTES as f64) as u64
    }

    fn is_something_else(self) -> bool {
        let mut start = Vec::with_capacity(MAGIC_BYTES);
        let Ok(unpacked) = self.unpack() else { return false };
        if unpacked.take(MAGIC_BYTES as u64).read_to_end(&mut start).is_err() || is_binary(&start) {
            return false;
        }
        // A library's name may also belong to a linker script, but only if the checksum holds.
        !has_library_name(self.name()) || Stream::new(self).and_then(Stream::verify).is_ok()
    }

    /// The member's bytes from the start, with no check on their number or their sum.
    fn unpack(self) -> Result<Box<dyn Read + 'w>, Error> {
        let stored = self.wheel.archive.get_entry(self.entry.place).map_err(damaged)?.reader();
        match self.entry.method {
            CompressionMethod::STORE => Ok(Box::new(stored)),
            CompressionMethod::DEFLATE => Ok(Box::new(flate2::read::DeflateDecoder::new(stored))),
            other => Err(damaged(format!("the compression method {other} is not that of wheels"))),
        }
    }
}

fn has_library_name(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path);
    name.split('.').skip(1).any(|it| matches!(it, "so" | "dll" | "pyd" | "a" | "cubin" | "fatbin"))
}

fn within(size_bytes: u64, limit_bytes: u64) -> Result<u64, Error> {
    if size_bytes > limit_bytes {
        Err(Error::TooLarge { size_bytes, limit_bytes })
    } else {
        Ok(size_bytes)
    }
}

fn damaged(reason: impl ToString) -> Error {
    Error::DamagedZip(reason.to_string())
}
