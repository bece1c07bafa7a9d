//! Asks ptxas whether PTX is valid. `CUDA_HOME` names the toolkit.
//!
//! A module is valid when ptxas assembles it for its own target, either as a relocatable object
//! or as a whole program. Warnings do not count.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::time::Duration;

use anyhow::{Context, Result};
use object::{Object, ObjectSection};
use ptxkit::CudaRelease;
use regex_lite::Regex;
use wait_timeout::ChildExt;

/// Targets that a module may name but that `-arch` does not take.
const STAND_INS: [(&str, &str); 4] =
    [("82", "86"), ("101", "110"), ("101a", "110a"), ("101f", "110f")];

pub struct Oracle {
    ptxas: PathBuf,
    /// What `-arch` takes, such as `90a`, oldest first.
    architectures: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Valid,
    /// With ptxas's first error.
    Invalid {
        line: Option<usize>,
        message: String,
    },
    /// It died of a signal, or did not finish.
    Crashed,
}

/// What one run of ptxas said.
pub struct Report {
    pub verdict: Verdict,
    /// The first error on each line.
    pub errors: BTreeMap<usize, String>,
    /// Empty unless it assembled.
    pub cubin: Vec<u8>,
}

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}

fn age(architecture: &str) -> (u32, String) {
    (architecture.trim_end_matches(['a', 'f']).parse().unwrap_or(0), architecture.to_owned())
}

impl Verdict {
    pub fn mentions(&self, text: &str) -> bool {
        matches!(self, Self::Invalid { message, .. } if message.contains(text))
    }
}

impl Oracle {
    /// What ptxas's front end says, without making code.
    pub fn front_end(&self, ptx: &[u8]) -> Result<Verdict> {
        Ok(self
            .run(ptx, &["-c", &format!("-arch=compute_{}", self.architecture_for(ptx))])?
            .verdict)
    }

    pub fn new() -> Result<Self> {
        let ptxas = crate::tools::toolkit("bin/ptxas")?;
        let usage = Command::new(&ptxas)
            .arg("--help")
            .output()
            .with_context(|| format!("cannot run {}", ptxas.display()))?;
        let usage = String::from_utf8_lossy(&usage.stdout);
        let mut architectures: Vec<String> = regex(r"'sm_(\d+[af]?)'")
            .captures_iter(&usage)
            .map(|found| found[1].to_owned())
            .collect();
        architectures.sort_by_key(|name| age(name));
        architectures.dedup();
        anyhow::ensure!(!architectures.is_empty(), "{} names no architecture", ptxas.display());
        Ok(Self { ptxas, architectures })
    }

    /// The release of CUDA that the ptxas is from.
    pub fn release(&self) -> Result<CudaRelease> {
        let said = Command::new(&self.ptxas).arg("--version").output()?.stdout;
        let said = String::from_utf8_lossy(&said);
        let found = regex(r"release (\d+\.\d+)").captures(&said);
        found.and_then(|found| found[1].parse().ok()).context("ptxas names no release")
    }

    pub fn judge(&self, ptx: &[u8]) -> Result<Verdict> {
        let architecture = format!("-arch=sm_{}", self.architecture_for(ptx));
        let relocatable = self.run(ptx, &["-c", &architecture])?.verdict;
        let valid = relocatable == Verdict::Valid;
        if valid && !ptx.windows(7).any(|window| window == b".shared") {
            return Ok(relocatable);
        }
        let whole = self.run(ptx, &[&architecture])?.verdict;
        // `-c` leaves the limit on shared memory to the linker, but no link can get under it.
        let overrules = if valid {
            whole.mentions("too much shared data")
        } else {
            whole == Verdict::Valid || relocatable.mentions("(-c)")
        };
        Ok(if overrules { whole } else { relocatable })
    }

    /// The cubin of a valid module.
    pub fn assemble(&self, ptx: &[u8]) -> Result<Vec<u8>> {
        let architecture = format!("-arch=sm_{}", self.architecture_for(ptx));
        let mut report = self.run(ptx, &["-c", &architecture])?;
        if report.verdict != Verdict::Valid {
            report = self.run(ptx, &[&architecture])?;
        }
        anyhow::ensure!(report.verdict == Verdict::Valid, "ptxas says: {:?}", report.verdict);
        Ok(report.cubin)
    }

    /// The newest target that the module names, or else the oldest that ptxas has.
    pub fn architecture_for(&self, ptx: &[u8]) -> &str {
        static TOKENS: LazyLock<Regex> = LazyLock::new(|| regex(r"(?s)//[^\n]*|/\*.*?\*/"));
        static TARGETS: LazyLock<Regex> =
            LazyLock::new(|| regex(r"^\.target\s+\w+(?:\s*,\s*\w+)*"));
        let text = String::from_utf8_lossy(ptx);
        let commented = text.contains("//") || text.contains("/*");
        let code = if commented { TOKENS.replace_all(&text, " ") } else { text.as_ref().into() };
        let lists =
            code.match_indices(".target").filter_map(|(start, _)| TARGETS.find(&code[start..]));
        let words = lists.flat_map(|list| list.as_str().split([',', ' ', '\t', '\r', '\n']));
        let named =
            words.filter_map(|word| word.strip_prefix("sm_").or(word.strip_prefix("compute_")));
        let named: Vec<&str> = named
            .map(|name| {
                let is_known = self.architectures.iter().any(|known| known == name);
                let stand_in = STAND_INS.iter().find(|(old, _)| *old == name && !is_known);
                stand_in.map_or(name, |(_, new)| new)
            })
            .collect();
        self.architectures
            .iter()
            .rfind(|known| named.contains(&known.as_str()))
            .unwrap_or(&self.architectures[0])
    }

    /// One run of ptxas. `-arch=compute_XX` runs the front end alone, which sorts thousands of lines at once.
    pub fn run(&self, ptx: &[u8], flags: &[&str]) -> Result<Report> {
        let folder = tempfile::tempdir()?;
        std::fs::write(folder.path().join("case.ptx"), ptx)?;
        let log_path = folder.path().join("log");
        let mut ptxas = Command::new(&self.ptxas)
            .args(flags)
            .args(["case.ptx", "-o", "case.cubin"])
            .current_dir(&folder)
            .stdout(Stdio::null())
            .stderr(std::fs::File::create(&log_path)?)
            .spawn()?;
        // Some inputs make ptxas loop for good.
        if ptxas.wait_timeout(Duration::from_secs(10 + ptx.len() as u64 / 10_000))?.is_none() {
            ptxas.kill()?;
        }
        let status = ptxas.wait()?;
        let log = std::fs::read(log_path)?;
        let log = String::from_utf8_lossy(&log);
        let found: Vec<(Option<usize>, String)> = log.lines().filter_map(error).collect();
        let verdict = match status.code() {
            Some(0) => Verdict::Valid,
            Some(_) => {
                let (line, message) =
                    found.first().cloned().unwrap_or((None, log.trim().to_owned()));
                Verdict::Invalid { line, message }
            }
            None => Verdict::Crashed,
        };
        let errors =
            found.into_iter().rev().filter_map(|(line, message)| Some((line?, message))).collect();
        let cubin = std::fs::read(folder.path().join("case.cubin")).unwrap_or_default();
        Ok(Report { verdict, errors, cubin })
    }
}

/// The sections of a cubin that hold code, data or facts about kernels, and so no line numbers of the PTX.
/// Each ends in the places and kinds of its relocations.
pub fn sections(cubin: &[u8]) -> Result<BTreeMap<String, Vec<u8>>> {
    const PREFIXES: [&str; 4] = [".text", ".nv.info", ".nv.constant", ".nv.global"];
    let mut sections = BTreeMap::new();
    for section in object::File::parse(cubin)?.sections() {
        let name = section.name()?;
        if PREFIXES.iter().any(|prefix| name.starts_with(prefix)) {
            let mut contents = section.data()?.to_vec();
            for (offset, relocation) in section.relocations() {
                contents.extend(format!(" {offset} {:?}", relocation.flags()).bytes());
            }
            sections.insert(name.to_owned(), contents);
        }
    }
    Ok(sections)
}

/// Reads `ptxas case.ptx, line 5; error   : message`, with or without the place.
fn error(line: &str) -> Option<(Option<usize>, String)> {
    let (head, message) = line.split_once(':')?;
    let head = head.trim_end();
    let place = head.strip_suffix("error").or(head.strip_suffix("fatal"))?;
    // A line of `<builtin>` is in one of ptxas's own macros.
    let number = place
        .rsplit_once("line ")
        .filter(|(file, _)| !file.contains("<builtin>"))
        .and_then(|(_, number)| number.trim_end_matches([';', ' ']).parse().ok());
    Some((number, message.trim().to_owned()))
}
