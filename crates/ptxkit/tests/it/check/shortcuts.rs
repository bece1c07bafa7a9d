//! The checker's fast paths change no report.

use fastrand::Rng;
use ptxkit::fast_paths::{FastPath, without};
use ptxkit::{Diagnostic, Module, check::Checker};

const HEADER: &str = ".version 8.0\n.target sm_80\n.address_size 64\n";

fn pick<'a>(random: &mut Rng, words: &[&'a str]) -> &'a str {
    words[random.usize(..words.len())]
}

fn diagnostics(text: &str) -> Vec<Diagnostic> {
    let from_tree = Module::parse_tolerant(text).check().into_diagnostics();
    assert_eq!(Checker::new().check_source(text.as_bytes()).diagnostics(), from_tree);
    for paths in FastPath::ALL.chunks(1).chain([&FastPath::ALL[..]]) {
        let plain = without(paths, || Module::parse_tolerant(text).check().into_diagnostics());
        assert_eq!(plain, from_tree, "without {paths:?}: {text}");
    }
    from_tree
}

/// A right statement, or one that differs from it in a single operand.
fn statement(random: &mut Rng) -> String {
    const RIGHT: [&str; 17] = [
        "add.s32 %r1 , %r2 , 1 ;",
        "add.f32 %f1 , %f2 , 0f3F800000 ;",
        "@ %p1 mov.b32 %r1 , %r9 ;",
        "mov.b64 %rd1 , { %r1 , %r2 } ;",
        "ld.global.v2.u32 { %r1 , %r2 } , [ %rd1 + 4 ] ;",
        "setp.lt.and.s32 %p1 | %p2 , %r1 , 0 , ! %p1 ;",
        "bar.sync 1 ;",
        "cp.async.ca.shared.global [ %r1 ] , [ %rd1 ] , 4 ;",
        "{ mov.b32 %r1 , %r2 ; }",
        "{ .reg .f64 %r<3> ; mov.f64 %r1 , %r2 ; }",
        "{ .reg .pred %r2 ; not.pred %r2 , %p1 ; }",
        "ret ;",
        "mov.u32 %r1 , %tid.x ;",
        "vadd.u32.u32.u32 %r1 , %r1.b0 , %r2 ;",
        "ld.local.u32 %r1 , [ 4 ] ;",
        "tex.2d.v4.f32.f32 { %f1 , %f1 , %f2 , %f2 } , [ %rd1 , { %f1 , %f2 } ] ;",
        ".loc 1 1 1 .loc 1 2 3, function_name .debug_str, inlined_at 1 1 1",
    ];
    const OTHERS: [&str; 17] = [
        "%r1",
        "%r9",
        "%r10",
        "%r09",
        "%r",
        "%f1",
        "%rd1",
        "%p1",
        "%v1",
        "%tid.x",
        "0",
        "3",
        "99",
        "-1",
        "1.5",
        "0f00000000",
        "0d0000000000000000",
    ];
    let mut words: Vec<_> = pick(random, &RIGHT).split(' ').collect();
    let place = random.usize(..words.len());
    if words[place].starts_with(['%', '0', '1', '4'])
        && !words.contains(&".reg")
        && words[0] != ".loc"
    {
        words[place] = pick(random, &OTHERS);
    }
    words.join(" ").replace("@ ", "@").replace("! ", "!") + "\n"
}

/// Instructions that differ only in digits, in functions whose ranges differ in length and in type.
#[test]
fn a_valid_shape_hides_no_error() {
    const SHAPES: [&str; 9] = [
        "add.s32 %r#, %r##, ##;",
        "@%p# mov.b32 %r##, %r#;",
        "add.f32 %f#, %f#, 0f3F8#0000;",
        "mov.b32 %a#x#, %r#;",
        "bar.sync ##;",
        "ld.param.b32 %r#, [p#];",
        "st.global.v4.b32 [%rd#+#], {%r#, %r#, %r#, %r##};",
        "{ .reg .f64 %r#; mov.b32 %r#, %r#; }",
        "{ .reg .b64 %r<#>; mov.b32 %r#, %r#; }",
    ];
    let (mut random, mut errors) = (Rng::with_seed(1), 0);
    for _ in 0..30 {
        let mut text = String::from(HEADER);
        for number in 0..6 {
            let (kind, ty) =
                (pick(&mut random, &["entry", "func"]), pick(&mut random, &["b32", "b32", "b64"]));
            text += &format!(
                ".{kind} f{number}(.param .b32 p1) {{ .reg .{ty} %r<{}>; .reg .f32 %f<#>; .reg .pred %p<#>;
                 .reg .b64 %rd<9>; .reg .b32 %a5x<9>; .reg .b64 %a3x<9>;\n",
                pick(&mut random, &["7", "10", "55", "100"])
            );
            (0..80).for_each(|_| text += &format!("{}\n", pick(&mut random, &SHAPES)));
            text += "}\n";
        }
        let digit = |it| if it == '#' { random.char('1'..='9') } else { it };
        errors += diagnostics(&String::from_iter(text.chars().map(digit))).len();
    }
    assert!(errors > 1000);
}

#[test]
fn a_valid_parameter_hides_no_error() {
    let text = format!(
        "{HEADER}.extern .func f(.param .b32 a, .param .b32 b[]);
         .func g(.param .b32 a, .param .b32 _) {{ }}
         .entry k(.param .align 256 .b8 a[8], .param .u64 .ptr b) {{ }}
         .func h(.param .align 256 .b8 a[8], .param .u64 .ptr b) {{ }}
         .entry l(.param .b8 a[30000]) {{ }}
         .entry m(.param .b8 a[30000], .param .b8 b[30000]) {{ }}"
    );
    let codes =
        Vec::from_iter(diagnostics(&text.replace("8.0", "8.1")).iter().map(|it| it.code.name()));
    assert_eq!(
        codes,
        ["invalid-signature", "invalid-alignment", "invalid-signature", "too-many-parameter-bytes"]
    );
}

#[test]
fn instructions_that_are_passed_over_have_nothing_wrong() {
    let mut random = Rng::with_seed(1);
    let mut text = String::new();
    for index in 0..4 {
        text += &format!("{} f{index}() {{\n", pick(&mut random, &[".entry", ".func"]));
        text += ".reg .b32 %r<10>; .reg .f32 %f<3>; .reg .b64 %rd<3>; .reg .pred %p<3>;\n";
        text += ".reg .v2 .b32 %v<3>;\n";
        text.extend((0..300).map(|_| statement(&mut random)));
        text += "}\n";
    }
    let count = diagnostics(&format!("{HEADER}{text}")).len();
    assert!((60..600).contains(&count), "{count}");
}

#[test]
fn debug_data_that_is_passed_over_has_nothing_wrong() {
    const VALUES: [&str; 22] = [
        "0", "7", "10", "99", "199", "249", "255", "256", "260", "300", "1000", "00", "08", "-1",
        "0x100", "1,2", "255,256", "1,", "top", "top+4", "top-top", "WARP_SZ",
    ];
    let mut random = Rng::with_seed(1);
    for _ in 0..500 {
        let mut text = format!("{HEADER}.section .debug_info {{\ntop:\n");
        for _ in 0..random.usize(1..12) {
            let is_odd = random.u8(..8) == 0;
            let ty = pick(&mut random, &[".b8", ".b8", ".b8", ".b16", ".b32", ".b64"]);
            let value = pick(&mut random, &VALUES[..if is_odd { VALUES.len() } else { 7 }]);
            let ends = [
                "\n", "\n", "\n", "\r\n", "\n\t", "\t//c\n", "\n,1\n", "\n+4\n", "", "\n$L:", " $",
            ];
            let end = pick(&mut random, &ends[..if is_odd { ends.len() } else { 4 }]);
            text += &format!("{ty} {value}{end}");
        }
        text += "}\n// The shortcuts read ahead, and so need text to follow.\n";
        diagnostics(&text);
        let formatted = || ptxkit::print::format(&Module::parse(&*text).ok()?).ok();
        assert_eq!(formatted(), without(&FastPath::ALL, formatted), "{text}");
    }
}

#[test]
fn a_section_that_is_passed_over_at_first_gives_the_same_report() {
    for entries in [".b8 256", "a: .b8 1 a:", ".b8 1,", "a: .b8", "{ }", ".b8 1 // }\n .b16 a"] {
        let text = format!(".version 8.0 .target sm_80 .section .debug_info {{ {entries} }}");
        let report = Checker::new().check_source(text.as_bytes());
        assert!(!report.is_valid(), "{entries}");
        assert_eq!(report.diagnostics(), Module::parse_tolerant(text).check().diagnostics());
    }
}

#[test]
fn an_argument_declared_again_is_judged_again_where_it_may_differ() {
    let (valid, invalid) = ("{ .param .b32 a; }", "{ .param .align 3 .b8 a[4]; }");
    let errors = |text: String| Checker::new().check_source(text.as_bytes()).diagnostics().len();
    assert_eq!(errors(format!("{HEADER}.func f {{ {valid} {valid} {invalid} {invalid} }}")), 2);
    // Before ISA 1.4, only a kernel's body has `.param`.
    let old = ".version 1.3 .target sm_10";
    assert_eq!(errors(format!("{old} .entry k {{ {valid} }} .func f {{ {valid} }}")), 1);
}
