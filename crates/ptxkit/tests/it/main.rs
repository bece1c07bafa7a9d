//! Tests of the public API.

mod isa;
mod syntax;
