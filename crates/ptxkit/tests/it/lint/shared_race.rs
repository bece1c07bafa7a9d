use super::{expect, kernel};

/// A kernel in which `%r1` is the thread's index, `%r2` the address of its word of `tile`, and `%r3` the parameter.
pub fn with_tile(directives: &str, body: &str) -> String {
    let start = ".shared .align 128 .b8 tile[4096]; .shared .align 8 .b64 bars[2];
        mov.u32 %r1, %tid.x; mov.u32 %r0, tile; mad.lo.u32 %r2, %r1, 4, %r0;
        ld.param.u32 %r3, [n]; ld.param.u64 %rd1, [out];";
    kernel(directives, &format!("{start}\n{body}"))
}

fn block(body: &str) {
    expect(&with_tile(".reqntid 64", body));
}

#[test]
fn a_neighbour_needs_a_barrier_that_both_threads_meet_at() {
    let between = |sync: &str, mark: &str| {
        block(&format!("st.shared.u32 [%r2], %r1; {sync}\nld.shared.u32 %r4, [%r2+4]; {mark}"))
    };
    between("", "//~ shared-race thread 0 reads `tile+4`, which thread 1 writes");
    between("membar.cta;", "//~ shared-race");
    between("bar.warp.sync -1;", "//~ shared-race thread 31 reads `tile+128`, which thread 32");
    between("bar.sync 0;", "");
    between("bar.sync 1, 64;", "");
}

/// A kernel with no launch bounds, in which `%r2` is the address of the word `%r1` of a `tile` with these dimensions.
fn unbounded(dimensions: &str, index: &str, body: &str) -> String {
    let start = format!(
        ".shared .align 4 .b32 tile{dimensions}; mov.u32 %r0, tile;
         mov.u32 %r1, %tid.x; {index} mad.lo.u32 %r2, %r1, 4, %r0;"
    );
    kernel("", &format!("{start}\n{body}"))
}

fn lacks_block(source: &str) -> bool {
    expect(source);
    let report = ptxkit::Module::parse(source).unwrap().lint();
    report.unexamined().iter().any(|it| it.reason == ptxkit::lint::Obstacle::Block)
}

#[test]
fn with_no_known_block_only_the_first_warp_counts() {
    let body = "st.shared.u32 [%r2], %r1;\nld.shared.u32 %r4, [%r2+OFFSET];";
    assert!(lacks_block(&unbounded("[999]", "", &body.replace("OFFSET", "128"))));
    expect(&unbounded("[999]", "", &(body.replace("OFFSET", "4") + " //~ shared-race")));
}

#[test]
fn a_kernel_with_no_bounds_has_the_block_that_its_arrays_fit() {
    let reverse = |between: &str, mark: &str| {
        let body = format!(
            "st.shared.u32 [%r2], %r1; {between} mad.lo.s32 %r3, %r1, -4, %r0;
             ld.shared.u32 %r4, [%r3+1020]; {mark}"
        );
        lacks_block(&unbounded("[256]", "", &body))
    };
    assert!(!reverse(
        "",
        "//~ shared-race which thread 255 writes, with no barrier between, in the block of 256 threads"
    ));
    assert!(!reverse("bar.sync 0;", ""));

    let transpose =
        "st.shared.u32 [%r2], %r1; mad.lo.u32 %r3, %r5, 17, %r6; mad.lo.u32 %r3, %r3, 4, %r0;
        ld.shared.u32 %r4, [%r3]; //~ shared-race in the block of 16×16 threads";
    let index = "mov.u32 %r5, %r1; mov.u32 %r6, %tid.y; mad.lo.u32 %r1, %r6, 17, %r5;";
    expect(&unbounded("[16][17]", index, transpose));
}

#[test]
fn the_first_stage_of_a_buffer_gives_no_block() {
    let body = "st.shared.u32 [%r2], %r1; bar.sync 0; mov.u32 %r3, 0;
        next: xor.b32 %r5, %r3, 512; add.u32 %r6, %r2, %r5; st.shared.u32 [%r6], %r1;
        add.u32 %r7, %r0, %r3; ld.shared.u32 %r4, [%r7]; bar.sync 0;
        mov.u32 %r3, %r5; setp.ne.u32 %p1, %r4, 0; @%p1 bra next;";
    assert!(lacks_block(&unbounded("[256]", "", body)));
}

#[test]
fn spare_room_in_an_array_gives_no_block() {
    // 128 threads, of which the first 64 also fill a halo.
    let halo = "st.shared.u32 [%r2], %r1; setp.lt.u32 %p1, %r1, 64;
        @%p1 st.shared.u32 [%r2+512], %r0; bar.sync 0; ld.shared.u32 %r4, [%r2];";
    assert!(lacks_block(&unbounded("[192]", "", halo)));

    // The same beside each row of 16×16 threads, where a warp of the wrong block would hold both stores.
    let index = "mov.u32 %r5, %r1; mov.u32 %r6, %tid.y; mad.lo.u32 %r1, %r6, 32, %r5;";
    let halo = "st.shared.u32 [%r2], %r1; setp.lt.u32 %p1, %r5, 8;
        @%p1 st.shared.u32 [%r2+64], %r0; bar.sync 0; ld.shared.u32 %r4, [%r2];";
    assert!(lacks_block(&unbounded("[16][32]", index, halo)));

    let one_warp = "st.shared.u32 [%r2], %r1; bar.warp.sync -1; ld.shared.u32 %r4, [%r0];";
    assert!(lacks_block(&unbounded("[256]", "", one_warp)));
}

#[test]
fn an_index_by_the_block_size_gives_no_block() {
    // With 4×64 threads, the first of each row adds up its own.
    let index = "mov.u32 %r5, %r1; mov.u32 %r6, %tid.y; mov.u32 %r7, %ntid.x;
        mad.lo.u32 %r1, %r6, %r7, %r5;";
    let body = "st.shared.u32 [%r2], %r1; bar.sync 0; setp.ne.u32 %p1, %r5, 0; @%p1 ret;
        mad.lo.u32 %r3, %r6, 16, %r0; ld.shared.u32 %r4, [%r3]; st.shared.u32 [%r2], %r4;";
    assert!(lacks_block(&unbounded("[256]", index, body)));
}

#[test]
fn stores_race_only_if_their_values_differ() {
    block("st.shared.u32 [tile], %r3;");
    block("st.shared.u32 [tile], %r1; //~ shared-race threads 0 and 1 both write `tile+0`");
    block("red.shared.add.u32 [tile], %r1;");
    block("st.shared.u32 [%r2], 0;\nred.shared.add.u32 [tile], 1; //~ shared-race");
}

#[test]
fn the_next_iteration_may_overwrite_what_this_one_reads() {
    let repeat = |end: &str, mark: &str| {
        block(&format!(
            "mov.u32 %r5, 0; NEXT:\nst.shared.u32 [%r2], %r5; {mark}\nbar.sync 0; ld.shared.u32 %r4, [%r2+4]; {end}
             add.u32 %r5, %r5, 1; setp.lt.u32 %p1, %r5, %r3; @%p1 bra NEXT;"
        ))
    };
    repeat("", "//~ shared-race");
    repeat("bar.sync 0;", "");
}

#[test]
fn sides_of_a_uniform_branch_exclude_each_other() {
    block(
        "setp.eq.u32 %p1, %r3, 7; @%p1 st.shared.u32 [%r2], %r1; @!%p1 ld.shared.u32 %r4, [%r2+4];",
    );
    block(
        "setp.eq.u32 %p1, %r3, 7; @%p1 bra ELSE; st.shared.u32 [%r2], %r1; bra END;
         ELSE: ld.shared.u32 %r4, [%r2+4]; END:",
    );
}

#[test]
fn a_test_of_bounds_hides_no_race() {
    block(
        "setp.ge.u32 %p1, %r1, %r3; @%p1 ret; st.shared.u32 [%r2], %r1;
         ld.shared.u32 %r4, [%r2+4]; //~ shared-race when each integer parameter is 4096",
    );
}

#[test]
fn warps_may_meet_at_different_instructions() {
    block(
        "setp.ge.u32 %p1, %r1, 32; @%p1 bra SECOND; barrier.sync 0; ld.shared.u32 %r4, [%r2+128]; ret;
         SECOND: st.shared.u32 [%r2], %r1; barrier.sync 0;",
    );
}

#[test]
fn a_signal_orders_only_those_who_wait_for_it() {
    let halves =
        "shr.u32 %r5, %r1, 5; add.u32 %r5, %r5, 1; st.shared.u32 [%r2], %r1; bar.sync %r5, 32;";
    block(&format!("{halves}\nld.shared.u32 %r4, [%r2+128]; //~ shared-race"));
    let hand_over = |first: &str, mark: &str| {
        block(&format!(
            "setp.lt.u32 %p1, %r1, 32; {first} @!%p1 bar.sync 1, 64;\n@!%p1 ld.shared.u32 %r4, [%r2+-128]; {mark}"
        ))
    };
    hand_over("@%p1 st.shared.u32 [%r2], %r1; @%p1 bar.arrive 1, 64;", "");
    hand_over("@%p1 bar.arrive 1, 64; @%p1 st.shared.u32 [%r2], %r1;", "//~ shared-race");
}

#[test]
fn an_index_from_data_meets_a_write_of_all_that_it_can_name() {
    let count = |mask: u32, mark: &str| {
        block(&format!(
            "st.shared.u32 [%r2], 0; mad.wide.u32 %rd2, %r1, 4, %rd1; ld.global.u32 %r4, [%rd2];
             and.b32 %r4, %r4, {mask}; add.u32 %r4, %r4, %r0;\nred.shared.add.u32 [%r4], 1; {mark}"
        ))
    };
    count(0xfc, "//~ shared-race an element of `tile`");
    count(0xffc, "");
}

#[test]
fn an_array_that_the_input_sizes_does_not_run_into_the_next() {
    block(
        "setp.lt.u32 %p1, %r1, %r3; @%p1 st.shared.u32 [%r2], %r1; st.shared.u32 [%r2+128], %r1;",
    );
}

#[test]
fn after_an_all_reduce_the_lanes_store_one_value() {
    let store = |mode: &str, mark: &str| {
        let steps = [16, 8, 4, 2, 1].map(|lane| {
            format!("shfl.sync.{mode}.b32 %f2, %f1, {lane}, 31, -1; add.f32 %f1, %f1, %f2;")
        });
        let start = "mad.wide.u32 %rd2, %r1, 4, %rd1; ld.global.f32 %f1, [%rd2];";
        expect(&with_tile(
            ".reqntid 32",
            &format!("{start} {}\nst.shared.f32 [tile], %f1; {mark}", steps.concat()),
        ));
    };
    store("bfly", "");
    store("down", "//~ shared-race");
}

#[test]
fn a_kernel_that_uses_only_its_rank_has_the_full_block() {
    let rank =
        "mov.u32 %r4, %tid.y; mov.u32 %r5, %tid.z; mov.u32 %r6, %ntid.y; mov.u32 %r7, %ntid.x;
        mad.lo.u32 %r8, %r6, %r5, %r4; mad.lo.u32 %r8, %r8, %r7, %r1; mad.lo.u32 %r8, %r8, 4, %r0;";
    let race = "st.shared.u32 [%r8], %r1;\nld.shared.u32 %r9, [%r8+128]; //~ shared-race";
    expect(&with_tile(".maxntid 64", &format!("{rank} {race}")));
}

#[test]
fn a_comment_silences_only_its_own_instance_of_a_template() {
    let instance = |number: u32, comment: &str| {
        let start = ".shared .b32 s; .reg .b32 t; mov.u32 t, %tid.x;";
        format!(
            ".entry _Z1kILi{number}EEvv() .reqntid 64 {{ {start}\nst.shared.u32 [s], t; {comment}\n}}\n"
        )
    };
    let (silenced, other) =
        (instance(1, "// ptxkit: allow(shared-race)"), instance(2, "//~ shared-race"));
    expect(&format!(".version 8.0\n.target sm_80\n.address_size 64\n{silenced}{other}"));
}
