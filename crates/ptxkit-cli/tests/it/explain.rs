use crate::ptxkit;

#[test]
fn an_instruction_shows_its_forms_and_each_gate_once() {
    let outcome = ptxkit(&["explain", "mbarrier.expect_tx"], "");
    assert_eq!(outcome.status, 0);
    let gates: Vec<_> = outcome.stdout.lines().filter(|it| it.contains("needs version")).collect();
    assert_eq!(
        gates,
        [
            "  - needs version 8.0 on `sm_90` or later",
            "  - with `.multicast::cluster::32b`, needs version 9.4 on family `sm_107f`",
        ]
    );
    assert!(outcome.stdout.contains("\nmbarrier.expect_tx[.relaxed][.<scope>]"));
    assert!(outcome.stdout.contains("  - `.relaxed` needs <scope>\n"));
}

#[test]
fn notes_name_only_the_choices_that_a_form_shows() {
    let all = ptxkit(&["explain", "--format", "json"], "").json();
    for instruction in all["instructions"].as_array().unwrap() {
        let forms = instruction["forms"].as_array().unwrap();
        let text = instruction.to_string();
        let names = text.split('<').filter_map(|rest| Some(rest.split_once('>')?.0));
        for name in names.filter(|name| !name.contains(' ')) {
            let is_shown = forms.iter().any(|form| form["choices"].get(name).is_some());
            assert!(is_shown, "<{name}> in {}", instruction["name"]);
        }
    }
}

#[test]
fn notes_do_not_ask_for_brackets_that_the_form_shows() {
    assert!(!ptxkit(&["explain", "cp.async.bulk"], "").stdout.contains("bracket"));
    assert!(ptxkit(&["explain", "tcgen05.mma"], "").stdout.contains("`.ashift` needs `a` in"));
}

#[test]
fn the_start_of_a_name_lists_instructions() {
    let listed = ptxkit(&["explain", "mbarrier"], "").stdout;
    assert!(listed.lines().count() > 5 && listed.lines().all(|it| it.starts_with("mbarrier.")));
}

#[test]
fn a_code_is_explained() {
    assert!(ptxkit(&["explain", "target-too-old"], "").stdout.starts_with("target-too-old: "));
}

#[test]
fn a_lint_shows_its_guide() {
    for guide in ptxkit::lint::guides().take(1).chain(ptxkit::inline::guides().take(1)) {
        let text = ptxkit(&["explain", guide.code.name()], "").stdout;
        assert!(text.contains("\nWrong:\n") && text.contains("\nRight:\n"), "{text}");
        let code =
            &ptxkit(&["explain", "--format", "json", guide.code.name()], "").json()["codes"][0];
        assert_eq!(code["explanation"], guide.code.explanation());
        assert_eq!([&code["wrong_example"], &code["example"]], [guide.wrong, guide.right]);
    }
}

#[test]
fn a_whole_mnemonic_is_short_and_a_wrong_one_says_why() {
    let load = ptxkit(&["explain", "ld.global.v4.f32"], "").stdout;
    assert!(load.contains("\nld.global.v4.f32\n") && load.lines().count() < 32, "{load}");
    let wrong = ptxkit(&["explain", "redux.sync.add.f32"], "");
    assert_eq!(wrong.status, 1);
    assert!(wrong.stdout.contains("There is no such form: "), "{}", wrong.stdout);
    assert_eq!(ptxkit(&["explain", "barrier.cluster"], "").status, 0);
}

#[test]
fn registers_and_directives_are_explained_and_listed() {
    assert!(ptxkit(&["explain", "%tid.x"], "").stdout.contains("`threadIdx`"));
    assert!(ptxkit(&["explain", "."], "").stdout.lines().any(|it| it.starts_with(".maxntid ")));
    let entries = ptxkit(&["explain", "--format", "json", ".alias"], "").json();
    assert!(entries["directives"][0]["notes"][0].as_str().unwrap().contains("6.3"));
}

#[test]
fn an_unknown_name_gets_the_nearest() {
    let outcome = ptxkit(&["explain", "mbarier.init"], "");
    assert_eq!(outcome.status, 2);
    assert!(outcome.stderr.contains("did you mean `mbarrier.init`?"), "{}", outcome.stderr);
}
