//! `ptxkit check`

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::Result;
use ptxkit::Module;

use crate::{
    Status, input, output,
    progress::Progress,
    report::{Format, Report},
};

#[derive(clap::Args)]
pub struct Check {
    /// Files, or folders to search for .ptx files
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
        let module = Module::parse_tolerant(input::read(path)?);
        let (file, diagnostics) = (path.to_string_lossy(), module.check_syntax());
        let report = Report::new(&file, module.source(), &diagnostics);
        Ok((
            if report.is_valid() { Status::Success } else { Status::Finding },
            report.render(self.format, color)?,
        ))
    }
}
