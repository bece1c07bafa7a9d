//! What `cargo xtask codegen` makes of the description.

#[rustfmt::skip]
pub mod enums;
#[rustfmt::skip]
mod tables;
#[rustfmt::skip]
pub mod views;

pub use tables::TABLES;
