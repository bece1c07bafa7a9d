//! Names and their declarations.

#![allow(dead_code, unused_imports)]

mod analysis;
mod names;

pub use analysis::{Analysis, Occurrence, Symbol, SymbolId, SymbolKind};
pub use names::SpecialRegister;
