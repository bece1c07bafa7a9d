//! `ptxkit check`

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::Result;
use ptxkit::Module;

use crate::{Status, input, output, progress::Progress, report::Format, source::Contents};

#[derive(clap::Args)]
pub struct Check {
    /// PTX files, CUDA binaries, or folders to search for .ptx files
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// Check only the grammar, not names or instructions
    #[arg(long)]
    syntax_only: bool,

    /// How to print the diagnostics
    #[arg(long, value_enum, default_value = "human")]
    format: Format,
}

impl Check {
    pub fn run(self) -> Result<Status> {
        let files = input::files(&self.paths);
        let mut progress = Progress::new(files.len());
        let (mut out, color) = (output::stdout(), output::stdout_has_color());
        let mut status = Status::Success;
        for file in files {
            status = status.max(match file.and_then(|path| self.check(&path, color)) {
                Ok((status, text)) if text.is_empty() => status,
                Ok((status, text)) => progress
                    .suspend(|| out.write_all(text.as_bytes()).and_then(|()| out.flush()))
                    .map(|()| status)?,
                Err(error) => progress.suspend(|| output::settle(Err(error))),
            });
            progress.advance();
        }
        if !self.syntax_only {
            output::note("note: only the syntax was checked");
        }
        Ok(status)
    }

    fn check(&self, path: &Path, color: bool) -> Result<(Status, String)> {
        let (mut status, mut text) = (Status::Success, String::new());
        for mut source in Contents::open(path)?.sources()? {
            let module = Module::parse_tolerant(source.take_text()?);
            let diagnostics = module.check_syntax();
            let report = source.report(&module, &diagnostics);
            status = status.max(if report.is_valid() { Status::Success } else { Status::Finding });
            text += &report.render(self.format, color)?;
        }
        Ok((status, text))
    }
}
