//! The toolkit for NVIDIA PTX.
