//! The instruction set.

/// What is worked out once for each distinct mnemonic.
pub(crate) struct Decoded;
