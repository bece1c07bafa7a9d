//! Deletes, duplicates, moves or renames one token or one line of a real module.

use std::ops::Range;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use fastrand::Rng;
use ptxkit::check::Checker;
use ptxkit::{LineIndex, syntax};

use super::Common;
use crate::oracle::{Oracle, Verdict};

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    common: Common,
    #[arg(long, default_value_t = 20_000)]
    cases: usize,
    /// Succeed if at most this percentage of the cases disagree.
    #[arg(long, default_value_t = 0.5)]
    tolerate: f64,
    /// Write each mutant on which the two disagree into this folder.
    #[arg(long, value_name = "FOLDER")]
    keep: Option<PathBuf>,
}

#[derive(Default)]
struct Tally {
    valid: usize,
    refused_but_valid: usize,
    invalid: usize,
    accepted_but_invalid: usize,
    with_line: usize,
    same_line: usize,
    crashes: usize,
}

pub fn run(options: &Options) -> Result<()> {
    let (oracle, modules) = (Oracle::new()?, options.common.modules()?);
    let (mut rng, mut tally) = (Rng::with_seed(options.common.seed), Tally::default());
    for case in 0..options.cases {
        let (path, original) = &modules[rng.usize(..modules.len())];
        let mutant = mutate(original, &mut rng);
        let report = Checker::new().check_source(&mutant);
        let lines = LineIndex::new(&mutant);
        let mut errors = report.diagnostics().iter().filter(|it| it.is_error());
        let line_of = |error: &ptxkit::Diagnostic| lines.position(error.span.start).line as usize;
        let disagreement = match options.common.judge(&oracle, &mutant, report.is_valid())? {
            Verdict::Crashed => {
                tally.crashes += 1;
                None
            }
            Verdict::Valid => {
                tally.valid += 1;
                tally.refused_but_valid += usize::from(!report.is_valid());
                errors.next().map(|error| {
                    format!("only ptxkit refuses line {}: {}", line_of(error), error.message)
                })
            }
            Verdict::Invalid { line, message } => {
                tally.invalid += 1;
                tally.accepted_but_invalid += usize::from(report.is_valid());
                tally.with_line += usize::from(line.is_some() && !report.is_valid());
                tally.same_line += usize::from(errors.any(|error| Some(line_of(error)) == line));
                report
                    .is_valid()
                    .then(|| format!("only ptxas refuses line {}: {message}", line.unwrap_or(0)))
            }
        };
        if let Some(text) = disagreement {
            println!("case {case}, from {}: {text}", path.display());
            if let Some(folder) = &options.keep {
                std::fs::create_dir_all(folder)?;
                std::fs::write(folder.join(format!("{case}.ptx")), &mutant)?;
            }
        }
    }
    let Tally {
        valid,
        refused_but_valid,
        invalid,
        accepted_but_invalid,
        with_line,
        same_line,
        crashes,
    } = tally;
    let percent =
        100.0 * (refused_but_valid + accepted_but_invalid) as f64 / (valid + invalid).max(1) as f64;
    println!("{valid} valid, of which ptxkit refuses {refused_but_valid}");
    println!("{invalid} invalid, of which ptxkit accepts {accepted_but_invalid}");
    println!(
        "{same_line} of {with_line} on the line of ptxas; {crashes} crash ptxas; {percent:.3}% disagree"
    );
    ensure!(percent <= options.tolerate, "more than {}% disagree", options.tolerate);
    Ok(())
}

fn mutate(text: &[u8], rng: &mut Rng) -> Vec<u8> {
    let tokens: Vec<_> = syntax::tokens(text).filter(|token| !token.kind.is_comment()).collect();
    let token = tokens[rng.usize(..tokens.len())];
    let other = tokens[rng.usize(..tokens.len())].span.range();
    let is_line = rng.bool();
    let widened =
        |range: Range<usize>| if is_line { line_around(text, range.start) } else { range };
    let (chosen, destination) = (widened(token.span.range()), widened(other).start);
    // A space keeps a copied token apart from its new neighbours.
    let copy = [b" ", &text[chosen.clone()], b" "].concat();
    let splice =
        |range: Range<usize>, new: &[u8]| [&text[..range.start], new, &text[range.end..]].concat();
    match rng.u8(..4) {
        0 => splice(chosen, b""),
        1 => splice(chosen.end..chosen.end, &copy),
        2 if destination <= chosen.start => {
            splice(destination..chosen.end, &[&copy, &text[destination..chosen.start]].concat())
        }
        2 => splice(chosen.start..destination, &[&text[chosen.end..destination], &copy].concat()),
        _ => {
            let alike: Vec<_> = tokens.iter().filter(|it| it.kind == token.kind).collect();
            splice(token.span.range(), &text[alike[rng.usize(..alike.len())].span.range()])
        }
    }
}

fn line_around(text: &[u8], offset: usize) -> Range<usize> {
    let is_end = |&byte: &u8| byte == b'\n';
    let start = text[..offset].iter().rposition(is_end).map_or(0, |end| end + 1);
    start..text[offset..].iter().position(is_end).map_or(text.len(), |length| offset + length + 1)
}
