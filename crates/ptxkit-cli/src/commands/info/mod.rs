//! `ptxkit info`

mod launch;
mod summary;
mod text;
mod usage;
mod values;

use std::{io::Write, path::PathBuf};

use anyhow::Result;
use ptxkit::Target;

use crate::{
    Status,
    output::{self, TextOrJson},
    source::Contents,
};

#[derive(clap::Args)]
pub struct Info {
    /// The module, or a CUDA binary that holds some
    file: PathBuf,

    /// The GPU to lay parameters out for [default: the module's target, but at least sm_75]
    #[arg(long, value_name = "sm_XX")]
    gpu: Option<Target>,

    /// Add the bytes of each variable whose initializer is constant
    #[arg(long)]
    values: bool,

    /// How to print the summary
    #[arg(long, value_enum, default_value = "text")]
    format: TextOrJson,
}

impl Info {
    pub fn run(self) -> Result<Status> {
        let mut out = output::stdout();
        for (index, mut source) in Contents::open(&self.file)?.sources()?.into_iter().enumerate() {
            let module = source.take_module()?;
            let mut summary = summary::Summary::of(&source, &module, self.gpu)?;
            if self.values {
                values::add(&mut summary, &module)?;
            }
            match self.format {
                TextOrJson::Text => {
                    out.write_all(if index > 0 { b"\n" } else { b"" })?;
                    text::write(&mut out, &summary)?;
                }
                TextOrJson::Json => output::write_json(&mut out, &summary)?,
            }
        }
        out.flush()?;
        Ok(Status::Success)
    }
}
