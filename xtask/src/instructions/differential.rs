//! `cargo xtask differential`: finds the instructions on which ptxkit and ptxas disagree.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};

use super::draw::{Drawer, USUAL_TARGETS};
use super::judge::{Comparison, Judge, Outcome};
use super::lines::Header;
use super::{Draft, Sample};
use crate::description::schema::InstructionData;

const SHRINK_ROUNDS: usize = 8;

#[derive(clap::Args)]
pub struct Options {
    /// Only these instructions.
    #[arg(long, num_args = 1.., value_name = "NAME")]
    only: Vec<String>,
    /// Only the instructions of these description files.
    #[arg(long, num_args = 1.., value_name = "FILE")]
    family: Vec<String>,
    #[arg(long, default_value_t = 2000)]
    cases: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Also assemble the cases that both accept.
    #[arg(long)]
    back_end: bool,
    /// The percentage of cases that get another version and target. These take most of the time.
    #[arg(long, default_value_t = 15)]
    gates: u8,
    /// The most kinds of disagreement to print.
    #[arg(long, default_value_t = 60)]
    show: usize,
    /// Succeed if at most this percentage of the cases disagree.
    #[arg(long, default_value_t = 0.0)]
    tolerate: f64,
}

/// Disagreements of one kind, with the shortest as the example.
struct Finding {
    count: usize,
    draft: Draft,
    comparison: Comparison,
}

pub fn run(options: &Options) -> Result<()> {
    let judge = Judge::new(options.back_end)?;
    let drafts = draw(&judge, options)?;
    let comparisons = judge.compare(&drafts.iter().map(Draft::sample).collect::<Vec<_>>())?;
    let count = |test: &dyn Fn(&Comparison) -> bool| {
        comparisons.iter().filter(|comparison| test(comparison)).count()
    };
    let valid = count(&|comparison| comparison.theirs == Outcome::Accepted);
    let void = count(&|comparison| comparison.theirs == Outcome::Void);
    let refused =
        count(&|comparison| comparison.disagrees() && comparison.theirs == Outcome::Accepted);
    let disagreements = count(&Comparison::disagrees);

    let mut findings = group(drafts, comparisons);
    let kinds = findings.len();
    findings.truncate(options.show);
    shrink(&judge, &mut findings)?;
    findings
        .sort_by_key(|finding| (finding.comparison.ours == Outcome::Accepted, finding.draft.name));
    for Finding { count, draft, comparison } in &findings {
        let (side, outcome) = if comparison.ours == Outcome::Accepted {
            ("ptxas", &comparison.theirs)
        } else {
            ("ptxkit", &comparison.ours)
        };
        println!(
            "{}\n    {count}× only {side} refuses: {}",
            abridge(&draft.sample()),
            outcome.text()
        );
    }
    let percent = 100.0 * disagreements as f64 / (options.cases - void).max(1) as f64;
    println!(
        "{} cases, {valid} valid, {void} without a verdict: {disagreements} disagreements ({percent:.3}%) of {kinds} kinds; ptxkit refuses {refused} valid ones",
        options.cases
    );
    ensure!(percent <= options.tolerate, "ptxkit and ptxas disagree");
    Ok(())
}

fn draw(judge: &Judge, options: &Options) -> Result<Vec<Draft>> {
    let tables = judge.tables;
    for name in &options.only {
        ensure!(tables.find_instruction(name).is_some(), "no instruction `{name}` is described");
    }
    let chosen = |instruction: &&InstructionData| {
        let in_family = |file: &String| {
            file.trim_end_matches(".isa").rsplit('/').next()
                == Some(tables.text(instruction.family))
        };
        options.only.is_empty() && options.family.is_empty()
            || options.only.iter().any(|name| name == instruction.name)
            || options.family.iter().any(in_family)
    };
    // An instruction with many forms, or many modifiers, has more to get wrong.
    let weight = |instruction: &InstructionData| {
        1 + tables
            .forms(instruction.forms)
            .map(|form| usize::from(form.modifiers.1))
            .sum::<usize>()
            .isqrt()
    };
    let instructions = tables.instructions.iter().filter(chosen);
    let lottery: Vec<_> = instructions
        .flat_map(|instruction| std::iter::repeat_n(instruction, weight(instruction)))
        .collect();
    ensure!(!lottery.is_empty(), "no instruction is chosen");

    let mut drawer = Drawer { judge, rng: fastrand::Rng::with_seed(options.seed) };
    let drafts = (0..options.cases).map(|_| {
        let instruction = drawer.pick(&lottery);
        let (mut draft, gates) = drawer.instruction(instruction);
        if drawer.chance(options.gates) {
            draft.header = drawer.header_near(&gates);
        } else {
            (0..drawer.pick(&[0, 0, 1, 1, 1, 1, 1, 1, 1, 2]))
                .for_each(|_| drawer.mutate(instruction, &mut draft));
        }
        draft
    });
    Ok(drafts.collect())
}

/// The refusal, without the words that it quotes, which vary within one kind.
fn kind(comparison: &Comparison) -> (bool, String) {
    let accepted = comparison.ours == Outcome::Accepted;
    let message = if accepted { &comparison.theirs } else { &comparison.ours }.text();
    (
        accepted,
        message
            .split(['`', '\''])
            .step_by(2)
            .flat_map(str::chars)
            .filter(char::is_ascii_alphabetic)
            .take(40)
            .collect(),
    )
}

/// Valid instructions that ptxkit refuses come first, then the commonest.
fn group(drafts: Vec<Draft>, comparisons: Vec<Comparison>) -> Vec<Finding> {
    let mut groups = BTreeMap::new();
    let mut disputed: Vec<_> = drafts
        .into_iter()
        .zip(comparisons)
        .filter(|(_, comparison)| comparison.disagrees())
        .collect();
    disputed.sort_by_key(|(draft, _)| draft.sample().instruction.len());
    for (draft, comparison) in disputed {
        groups
            .entry((draft.name, kind(&comparison)))
            .or_insert(Finding { count: 0, draft, comparison })
            .count += 1;
    }
    let mut findings: Vec<Finding> = groups.into_values().collect();
    findings.sort_by_key(|finding| {
        (finding.comparison.ours == Outcome::Accepted, usize::MAX - finding.count)
    });
    findings
}

/// Takes from each example whatever its disagreement can do without.
fn shrink(judge: &Judge, findings: &mut [Finding]) -> Result<()> {
    let mut open: Vec<usize> = (0..findings.len()).collect();
    for _ in 0..SHRINK_ROUNDS {
        let trials = open.drain(..).flat_map(|index| {
            simplifications(&findings[index].draft).into_iter().map(move |draft| (index, draft))
        });
        let trials: Vec<(usize, Draft)> = trials.collect();
        let comparisons =
            judge.compare(&trials.iter().map(|(_, draft)| draft.sample()).collect::<Vec<_>>())?;
        for ((index, draft), comparison) in trials.into_iter().zip(comparisons) {
            let finding = &mut findings[index];
            if !open.contains(&index)
                && comparison.disagrees()
                && kind(&comparison) == kind(&finding.comparison)
            {
                (finding.draft, finding.comparison) = (draft, comparison);
                open.push(index);
            }
        }
    }
    Ok(())
}

fn simplifications(draft: &Draft) -> Vec<Draft> {
    let mut simpler = Vec::new();
    let mut change = |edit: &dyn Fn(&mut Draft)| {
        let mut changed = draft.clone();
        edit(&mut changed);
        simpler.extend((changed.sample() != draft.sample()).then_some(changed));
    };
    change(&|draft| draft.header = Header::newest(USUAL_TARGETS[0]));
    change(&|draft| draft.guard = "");
    for position in 0..draft.modifiers.len() {
        change(&|draft| _ = draft.modifiers.remove(position));
    }
    change(&|draft| _ = draft.operands.pop());
    simpler
}

/// Writes a long run of one operand as `x ×32`.
fn abridge(sample: &Sample) -> String {
    let text = sample.to_string();
    let pieces: Vec<&str> = text.split(", ").collect();
    let runs = pieces.chunk_by(|a, b| a == b).map(|run| {
        if run.len() > 6 { format!("{} ×{}", run[0], run.len()) } else { run.join(", ") }
    });
    runs.collect::<Vec<_>>().join(", ")
}
