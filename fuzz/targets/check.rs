//! Checking never panics, its two ways in agree, and its diagnostics are fit to show.

#![no_main]

use ptxkit::{Analysis, Module, Target, check::Checker, check::Origins};

libfuzzer_sys::fuzz_target!(|source: &[u8]| {
    let checker = match source.len() % 4 {
        0 => Checker::new().gpu(Target::Sm86).cuda("12.4".parse().unwrap()),
        _ => Checker::new(),
    };
    let module = Module::parse_tolerant(source);
    let report = checker.check(&module);
    assert_eq!(report.diagnostics(), checker.check_source(source).diagnostics());
    let origins = Origins::new(source);
    for diagnostic in report.diagnostics() {
        assert!(
            diagnostic.span.start <= diagnostic.span.end
                && diagnostic.span.end as usize <= source.len()
        );
        assert!(!diagnostic.message.contains(char::is_control));
        origins.at(diagnostic.span.start);
    }
    report.requirements().reasons();
    Analysis::new(&module);
    module.instructions().for_each(|instruction| _ = instruction.kind());
});
