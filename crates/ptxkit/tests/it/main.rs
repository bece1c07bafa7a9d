//! Tests of the public API.

mod abi;
mod check;
mod edit;
mod flow;
mod isa;
mod syntax;
