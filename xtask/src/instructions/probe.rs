//! `cargo xtask probe`: both verdicts on instructions that you write.

use std::path::PathBuf;
use std::{fs, io};

use anyhow::{Context, Error, Result, ensure};

use super::judge::{Judge, Outcome};
use super::lines::{Header, test_lines};
use super::{ODD_OPERANDS, REGISTER_TYPES, Sample};

#[derive(clap::Args)]
pub struct Options {
    /// The module's version; a line `@ 7.0 sm_80` changes both it and the target.
    #[arg(long, default_value_t = ptxkit::Version::LATEST.to_string())]
    ptx_version: String,
    #[arg(long, default_value = "sm_100a")]
    target: String,
    /// Also assemble what both accept.
    #[arg(long)]
    back_end: bool,
    /// Print a line for each line read: the choices that ptxas takes, and the disagreements.
    #[arg(long, short)]
    brief: bool,
    /// Instead, hold the lines of these files of tests/isa against ptxas and the description.
    #[arg(long, num_args = 1..)]
    tests: Vec<PathBuf>,
}

pub fn run(options: &Options) -> Result<()> {
    if !options.tests.is_empty() {
        return verify_tests(&options.tests);
    }
    let mut header =
        Header { version: options.ptx_version.clone(), target: options.target.clone() };
    let input = io::read_to_string(io::stdin())?;
    let (mut groups, mut samples) = (Vec::new(), Vec::new());
    for line in input.lines().map(str::trim).filter(|line| !line.is_empty()) {
        if let Some((version, target)) =
            line.strip_prefix("@ ").and_then(|rest| rest.split_once(' '))
        {
            header = Header { version: version.into(), target: target.into() };
            continue;
        }
        let (choices, instructions): (Vec<String>, Vec<String>) = expand(line).into_iter().unzip();
        samples.extend(
            instructions
                .into_iter()
                .map(|instruction| Sample { header: header.clone(), instruction }),
        );
        groups.push((line, choices));
    }
    let comparisons = Judge::new(options.back_end)?.compare(&samples)?;
    let mut results = samples.iter().zip(comparisons);
    for (line, choices) in groups {
        let (mut taken, mut disputed) = (String::new(), String::new());
        for (choice, (sample, comparison)) in choices.iter().zip(&mut results) {
            let (ours, theirs) = (comparison.ours.text(), comparison.theirs.text());
            if !options.brief || choices.len() == 1 {
                let mark = if comparison.disagrees() { "DIFF" } else { "    " };
                println!("{mark} {}  // ptxas: {theirs} | ptxkit: {ours}", sample.instruction);
            }
            taken.extend((comparison.theirs == Outcome::Accepted).then(|| format!(" {choice}")));
            disputed.extend(comparison.disagrees().then(|| format!(" {choice}")));
        }
        if options.brief && choices.len() > 1 {
            println!(
                "{line}  // ptxas takes:{taken}{}{disputed}",
                if disputed.is_empty() { "" } else { "  DIFF:" }
            );
        }
    }
    Ok(())
}

/// Each way to choose from every `<a b c>`: the choices, and the line that they give.
fn expand(line: &str) -> Vec<(String, String)> {
    let Some((before, (list, after))) =
        line.split_once('<').and_then(|(before, rest)| Some((before, rest.split_once('>')?)))
    else {
        return vec![(String::new(), line.to_owned())];
    };
    let words: Vec<String> = match list {
        "T" => REGISTER_TYPES.map(String::from).into(),
        "X" => REGISTER_TYPES
            .iter()
            .map(|ty| format!("%{ty}"))
            .chain(ODD_OPERANDS.map(|text| text.replace(' ', "")))
            .collect(),
        _ => list.split_whitespace().map(String::from).collect(),
    };
    let tails = expand(after);
    let mut lines = Vec::new();
    for word in words {
        for (choices, tail) in &tails {
            let choices =
                if choices.is_empty() { word.clone() } else { format!("{word}/{choices}") };
            lines
                .push((choices, format!("{before}{}{tail}", if word == "-" { "" } else { &word })));
        }
    }
    lines
}

fn verify_tests(paths: &[PathBuf]) -> Result<()> {
    let judge = Judge::new(true)?;
    let mut failures = 0;
    for path in paths {
        let text =
            fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
        let lines = test_lines(&text).map_err(Error::msg)?;
        let samples: Vec<Sample> = lines
            .iter()
            .map(|line| Sample {
                header: line.header.clone(),
                instruction: line.instruction.into(),
            })
            .collect();
        for (line, comparison) in lines.iter().zip(judge.compare(&samples)?) {
            let (ours, theirs) = (comparison.ours.text(), comparison.theirs.text());
            let right = |outcome: &Outcome| (*outcome == Outcome::Accepted) == line.valid;
            if !(right(&comparison.ours)
                && right(&comparison.theirs)
                && (line.valid || ours.contains(line.hint)))
            {
                println!(
                    "{}:{}: {}  // {}\n    ptxas: {theirs}\n    ptxkit: {ours}",
                    path.display(),
                    line.number,
                    line.instruction,
                    line.hint
                );
                failures += 1;
            }
        }
    }
    ensure!(failures == 0, "{failures} test lines are wrong");
    Ok(())
}
