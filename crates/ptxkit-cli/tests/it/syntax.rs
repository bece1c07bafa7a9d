//! `check --syntax-only`, `fmt`, `info` and `tree` on one module.

use serde_json::json;
use snapbox::{assert_data_eq, str};

use crate::{MISSING_SEMICOLON, SAXPY, command, finish, ptxkit};

#[test]
fn an_error_shows_its_line_and_its_fix() {
    let outcome = ptxkit(&["check", "--syntax-only", "-"], MISSING_SEMICOLON);
    assert_eq!(outcome.status, 1);
    assert_data_eq!(
        outcome.stdout,
        str![[r#"
error[syntax]: expected `;`, found `ret`
 --> -:6:2
  |
5 |     mov.u32 a, 0
  |                 - the statement needs a `;` here
6 |     ret;
  |     ^^^
  |
help: write this
  |
5 |     mov.u32 a, 0;
  |                 +


"#]]
    );
}

#[test]
fn json_has_a_line_for_a_valid_file_too() {
    let outcome = ptxkit(&["check", "--syntax-only", "--format", "json", "-"], SAXPY);
    assert_eq!(
        (outcome.status, outcome.json()),
        (0, json!({"file": "-", "valid": true, "diagnostics": []}))
    );
}

#[test]
fn colour_follows_the_environment() {
    let has_colour = |variables: &[&str]| {
        let mut command = command(".".as_ref(), &["check", "-"]);
        finish(command.envs(variables.iter().map(|name| (name, "1"))), MISSING_SEMICOLON)
            .stdout
            .contains('\x1B')
    };
    assert_eq!(
        [
            has_colour(&[]),
            has_colour(&["CLICOLOR_FORCE"]),
            has_colour(&["CLICOLOR_FORCE", "NO_COLOR"])
        ],
        [false, true, false]
    );
}

#[test]
fn control_characters_are_not_echoed() {
    let text = ".version 8.0 .target sm_80 .pragma \"\x1B[2J\u{9B}\"; ";
    for arguments in
        [&["check"][..], &["check", "--format", "json"], &["check", "--format", "short"], &["fmt"]]
    {
        let outcome = ptxkit(&[arguments, &["-"]].concat(), format!("{text} \x1B[2J /* \x07 */"));
        assert_eq!(outcome.status, 1);
        assert!(
            !(outcome.stdout + &outcome.stderr).contains(['\x1B', '\x07', '\u{9B}']),
            "{arguments:?}"
        );
    }
    for format in ["text", "json"] {
        assert!(
            !ptxkit(&["tree", "--format", format, "-"], text).stdout.contains(['\x1B', '\u{9B}'])
        );
    }
}

#[test]
fn fmt_removes_a_byte_order_mark_and_final_nuls() {
    assert_eq!(
        ptxkit(&["fmt", "-"], format!("\u{FEFF}{}\0", SAXPY.replace("    ", "\t"))).stdout,
        SAXPY
    );
}

#[test]
fn other_commands_put_syntax_errors_on_standard_error() {
    for name in ["fmt", "info", "tree"] {
        let outcome = ptxkit(&[name, "-"], MISSING_SEMICOLON);
        assert_eq!((outcome.status, outcome.stdout.as_str()), (1, ""));
        assert!(outcome.stderr.starts_with("error[syntax]: expected `;`, found `ret`"));
    }
}

#[test]
fn info_demangles_names() {
    let text = ".version 8.0 .target sm_80 .entry _Z5scalePf(.param .u64 p) { ret; } .func _ZN4demo3add17h0123456789abcdefE { ret; }";
    let info = ptxkit(&["info", "--format", "json", "-"], text).json();
    assert_eq!(
        (&info["version"], &info["target"], &info["instructions"]),
        (&json!("8.0"), &json!("sm_80"), &json!(2))
    );
    assert_eq!(
        [&info["functions"][0]["demangled"], &info["functions"][1]["demangled"]],
        ["scale(float*)", "demo::add"]
    );
    assert!(ptxkit(&["info", "-"], text).stdout.contains(".entry scale(float*)"));
}

#[test]
fn tree_nests_in_text_and_in_json() {
    let text = ".entry k {\n  st.u8 [a+1], 2;\n}";
    assert_data_eq!(
        ptxkit(&["tree", "-"], text).stdout,
        str![[r#"
entry k @1:1
  block @1:10
    instruction st.u8 @2:3
      opcode st @2:3
      modifier .u8 @2:5
      address @2:9
        name a @2:10
        literal 1 @2:12
      literal 2 @2:16

"#]]
    );
    let tree = ptxkit(&["tree", "--format", "json", "-"], text).json();
    let offset = &tree["children"][0]["children"][0]["children"][0]["children"][2]["children"][1];
    assert_eq!(
        *offset,
        json!({"kind": "literal", "start": 22, "end": 23, "line": 2, "column": 12, "text": "1", "children": []})
    );
}

#[test]
fn the_manual_and_completions_name_the_commands() {
    assert!(ptxkit(&["man"], "").stdout.contains("ptxkit\\-check"));
    assert!(ptxkit(&["completions", "bash"], "").stdout.contains("--syntax-only"));
}
