//! Reads test data with ptxas's verdicts: a corpus's `manifest.tsv`, which has a row for each file, and lists of cases.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

/// A file that ptxas accepts.
#[derive(Clone)]
pub struct File {
    pub path: PathBuf,
    pub producer: String,
}

impl File {
    pub fn read(&self) -> Result<Vec<u8>> {
        std::fs::read(&self.path).with_context(|| format!("cannot read {}", self.path.display()))
    }
}

/// The valid files of these manifests.
pub fn valid_files(manifests: &[PathBuf]) -> Result<Vec<File>> {
    let mut files = Vec::new();
    for manifest in manifests {
        let text = std::fs::read_to_string(manifest)
            .with_context(|| format!("cannot read {}", manifest.display()))?;
        let mut rows = text.lines().map(|line| line.split('\t').collect::<Vec<_>>());
        let names = rows.next().unwrap_or_default();
        let column = |name| {
            names.iter().position(|&it| it == name).with_context(|| format!("no column `{name}`"))
        };
        let (file, producer, verdict) = (column("file")?, column("producer")?, column("verdict")?);
        let folder = manifest.parent().unwrap_or(Path::new("."));
        let valid = rows.filter(|row| row.get(verdict) == Some(&"accept"));
        files.extend(
            valid.map(|row| File {
                path: folder.join(row[file]),
                producer: row[producer].to_owned(),
            }),
        );
    }
    Ok(files)
}

/// The id and the text of each case that ptxas accepts, in a file of JSON lines. A character there stands for a byte.
pub fn accepted_cases(path: &Path) -> Result<Vec<(String, Vec<u8>)>> {
    let mut cases = Vec::new();
    for line in std::fs::read_to_string(path)?.lines() {
        let case: serde_json::Value = serde_json::from_str(line)?;
        if let Some(text) = case["ptx"].as_str().filter(|_| case["verdict"] == "accept") {
            cases.push((case["id"].to_string(), text.chars().map(|it| it as u8).collect()));
        }
    }
    Ok(cases)
}

/// Up to `count` files of each producer, spread evenly over those small enough for ptxas to be quick.
pub fn sample(files: &[File], count: usize) -> Vec<File> {
    const LARGEST_BYTES: u64 = 400_000;
    let mut by_producer: BTreeMap<&str, Vec<&File>> = BTreeMap::new();
    for file in
        files.iter().filter(|file| file.path.metadata().is_ok_and(|it| it.len() <= LARGEST_BYTES))
    {
        by_producer.entry(&file.producer).or_default().push(file);
    }
    let spread = by_producer
        .values()
        .flat_map(|files| files.iter().step_by((files.len() / count.max(1)).max(1)).take(count));
    spread.map(|&file| file.clone()).collect()
}
