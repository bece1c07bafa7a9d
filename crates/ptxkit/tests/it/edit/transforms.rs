//! `strip`, `slice` and `retarget`.

use ptxkit::{
    Module, Target, Version,
    edit::{self, VersionChoice},
};

use super::{HEADER, assert_valid, text};

fn stripped(source: &str) -> String {
    text(&edit::strip(&Module::parse(source).unwrap()).unwrap().apply().unwrap())
}

/// The slice of a valid module, without its header; or the error.
fn sliced(items: &str, keep: &[&str]) -> String {
    let module = Module::parse(format!("{HEADER}{items}")).unwrap();
    assert_valid(&module);
    match edit::slice(&module, keep).map(|edits| edits.apply().unwrap()) {
        Ok(slice) => {
            assert_valid(&slice);
            text(&slice).replace(HEADER, "")
        }
        Err(error) => error.to_string(),
    }
}

#[test]
fn a_removed_comment_goes_whole_but_for_the_nuls_that_end_the_file() {
    let text = format!("{HEADER}.entry a {{}} // x\0y\n.entry b {{}}\n.entry c {{}} // z\0\0");
    let module = Module::parse(text).unwrap();
    let slice = edit::slice(&module, &["b"]).unwrap().into_source().unwrap();
    assert_eq!(slice, format!("{HEADER}.entry b {{}}\n").as_bytes());
}

#[test]
fn strip_removes_debug_information_and_nothing_else() {
    let source = "\u{FEFF}.version 8.0\r\n.target debug, sm_80\r\n.file 1 \"a}.cu\"\r\n.entry k { // .loc 1 1 1\r\n\
        \t.local .b8 x;\r\n\t.loc 1 2 3 // a.cu:2:3\r\nL:\t.loc 1 3 3 .pragma \".loc\";\r\n}\r\n\
        .section .debug_str {\r\n.b8 1 // }\r\n}\r\n@@DWARF .byte 1\r\n\0";
    assert_eq!(
        stripped(source),
        ".version 8.0\r\n.target sm_80\r\n.entry k { // .loc 1 1 1\r\n\t.local .b8 x;\r\nL:\t .pragma \".loc\";\r\n}\r\n"
    );
    assert_eq!(stripped(".target sm_80\n.target debug\n"), ".target sm_80\n");
}

#[test]
fn an_edit_that_leaves_nothing_is_an_error() {
    let module = Module::parse(".file 1 \"a.cu\"").unwrap();
    assert!(
        edit::strip(&module).unwrap().apply().unwrap_err().to_string().contains("holds no PTX")
    );
}

#[test]
fn a_module_that_did_not_parse_is_refused() {
    let module = Module::parse_tolerant(".entry k { call f }");
    assert!(edit::strip(&module).is_err() && edit::slice(&module, &["k"]).is_err());
}

#[test]
fn a_slice_follows_calls_tables_and_aliases() {
    let kept = [
        ".func real() {}",
        ".func alias();",
        ".alias alias, real;",
        ".func listed() {}",
        ".func in_table();",
        ".global .u8 data;",
        ".global .u64 pointer = generic(data) + 1, table[1] = {in_table};",
        ".func in_table() { .reg .b64 a; ld.global.u64 a, [pointer]; }",
        ".entry k() { .reg .b64 a, other; mov.u64 other, table; c: .calltargets listed; call a, c; call alias; }",
    ];
    let dropped = ".func other();\n.func unused();\n.func other() { call real; }\n.alias unused, other;\n.global .u64 v = other;\n";
    let lines = |lines: &[&str]| lines.join("\n") + "\n";
    assert_eq!(
        sliced(&format!("{}{dropped}{}", lines(&kept[..4]), lines(&kept[4..])), &["k"]),
        lines(&kept)
    );
}

#[test]
fn a_slice_follows_a_chain_of_any_length() {
    let links = (1..9).map(|index| format!(".func f{index}() {{ call f{}; }}\n", index - 1));
    let chain: Vec<_> = [".func f0() {}\n".to_owned()].into_iter().chain(links).collect();
    for last in 0..chain.len() {
        assert_eq!(sliced(&chain.concat(), &[&format!("f{last}")]), chain[..=last].concat());
    }
}

#[test]
fn a_slice_drops_what_a_body_says_of_a_dropped_function() {
    assert_eq!(
        sliced(".entry a {\n.func f;\nret; }\n.func f { ret; }\n", &["a"]),
        ".entry a {\nret; }\n"
    );
    let alias =
        ".visible .func g() { ret; }\n.visible .func h();\n.entry a {\n.alias h, g;\nret; }\n";
    assert_eq!(sliced(alias, &["a"]), ".entry a {\nret; }\n");
}

#[test]
fn a_slice_splits_a_declaration() {
    assert_eq!(sliced(".global .u8 a = 1, b, c[2] = {1, 2}, d;", &["b"]), ".global .u8 b;");
}

#[test]
fn a_dropped_function_takes_only_its_own_comments() {
    let source = "// Licence\n\n// .globl a\n/* more */\n.entry a() {} // end\n\n// .globl b\n.entry b() {} // stays\n.entry c() {}\n";
    assert_eq!(sliced(source, &["b"]), "// Licence\n\n// .globl b\n.entry b() {} // stays\n");
}

#[test]
fn a_prototype_outlives_the_body_that_held_it() {
    let source = ".entry a() { .extern .func f(); }\n.entry b() { call f; }\n";
    assert_eq!(sliced(source, &["b"]), ".extern .func f();\n.entry b() { call f; }\n");
}

#[test]
fn debug_sections_lose_the_addresses_of_what_is_dropped() {
    let section =
        ".section .debug_info { .b64 A .b32 B-A .b64 B .b64 g+4 .b32 .debug_info .b8 1, 2 }";
    assert_eq!(
        sliced(
            &format!(".global .u8 g;\n.entry a() {{ A: }}\n.entry b() {{ B: }}\n{section}"),
            &["b"]
        ),
        ".entry b() { B: }\n.section .debug_info { .b64 0 .b32 0 .b64 B .b64 0 .b32 .debug_info .b8 1, 2 }"
    );
    assert_eq!(
        sliced(".entry a() { %A: }\n.entry b() {}\n.section .debug_info { .b64%A.b8 1 }", &["b"]),
        ".entry b() {}\n.section .debug_info { .b64 0 .b8 1 }"
    );
}

#[test]
fn an_unknown_name_gets_the_nearest() {
    let source = ".entry softmax_forward() {}";
    assert_eq!(
        sliced(source, &["sofmax_forward"]),
        "the module defines no `sofmax_forward`; did you mean `softmax_forward`?"
    );
    assert!(sliced(source, &["forward"]).ends_with("did you mean `softmax_forward`?"));
    assert_eq!(sliced(source, &["gemm"]), "the module defines no `gemm`");
}

#[test]
#[cfg(feature = "demangle")]
fn source_names_select_overloads() {
    let (float, int) = (".entry _ZN2ns5scaleEPf() {}\n", ".entry _ZN2ns5scaleEPi() {}\n");
    let source = format!("{float}{int}.entry other() {{}}\n");
    assert_eq!(sliced(&source, &["ns::scale(int*)"]), int);
    assert_eq!(sliced(&source, &["scale"]), format!("{float}{int}"));
    assert!(sliced(&source, &["scael"]).ends_with("did you mean `scale`?"));
}

const TANH: &str = ".entry k() {\n.reg .f32 x;\ntanh.approx.f32 x, x;\n}";

/// The new header of a kernel that needs 7.0 and `sm_75`; or the error.
fn retargeted(header: &str, target: Option<Target>, version: VersionChoice) -> String {
    let module = Module::parse(format!("{header}\n{TANH}")).unwrap();
    let result = edit::retarget(&module, target, version).and_then(|edits| edits.apply());
    let from_text = edit::retarget_source(module.source(), Default::default(), target, version);
    assert_eq!(from_text.as_deref().ok(), result.as_ref().ok().map(Module::source));
    match result {
        Ok(module) => {
            assert_valid(&module);
            text(&module).strip_suffix(TANH).unwrap().trim_end().to_owned()
        }
        Err(error) => error.to_string(),
    }
}

#[test]
fn retarget_changes_only_what_it_must() {
    use {Target::*, VersionChoice::*};
    for (header, target, version, expected) in [
        (
            ".version 8.0 // sm_80\n.target  compute_80",
            None,
            Lowest,
            ".version 7.0 // sm_80\n.target  compute_80",
        ),
        (
            ".version 8.0\n.target sm_80, texmode_unified",
            Some(Sm75),
            KeepOrRaise,
            ".version 8.0\n.target sm_75, texmode_unified",
        ),
        (".version 7.0\n.target sm_80", Some(Sm90), KeepOrRaise, ".version 7.8\n.target sm_90"),
        (
            ".version 6.0\n.target sm_70",
            Some(Sm80),
            Exactly(Version::new(8, 2)),
            ".version 8.2\n.target sm_80",
        ),
        (".version 9.9\n.target sm_999", Some(Sm80), Lowest, ".version 7.0\n.target sm_80"),
        ("\u{FEFF}.version 8.0", Some(Sm80), KeepOrRaise, ".version 8.0\n.target sm_80"),
        (
            ".address_size 64",
            Some(Sm86),
            KeepOrRaise,
            ".version 7.1\n.target sm_86\n.address_size 64",
        ),
    ] {
        assert_eq!(retargeted(header, target, version), expected);
    }
}

#[test]
fn retarget_names_the_line_that_stands_in_the_way() {
    let (header, old) = (".version 8.0\n.target sm_80", VersionChoice::Exactly(Version::new(6, 5)));
    for (header, target, version, start) in [
        (header, Some(Target::Sm70), VersionChoice::Lowest, "5:1: `tanh"),
        (header, Some(Target::Sm75), old, "5:1: `tanh"),
        (".version 8.0\n.target sm_80, debgu", None, VersionChoice::Lowest, "2:16: `debgu`"),
        (".version 8.0\n.target sm_5, sm_80", None, VersionChoice::Lowest, "2:9: `sm_5`"),
        (header, None, old, "2:9: `sm_80`"),
        ("", Some(Target::Sm70), VersionChoice::Lowest, "4:1: `tanh"),
        ("", None, VersionChoice::Lowest, "1:1: the module names no known target"),
        (
            ".version 8.0\n.target sm_80\n.global .u64 v = missing;",
            None,
            VersionChoice::Lowest,
            "3:18: ",
        ),
    ] {
        let error = retargeted(header, target, version);
        assert!(error.starts_with(start), "{error}");
    }
}

#[test]
fn every_target_that_stays_counts_for_the_version() {
    let lowest = |header| retargeted(header, None, VersionChoice::Lowest);
    let with_inner = |inner| format!(".version 9.0 .target sm_80 .func f() {{ .target {inner} }}");
    assert_eq!(lowest(".version 9.0 .target sm_90, sm_80"), ".version 7.8 .target sm_90, sm_80");
    let (newer, unknown) = (with_inner("sm_90"), with_inner("sm_25"));
    assert_eq!(lowest(&newer), newer.replace("9.0", "7.8"));
    assert_eq!(lowest(&unknown), "1:48: `sm_25` is not a known target");
}

#[test]
fn a_slice_keeps_the_alignment_of_dynamic_shared_memory() {
    let module = ptxkit::Module::parse(
        ".extern .shared .align 1024 .b8 wide[];  .extern .shared .align 64 .b8 middle[], used[];
         .entry k { st.shared.b8 [used], 1; }  .entry plain {}",
    )
    .unwrap();
    let variables = |name| {
        let sliced = ptxkit::edit::slice(&module, &[name]).unwrap().apply().unwrap();
        Vec::from_iter(sliced.variables().map(|it| it.name().to_string()))
    };
    assert_eq!(variables("k"), ["wide", "used"]);
    assert_eq!(variables("plain"), [""; 0]);
}
