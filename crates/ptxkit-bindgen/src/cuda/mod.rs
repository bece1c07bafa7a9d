//! The `.cu` file of placeholders, and its header.

mod launch;
pub mod nvcc;
mod own_names;
mod placeholder;
mod steps;

use std::fmt::{self, Display, Formatter, Result};

use indoc::writedoc;
use placeholder::Placeholders;

use crate::{
    c_types::{self, Types},
    host_type::{HostType, Number},
    interface::{Function, Interface, Variable},
    names::{self, Symbol},
    text::{self, GENERATED},
};

/// What the source and the header are both written from.
pub struct Unit<'a> {
    interface: &'a Interface<'a>,
    types: Types<'a>,
    /// The host function for each kernel.
    launchers: Vec<String>,
    /// The host function for each variable.
    accessors: Vec<String>,
    placeholders: Placeholders,
}

impl<'a> Unit<'a> {
    pub fn new(interface: &'a Interface<'a>) -> Self {
        let name = interface.name;
        let prefixed = |verb: &str, symbols: &mut dyn Iterator<Item = &Symbol>| -> Vec<String> {
            let endings = names::endings(symbols, names::as_written);
            endings.into_iter().map(|ending| format!("{name}_{verb}_{ending}")).collect()
        };
        let launchers = prefixed("launch", &mut interface.kernels.iter().map(|it| &it.symbol));
        let accessors = prefixed("get", &mut interface.variables.iter().map(|it| &it.symbol));
        let types = Types { interface, pointer: "void *", align: "__align__".into() };
        let mut own: Vec<_> = interface.types().map(|ty| types.by_value(ty)).collect();
        own.extend([format!("{name}_reserve_shared"), guard(interface)]);
        let used: Vec<_> =
            own.iter().chain(&launchers).chain(&accessors).map(|it| it.trim_end()).collect();
        let placeholders = Placeholders::new(interface, &used);
        Self { interface, types, launchers, accessors, placeholders }
    }

    /// Each kernel and variable whose placeholder has another name: that name, and its own.
    pub fn renamed(&self) -> impl Iterator<Item = (&str, &str)> {
        let kernels = self.kernels().map(|(it, placeholder, _)| (placeholder, &it.symbol));
        let variables = self.variables().map(|(it, placeholder, _)| (placeholder, &it.symbol));
        let all = kernels.chain(variables).map(|(placeholder, it)| (placeholder, it.name.as_str()));
        all.filter(|(placeholder, own)| placeholder != own)
    }

    pub fn source(&self) -> impl Display {
        fmt::from_fn(|out| {
            writedoc!(
                out,
                "
                // Placeholders for the PTX module `{name}`, with a launcher for each kernel.
                {GENERATED}
                //
                // `ptxkit link` compiles this file, and puts the real PTX in place of its device code.
                // Compiled by nvcc alone, it only traps.
                ",
                name = self.interface.name,
            )?;
            self.write_opening(out)?;
            self.write_placeholders(out)?;
            self.write_reserve_shared(out)?;
            for (kernel, placeholder, launcher) in self.kernels() {
                self.write_launcher(out, kernel, placeholder, launcher)?;
            }
            for (variable, placeholder, accessor) in self.variables() {
                writeln!(out, "\n{} {{", accessor_head(variable, accessor))?;
                writeln!(out, "    return cudaGetSymbolAddress(address, ::{placeholder});\n}}")?;
            }
            writeln!(out, "\n}} // extern \"C\"")
        })
    }

    pub fn header(&self) -> impl Display {
        fmt::from_fn(|out| {
            let (name, guard) = (self.interface.name, guard(self.interface));
            writedoc!(
                out,
                "
                // What the object that `ptxkit link` makes of the PTX module `{name}` offers to C, C++ and CUDA.
                {GENERATED}

                #ifndef {guard}
                #define {guard}
                "
            )?;
            self.write_opening(out)?;
            writeln!(out, "\n#ifdef __cplusplus\nextern \"C\" {{\n#endif")?;
            for (kernel, _, launcher) in self.kernels() {
                writeln!(out, "\n{}", self.launcher_head(kernel, launcher, ");").0)?;
            }
            for (variable, _, accessor) in self.variables() {
                writeln!(out, "\n{};", accessor_head(variable, accessor))?;
            }
            self.write_device_declarations(out)?;
            writeln!(out, "\n#ifdef __cplusplus\n}}\n#endif\n\n#endif")
        })
    }

    fn kernels(&self) -> impl Iterator<Item = (&Function, &str, &str)> {
        let names = self.placeholders.kernels.iter().zip(&self.launchers);
        self.interface.kernels.iter().zip(names).map(|(it, (own, host))| (it, &**own, &**host))
    }

    fn variables(&self) -> impl Iterator<Item = (&Variable, &str, &str)> {
        let names = self.placeholders.variables.iter().zip(&self.accessors);
        self.interface.variables.iter().zip(names).map(|(it, (own, host))| (it, &**own, &**host))
    }

    fn write_opening(&self, out: &mut Formatter<'_>) -> Result {
        writeln!(out, "\n#include <cuda_runtime_api.h>\n#include <stdint.h>")?;
        self.types.write_definitions(out)
    }

    fn write_placeholders(&self, out: &mut Formatter<'_>) -> Result {
        if !self.interface.variables.is_empty() {
            // Outside braces, `extern "C"` would make a variable a mere declaration.
            writeln!(out, "\nextern \"C\" {{")?;
            for (variable, placeholder, _) in self.variables() {
                let (symbol, declaration) = (&variable.symbol, declaration(variable, placeholder));
                writeln!(out, "{}{declaration};", remark(symbol, placeholder))?;
            }
            writeln!(out, "}}")?;
        }
        for (kernel, placeholder, _) in self.kernels() {
            let head =
                format!("extern \"C\" {}__global__ void {placeholder}(", weakness(&kernel.symbol));
            let signature = text::list(&head, &self.parameters(kernel, |ty| ty), "", ") {");
            writeln!(
                out,
                "\n{}{signature}\n    __trap();\n}}",
                remark(&kernel.symbol, placeholder)
            )?;
        }
        self.write_device_functions(out)?;
        writeln!(out, "\nextern \"C\" {{")
    }

    fn write_device_functions(&self, out: &mut Formatter<'_>) -> Result {
        let functions = &self.interface.device_functions;
        if functions.is_empty() {
            return Ok(());
        }
        // A union would be passed as an aggregate, which a `.b32` is not.
        let plain = |ty| match ty {
            HostType::Untyped(bits) => HostType::Number(Number::Unsigned(bits)),
            ty => ty,
        };
        writeln!(
            out,
            "\n// The host's pass would define symbols of its own for these.\n#ifdef __CUDA_ARCH__"
        )?;
        for (function, placeholder) in functions.iter().zip(&self.placeholders.device_functions) {
            let result =
                function.result.map_or("void ".into(), |ty| self.types.by_value(plain(ty)));
            let head = format!("extern \"C\" __device__ {result}{placeholder}(");
            let signature = text::list(&head, &self.parameters(function, plain), "", ") {");
            let ending = if function.result.is_some() { "\n    return {};" } else { "" };
            writeln!(
                out,
                "\n{}{signature}\n    __trap();{ending}\n}}",
                remark(&function.symbol, placeholder)
            )?;
        }
        writeln!(out, "\n#endif")
    }

    fn write_device_declarations(&self, out: &mut Formatter<'_>) -> Result {
        if !self.interface.kernels.is_empty() {
            writeln!(out, "\n#ifdef __CUDACC__")?;
            for (kernel, placeholder, _) in self.kernels() {
                let head = format!("__global__ void {placeholder}(");
                let signature = text::list(&head, &self.parameters(kernel, |ty| ty), "", ");");
                writeln!(out, "{}{signature}", remark(&kernel.symbol, placeholder))?;
            }
            writeln!(out, "#endif")?;
        }
        if !self.interface.variables.is_empty() {
            writeln!(out, "\n#ifdef __CUDACC_RDC__")?;
            // Device code finds a variable by its own name, which a renamed placeholder does not have.
            for (variable, placeholder, _) in
                self.variables().filter(|(it, own, _)| it.symbol.name == *own)
            {
                writeln!(out, "extern {};", declaration(variable, placeholder))?;
            }
            writeln!(out, "#endif")?;
        }
        Ok(())
    }

    fn parameters(&self, function: &Function, adjust: fn(HostType) -> HostType) -> Vec<String> {
        let names = self.types.parameter_names(function, &[]);
        let types = function.parameters.iter().map(|it| self.types.by_value(adjust(it.ty)));
        types.zip(names).map(|(ty, name)| ty + &name).collect()
    }
}

fn guard(interface: &Interface<'_>) -> String {
    format!("{}_PTX_CUH", interface.name.to_uppercase())
}

fn accessor_head(variable: &Variable, accessor: &str) -> String {
    format!("// Finds {}.\ncudaError_t {accessor}(void **address)", text::described(variable))
}

fn declaration(variable: &Variable, placeholder: &str) -> String {
    let space = match variable {
        Variable { is_constant: true, .. } => "__constant__",
        Variable { is_managed: true, .. } => "__device__ __managed__",
        _ => "__device__",
    };
    let contents = variable.contents;
    let aligned = match contents.is_naturally_aligned() {
        true => String::new(),
        false => format!(" __align__({})", contents.align_bytes),
    };
    let length =
        if variable.is_scalar { String::new() } else { format!("[{}]", contents.length()) };
    format!("{space}{aligned} {} {placeholder}{length}", c_types::number(contents.element()))
}

/// A line that says what a placeholder stands for, unless its name does.
fn remark(symbol: &Symbol, placeholder: &str) -> String {
    let is_plain = symbol.name == placeholder && symbol.demangled.is_none();
    if is_plain { String::new() } else { format!("// Stands for {}.\n", text::quoted(symbol)) }
}

fn weakness(symbol: &Symbol) -> &'static str {
    if symbol.is_weak { "__attribute__((weak)) " } else { "" }
}
