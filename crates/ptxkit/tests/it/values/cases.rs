//! What the analysis can tell of common patterns. `nanosleep` marks the values and places that a test asks about.

use std::ops::ControlFlow;

use ptxkit::{
    Analysis, Module, StateSpace,
    syntax::StatementId,
    values::{Base, ExprId, Iterations, Op, Route, ThreadSet, Threads, Values, Variation},
};

use crate::lint::kernel;

/// The body starts with `%tid.x` in `%r0`, the parameter `n` in `%r1`, and the address of `tile` in `%r2`.
fn analyse(
    directives: &str,
    body: &str,
    test: impl FnOnce(&mut Threads<'_>, &[ExprId], &[StatementId]),
) {
    let start = ".shared .align 128 .b8 tile[4096]; mov.u32 %r0, %tid.x; ld.param.u32 %r1, [n]; mov.u32 %r2, tile;";
    let module = Module::parse(kernel(directives, &format!("{start} {body}"))).unwrap();
    let function = module.function("k").unwrap();
    let values = Values::new(&module, &Analysis::new(&module), function, None).unwrap();
    let marks = function.instructions().filter(|it| it.name() == "nanosleep");
    let (exprs, places): (Vec<_>, Vec<_>) = marks
        .map(|it| (values.of(it.operands().next().unwrap()).unwrap(), it.statement().id()))
        .unzip();
    test(&mut Threads::new(&values), &exprs, &places);
}

#[test]
fn a_swizzle_of_an_address_keeps_its_base_and_its_stage() {
    let body = "mad.lo.u32 %r3, %r1, 2048, %r2; mad.lo.u32 %r3, %r0, 16, %r3; nanosleep.u32 %r3;
                and.b32 %r4, %r0, 56; shl.b32 %r4, %r4, 1; xor.b32 %r4, %r3, %r4; nanosleep.u32 %r4;";
    analyse(".reqntid 64", body, |threads, exprs, _| {
        let pointer = threads.values().facts(exprs[1]).pointer.unwrap();
        assert!(matches!(pointer.base, Some(Base::Variable(_))));
        assert_eq!((pointer.space, pointer.is_generic), (Some(StateSpace::Shared), false));
        let (plain, swizzled) = (threads.offset(exprs[0]), threads.offset(exprs[1]));
        assert_eq!(plain.sum(), swizzled.sum());
        assert_eq!(threads.bounds(plain.symbolic_part()).known_bits().trailing_zeros(), 11);
        assert!(threads.parts(swizzled).eq((0..64).map(|t| (16 * t) ^ ((t & 56) << 1))));
    });
}

#[test]
fn a_global_index_is_a_shared_sum_and_a_stride() {
    let body = "mov.u32 %r3, %ctaid.x; mov.u32 %r4, %ntid.x; mad.lo.s32 %r3, %r3, %r4, %r0; ld.param.u64 %rd0, [out];
                cvta.to.global.u64 %rd0, %rd0; mul.wide.s32 %rd1, %r3, 8; add.s64 %rd1, %rd0, %rd1; nanosleep.u32 %rd1;";
    analyse("", body, |threads, exprs, _| {
        let pointer = threads.values().facts(exprs[0]).pointer.unwrap();
        assert!(
            matches!(pointer.base, Some(Base::Parameter(_, 0)))
                && pointer.space == Some(StateSpace::Global)
        );
        let offset = threads.offset(exprs[0]);
        assert_eq!(threads.variation(offset.symbolic_part()), Variation::Uniform);
        assert!(threads.parts(offset).eq((0..32).map(|t| 8 * t)));
    });
}

#[test]
fn shuffles_and_votes_make_a_value_the_same_across_a_warp() {
    let body = "shr.u32 %r3, %r0, 5; shfl.sync.idx.b32 %r3, %r3, 0, 31, -1; nanosleep.u32 %r3;
                ld.volatile.shared.u32 %r4, [tile]; nanosleep.u32 %r4;
                shfl.sync.idx.b32 %r5, %r4, %r1, 31, -1; nanosleep.u32 %r5;
                setp.eq.u32 %p0, %r4, 0; vote.sync.ballot.b32 %r5, %p0, -1; nanosleep.u32 %r5;
                bar.red.popc.u32 %r5, 0, %p0; nanosleep.u32 %r5;
                shfl.sync.down.b32 %r6, %r0, 3, 0x181f, -1; nanosleep.u32 %r6;";
    analyse(".reqntid 128", body, |threads, exprs, _| {
        use Variation::*;
        let variations = exprs.iter().map(|&it| threads.values().facts(it).variation());
        assert!(variations.eq([ByWarp, ByThread, ByWarp, ByWarp, Uniform, ByThread]));
        let (warp, down) = (threads.form(exprs[0]), threads.form(exprs[5]));
        assert!(threads.parts(warp).eq((0..128).map(|t| t / 32)));
        assert!(threads.parts(down).eq((0..128).map(|t| if t % 8 < 5 { t + 3 } else { t })));
    });
}

#[test]
fn a_condition_is_a_set_of_threads() {
    let body = "setp.lt.u32 %p0, %r0, 8; @%p0 nanosleep.u32 0;
                setp.ne.and.u32 %p1, %r1, 0, %p0; @%p1 nanosleep.u32 0;
                setp.ge.u32 %p2, %r0, %r1; @%p2 bra end; nanosleep.u32 0; end: nanosleep.u32 0;";
    analyse(".maxntid 64", body, |threads, _, places| {
        let [guarded, if_asked, below_n, after] =
            [0, 1, 2, 3].map(|index| threads.running(places[index]));
        let (eight, all) = (ThreadSet::first(8), ThreadSet::first(64));
        assert_eq!((guarded.exactly(), after.exactly()), (Some(eight), Some(all)));
        assert_eq!(
            (if_asked.exactly(), if_asked.surely, if_asked.assumptions.bounds_input),
            (None, eight, false)
        );
        assert_eq!(
            (below_n.may, below_n.surely, below_n.assumptions.bounds_input),
            (all, ThreadSet::EMPTY, true)
        );
    });
}

#[test]
fn loops_have_inductions_and_trip_counts() {
    for (start, step, trips) in [
        ("0", "add.u32 %r3, %r3, 4; setp.ne.u32 %p0, %r3, 4000", Some(1000..=1000)),
        ("8", "sub.u32 %r3, %r3, 1; setp.ge.s32 %p0, %r3, 0", Some(9..=9)),
        ("%r0", "add.u32 %r3, %r3, 64; setp.lt.s32 %p0, %r3, 100000", Some(1562..=1563)),
        (
            "%r2",
            "add.u32 %r3, %r3, 16; add.u32 %r4, %r2, 4096; setp.lt.u32 %p0, %r3, %r4",
            Some(256..=256),
        ),
        ("128", "shr.u32 %r3, %r3, 1; setp.ne.u32 %p0, %r3, 0", Some(8..=8)),
        ("0", "add.u32 %r3, %r3, 1; setp.lt.u32 %p0, %r3, %r1", None),
    ] {
        let body = format!("mov.u32 %r3, {start}; next: nanosleep.u32 %r3; {step}; @%p0 bra next;");
        analyse(".reqntid 64", &body, |threads, exprs, _| {
            let only = threads.values().structure().loops.ids().next().unwrap();
            assert_eq!(threads.trip_count(only), trips, "{body}");
            assert_eq!(threads.induction(exprs[0]).is_some(), !step.starts_with("shr"));
        });
    }
}

#[test]
fn a_walk_visits_the_first_iterations_and_the_last() {
    let body = "mov.u32 %r3, %r1; mov.u32 %r4, 0; next: nanosleep.u32 %r3; nanosleep.u32 %r1;
                add.u32 %r3, %r3, 3; add.u32 %r4, %r4, 1; setp.lt.u32 %p0, %r4, 500; @%p0 bra next;";
    analyse("", body, |threads, exprs, places| {
        let mut seen = Vec::new();
        threads.walk(
            &Route::new(threads.values(), [places[0]]),
            Iterations { most: 2, most_if_unknown: 1, most_inside_unknown: 2, visits: 100 },
            |threads, _| {
                let forms = [threads.form(exprs[0]), threads.form(exprs[1])];
                seen.extend(threads.apply(Op::Sub, &forms).as_constant());
                ControlFlow::Continue(())
            },
        );
        assert_eq!(seen, [0, 3, 1497]);
    });
}

#[test]
fn launch_bounds_give_no_shape_to_a_kernel_of_more_dimensions() {
    for (directives, shape) in [
        (".maxntid 256", None),
        (".maxntid 16, 16", Some([16, 16, 1])),
        (".reqntid 256", Some([256, 1, 1])),
    ] {
        analyse(directives, "mov.u32 %r3, %tid.y; nanosleep.u32 %r0;", |threads, exprs, _| {
            assert_eq!(threads.values().block().shape(), shape);
            assert_eq!(threads.form(exprs[0]).is_known(), shape.is_some());
        });
    }
}

#[test]
fn a_long_chain_needs_no_deep_stack() {
    let step = |n| format!("setp.eq.u32 %p0, %r0, {}; @%p0 bra end; add.u32 %r3, %r3, 1;", n % 8);
    let body = format!(
        "mov.u32 %r3, %r0; {} nanosleep.u32 %r3; end:",
        String::from_iter((0..5000).map(step))
    );
    analyse("", &body, |threads, exprs, places| {
        let form = threads.form(exprs[0]);
        assert_eq!((threads.part(form, 9), threads.running(places[0]).surely.len()), (5009, 24));
    });
}

#[test]
fn the_budget_ends_a_walk_and_says_so() {
    analyse(
        ".reqntid 1024",
        "next: mad.lo.u32 %r0, %r0, %r0, 1; nanosleep.u32 %r0; bra next;",
        |threads, exprs, places| {
            let limits = Iterations {
                most: u64::MAX,
                most_if_unknown: u64::MAX,
                most_inside_unknown: u64::MAX,
                visits: usize::MAX,
            };
            threads.walk(&Route::new(threads.values(), [places[0]]), limits, |threads, _| {
                threads.form(exprs[0]);
                ControlFlow::Continue(())
            });
            assert!(threads.is_over_budget());
        },
    );
}

#[test]
fn the_budget_bounds_the_memory_of_a_long_function() {
    let body = "mad.lo.u32 %r0, %r0, 3, %r3;".repeat(14_000);
    analyse(
        ".reqntid 1024",
        &format!("mov.u32 %r3, %r0; {body} nanosleep.u32 %r0;"),
        |threads, exprs, _| {
            threads.form(exprs[0]);
            assert!(threads.is_over_budget());
        },
    );
}

#[test]
fn an_invalid_instruction_gives_unknowns() {
    for instruction in [
        "mbarrier.test_wait.parity.shared.b64 p, [a+16], 1, 1000",
        "mov.pred p, {p, p}",
        "add.u32 p, a, p",
    ] {
        let module =
            Module::parse(format!(".entry k {{ .reg .pred p; .reg .b32 a; {instruction}; }}"))
                .unwrap();
        let kernel = module.function("k").unwrap();
        let values = Values::new(&module, &Analysis::new(&module), kernel, None).unwrap();
        let result = values.of(kernel.instructions().next().unwrap().operands().next().unwrap());
        assert!(
            result.is_none_or(|it| !Threads::new(&values).form(it).is_known()),
            "{instruction}"
        );
    }
}
