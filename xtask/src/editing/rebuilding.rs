//! Writes every instruction anew through the builder, and reads it back.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use ptxkit::Module;
use ptxkit::edit::build;
use ptxkit::syntax::{Instruction, Operand, Value};

use crate::corpus;

#[derive(clap::Args)]
pub struct Options {
    /// The manifest.tsv of each corpus, and .jsonl files of conformance cases.
    #[arg(required = true)]
    paths: Vec<PathBuf>,
}

pub fn run(options: &Options) -> Result<()> {
    for path in &options.paths {
        let mut counts = Vec::new();
        if path.extension().is_some_and(|extension| extension == "jsonl") {
            for (id, text) in corpus::accepted_cases(path)? {
                counts.push(rebuild(text).context(id)?);
            }
        } else {
            for file in corpus::valid_files(std::slice::from_ref(path))? {
                counts
                    .push(rebuild(file.read()?).with_context(|| file.path.display().to_string())?);
            }
        }
        println!(
            "{}: {} instructions of {} modules read back equal",
            path.display(),
            counts.iter().sum::<usize>(),
            counts.len()
        );
    }
    Ok(())
}

/// Returns how many instructions the module has.
fn rebuild(source: Vec<u8>) -> Result<usize> {
    let module = Module::parse(source)?;
    let mut edits = module.edit();
    module
        .instructions()
        .for_each(|instruction| edits.replace(instruction, build::Instruction::from(instruction)));
    let rebuilt = edits.apply()?;
    for (old, new) in module.instructions().zip(rebuilt.instructions()) {
        ensure!(
            old.mnemonic().as_str() == new.mnemonic().as_str()
                && pieces(&module, old) == pieces(&rebuilt, new),
            "{old:?} became {new:?}"
        );
    }
    ensure!(module.instructions().count() == rebuilt.instructions().count(), "the count changed");
    Ok(module.instructions().count())
}

#[derive(PartialEq)]
enum Piece<'m> {
    Token(&'m [u8]),
    Constant(Value),
    /// The bits of a double, since a NaN is not equal to itself.
    Double(u64),
}

/// Its tokens, with each constant as its value. This takes nothing from the builder.
fn pieces<'m>(module: &'m Module, instruction: Instruction<'m>) -> Vec<Piece<'m>> {
    let (mut pending, mut constants) =
        (Vec::<Operand<'_>>::from_iter(instruction.operands()), Vec::new());
    while let Some(operand) = pending.pop() {
        constants.extend(operand.as_constant());
        pending.extend(operand.children());
    }
    let tokens = instruction.tokens().filter(|token| !token.kind.is_comment());
    let piece = |token: ptxkit::syntax::Token| match constants
        .iter()
        .find(|it| it.span().contains(token.span))
    {
        None => Some(Piece::Token(module.text(token.span))),
        Some(constant) if constant.span().start < token.span.start => None,
        Some(constant) => Some(match constant.value() {
            Value::F64(value) => Piece::Double(value.to_bits()),
            value => Piece::Constant(value),
        }),
    };
    tokens.filter_map(piece).collect()
}
