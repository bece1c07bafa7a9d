//! Sizes, alignments, offsets and launch bounds. The offsets are those of ptxas 13.5.

use ptxkit::{Module, Target, abi};

/// The size and the alignment of the first variable.
fn layout(declaration: &str) -> (u64, u64) {
    let layout = Module::parse(declaration).unwrap().variables().next().unwrap().layout();
    (layout.size_bytes, layout.align_bytes)
}

/// The offsets of the parameters, with -1 for none. Each may leave out its `.param`.
fn offsets(parameters: &str, gpu: Target) -> Vec<i64> {
    let module =
        Module::parse(format!(".entry k(.param {}) {{}}", parameters.replace(", ", ", .param ")))
            .unwrap();
    let placed = module.function("k").unwrap().parameter_layout(gpu).parameters;
    placed.iter().map(|it| it.offset_bytes.map_or(-1, u64::cast_signed)).collect()
}

#[test]
fn a_variable_is_aligned_to_its_element_at_least() {
    assert_eq!(layout(".global .align 1 .u32 x;"), (4, 4));
    assert_eq!(layout(".global .align 16 .align 4 .u8 x[3];"), (3, 16));
    assert_eq!(layout(".shared .v4 .f16 x[2][3];"), (48, 8));
    assert_eq!(layout(".global .b128 x<8>;"), (16, 16));
    assert_eq!(layout(".global .texref x;"), (0, 4));
}

#[test]
fn an_initializer_gives_the_missing_length() {
    assert_eq!(layout(".global .u32 x[] = {1, 2, 1 + 2, 4, 5};"), (20, 4));
    assert_eq!(layout(".global .u8 x[0] = {1, 2};"), (2, 1));
    assert_eq!(layout(".global .u8 x[][3] = {{1}, {2, 3}};"), (6, 1));
    assert_eq!(layout(".global .v2 .u16 x[] = {{1, 2}, {3, 4}, {5, 6}};"), (12, 4));
    assert_eq!(layout(".global .u8 x[9] = {1};"), (9, 1));
}

#[test]
fn only_an_open_shared_array_is_dynamic() {
    let module =
        Module::parse(".extern .shared .b8 a[]; .extern .global .b8 b[]; .shared .b8 c[4];")
            .unwrap();
    let kinds: Vec<_> =
        module.variables().map(|it| (it.is_unsized(), it.is_dynamic_shared())).collect();
    assert_eq!(kinds, [(true, true), (true, false), (false, false)]);
}

#[test]
fn sizes_stop_at_the_largest_number() {
    assert_eq!(layout(".global .u64 x[0x100000000][0x100000000];"), (u64::MAX, 8));
    let module =
        Module::parse(".entry k(.param .b8 a[0xFFFFFFFFFFFFFFFE], .param .u64 b) {}").unwrap();
    for gpu in [Target::Sm75, Target::Sm90] {
        assert_eq!(module.function("k").unwrap().parameter_layout(gpu).size_bytes, u64::MAX);
    }
}

#[test]
fn an_alignment_after_the_type_moves_nothing() {
    let parameters = ".u8 a, .u8 .align 8 b, .u64 .ptr .global .align 64 c";
    assert_eq!(offsets(parameters, Target::Sm100), [0, 1, 8]);
}

#[test]
fn a_large_alignment_counts_from_the_base_of_the_gpu() {
    let first = |gpu| offsets(".align 256 .b8 a[50]", gpu)[0];
    assert_eq!([Target::Sm89, Target::Sm90a, Target::Sm100].map(first), [160, 240, 0]);
}

#[test]
fn a_long_list_has_no_base_before_sm_90() {
    assert_eq!(offsets(".u8 a, .align 256 .b8 b[4096]", Target::Sm80), [0, 160]);
    assert_eq!(offsets(".u8 a, .align 256 .b8 b[4097]", Target::Sm80), [0, 256]);
    assert_eq!(offsets(".u8 a, .align 256 .b8 b[4097]", Target::Sm90), [0, 240]);
}

#[test]
fn a_texture_takes_no_bytes_but_aligns_what_follows() {
    assert_eq!(offsets(".u8 a, .texref t, .u8 b", Target::Sm80), [0, -1, 4]);
    assert_eq!(offsets(".u8 a, .align 64 .texref t, .u8 b", Target::Sm80), [0, -1, 32]);
    // That padding does not make the list a long one.
    assert_eq!(offsets(".align 64 .b8 a[4349], .texref t, .b8 b[3]", Target::Sm80), [32, -1, 4384]);
}

#[test]
fn an_old_target_is_laid_out_for_a_gpu_that_is_still_supported() {
    let gpu = |text| abi::default_gpu(&Module::parse(text).unwrap().header());
    assert_eq!([".target sm_20", ".target sm_90a"].map(gpu), [Target::Sm75, Target::Sm90a]);
}

#[test]
fn launch_bounds_fill_in_ones_and_the_last_counts() {
    let text = ".entry k() .maxntid 4 .maxntid 8, 2 .maxnreg 40 .minnctapersm 3 .explicitcluster {}
                .entry c() .reqntid 32 .reqnctapercluster 2, 2 .explicitcluster .blocksareclusters {}";
    let module = Module::parse(text).unwrap();
    let [k, c] = ["k", "c"].map(|name| module.function(name).unwrap().launch_bounds());
    assert_eq!(
        (k.max_threads, k.max_registers, k.min_blocks_per_sm),
        (Some([8, 2, 1]), Some(40), Some(3))
    );
    assert_eq!((c.required_threads, c.required_cluster), (Some([32, 1, 1]), Some([2, 2, 1])));
    assert!(
        k.needs_cluster_from_launch() && !c.needs_cluster_from_launch() && c.blocks_are_clusters
    );
}
