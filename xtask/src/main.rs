//! Development tasks: `cargo xtask --help`.

mod codegen;
mod corpus;
mod description;
mod editing;
mod formatting;
mod host;
mod instructions;
mod modules;
mod oracle;
mod resolving;
mod tools;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Parser;
use ptxkit::isa::schema;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Write the tables and typed views that come from the instruction description.
    Codegen {
        /// Write nothing, and fail if a generated file is stale.
        #[arg(long)]
        check: bool,
    },
    /// Check that completion offers every valid word, and only words that ptxas takes.
    Completions(instructions::completions::Options),
    /// Compare ptxkit with ptxas on random instructions.
    Differential(instructions::differential::Options),
    /// Find the headers across which an instruction's machine code changes.
    Edges(instructions::edges::Options),
    /// Compare every gate with ptxas, on every target.
    Gates(instructions::gates::Options),
    /// Check on a corpus that the formatter changes only whitespace.
    Formatting(formatting::Options),
    /// Print the verdicts of ptxkit and ptxas on instructions from standard input.
    Probe(instructions::probe::Options),
    /// Check on a corpus that every operand resolves.
    Resolving(resolving::Options),
    #[command(flatten)]
    Modules(modules::Task),
    #[command(flatten)]
    Host(host::Task),
    #[command(flatten)]
    Editing(editing::Task),
}

fn main() -> ExitCode {
    let result = match Task::parse() {
        Task::Codegen { check } => {
            let mode = if check { codegen::Mode::Check } else { codegen::Mode::Write };
            project_root().and_then(|root| codegen::run(&root, mode))
        }
        Task::Completions(options) => instructions::completions::run(&options),
        Task::Differential(options) => instructions::differential::run(&options),
        Task::Edges(options) => instructions::edges::run(&options),
        Task::Gates(options) => instructions::gates::run(&options),
        Task::Formatting(options) => formatting::run(&options),
        Task::Probe(options) => instructions::probe::run(&options),
        Task::Resolving(options) => resolving::run(&options),
        Task::Modules(task) => task.run(),
        Task::Host(task) => task.run(),
        Task::Editing(task) => task.run(),
    };
    if let Err(error) = &result {
        eprintln!("error: {error:#}");
    }
    ExitCode::from(u8::from(result.is_err()))
}

/// The root of the checkout that the current folder is in.
fn project_root() -> Result<PathBuf> {
    let here = std::env::current_dir()?;
    let root = here.ancestors().find(|folder| folder.join("crates/ptxkit/isa").is_dir());
    Ok(root.context("run this inside a checkout of ptxkit")?.to_owned())
}
