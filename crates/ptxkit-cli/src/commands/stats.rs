//! `ptxkit stats`

use std::{
    io::Write,
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use ptxkit::Target;
use ptxkit_report::{Block, Detail, Options, Place, Ptxas, parallel, records::ModuleStats};

use crate::{
    Status, input,
    output::{self, TextOrJson},
};

#[derive(clap::Args)]
pub struct Stats {
    /// A module
    file: PathBuf,

    /// A second module: show only the figures that differ, and exit with 1 if any do
    new: Option<PathBuf>,

    /// Only the functions with this name, mangled or demangled
    #[arg(long, value_name = "NAME")]
    kernel: Option<String>,

    /// The block that kernels are launched with, such as `256` or `16,16`, unless `.reqntid` gives it
    #[arg(long, value_name = "X[,Y[,Z]]")]
    block: Option<Block>,

    /// Run ptxas for the real registers and spills [default: $CUDA_HOME/bin/ptxas, or else the one on the path]
    #[arg(long, value_name = "PATH", require_equals = true)]
    ptxas: Option<Option<PathBuf>>,

    /// The GPU that ptxas builds for [default: the module's target, but at least sm_75]
    #[arg(long, value_name = "sm_XX", requires = "ptxas")]
    gpu: Option<Target>,

    /// Show every row, and not only what fits on a screen
    #[arg(long)]
    all: bool,

    /// How many threads to use [default: one for each CPU]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,

    /// How to print the figures
    #[arg(long, value_enum, default_value = "text")]
    format: TextOrJson,
}

impl Stats {
    pub fn run(self) -> Result<Status> {
        let (stats, mut out) = (self.of(&self.file)?, output::stdout());
        let comparison = self.new.as_ref().map(|new| anyhow::Ok(stats.compare(&self.of(new)?)));
        let detail = if self.all { Detail::All } else { Detail::Summary };
        let comparison = comparison.transpose()?;
        match (&comparison, self.format) {
            (None, TextOrJson::Text) => write!(out, "{}", stats.page(detail))?,
            (None, TextOrJson::Json) => output::write_json(&mut out, &stats)?,
            (Some(it), TextOrJson::Text) => write!(out, "{}", it.page())?,
            (Some(it), TextOrJson::Json) => output::write_json(&mut out, it)?,
        }
        out.flush()?;
        let differs = comparison.is_some_and(|it| !it.functions.is_empty());
        Ok(if differs { Status::Finding } else { Status::Success })
    }

    fn of(&self, path: &Path) -> Result<ModuleStats> {
        let module = input::module(path)?;
        let threads = self.threads.unwrap_or_else(|| parallel::threads_for(module.source().len()));
        let options = Options {
            kernel: self.kernel.clone(),
            block: self.block,
            threads,
            ..Options::default()
        };
        let mut stats = ptxkit_report::stats(Place::file(path).file, &module, &options);
        if let Some(name) = &self.kernel {
            ensure!(!stats.functions.is_empty(), "{} defines no function `{name}`", stats.file);
        }
        if let Some(program) = self.ptxas.clone() {
            Ptxas { program, gpu: self.gpu }.add_usage(&module, &mut stats)?;
        }
        Ok(stats)
    }
}
