//! The Rust module, on the `cudarc` crate.

mod helpers;

use std::fmt::{self, Formatter, Result};

use heck::ToUpperCamelCase;
use helpers::{
    ALLOW_CLUSTER, BITS32, BITS64, BUFFER_OR_U64, Helper, LOAD_ERROR, RESERVE_SHARED, SET_CLUSTER,
};
use indoc::writedoc;

use crate::{
    host_type::{Aggregate, HostType, Number},
    interface::{Function, Interface},
    names::{self, Scope},
    text::{self, GENERATED},
};

/// Displays as the module. It has no inner attribute, so that `include!` takes it.
pub struct Source<'a> {
    interface: &'a Interface<'a>,
    /// The field of the module's struct that holds each kernel.
    fields: Vec<String>,
    /// The code that the launchers call, and what it imports.
    helpers: Vec<Helper>,
}

impl fmt::Display for Source<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        let interface = self.interface;
        self.write_opening(out)?;
        self.write_loading(out)?;
        let symbols = interface.kernels.iter().map(|kernel| &kernel.symbol);
        let endings = names::endings(symbols, names::snake_case);
        for ((kernel, field), ending) in interface.kernels.iter().zip(&self.fields).zip(endings) {
            write_launcher(out, kernel, field, &ending)?;
        }
        self.write_accessors(out)?;
        writeln!(out, "}}")?;
        interface.aggregates().into_iter().try_for_each(|it| write_struct(out, it))?;
        self.helpers.iter().try_for_each(|helper| write!(out, "\n{}", helper.code))?;
        let literal = text::rust_literal(interface.ptx);
        writeln!(
            out,
            "\n/// The text of the module.\npub const PTX: &std::ffi::CStr = c\"{literal}\";"
        )
    }
}

impl<'a> Source<'a> {
    pub fn new(interface: &'a Interface<'a>) -> Self {
        let symbols = interface.kernels.iter().map(|kernel| &kernel.symbol);
        let fields =
            Scope::new(names::is_reserved_in_rust, &["handle"]).symbols(symbols, names::snake_case);
        let takes_bits64 = interface.takes(HostType::Untyped(64));
        let takes_buffers = takes_bits64
            || interface.takes(HostType::Pointer)
            || interface.takes(HostType::U64OrPointer);
        let helpers = [
            (true, LOAD_ERROR),
            (takes_buffers, BUFFER_OR_U64),
            (takes_bits64, BITS64),
            (interface.takes(HostType::Untyped(32)), BITS32),
            (interface.uses_dynamic_shared(), RESERVE_SHARED),
            (interface.needs_cluster_from_launch(), SET_CLUSTER),
            (interface.needs_cluster_from_launch() || interface.has_large_cluster(), ALLOW_CLUSTER),
        ];
        let helpers =
            helpers.into_iter().filter_map(|(is_used, it)| is_used.then_some(it)).collect();
        Self { interface, fields, helpers }
    }

    fn write_opening(&self, out: &mut Formatter<'_>) -> Result {
        let interface = self.interface;
        let uses: [(bool, &[&str]); 5] = [
            (true, &["CudaContext", "CudaModule", "DriverError"]),
            (!interface.kernels.is_empty(), &["CudaFunction", "CudaStream", "LaunchConfig"]),
            (interface.types().next().is_some(), &["PushKernelArg"]),
            (!interface.aggregates().is_empty(), &["DeviceRepr"]),
            (!interface.variables.is_empty(), &["CudaStream", "CudaViewMut"]),
        ];
        let uses = uses.into_iter().filter_map(|(is_used, names)| is_used.then_some(names));
        let mut imports: Vec<_> =
            uses.chain(self.helpers.iter().map(|it| it.imports)).flatten().copied().collect();
        imports.sort_unstable();
        imports.dedup();
        writedoc!(
            out,
            "
            // The PTX module `{name}`, with a launcher for each kernel, on the `cudarc` crate.
            {GENERATED}

            use std::sync::Arc;

            {imports}
            use cudarc::nvrtc::Ptx;
            ",
            name = interface.name,
            imports = text::filled("use cudarc::driver::{", &imports, "};"),
        )
    }

    fn write_loading(&self, out: &mut Formatter<'_>) -> Result {
        let (mut fields, mut lookups) = (String::new(), String::new());
        for (kernel, field) in self.interface.kernels.iter().zip(&self.fields) {
            let symbol = &kernel.symbol;
            fields += &format!(
                "    /// The kernel {}.\n    pub {field}: CudaFunction,\n",
                text::quoted(symbol)
            );
            lookups +=
                &format!("            {field}: handle.load_function(\"{}\")?,\n", symbol.name);
        }
        writedoc!(
            out,
            "

            /// The module and its kernels, once loaded.
            #[allow(dead_code)]
            #[derive(Clone, Debug)]
            pub struct Module {{
            {fields}    /// The module itself.
                pub handle: Arc<CudaModule>,
            }}

            #[allow(dead_code, clippy::too_many_arguments)]
            impl Module {{
                /// Loads the module into a context.
                pub fn load(context: &Arc<CudaContext>) -> Result<Self, LoadError> {{
                    let ptx = Ptx::from_binary(PTX.to_bytes_with_nul().to_vec());
                    let handle = context.load_module(ptx).map_err(LoadError::with_log)?;
                    Ok(Self {{
            {lookups}            handle,
                    }})
                }}
            "
        )
    }

    fn write_accessors(&self, out: &mut Formatter<'_>) -> Result {
        let variables = &self.interface.variables;
        let symbols = variables.iter().map(|variable| &variable.symbol);
        let endings = names::endings(symbols, names::snake_case);
        let parameters = ["&'a self".into(), "stream: &'a Arc<CudaStream>".into()];
        for (variable, ending) in variables.iter().zip(endings) {
            let (head, tail) = (
                format!("    pub fn get_{ending}<'a>("),
                ") -> Result<CudaViewMut<'a, u8>, DriverError> {",
            );
            writeln!(out, "\n    /// The bytes of {}.", text::described(variable))?;
            writeln!(out, "{}", text::list(&head, &parameters, ",", tail))?;
            writeln!(
                out,
                "        self.handle.get_global(\"{}\", stream)\n    }}",
                variable.symbol.name
            )?;
        }
        Ok(())
    }
}

fn write_launcher(out: &mut Formatter<'_>, kernel: &Function, field: &str, ending: &str) -> Result {
    let mut parameters =
        ["&self", "stream: &CudaStream", "config: LaunchConfig"].map(String::from).to_vec();
    let mut used = vec!["stream", "config", "launch", "drop"];
    let mut statements = Vec::new();
    if kernel.uses_dynamic_shared {
        used.push("reserve_shared");
        statements.push(format!("reserve_shared(&self.{field}, config.shared_mem_bytes)?;"));
    }
    if kernel.bounds.needs_cluster_from_launch() {
        used.extend(["cluster", "set_cluster"]);
        parameters.push("cluster: (u32, u32, u32)".into());
        statements.push(format!("set_cluster(&self.{field}, cluster)?;"));
    }
    if let Some(blocks) = kernel.cluster_blocks().filter(|_| kernel.has_large_cluster()) {
        used.push("allow_cluster");
        statements.push(format!("allow_cluster(&self.{field}, {})?;", blocks.min(u32::MAX.into())));
    }
    statements.push(format!("let mut launch = stream.launch_builder(&self.{field});"));
    let names = Scope::new(names::is_reserved_in_rust, &used).parameters(kernel.parameter_names());
    for (parameter, name) in kernel.parameters.iter().zip(names) {
        let any = |bound: &str| {
            (format!("mut {name}: impl {bound}"), format!("{name}.push(&mut launch);"))
        };
        let (declaration, statement) = match parameter.ty {
            HostType::Number(it) => {
                (format!("{name}: {}", number(it)), format!("launch.arg(&{name});"))
            }
            HostType::Aggregate(it) => {
                (format!("{name}: &{}", struct_name(it)), format!("launch.arg({name});"))
            }
            HostType::Pointer | HostType::U64OrPointer => any("BufferOrU64"),
            HostType::Untyped(bits) => any(&format!("Bits{bits}")),
        };
        parameters.push(declaration);
        statements.push(statement);
    }
    let head = format!("    pub unsafe fn launch_{ending}(");
    write!(
        out,
        "
{comment}
    ///
    /// # Safety
    ///
    /// With these arguments, the kernel must stay within its buffers and be free of data races.
{signature}
        {statements}
        // SAFETY: the arguments match the kernel's parameters, and the caller vouches for the rest.
        unsafe {{ launch.{launch}(config) }}.map(drop)
    }}
",
        launch = if kernel.syncs_grid { "launch_cooperative" } else { "launch" },
        comment = text::launch_comment("    ///", kernel),
        signature = text::list(&head, &parameters, ",", ") -> Result<(), DriverError> {"),
        statements = statements.join("\n        "),
    )
}

fn write_struct(out: &mut Formatter<'_>, aggregate: Aggregate) -> Result {
    writedoc!(
        out,
        "

        /// {description}.
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[repr(C, align({align}))]
        pub struct {name}(pub [{element}; {length}]);

        const _: () = assert!(size_of::<{name}>() == {size});
        const _: () = assert!(align_of::<{name}>() == {align});

        // SAFETY: it is plain numbers, laid out as the kernels read them.
        unsafe impl DeviceRepr for {name} {{}}
        ",
        description = aggregate.description(),
        name = struct_name(aggregate),
        element = number(aggregate.element()),
        length = aggregate.length(),
        size = aggregate.padded_size_bytes(),
        align = aggregate.align_bytes,
    )
}

fn struct_name(aggregate: Aggregate) -> String {
    aggregate.name().to_upper_camel_case()
}

fn number(number: Number) -> String {
    match number {
        Number::Unsigned(bits) => format!("u{bits}"),
        Number::Signed(bits) => format!("i{bits}"),
        Number::Float(bits) => format!("f{bits}"),
    }
}
