//! Any bytes parse without losing a token, every view reads, and the outline agrees with the parser.

#![no_main]

use ptxkit::{Code, Module, Outline, print::walk_tree, syntax::Tokens};

libfuzzer_sys::fuzz_target!(|source: &[u8]| {
    let module = Module::parse_tolerant(source);
    module.check_syntax();
    walk_tree(&module, &mut |node| assert!(node.span.end as usize <= source.len()));
    if module.errors().iter().any(|error| matches!(error.code, Code::NotPtx | Code::Limit)) {
        return;
    }
    let count = |tokens: Tokens<'_>| tokens.filter(|token| !token.kind.is_comment()).count();
    assert_eq!(
        module.statements().map(|it| count(it.tokens())).sum::<usize>(),
        count(module.tokens())
    );

    let outline = Outline::new(source)
        .and_then(|it| it.items().try_for_each(|item| item?.complete().map(drop)));
    assert_eq!(outline.is_ok(), module.errors().is_empty());
});
