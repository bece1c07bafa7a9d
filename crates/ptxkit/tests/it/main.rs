//! Tests of the public API.

mod abi;
mod edit;
mod flow;
mod isa;
mod syntax;
