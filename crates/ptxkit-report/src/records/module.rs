//! What `info` says of a module.

use std::{
    collections::{BTreeMap, HashSet},
    fmt::Write,
    num::NonZeroUsize,
};

use ptxkit::{
    Analysis, Code, Diagnostic, Module, Target, abi, demangle,
    flow::{InstructionCounts, Resources, count_instructions},
    limits::MAX_VALUE_BYTES,
    syntax::{Function, Variable},
};
use serde::Serialize;

use super::{LaunchBounds, Usage};
use crate::{Place, parallel};

#[derive(Serialize)]
pub struct ModuleSummary<'m> {
    pub file: &'m str,
    /// Which module of a binary it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub module: Option<&'m str>,
    /// The GPU that the offsets are for.
    pub gpu: &'static str,
    pub version: Option<String>,
    pub target: Option<&'m str>,
    pub target_options: Vec<&'m str>,
    pub address_size: Option<u64>,
    pub instructions: usize,
    /// How many instructions have each opcode.
    pub opcodes: BTreeMap<&'m str, usize>,
    /// The same by whole name.
    pub names: BTreeMap<&'m str, usize>,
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
    /// Only a kernel has this.
    #[serde(flatten)]
    pub launch: Option<LaunchSummary>,
    /// Only a definition has this.
    #[serde(flatten)]
    pub usage: Option<Usage<'m>>,
    pub instructions: usize,
}

#[derive(Serialize)]
pub struct LaunchSummary {
    pub parameter_bytes: u64,
    #[serde(flatten)]
    pub bounds: LaunchBounds,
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
    pub size: u64,
    pub align: u64,
    /// Only a kernel's parameter has one, and only if it takes bytes.
    pub offset: Option<u64>,
    /// Its initial bytes, with `--values`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hex: Option<String>,
}

impl<'m> ModuleSummary<'m> {
    /// It fails at a limit.
    pub fn of(
        place: &'m Place,
        module: &'m Module,
        gpu: Option<Target>,
        threads: NonZeroUsize,
    ) -> Result<Self, Box<Diagnostic>> {
        let header = module.header();
        let gpu = gpu.unwrap_or_else(|| abi::default_gpu(&header));
        let words = header.target_words.iter().map(|word| word.as_str());
        let (targets, target_options): (Vec<_>, _) =
            words.partition(|word| Target::is_architecture_word(word));
        let InstructionCounts { opcodes, names } = count_instructions(module.instructions());
        // A function is listed once: at its definition, or else at its first prototype.
        let mut listed: HashSet<_> = module
            .functions()
            .filter(|it| it.is_definition())
            .map(|it| it.name().as_bytes())
            .collect();
        let functions = module
            .functions()
            .filter(|it| it.is_definition() || listed.insert(it.name().as_bytes()));
        let analysis = Analysis::new(module);
        let resources = Resources::within_limits(module, &analysis)?;
        let summarise = |function| FunctionSummary::of(function, gpu, &resources);
        Ok(Self {
            file: &place.file,
            module: place.module.as_deref(),
            gpu: gpu.name(),
            version: header.version.map(|version| version.to_string()),
            target: targets.last().copied(),
            target_options,
            address_size: header.address_size,
            instructions: opcodes.values().sum(),
            opcodes,
            names,
            functions: parallel::map(functions.collect(), threads, summarise),
            variables: module.variables().map(VariableSummary::of).collect(),
        })
    }

    /// Gives each variable with a constant initializer its bytes. It fails at a limit.
    pub fn add_values(&mut self, module: &Module) -> Result<(), Box<Diagnostic>> {
        let mut total_bytes = 0;
        for (listed, variable) in self.variables.iter_mut().zip(module.variables()) {
            let Some(bytes) = variable.initial_bytes()? else { continue };
            total_bytes += bytes.len();
            if total_bytes > MAX_VALUE_BYTES {
                let message = format!("the values come to more than {MAX_VALUE_BYTES} bytes");
                return Err(Diagnostic::error(Code::Limit, variable.name().span(), message).into());
            }
            let hex = listed.hex.insert(String::with_capacity(2 * bytes.len()));
            bytes.iter().for_each(|byte| _ = write!(hex, "{byte:02x}"));
        }
        Ok(())
    }
}

impl<'m> FunctionSummary<'m> {
    fn of(function: Function<'m>, gpu: Target, resources: &Resources<'_>) -> Self {
        let placed = function.parameter_layout(gpu);
        let parameters = placed.parameters.iter().map(|parameter| VariableSummary {
            offset: parameter.offset_bytes.filter(|_| function.is_kernel()),
            ..VariableSummary::of(parameter.variable)
        });
        Self {
            name: function.name().as_str(),
            demangled: demangle(function.name().as_str()),
            kind: function.kind().name(),
            linkage: function.linkage().map(|linkage| linkage.name()),
            defined: function.is_definition(),
            parameters: parameters.collect(),
            launch: function.is_kernel().then(|| LaunchSummary {
                parameter_bytes: placed.size_bytes,
                bounds: function.launch_bounds().into(),
            }),
            usage: function.is_definition().then(|| Usage::from(resources.usage(function))),
            returns: function.signature().returns().map(VariableSummary::of).collect(),
            instructions: function.instructions().count(),
        }
    }
}

impl<'m> VariableSummary<'m> {
    fn of(variable: Variable<'m>) -> Self {
        let (declaration, name) = (variable.declaration(), variable.name().as_str());
        let layout = variable.layout();
        Self {
            name,
            demangled: if declaration.is_parameter() { None } else { demangle(name) },
            space: variable.space().name(),
            linkage: declaration.linkage().map(|linkage| linkage.name()),
            ty: declaration
                .vector()
                .map_or(variable.ty().to_string(), |vector| format!("{vector}.{}", variable.ty())),
            dimensions: variable.lengths().map(|length| (length > 0).then_some(length)).collect(),
            size: layout.size_bytes,
            align: layout.align_bytes,
            offset: None,
            hex: None,
        }
    }
}
