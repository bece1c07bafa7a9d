//! `retarget`, `strip`, `slice`, `cfg` and `diff`.

use serde_json::json;

use crate::{MISSING_SEMICOLON, SAXPY, folder, ptxkit, ptxkit_in};

const HEADER: &str = ".version 8.0\n.target sm_80\n.address_size 64\n";
const COUNT: &str = ".entry _Z5countv()\n{\n\t.reg .pred p;\n\t.reg .s64 i;\n\t.shared .u64 total;\n\tmov.s64 i, 0;\n\
    next:\n\tadd.s64 i, i, 1;\n\tsetp.lt.s64 p, i, 9;\n\t@p bra next;\n\tst.shared.s64 [total], i;\n\tret;\n}\n";

#[test]
fn a_module_that_does_not_parse_is_a_finding_and_gives_no_output() {
    for arguments in [&["strip", "-"][..], &["slice", "-", "--keep", "k"], &["cfg", "-"]] {
        let outcome = ptxkit(arguments, MISSING_SEMICOLON);
        assert_eq!((outcome.status, outcome.stdout.as_str()), (1, ""));
        assert!(outcome.stderr.contains("-:6:2"), "{}", outcome.stderr);
    }
}

#[test]
fn strip_can_replace_its_input() {
    let folder = folder(&[("a.ptx", &format!("{HEADER}.file 1 \"a.cu\"\n{COUNT}"))]);
    assert_eq!(ptxkit_in(&folder, &["strip", "a.ptx", "-o", "a.ptx"]).status, 0);
    assert_eq!(
        std::fs::read_to_string(folder.path().join("a.ptx")).unwrap(),
        format!("{HEADER}{COUNT}")
    );
}

#[test]
fn slice_takes_source_names_and_suggests_one() {
    let source = format!("{HEADER}.entry other() {{}}\n{COUNT}");
    assert_eq!(
        ptxkit(&["slice", "-", "--keep", "count"], &source).stdout,
        format!("{HEADER}{COUNT}")
    );
    assert_eq!(ptxkit(&["slice", "-", "--keep", "count()", "other"], &source).stdout, source);
    let outcome = ptxkit(&["slice", "-", "--keep", "cuont"], &source);
    assert_eq!(
        (outcome.status, outcome.stderr.as_str()),
        (2, "error: the module defines no `cuont`; did you mean `count`?\n")
    );
}

#[test]
fn cfg_has_three_formats() {
    let source = format!("{HEADER}.entry other() {{}}\n{COUNT}");
    assert!(ptxkit(&["cfg", "-"], &source).stdout.contains("f1_b1 -> f1_b1 [label=\"p\""));
    let graph = &ptxkit(&["cfg", "-", "--function", "count", "--format", "json"], &source).json()["functions"]
        [0];
    assert_eq!(graph["loops"], json!([{"header": 1, "latches": [1], "parent": null, "depth": 1}]));
    assert_eq!(graph["blocks"][1]["successors"], json!([1, 2]));
    assert_eq!(graph["blocks"][1]["instructions"][2], json!({"line": 14, "text": "@p bra next;"}));

    let folder = folder(&[("a.ptx", &source)]);
    assert_eq!(ptxkit_in(&folder, &["cfg", "a.ptx", "-o", "a.svg"]).status, 0);
    let svg = std::fs::read_to_string(folder.path().join("a.svg")).unwrap();
    assert!(svg.starts_with("<svg ") && svg.contains(">B1 next (loop header)<"), "{svg}");
}

#[test]
fn diff_fails_only_on_a_difference() {
    let changed = COUNT.replace("i, 9", "i, 8");
    let folder = folder(&[
        ("old.ptx", COUNT),
        ("same.ptx", &COUNT.replace("next", "again")),
        ("new.ptx", &changed),
    ]);
    let same = ptxkit_in(&folder, &["diff", "old.ptx", "same.ptx"]);
    assert_eq!((same.status, same.stdout.as_str()), (0, ""));
    let different = ptxkit_in(&folder, &["diff", "old.ptx", "new.ptx"]);
    assert_eq!(different.status, 1);
    assert!(different.stdout.starts_with("changed function _Z5countv (count())\n"));
    let lines = &ptxkit_in(&folder, &["diff", "old.ptx", "new.ptx", "--format", "json"]).json()["differences"]
        [0]["hunks"][0];
    assert_eq!(lines[3], json!({"old_line": null, "new_line": 9, "text": "setp.lt.s64 p, i, 8;"}));
}

#[test]
fn info_says_what_a_kernel_uses() {
    let kernel = &ptxkit(&["info", "-", "--format", "json"], COUNT).json()["functions"][0];
    let fields = ["shared_bytes", "local_bytes", "peak_live_registers", "peak_live_predicates"];
    assert_eq!(fields.map(|field| kernel[field].as_u64().unwrap()), [8, 0, 2, 1]);
    assert_eq!(kernel["opcodes"]["setp"], 1);
}

#[test]
fn retarget_writes_a_valid_module_or_nothing() {
    let raised = ptxkit(&["retarget", "-", "--target", "sm_90"], SAXPY);
    assert_eq!(raised.stdout, SAXPY.replace("7.0", "7.8").replace("sm_70", "sm_90"));
    let refused = ptxkit(&["retarget", "-", "--ptx-version", "5.0"], SAXPY);
    assert_eq!((refused.status, refused.stdout.as_str()), (1, ""));
    assert!(refused.stderr.contains("-:3:9"), "{}", refused.stderr);
    assert_eq!(ptxkit(&["retarget", "-"], SAXPY).status, 2);
}

#[test]
fn slice_shows_a_usage_that_works() {
    let outcome = ptxkit(&["slice", "--keep", "saxpy", "k.ptx"], "");
    assert_eq!(outcome.status, 2);
    assert!(outcome.stderr.contains("<FILE> --keep <NAME>..."), "{}", outcome.stderr);
}
