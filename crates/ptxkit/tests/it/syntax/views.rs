use ptxkit::{
    LineIndex, Module, StateSpace, Target, Type, Version,
    syntax::{
        DirectiveKind, InitializerKind, Linkage, OperandKind, SectionEntry, SectionValue, Value,
    },
};

use super::{EVERY_SYNTAX, parse, text, tree};

#[test]
fn the_tree_of_every_kind_of_syntax() {
    snapbox::assert_data_eq!(
        tree(&parse(EVERY_SYNTAX)),
        snapbox::file!["../../data/syntax.tree"].raw()
    );
}

#[test]
fn a_module_is_shared_among_threads() {
    let module = parse(EVERY_SYNTAX);
    let count =
        std::thread::scope(|scope| scope.spawn(|| module.functions().count()).join().unwrap());
    assert_eq!(count, 4);
}

#[test]
fn the_header() {
    let module = parse(".version 8.1 .target compute_90a, texmode_independent .address_size 0x40");
    let header = module.header();
    assert_eq!((header.version, header.target), (Some(Version::new(8, 1)), Some(Target::Sm90a)));
    assert_eq!(
        (header.address_size, header.target_words[1].as_str()),
        (Some(64), "texmode_independent")
    );
}

#[test]
fn a_signature() {
    let module = parse(EVERY_SYNTAX);
    let kernel = module.function("kernel").unwrap();
    assert!(kernel.is_kernel() && kernel.is_definition());
    let [data, options] = kernel.parameters().collect::<Vec<_>>()[..] else { panic!() };
    let pointer = data.declaration().specifiers().pointer.unwrap();
    assert_eq!((pointer.space, pointer.alignment.unwrap().value), (Some(StateSpace::Global), 16));
    assert!(data.declaration().specifiers().alignments.is_empty());
    assert_eq!((options.ty(), options.dimensions().next().unwrap().length), (Type::B8, Some(16)));
    let bounds = kernel.signature().directive(DirectiveKind::MaxNTid).unwrap();
    assert_eq!(bounds.integers().map(|it| it.value).collect::<Vec<_>>(), [128, 1, 1]);

    let vprintf = module.function("vprintf").unwrap();
    assert_eq!((vprintf.linkage(), vprintf.is_definition()), (Some(Linkage::Extern), false));
    assert_eq!(vprintf.signature().returns().next().unwrap().name(), "status");
}

#[test]
fn a_definition_is_found_before_its_prototype() {
    let module = parse(".func f; .func f { ret; }");
    assert!(module.function("f").unwrap().is_definition());
}

#[test]
fn an_instruction() {
    let module = parse(".entry k { @ ! p ld /* why not */ .global .u8 a, [b + -4]; }");
    let instruction = module.instructions().next().unwrap();
    let guard = instruction.guard().unwrap();
    assert_eq!((guard.is_negated, text(guard.predicate.text())), (true, "p"));
    assert_eq!(instruction.mnemonic().as_str(), "ld.global.u8");
    assert_eq!(text(module.text(instruction.mnemonic_span())), "ld /* why not */ .global .u8");
    let OperandKind::Address(address) = instruction.operands().nth(1).unwrap().kind() else {
        panic!()
    };
    assert_eq!(
        (text(address.base.unwrap().text()), address.offset.unwrap().value()),
        ("b", Value::Signed(-4))
    );
}

#[test]
fn an_unknown_instruction_parses() {
    let module = parse(".entry k { teleport.sync::far.q7 a, {b, c}; }");
    assert_eq!(
        module.instructions().next().unwrap().mnemonic().modifiers().collect::<Vec<_>>(),
        ["sync::far", "q7"]
    );
}

#[test]
fn instruction_names_are_not_reserved() {
    let module = parse(".entry add {\n.reg .b32 ret;\nmov : mov.b32 ret, 1;\nbra mov;\n}");
    assert_eq!(module.mnemonics().map(|it| it.as_str()).collect::<Vec<_>>(), ["mov.b32", "bra"]);
}

#[test]
fn ids_lead_back_to_their_views() {
    let module = parse(EVERY_SYNTAX);
    for statement in module.statements().flattened() {
        assert_eq!(module.statement(statement.id()).span(), statement.span());
        for variable in statement.as_declaration().into_iter().flat_map(|it| it.variables()) {
            assert_eq!(module.variable(variable.id()).declaration().span(), statement.span());
        }
        for operand in statement.as_instruction().into_iter().flat_map(|it| it.operands()) {
            assert_eq!(module.operand(operand.id()).span(), operand.span());
        }
    }
}

#[test]
fn a_large_table_takes_almost_no_memory() {
    let values: Vec<_> = (0..10_000).map(|value| (value % 300).to_string()).collect();
    let module = parse(&format!(".global .u16 t[] = {{{}}};", values.join(", ")));
    assert!(module.tree_size_bytes() < 1000);
    let InitializerKind::List(list) =
        module.variables().next().unwrap().initializer().unwrap().kind()
    else {
        panic!()
    };
    assert_eq!(list.map(|element| text(element.text())).collect::<Vec<_>>(), values);
}

#[test]
fn debug_information() {
    let module = parse(EVERY_SYNTAX);
    let directives = || module.statements().flattened().filter_map(|it| it.as_directive());
    let file = directives().find_map(|it| it.as_file()).unwrap();
    assert_eq!((file.path.as_bytes(), file.size.unwrap().value), (&b"/src/a.cu"[..], 123));
    let inlining = directives().find_map(|it| it.as_loc()?.inlining).unwrap();
    assert_eq!((inlining.function_name.as_str(), inlining.inlined_at.line.value), ("$L__name", 20));
    let last = directives().find_map(|it| it.as_section()).unwrap().entries().last();
    assert!(matches!(
        last,
        Some(SectionEntry::Data { ty: Type::B16, value: SectionValue::Integer(-1), .. })
    ));
}

#[test]
fn comments_and_strings_need_not_be_utf8() {
    let module = Module::parse(&b".file 1 \"\xE9\" // \xFF\n"[..]).unwrap();
    assert_eq!(
        module
            .statements()
            .next()
            .unwrap()
            .as_directive()
            .unwrap()
            .as_file()
            .unwrap()
            .path
            .as_bytes(),
        b"\xE9"
    );
}

#[test]
fn positions_count_characters_in_any_order() {
    let source = format!("{}\né\tx", "a\n".repeat(2000));
    let lines = LineIndex::new(source.as_bytes());
    let positions = [source.len() as u32 - 1, 0, 1025, 1024, u32::MAX]
        .map(|offset| lines.position(offset).to_string());
    assert_eq!(positions, ["2002:3", "1:1", "513:2", "513:1", "2002:4"]);
}

#[test]
fn an_offset_gives_its_innermost_statement() {
    let text = ".entry k { { ret; } exit; } ";
    let module = Module::parse(text).unwrap();
    let at = |part: &str| module.statement_at(text.find(part).unwrap() as u32).unwrap().text();
    assert_eq!(
        [at("et;"), at("} exit"), at(" exit")],
        [&b"ret;"[..], b"{ ret; }", b"{ { ret; } exit; }"]
    );
    assert!(module.statement_at(text.len() as u32 - 1).is_none());
}
