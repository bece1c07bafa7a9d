use ptxkit::Outline;

use super::{EVERY_SYNTAX, parse};

#[test]
fn it_lists_what_the_parser_does() {
    let module = parse(EVERY_SYNTAX);
    let outline = Outline::new(EVERY_SYNTAX.as_bytes()).unwrap();
    assert_eq!(outline.header().version, module.header().version);
    let spans: Vec<_> = outline.items().map(|item| item.unwrap().statement().span()).collect();
    assert_eq!(spans, module.statements().skip(3).map(|it| it.span()).collect::<Vec<_>>());
}

#[test]
fn braces_in_comments_and_strings_do_not_count() {
    for padding in 0..70 {
        let body = format!(
            "{}// }} \" /* {} }}\n /* }} // */ .pragma \"}}//\"; {{ mov a, 4/2; }} ret;",
            " ".repeat(padding),
            "/".repeat(padding)
        );
        let text = format!(".entry a {{{body}}} .entry b {{ }}");
        let outline = Outline::new(text.as_bytes()).unwrap();
        assert_eq!(outline.function("b").unwrap().unwrap().statement().text(), b".entry b { }");
    }
}

#[test]
fn a_body_is_read_only_when_asked() {
    let outline =
        Outline::new(b".entry bad { mov 1 2; } .global .u8 t[] = {1}; .entry good { ret; } .oops")
            .unwrap();
    let good = outline.function("good").unwrap().unwrap();
    assert!(good.function().unwrap().body().is_none());
    assert_eq!(good.complete().unwrap().function().unwrap().instructions().count(), 1);

    let table = outline.items().nth(1).unwrap().unwrap();
    assert!(table.variables().all(|it| it.has_initializer() && it.initializer().is_none()));
    assert!(table.complete().unwrap().variables().all(|it| it.initializer().is_some()));

    let error = outline.function("bad").unwrap().unwrap().complete().err().unwrap();
    assert_eq!(error.to_string(), "1:20: expected `,` or `;`, found `2`");
    assert!(outline.function("missing").is_err());
}
