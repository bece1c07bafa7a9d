//! The header for C99 and C++, on the CUDA driver API.

mod launch;

use std::fmt::{self, Formatter, Result};

use indoc::writedoc;

use crate::{
    c_types::Types,
    interface::Interface,
    names::{self, Scope},
    text::{self, GENERATED},
};

/// Displays as the header.
pub struct Header<'a> {
    interface: &'a Interface<'a>,
    types: Types<'a>,
    /// The field of the module's struct that holds each kernel.
    fields: Vec<String>,
}

impl fmt::Display for Header<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        let interface = self.interface;
        self.write_opening(out)?;
        self.types.write_definitions(out)?;
        self.write_loading(out)?;
        if !interface.kernels.is_empty() {
            self.write_config(out)?;
            self.write_launch(out, false)?;
        }
        if interface.kernels.iter().any(|kernel| kernel.syncs_grid) {
            self.write_launch(out, true)?;
        }
        let symbols = interface.kernels.iter().map(|kernel| &kernel.symbol);
        let endings = names::endings(symbols, names::as_written);
        for ((kernel, field), ending) in interface.kernels.iter().zip(&self.fields).zip(endings) {
            self.write_launcher(out, kernel, field, &ending)?;
        }
        self.write_accessors(out)?;
        self.write_closing(out)
    }
}

impl<'a> Header<'a> {
    pub fn new(interface: &'a Interface<'a>) -> Self {
        let align = format!("{}_ALIGN", interface.name.to_uppercase());
        let symbols = interface.kernels.iter().map(|kernel| &kernel.symbol);
        Self {
            interface,
            types: Types { interface, pointer: "CUdeviceptr ", align },
            fields: Scope::new(names::is_reserved_in_c, &["handle", "error_log"])
                .symbols(symbols, names::snake_case),
        }
    }

    fn write_opening(&self, out: &mut Formatter<'_>) -> Result {
        let (name, align) = (self.interface.name, &self.types.align);
        let guard = format!("{}_PTX_H", name.to_uppercase());
        writedoc!(
            out,
            r#"
            // The PTX module `{name}`, with a launcher for each kernel, on the CUDA driver API.
            {GENERATED}

            #ifndef {guard}
            #define {guard}

            #include <cuda.h>
            #include <stddef.h>
            #include <stdint.h>

            #ifdef __GNUC__
            #pragma GCC diagnostic push
            #pragma GCC diagnostic ignored "-Wcast-qual"
            #pragma GCC diagnostic ignored "-Woverlength-strings"
            #endif
            "#
        )?;
        if self.interface.aggregates().iter().all(|it| it.is_naturally_aligned()) {
            return Ok(());
        }
        writedoc!(
            out,
            "

            #ifdef _MSC_VER
            #define {align}(bytes) __declspec(align(bytes))
            #else
            #define {align}(bytes) __attribute__((aligned(bytes)))
            #endif
            "
        )
    }

    fn write_loading(&self, out: &mut Formatter<'_>) -> Result {
        let name = self.interface.name;
        let fields: String =
            self.fields.iter().map(|it| format!("    CUfunction {it};\n")).collect();
        writedoc!(
            out,
            "

            // The module and its kernels, once loaded.
            typedef struct {name}_module {{
                CUmodule handle;
            {fields}    char error_log[2048]; // After a failed load, what the driver's compiler said.
            }} {name}_module;

            // The text of the module.
            static inline const char *{name}_ptx(void);

            static inline CUresult {name}_unload({name}_module *module) {{
                return cuModuleUnload(module->handle);
            }}

            // Loads the module into the current context. After an error, there is nothing to unload.
            static inline CUresult {name}_load({name}_module *module) {{
                CUjit_option options[] = {{CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES}};
                void *values[] = {{module->error_log, (void *)sizeof module->error_log}};
                module->error_log[0] = 0;
            "
        )?;
        let load = format!("cuModuleLoadDataEx(&module->handle, {name}_ptx(), 2, options, values)");
        if self.fields.is_empty() {
            return writeln!(out, "    return {load};\n}}");
        }
        writeln!(
            out,
            "    const struct {{ CUfunction *function; const char *name; }} kernels[] = {{"
        )?;
        for (kernel, field) in self.interface.kernels.iter().zip(&self.fields) {
            writeln!(out, "        {{&module->{field}, \"{}\"}},", kernel.symbol.name)?;
        }
        writedoc!(
            out,
            "
                }};
                CUresult result = {load};
                for (size_t i = 0; result == CUDA_SUCCESS && i < sizeof kernels / sizeof *kernels; i++) {{
                    result = cuModuleGetFunction(kernels[i].function, module->handle, kernels[i].name);
                    if (result != CUDA_SUCCESS) {name}_unload(module);
                }}
                return result;
            }}
            "
        )
    }

    fn write_accessors(&self, out: &mut Formatter<'_>) -> Result {
        let Interface { name, variables, .. } = self.interface;
        let symbols = variables.iter().map(|variable| &variable.symbol);
        let endings = names::endings(symbols, names::as_written);
        let parameters = [
            format!("const {name}_module *module"),
            "CUdeviceptr *address".into(),
            "size_t *size_bytes".into(),
        ];
        for (variable, ending) in variables.iter().zip(endings) {
            writedoc!(
                out,
                r#"

                // Finds {described}. `size_bytes` may be null.
                {signature}
                    return cuModuleGetGlobal(address, size_bytes, module->handle, "{symbol}");
                }}
                "#,
                described = text::described(variable),
                signature = text::list(
                    &format!("static inline CUresult {name}_get_{ending}("),
                    &parameters,
                    "",
                    ") {"
                ),
                symbol = variable.symbol.name,
            )?;
        }
        Ok(())
    }

    fn write_closing(&self, out: &mut Formatter<'_>) -> Result {
        writedoc!(
            out,
            "

            static inline const char *{name}_ptx(void) {{
                return{literals};
            }}

            #ifdef __GNUC__
            #pragma GCC diagnostic pop
            #endif

            #endif
            ",
            name = self.interface.name,
            literals = text::c_literals(self.interface.ptx),
        )
    }
}
