//! `ptxkit info`

mod summary;
mod text;

use std::{io::Write, path::PathBuf};

use anyhow::Result;

use crate::{
    Status, input,
    output::{self, TextOrJson},
};

#[derive(clap::Args)]
pub struct Info {
    /// The module
    file: PathBuf,

    /// How to print the summary
    #[arg(long, value_enum, default_value = "text")]
    format: TextOrJson,
}

impl Info {
    pub fn run(self) -> Result<Status> {
        let module = input::module(&self.file)?;
        let summary = summary::Summary::of(&module);
        let mut out = output::stdout();
        match self.format {
            TextOrJson::Text => text::write(&mut out, &summary)?,
            TextOrJson::Json => output::write_json(&mut out, &summary)?,
        }
        out.flush()?;
        Ok(Status::Success)
    }
}
