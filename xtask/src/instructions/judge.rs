//! The verdicts of ptxkit and of ptxas on many instructions at once.

use std::collections::BTreeMap;

use anyhow::Result;
use ptxkit::isa::engine::{Decoded, Gate, InstructionChecker};
use ptxkit::{Diagnostic, Module};
use rayon::prelude::*;

use super::Sample;
use super::lines::{self, Header};
use crate::description::{self, schema::Tables};
use crate::oracle::{Oracle, Report, Verdict};

/// More kernels than this in one module make a failure slow to find.
const BATCH: usize = 500;
const MOST_RETRIES: usize = 500;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    Accepted,
    Refused(String),
    /// ptxas crashed, or refused the declarations around the instruction.
    Void,
}

#[derive(Clone, Debug)]
pub struct Comparison {
    pub ours: Outcome,
    pub theirs: Outcome,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Depth {
    FrontEnd,
    BackEnd,
}

pub struct Judge {
    pub tables: &'static Tables,
    pub oracle: Oracle,
    /// Whether to assemble what both accept.
    back_end: bool,
}

impl Comparison {
    pub fn disagrees(&self) -> bool {
        self.theirs != Outcome::Void
            && (self.ours == Outcome::Accepted) != (self.theirs == Outcome::Accepted)
    }
}

impl Outcome {
    fn refusal(message: &str) -> Self {
        // A sample has one register of each type, and the back end cannot always write one twice.
        if message.contains("C7308") { Self::Void } else { Self::Refused(message.to_owned()) }
    }

    pub fn text(&self) -> &str {
        match self {
            Self::Accepted => "ok",
            Self::Refused(message) => message,
            Self::Void => "no verdict: a crash, or a declaration that the header lacks",
        }
    }
}

impl Judge {
    pub fn new(back_end: bool) -> Result<Self> {
        let description = description::load(&crate::project_root()?)?;
        for error in &description.errors {
            eprintln!("left out: {error:#}");
        }
        Ok(Self { tables: description.tables, oracle: Oracle::new()?, back_end })
    }

    /// The gates that ptxkit wants passed, or its complaint.
    pub fn check(&self, sample: &Sample) -> (Outcome, Vec<Gate>) {
        let module = Module::parse_tolerant(lines::module(&sample.header, &[&sample.instruction]));
        let mut diagnostics = module.errors().to_vec();
        let instruction = module.functions().last().and_then(|kernel| kernel.instructions().next());
        let decoded = Decoded::new(
            self.tables,
            instruction.map_or("", |instruction| instruction.mnemonic().as_str()),
        );
        let mut checker = InstructionChecker::new(&module.header());
        checker.enter(ptxkit::syntax::FunctionKind::Entry);
        if let Some(instruction) = instruction {
            checker.check_decoded(
                instruction,
                &decoded,
                |name| lines::resolve(name.as_str()),
                &mut diagnostics,
            );
        }
        let text = |error: &Diagnostic| match &error.help {
            Some(help) => format!("{} ({help})", error.message),
            None => error.message.clone(),
        };
        let error = diagnostics.iter().find(|diagnostic| diagnostic.is_error());
        let gates = checker.needs().iter().map(|need| need.gate).collect();
        (error.map_or(Outcome::Accepted, |error| Outcome::Refused(text(error))), gates)
    }

    pub fn compare(&self, samples: &[Sample]) -> Result<Vec<Comparison>> {
        self.compare_with(samples, samples.iter().map(|sample| self.check(sample).0).collect())
    }

    /// The same, given ptxkit's outcomes.
    pub fn compare_with(&self, samples: &[Sample], ours: Vec<Outcome>) -> Result<Vec<Comparison>> {
        let mut theirs = vec![Outcome::Accepted; samples.len()];
        self.ask(samples, (0..samples.len()).collect(), Depth::FrontEnd, &mut theirs)?;
        // What ptxkit refuses is likely to fail, so it stays out of the batches that are likely to pass.
        for accepted in [false, true].into_iter().filter(|&accepted| !accepted || self.back_end) {
            let open = |&index: &usize| {
                theirs[index] == Outcome::Accepted && (ours[index] == Outcome::Accepted) == accepted
            };
            let open = (0..samples.len()).filter(open).collect();
            self.ask(samples, open, Depth::BackEnd, &mut theirs)?;
        }
        // In a batch, ptxas sometimes blames a line for the modifiers of the one before it.
        let disputed = |&index: &usize| {
            ours[index] == Outcome::Accepted && matches!(theirs[index], Outcome::Refused(_))
        };
        let mut disputed: Vec<usize> = (0..samples.len()).filter(disputed).collect();
        disputed.iter().for_each(|&index| theirs[index] = Outcome::Accepted);
        self.ask(samples, disputed.clone(), Depth::BackEnd, &mut theirs)?;
        disputed.retain(|&index| theirs[index] != Outcome::Accepted);
        for &index in disputed.iter().take(MOST_RETRIES) {
            theirs[index] = Outcome::Accepted;
            self.ask(samples, vec![index], Depth::BackEnd, &mut theirs)?;
        }
        Ok(ours.into_iter().zip(theirs).map(|(ours, theirs)| Comparison { ours, theirs }).collect())
    }

    fn ask(
        &self,
        samples: &[Sample],
        indices: Vec<usize>,
        depth: Depth,
        outcomes: &mut [Outcome],
    ) -> Result<()> {
        let mut by_header: BTreeMap<&Header, Vec<usize>> = BTreeMap::new();
        for index in indices {
            by_header.entry(&samples[index].header).or_default().push(index);
        }
        let size = if depth == Depth::FrontEnd { BATCH } else { BATCH / 20 };
        let batches: Vec<Vec<usize>> =
            by_header.values().flat_map(|group| group.chunks(size)).map(Vec::from).collect();
        let refusals: Vec<_> = batches
            .into_par_iter()
            .map(|batch| self.find_refusals(samples, batch, depth))
            .collect::<Result<_>>()?;
        refusals.into_iter().flatten().for_each(|(index, outcome)| outcomes[index] = outcome);
        Ok(())
    }

    /// The outcome of each sample that ptxas does not accept. They all have one header.
    fn find_refusals(
        &self,
        samples: &[Sample],
        batch: Vec<usize>,
        depth: Depth,
    ) -> Result<BTreeMap<usize, Outcome>> {
        let (mut batches, mut outcomes) = (vec![batch], BTreeMap::new());
        while let Some(batch) = batches.pop() {
            let Some(&first) = batch.first() else { continue };
            let instructions: Vec<&str> =
                batch.iter().map(|&index| samples[index].instruction.as_str()).collect();
            let report = self.run(
                &lines::module(&samples[first].header, &instructions),
                depth,
                batch.len(),
            )?;
            if report.verdict == Verdict::Valid {
                continue;
            }
            for (&line, message) in report.errors.iter().rev() {
                let (position, outcome) = match lines::instruction_at(line) {
                    Some(position) => (Some(position), Outcome::refusal(message)),
                    None => (lines::instruction_at(line + 1), Outcome::Void),
                };
                if let Some(&index) = position.and_then(|position| batch.get(position)) {
                    outcomes.insert(index, outcome);
                }
            }
            // An error may have hidden others, so the rest go again.
            let mut rest: Vec<usize> =
                batch.iter().copied().filter(|index| !outcomes.contains_key(index)).collect();
            match (rest.len() == batch.len(), batch.len(), report.verdict) {
                (false, ..) => batches.push(rest),
                (true, 1, Verdict::Invalid { line: None, message }) => {
                    _ = outcomes.insert(first, Outcome::refusal(&message))
                }
                (true, 1, _) => _ = outcomes.insert(first, Outcome::Void),
                (true, ..) => batches.extend([rest.split_off(batch.len() / 2), rest]),
            }
        }
        Ok(outcomes)
    }

    fn run(&self, module: &str, depth: Depth, kernels: usize) -> Result<Report> {
        let ptx = module.as_bytes();
        match (depth, kernels) {
            (Depth::BackEnd, 1) => {
                let verdict = self.oracle.judge(ptx)?;
                let errors = match &verdict {
                    Verdict::Invalid { line: Some(line), message } => {
                        [(*line, message.clone())].into()
                    }
                    _ => BTreeMap::new(),
                };
                Ok(Report { verdict, errors, cubin: Vec::new() })
            }
            _ => {
                let kind = if depth == Depth::FrontEnd { "compute" } else { "sm" };
                let flags = [&format!("-arch={kind}_{}", self.oracle.architecture_for(ptx)), "-c"];
                // Older versions have no relocatable code.
                let version = ptxkit::Outline::new(ptx).ok().and_then(|it| it.header().version);
                let is_old = version.is_some_and(|it| it < ptxkit::Version::new(3, 1));
                self.oracle.run(ptx, if is_old { &flags[..1] } else { &flags })
            }
        }
    }
}
