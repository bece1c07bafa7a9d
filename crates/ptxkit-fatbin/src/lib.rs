//! Reads the PTX and the cubins in CUDA binaries, without a CUDA toolkit.
//!
//! A binary is an executable, a shared library, an object, a static archive, a `.fatbin` file
//! or a cubin. A [`Wheel`] holds several, and is read without being unpacked.
//!
//! [`Binary::parse`] reads only headers, so it is quick on a memory-mapped library of any size.
//! [`Image::bytes`] decompresses one image, and may be called from many threads at once.
//!
//! ```no_run
//! let bytes = std::fs::read("libcurand.so")?;
//! for module in ptxkit_fatbin::Binary::parse(&bytes)?.into_ptx_modules()? {
//!     std::fs::write(module.file_name("curand"), module.text()?)?;
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! No size in a header is trusted: each is checked against the file, against what decompression
//! yields, and against [`MAX_PAYLOAD_BYTES`] and [`MAX_EXPANSION`].

#![forbid(unsafe_code)]

mod architecture;
mod container;
mod cubin;
mod error;
mod host_file;
mod image;
mod payload;
mod region;
mod wheel;

use std::collections::BTreeSet;

pub use architecture::Architecture;
use container::Reader;
pub use cubin::{Cubin, Kernel};
pub use error::Error;
pub use host_file::is_binary;
pub use image::{FatBinary, Image, ImageKind, Linkage, PtxModule};
use region::Region;
pub use wheel::{Member, Wheel, is_wheel};

/// The most that one image, or one group of images, may take once decompressed: 1 GiB.
pub const MAX_PAYLOAD_BYTES: u64 = 1 << 30;

/// All the images of a file may take [`MAX_PAYLOAD_BYTES`] plus this many times the file's size.
pub const MAX_EXPANSION: u64 = 256;

/// The table of contents of a CUDA binary.
#[derive(Debug)]
pub struct Binary<'data> {
    fat_binaries: Vec<FatBinary<'data>>,
    ptx_modules: Vec<PtxModule<'data>>,
    machine_code: Vec<Architecture>,
}

impl<'data> Binary<'data> {
    /// Lists the device code in `file`, without decompressing any.
    ///
    /// # Errors
    ///
    /// The file is of an unknown format, is truncated or damaged, or claims sizes past the limits.
    pub fn parse(file: &'data [u8]) -> Result<Self, Error> {
        let mut reader = Reader::new(MAX_PAYLOAD_BYTES + MAX_EXPANSION * file.len() as u64);
        let mut fat_binaries = Vec::new();
        for mut section in host_file::device_sections(file)? {
            while let Some(range) = section.next_unit(|offset, buffer| {
                buffer.copy_from_slice(&file[offset as usize..][..buffer.len()]);
                Ok(())
            })? {
                let bytes = &file[range.start as usize..range.end as usize];
                fat_binaries.push(reader.read(&section, Region { bytes, offset: range.start })?);
            }
        }
        let images = fat_binaries.iter().flat_map(FatBinary::images);
        let of_kind = |kind| images.clone().filter(move |image| image.kind() == kind);
        let ptx_modules = of_kind(ImageKind::Ptx).cloned().collect();
        let machine_code: BTreeSet<_> =
            of_kind(ImageKind::Cubin).map(Image::architecture).collect();
        Ok(Self { fat_binaries, ptx_modules, machine_code: machine_code.into_iter().collect() })
    }

    /// The fat binaries, in the order of the file. A cubin that is in none counts as one.
    pub fn into_fat_binaries(self) -> Vec<FatBinary<'data>> {
        self.fat_binaries
    }

    /// The PTX modules, in the order of the file. There may be none.
    pub fn ptx_modules(&self) -> &[PtxModule<'data>] {
        &self.ptx_modules
    }

    /// The PTX modules, of which there is at least one.
    ///
    /// Modules that were compressed together share their memory until the last of them is dropped,
    /// so consuming this list keeps less in memory than borrowing [`Self::ptx_modules`].
    ///
    /// # Errors
    ///
    /// [`Error::MachineCodeOnly`] or [`Error::NoDeviceCode`], to say why there is no PTX.
    pub fn into_ptx_modules(self) -> Result<Vec<PtxModule<'data>>, Error> {
        if !self.ptx_modules.is_empty() {
            Ok(self.ptx_modules)
        } else if !self.fat_binaries.is_empty() {
            Err(Error::MachineCodeOnly { architectures: self.machine_code })
        } else {
            Err(Error::NoDeviceCode)
        }
    }

    /// The architectures that the fat binaries hold machine code for, oldest first.
    pub fn machine_code(&self) -> &[Architecture] {
        &self.machine_code
    }
}
