//! The wording of diagnostics, and that a report does not depend on how it is made.

use ptxkit::{
    Code, Module,
    check::{Checker, Origins},
};

use super::{expand, summary};

fn said(short: &str) -> Vec<String> {
    let text = expand(short);
    let report = Checker::new().check_source(text.as_bytes());
    report.diagnostics().iter().map(|it| summary(text.as_bytes(), it)).collect()
}

#[test]
fn an_undeclared_name_gets_the_likely_cause() {
    assert_eq!(
        said(
            ".func scale() {} K{ call sacle; .reg .b32 count; mov.b32 %r4, cuont; mov.b32 count, %laneidd; { .reg .b32 i; } not.b32 i, 1; }"
        ),
        [
            "[sacle] `sacle` is not declared | help: did you mean `scale`?",
            "[%r4] `%r4` is not declared | [%r] this range ends at `%r3` | help: declare it as `%r<5>`",
            "[cuont] `cuont` is not declared | help: did you mean `count`?",
            "[%laneidd] `%laneidd` is not declared | help: did you mean `%laneid`?",
            "[i] `i` is not declared | [i] this one is seen only inside its block",
        ]
    );
}

#[test]
fn a_mismatch_shows_both_sides() {
    assert_eq!(
        said(".func f(.param .b8 a[8]) {} K{ .param .b8 p[12]; call f, (p); }"),
        [
            "[p] `p` is an array of `.b8` with 12 bytes, but the signature has an array of `.b8` with 8 bytes \
          | [.param .b8 a[8]] declared here"
        ]
    );
}

#[test]
fn the_first_gate_names_the_version_that_passes_all() {
    assert_eq!(
        said("7.8 sm_90: K{ mov.u64 %rd1, %current_graph_exec; .reg .b128 q; }"),
        [
            "[%current_graph_exec] `%current_graph_exec` needs `.version 8.0` or later, but the version is 7.8 \
             | [7.8] version set here | help: `.version 8.3` has all that the module uses | fix: 7.8 -> 8.3",
            "[.b128] `.b128` needs `.version 8.3` or later, but the version is 7.8 | [7.8] version set here",
        ]
    );
}

#[test]
fn a_broken_declaration_is_one_error_and_hides_no_other() {
    let report =
        Module::parse_tolerant(expand("K{\n.reg .b33 x;\nmov.b32 x, 1;\nadd.b64 %rd1;\n}")).check();
    let lines = report.diagnostics().iter().map(|it| it.code == Code::Syntax);
    assert_eq!(lines.collect::<Vec<_>>(), [true, false]);
}

#[test]
fn a_loc_holds_to_the_end_of_its_function() {
    let text = expand(".file 2 \"a.cu\" .func f() { brkpt; .loc 2 7 0 trap; } K{ exit; }");
    let origins = Origins::new(text.as_bytes());
    let at = |word| origins.at(text.find(word).unwrap() as u32).map(|origin| origin.to_string());
    assert_eq!([at("brkpt"), at("trap"), at("exit")], [None, Some("a.cu:7".into()), None]);
}

#[test]
fn deep_blocks_need_no_stack() {
    let text = expand(&format!(
        "K{{ {} bra L; {} L: ret; }}",
        "{ .reg .b32 x; ".repeat(1500),
        "}".repeat(1500)
    ));
    let check = move || Checker::new().check_source(text.as_bytes()).is_valid();
    assert!(
        std::thread::Builder::new().stack_size(256 << 10).spawn(check).unwrap().join().unwrap()
    );
}

#[test]
fn a_huge_list_of_targets_is_refused_at_once() {
    let report = Module::parse(expand("K{ T: .branchtargets L<4000000000>; }")).unwrap().check();
    assert_eq!(report.diagnostics()[0].code, Code::Limit);
}

#[cfg(feature = "parallel")]
#[test]
fn threads_give_the_same_report() {
    let function = |index: usize| {
        let odd = ["mov.b32 nope, 1;", "mov.u32 x, %clusterid.x;", "tanh.approx.f32 x, x;"]
            .get(index % 97);
        format!(
            ".func f{index}() {{ .reg .b32 x; {} {} }}\n",
            "not.b32 x, x;\n".repeat(40),
            odd.unwrap_or(&"")
        )
    };
    let text = expand(&format!("6.0 sm_70: {}", (1..1000).map(function).collect::<String>()));
    let [one, four] = [1, 4].map(|threads| {
        Checker::new().threads(threads.try_into().unwrap()).check_source(text.as_bytes())
    });
    assert_eq!(one.diagnostics().len(), 32);
    assert_eq!(one.diagnostics(), four.diagnostics());
    assert_eq!(one.requirements().reasons(), four.requirements().reasons());
}

#[cfg(feature = "parallel")]
#[test]
fn threads_cut_a_module_only_between_functions() {
    let padding = format!("//{}\n", "-".repeat(1_400_000));
    for (before, after, error_count) in [
        (".func a() {", "b() { call a; call c; }", 1),
        (".func a() { {", "b(); } .func b() {}", 0),
        (".func a() { /*", "*/ }", 0),
        (".pragma \"", "\";", 1),
        (".global .u8 a[] = { 1", "b() {}", 1),
        (".section .debug_info {", "b() {}", 0),
        (".func a() { ret", "b() {}", 1),
    ] {
        let text =
            expand(&format!("{before}{padding}//{}\n}}\n.func {after}\n{padding}", "-".repeat(99)));
        let [one, two] = [1, 2].map(|threads| {
            Checker::new().threads(threads.try_into().unwrap()).check_source(text.as_bytes())
        });
        assert_eq!(one.diagnostics(), two.diagnostics(), "{before}");
        assert_eq!(one.diagnostics().len(), error_count, "{before}");
    }
}

#[test]
fn every_byte_that_does_not_fit_is_found_in_a_long_section() {
    let line = |number: u32| match number % 7 {
        0 => format!(".b32 {}\n.b8 {number}\n", number * 999),
        1 => format!(".b16 {number},{number}\n.b8 {number}\n"),
        2 => format!(".b8 1,{number},2\n"),
        _ => format!(".b8 {number}\n"),
    };
    let said =
        said(&format!(".section .debug_info {{\n{}}}", (0..1200).map(line).collect::<String>()));
    assert_eq!(
        said,
        Vec::from_iter((256..1200).map(|it| format!("[{it}] {it} does not fit in `.b8`")))
    );
}

#[test]
fn a_directive_that_is_too_new_is_named_without_its_label() {
    let said = said("4.0 sm_30: .entry k { my_jump_table: .branchtargets A; A: ret; }");
    assert!(said[0].starts_with("[.branchtargets] `.branchtargets` needs"), "{said:?}");
}
