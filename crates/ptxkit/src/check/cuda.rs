//! Which release of CUDA reads which version of the ISA, and which GPUs run a target.

use core::{fmt, str::FromStr};

use crate::{Target, TargetSuffix, Version};

/// A release of the CUDA toolkit, or the one that `nvidia-smi` shows for a driver.
///
/// ```
/// let cuda: ptxkit::check::CudaRelease = "12.4".parse()?;
/// assert_eq!(cuda.newest_version(), ptxkit::Version::new(8, 4));
/// # Ok::<(), &str>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct CudaRelease {
    /// The number before the dot.
    pub major: u8,
    /// The number after the dot.
    pub minor: u8,
}

impl CudaRelease {
    /// The release `major.minor`.
    pub const fn new(major: u8, minor: u8) -> Self {
        Self { major, minor }
    }

    /// The newest version that it reads, of those that ptxkit knows. It reads all earlier ones too.
    pub fn newest_version(self) -> Version {
        let mut versions = Version::ALL.iter().copied();
        versions.rfind(|version| version.first_cuda() <= self).unwrap_or(Version::ALL[0])
    }
}

impl Version {
    /// The oldest release of CUDA that reads it.
    pub fn first_cuda(self) -> CudaRelease {
        let Self { major, minor } = self;
        let (major, minor) = match (major, minor) {
            (..=1, 0..=1) => (1, minor),
            (..=1, _) => (2, minor - 2),
            (2, 0..=2) => (3, minor),
            (2, _) => (4, 0),
            (3, 0) => (4, 1),
            (3, 1) => (5, 0),
            (3, _) => (5, 5),
            (4, _) => (6 + minor / 2, minor % 2 * 5),
            (5, 0) => (8, 0),
            // No release is listed for 5.1, which lies between CUDA 8 and 9.
            (5, _) => (9, 0),
            (6, _) => (9 + minor / 3, minor % 3),
            (8, 6..) => (12, minor.saturating_add(1)),
            (7.., _) => (major.saturating_add(4), minor),
        };
        CudaRelease::new(major, minor)
    }
}

impl Target {
    /// Whether code for this target loads on a GPU. The suffix of `gpu` does not count.
    ///
    /// ```
    /// use ptxkit::Target::*;
    /// assert!(Sm80.runs_on(Sm120) && Sm100f.runs_on(Sm103) && Sm90a.runs_on(Sm90));
    /// assert!(!Sm90a.runs_on(Sm100) && !Sm100f.runs_on(Sm120));
    /// ```
    pub fn runs_on(self, gpu: Self) -> bool {
        // CUDA 13 renamed sm_101 to sm_110.
        let renamed = |target: Self| if target.number() == 101 { 110 } else { target.number() };
        let (own, gpu_number) = (renamed(self), renamed(gpu));
        match self.suffix() {
            TargetSuffix::None => self.number() <= gpu_number,
            TargetSuffix::Family => own <= gpu_number && own / 10 == gpu_number / 10,
            TargetSuffix::Architecture => own == gpu_number,
        }
    }
}

impl FromStr for CudaRelease {
    type Err = &'static str;

    /// Reads `12.4`; also `12.4.1` and `12`.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut numbers = text.splitn(3, '.').map(str::parse::<u8>);
        match (numbers.next(), numbers.next().unwrap_or(Ok(0)), numbers.next().unwrap_or(Ok(0))) {
            (Some(Ok(major @ 1..100)), Ok(minor), Ok(_)) => Ok(Self::new(major, minor)),
            _ => Err("expected a CUDA release such as `12.4`"),
        }
    }
}

impl fmt::Display for CudaRelease {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}.{}", self.major, self.minor)
    }
}
