//! Checks edits, transforms and flow analyses on real modules.

mod rebuilding;
mod scaling;
mod transforms;

use anyhow::Result;

#[derive(clap::Subcommand)]
pub enum Task {
    /// Check that ptxas accepts what strip, slice, retarget and the tracing example make of a corpus.
    Transforms(transforms::Options),
    /// Check that every instruction of a corpus reads back equal from the builder.
    Rebuilding(rebuilding::Options),
    /// Time flow analysis and a batch of edits on a function, and on one ten times its size.
    Scaling(scaling::Options),
}

impl Task {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Transforms(options) => transforms::run(&options),
            Self::Rebuilding(options) => rebuilding::run(&options),
            Self::Scaling(options) => scaling::run(&options),
        }
    }
}
