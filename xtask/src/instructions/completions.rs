//! `cargo xtask completions`: checks that an editor is offered every valid word, and only words that lead somewhere.

use std::{collections::BTreeMap, path::PathBuf};

use anyhow::{Result, ensure};
use ptxkit::isa::{Completions, engine::Decoded};
use ptxkit::{Module, Target, Version, assist::Cursor, syntax::Instruction};

use super::draw::Drawer;
use super::judge::{Judge, Outcome};
use super::{Draft, Sample, lines::Header};

const TARGETS: [Target; 6] =
    [Target::Sm75, Target::Sm80, Target::Sm90a, Target::Sm100a, Target::Sm107a, Target::Sm120a];
const OPERAND_TRIES: usize = 200;

#[derive(clap::Args)]
pub struct Options {
    /// Files of JSON lines, each with a module as `ptx` and ptxas's `verdict`. The accepted ones are typed anew.
    cases: Vec<PathBuf>,
    /// How many random walks through the offers ptxas judges.
    #[arg(long, default_value_t = 2000)]
    walks: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn run(options: &Options) -> Result<()> {
    let mut counts = BTreeMap::new();
    let mut count = |what: &'static str| *counts.entry(what).or_insert(0) += 1;
    for path in &options.cases {
        for (_, text) in crate::corpus::accepted_cases(path)? {
            let module = Module::parse_tolerant(text);
            module.instructions().for_each(|it| retype(&module, it, &mut count));
        }
    }

    let judge = Judge::new(false)?;
    let mut drawer = Drawer { judge: &judge, rng: fastrand::Rng::with_seed(options.seed) };
    let samples = Vec::from_iter((0..options.walks).map(|_| walk(&mut drawer)));
    for (sample, comparison) in samples.iter().zip(judge.compare(&samples)?) {
        count(match comparison.theirs {
            Outcome::Accepted => "walks that ptxas takes",
            Outcome::Void => "walks with no verdict",
            Outcome::Refused(message) => {
                println!("{sample}\n    {message}");
                "FAILED: walks that ptxas refuses"
            }
        });
    }
    counts.iter().for_each(|(what, count)| println!("{count:7} {what}"));
    ensure!(!counts.keys().any(|it| it.starts_with("FAILED")), "some offers are wrong");
    Ok(())
}

fn offers(text: &[u8], offset: usize) -> Vec<String> {
    let offers = Cursor::new(&Module::parse_tolerant(text), offset as u32).offers();
    offers.items.into_iter().map(|it| it.label).collect()
}

/// Types a valid instruction up to each of its words and names, and counts whether they are offered.
fn retype(module: &Module, instruction: Instruction<'_>, count: &mut impl FnMut(&'static str)) {
    let source = module.source();
    let is_offered = |start: usize, word: &str| {
        let typed = [&source[..start], &source[instruction.span().end as usize..]].concat();
        offers(&typed, start).iter().any(|it| it.split('.').next() == Some(word))
    };
    let missed = instruction.words().find(|word| {
        let undotted = word.as_str().trim_start_matches('.');
        !is_offered(word.span().end as usize - undotted.len(), undotted)
    });
    let Some(reading) = instruction.reading().filter(|it| !it.is_quirk()) else {
        return count("instructions that are quirks");
    };
    let line = instruction.tokens().to_line();
    if let Some(word) = missed {
        println!("`{word}` is not offered in {line} ({})", reading.name());
        return count("FAILED: instructions with a word that is not offered");
    }
    count("instructions whose every word is offered");
    for name in instruction.operands().names() {
        count(match is_offered(name.span().start as usize, name.as_str()) {
            true => "names that are offered",
            false => {
                println!("the name `{name}` is not offered in {line}");
                "names that are not offered"
            }
        });
    }
}

/// Takes offers at random until the mnemonic is whole, then draws its operands.
fn walk(drawer: &mut Drawer<'_>) -> Sample {
    let target = drawer.pick(&TARGETS);
    let header = Header::newest(&target.to_string());
    let opening = format!(".version {} .target {target} .entry k {{ @p ", header.version);
    let mut typed = String::new();
    loop {
        let text = format!("{opening}{typed}");
        let words = offers(text.as_bytes(), text.len());
        let is_whole =
            || Completions::after(&typed, Some(target), Some(Version::LATEST)).is_complete;
        if words.is_empty() || drawer.chance(30) && is_whole() {
            break;
        }
        typed += &(drawer.pick(&words) + ".");
    }
    let mnemonic: &str = typed.leak().trim_end_matches('.');
    let (judge, decoded) = (drawer.judge, Decoded::new(drawer.judge.tables, mnemonic));
    let mut tries = 0..OPERAND_TRIES;
    loop {
        let (draft, _) = drawer.operands(Draft::named(mnemonic), &decoded);
        let sample = Draft { header: header.clone(), ..draft }.sample();
        if judge.check(&sample).0 == Outcome::Accepted || tries.next().is_none() {
            return sample;
        }
    }
}
