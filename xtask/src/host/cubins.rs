//! `cargo xtask cubins`

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::extraction::build_varieties;
use crate::tools::{Product, cuda, output};

#[derive(clap::Args)]
pub struct Options {
    /// Binaries to compare, in place of the varieties that nvcc makes.
    binaries: Vec<PathBuf>,
    /// Another cuobjdump, such as an old one for GPUs that the toolkit's has dropped.
    #[arg(long)]
    cuobjdump: Option<PathBuf>,
    #[command(flatten)]
    product: Product,
}

/// How many times each line of facts occurs.
type Facts = BTreeMap<String, u64>;

pub fn run(options: &Options) -> Result<()> {
    let (ptxkit, folder) = (options.product.path()?, tempfile::tempdir()?);
    let binaries = match options.binaries.is_empty() {
        true => build_varieties(folder.path())?,
        false => options.binaries.clone(),
    };
    for binary in binaries {
        let contents = output(Command::new(&ptxkit).args(["info", "--format=json"]).arg(&binary))?;
        let contents: Value = serde_json::from_str(&contents)?;
        let (images, kernels) = (our_images(&contents), our_kernels(&contents));
        // Without `-all`, cuobjdump passes over relocatable code in a linked program, as `info` does for kernels.
        compare(&binary, &images, &their_images(&dump(options, &binary, &["-all"])?))?;
        let usage = dump(options, &binary, &["-res-usage", "-symbols"])?;
        compare(&binary, &kernels, &their_kernels(&usage))?;
        println!(
            "{}: the same {} images and {} builds of kernels, from CUDA {}",
            binary.display(),
            images.values().sum::<u64>(),
            kernels.values().sum::<u64>(),
            contents["toolkits"],
        );
    }
    Ok(())
}

fn dump(options: &Options, binary: &Path, arguments: &[&str]) -> Result<String> {
    let mut command =
        options.cuobjdump.as_ref().map_or_else(|| cuda("cuobjdump"), |it| Ok(Command::new(it)))?;
    output(command.args(arguments).arg(binary))
}

fn compare(binary: &Path, ours: &Facts, theirs: &Facts) -> Result<()> {
    ensure!(!theirs.is_empty(), "{}: cuobjdump lists nothing", binary.display());
    let unequal = ours.keys().chain(theirs.keys()).filter(|it| ours.get(*it) != theirs.get(*it));
    let describe = |it: &String| format!("\n{it}: {:?} against {:?}", ours.get(it), theirs.get(it));
    let first: String = unequal.take(10).map(describe).collect();
    first.is_empty().then_some(()).with_context(|| format!("{} differs:{first}", binary.display()))
}

fn items(array: &Value) -> impl Iterator<Item = &Value> {
    array.as_array().into_iter().flatten()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn our_images(contents: &Value) -> Facts {
    let describe = |it: &Value| format!("{} {}", text(&it["kind"]), text(&it["architecture"]));
    items(&contents["code"]).map(|it| (describe(it), it["images"].as_u64().unwrap_or(0))).collect()
}

fn our_kernels(contents: &Value) -> Facts {
    let mut facts = Facts::new();
    for kernel in items(&contents["kernels"]) {
        for build in items(&kernel["builds"]) {
            let [registers, stack, shared] = ["registers", "stack_bytes", "shared_bytes"]
                .map(|it| build[it].as_u64().unwrap_or(0));
            let (name, architecture) = (text(&kernel["name"]), text(&build["architecture"]));
            let fact =
                format!("{name} {architecture} REG:{registers} STACK:{stack} SHARED:{shared}");
            *facts.entry(fact).or_default() += 1;
        }
    }
    facts
}

/// The kind, the architecture and the lines of each image in cuobjdump's output.
fn images(dump: &str) -> impl Iterator<Item = (&str, &str, &str)> {
    // The members of a group are indented.
    dump.split("Fatbin ").skip(1).filter_map(|image| {
        let architecture =
            image.lines().find_map(|line| line.trim_start().strip_prefix("arch = "))?;
        let kind = match image.split(' ').next()? {
            "elf" => "cubin",
            "nvvm" => "lto-ir",
            other => other,
        };
        Some((kind, architecture, image))
    })
}

fn their_images(dump: &str) -> Facts {
    let mut facts = Facts::new();
    for (kind, architecture, _) in images(dump) {
        *facts.entry(format!("{kind} {architecture}")).or_default() += 1;
    }
    facts
}

fn their_kernels(dump: &str) -> Facts {
    let mut facts = Facts::new();
    for (_, architecture, image) in images(dump) {
        let entries = image.lines().filter(|line| line.contains("ENTRY "));
        let kernels: HashSet<_> = entries.filter_map(|line| line.rsplit(' ').next()).collect();
        for (heading, usage) in image.lines().zip(image.lines().skip(1)) {
            let name = heading.strip_prefix(" Function ").and_then(|it| it.strip_suffix(':'));
            if let Some(name) = name.filter(|name| kernels.contains(name)) {
                // Where ptxkit has `null`, cuobjdump has either of these.
                let usage = usage.replace("STACK:UNKNOWN", "STACK:0");
                let usage = usage.split_whitespace().take(3).collect::<Vec<_>>().join(" ");
                *facts.entry(format!("{name} {architecture} {usage}")).or_default() += 1;
            }
        }
    }
    facts
}
