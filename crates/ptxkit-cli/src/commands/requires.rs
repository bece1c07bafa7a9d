//! `ptxkit requires`

use std::{fmt::Write, num::NonZeroUsize};

use anyhow::Result;
use ptxkit::{
    LineIndex, Target, TargetSet, Version,
    check::{Checker, Reason, Requirements},
};
use serde::{Serialize, Serializer};

use crate::{
    Status,
    batch::{Batch, Job},
    input::InvalidPtx,
    output::{self, TextOrJson, printable},
    source::Source,
};

#[derive(clap::Args)]
pub struct Requires {
    #[command(flatten)]
    batch: Batch,

    /// How to print the answer
    #[arg(long, value_enum, default_value = "text")]
    format: TextOrJson,
}

/// What `requires` says of a module. These are the fields of its JSON.
#[derive(Serialize)]
struct Answer<'a> {
    file: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    module: Option<&'a str>,
    /// The lowest version for `target`.
    version: Option<String>,
    /// The oldest release that reads `version`.
    cuda: Option<String>,
    /// The module's own target if it works, or else the oldest that does.
    target: Option<&'static str>,
    #[serde(serialize_with = "as_map")]
    targets: Vec<(Target, Version)>,
    reasons: Vec<Place>,
}

#[derive(Serialize)]
struct Place {
    line: u32,
    column: u32,
    message: String,
    rules_out: Vec<&'static str>,
    sets_version_of: Vec<&'static str>,
}

fn as_map<S: Serializer>(targets: &[(Target, Version)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer
        .collect_map(targets.iter().map(|(target, version)| (target.name(), version.to_string())))
}

impl Requires {
    pub fn run(self) -> Result<Status> {
        self.batch.run(&self)
    }
}

impl Job for Requires {
    fn run(&self, source: &mut Source<'_>, threads: NonZeroUsize) -> Result<(Status, String)> {
        let text = source.take_bytes()?;
        let report = Checker::new().threads(threads).check_source(&text);
        let requirements = report.requirements();
        if !requirements.errors().is_empty() {
            return Err(
                InvalidPtx::new(source.name().as_ref(), &text, requirements.errors()).into()
            );
        }
        let answer = Answer::of(source, &text, requirements);
        let status = if answer.targets.is_empty() { Status::Finding } else { Status::Success };
        Ok(match self.format {
            TextOrJson::Json => (status, output::json(&answer)? + "\n"),
            TextOrJson::Text => (status, answer.text(&source.name())?),
        })
    }
}

impl<'a> Answer<'a> {
    fn of(source: &'a Source<'_>, text: &[u8], requirements: &Requirements) -> Self {
        let targets: Vec<_> = requirements.targets().collect();
        let chosen = requirements.nearest_header();
        let lines = LineIndex::new(text);
        let names = |targets: TargetSet| targets.iter().map(Target::name).collect();
        let place = |reason: Reason| {
            let position = lines.position(reason.span.start);
            Place {
                line: position.line,
                column: position.column,
                message: reason.message,
                rules_out: names(reason.rules_out),
                sets_version_of: names(reason.sets_version_of),
            }
        };
        Self {
            file: source.file(),
            module: source.embedded_as(),
            version: chosen.map(|(_, version)| version.to_string()),
            cuda: chosen.map(|(_, version)| version.first_cuda().to_string()),
            target: chosen.map(|(target, _)| target.name()),
            reasons: requirements.reasons().into_iter().map(place).collect(),
            targets,
        }
    }

    fn text(&self, name: &str) -> Result<String> {
        let name = printable(name);
        let mut text = match (self.target, &self.version, &self.cuda) {
            (Some(target), Some(version), Some(cuda)) => {
                format!(
                    "{name}: for {target}, needs .version {version} (CUDA {cuda})\n\n  .version  CUDA  targets\n"
                )
            }
            _ => format!("{name}: no target has all that the module uses\n"),
        };
        let mut by_version = self.targets.clone();
        by_version.sort_by_key(|&(_, version)| version);
        for group in by_version.chunk_by(|(_, one), (_, other)| one == other) {
            let (version, names) = (group[0].1, group.iter().map(|(target, _)| target.name()));
            let cuda = version.first_cuda().to_string();
            writeln!(
                text,
                "  {:<8}  {cuda:<4}  {}",
                version.to_string(),
                names.collect::<Vec<_>>().join(" ")
            )?;
        }
        text += "\n";
        for Place { line, column, message, .. } in &self.reasons {
            writeln!(text, "  {name}:{line}:{column}: {message}")?;
        }
        Ok(text + if self.reasons.is_empty() { "" } else { "\n" })
    }
}
