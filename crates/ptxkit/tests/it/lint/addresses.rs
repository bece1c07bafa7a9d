//! `misaligned`, `out-of-bounds` and `wrong-space`.

use super::{expect, kernel};

/// The body starts with `%tid.x` in `%r0`, `n` in `%r1`, the address of `tile` in `%r2` and `%rd2`, `%tid.x` floats
/// further in `%r3`, and `out` in `%rd0`.
#[track_caller]
fn lint(directives: &str, body: &str) {
    let start = ".shared .align 16 .b8 tile[512]; mov.u32 %r0, %tid.x; ld.param.u32 %r1, [n]; mov.u32 %r2, tile;
                 mov.u64 %rd2, tile; mad.lo.u32 %r3, %r0, 4, %r2; ld.param.u64 %rd0, [out];";
    expect(&kernel(directives, &format!("{start}\n{body}")));
}

#[test]
fn a_misaligned_thread_is_named() {
    lint(
        "",
        "ld.shared.v2.f32 {%f0, %f1}, [%r3]; //~ misaligned the address of thread 1 is byte 4 of `tile`",
    );
    lint(
        "",
        "mad.lo.u32 %r4, %r1, 16, %r2; ld.shared.u64 %rd3, [%r4+4]; //~ misaligned is 4 past a multiple of 8",
    );
    lint(
        "",
        "mad.wide.u32 %rd1, %r0, 12, %rd0;
              ld.v2.f32 {%f0, %f1}, [%rd1]; //~ misaligned threads 0 and 1 are 12 bytes apart",
    );
}

#[test]
fn accesses_from_one_pointer_must_agree() {
    lint("", "ld.u64 %rd1, [%rd0+4]; ld.u32 %r4, [%rd0];");
    lint(
        "",
        "ld.u64 %rd1, [%rd0];\n ld.u64 %rd1, [%rd0+4]; //~ misaligned 4 bytes from that of an earlier access",
    );
    lint("", "setp.eq.u32 %p0, %r1, 0; @%p0 ld.u64 %rd1, [%rd0]; @!%p0 ld.u64 %rd1, [%rd0+4];");
    lint(
        "",
        "next: ld.u64 %rd1, [%rd0]; //~ misaligned moves by 12 bytes, in iteration 2
              add.u64 %rd0, %rd0, 12; setp.ne.u64 %p0, %rd1, 0; @%p0 bra next;",
    );
}

#[test]
fn a_guard_may_pick_the_aligned_threads() {
    for test in
        ["and.b32 %r4, %r0, 1", "and.b32 %r4, %r3, 7", "add.u32 %r4, %r0, %r1; and.b32 %r4, %r4, 1"]
    {
        lint("", &format!("{test}; setp.eq.u32 %p0, %r4, 0; @%p0 ld.shared.u64 %rd1, [%r3];"));
    }
    // `ldmatrix.x1` reads the addresses of eight lanes.
    lint(
        "",
        "setp.lt.u32 %p0, %r0, 8; selp.u32 %r4, %r2, %r3, %p0; ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%r5}, [%r4];",
    );
}

#[test]
fn a_variable_must_declare_what_its_accesses_need() {
    let start = ".shared .align 4 .b8 loose[64]; mov.u32 %r4, loose;";
    lint(
        "",
        &format!("{start} ld.shared.u64 %rd1, [%r4+8]; //~ misaligned `loose` declares only 4"),
    );
    lint(
        "",
        &format!("{start} add.u32 %r4, %r4, 7; and.b32 %r4, %r4, -8; ld.shared.u64 %rd1, [%r4];"),
    );
    lint(
        "",
        &format!(
            "{start} and.b32 %r5, %r4, 7; setp.eq.u32 %p0, %r5, 0; @%p0 ld.shared.u64 %rd1, [%r4];"
        ),
    );
}

#[test]
fn the_block_decides_which_threads_leave_an_array() {
    let load = "ld.shared.u32 %r4, [%r3];";
    lint(
        ".maxntid 256",
        &format!(
            "{load} //~ out-of-bounds thread 128 reads bytes 512 to 515 of `tile`, which has 512 bytes"
        ),
    );
    lint(".maxntid 128", load);
    lint("", load);
    lint("", "st.shared.u32 [%r3+-4], 0; //~ out-of-bounds thread 0 writes bytes -4 to -1");
    lint(".reqntid 256", &format!("setp.lt.u32 %p0, %r0, 128; @%p0 {load}"));
    lint(".reqntid 256", &format!("setp.lt.u32 %p0, %r0, %r1; @%p0 {load}"));
}

#[test]
fn a_loop_leaves_an_array_only_if_no_input_ends_it_first() {
    let repeat = |mark: &str, step: &str| {
        let body = format!(
            "mov.u32 %r4, 0; mov.u32 %r6, 0; next: add.u32 %r5, %r2, %r4; st.shared.u8 [%r5], 0; {mark}\n{step}; @%p0 bra next;"
        );
        lint(".reqntid 1", &body);
    };
    repeat("//~ out-of-bounds in iteration 513", "add.u32 %r4, %r4, 1; setp.le.u32 %p0, %r4, 512");
    repeat("", "add.u32 %r4, %r4, 1; setp.lt.u32 %p0, %r4, 512");
    repeat("", "add.u32 %r4, %r4, 256; setp.lt.u32 %p0, %r4, %r1");
    let ring = "add.u32 %r4, %r4, 256; and.b32 %r4, %r4, 1023; add.u32 %r6, %r6, 1; setp.lt.u32 %p0, %r6, %r1";
    repeat("//~ out-of-bounds byte 512", ring);
    lint("", "setp.gt.u32 %p0, %r1, 128; @%p0 ld.shared.u32 %r4, [tile+512];");
}

#[test]
fn an_offset_and_a_generic_address_are_told_apart() {
    let generic = "cvta.shared.u64 %rd3, %rd2;";
    lint(
        "",
        "ld.u32 %r4, [%rd2+4]; //~ wrong-space needs a generic address, but gets a `.shared` address, from `tile`",
    );
    lint(
        "",
        &format!("{generic} ld.u32 %r4, [%rd3]; ld.u32 %r4, [tile]; ld.shared.u32 %r4, [%rd2];"),
    );
    lint(
        "",
        &format!("{generic} ld.shared.u32 %r4, [%rd3]; //~ wrong-space needs a `.shared` address"),
    );
    lint(
        "",
        &format!(
            "{generic} ld.global.u32 %r4, [%rd3]; //~ wrong-space needs an address in `.global` memory"
        ),
    );
    lint(
        "",
        &format!("{generic}\n cvta.shared.u64 %rd4, %rd3; //~ wrong-space\n ld.u32 %r4, [%rd4];"),
    );
    lint("", &format!("{generic} isspacep.global %p0, %rd3; @%p0 ld.global.u32 %r4, [%rd3];"));
    lint("", "cvta.to.global.u64 %rd1, %rd0; ld.u32 %r4, [%rd1]; ld.global.u32 %r4, [%rd0];");
    lint("", "add.u64 %rd1, %rd0, %rd2; ld.u32 %r4, [%rd1];");
}

#[test]
fn some_spaces_refuse_some_accesses() {
    let local = ".local .b32 mine; cvta.local.u64 %rd1, mine;";
    lint(
        "",
        &format!(
            "{local} st.u32 [%rd1], 0;\n red.add.u32 [%rd1], 1; //~ wrong-space needs global or shared memory"
        ),
    );
    lint(
        "",
        "cvta.param.u64 %rd1, n; st.u32 [%rd1], 0; //~ wrong-space needs memory that can be written",
    );
    lint("", "mbarrier.init.b64 [%rd0], 1; //~ wrong-space gets a pointer from the host");
}

#[test]
fn a_loop_that_the_input_counts_does_not_hide_a_wrong_thread_index() {
    let repeat = |block: u32, access: &str| {
        let body = format!(
            "setp.lt.u32 %p0, %r1, 4; @%p0 ret; next: {access}\n sub.u32 %r1, %r1, 1; setp.ne.u32 %p0, %r1, 0; @%p0 bra next;"
        );
        lint(&format!(".reqntid {block}"), &body);
    };
    repeat(128, "st.shared.u32 [%r3+4], 0; //~ out-of-bounds thread 127");
    repeat(129, "st.shared.u32 [%r3], 0; add.u32 %r3, %r3, 4; //~ out-of-bounds thread 128");
    repeat(100, "st.shared.u32 [%r3+112], 0; add.u32 %r3, %r3, 4;");
}

#[test]
fn the_instances_of_a_template_share_a_warning() {
    let instance = |name: &str, offset: u32| {
        format!(".entry {name} {{ .shared .align 8 .b8 s[64]; st.shared.u64 [s+{offset}], 0; }}")
    };
    expect(&format!(
        ".version 8.0\n.target sm_80\n{} //~ misaligned 1 more instance\n{}\n{} //~ misaligned",
        instance("_Z1kILi1EEvv", 4),
        instance("_Z1kILi2EEvv", 12),
        instance("_Z1jILi1EEvv", 4),
    ));
}

#[test]
fn with_no_bounds_an_access_must_stray_in_every_usual_block() {
    let fill = |end: u32, mark: &str| {
        let step = format!(
            "mov.u32 %r4, %ntid.x; add.u32 %r0, %r0, %r4; setp.lt.u32 %p0, %r0, {end}; @%p0 bra next;"
        );
        lint(
            "",
            &format!(
                "setp.ge.u32 %p0, %r0, {end}; @%p0 ret; next: st.shared.u8 tile[%r0], 0; {mark}\n{step}"
            ),
        );
    };
    fill(512, "");
    fill(513, "//~ out-of-bounds in iteration 17 of its loop, in a block of 32 threads");
    lint("", "mov.u32 %r4, %ntid.x; div.u32 %r4, 32768, %r4; st.shared.u8 tile[%r4], 0;");
    lint(
        "",
        "mov.u32 %r4, %tid.y; mad.lo.u32 %r4, %r4, 64, %r3; st.shared.u8 [%r4+-64], 0; //~ out-of-bounds byte -64",
    );
}

#[test]
fn words_may_be_carved_out_of_the_only_shared_bytes() {
    let store = ".shared .b8 pool[64]; st.shared.u32 [pool+4], 0;";
    expect(&kernel("", store));
    lint("", &format!("{store} //~ misaligned `pool` declares only 1"));
}

#[test]
fn a_kernel_that_reads_a_second_dimension_may_have_one_row() {
    let store = |row_bytes: u32| {
        format!(
            "mov.u32 %r4, %tid.y; mad.lo.u32 %r4, %r4, {row_bytes}, %r2; st.shared.u64 [%r4], 0;"
        )
    };
    lint(".maxntid 64", &format!("{} //~ misaligned thread (0, 1, 0) is byte 132", store(132)));
    lint(".maxntid 64", &store(516));
}

#[test]
fn a_parameter_has_the_alignment_of_its_place() {
    let read = |before: &str, mark: &str| {
        expect(&format!(
            ".version 8.0 .target sm_80 .address_size 64
             .entry _Z1k1S({before} .param .align 4 .b8 _Z1k1S_param_1[64]) {{ .reg .b64 a, b;
             ld.param.v2.b64 {{a, b}}, [_Z1k1S_param_1+32]; {mark}\n}}"
        ))
    };
    read("", "");
    read(".param .u64 first,", "");
    read(".param .u32 first,", "//~ misaligned `param_1` declares only 4");
}
