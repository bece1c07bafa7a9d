//! Checks on real modules that the formatter changes nothing but whitespace.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use object::{Object, ObjectSection};
use ptxkit::{Module, print::format, syntax::Token};

use crate::corpus;
use crate::oracle::Oracle;

#[derive(clap::Args)]
pub struct Options {
    /// The manifest.tsv of each corpus.
    #[arg(required = true)]
    manifests: Vec<PathBuf>,
    /// Also assemble this many files of each producer, before and after. Needs CUDA_HOME.
    #[arg(long, default_value_t = 0)]
    assemble: usize,
}

pub fn run(options: &Options) -> Result<()> {
    let files = corpus::valid_files(&options.manifests)?;
    for file in &files {
        keeps_tokens(file.read()?).with_context(|| file.path.display().to_string())?;
    }
    println!(
        "{} files keep their tokens and comments, and a second run changes nothing",
        files.len()
    );
    if options.assemble > 0 {
        let (oracle, sample) = (Oracle::new()?, corpus::sample(&files, options.assemble));
        for file in &sample {
            let module = Module::parse(file.read()?)?;
            let (before, after) =
                (sections(&oracle, module.source())?, sections(&oracle, &format(&module)?)?);
            ensure!(before == after, "{}: the code or data changed", file.path.display());
        }
        println!("{} files give the same code, data and .nv.info", sample.len());
    }
    Ok(())
}

fn keeps_tokens(source: Vec<u8>) -> Result<()> {
    fn words(module: &Module) -> impl Iterator<Item = &[u8]> {
        let lines = move |token: Token| {
            module.text(token.span).split(move |&byte| byte == b'\n' && token.kind.is_comment())
        };
        module.tokens().flat_map(lines).map(<[u8]>::trim_ascii_end)
    }
    let module = Module::parse(source)?;
    let formatted = Module::parse(format(&module)?)?;
    ensure!(words(&module).eq(words(&formatted)), "a token or a comment changed");
    ensure!(format(&formatted)? == formatted.source(), "a second run changed it");
    Ok(())
}

/// The sections of the cubin that cannot hold line numbers of the PTX.
fn sections(oracle: &Oracle, ptx: &[u8]) -> Result<BTreeMap<String, Vec<u8>>> {
    let cubin = oracle.assemble(ptx)?;
    let mut sections = BTreeMap::new();
    for section in object::File::parse(cubin.as_slice())?.sections() {
        let name = section.name()?;
        if [".text", ".nv.info", ".nv.constant", ".nv.global"]
            .iter()
            .any(|prefix| name.starts_with(prefix))
        {
            sections.insert(name.to_owned(), section.data()?.to_vec());
        }
    }
    Ok(sections)
}
