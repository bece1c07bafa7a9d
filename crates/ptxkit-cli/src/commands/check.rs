//! `ptxkit check`

use std::num::NonZeroUsize;

use anyhow::Result;
use ptxkit::{
    Module, Target, Version,
    check::{Checker, CudaRelease},
};
use ptxkit_fatbin::PtxModule;

use crate::{
    Status,
    batch::{Batch, Job},
    output,
    report::Format,
    source::{Contents, Source},
};

#[derive(clap::Args)]
pub struct Check {
    #[command(flatten)]
    batch: Batch,

    /// Also check that each module loads on this GPU, with nothing linked to it
    #[arg(long, value_name = "sm_XX")]
    gpu: Option<Target>,

    /// Also check that the driver of this CUDA release loads each module; nvidia-smi shows it
    #[arg(long, value_name = "X.Y")]
    cuda: Option<CudaRelease>,

    /// Check only the grammar, not names or instructions
    #[arg(long, conflicts_with_all = ["gpu", "cuda"])]
    syntax_only: bool,

    /// How to print the diagnostics
    #[arg(long, value_enum, default_value = "human")]
    format: Format,
}

impl Check {
    pub fn run(self) -> Result<Status> {
        self.batch.run(&self)
    }

    /// Whether the driver would consider a module of a binary, going by its header alone.
    fn is_old_enough(&self, module: &PtxModule<'_>) -> bool {
        let target = module.architecture().to_string().parse::<Target>();
        let runs_on = |gpu| target.is_ok_and(|target| target.runs_on(gpu));
        let reads =
            |newest: Version| module.version() <= (newest.major.into(), newest.minor.into());
        self.gpu.is_none_or(runs_on) && self.cuda.map(CudaRelease::newest_version).is_none_or(reads)
    }

    fn checker(&self, threads: NonZeroUsize) -> Checker {
        let checker = Checker::new().threads(threads);
        let checker = self.gpu.map_or(checker, |gpu| checker.gpu(gpu));
        self.cuda.map_or(checker, |cuda| checker.cuda(cuda))
    }
}

impl Job for Check {
    fn sources<'c>(&self, contents: &'c mut Contents) -> Result<Vec<Source<'c>>> {
        let file = contents.path().display().to_string();
        contents.chosen_sources(|binary| {
            if !binary.prefer(|module| self.is_old_enough(module))
                && !binary.machine_code().is_empty()
            {
                let gpus: Vec<_> = binary.machine_code().iter().map(ToString::to_string).collect();
                let gpus = gpus.join(", ");
                output::note(&format!(
                    "note: only PTX is judged, but {file} also holds machine code for {gpus}"
                ));
            }
        })
    }

    fn run(&self, source: &mut Source<'_>, threads: NonZeroUsize) -> Result<(Status, String)> {
        let mut text = source.take_bytes()?;
        let diagnostics = if self.syntax_only {
            let module = Module::parse_tolerant(text);
            let diagnostics = module.check_syntax();
            text = module.into_source().into();
            diagnostics
        } else {
            self.checker(threads).check_source(&text).into_diagnostics()
        };
        let report = source.report(&text, &diagnostics);
        let status = if report.is_valid() { Status::Success } else { Status::Finding };
        Ok((status, report.render(self.format, output::stdout_has_color())?))
    }
}
