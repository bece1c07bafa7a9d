//! The driver's choice among the builds in one fat binary.
//!
//! The sources are NVIDIA's documents:
//! - the CUDA C++ Programming Guide, "Binary Compatibility" and "Application Compatibility";
//! - CUDA Compatibility, "Minor Version Compatibility";
//! - the nvcc manual, `--compress-mode` and "JIT Linking Support".

use ptxkit::{CudaRelease, GpuKind, Target, TargetSuffix, Version};
use ptxkit_fatbin::{Image, ImageKind, Linkage};

use crate::{Build, Unit};

/// The nvcc manual gives this floor for `--compress-mode`, whose modes but `speed` write zstd.
const FIRST_WITH_ZSTD: CudaRelease = CudaRelease::new(12, 4);

/// From this release on, machine code runs on any driver of its toolkit's major release.
const FIRST_WITH_MINOR_COMPATIBILITY: CudaRelease = CudaRelease::new(11, 0);

/// A GPU and its driver.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Driver {
    /// `None` stands for whichever of the driver's GPUs suits each build.
    pub gpu: Option<Target>,
    /// The release that `nvidia-smi` shows. `None` stands for the newest that runs the GPU.
    pub cuda: Option<CudaRelease>,
}

/// Why a fat binary does not load. A later variant is further from loading.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum Obstacle {
    /// It has code for the GPU, which a newer driver would load.
    DriverTooOld(Need),
    /// It has no code for the GPU.
    NoImage,
    /// The GPU is newer than the driver, and needs this release.
    GpuTooNew(CudaRelease),
    /// Drivers after this release have dropped the GPU.
    GpuDropped(CudaRelease),
}

/// The oldest driver that reads a build.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub struct Need {
    /// The driver's release.
    pub release: CudaRelease,
    /// What rules out an older one.
    pub cause: Cause,
}

/// What a [`Need`] comes from.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum Cause {
    /// The build is compressed with zstd.
    Zstd,
    /// It is machine code from this toolkit.
    Toolkit(CudaRelease),
    /// It is PTX of this version. Minor version compatibility does not cover PTX.
    Ptx(Version),
}

impl Need {
    /// What an image's header shows. For machine code, [`Self::of_toolkit`] applies too.
    pub(crate) fn of_header(image: &Image<'_>) -> Option<Self> {
        let (major, minor) = narrow(image.version());
        let version = Version::new(major, minor);
        let ptx = Self { release: version.first_cuda(), cause: Cause::Ptx(version) };
        let zstd = Self { release: FIRST_WITH_ZSTD, cause: Cause::Zstd };
        let for_ptx = (image.kind() == ImageKind::Ptx).then_some(ptx);
        for_ptx.max(image.is_zstd().then_some(zstd))
    }

    pub(crate) fn of_toolkit(toolkit: (u16, u16)) -> Self {
        let (major, minor) = narrow(toolkit);
        let toolkit = CudaRelease::new(major, minor);
        let is_lenient = toolkit >= FIRST_WITH_MINOR_COMPATIBILITY;
        let release = if is_lenient { CudaRelease::new(major, 0) } else { toolkit };
        Self { release, cause: Cause::Toolkit(toolkit) }
    }
}

fn narrow((major, minor): (u16, u16)) -> (u8, u8) {
    (major.try_into().unwrap_or(u8::MAX), minor.try_into().unwrap_or(u8::MAX))
}

impl Driver {
    /// The index of the build that it loads: the newest machine code that the GPU runs, or else the newest PTX.
    ///
    /// For code that still awaits the device linker, that linker's choice, which may also be LTO IR.
    ///
    /// # Errors
    ///
    /// It loads none.
    pub fn choose(self, unit: &Unit) -> Result<usize, Obstacle> {
        self.gpu.and_then(|gpu| self.lacks(gpu)).map_or(Ok(()), Err)?;
        let fitting = unit.builds.iter().enumerate().filter(|(_, it)| self.fits(it, unit.linkage));
        let rank = |build: &Build| (std::cmp::Reverse(build.kind), build.target);
        let best = fitting.clone().filter(|(_, it)| self.reads(it)).max_by_key(|(_, it)| rank(it));
        best.map(|(index, _)| index).ok_or_else(|| {
            let need = fitting.filter_map(|(_, build)| build.need).min();
            need.map_or(Obstacle::NoImage, Obstacle::DriverTooOld)
        })
    }

    /// Whether it is new enough for a build, whatever GPU that is for.
    pub fn reads(self, build: &Build) -> bool {
        let cuda = self.cuda.or_else(|| self.gpu?.last_driver());
        cuda.zip(build.need).is_none_or(|(cuda, need)| need.release <= cuda)
    }

    /// Why it does not run this GPU at all.
    fn lacks(self, gpu: Target) -> Option<Obstacle> {
        let (cuda, first) = (self.cuda?, gpu.first_driver());
        let dropped = gpu.last_driver().filter(|&last| cuda > last).map(Obstacle::GpuDropped);
        dropped.or((cuda < first).then_some(Obstacle::GpuTooNew(first)))
    }

    fn fits(self, build: &Build, linkage: Linkage) -> bool {
        let Some(target) = build.target else { return false };
        let runs_on = |gpu: Target| match build.kind {
            ImageKind::Cubin => {
                machine_code_runs(target, self.cuda.map_or(gpu, |it| gpu.gpu_in(it)))
            }
            ImageKind::Ptx => target.runs_on_in(gpu, self.cuda.unwrap_or(CudaRelease::LATEST)),
            // The driver does not link LTO IR of its own accord.
            ImageKind::LtoIr => linkage == Linkage::Relocatable && target.runs_on(gpu),
            ImageKind::Other => false,
        };
        match self.gpu {
            Some(gpu) => runs_on(gpu),
            None => Target::gpus().any(|gpu| self.lacks(gpu).is_none() && runs_on(gpu)),
        }
    }
}

/// Machine code runs on the later GPUs of its major number, but none passes to or from a Tegra.
fn machine_code_runs(target: Target, gpu: Target) -> bool {
    let (own, other) = (target.compute_capability(), gpu.compute_capability());
    let is_portable = target.suffix() != TargetSuffix::Architecture
        && ![target.kind(), gpu.kind()].contains(&GpuKind::Tegra);
    own == other || is_portable && own.0 == other.0 && own.1 < other.1
}
