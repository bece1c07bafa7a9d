//! `cargo xtask shared`

use std::collections::HashMap;
use std::fs;

use anyhow::{Result, ensure};
use fastrand::Rng;
use ptxkit::{Analysis, Code, Module, flow::Resources};
use regex_lite::Regex;

use crate::tools::cuda;

const GPUS: [&str; 5] = ["sm_75", "sm_80", "sm_90", "sm_100", "sm_120"];
const FUNCTIONS: usize = 8;
const KERNELS: usize = 25;
const LINKAGES: [&str; 4] = ["", "", ".visible ", ".weak "];

#[derive(clap::Args)]
pub struct Options {
    /// How many modules to draw. Each has 25 kernels, but ptxas stops at one that is over the limit.
    #[arg(long, default_value_t = 40)]
    modules: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn run(options: &Options) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let used =
        Regex::new(r"(?s)Compiling entry function '(\w+)'.*?Used (?:[^\n]* (\d+) bytes smem)?")?;
    let (mut kernels, mut sizes_missed, mut refused, mut verdicts_missed) = (0, 0, 0, 0);
    for seed in (options.seed << 32..).take(options.modules) {
        let mut draw = Draw { rng: Rng::with_seed(seed), names: 0, has_large: seed % 4 == 0 };
        let gpu = draw.pick(&GPUS);
        let module = Module::parse(draw.module(gpu))?;
        fs::write(folder.path().join("m.ptx"), module.source())?;
        let mut ptxas = cuda("ptxas")?;
        let log = ptxas.args(["-v", "-arch", gpu, "m.ptx"]).current_dir(&folder).output()?.stderr;
        let log = String::from_utf8_lossy(&log);
        let size =
            |found: &regex_lite::Captures<'_>| found.get(2).map_or(Ok(0), |it| it.as_str().parse());
        let theirs: HashMap<_, _> =
            used.captures_iter(&log).map(|it| (it[1].to_owned(), size(&it))).collect();

        let (analysis, report) = (Analysis::new(&module), module.check());
        let resources = Resources::new(&module, &analysis);
        for kernel in module.functions().filter(|it| it.is_kernel()) {
            let (name, ours) = (kernel.name(), resources.shared_bytes(kernel));
            let Some(theirs) = theirs.get(name.as_str()) else {
                ensure!(log.contains("too much shared data"), "ptxas stops early:\n{log}");
                continue;
            };
            let theirs: u64 = theirs.clone()?;
            kernels += 1;
            let they_refuse = log.contains(&format!("'{name}' uses too much shared data"));
            let mut errors = report.diagnostics().iter().filter(|it| it.span == name.span());
            let we_refuse =
                errors.any(|it| matches!(it.code, Code::SharedForTarget | Code::TooMuchShared));
            if (ours, we_refuse) != (theirs, they_refuse) {
                println!(
                    "module {seed}, {name}: ptxkit {ours} {we_refuse}, ptxas {theirs} {they_refuse}"
                );
            }
            sizes_missed += usize::from(ours != theirs);
            refused += usize::from(they_refuse);
            verdicts_missed += usize::from(we_refuse != they_refuse);
        }
    }
    println!(
        "{kernels} kernels, {refused} over the limit: {sizes_missed} sizes and {verdicts_missed} verdicts differ"
    );
    ensure!(sizes_missed + verdicts_missed == 0, "the shared memory differs");
    Ok(())
}

struct Draw {
    rng: Rng,
    names: usize,
    /// Whether some kernels may pass the limit.
    has_large: bool,
}

impl Draw {
    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())].clone()
    }

    /// A new name, whose place in the alphabet says nothing of its place in the module.
    fn name(&mut self) -> String {
        self.names += 1;
        format!("{}{}_{}", self.rng.alphabetic(), self.rng.alphabetic(), self.names)
    }

    /// A declaration, and a name that it declares.
    fn variable(&mut self) -> (String, String) {
        let (name, align) = (self.name(), 1 << self.rng.u32(..11));
        match self.rng.u32(..12) {
            0 => (format!(".shared .b32 {name}_<4>;\n"), format!("{name}_{}", self.rng.u32(..4))),
            1 => (format!(".shared .v2 .f64 {name};\n"), name),
            2 | 3 if self.has_large => (
                format!(".shared .align {align} .b8 {name}[{}];\n", self.rng.u32(20_000..25_000)),
                name,
            ),
            _ => (format!(".shared .align {align} .b8 {name}[{}];\n", self.rng.u32(1..90)), name),
        }
    }

    fn module(&mut self, gpu: &str) -> String {
        let mut text = format!(".version 9.0\n.target {gpu}\n.address_size 64\n");
        let mut variables = Vec::new();
        for _ in 0..6 {
            let (declaration, name) = self.variable();
            let linkage = if declaration.contains('<') { "" } else { self.pick(&LINKAGES) };
            text += &format!("{linkage}{declaration}");
            variables.push(name);
        }
        for _ in 0..self.pick(&[0, 0, 1, 2]) {
            variables.push(self.name());
            text += &format!(
                ".extern .shared .align {} .b8 {}[];\n",
                1 << self.rng.u32(..11),
                variables[variables.len() - 1]
            );
        }
        let functions: Vec<_> = (0..FUNCTIONS).map(|_| self.name()).collect();
        let mut headers: Vec<_> = functions
            .iter()
            .map(|name| format!("{}.func {name}()", self.pick(&LINKAGES)))
            .collect();
        text.extend(headers.iter().map(|header| format!("{header};\n")));
        text += &format!(".global .u64 table[] = {{{}}};\n", self.pick(&functions));
        headers.extend(
            (0..KERNELS).map(|_| format!("{}.entry {}()", self.pick(&LINKAGES), self.name())),
        );
        self.rng.shuffle(&mut headers);
        text.extend(
            headers
                .iter()
                .map(|header| format!("{header} {{\n{}}}\n", self.body(&variables, &functions))),
        );
        text
    }

    fn body(&mut self, variables: &[String], functions: &[String]) -> String {
        let mut text =
            String::from(".reg .b64 q; .reg .pred p; mov.u64 q, %clock64; setp.eq.u64 p, q, 0;\n");
        let mut used: Vec<_> = (0..self.rng.u32(..3)).map(|_| self.pick(variables)).collect();
        for _ in 0..self.rng.u32(..3) {
            let (declaration, name) = self.variable();
            text += &declaration;
            used.extend((self.rng.u32(..4) > 0).then_some(name));
        }
        self.rng.shuffle(&mut used);
        text.extend(used.iter().map(|name| format!("st.volatile.shared.u8 [{name}], 1;\n")));
        for _ in 0..self.rng.u32(..3) {
            let function = self.pick(functions);
            text += &match self.rng.u32(..30) {
                0 => format!("mov.u64 q, {function}; st.global.u64 [q], q;\n"),
                1 => "{ any: .callprototype _ (); @p call q, any; }\n".into(),
                2 => "@p call q, table;\n".into(),
                _ => format!("@p call {function};\n"),
            };
        }
        text
    }
}
