//! Renaming, fresh names and new declarations.

use ptxkit::{
    Module, StateSpace, Type,
    edit::build::Variable,
    syntax::{Name, StatementKind},
};

use super::edited;

/// The first name with this text: of a function, a variable, a label or an operand.
fn first<'m>(module: &'m Module, text: &str) -> Name<'m> {
    let names = module.statements().flattened().flat_map(|statement| match statement.kind() {
        StatementKind::Function(function) => vec![function.name()],
        StatementKind::Label(label) => vec![label.name()],
        StatementKind::Declaration(declaration) => {
            declaration.variables().map(|it| it.name()).collect()
        }
        StatementKind::Instruction(instruction) => instruction.operands().names().collect(),
        _ => Vec::new(),
    });
    names.into_iter().find(|name| *name == text).unwrap()
}

fn renamed(source: &str, renames: &[(&str, &str)]) -> String {
    edited(source, |module, edits| {
        renames.iter().for_each(|(old, new)| edits.rename(first(module, old), new))
    })
}

#[test]
fn a_rename_keeps_to_its_scope() {
    assert_eq!(
        renamed(
            ".entry k { .reg .b32 a; op a.x; { .reg .b32 a; op a; } op [a]; /* a */ }\n.entry l { a: bra a; }",
            &[("a", "b")]
        ),
        ".entry k { .reg .b32 b; op b.x; { .reg .b32 a; op a; } op [b]; /* a */ }\n.entry l { a: bra a; }"
    );
}

#[test]
fn a_function_is_renamed_wherever_it_is_mentioned() {
    let source = ".func f(); .func g(); .global .u64 t[1] = {f}; .func f() {} .alias g, f;
        .entry k { c: .calltargets f; call f; } .section .debug_info { .b64 f }";
    assert_eq!(renamed(source, &[("f", "h")]), source.replace(" f", " h").replace("{f}", "{h}"));
}

#[test]
fn a_range_is_renamed_whole_or_by_member() {
    let source = ".entry k { .reg .b32 %r<4>; op %r1, %r03, %r3; }";
    assert_eq!(renamed(source, &[("%r", "%x")]), ".entry k { .reg .b32 %x<4>; op %x1, %x3, %x3; }");
    assert_eq!(
        renamed(source, &[("%r3", "sum")]),
        ".entry k { .reg .b32 %r<4>, sum; op %r1, sum, sum; }"
    );
}

#[test]
fn names_can_be_swapped() {
    assert_eq!(
        renamed(".entry k { .reg .b32 a, b; op a, b; }", &[("a", "b"), ("b", "a")]),
        ".entry k { .reg .b32 b, a; op b, a; }"
    );
}

#[test]
fn a_rename_that_changes_a_meaning_is_refused() {
    for (source, new, reason) in [
        (".entry k { .reg .b32 a, b; }", "b", "`b`"),
        (".entry k { .reg .b32 a, %r<4>; }", "%r2", "`%r2`"),
        (".entry k { .reg .b32 a; { .reg .b32 b; op a; } }", "b", "`a` here would no longer mean"),
        (".global .b32 g; .entry k { .reg .b32 a; op g; }", "g", "`g` here would no longer mean"),
        (".entry k { .reg .b32 a; op %laneid; }", "%laneid", "`%laneid` here would no longer mean"),
        (".extern .func b(); .extern .func a();", "b", "`a` here would no longer mean"),
        (".entry k { .reg .b32 a; }", "b; trap", "`b; trap` is not a PTX name"),
        (".entry k { op a; }", "b", "only a name that the module declares"),
    ] {
        let result = renamed(source, &[("a", new)]);
        assert!(result.starts_with("1:") && result.contains(reason), "{source}: {result}");
    }
    let result = renamed(".entry k { L0: L1: t: .branchtargets L<2>; }", &[("L1", "M")]);
    assert!(result.contains("this range would no longer list"), "{result}");
}

#[test]
fn a_rename_gives_way_to_other_edits() {
    let result = edited(".entry k { .reg .b32 a; x a; y a; z a; }", |module, edits| {
        edits.rename(first(module, "a"), "b");
        edits.remove(module.instructions().next().unwrap());
        edits.replace(module.instructions().nth(1).unwrap().operands().next().unwrap(), "1");
    });
    assert_eq!(result, ".entry k { .reg .b32 b;  y 1; z b; }");
}

#[test]
fn fresh_names_avoid_even_the_members_of_a_range() {
    let result = edited(".entry k {\n  .reg .b32 %fresh0_<9>;\n  ret;\n}", |module, edits| {
        let (kernel, ret) = (module.function("k").unwrap(), module.instructions().next().unwrap());
        let label = edits.declare_label(ret);
        edits.prepend(kernel.body().unwrap(), format_args!("bra {label};"));
        edits.declare_register(kernel, Type::F32);
    });
    assert_eq!(
        result,
        ".entry k {\n  .reg .f32 %fresh1_1;\n  bra %fresh1_0;\n  .reg .b32 %fresh0_<9>;\n  %fresh1_0:\n  ret;\n}"
    );
}

fn with_parameters(source: &str) -> String {
    edited(source, |module, edits| {
        for name in ["x", "y"] {
            edits.add_parameter(
                module.function("k").unwrap(),
                &Variable::new(StateSpace::Param, Type::U8, name).unwrap(),
            );
        }
    })
}

#[test]
fn parameters_are_added_to_any_list() {
    let added = ".param .u8 x, .param .u8 y";
    assert_eq!(
        with_parameters(".entry k(); .entry k {}"),
        format!(".entry k({added}); .entry k({added}) {{}}")
    );
    assert_eq!(
        with_parameters(".entry k(\n\t.param .u8 a\n) {}"),
        ".entry k(\n\t.param .u8 a,\n\t.param .u8 x,\n\t.param .u8 y\n) {}"
    );
    assert!(with_parameters(".func k() {}").contains("`k` is not a kernel"));
    assert!(
        with_parameters(".global .u8 x; .entry k() { op x; }")
            .contains("`x` here would no longer mean")
    );
}

#[test]
fn a_variable_is_added_after_the_header() {
    let add = |source| {
        edited(source, |_, edits| {
            edits.add_variable(&Variable::new(StateSpace::Global, Type::U8, "v").unwrap())
        })
    };
    assert_eq!(
        add(".version 8.0\n.target sm_80\n.entry k {}"),
        ".version 8.0\n.target sm_80\n.global .u8 v;\n.entry k {}"
    );
    assert_eq!(add(".entry k {}"), ".global .u8 v;\n.entry k {}");
    assert!(add(".entry v {}").starts_with("1:8: `v`"));
}
