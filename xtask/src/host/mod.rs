//! Compares layouts, bindings and extracted PTX with NVIDIA's tools. `CUDA_HOME` names the toolkit.

mod bindings;
mod cubins;
mod extraction;
mod layouts;
mod shared;
mod taken_names;

use anyhow::Result;

#[derive(clap::Subcommand)]
pub enum Task {
    /// Compare parameter layouts with `cuobjdump -elf` on random signatures.
    Layouts(layouts::Options),
    /// Compare static shared memory with `ptxas -v` on random kernels.
    Shared(shared::Options),
    /// Build generated host code against the real headers and cudarc, and run it on a recording driver.
    Bindings(bindings::Options),
    /// Compare `ptxkit extract` with `cuobjdump -xptx all`, on each variety of binary and on given ones.
    Extraction(extraction::Options),
    /// Compare the images, kernels and resources of `ptxkit info` with cuobjdump's.
    Cubins(cubins::Options),
    /// Write the list of names that a CUDA placeholder cannot have.
    TakenNames,
}

impl Task {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Layouts(options) => layouts::run(&options),
            Self::Shared(options) => shared::run(&options),
            Self::Bindings(options) => bindings::run(&options),
            Self::Extraction(options) => extraction::run(&options),
            Self::Cubins(options) => cubins::run(&options),
            Self::TakenNames => taken_names::run(),
        }
    }
}
