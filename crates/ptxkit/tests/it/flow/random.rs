//! Random functions, with a model of each that the analyses are compared with.

use std::fmt::Write;

use fastrand::Rng;

/// An instruction, whose branch targets are the indices of others.
#[derive(Clone, Debug)]
pub struct Step {
    pub guard: Option<usize>,
    pub action: Action,
}

#[derive(Clone, Debug)]
pub enum Action {
    /// Writes the first register and reads the others.
    Compute(&'static str, [usize; 3]),
    /// Writes the predicate and reads the register.
    Compare(usize, usize),
    Branch(usize),
    Switch(usize, Vec<usize>),
    Leave(&'static str),
}

/// Registers below this number are predicates.
pub const PREDICATES: usize = 3;

pub struct Program {
    pub steps: Vec<Step>,
    pub registers: usize,
}

impl Program {
    pub fn new(rng: &mut Rng) -> Self {
        let (length, registers) =
            if rng.bool() { (rng.usize(1..20), 8) } else { (rng.usize(40..120), 150) };
        let step = |_| {
            let mut register = || rng.usize(PREDICATES..registers);
            let operands = [register(), register(), register()];
            let action = match rng.u8(..24) {
                0..5 => Action::Branch(rng.usize(..=length)),
                5 => Action::Switch(operands[0], (0..3).map(|_| rng.usize(..=length)).collect()),
                6 => Action::Leave(["ret", "exit", "trap"][rng.usize(..3)]),
                7..10 => Action::Compare(rng.usize(..PREDICATES), operands[0]),
                _ => Action::Compute(["add.s32", "sub.s32"][rng.usize(..2)], operands),
            };
            let odds = if matches!(action, Action::Compute(..)) { 1 } else { 3 };
            Step { guard: (rng.u8(..4) < odds).then(|| rng.usize(..PREDICATES)), action }
        };
        Self { steps: (0..length).map(step).collect(), registers }
    }

    /// With the registers `r0`, `r1`, … and the labels `L0`, `L1`, ….
    pub fn text(&self) -> String {
        self.text_with(&|register| format!("r{register}"), &|label| format!("L{label}"))
    }

    pub fn text_with(
        &self,
        register: &dyn Fn(usize) -> String,
        label: &dyn Fn(usize) -> String,
    ) -> String {
        let mut text = String::from(".version 8.0\n.target sm_80\n.address_size 64\n.entry k {\n");
        for index in 0..self.registers {
            writeln!(
                text,
                ".reg .{} {};",
                if index < PREDICATES { "pred" } else { "s32" },
                register(index)
            )
            .unwrap();
        }
        for (index, step) in self.steps.iter().enumerate() {
            let guard = step.guard.map_or(String::new(), |guard| format!("@{} ", register(guard)));
            let statement = match &step.action {
                Action::Compute(mnemonic, operands) => {
                    format!("{guard}{mnemonic} {}", operands.map(register).join(", "))
                }
                Action::Compare(result, source) => {
                    format!("{guard}setp.eq.s32 {}, {}, 0", register(*result), register(*source))
                }
                Action::Branch(target) => format!("{guard}bra {}", label(*target)),
                Action::Switch(source, targets) => {
                    let (list, targets) = (
                        label(1000 + index),
                        Vec::from_iter(targets.iter().map(|&it| label(it))).join(", "),
                    );
                    format!(
                        "{list}: .branchtargets {targets}; {guard}brx.idx {}, {list}",
                        register(*source)
                    )
                }
                Action::Leave(mnemonic) => format!("{guard}{mnemonic}"),
            };
            writeln!(text, "{}: {statement};", label(index)).unwrap();
        }
        text + &label(self.steps.len()) + ":\n}\n"
    }

    /// The steps that can run after this one. The index after the last step is the end of the function.
    pub fn successors(&self, index: usize) -> Vec<usize> {
        let Step { guard, action } = &self.steps[index];
        let mut successors = match action {
            Action::Branch(target) => vec![*target],
            Action::Switch(_, targets) => targets.clone(),
            Action::Leave(_) => Vec::new(),
            _ => vec![index + 1],
        };
        successors.extend(guard.map(|_| index + 1));
        successors
    }
}

impl Step {
    pub fn reads(&self) -> Vec<usize> {
        let sources = match &self.action {
            Action::Compute(_, operands) => operands[1..].to_vec(),
            Action::Compare(_, source) | Action::Switch(source, _) => vec![*source],
            _ => Vec::new(),
        };
        sources.into_iter().chain(self.guard).collect()
    }

    /// The register that it certainly overwrites.
    pub fn kills(&self) -> Option<usize> {
        match self.action {
            Action::Compute(_, [result, ..]) | Action::Compare(result, _)
                if self.guard.is_none() =>
            {
                Some(result)
            }
            _ => None,
        }
    }
}
