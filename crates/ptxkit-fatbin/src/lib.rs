//! Lists and extracts the PTX in CUDA binaries, without a CUDA toolkit.
//!
//! A binary is an executable, a shared library, an object, a static archive or a `.fatbin` file.
//! [`Binary::parse`] reads only headers, so it is quick on a memory-mapped library of any size.
//! [`PtxModule::text`] decompresses one module, and may be called from many threads at once.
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

mod container;
mod error;
mod host_file;
mod module;
mod payload;

pub use error::Error;
pub use host_file::is_binary;
pub use module::{Architecture, PtxModule};

/// The most that one module, or one group of modules, may take once decompressed: 1 GiB.
pub const MAX_PAYLOAD_BYTES: u64 = 1 << 30;

/// All the PTX of a file may take [`MAX_PAYLOAD_BYTES`] plus this many times the file's size.
pub const MAX_EXPANSION: u64 = 256;

/// The table of contents of a CUDA binary.
#[derive(Debug, Default)]
pub struct Binary<'data> {
    ptx_modules: Vec<PtxModule<'data>>,
    machine_code: Vec<Architecture>,
    fat_binaries: usize,
    has_device_code: bool,
}

impl<'data> Binary<'data> {
    /// Lists the device code in `file`, without decompressing any.
    ///
    /// # Errors
    ///
    /// The file is of an unknown format, is truncated or damaged, or claims sizes past the limits.
    pub fn parse(file: &'data [u8]) -> Result<Self, Error> {
        let mut binary = Self::default();
        for section in host_file::device_sections(file)? {
            binary.has_device_code = true;
            container::read_section(section, &mut binary)?;
        }
        binary.machine_code.sort_unstable();
        binary.machine_code.dedup();

        let limit_bytes = MAX_PAYLOAD_BYTES + MAX_EXPANSION * file.len() as u64;
        let size_bytes = binary.ptx_modules.iter().map(PtxModule::cost_bytes).sum();
        if size_bytes > limit_bytes {
            return Err(Error::TooLarge { size_bytes, limit_bytes });
        }
        Ok(binary)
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
        } else if self.has_device_code {
            Err(Error::MachineCodeOnly { architectures: self.machine_code })
        } else {
            Err(Error::NoDeviceCode)
        }
    }

    /// Leaves the modules that a driver would choose from, given which ones its GPU can use.
    ///
    /// A fat binary needs only one usable module, so its others go. One that has none keeps them all,
    /// since they show why it does not load. Returns whether every module that is left is usable.
    pub fn prefer(&mut self, is_usable: impl Fn(&PtxModule<'_>) -> bool) -> bool {
        let mut is_served = vec![false; self.fat_binaries + 1];
        for module in &self.ptx_modules {
            is_served[module.fat_binary] |= is_usable(module);
        }
        self.ptx_modules.retain(|module| !is_served[module.fat_binary] || is_usable(module));
        self.ptx_modules.iter().all(|module| is_served[module.fat_binary])
    }

    /// The architectures that the fat binaries hold machine code for, oldest first.
    pub fn machine_code(&self) -> &[Architecture] {
        &self.machine_code
    }
}
