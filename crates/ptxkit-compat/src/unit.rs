//! What is known of one fat binary. Its headers are free to read; the rest is decompressed only on request.

use std::collections::HashMap;

use ptxkit::{Outline, Target};
use ptxkit_fatbin::{Architecture, Cubin, Error, FatBinary, Image, ImageKind, Linkage, is_binary};

use crate::Need;

/// What is known of one fat binary, which is usually one translation unit.
#[derive(Clone, Debug)]
pub struct Unit {
    /// Whether its code has been through the device linker.
    pub linkage: Linkage,
    /// One for each of its images, in order.
    pub builds: Vec<Build>,
    /// The index of the build that stands for all, when the question is which kernels the unit has.
    fullest: Option<usize>,
}

/// What is known of one image.
#[derive(Clone, Debug)]
pub struct Build {
    /// The form of its code.
    pub kind: ImageKind,
    /// What it was built for.
    pub architecture: Architecture,
    /// The same, if ptxkit knows it.
    pub target: Option<Target>,
    /// The oldest driver that reads it, if anything sets one.
    pub need: Option<Need>,
    /// The symbols of its kernels, if they were asked for and can be read.
    pub kernels: Option<Vec<String>>,
}

impl Unit {
    /// What the headers say, which is all but the toolkit of machine code and the names of kernels.
    pub fn from_headers(fat_binary: &FatBinary<'_>) -> Self {
        let images = fat_binary.images();
        let builds = images.iter().map(|image| Build {
            kind: image.kind(),
            architecture: image.architecture(),
            target: Target::from_directive_word(image.architecture().to_string().as_bytes()),
            need: Need::of_header(image),
            kernels: None,
        });
        // A cubin lists its kernels, while PTX must be scanned for them.
        let fullest = (0..images.len())
            .max_by_key(|&at| (std::cmp::Reverse(images[at].kind()), images[at].size_bytes()));
        Self { linkage: fat_binary.linkage(), builds: builds.collect(), fullest }
    }

    /// Learns which toolkit made the machine code, which matters once a driver's release does.
    ///
    /// One run of nvcc makes a fat binary, so among its compressed cubins of one ABI, only the smallest is read.
    ///
    /// # Errors
    ///
    /// A cubin that it reads is damaged.
    pub fn read_toolkits(&mut self, fat_binary: &FatBinary<'_>) -> Result<(), Error> {
        let mut cubins: Vec<_> = fat_binary.images().iter().zip(&mut self.builds).collect();
        cubins.retain(|(image, _)| image.kind() == ImageKind::Cubin);
        cubins.sort_by_key(|(image, _)| image.size_bytes());
        let mut by_abi = HashMap::new();
        for (image, build) in cubins {
            let toolkit = match by_abi.get(&image.version()) {
                Some(&toolkit) if image.is_compressed() => toolkit,
                _ => read_cubin(image, |cubin| Ok(cubin.toolkit()))?.flatten(),
            };
            by_abi.insert(image.version(), toolkit);
            build.need = build.need.max(toolkit.map(Need::of_toolkit));
        }
        Ok(())
    }

    /// Learns the kernels of the build at this index, or with `None`, of the unit as a whole.
    ///
    /// # Errors
    ///
    /// The image is damaged.
    pub fn read_kernels(
        &mut self,
        fat_binary: &FatBinary<'_>,
        build: Option<usize>,
    ) -> Result<(), Error> {
        let unread = build.or(self.fullest).filter(|&index| self.builds[index].kernels.is_none());
        let Some(index) = unread else { return Ok(()) };
        let image = &fat_binary.images()[index];
        self.builds[index].kernels = match image.kind() {
            ImageKind::Cubin => read_cubin(image, |cubin| {
                Ok(cubin.kernels()?.into_iter().map(|kernel| kernel.name).collect())
            })?,
            ImageKind::Ptx => kernels_in_ptx(&image.text()?),
            ImageKind::LtoIr | ImageKind::Other => None,
        };
        Ok(())
    }

    /// The kernels of a build, or of the unit if the build's own are unread or none is given. `None` if unknown.
    pub fn kernels(&self, build: Option<usize>) -> Option<&[String]> {
        if self.builds.is_empty() {
            return Some(&[]);
        }
        build.into_iter().chain(self.fullest).find_map(|at| self.builds[at].kernels.as_deref())
    }
}

/// `None` if the image is not an ELF file at all, which leaves what it holds unknown.
fn read_cubin<T>(
    image: &Image<'_>,
    read: impl FnOnce(&Cubin<'_>) -> Result<T, Error>,
) -> Result<Option<T>, Error> {
    let bytes = image.bytes()?;
    is_binary(&bytes).then(|| read(&Cubin::parse(&bytes)?)).transpose()
}

/// The symbols of the kernels that a module defines. `None` if a syntax error is in the way.
pub fn kernels_in_ptx(text: &[u8]) -> Option<Vec<String>> {
    let (outline, mut kernels) = (Outline::new(text).ok()?, Vec::new());
    for item in outline.items() {
        let item = item.ok()?;
        let kernel = item.function().filter(|it| it.is_kernel() && it.is_definition());
        kernels.extend(kernel.map(|kernel| kernel.name().as_str().to_owned()));
    }
    Some(kernels)
}

/// A kernel's name as a user writes it: see [`ptxkit::is_called`].
#[derive(Clone, Copy, Debug)]
pub struct KernelName<'a> {
    name: &'a str,
    /// A word of the name that mangling keeps. Few symbols have it, and only those are demangled.
    word: &'a str,
}

impl<'a> KernelName<'a> {
    /// The name may be mangled or demangled, with or without namespaces, template arguments and parameters.
    pub fn new(name: &'a str) -> Self {
        let path = name.split(['<', '(']).next().unwrap_or_default();
        let word = path.rsplit(|it: char| !it.is_ascii_alphanumeric()).next().unwrap_or_default();
        Self { name, word }
    }

    /// Whether the name stands for this symbol.
    pub fn matches(self, symbol: &str) -> bool {
        symbol.contains(self.word) && ptxkit::is_called(symbol, self.name)
    }
}
