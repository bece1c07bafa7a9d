//! What `info` says of a module. These are the fields of its JSON.

use std::collections::{BTreeMap, HashSet};

use ptxkit::{
    Module, demangle,
    syntax::{Function, Variable},
};
use serde::Serialize;

#[derive(Serialize)]
pub struct Summary<'m> {
    pub version: Option<String>,
    pub target: Option<&'m str>,
    pub target_options: Vec<&'m str>,
    pub address_size: Option<u64>,
    pub instructions: usize,
    /// How many instructions have each opcode.
    pub opcodes: BTreeMap<&'m str, usize>,
    pub functions: Vec<FunctionSummary<'m>>,
    pub variables: Vec<VariableSummary<'m>>,
}

#[derive(Serialize)]
pub struct FunctionSummary<'m> {
    pub name: &'m str,
    pub demangled: Option<String>,
    pub kind: &'static str,
    pub linkage: Option<&'static str>,
    pub defined: bool,
    pub parameters: Vec<VariableSummary<'m>>,
    pub returns: Vec<VariableSummary<'m>>,
    pub instructions: usize,
}

#[derive(Serialize)]
pub struct VariableSummary<'m> {
    pub name: &'m str,
    pub demangled: Option<String>,
    pub space: &'static str,
    pub linkage: Option<&'static str>,
    /// Such as `v2.f32`.
    #[serde(rename = "type")]
    pub ty: String,
    pub dimensions: Vec<Option<u64>>,
}

impl<'m> Summary<'m> {
    pub fn of(module: &'m Module) -> Self {
        let header = module.header();
        let words = header.target_words.iter().map(|word| word.as_str());
        let (targets, target_options): (Vec<_>, _) =
            words.partition(|word| word.starts_with("sm_") || word.starts_with("compute_"));
        let mut by_mnemonic = vec![0; module.mnemonics().len()];
        module
            .instructions()
            .for_each(|instruction| by_mnemonic[instruction.mnemonic().id().index()] += 1);
        let mut opcodes = BTreeMap::new();
        for (mnemonic, count) in module.mnemonics().zip(&by_mnemonic) {
            *opcodes.entry(mnemonic.opcode()).or_default() += count;
        }
        // A function is listed once: at its definition, or else at its first prototype.
        let mut listed: HashSet<_> = module
            .functions()
            .filter(|it| it.is_definition())
            .map(|it| it.name().as_bytes())
            .collect();
        let functions = module
            .functions()
            .filter(|it| it.is_definition() || listed.insert(it.name().as_bytes()));
        Self {
            version: header.version.map(|version| version.to_string()),
            target: targets.last().copied(),
            target_options,
            address_size: header.address_size,
            instructions: by_mnemonic.iter().sum(),
            opcodes,
            functions: functions.map(FunctionSummary::of).collect(),
            variables: module.variables().map(VariableSummary::of).collect(),
        }
    }
}

impl<'m> FunctionSummary<'m> {
    fn of(function: Function<'m>) -> Self {
        Self {
            name: function.name().as_str(),
            demangled: demangle(function.name().as_str()),
            kind: function.kind().name(),
            linkage: function.linkage().map(|linkage| linkage.name()),
            defined: function.is_definition(),
            parameters: function.parameters().map(VariableSummary::of).collect(),
            returns: function.signature().returns().map(VariableSummary::of).collect(),
            instructions: function.instructions().count(),
        }
    }
}

impl<'m> VariableSummary<'m> {
    fn of(variable: Variable<'m>) -> Self {
        let (declaration, name) = (variable.declaration(), variable.name().as_str());
        Self {
            name,
            demangled: if declaration.is_parameter() { None } else { demangle(name) },
            space: variable.space().name(),
            linkage: declaration.linkage().map(|linkage| linkage.name()),
            ty: declaration
                .vector()
                .map_or(variable.ty().to_string(), |vector| format!("{vector}.{}", variable.ty())),
            dimensions: variable.dimensions().map(|dimension| dimension.length).collect(),
        }
    }
}
