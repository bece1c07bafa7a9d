//! `diff`

use fastrand::Rng;
use ptxkit::{Module, edit::diff, print::format};

use crate::flow::random::{Action, PREDICATES, Program};

fn compared(old: &str, new: &str) -> String {
    diff(&Module::parse(old).unwrap(), &Module::parse(new).unwrap())
        .iter()
        .map(|it| it.to_string())
        .collect()
}

/// The program with shuffled numbers, formatted.
fn disguised(program: &Program, rng: &mut Rng) -> String {
    let mut numbers = Vec::from_iter(0..2000);
    rng.shuffle(&mut numbers);
    let text = program.text_with(&|register| format!("%x{}", numbers[register]), &|label| {
        format!("$B{}", numbers[label])
    });
    String::from_utf8(format(&Module::parse(text).unwrap()).unwrap()).unwrap()
}

#[test]
fn formatting_and_renumbering_make_no_difference() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..30 {
        let program = Program::new(&mut rng);
        assert_eq!(compared(&program.text(), &disguised(&program, &mut rng)), "");
    }
}

#[test]
fn any_change_to_an_instruction_is_a_difference() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..80 {
        let mut program = Program::new(&mut rng);
        // With each register also used in a step that stays, no change can be a mere renumbering.
        let anchors =
            (PREDICATES..program.registers).map(|register| (register % PREDICATES, register));
        let (length, registers, anchor) =
            (program.steps.len(), program.registers, program.steps[0].clone());
        program.steps.extend(anchors.map(|(predicate, register)| {
            let mut step = anchor.clone();
            step.action = Action::Compare(predicate, register);
            step
        }));
        let old = program.text();
        let next_register = |register: &mut usize| {
            *register = PREDICATES + (*register + 1 - PREDICATES) % (registers - PREDICATES)
        };
        let step = &mut program.steps[rng.usize(..length)];
        match (&mut step.action, rng.u8(..3)) {
            (Action::Compute(mnemonic, _), 0) => *mnemonic = "min.s32",
            (Action::Compute(_, operands), 1) => next_register(&mut operands[rng.usize(..3)]),
            (Action::Compare(_, source) | Action::Switch(source, _), 0 | 1) => {
                next_register(source)
            }
            (Action::Branch(target), 0 | 1) => *target += 1,
            _ => step.guard = step.guard.map_or(Some(0), |guard| guard.checked_sub(1)),
        }
        assert!(
            compared(&old, &disguised(&program, &mut rng)).starts_with("changed function k\n"),
            "{old}"
        );
    }
}

#[test]
fn one_new_instruction_is_one_line_though_it_renumbers_the_rest() {
    let old = ".entry k {\n.reg .b32 %r<4>;\nmov.b32 %r1, 1;\nnot.b32 %r2, %r1;\nnot.b32 %r3, %r2;\nop %r3, %r1;\n}";
    let new = ".entry k {\n.reg .b32 %r<5>;\nmov.b32 %r1, 1;\nbrev.b32 %r2, %r1;\nnot.b32 %r3, %r1;\nnot.b32 %r4, %r3;\nop %r4, %r1;\n}";
    snapbox::assert_data_eq!(
        compared(old, new),
        "changed function k\n       1      1  {\n       3      3  mov.b32 %r1, 1;\n+             4  brev.b32 %r2, %r1;\n       \
         4      5  not.b32 %r3, %r1;\n       5      6  not.b32 %r4, %r3;\n"
    );
}

#[test]
fn items_are_matched_by_name() {
    assert_eq!(
        compared(
            ".global .u8 a, b; .entry k {} .func f {}",
            ".func f {} .global .u8 b; .global .u8 a; .entry k {}"
        ),
        ""
    );
    assert_eq!(
        compared(".global .u8 a; .entry k {}", ".entry l {} .global .u8 a;"),
        "added function l\nremoved function k\n"
    );
}

#[test]
fn all_but_layout_and_numbering_counts() {
    let old = ".version 8.0 .global .align 4 .u8 a[2] = {1, 2}, b; .shared .u8 s1, s2; .func f(.reg .b16 %h1);
        .entry k(.param .u8 p1) .maxntid 8 { .reg .b32 r; .local .u8 l1[4]; .loc 1 2 3 A: B: op r, s1, l1, %tid.x; }
        .section .debug_info { .b64 A }";
    for (from, to, heading) in [
        ("8.0", "8.1", "changed directives"),
        (".align 4", ".align 8", "changed variable a"),
        ("{1, 2}", "{1, 3}", "changed variable a"),
        ("p1", "p2", "changed function k"),
        ("maxntid 8", "maxntid 9", "changed function k"),
        (".b32 r", ".f32 r", "changed function k"),
        ("[4]", "[5]", "changed function k"),
        ("2 3", "2 4", "changed function k"),
        ("r, s1", "r, s2", "changed function k"),
        ("%tid.x", "%tid.y", "changed function k"),
        (".b64 A", ".b64 B", "changed section .debug_info"),
        ("A: B:", "B: A:", "changed section .debug_info"),
        (".b16", ".b64", "changed function f"),
        ("%h1", "%h2", ""),
        ("A", "C", ""),
        ("l1", "l2", ""),
        (".b32 r", ".b32 unused, r", ""),
    ] {
        assert_eq!(
            compared(old, &old.replace(from, to)).lines().next().unwrap_or_default(),
            heading,
            "{from}"
        );
    }
}

#[test]
fn order_and_unused_registers_count_where_they_have_consequences() {
    let shown = |old: &[&str], new: &[&str]| -> String {
        let [old, new] = [old, new].map(|items| {
            ptxkit::Module::parse(format!(".version 8.0 .target sm_80\n{}", items.join("\n")))
                .unwrap()
        });
        ptxkit::edit::diff(&old, &new).iter().map(ToString::to_string).collect()
    };
    let (f, g, k) = (".func f {}", ".func g {}", ".entry k { call f; }");
    assert_eq!(shown(&[f, g, k], &[f, k, g]), "");
    let moved = shown(&[f, k], &[k, f]);
    assert!(
        moved.starts_with("changed function k\n+") && moved.contains("undeclared-name"),
        "{moved}"
    );
    assert!(
        shown(&[".func g { .reg .b32 a; }"], &[".func g { .reg .b32 a, a; }"])
            .contains("duplicate-name")
    );

    let (a, b) = (".shared .b8 a;", ".shared .b64 b;");
    let k = ".entry k { st.shared.b8 [a], 1; st.shared.b8 [b], 1; }";
    let resized = shown(&[a, b, k], &[b, a, k]);
    assert!(resized.contains("k // 16 bytes") && resized.contains("k // 9 bytes"), "{resized}");
}

#[test]
fn a_byte_order_mark_is_no_difference() {
    let text = ".version 8.0 .target sm_80 .entry k {}";
    let [plain, marked] =
        ["", "\u{FEFF}"].map(|mark| ptxkit::Module::parse(format!("{mark}{text}")).unwrap());
    assert!(ptxkit::edit::diff(&marked, &plain).is_empty());
    assert!(ptxkit::edit::diff(&plain, &marked).is_empty());
}
