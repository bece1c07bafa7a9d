//! Tests of the public API.

mod edit;
mod flow;
mod isa;
mod syntax;
