//! The versions and targets that have a feature.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use super::describe::either;
use super::schema::{Alternative, Id, List, Rows, Tables, TargetTerm};
use crate::{Target, TargetSet, TargetSuffix, Version};

/// The versions and targets that have an instruction, a form or a modifier.
#[derive(Clone, Copy)]
pub struct Gate {
    tables: &'static Tables,
    id: Id,
}

fn version(packed: u8) -> Version {
    Version::new(packed / 10, packed % 10)
}

impl Gate {
    pub(super) fn new(tables: &'static Tables, id: Id) -> Self {
        Self { tables, id }
    }

    fn alternatives(self) -> Rows<Alternative> {
        self.tables.alternatives(self.tables.gate(self.id).alternatives)
    }

    fn alternatives_for(self, target: Target) -> impl Iterator<Item = &'static Alternative> {
        let names = move |terms| self.tables.terms(terms).any(|term| term.contains(target));
        self.alternatives()
            .filter(move |it| (it.targets.is_empty() || names(it.targets)) && !names(it.except))
    }

    /// Whether a module with this header may use the feature.
    pub fn allows(self, version: Version, target: Target) -> bool {
        self.alternatives_for(target).any(|it| {
            (self::version(it.first_version)..=self::version(it.last_version)).contains(&version)
        })
    }

    /// The first version in which this target has the feature, if any has. A later one may drop it.
    pub fn first_version(self, target: Target) -> Option<Version> {
        self.alternatives_for(target).map(|it| version(it.first_version).max(Version::ALL[0])).min()
    }

    /// The targets that have it in some version.
    pub fn targets(self) -> TargetSet {
        TargetSet::ALL.iter().filter(|&target| self.first_version(target).is_some()).collect()
    }

    /// The last version in which this target has the feature.
    pub(super) fn last_version(self, target: Target) -> Option<Version> {
        self.alternatives_for(target).map(|it| version(it.last_version)).max()
    }

    /// The targets that have it, in words, and whether they are simply the newer ones.
    pub(super) fn targets_text(self) -> (String, bool) {
        let targets = self.targets();
        let first = targets.iter().next().unwrap_or(Target::ALL[0]);
        if targets == TargetSet::ALL.iter().filter(|&target| target >= first).collect() {
            return (format!("`{first}` or later"), true);
        }
        let terms = self.alternatives().flat_map(|it| self.terms_text(it.targets));
        let exceptions = self.alternatives().any(|it| !it.except.is_empty());
        let items: Vec<String> = if exceptions {
            targets.iter().map(|target| format!("`{target}`")).collect()
        } else {
            terms.collect()
        };
        (either(&items), false)
    }

    fn terms_text(self, terms: List) -> Vec<String> {
        self.tables.terms(terms).map(ToString::to_string).collect()
    }
}

impl TargetTerm {
    fn contains(self, target: Target) -> bool {
        let (number, suffix) = (target.number() as u8, target.suffix());
        // sm_101 was renamed sm_110, so it is no kin of sm_100.
        let family = |number: u8| if number == 101 { 0 } else { number / 10 };
        match self {
            Self::Since(first) => number >= first,
            Self::Between(first, last) => (first..=last).contains(&number),
            Self::Plain(wanted) => number == wanted && suffix == TargetSuffix::None,
            Self::Specific(wanted) => number == wanted && suffix == TargetSuffix::Architecture,
            Self::FamilyOnly(wanted) => number == wanted && suffix == TargetSuffix::Family,
            Self::Family(first) => {
                number >= first && family(number) == family(first) && suffix != TargetSuffix::None
            }
        }
    }
}

impl fmt::Display for TargetTerm {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Since(first) => write!(formatter, "`sm_{first}` and later"),
            Self::Between(first, last) => write!(formatter, "`sm_{first}` to `sm_{last}`"),
            Self::Plain(number) => write!(formatter, "`sm_{number}`"),
            Self::Specific(number) => write!(formatter, "`sm_{number}a`"),
            Self::FamilyOnly(number) => write!(formatter, "`sm_{number}f`"),
            Self::Family(first) => write!(formatter, "family `sm_{first}f`"),
        }
    }
}

impl fmt::Display for Gate {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let alternatives = self.alternatives().map(|it| {
            let versions = match (it.first_version, it.last_version) {
                (0, u8::MAX) => String::new(),
                (first, u8::MAX) => format!("version {}", version(first)),
                (first, last) => format!("version {} to {}", version(first), version(last)),
            };
            let link = if versions.is_empty() || it.targets.is_empty() { "" } else { " on " };
            let but = if it.except.is_empty() { "" } else { ", but not " };
            format!(
                "{versions}{link}{}{but}{}",
                either(&self.terms_text(it.targets)),
                either(&self.terms_text(it.except))
            )
        });
        formatter.write_str(&alternatives.collect::<Vec<_>>().join("; or "))
    }
}

impl fmt::Debug for Gate {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Gate({self})")
    }
}

impl PartialEq for Gate {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Eq for Gate {}
