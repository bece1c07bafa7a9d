//! ISA versions and target architectures.

use core::{fmt, ops, str::FromStr};

/// A version of the PTX ISA, as `.version` gives it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct Version {
    /// The number before the dot.
    pub major: u8,
    /// The number after the dot.
    pub minor: u8,
}

impl Version {
    /// The newest version that ptxkit knows.
    pub const LATEST: Self = Self::new(9, 5);

    /// Every version that ptxas takes, oldest first.
    pub const ALL: &'static [Self] = &{
        const LAST_MINORS: [u8; 9] = [5, 3, 2, 3, 1, 5, 8, 8, Version::LATEST.minor];
        let mut all = [Self::new(1, 0); 49];
        let mut index = 1;
        while index < all.len() {
            let Self { major, minor } = all[index - 1];
            let is_last = minor == LAST_MINORS[major as usize - 1];
            all[index] =
                if is_last { Self::new(major + 1, 0) } else { Self::new(major, minor + 1) };
            index += 1;
        }
        all
    };

    /// The version `major.minor`.
    pub const fn new(major: u8, minor: u8) -> Self {
        Self { major, minor }
    }
}

impl FromStr for Version {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let version = text
            .split_once('.')
            .and_then(|(major, minor)| Some(Self::new(major.parse().ok()?, minor.parse().ok()?)));
        version.ok_or("expected a version such as `8.0`")
    }
}

impl fmt::Display for Version {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}.{}", self.major, self.minor)
    }
}

spelled! {
    /// An architecture that `.target` can name.
    #[non_exhaustive]
    pub enum Target {
        Sm10 = "sm_10", Sm11 = "sm_11", Sm12 = "sm_12", Sm13 = "sm_13", Sm20 = "sm_20",
        Sm21 = "sm_21", Sm30 = "sm_30", Sm32 = "sm_32", Sm35 = "sm_35", Sm37 = "sm_37",
        Sm50 = "sm_50", Sm52 = "sm_52", Sm53 = "sm_53", Sm60 = "sm_60", Sm61 = "sm_61",
        Sm62 = "sm_62", Sm70 = "sm_70", Sm72 = "sm_72", Sm75 = "sm_75", Sm80 = "sm_80",
        Sm82 = "sm_82", Sm86 = "sm_86", Sm87 = "sm_87", Sm88 = "sm_88", Sm89 = "sm_89",
        Sm90 = "sm_90", Sm90a = "sm_90a", Sm100 = "sm_100", Sm100f = "sm_100f", Sm100a = "sm_100a",
        Sm101 = "sm_101", Sm101f = "sm_101f", Sm101a = "sm_101a", Sm103 = "sm_103", Sm103f = "sm_103f",
        Sm103a = "sm_103a", Sm107 = "sm_107", Sm107f = "sm_107f", Sm107a = "sm_107a", Sm110 = "sm_110",
        Sm110f = "sm_110f", Sm110a = "sm_110a", Sm120 = "sm_120", Sm120f = "sm_120f", Sm120a = "sm_120a",
        Sm121 = "sm_121", Sm121f = "sm_121f", Sm121a = "sm_121a",
    }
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

    /// The number in its name, such as 90 for `sm_90a`.
    pub fn number(self) -> u32 {
        self.name()
            .bytes()
            .filter(u8::is_ascii_digit)
            .fold(0, |number, digit| number * 10 + u32::from(digit - b'0'))
    }

    /// The oldest version in which ptxas takes it.
    pub fn first_version(self) -> Version {
        let (major, minor) = match (self.number(), self.suffix()) {
            (10 | 11, _) => (1, 0),
            (12 | 13, _) => (1, 2),
            (20 | 21, _) => (2, 0),
            (30, _) => (3, 0),
            (35, _) => (3, 1),
            (32 | 50, _) => (4, 0),
            (37 | 52, _) => (4, 1),
            (53, _) => (4, 2),
            (60..=62, _) => (5, 0),
            (70, _) => (5, 1),
            (72, _) => (6, 1),
            (82, _) => (6, 2),
            (75, _) => (6, 3),
            (80, _) => (7, 0),
            (86, _) => (7, 1),
            (87, _) => (7, 4),
            (89 | 90, TargetSuffix::None) => (7, 8),
            (90, _) => (8, 0),
            (100 | 101 | 120, TargetSuffix::Family) | (103 | 121, _) => (8, 8),
            (100 | 101, _) => (8, 6),
            (120, _) => (8, 7),
            (88 | 110, _) => (9, 0),
            _ => (9, 4),
        };
        Version::new(major, minor)
    }

    /// The letter that ends its name.
    pub fn suffix(self) -> TargetSuffix {
        match self.name().as_bytes() {
            [.., b'a'] => TargetSuffix::Architecture,
            [.., b'f'] => TargetSuffix::Family,
            _ => TargetSuffix::None,
        }
    }
}

impl FromStr for Target {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::from_directive_word(text.as_bytes())
            .ok_or("expected a known target such as `sm_80` or `sm_90a`")
    }
}

/// A set of targets. Gates are sets, since `a` and `f` targets are not ordered.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct TargetSet(u64);

impl TargetSet {
    /// No target.
    pub const EMPTY: Self = Self(0);
    /// Every target.
    pub const ALL: Self = Self(u64::MAX >> (64 - Target::ALL.len()));

    /// The set with a bit for each index of [`Target::ALL`].
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits & Self::ALL.0)
    }

    /// A bit for each index of [`Target::ALL`].
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// Whether the target is in the set.
    pub const fn contains(self, target: Target) -> bool {
        self.0 >> target as u8 & 1 == 1
    }

    /// Whether it holds no target.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Its targets, oldest first.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Target> + Clone {
        Target::ALL.iter().copied().filter(move |&target| self.contains(target))
    }
}

impl FromIterator<Target> for TargetSet {
    fn from_iter<I: IntoIterator<Item = Target>>(targets: I) -> Self {
        Self(targets.into_iter().fold(0, |bits, target| bits | 1 << target as u8))
    }
}

impl ops::BitAnd for TargetSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl ops::BitOr for TargetSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl fmt::Debug for TargetSet {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_set().entries(self.iter()).finish()
    }
}
