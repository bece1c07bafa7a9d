//! Runs nvcc's steps one by one, so that the real PTX can take the place of the placeholders'.

use std::{
    collections::HashMap,
    fs, io,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use super::nvcc::BuildError;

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
    let (mut environment, mut is_replaced) = (Vec::new(), false);
    for line in plan.lines().filter_map(|line| line.strip_prefix("#$ ")) {
        if let Some(setting) = line.split_once('=').filter(|(name, _)| is_identifier(name)) {
            environment.push(setting);
            continue;
        }
        run(shell(line).envs(environment.iter().copied()), tool_name(line))?;
        if !is_replaced && let Some(placeholders) = file_ending_in(folder, ".ptx")? {
            fs::write(placeholders, ptx)?;
            register_own_names(folder, renamed)?;
            is_replaced = true;
        }
    }
    is_replaced.then_some(()).ok_or(BuildError::UnknownNvcc("none of its steps writes PTX"))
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

fn is_identifier(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

fn file_ending_in(folder: &Path, ending: &str) -> io::Result<Option<PathBuf>> {
    let paths =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    Ok(paths.into_iter().find(|path| path.to_string_lossy().ends_with(ending)))
}

/// Has the host's stub look up the symbols of the real PTX, not those of the placeholders.
fn register_own_names(folder: &Path, renamed: &HashMap<&str, &str>) -> Result<(), BuildError> {
    if renamed.is_empty() {
        return Ok(());
    }
    let unknown = || BuildError::UnknownNvcc("its host stub registers names in an unknown way");
    let path = file_ending_in(folder, ".stub.c")?.ok_or_else(unknown)?;
    let stub = with_own_names(&fs::read_to_string(&path)?, renamed).ok_or_else(unknown)?;
    Ok(fs::write(path, stub)?)
}

/// The stub spells a device name as a macro's argument, which becomes a string:
/// `__cudaRegisterEntry(…, NAME, (-1));` for a kernel, and `__shadow_var(NAME,::host)` for a variable.
fn with_own_names(stub: &str, renamed: &HashMap<&str, &str>) -> Option<String> {
    let (mut patched, mut count) = (String::new(), 0);
    for statement in stub.split_inclusive(';') {
        let found = match statement.strip_suffix(", (-1));") {
            Some(call) => call.rsplit_once(' ').map(|(before, name)| (before.len() + 1, name)),
            None => statement.split_once("__shadow_var(").and_then(|(_, rest)| {
                Some((statement.len() - rest.len(), rest.split_once(',')?.0))
            }),
        };
        let Some((start, name, own)) =
            found.and_then(|(at, name)| Some((at, name, renamed.get(name)?)))
        else {
            patched += statement;
            continue;
        };
        let statement = [&statement[..start], own, &statement[start + name.len()..]].concat();
        // A name such as `linux` is a macro, which would expand before it became a string.
        patched += &match is_identifier(own) && *own != "defined" {
            true => format!(
                "\n#pragma push_macro(\"{own}\")\n#undef {own}\n{statement}\n#pragma pop_macro(\"{own}\")\n"
            ),
            false => statement,
        };
        count += 1;
    }
    (count == renamed.len()).then_some(patched)
}

#[cfg(test)]
mod tests {
    use super::*;

    const STUB: &str = "f(); __cudaRegisterEntry(h, ((void ( *)(int))m_a_b), m_a_b, (-1)); \
                        __cudaRegisterEntry(h, ((void ( *)(void))k), k, (-1)); \
                        __cudaRegisterVariable(h, __shadow_var(m_v,::m_v), 0, 4UL, 0, 0); }";

    #[test]
    fn only_device_names_change() {
        let renamed = HashMap::from([("m_a_b", "a$b"), ("m_v", "%v")]);
        let expected = STUB.replace(" m_a_b,", " a$b,").replace("(m_v,", "(%v,");
        assert_eq!(with_own_names(STUB, &renamed), Some(expected));
    }

    #[test]
    fn a_name_that_is_not_found_is_noticed() {
        assert_eq!(with_own_names(STUB, &HashMap::from([("m_w", "$w")])), None);
    }
}
