//! Shows how the time of flow analysis and of edits grows. Run it with `cargo run --release -p xtask`.

use std::hint::black_box;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use ptxkit::flow::{Cfg, DefUse, Liveness};
use ptxkit::syntax::Function;
use ptxkit::{Analysis, Module, edit};

use crate::corpus;

#[derive(clap::Args)]
pub struct Options {
    /// The manifest.tsv of each corpus, in which the largest function is looked for.
    #[arg(required = true)]
    manifests: Vec<PathBuf>,
}

pub fn run(options: &Options) -> Result<()> {
    let mut largest = None;
    for file in corpus::valid_files(&options.manifests)? {
        let module = Module::parse(file.read()?)?;
        let size = largest_function(&module).map(|function| function.instructions().count());
        largest = largest.max(Some((size, file.path)));
    }
    let path = largest.context("the corpus is empty")?.1;
    let module = Module::parse(std::fs::read(&path)?)?;
    println!("the largest function is in {}", path.display());
    for copies in [1, 10] {
        time_flow(&repeated(&module, copies)?)?;
    }
    [100_000, 1_000_000].into_iter().try_for_each(time_edits)
}

fn largest_function(module: &Module) -> Option<Function<'_>> {
    module.functions().max_by_key(|function| function.instructions().count())
}

/// The largest function, with its body so many times in a row. Each copy has registers and labels of its own.
fn repeated(module: &Module, copies: usize) -> Result<Module> {
    let name = largest_function(module).context("there is no function")?.name().as_str();
    let alone = edit::strip(&edit::slice(module, &[name])?.apply()?)?.apply()?;
    let body = alone.function(name).and_then(Function::body).context("it has no body")?;
    // A guard on each `ret` lets control reach the next copy.
    let copy = String::from_utf8_lossy(body.text()).replace("\tret;", "\t@leaves ret;");
    let mut edits = alone.edit();
    edits.replace(body, format_args!("{{ .reg .pred leaves; {} }}", copy.repeat(copies)));
    Ok(edits.apply()?)
}

fn time_flow(module: &Module) -> Result<()> {
    let (analysis, function) =
        (Analysis::new(module), largest_function(module).context("there is no function")?);
    let (time, (blocks, registers)) = fastest(|| {
        let (cfg, def_use) =
            (Cfg::new(&analysis, function).ok()?, DefUse::new(&analysis, function));
        black_box((
            cfg.loops(),
            cfg.post_dominators(),
            Liveness::new(&cfg, &def_use).ok()?.peak(&cfg, &def_use),
        ));
        Some((cfg.block_count(), def_use.registers().len()))
    })?;
    println!(
        "flow: {} instructions, {blocks} blocks, {registers} registers: {time:.1?}",
        function.instructions().count()
    );
    Ok(())
}

fn time_edits(count: usize) -> Result<()> {
    let module =
        Module::parse(format!(".entry k {{\n{}}}", "\tadd.s32 %r1, %r2, %r3;\n".repeat(count)))?;
    let (time, edited) = fastest(|| {
        let mut edits = module.edit();
        for (index, instruction) in module.instructions().enumerate() {
            match index % 4 {
                0 => edits.insert_before(instruction, "membar.gl;"),
                1 => edits.insert_after(instruction, "membar.cta;"),
                2 => edits.replace(instruction.operands().last()?, index),
                _ => edits.remove(instruction),
            }
        }
        edits.apply().ok()
    })?;
    let (parse, _) = fastest(|| Module::parse(edited.source()).ok())?;
    println!("edits: {count} in {time:.1?}; one parse of the result takes {parse:.1?}");
    Ok(())
}

fn fastest<T>(work: impl Fn() -> Option<T>) -> Result<(Duration, T)> {
    let timed = |_| {
        let start = Instant::now();
        work().map(|result| (start.elapsed(), result))
    };
    (0..15).filter_map(timed).min_by_key(|(time, _)| *time).context("the work failed")
}
