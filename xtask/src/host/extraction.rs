//! `cargo xtask extraction`

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use crate::tools::{Product, cuda, output};

const SOURCE: &str = "__global__ void NAME(float *x) { x[threadIdx.x] = sinf(x[0]) * 2; }\n";
const TARGETS: [&str; 3] = [
    "-gencode=arch=compute_75,code=[sm_75,compute_75]",
    "-gencode=arch=compute_90a,code=compute_90a",
    "-gencode=arch=compute_100f,code=compute_100f",
];

/// The file to make, and the arguments of nvcc that make it. Later ones use earlier ones.
const VARIETIES: [(&str, &str); 10] = [
    ("zstd.o", "-c -DNAME=a -Xcompiler=-fPIC k.cu"),
    ("lz4.o", "-c -DNAME=b -Xcompiler=-fPIC --compress-mode=speed k.cu"),
    ("plain.o", "-c -DNAME=c -Xcompiler=-fPIC --no-compress k.cu"),
    ("group.o", "-c -DNAME=d -Xcompiler=-fPIC -Xfatbin=--concat -Xptxas=-O2 -lineinfo k.cu"),
    ("relocatable.o", "-dc -DNAME=e k.cu"),
    ("alone.fatbin", "-fatbin -DNAME=f k.cu"),
    ("archive.a", "-lib zstd.o lz4.o plain.o group.o relocatable.o"),
    ("shared.so", "-shared zstd.o lz4.o plain.o group.o"),
    ("program", "main.c zstd.o lz4.o plain.o group.o"),
    ("relocatable-program", "main.c relocatable.o"),
];

#[derive(clap::Args)]
pub struct Options {
    /// Binaries to compare and time, in place of the varieties that nvcc makes.
    binaries: Vec<PathBuf>,
    /// How many times to run each tool. The best time counts.
    #[arg(long, default_value_t = 1)]
    runs: usize,
    #[command(flatten)]
    product: Product,
}

pub fn run(options: &Options) -> Result<()> {
    let (ptxkit, folder) = (options.product.path()?, tempfile::tempdir()?);
    let binaries = match options.binaries.is_empty() {
        true => build_varieties(folder.path())?,
        false => options.binaries.iter().map(std::path::absolute).collect::<Result<_, _>>()?,
    };
    for binary in binaries {
        let (mut ours, mut theirs) = (Command::new(&ptxkit), cuda("cuobjdump")?);
        ours.args(["extract", "-o", "."]).arg(&binary);
        // Without `-all`, cuobjdump passes over relocatable code in a linked program.
        theirs.args(["-all", "-xptx", "all"]).arg(&binary);
        let (ours, our_time) = extract(&mut ours, options.runs)?;
        let (theirs, their_time) = extract(&mut theirs, options.runs)?;
        let name = binary.file_name().unwrap_or_default().display();
        ensure!(!ours.is_empty(), "{name}: no module");
        ensure!(
            sorted_texts(&ours) == sorted_texts(&theirs),
            "{name}: {:?} differ from {:?}",
            ours.keys(),
            theirs.keys()
        );
        println!(
            "{name}: the same {} modules, {} bytes, {}; {our_time:.2?} against {their_time:.2?}, {:.1} times as fast",
            ours.len(),
            ours.values().map(Vec::len).sum::<usize>(),
            if ours == theirs { "under the same names" } else { "under other names" },
            their_time.div_duration_f64(our_time),
        );
    }
    Ok(())
}

pub fn build_varieties(folder: &Path) -> Result<Vec<PathBuf>> {
    fs::write(folder.join("k.cu"), SOURCE)?;
    fs::write(folder.join("main.c"), "int main(void) { return 0; }\n")?;
    let build = |(name, arguments): (&str, &str)| {
        output(
            cuda("nvcc")?
                .args(TARGETS)
                .args(arguments.split(' '))
                .args(["-o", name])
                .current_dir(folder),
        )?;
        Ok(folder.join(name))
    };
    VARIETIES.into_iter().map(build).collect()
}

type Files = BTreeMap<OsString, Vec<u8>>;

/// The files that the command writes into an empty folder, and its best time.
fn extract(command: &mut Command, runs: usize) -> Result<(Files, Duration)> {
    let (mut files, mut best) = (Files::new(), Duration::MAX);
    for _ in 0..runs {
        let (folder, start) = (tempfile::tempdir()?, Instant::now());
        output(command.current_dir(&folder))?;
        best = best.min(start.elapsed());
        for entry in fs::read_dir(&folder)? {
            let entry = entry?;
            files.insert(entry.file_name(), fs::read(entry.path())?);
        }
    }
    Ok((files, best))
}

fn sorted_texts(files: &Files) -> Vec<&Vec<u8>> {
    let mut texts: Vec<_> = files.values().collect();
    texts.sort();
    texts
}
