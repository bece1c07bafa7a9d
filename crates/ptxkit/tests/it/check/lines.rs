//! Each line of `tests/check/*.txt` is `ok` or a code, and then a module in which backticks mark the place.

use std::{collections::BTreeSet, fs, path::Path};

use ptxkit::{Code, Module, Span, check::Checker};

use super::expand;

/// Each case's place in its file, its verdict and its marked text.
fn cases() -> Vec<(String, String, String)> {
    let mut cases = Vec::new();
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/check")).unwrap() {
        let path = entry.unwrap().path();
        for (line, number) in fs::read_to_string(&path).unwrap().lines().zip(1..) {
            if let Some((verdict, short)) = line.split_once(' ').filter(|_| !line.starts_with('#'))
            {
                cases.push((
                    format!("{}:{number}", path.display()),
                    verdict.into(),
                    expand(short.trim()),
                ));
            }
        }
    }
    cases
}

#[test]
fn each_line_gets_its_one_diagnostic() {
    let mut failures = Vec::new();
    for (place, verdict, marked) in cases() {
        let span = marked
            .find('`')
            .zip(marked.rfind('`'))
            .map(|(start, end)| Span::new(start as u32, end as u32 - 1));
        let wanted = Vec::from_iter(span.map(|span| (verdict.as_str(), span)));
        assert_eq!(verdict == "ok", wanted.is_empty(), "{place}");

        let module = Module::parse_tolerant(marked.replace('`', ""));
        let diagnostics = module.check().into_diagnostics();
        if !diagnostics.iter().map(|it| (it.code.name(), it.span)).eq(wanted) {
            failures.push(format!("{place}: {diagnostics:?}"));
        }
        assert_eq!(
            Checker::new().check_source(module.source()).diagnostics(),
            diagnostics,
            "{place}"
        );
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn each_code_of_the_language_has_a_line() {
    let tested: BTreeSet<_> = cases().into_iter().map(|(_, verdict, _)| verdict).collect();
    let codes = Code::ALL
        .iter()
        .filter(|code| (Code::UndeclaredName..=Code::SharedForTarget).contains(code));
    let untested: Vec<_> = codes.filter(|code| !tested.contains(code.name())).collect();
    assert!(untested.is_empty(), "{untested:?}");
}

#[test]
fn damaged_lines_get_one_report_from_text_and_from_a_tree() {
    let (mut rng, cases) = (fastrand::Rng::with_seed(4), cases());
    let texts: Vec<String> =
        cases.into_iter().map(|(.., marked)| marked.replace('`', "")).collect();
    let words: Vec<&str> = texts.iter().flat_map(|text| text.split_whitespace()).collect();
    for _ in 0..3000 {
        let mut parts: Vec<&str> = texts[rng.usize(..texts.len())].split_whitespace().collect();
        let start = rng.usize(..parts.len());
        parts.splice(
            start..start + rng.usize(..2),
            rng.bool().then(|| words[rng.usize(..words.len())]),
        );
        let module = Module::parse_tolerant(parts.join(" "));
        let report = module.check();
        assert_eq!(
            Checker::new().check_source(module.source()).diagnostics(),
            report.diagnostics(),
            "{parts:?}"
        );
        assert!(
            ptxkit::Analysis::new(&module).errors().is_empty() || !report.is_valid(),
            "{parts:?}"
        );
    }
}
