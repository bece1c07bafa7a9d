//! The switches of the fast paths, with which tests and fuzzers compare each with the plain way. Not stable.
//!
//! Without the `fast-path-switches` feature, every path is on at compile time.

/// A quicker way to the same result.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum FastPath {
    /// The parser reads common statements, parameters and runs of literals without tokens.
    Parser,
    /// The parser and the checker know an instruction that differs from an earlier one only in digits.
    Shapes,
    /// The parser, the checker and the formatter skip plain debug data.
    DebugData,
    /// A name such as `%r12` is resolved from a cache of ranges.
    RangeMembers,
    /// The matcher runs once for each kind of instruction, and is told only the values that its forms read.
    VerdictCache,
    /// The checker skips the statements that leave nothing to record.
    SkipStatements,
    /// The checker reads a `.loc` without the grammar.
    Locations,
}

impl FastPath {
    #[cfg(not(feature = "fast-path-switches"))]
    #[inline(always)]
    pub(crate) const fn is_on(self) -> bool {
        true
    }
}

#[cfg(feature = "fast-path-switches")]
std::thread_local! {
    static TURNED_OFF: core::cell::Cell<u8> = const { core::cell::Cell::new(0) };
}

#[cfg(feature = "fast-path-switches")]
impl FastPath {
    /// Every fast path.
    pub const ALL: [Self; 7] = [
        Self::Parser,
        Self::Shapes,
        Self::DebugData,
        Self::RangeMembers,
        Self::VerdictCache,
        Self::SkipStatements,
        Self::Locations,
    ];

    #[inline]
    pub(crate) fn is_on(self) -> bool {
        TURNED_OFF.get() & 1 << self as u8 == 0
    }
}

/// Runs `work` with these paths turned off on this thread.
#[cfg(feature = "fast-path-switches")]
pub fn without<T>(paths: &[FastPath], work: impl FnOnce() -> T) -> T {
    let before = TURNED_OFF.get();
    TURNED_OFF.set(paths.iter().fold(before, |off, &path| off | 1 << path as u8));
    let result = work();
    TURNED_OFF.set(before);
    result
}
