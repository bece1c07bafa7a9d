//! The GPUs, and the targets that name them.

use core::str::FromStr;

use super::{CudaRelease, Version};

/// What the number of a target stands for.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[non_exhaustive]
pub enum GpuKind {
    /// A GPU for desktops or servers.
    Desktop,
    /// A GPU in a Tegra system on a chip, such as a Jetson's.
    Tegra,
    /// No GPU: only ptxas knows the number.
    Unreleased,
}

/// Which GPUs run the code of a target.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub enum TargetSuffix {
    /// No suffix: that GPU and all later ones.
    None,
    /// `f`: that GPU and later ones of its family.
    Family,
    /// `a`: that GPU alone.
    Architecture,
}

struct Gpu {
    number: u32,
    plain_target: Target,
    kind: GpuKind,
    is_in_manual: bool,
    first_release: CudaRelease,
    last_toolkit: Option<CudaRelease>,
    last_driver: Option<CudaRelease>,
    parameter_base: u64,
    /// The most static shared memory with the `a` target.
    shared_kib: u64,
    threads_per_sm: u64,
    blocks_per_sm: u64,
}

macro_rules! gpus {
    (@release -) => { None };
    (@release $release:tt) => { Some(CudaRelease::known(stringify!($release))) };
    (@shared -) => { PORTABLE_SHARED_KIB };
    (@shared $kib:tt) => { $kib };
    ($(
        $number:literal $kind:ident $is_in_manual:literal $first_release:literal $last_toolkit:tt $last_driver:tt
        $parameter_base:literal $shared_kib:tt $threads:literal $blocks:literal
        $plain:ident $version:literal $(f $family:ident $family_version:literal)? $(a $own:ident $own_version:literal)?
    )*) => {
        spelled! {
            /// An architecture that `.target` can name. One with no suffix also stands for its GPU.
            #[non_exhaustive]
            pub enum Target {
                $(
                    $plain = concat!("sm_", $number),
                    $($family = concat!("sm_", $number, "f"),)?
                    $($own = concat!("sm_", $number, "a"),)?
                )*
            }
        }

        /// The suffix and the first version of each of [`Target::ALL`].
        const TARGETS: &[(TargetSuffix, Version)] = &[$(
            (TargetSuffix::None, Version::known(stringify!($version))),
            $((TargetSuffix::Family, Version::known(stringify!($family_version))),)?
            $((TargetSuffix::Architecture, Version::known(stringify!($own_version))),)?
        )*];

        impl Target {
            const fn row(self) -> &'static Gpu {
                match self {$(
                    Self::$plain $(| Self::$family)? $(| Self::$own)? => {
                        static ROW: Gpu = Gpu {
                            number: $number,
                            plain_target: Target::$plain,
                            kind: GpuKind::$kind,
                            is_in_manual: $is_in_manual,
                            first_release: CudaRelease::known(stringify!($first_release)),
                            last_toolkit: gpus!(@release $last_toolkit),
                            last_driver: gpus!(@release $last_driver),
                            parameter_base: $parameter_base,
                            shared_kib: gpus!(@shared $shared_kib),
                            threads_per_sm: $threads,
                            blocks_per_sm: $blocks,
                        };
                        &ROW
                    }
                )*}
            }
        }
    };
}

gpus! {
    //                in the  first   last    last    parameter  shared  an SM holds      targets, each with its first version
    // sm  kind       manual  release toolkit driver  base       KiB     threads  blocks
    10     Desktop    true    1.0     6.5     6.5     0          -       768      8       Sm10 1.0
    11     Desktop    true    1.0     6.5     6.5     0          -       768      8       Sm11 1.0
    12     Desktop    true    2.0     6.5     6.5     0          -       1024     8       Sm12 1.2
    13     Desktop    true    2.0     6.5     6.5     0          -       1024     8       Sm13 1.2
    20     Desktop    true    3.0     8.0     9.1     0          -       1536     8       Sm20 2.0
    21     Desktop    false   3.2     8.0     9.1     0          -       1536     8       Sm21 2.0
    30     Desktop    true    4.2     10.2    11.4    0          -       2048     16      Sm30 3.0
    32     Tegra      true    6.0     10.2    11.4    0          -       2048     16      Sm32 4.0
    35     Desktop    true    5.0     11.8    11.4    0          -       2048     16      Sm35 3.1
    37     Desktop    true    6.5     11.8    11.4    0          -       2048     16      Sm37 4.1
    50     Desktop    true    6.0     12.9    13.0    0          -       2048     32      Sm50 4.0
    52     Desktop    true    6.5     12.9    13.0    0          -       2048     32      Sm52 4.1
    53     Tegra      true    7.0     12.9    13.0    0          -       2048     32      Sm53 4.2
    60     Desktop    true    8.0     12.9    13.0    0          -       2048     32      Sm60 5.0
    61     Desktop    true    8.0     12.9    13.0    0          -       2048     32      Sm61 5.0
    62     Tegra      true    8.0     12.9    13.0    0          -       2048     32      Sm62 5.0
    70     Desktop    true    9.0     12.9    13.0    352        -       2048     32      Sm70 5.1
    72     Tegra      true    9.1     12.9    13.0    352        -       2048     32      Sm72 6.1
    75     Desktop    true    10.0    -       -       352        -       1024     16      Sm75 6.3
    80     Desktop    true    11.0    -       -       352        -       2048     32      Sm80 7.0
    82     Unreleased false   11.0    -       -       352        -       2048     32      Sm82 6.2
    86     Desktop    true    11.1    -       -       352        -       1536     16      Sm86 7.1
    87     Tegra      true    11.4    -       -       352        -       1536     16      Sm87 7.4
    88     Tegra      true    13.0    -       -       352        -       1536     16      Sm88 9.0
    89     Desktop    true    11.8    -       -       352        -       1536     24      Sm89 7.8
    90     Desktop    true    11.8    -       -       528        227     2048     32      Sm90 7.8                  a Sm90a 8.0
    100    Desktop    true    12.7    -       -       0          227     2048     32      Sm100 8.6  f Sm100f 8.8  a Sm100a 8.6
    101    Tegra      true    12.7    12.9    -       0          227     1536     24      Sm101 8.6  f Sm101f 8.8  a Sm101a 8.6
    103    Desktop    true    12.9    -       -       0          227     2048     32      Sm103 8.8  f Sm103f 8.8  a Sm103a 8.8
    107    Desktop    true    13.4    -       -       0          227     1024     16      Sm107 9.4  f Sm107f 9.4  a Sm107a 9.4
    110    Tegra      true    13.0    -       -       0          227     1536     24      Sm110 9.0  f Sm110f 9.0  a Sm110a 9.0
    120    Desktop    true    12.8    -       -       0          99      1536     24      Sm120 8.7  f Sm120f 8.8  a Sm120a 8.7
    121    Desktop    true    12.9    -       -       0          99      1536     24      Sm121 8.8  f Sm121f 8.8  a Sm121a 8.8
}

/// The most static shared memory without an `a` target.
const PORTABLE_SHARED_KIB: u64 = 48;

/// GPUs that have two numbers: the first, and the one that took its place.
const RENAMED: [(Target, Target); 1] = [(Target::Sm101, Target::Sm110)];

impl Target {
    /// Whether this word of `.target` names an architecture, known or not, rather than an option.
    pub fn is_architecture_word(word: &str) -> bool {
        word.starts_with("sm_") || word.starts_with("compute_")
    }

    /// The target that `.target` means by this word: `sm_90`, or its synonym `compute_90`.
    pub fn from_directive_word(word: &[u8]) -> Option<Self> {
        let ending = word.strip_prefix(b"sm_").or_else(|| word.strip_prefix(b"compute_"))?;
        Self::ALL.iter().copied().find(|target| &target.name().as_bytes()[3..] == ending)
    }

    /// The target with this number and suffix.
    pub fn from_number(number: u32, suffix: TargetSuffix) -> Option<Self> {
        Self::ALL.iter().copied().find(|it| it.number() == number && it.suffix() == suffix)
    }

    /// Every GPU that was made, as its target with no suffix, oldest first.
    pub fn gpus() -> impl DoubleEndedIterator<Item = Self> + Clone {
        Self::ALL.iter().copied().filter(|&it| it == it.gpu() && it.kind() != GpuKind::Unreleased)
    }

    /// The number in its name, such as 90 for `sm_90a`.
    pub const fn number(self) -> u32 {
        self.row().number
    }

    /// The letter that ends its name.
    pub const fn suffix(self) -> TargetSuffix {
        TARGETS[self as usize].0
    }

    /// The target of the same GPU with no suffix.
    pub const fn gpu(self) -> Self {
        self.row().plain_target
    }

    /// What kind of GPU it names.
    pub const fn kind(self) -> GpuKind {
        self.row().kind
    }

    /// Whether the ISA manual lists it. ptxas also takes `sm_21` and `sm_82`, which ptxkit never suggests.
    pub const fn is_documented(self) -> bool {
        self.row().is_in_manual
    }

    /// The major and minor number of its compute capability, such as `(8, 6)`.
    pub const fn compute_capability(self) -> (u32, u32) {
        (self.number() / 10, self.number() % 10)
    }

    /// The value of `__CUDA_ARCH__` when nvcc compiles for it, such as 860.
    pub const fn cuda_arch(self) -> u32 {
        self.number() * 10
    }

    /// The oldest version in which ptxas takes it.
    pub const fn first_version(self) -> Version {
        TARGETS[self as usize].1
    }

    /// The first release whose toolkit compiles for it.
    pub fn first_toolkit(self) -> CudaRelease {
        self.row().first_release.max(self.first_version().first_cuda()).next_with_toolkit()
    }

    /// The last release whose toolkit makes machine code for it; `None` if the latest still does.
    pub const fn last_toolkit(self) -> Option<CudaRelease> {
        self.row().last_toolkit
    }

    /// The first release whose driver runs its GPU, under either number if it has two.
    pub fn first_driver(self) -> CudaRelease {
        self.first_name().row().first_release
    }

    /// The last release whose driver runs its GPU; `None` if the latest still does.
    pub const fn last_driver(self) -> Option<CudaRelease> {
        self.row().last_driver
    }

    /// Its GPU, under the number that this release has for it: `sm_101` became `sm_110` in CUDA 13.
    pub fn gpu_in(self, release: CudaRelease) -> Self {
        let renamed = self.latest_name();
        if release < renamed.first_toolkit() { self.first_name() } else { renamed }
    }

    /// Whether code for this target loads on a GPU. The suffix of `gpu` does not count.
    ///
    /// ```
    /// use ptxkit::Target::*;
    /// assert!(Sm80.runs_on(Sm120) && Sm100f.runs_on(Sm103) && Sm90a.runs_on(Sm90));
    /// assert!(!Sm90a.runs_on(Sm100) && !Sm100f.runs_on(Sm120));
    /// ```
    pub fn runs_on(self, gpu: Self) -> bool {
        let (own, gpu) = (self.latest_name(), gpu.latest_name());
        match self.suffix() {
            TargetSuffix::None => self <= gpu,
            TargetSuffix::Family => own <= gpu && own.family() == gpu.family(),
            TargetSuffix::Architecture => own == gpu,
        }
    }

    /// The same under the driver of one release. Under its old number, a renamed GPU comes before some plain targets.
    pub fn runs_on_in(self, gpu: Self, release: CudaRelease) -> bool {
        let gpu_then = gpu.gpu_in(release);
        let is_later = self.suffix() == TargetSuffix::None
            && self > gpu_then
            && self.gpu_in(release) != gpu_then;
        self.runs_on(gpu) && !is_later
    }

    /// The most static shared memory that ptxas lets a kernel have.
    pub const fn most_static_shared_bytes(self) -> u64 {
        match self.suffix() {
            TargetSuffix::Architecture => self.row().shared_kib << 10,
            TargetSuffix::Family | TargetSuffix::None => PORTABLE_SHARED_KIB << 10,
        }
    }

    /// The most threads that one multiprocessor of its GPU holds at once.
    pub const fn most_threads_per_sm(self) -> u64 {
        self.row().threads_per_sm
    }

    /// The most blocks that one multiprocessor of its GPU holds at once.
    pub const fn most_blocks_per_sm(self) -> u64 {
        self.row().blocks_per_sm
    }

    /// The address from which ptxas aligns a kernel's parameters.
    pub(crate) const fn parameter_base(self) -> u64 {
        self.row().parameter_base
    }

    /// The major number of the GPUs that share its `f` features.
    pub(super) fn family(self) -> u32 {
        self.latest_name().compute_capability().0
    }

    fn first_name(self) -> Self {
        RENAMED.iter().find(|names| names.1 == self.gpu()).map_or(self.gpu(), |names| names.0)
    }

    fn latest_name(self) -> Self {
        RENAMED.iter().find(|names| names.0 == self.gpu()).map_or(self.gpu(), |names| names.1)
    }
}

impl FromStr for Target {
    type Err = crate::ParseValueError;

    /// Reads `sm_86` or `compute_86`; also `8.6`, as `nvidia-smi` prints it, and `9.0a`.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let from_capability = || {
            let (major, minor) = text.split_once('.')?;
            let is_whole = !major.is_empty() && minor.trim_end_matches(['a', 'f']).len() == 1;
            Self::from_name(["sm_", major, minor].concat().as_bytes()).filter(|_| is_whole)
        };
        (Self::from_directive_word(text.as_bytes()).or_else(from_capability))
            .ok_or(Self::Err::expected("a known target such as `sm_80`, `sm_90a` or `8.6`"))
    }
}
