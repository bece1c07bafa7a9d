//! What the generated text says.

use ptxkit_bindgen::{Bindings, BuildError, Language, Module, Nvcc};

use crate::{generate, try_generate};

#[track_caller]
fn expect(declarations: &str, language: Language, pieces: &[&str]) {
    let source = generate(declarations, language);
    for piece in pieces {
        assert!(source.contains(piece), "no `{piece}` in\n{source}");
    }
}

fn refusal(declarations: &str, language: Language) -> String {
    try_generate(declarations, language).unwrap_err().to_string()
}

#[test]
fn a_mangled_name_tells_pointers_and_floats() {
    let kernel = ".entry _Z1kPfdjlP1SILi1ELi2EE(.param .u64 a, .param .b64 b, .param .b32 c, .param .u64 d, .param .u64 e) {}";
    expect(
        kernel,
        Language::C,
        &["m_launch_k(", "CUdeviceptr a, double b, uint32_t c, int64_t d, CUdeviceptr e"],
    );
    // A symbol that disagrees with the PTX does not overrule it.
    expect(".entry _Z1kf(.param .b64 a) {}", Language::C, &["m_bits64 a"]);
    expect(".entry _Z1kff(.param .b32 a) {}", Language::C, &["m_bits32 a"]);
}

#[test]
fn only_a_global_or_generic_ptr_is_a_device_pointer() {
    let kernel =
        ".entry k(.param .u64 .ptr a, .param .u64 .ptr .shared b, .param .u32 .ptr .global c) {}";
    expect(kernel, Language::C, &["CUdeviceptr a, uint64_t b, uint32_t c"]);
}

#[test]
fn rust_asserts_the_layout_of_aggregates() {
    let pieces = [
        "#[repr(C, align(8))] pub struct Bytes12Align8(pub [u8; 12]);",
        "assert!(size_of::<Bytes12Align8>() == 16)",
        "assert!(align_of::<Bytes12Align8>() == 8)",
    ];
    expect(".entry k(.param .align 8 .b8 a[12]) {}", Language::Rust, &pieces);
}

#[test]
fn names_become_distinct_identifiers() {
    let kernels = ".entry vecAdd() {} .entry vec_add() {} .entry $_() {} .entry %1() {} .entry self() {} .entry handle() {}";
    let fields = ["vec_add_2", "vec_add", "unnamed", "unnamed_1", "self_", "handle_2"];
    let source = generate(kernels, Language::Rust);
    let found: Vec<_> =
        source.split(": CudaFunction,").filter_map(|it| it.rsplit(' ').next()).collect();
    assert_eq!(found[..6], fields);

    let kernel = ".entry k(.param .u8 k_param_0, .param .u8 __cudaparm_k_N, .param .u8 uint8_t, .param .u8 module) {}";
    expect(
        kernel,
        Language::C,
        &["uint8_t param_0, uint8_t n, uint8_t uint8_t_, uint8_t module_2"],
    );
    expect(".entry k(.param .f32 drop) {}", Language::Rust, &["drop_2: f32"]);
}

#[test]
fn a_module_name_becomes_an_identifier() {
    let module = Module::parse(".version 8.0 .target sm_80").unwrap();
    for (name, prefix) in [("3d.sm-80 */", "ptx_3d_sm_80"), ("é", "ptx")] {
        let source = Bindings::new(&module, name).generate(Language::C).unwrap();
        assert!(source.contains(&format!("CUresult {prefix}_load(")), "{source}");
    }
}

#[test]
fn a_placeholder_keeps_its_name_unless_that_is_taken() {
    let kernels = ["scale", "_attention", "abs", "int2", "read", "main", "m_launch_scale"];
    let kernels: String = kernels.map(|name| format!(".visible .entry {name}() {{}}")).concat();
    let placeholders =
        ["scale", "_attention", "m_abs", "m_int2", "m_read", "m_main", "m_m_launch_scale"];
    let pieces = placeholders.map(|name| format!("extern \"C\" __global__ void {name}()"));
    expect(&kernels, Language::Cuda, &pieces.each_ref().map(String::as_str));
}

#[test]
fn only_the_programmers_variables_of_this_module_are_bound() {
    let variables = ".visible .global .u8 a; .extern .global .u8 b; .global .u8 c; .visible .shared .u8 d;
                     .common .global .u8 e; .common .global .u8 e; .visible .const .u8 f<2>; .visible .global .texref g;
                     .global .b8 $str[2], __unnamed_1[2], _ZN6thrust3seqE[1], _ZZ1fvE4once[4], huge<999>;
                     .const .u32 _ZN11_INTERNAL_a2ns1hE;";
    let source = generate(variables, Language::C);
    let bound: Vec<_> =
        source.split("m_get_").skip(1).filter_map(|it| it.split('(').next()).collect();
    assert_eq!(bound, ["a", "c", "e", "f0", "f1", "ns_h"]);
}

#[test]
fn only_a_kernel_that_syncs_its_grid_is_launched_cooperatively() {
    let is_cooperative = |body: &str| {
        let text = format!(
            ".extern .func cudaCGSynchronize(); .func count() {{ trap; bar.sync 0; red.add.u32 [0], 1; call count; }}
             .entry k() {{ .reg .b32 x; {body} }}"
        );
        generate(&text, Language::Rust).contains("launch_cooperative(")
    };
    assert!(is_cooperative("mov.u32 x, %envreg1; call count;"));
    assert!(is_cooperative("call cudaCGSynchronize;"));
    let pointer = "mov.u32 x, %envreg1; .reg .b64 f; mov.u64 f, count;";
    assert!(is_cooperative(&format!("{pointer} p: .callprototype _ (); call f, p;")));
    assert!(!is_cooperative(pointer));
    assert!(!is_cooperative("call count;"));
    assert!(
        !is_cooperative("mov.u32 x, %envreg1; bar.sync 0; red.add.u32 [0], 1;"),
        "a debug build"
    );
    assert!(!is_cooperative("mov.u32 x, %envreg1; mov.u32 x, %envreg4; call count;"), "OpenCL");
}

#[test]
fn dynamic_shared_memory_is_found_through_calls() {
    let text = ".extern .shared .b8 s[]; .func f() { st.shared.u8 [s], 0; } .entry a() { call f; } .entry b() {}";
    expect(text, Language::C, &["Launches `a`. // It uses dynamic shared", "Launches `b`. static"]);
}

#[test]
fn what_cannot_be_expressed_is_refused_at_its_place() {
    assert_eq!(
        refusal(".entry k(.param .texref t) {}", Language::Rust),
        "4:25: `k` cannot be bound: `t` is a texture, sampler or surface reference, which has no bytes to pass"
    );
    for (declaration, reason) in [
        (".entry k(.param .b8 a[40000]) {}", "than any launch allows"),
        (".entry k(.param .align 3 .b8 a[4]) {}", "no power of two"),
        (".visible .global .u64 x[0x4000000000000000];", "larger than any memory"),
        (".visible .global .u8 x<4000000000>;", "more than 256 variables"),
        (".visible .func f(.reg .pred p) {}", "a predicate"),
        (".visible .func f(.param .b8 rest[]) {}", "no stated length"),
        (".visible .func (.reg .u32 a, .reg .u32 b) f() {}", "more than one value"),
        (".entry k( {}", "expected"),
    ] {
        let message = refusal(declaration, Language::Cuda);
        assert!(message.contains(reason), "{message}");
    }
    assert!(try_generate(".visible .func f(.reg .pred p) {}", Language::C).is_ok());
}

#[test]
fn a_skipped_kernel_is_not_in_the_way() {
    let module =
        Module::parse(".version 8.0 .target sm_80 .entry _Z1av(.param .texref t) {} .entry b() {}")
            .unwrap();
    let source = Bindings::new(&module, "m").skip(["a"]).generate(Language::C).unwrap();
    assert!(source.contains("m_launch_b(") && !source.contains("m_launch_a("));
}

#[test]
fn the_embedded_text_is_escaped_and_has_no_mark_or_nul() {
    let module =
        Module::parse(*b"\xEF\xBB\xBF.version 8.0\r\n.target sm_80 // \xE91 \"\\??/\0\0").unwrap();
    let generate = |language| Bindings::new(&module, "m").generate(language).unwrap();
    assert!(generate(Language::C).contains(
        r#"".version 8.0\r\n"
        ".target sm_80 // \3511 \"\\\?\?/";"#
    ));
    assert!(
        generate(Language::Rust)
            .ends_with("c\".version 8.0\\r\n.target sm_80 // \\xe91 \\\"\\\\??/\";\n")
    );
}

#[test]
fn a_build_says_what_stops_it() {
    let module = Module::parse(".version 8.0 .target sm_80").unwrap();
    let nvcc = Nvcc { program: "no/such/nvcc".into(), ..Nvcc::default() };
    let bindings = [Bindings::new(&module, "a-b"), Bindings::new(&module, "a.b")];
    assert!(matches!(nvcc.link(&bindings, &[], "app".as_ref()), Err(BuildError::SameName(_))));
    let message = nvcc.compile(&bindings[0]).unwrap_err().to_string();
    assert!(message.starts_with("cannot run `no/such/nvcc`"), "{message}");
}
