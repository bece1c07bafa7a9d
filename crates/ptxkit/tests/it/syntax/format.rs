use ptxkit::Module;

use super::{EVERY_SYNTAX, parse};

fn format(source: &str) -> String {
    String::from_utf8(ptxkit::print::format(&parse(source)).unwrap()).unwrap()
}

#[test]
fn every_kind_of_syntax() {
    snapbox::assert_data_eq!(
        format(EVERY_SYNTAX),
        snapbox::file!["../../data/syntax.formatted.ptx"].raw()
    );
}

#[test]
fn how_a_file_was_saved_makes_no_difference() {
    let expected = format(EVERY_SYNTAX);
    assert_eq!(format(&EVERY_SYNTAX.replace('\n', "\r\n")), expected);
    assert_eq!(format(&EVERY_SYNTAX.replace('\n', " \t\n")), expected);
    assert_eq!(format(&format!("\u{FEFF}\n\n{}\0\0", EVERY_SYNTAX.trim_end())), expected);
    let (comment, rest) = EVERY_SYNTAX.split_once("*/").unwrap();
    assert_eq!(format(&format!("{comment}*/{}", rest.replace('\n', "\n\t  "))), expected);
}

#[test]
fn a_module_with_errors_is_not_formatted() {
    assert!(ptxkit::print::format(&Module::parse_tolerant(".entry k { ret }")).is_err());
}
