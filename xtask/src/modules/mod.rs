//! Compares the checker with ptxas on whole modules of a corpus.

mod mutants;
mod releases;
mod requirements;
mod retargeting;

use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::corpus;
use crate::oracle::{Oracle, Verdict};

#[derive(clap::Subcommand)]
pub enum Task {
    /// Compare ptxkit with ptxas on real modules in which a token or a line is changed.
    DifferentialModules(mutants::Options),
    /// Try the targets and versions that `requires` lists, and those that it does not, on ptxas.
    DifferentialRequires(requirements::Options),
    /// Compare `check --gpu --cuda` with the ptxas of the release in CUDA_HOME.
    Releases(Sample),
    /// Check that what `retarget` writes assembles to the same code and data.
    Retargeting(Sample),
}

impl Task {
    pub fn run(self) -> Result<()> {
        match self {
            Self::DifferentialModules(options) => mutants::run(&options),
            Self::DifferentialRequires(options) => requirements::run(&options),
            Self::Releases(options) => releases::run(&options),
            Self::Retargeting(options) => retargeting::run(&options),
        }
    }
}

/// Some modules of the corpora, at random.
#[derive(clap::Args)]
pub struct Sample {
    #[command(flatten)]
    common: Common,
    /// How many modules to try.
    #[arg(long, default_value_t = 500)]
    modules: usize,
}

impl Sample {
    fn modules(&self) -> Result<Vec<(PathBuf, Vec<u8>)>> {
        let mut modules = self.common.modules()?;
        fastrand::Rng::with_seed(self.common.seed).shuffle(&mut modules);
        modules.truncate(self.modules);
        Ok(modules)
    }
}

#[derive(clap::Args)]
struct Common {
    /// The manifest.tsv of each corpus.
    #[arg(required = true, value_name = "MANIFEST")]
    manifests: Vec<PathBuf>,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Leave out larger modules, for which ptxas is slow.
    #[arg(long, default_value_t = 12_000)]
    largest_bytes: u64,
    /// Also assemble the cases that ptxkit and the front end of ptxas agree on.
    #[arg(long)]
    back_end: bool,
}

impl Common {
    /// The valid modules that are small enough, each with its text.
    fn modules(&self) -> Result<Vec<(PathBuf, Vec<u8>)>> {
        let mut files = corpus::valid_files(&self.manifests)?;
        files.retain(|file| file.path.metadata().is_ok_and(|it| it.len() <= self.largest_bytes));
        ensure!(!files.is_empty(), "the manifests list no valid module that is small enough");
        files.into_iter().map(|file| Ok((file.path.clone(), file.read()?))).collect()
    }

    /// The verdict of ptxas. Its front end is enough if that gives the expected one.
    fn judge(&self, oracle: &Oracle, ptx: &[u8], expects_valid: bool) -> Result<Verdict> {
        match oracle.front_end(ptx)? {
            Verdict::Valid if expects_valid && !self.back_end => Ok(Verdict::Valid),
            refusal @ Verdict::Invalid { line: Some(_), .. } if !expects_valid => Ok(refusal),
            _ => oracle.judge(ptx),
        }
    }
}
