//! What holds for any text, tried on seeded mutations of every kind of syntax.

use ptxkit::{
    Module, Outline,
    fast_paths::{FastPath, without},
    print::format,
    syntax::{TokenKind, tokens},
};

use super::{EVERY_SYNTAX, tree};

const EXTRAS: [&str; 12] =
    ["/* c */", "// c\n", "\n", "\n\n", "\n// c\n", "\n/* c */", " ", "\t", "0", "%", "\"", "U"];

fn mutations() -> impl Iterator<Item = String> {
    let mut random = fastrand::Rng::with_seed(1);
    let spans: Vec<_> = tokens(EVERY_SYNTAX.as_bytes()).map(|token| token.span.range()).collect();
    let rounds = std::env::var("PTXKIT_ROUNDS").map_or(400, |rounds| rounds.parse().unwrap());
    (0..rounds).map(move |_| {
        let mut places: Vec<_> =
            (0..random.usize(1..4)).map(|_| random.usize(..spans.len())).collect();
        places.sort_unstable();
        places.dedup();
        let mut text = EVERY_SYNTAX.to_string();
        for place in places.into_iter().rev().map(|index| spans[index].clone()) {
            match random.u8(..8) {
                0 => text.replace_range(place, ""),
                1 => text.replace_range(
                    place,
                    &EVERY_SYNTAX[spans[random.usize(..spans.len())].clone()],
                ),
                2 => text.insert_str(place.end, EXTRAS[random.usize(..EXTRAS.len())]),
                _ => text.insert_str(place.start, EXTRAS[random.usize(..8)]),
            }
        }
        text
    })
}

fn words(text: &[u8]) -> Vec<(TokenKind, Vec<u8>)> {
    let spelling = |kind: TokenKind, text: &[u8]| {
        text.iter()
            .copied()
            .filter(|byte| !kind.is_comment() || !byte.is_ascii_whitespace())
            .collect()
    };
    tokens(text)
        .map(|token| (token.kind, spelling(token.kind, &text[token.span.range()])))
        .collect()
}

#[test]
fn statements_cover_every_token() {
    for text in mutations() {
        let module = Module::parse_tolerant(text.clone());
        let covered: usize = module
            .statements()
            .map(|it| it.tokens().filter(|token| !token.kind.is_comment()).count())
            .sum();
        assert_eq!(
            covered,
            module.tokens().filter(|token| !token.kind.is_comment()).count(),
            "{text}"
        );
    }
}

#[test]
fn formatting_keeps_tokens_and_comments_and_settles_at_once() {
    let mut formatted_count = 0;
    for module in mutations().filter_map(|text| Module::parse(text).ok()) {
        let formatted = Module::parse(format(&module).unwrap()).unwrap();
        assert_eq!(words(formatted.source()), words(module.source()));
        assert_eq!(super::text(&format(&formatted).unwrap()), super::text(formatted.source()));
        formatted_count += 1;
    }
    assert!(formatted_count > 100);
}

fn assert_fast_paths_change_nothing(text: &str) {
    let outcome = || {
        let module = Module::parse_tolerant(text);
        let spans = Vec::from_iter(module.statements().flattened().map(|it| it.span()));
        (spans, tree(&module), module.check_syntax(), format(&module).ok())
    };
    assert_eq!(outcome(), without(&FastPath::ALL, outcome), "{text}");
}

#[test]
fn shortcuts_change_nothing() {
    mutations().for_each(|text| assert_fast_paths_change_nothing(&text));
}

/// The statements that have a shortcut, each with a small change at a random place.
#[test]
fn shortcuts_take_only_what_the_grammar_does() {
    const STATEMENTS: [&str; 10] = [
        "prmt.b32 %r_1, %r2, -0x10U, 0x3340U;",
        ".loc 1 22 333",
        ".loc 4 5 6, function_name $L__s0, inlined_at 7 8 9",
        "call.uni (a), f, (b, c);",
        "call f;",
        "mov.b128 %q1, { %r1, %r2, %r3, %r4 };",
        "ld.v2.b32 {%r1, %r2}, [%rd1+8];",
        ".param .align 8 .b8 a[16];",
        ".reg .b32 %r<9>;",
        ".func g(.param .u64 .ptr .global .align 1 p, .param .align 4 .b8 q[4]);",
    ];
    const PIECES: [&str; 18] = [
        "",
        " ",
        "\n",
        "0",
        "9999999999",
        ",",
        ";",
        ".",
        ".x",
        "(",
        ")",
        "{",
        "}",
        "[1]",
        "<2>",
        "_",
        "-",
        "a",
    ];
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..5000 {
        let mut statement = STATEMENTS[random.usize(..STATEMENTS.len())].to_string();
        let start = random.usize(..statement.len());
        statement
            .replace_range(start..start + random.usize(..2), PIECES[random.usize(..PIECES.len())]);
        let text = format!(".entry k {{\n{statement}\nret;\n}}{}", "\n".repeat(64));
        assert_fast_paths_change_nothing(&text);
    }
}

/// Each instruction comes once, so that its shape is known, and then with one byte changed.
#[test]
fn a_shape_stands_only_for_text_that_reads_the_same() {
    const LISTS: [&str; 8] = [
        "%r12, [%rd3+4]",
        "{%r1, %r2}, [a1+-16]",
        "%p1|%p2, 10, -7, !%p3",
        "%f1, 0f3F800000, 0x12U",
        "%r1, %tid.x, %v1.b0",
        "%fd1, -0d3FF0000000000000",
        "inlined_as, WARP_SY, _a, $L1",
        "%r1, 999999999999999999, 0",
    ];
    for list in LISTS {
        let (mut lines, known) = (Vec::new(), format!("@!%p1 mov.b32 {list}"));
        for index in 0..known.len() {
            for byte in "0189atxCZ_.;:".chars() {
                let changed = format!("{}{byte}{}", &known[..index], &known[index + 1..]);
                lines.push(format!("{known};\n{changed};\n"));
            }
        }
        let text = format!(".entry k {{\n{}}}{}", lines.concat(), "\n".repeat(64));
        let outcome = || {
            let module = Module::parse_tolerant(text.as_str());
            let operands = module.instructions().flat_map(|it| it.operands());
            let kinds = operands.map(|it| format!("{:?} {:?}", it.span(), it.kind()));
            let mnemonics = module
                .instructions()
                .map(|it| (it.guard().is_some(), it.mnemonic().as_str().to_owned()));
            (Vec::from_iter(kinds), Vec::from_iter(mnemonics), module.errors().to_vec())
        };
        assert!(outcome() == without(&FastPath::ALL, outcome), "{list}");
    }
}

#[test]
fn more_shapes_than_have_ids_read_the_same() {
    let line = |index: u32| format!("op{index}.b32 %r{index}, 1;\n").repeat(2);
    assert_fast_paths_change_nothing(&format!(
        ".entry k {{\n{}}}",
        String::from_iter((0..10_000).map(line))
    ));
}

#[test]
fn the_outline_agrees_with_the_parser() {
    for text in mutations() {
        let count = || {
            Outline::new(text.as_bytes())?
                .items()
                .try_fold(0, |count, item| item?.complete().map(|_| count + 1))
        };
        let expected = Module::parse(text.clone()).map(|module| module.statements().count());
        assert_eq!(count().is_ok(), expected.is_ok(), "{text}");
    }
}

#[test]
fn a_truncated_module_never_loses_text() {
    for length in 0..EVERY_SYNTAX.len() {
        let module = Module::parse_tolerant(&EVERY_SYNTAX[..length]);
        let last_token = module.tokens().filter(|token| !token.kind.is_comment()).last();
        assert_eq!(
            module.statements().last().map(|it| it.span().end),
            last_token.map(|it| it.span.end)
        );
    }
}
