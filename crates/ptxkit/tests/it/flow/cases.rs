//! Blocks, accesses and liveness in small functions.

use ptxkit::{Analysis, Module, flow::Cfg};

use super::Analysed;

const CALLEES: &str = ".extern .func stop() .noreturn; .extern .func f();";

fn kernel(body: &str) -> Analysed {
    Analysed::new(&format!(
        "{CALLEES} .entry k {{ .reg .pred p, q; .reg .b32 a, b, c; .reg .b64 w; .reg .v2 .b32 v; {body} }}"
    ))
}

/// Each block as the number of its instructions, its edges and its exit.
fn blocks(body: &str) -> String {
    let cfg = kernel(body).cfg;
    let describe = |block| {
        let edges = cfg
            .edges_from(block)
            .iter()
            .map(|edge| format!(" {}:{}", edge.kind.name(), edge.to.index()));
        let exit = cfg.exit(block).map(|exit| format!(" {exit}"));
        format!("{}{}", cfg.instructions(block).len(), String::from_iter(edges.chain(exit)))
    };
    cfg.blocks().map(describe).collect::<Vec<_>>().join(" | ")
}

#[test]
fn blocks_end_where_control_may_turn() {
    for (body, expected) in [
        ("", "0 end"),
        ("unused: membar.gl; call f; { other: membar.gl; }", "3 end"),
        (
            "@p bra L; bra M; L: M: ret; membar.gl;",
            "1 next:1 taken:2 | 1 jump:2 | 1 return | 1 end",
        ),
        ("L: @p bra L;", "1 next:1 taken:0 | 0 end"),
        ("@p exit; @p trap; @p ret;", "1 next:1 exit | 1 next:2 trap | 1 next:3 return | 0 end"),
        ("@p call stop; call stop; ret;", "1 next:1 noreturn | 1 noreturn | 1 return"),
        ("t: .callprototype _ () .noreturn; call w, t; ret;", "1 noreturn | 1 return"),
        (
            "t: .branchtargets L<2>, L0; @p brx.idx a, t; L0: ret; L1:",
            "1 next:1 case:1 case:2 case:1 | 1 return | 0 end",
        ),
        ("L: { bra L; L: ret; } bra L;", "1 jump:1 | 1 return | 1 jump:0"),
        ("future.jump L; ret; L: exit;", "1 next:1 taken:2 | 1 return | 1 exit"),
    ] {
        assert_eq!(blocks(body), expected, "{body}");
    }
}

#[test]
fn a_branch_to_nowhere_is_an_error() {
    for body in ["bra missing;", "L: t: .branchtargets L, missing; brx.idx 0, t;"] {
        let module = Module::parse(format!(".entry k {{ {body} }}")).unwrap();
        let error = Cfg::new(&Analysis::new(&module), module.function("k").unwrap()).unwrap_err();
        assert_eq!(module.text(error.span), b"missing");
    }
}

#[test]
fn a_cycle_with_two_ways_in_is_no_loop() {
    let loops = kernel("@p bra B; A: membar.gl; B: @q bra A;").cfg.loops();
    assert_eq!((loops.ids().len(), loops.is_reducible()), (0, false));
    assert!(kernel("A: B: @p bra B; @q bra A; ret; dead: bra dead;").cfg.loops().is_reducible());
}

#[test]
fn accesses_follow_the_directions_of_operands() {
    for (instruction, expected) in [
        ("add.s32 a, a, b;", "read a, read b, write a"),
        ("@!p setp.eq.s32 q|p, a, %tid.x;", "read p, read a, may-write q, may-write p"),
        ("st.v2.b32 [w+4], {a, b};", "read w, read a, read b"),
        ("ld.v2.b32 {a, _}, [w];", "read w, write a"),
        ("atom.add.u32 a, [w], b;", "read w, read b, write a"),
        ("mov.b32 v.y, v.x;", "read v.x, write v.y"),
        ("ld.v2.b32 v, [w];", "read w, write v.x, write v.y"),
        ("addc.cc.u32 a, b, c;", "read b, read c, read CC.CF, write CC.CF, write a"),
        ("call (a), f, (b);", "read b, write a"),
        (
            "tex.1d.v4.s32.s32 {a, a, a, a}|p, [w, {b}];",
            "read w, read b, write a, write a, write a, write a, write p",
        ),
        (
            "wgmma.mma_async.sync.aligned.m64n8k16.f16.f16.f16 {a, b}, w, w, p, 1, 1, 0, 0;",
            "read a, read b, read w, read w, read p, write a, write b",
        ),
        ("@p future a;", "read p, read a, may-write a"),
    ] {
        let it = kernel(instruction);
        let accesses = it.def_use.accesses(it.instruction(0)).iter();
        let accesses: Vec<_> = accesses
            .map(|access| format!("{} {}", access.kind, it.names([access.register])[0]))
            .collect();
        assert_eq!(accesses.join(", "), expected);
    }
}

#[test]
fn a_guarded_write_does_not_kill() {
    let it = kernel("mov.b32 a, 0; mov.b32 a, 1; @p mov.b32 a, 2; st.b32 [w], a;");
    assert_eq!(it.live_after(0), ["p", "w"]);
    assert_eq!(it.live_after(1), ["a", "p", "w"]);
    let a = it.def_use.accesses(it.instruction(0))[0].register;
    assert_eq!((it.def_use.definitions(a).count(), it.def_use.uses(a).count()), (3, 1));
    assert_eq!(it.reaching(3, a), [Some(it.instruction(1)), Some(it.instruction(2))]);
}

#[test]
fn a_definition_reaches_around_a_loop() {
    let it = kernel("mov.b32 a, 0; L: not.b32 a, a; @p bra L;");
    let a = it.def_use.accesses(it.instruction(0))[0].register;
    assert_eq!(it.reaching(1, a), [Some(it.instruction(0)), Some(it.instruction(1))]);
}

#[test]
fn a_result_in_a_register_is_live_until_the_return() {
    let it = Analysed::new(".func (.reg .b32 r) f(.reg .b32 x) { not.b32 r, x; }");
    assert_eq!(
        (it.names(it.liveness.live_in(Cfg::ENTRY)), it.live_after(0)),
        (vec!["x".to_owned()], vec!["r".to_owned()])
    );
}

#[test]
fn the_peak_is_in_registers_of_32_bits() {
    let it =
        kernel(".reg .b16 h; .reg .b128 x; @p st.v2.b32 [w], v; st.b16 [w], h; st.b128 [w], x;");
    let peak = it.liveness.peak(&it.cfg, &it.def_use);
    assert_eq!((peak.registers, peak.predicates), (9, 1));
}

#[test]
fn wgmma_keeps_its_registers_live_until_the_wait_that_covers_it() {
    let start = "wgmma.mma_async.sync.aligned.m64n8k16.f16.f16.f16 v, {a, a, a, a}, w, 0, 1, 1, 0;";
    let it = kernel(&format!(
        "mov.b32 a, 1; @p bra Skip; {start} wgmma.commit_group.sync.aligned; wgmma.wait_group.sync.aligned 1;
         Skip: membar.cta; wgmma.wait_group.sync.aligned 0; ret;"
    ));
    assert_eq!(it.live_after(0), ["a", "p", "w"], "scale-d is 0, so `v` is not read");
    for index in 2..6 {
        assert_eq!(it.live_after(index), ["a", "v.x", "v.y"]);
    }
    assert_eq!(it.live_after(6), [""; 0]);
}

#[test]
fn a_long_function_needs_no_deep_stack() {
    let count = 10_000;
    let headers: String = (0..count).map(|index| format!("L{index}: not.b32 a, a;")).collect();
    let latches: String = (0..count).rev().map(|index| format!("@p bra L{index};")).collect();
    let analyse = move || kernel(&(headers + &latches)).cfg.loops();
    let loops =
        std::thread::Builder::new().stack_size(256 << 10).spawn(analyse).unwrap().join().unwrap();
    assert_eq!(loops.ids().map(|id| loops.get(id).depth).max(), Some(count));
}

#[test]
#[cfg(feature = "petgraph")]
fn petgraph_finds_the_same_dominators() {
    let cfg = kernel("@p bra A; B: @q bra B; A: ret;").cfg;
    let graph = cfg.to_petgraph();
    let theirs = petgraph::algo::dominators::simple_fast(&graph, 0.into());
    for node in graph.node_indices() {
        assert_eq!(
            theirs.immediate_dominator(node).map(|it| graph[it]),
            cfg.dominators().immediate(graph[node])
        );
    }
}

#[test]
#[cfg(feature = "draw")]
fn a_drawing_escapes_its_text_and_says_what_it_leaves_out() {
    let it = kernel(&format!("mov.b32 a, 1 << 2 & 3; {}", "membar.gl;".repeat(99)));
    let graphs = [it.cfg];
    let drawing = ptxkit::flow::Drawing::new(&it.module, &graphs);
    assert!(drawing.to_svg().contains(">mov.b32 a, 1 &lt;&lt; 2 &amp; 3;<"));
    assert!(drawing.to_dot().contains("  mov.b32 a, 1 << 2 &amp; 3;\\l"));
    assert!(drawing.to_svg().contains("… 78 more instructions"));
    assert_eq!(drawing.whole().to_svg().matches("membar").count(), 99);
}

#[test]
#[cfg(all(feature = "draw", feature = "demangle"))]
fn a_drawing_has_no_character_that_xml_forbids() {
    let text = ".version 8.0 .target sm_80 .entry _ZN10a$uffff$bc17h0123456789abcdefE() { ret; }";
    let module = Module::parse(text).unwrap();
    let graphs = [Cfg::new(&Analysis::new(&module), module.functions().next().unwrap()).unwrap()];
    assert!(ptxkit::flow::Drawing::new(&module, &graphs).to_svg().contains("a\u{FFFD}bc"));
}
