//! The runnable examples.

#[allow(dead_code)]
#[path = "../../../examples/trace_accesses.rs"]
mod trace_accesses;
#[allow(dead_code)]
#[path = "../../../examples/vector_add.rs"]
mod vector_add;

use ptxkit::Module;

use super::{HEADER, assert_valid, text};

#[test]
fn the_built_kernel_is_valid_and_can_be_traced() {
    let module = vector_add::vector_add().unwrap();
    assert_valid(&module);
    let traced = trace_accesses::instrument(&module).unwrap();
    assert_valid(&traced);
    assert_eq!(traced.function("vector_add").unwrap().parameters().count(), 5);
    assert_eq!(text(&traced).matches("atom.").count(), 3);
}

#[test]
fn a_probe_runs_only_with_its_global_access() {
    let body = ".reg .pred p; .reg .b64 a; .shared .b64 s;\nld.b64 a, [s];\nld.shared.b64 a, [a];\n@!p st.b64 [a+8], a;\n";
    let traced = trace_accesses::instrument(
        &Module::parse(format!("{HEADER}.func f() {{\n{body}}}")).unwrap(),
    )
    .unwrap();
    assert_valid(&traced);
    let text = text(&traced).replace("%fresh0_", "%");
    assert!(text.contains("[s];\nld.shared.b64 a, [a];\n@p bra %6;\nmov.u64 %1, a;\nadd.s64 %1, %1, 8;\nisspacep.global %5, %1;\n"), "{text}");
    assert!(text.ends_with("%6:\n@!p st.b64 [a+8], a;\n}"), "{text}");
}
