//! `ptxkit diff`

use std::{io::Write, path::PathBuf};

use anstyle::{AnsiColor, Style};
use anyhow::{Result, ensure};
use ptxkit::{demangle, edit::Difference};
use serde_json::{Value, json};

use crate::{
    Status, input,
    output::{self, TextOrJson},
};

#[derive(clap::Args)]
pub struct Diff {
    /// The module before
    old: PathBuf,

    /// The module after
    new: PathBuf,

    /// How to print the differences
    #[arg(long, value_enum, default_value = "text")]
    format: TextOrJson,
}

impl Diff {
    pub fn run(self) -> Result<Status> {
        ensure!(
            !input::is_stdin(&self.old) || !input::is_stdin(&self.new),
            "only one module can be standard input"
        );
        let differences =
            ptxkit::edit::diff(&input::module(&self.old)?, &input::module(&self.new)?);
        let mut out = output::stdout();
        match self.format {
            TextOrJson::Text => write_text(&mut out, &differences)?,
            TextOrJson::Json => output::write_json(
                &mut out,
                &json!({ "differences": Value::from_iter(differences.iter().map(to_json)) }),
            )?,
        }
        out.flush()?;
        Ok(if differences.is_empty() { Status::Success } else { Status::Finding })
    }
}

fn write_text(out: &mut dyn Write, differences: &[Difference]) -> Result<()> {
    let has_color = output::stdout_has_color();
    for difference in differences {
        for line in difference.to_string().lines() {
            let style = match line.as_bytes() {
                _ if !has_color => Style::new(),
                [b'-', ..] => AnsiColor::Red.on_default(),
                [b'+', ..] => AnsiColor::Green.on_default(),
                [b' ', ..] => Style::new(),
                _ => Style::new().bold(),
            };
            writeln!(out, "{style}{}{style:#}", output::printable(line))?;
        }
    }
    Ok(())
}

fn to_json(difference: &Difference) -> Value {
    let hunks =
        difference.hunks.iter().map(|hunk| {
            Value::from_iter(hunk.iter().map(
                |it| json!({ "old_line": it.old_line, "new_line": it.new_line, "text": it.text }),
            ))
        });
    json!({
        "change": difference.change.name(),
        "subject": difference.subject.name(),
        "name": difference.name,
        "demangled": demangle(&difference.name),
        "hunks": Value::from_iter(hunks),
    })
}
