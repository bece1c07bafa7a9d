//! Finds and runs the programs that the comparisons need.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

/// A path in the CUDA toolkit, such as `bin/nvcc`.
pub fn toolkit(path: &str) -> Result<PathBuf> {
    let home = std::env::var_os("CUDA_HOME").context("set CUDA_HOME to a CUDA toolkit")?;
    Ok(Path::new(&home).join(path))
}

/// A program of the toolkit.
pub fn cuda(program: &str) -> Result<Command> {
    Ok(Command::new(toolkit("bin")?.join(program)))
}

/// The `ptxkit` command under test.
#[derive(clap::Args)]
pub struct Product {
    /// The command to test; by default, it is built in the dev profile.
    #[arg(long)]
    ptxkit: Option<PathBuf>,
}

impl Product {
    pub fn path(&self) -> Result<PathBuf> {
        if let Some(path) = &self.ptxkit {
            return Ok(std::path::absolute(path)?);
        }
        output(Command::new("cargo").args(["build", "--package", "ptxkit-cli"]))?;
        Ok(std::env::current_exe()?.with_file_name("ptxkit"))
    }
}

/// Runs a program that must succeed, and returns its standard output.
pub fn output(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(
        output.status.success(),
        "{command:?} failed\n{}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
