//! The instruction set: the lines of `tests/isa`, messages and typed views.

mod lines;

use std::fs;
use std::path::Path;

use ptxkit::isa::kinds::{Cvt, Ld, MbarrierExpectTx, Setp, Sured};
use ptxkit::isa::{Direction, Effects, Explanation, InstructionChecker, Kind};
use ptxkit::{Diagnostic, Module};

use lines::Header;

fn module(header: &Header, instruction: &str) -> Module {
    Module::parse_tolerant(lines::module(header, &[instruction]))
}

fn diagnostics(module: &Module) -> Vec<Diagnostic> {
    let mut diagnostics = module.errors().to_vec();
    let mut checker = InstructionChecker::new(&module.header());
    for instruction in module.instructions() {
        checker.check(instruction, |name| lines::resolve(name.as_str()), &mut diagnostics);
    }
    diagnostics
}

#[test]
fn test_lines_get_their_verdicts() {
    let (mut failures, mut count) = (Vec::new(), 0);
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/isa")).unwrap() {
        let path = entry.unwrap().path();
        let text = fs::read_to_string(&path).unwrap();
        for line in lines::test_lines(&text).unwrap() {
            let module = module(&line.header, line.instruction);
            let error = diagnostics(&module).into_iter().find(Diagnostic::is_error);
            let said = error.map(|error| format!("{} ({})", error.message, error.help.unwrap_or_default()));
            let right = match &said {
                None => line.valid && module.instructions().all(|it| !matches!(it.kind(), Kind::Unknown)),
                Some(message) => !line.valid && message.contains(line.hint),
            };
            if !right {
                failures.push(format!("{}:{}: {}\n    {said:?}", path.display(), line.number, line.instruction));
            }
            count += 1;
        }
    }
    assert!(count > 0 && failures.is_empty(), "{}", failures.join("\n"));
}
