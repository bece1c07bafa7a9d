//! The header for C99 and C++, on the CUDA driver API.

use std::fmt::{self, Formatter, Result};

use indoc::writedoc;

use crate::{
    c_types::Types,
    interface::{Function, Interface},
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
            self.write_launch(out)?;
        }
        let symbols = interface.kernels.iter().map(|kernel| &kernel.symbol);
        let endings = Scope::new(names::never_reserved, &[]).symbols(symbols, names::as_written);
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
            fields: Scope::new(names::is_reserved_in_c, &["handle"])
                .symbols(symbols, names::snake_case),
        }
    }

    /// Any kernel for such a GPU may be launched in clusters.
    fn has_clusters(&self) -> bool {
        self.interface.gpu.number() >= 90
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
            {fields}}} {name}_module;

            // The text of the module.
            static inline const char *{name}_ptx(void);

            static inline CUresult {name}_unload({name}_module *module) {{
                return cuModuleUnload(module->handle);
            }}

            // Loads the module into the current context. After an error, there is nothing to unload.
            static inline CUresult {name}_load({name}_module *module) {{
            "
        )?;
        if self.fields.is_empty() {
            return writeln!(
                out,
                "    return cuModuleLoadData(&module->handle, {name}_ptx());\n}}"
            );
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
                CUresult result = cuModuleLoadData(&module->handle, {name}_ptx());
                for (size_t i = 0; result == CUDA_SUCCESS && i < sizeof kernels / sizeof *kernels; i++) {{
                    result = cuModuleGetFunction(kernels[i].function, module->handle, kernels[i].name);
                    if (result != CUDA_SUCCESS) {name}_unload(module);
                }}
                return result;
            }}
            "
        )
    }

    fn write_config(&self, out: &mut Formatter<'_>) -> Result {
        let name = self.interface.name;
        let (cluster_field, no_cluster) = match self.has_clusters() {
            true => (
                "    unsigned cluster[3];   // In blocks; zeros leave it to the kernel.\n",
                ", {0, 0, 0}",
            ),
            false => ("", ""),
        };
        writedoc!(
            out,
            "

            // The shape of a launch.
            typedef struct {name}_config {{
                unsigned grid[3];      // In blocks.
                unsigned block[3];     // In threads.
                unsigned shared_bytes; // Dynamic shared memory for each block.
                CUstream stream;
            {cluster_field}}} {name}_config;

            // A launch in one dimension, on the default stream.
            static inline {name}_config {name}_config_1d(unsigned blocks, unsigned threads) {{
                {name}_config config = {{{{blocks, 1, 1}}, {{threads, 1, 1}}, 0, NULL{no_cluster}}};
                return config;
            }}
            "
        )
    }

    fn write_launch(&self, out: &mut Formatter<'_>) -> Result {
        const RESERVE_SHARED: &str = "    if (config.shared_bytes > 0) {
        // The driver grants more than 48 KiB only on request.
        const CUfunction_attribute limit = CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES;
        int granted = 0;
        CUresult result = cuFuncGetAttribute(&granted, limit, kernel);
        if (result == CUDA_SUCCESS && config.shared_bytes > (unsigned)granted)
            result = cuFuncSetAttribute(kernel, limit, (int)config.shared_bytes);
        if (result != CUDA_SUCCESS) return result;
    }
";
        const IN_CLUSTERS: &str = "    if (config.cluster[0] > 0) {
        CUlaunchAttribute cluster;
        CUlaunchConfig launch = {config.grid[0], config.grid[1], config.grid[2],
                                 config.block[0], config.block[1], config.block[2],
                                 config.shared_bytes, config.stream, &cluster, 1};
        cluster.id = CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION;
        cluster.value.clusterDim.x = config.cluster[0];
        cluster.value.clusterDim.y = config.cluster[1];
        cluster.value.clusterDim.z = config.cluster[2];
        return cuLaunchKernelEx(&launch, kernel, arguments, NULL);
    }
";
        let name = self.interface.name;
        let reserve_shared = if self.interface.uses_dynamic_shared() { RESERVE_SHARED } else { "" };
        let in_clusters = if self.has_clusters() { IN_CLUSTERS } else { "" };
        writedoc!(
            out,
            "

            // Launches a kernel with a pointer to each argument. The driver knows their offsets on this GPU.
            static inline CUresult {name}_launch(CUfunction kernel, {name}_config config, void **arguments) {{
            {reserve_shared}{in_clusters}    return cuLaunchKernel(kernel, config.grid[0], config.grid[1], config.grid[2],
                                      config.block[0], config.block[1], config.block[2],
                                      config.shared_bytes, config.stream, arguments, NULL);
            }}
            "
        )
    }

    fn write_launcher(
        &self,
        out: &mut Formatter<'_>,
        kernel: &Function,
        field: &str,
        ending: &str,
    ) -> Result {
        let name = self.interface.name;
        let launch = format!("{name}_launch");
        let arguments = self.types.arguments(kernel, &["module", "config", &launch]);
        let mut parameters =
            vec![format!("const {name}_module *module"), format!("{name}_config config")];
        parameters.extend(arguments.declarations);
        writedoc!(
            out,
            "

            {comment}
            {signature}
            {array}    return {launch}(module->{field}, config, {pointers});
            }}
            ",
            comment = text::launch_comment("//", kernel),
            signature = text::list(
                &format!("static inline CUresult {launch}_{ending}("),
                &parameters,
                "",
                ") {"
            ),
            array = arguments.array,
            pointers = arguments.pointers,
        )
    }

    fn write_accessors(&self, out: &mut Formatter<'_>) -> Result {
        let Interface { name, variables, .. } = self.interface;
        let symbols = variables.iter().map(|variable| &variable.symbol);
        let endings = Scope::new(names::never_reserved, &[]).symbols(symbols, names::as_written);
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
