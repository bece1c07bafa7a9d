//! Gives ptxas the output of each transform.

#[allow(dead_code)]
#[path = "../../../crates/ptxkit/examples/trace_accesses.rs"]
mod trace_accesses;

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use ptxkit::Module;
use ptxkit::edit::{self, VersionChoice};

use crate::corpus;
use crate::oracle::{Oracle, Verdict};

#[derive(clap::Args)]
pub struct Options {
    /// The manifest.tsv of each corpus.
    #[arg(required = true)]
    manifests: Vec<PathBuf>,
    /// Only this many files of each producer.
    #[arg(long)]
    sample: Option<usize>,
    /// Do not assemble what ptxas's front end accepts, which is several times faster.
    #[arg(long)]
    front_end: bool,
}

/// `None` if it does not apply to the module.
type Transform = fn(&Module) -> Option<Result<Module>>;

const TRANSFORMS: [(&str, Transform); 4] = [
    ("strip", |module| {
        Some(edit::strip(module).and_then(|edits| edits.apply()).map_err(Into::into))
    }),
    ("slice", |module| {
        let kernels: Vec<_> =
            module.functions().filter(|it| it.is_kernel() && it.is_definition()).collect();
        let name = kernels.get(kernels.len() / 2)?.name().as_str();
        Some(edit::slice(module, &[name]).map_err(Into::into).and_then(|edits| Ok(edits.apply()?)))
    }),
    ("retarget", |module| {
        Some(
            edit::retarget(module, None, VersionChoice::Lowest)
                .and_then(|edits| edits.apply())
                .map_err(Into::into),
        )
    }),
    ("trace", |module| Some(trace_accesses::instrument(module).map_err(Into::into))),
];

pub fn run(options: &Options) -> Result<()> {
    let (oracle, files) = (Oracle::new()?, corpus::valid_files(&options.manifests)?);
    let files = options.sample.map_or(files.clone(), |count| corpus::sample(&files, count));
    let mut tallies: BTreeMap<&str, (usize, usize)> = BTreeMap::new();
    for file in &files {
        let module = Module::parse(file.read()?)?;
        for (name, transform) in TRANSFORMS {
            let Some(result) = transform(&module) else { continue };
            let (accepted, tried) = tallies.entry(name).or_default();
            *tried += 1;
            match result.and_then(|edited| judge(&oracle, options, &module, &edited)) {
                Ok(()) => *accepted += 1,
                Err(error) => println!("{}: {name}: {error}", file.path.display()),
            }
        }
    }
    tallies.iter().for_each(|(name, (accepted, tried))| {
        println!("{name}: ptxas accepts {accepted} of {tried}")
    });
    ensure!(tallies.values().all(|(accepted, tried)| accepted == tried), "some were refused");
    Ok(())
}

fn judge(oracle: &Oracle, options: &Options, original: &Module, edited: &Module) -> Result<()> {
    let ptx = edited.source();
    // `-c` refuses old versions, so only the whole of ptxas can say no.
    if ptx == original.source() || options.front_end && oracle.front_end(ptx)? == Verdict::Valid {
        return Ok(());
    }
    let verdict = oracle.judge(ptx)?;
    ensure!(verdict == Verdict::Valid, "{verdict:?}");
    Ok(())
}
