//! Tests of the public API.

mod isa;
