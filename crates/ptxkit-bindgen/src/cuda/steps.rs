//! Runs nvcc's steps one by one, so that the real PTX can take the place of the placeholders'.

use std::{
    collections::HashMap,
    fs, io,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use super::own_names;
use crate::BuildError;

/// Does what `nvcc` would, keeping its files in `folder`, but assembles and embeds `ptx`.
///
/// `renamed` gives the symbol behind each placeholder that has another name.
pub fn compile_with_real_ptx(
    nvcc: &mut Command,
    folder: &Path,
    ptx: &[u8],
    renamed: &HashMap<&str, &str>,
) -> Result<(), BuildError> {
    nvcc.args(["--dryrun", "--keep", "--keep-dir"]).arg(folder);
    let output = nvcc.output().map_err(|reason| cannot_run(nvcc, reason))?;
    let plan = String::from_utf8_lossy(&output.stderr);
    if !output.status.success() {
        eprint!("{plan}");
        return Err(BuildError::Failed("nvcc".into()));
    }
    let lines = plan.lines().filter_map(|line| line.strip_prefix("#$ "));
    let (settings, steps): (Vec<_>, Vec<_>) = lines.partition(|line| setting(line).is_some());
    let run_step = |step| {
        run(shell(step).envs(settings.iter().filter_map(|line| setting(line))), tool_name(step))
    };
    let mut steps = steps.into_iter();
    let unknown = || BuildError::UnknownNvcc("none of its steps writes PTX");
    let compile_host = steps.next_back().ok_or_else(unknown)?;
    let placeholders = loop {
        run_step(steps.next().ok_or_else(unknown)?)?;
        if let Some(path) = file_ending_in(folder, ".ptx")? {
            break path;
        }
    };
    fs::write(placeholders, ptx)?;
    steps.try_for_each(run_step)?;
    if !renamed.is_empty() {
        patch(folder, ".stub.c", |stub| own_names::in_registrations(stub, renamed))?;
        patch(folder, ".cudafe1.cpp", |host| own_names::in_references(host, renamed))?;
    }
    run_step(compile_host)
}

/// Runs a program to its end.
pub fn run(command: &mut Command, tool: &str) -> Result<(), BuildError> {
    let status =
        command.stdin(Stdio::null()).status().map_err(|reason| cannot_run(command, reason))?;
    status.success().then_some(()).ok_or_else(|| BuildError::Failed(tool.into()))
}

fn cannot_run(command: &Command, reason: io::Error) -> BuildError {
    BuildError::CannotRun { program: command.get_program().to_string_lossy().into(), reason }
}

/// nvcc quotes its steps for the shell, and runs them so itself. No text of the module is in them.
fn shell(line: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", line]);
    shell
}

fn tool_name(line: &str) -> &str {
    let program = line.split(' ').next().unwrap_or_default();
    program.rsplit('/').next().unwrap_or_default().trim_matches('"')
}

/// The name and the value, if the line sets a variable of the environment.
fn setting(line: &str) -> Option<(&str, &str)> {
    line.split_once('=').filter(|(name, _)| !name.contains([' ', '"']))
}

fn file_ending_in(folder: &Path, ending: &str) -> io::Result<Option<PathBuf>> {
    let paths =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    Ok(paths.into_iter().find(|path| path.to_string_lossy().ends_with(ending)))
}

fn patch(
    folder: &Path,
    ending: &str,
    change: impl Fn(&str) -> Option<String>,
) -> Result<(), BuildError> {
    let unknown =
        || BuildError::UnknownNvcc("its host code names device symbols in an unknown way");
    let path = file_ending_in(folder, ending)?.ok_or_else(unknown)?;
    let text = change(&fs::read_to_string(&path)?).ok_or_else(unknown)?;
    Ok(fs::write(path, text)?)
}
