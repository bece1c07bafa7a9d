//! `cargo xtask layouts`

use std::collections::HashMap;
use std::fs;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use ptxkit::{Module, Target};
use regex_lite::Regex;

use crate::tools::{cuda, output};

const GPUS: [Target; 8] = {
    use Target::*;
    [Sm75, Sm80, Sm86, Sm89, Sm90, Sm100, Sm110, Sm120]
};
const SCALARS: [&str; 16] = [
    ".b8", ".u8", ".s8", ".b16", ".u16", ".s16", ".f16", ".b32", ".u32", ".s32", ".f32", ".b64",
    ".u64", ".s64", ".f64", ".b128",
];
/// ptxas takes these only in arrays.
const ELEMENTS: [&str; 6] = [".f16x2", ".v2 .u8", ".v4 .b8", ".v2 .f32", ".v4 .u32", ".v2 .f64"];

/// The offset that cuobjdump shows for a parameter that takes no bytes.
const NO_OFFSET: u64 = 0xffff;

#[derive(clap::Args)]
pub struct Options {
    /// How many signatures to draw. Each is laid out for every GPU.
    #[arg(long, default_value_t = 2000)]
    count: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn run(options: &Options) -> Result<()> {
    let mut rng = Rng::with_seed(options.seed);
    let kernels: String = (0..options.count).map(|index| kernel(&mut rng, index)).collect();
    let module =
        Module::parse(format!(".version 9.0\n.target sm_75\n.address_size 64\n{kernels}"))?;
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("m.ptx"), module.source())?;
    let (mut parameters, mut misses) = (0, 0);
    for gpu in GPUS {
        let flags = ["-O0", "-arch", gpu.name(), "m.ptx", "-o", "m.cubin"];
        output(cuda("ptxas")?.args(flags).current_dir(&folder))?;
        let dump = output(cuda("cuobjdump")?.args(["-elf", "m.cubin"]).current_dir(&folder))?;
        let dumped = places(&dump)?;
        for kernel in module.functions() {
            let placed = kernel.parameter_layout(gpu).parameters;
            let ours: Vec<_> = placed
                .iter()
                .map(|it| (it.offset_bytes.unwrap_or(NO_OFFSET), it.layout.size_bytes))
                .collect();
            let theirs =
                dumped.get(kernel.name().as_str()).context("a kernel is not in the dump")?;
            parameters += ours.len();
            if ours != *theirs {
                misses += 1;
                let text = String::from_utf8_lossy(kernel.text());
                println!("{gpu}: {text}\n  ptxkit {ours:?}\n  ptxas  {theirs:?}");
            }
        }
    }
    println!(
        "{} signatures on {} GPUs, {parameters} parameters in all: {misses} differ",
        options.count,
        GPUS.len()
    );
    ensure!(misses == 0, "the layouts differ");
    Ok(())
}

fn kernel(rng: &mut Rng, index: usize) -> String {
    let parameters: Vec<_> =
        (0..rng.usize(1..12)).map(|number| parameter(rng, index, number)).collect();
    format!(".visible .entry k{index}({}) {{ ret; }}\n", parameters.join(", "))
}

fn parameter(rng: &mut Rng, kernel: usize, number: usize) -> String {
    // Once a `.texref` parameter has a name, ptxas takes any kernel's parameter of that name for one.
    let name = format!("k{kernel}_p{number}");
    let alignment = |rng: &mut Rng| format!(".align {} ", 1 << rng.u32(0..9));
    let aligned: String = (0..[0, 0, 0, 1, 1, 2][rng.usize(..6)]).map(|_| alignment(rng)).collect();
    let scalar = SCALARS[rng.usize(..SCALARS.len())];
    let rest = match rng.u32(..20) {
        0 => format!("{} {name}", [".texref", ".surfref"][rng.usize(..2)]),
        1 => format!("{scalar} {}{name}", alignment(rng)),
        2 | 3 => format!(".u64 .ptr .global {}{name}", alignment(rng)),
        4 | 5 => format!("{} {name}[{}]", ELEMENTS[rng.usize(..ELEMENTS.len())], rng.u32(1..5)),
        6..=8 => format!("{scalar} {name}[{}]", rng.u32(1..20)),
        // Near the 4,352 bytes past which older GPUs lay parameters out from another base.
        9 if number < 4 => format!(".b8 {name}[{}]", rng.u32(3900..4400)),
        9..=12 => format!(".b8 {name}[{}]", rng.u32(1..200)),
        _ => format!("{scalar} {name}"),
    };
    format!(".param {aligned}{rest}")
}

/// The offset and the size of each parameter of each kernel, in order.
fn places(dump: &str) -> Result<HashMap<&str, Vec<(u64, u64)>>> {
    let place = Regex::new(r"Ordinal : 0x(\w+)\s+Offset\s+: 0x(\w+)\s+Size\s+: 0x(\w+)")?;
    let (mut kernels, mut kernel) = (HashMap::<_, Vec<_>>::new(), "");
    for line in dump.lines() {
        if let Some(name) = line.strip_prefix(".nv.info.") {
            kernel = name;
        } else if let Some(found) = line.find("Ordinal").and_then(|at| place.captures(&line[at..]))
        {
            let [ordinal, offset, size] = [1, 2, 3].map(|it| u64::from_str_radix(&found[it], 16));
            let (places, ordinal) = (kernels.entry(kernel).or_default(), ordinal? as usize);
            places.resize(places.len().max(ordinal + 1), (0, 0));
            places[ordinal] = (offset?, size?);
        }
    }
    Ok(kernels)
}
