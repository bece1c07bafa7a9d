//! What a module requires, and whether it loads on a machine.

use ptxkit::{
    Code,
    Target::{self, *},
    Version,
    check::{Checker, CudaRelease},
};

use super::{module, summary};

const TANH: &str = "K{ tanh.approx.f32 %r1, %r1; }";

fn lowest(short: &str, targets: &[Target]) -> Vec<String> {
    let report = module(short).check();
    let text = |&target| {
        report.requirements().lowest_version(target).map_or("-".into(), |it| it.to_string())
    };
    targets.iter().map(text).collect()
}

fn on_machine(short: &str, gpu: Target, cuda: &str) -> Vec<String> {
    let module = module(short);
    let report = Checker::new().gpu(gpu).cuda(cuda.parse().unwrap()).check(&module);
    report.diagnostics().iter().map(|it| summary(module.source(), it)).collect()
}

#[test]
fn requirements_come_from_the_body_and_not_the_header() {
    for header in ["9.0 sm_120a", "6.0 sm_50", "9.9 sm_999"] {
        let short = format!("{header}: {TANH}");
        assert_eq!(lowest(&short, &[Sm70, Sm75, Sm86, Sm90a]), ["-", "7.0", "7.1", "8.0"]);
        assert_eq!(module(&short).check().requirements().errors(), []);
    }
    assert_eq!(module("K{ bra nowhere; }").check().requirements().errors().len(), 1);
}

#[test]
fn a_dropped_feature_rules_out_the_newer_targets() {
    assert_eq!(
        lowest("K{ shfl.up.b32 %r1, %r1, 1, 0; }", &[Sm20, Sm30, Sm75, Sm80]),
        ["-", "3.0", "6.3", "-"]
    );
}

#[test]
fn shared_memory_can_call_for_an_a_target() {
    assert_eq!(lowest("K{ .shared .b8 s[120000]; }", &[Sm90, Sm90a, Sm120a]), ["-", "8.0", "-"]);
}

#[test]
fn reasons_name_only_what_decides() {
    let report =
        module("K{ mov.u64 %rd1, %clock64; mov.u32 %r1, %cluster_ctarank; .reg .b128 q; }").check();
    let reasons: Vec<_> =
        report.requirements().reasons().into_iter().map(|it| it.message).collect();
    assert_eq!(
        reasons,
        ["`%cluster_ctarank` needs `sm_90` or later", "`.b128` needs `.version 8.3`"]
    );
}

#[test]
fn obstacles_are_what_a_check_with_that_header_would_find() {
    let report = module(TANH).check();
    let codes = |version, target| {
        Vec::from_iter(report.requirements().obstacles(version, target).iter().map(|it| it.code))
    };
    assert_eq!(codes(Version::new(7, 0), Sm80), []);
    assert_eq!(codes(Version::new(7, 0), Sm86), [Code::VersionTooOld]);
    assert_eq!(codes(Version::new(7, 0), Sm70), [Code::TargetTooOld]);
    assert_eq!(codes(Version::new(7, 9), Sm80), [Code::UnknownVersion]);
}

#[test]
fn each_release_reads_its_own_versions() {
    for (cuda, version) in [
        ("5.5", "3.2"),
        ("7.5", "4.3"),
        ("8.0", "5.0"),
        ("10.1", "6.4"),
        ("11.8", "7.8"),
        ("12", "8.0"),
        ("12.6.3", "8.5"),
        ("12.8", "8.7"),
        ("13.1", "9.1"),
        ("14.0", "9.5"),
    ] {
        assert_eq!(
            cuda.parse::<CudaRelease>().unwrap().newest_version().to_string(),
            version,
            "{cuda}"
        );
    }
    assert!(["", "x", "12.", "580.65"].iter().all(|text| text.parse::<CudaRelease>().is_err()));
}

#[test]
fn a_version_too_new_for_the_driver_gets_the_one_that_would_do() {
    assert_eq!(on_machine(&format!("8.4 sm_80: {TANH}"), Sm86, "12.4"), [""; 0]);
    assert_eq!(
        on_machine(&format!("8.7 sm_80: {TANH}"), Sm86, "12.4"),
        ["[8.7] `.version 8.7` needs CUDA 12.8, but CUDA 12.4 reads up to 8.4 \
          | help: nothing here needs more than `.version 7.0` | fix: 8.7 -> 7.0"]
    );
    assert_eq!(
        on_machine("8.3 sm_80: K{ .reg .b128 q; }", Sm86, "12.0"),
        ["[8.3] `.version 8.3` needs CUDA 12.3, but CUDA 12.0 reads up to 8.0 \
          | [.b128] `.b128` needs `.version 8.3` or later | help: update the driver to CUDA 12.3"]
    );
}

#[test]
fn a_target_that_the_gpu_does_not_run_gets_one_that_it_does() {
    assert_eq!(on_machine(&format!("8.0 sm_90a: {TANH}"), Sm90, "13.0"), [""; 0]);
    assert_eq!(
        on_machine(&format!("8.0 sm_90a: {TANH}"), Sm100, "13.0"),
        ["[sm_90a] `.target sm_90a` loads on `sm_90` alone, but the GPU is `sm_100` \
          | help: nothing here needs more than `.target sm_100` with `.version 8.6`; `ptxkit retarget` sets both"]
    );
    assert_eq!(
        on_machine(&format!("7.0 sm_75: {TANH}"), Sm70, "12.0"),
        ["[sm_75] `.target sm_75` loads on `sm_75` and later GPUs, but the GPU is `sm_70` \
          | [tanh.approx.f32] `tanh.approx.f32` needs `sm_75` or later | help: a `sm_70` GPU lacks `tanh.approx.f32`, whatever the header says"]
    );
}

#[test]
fn a_driver_must_be_as_new_as_its_gpu() {
    assert_eq!(
        on_machine("7.0 sm_80: K{}", Sm90, "11.4"),
        ["[sm_80] a `sm_90` GPU needs the driver of CUDA 11.8 or later, not that of CUDA 11.4"]
    );
}

#[test]
fn only_the_drivers_own_functions_may_stay_extern() {
    let short = ".extern .func unused(); .extern .func free(.param .b64 p); .extern .func f(); K{ call free, (%rd1); call f; }";
    assert!(module(short).check().is_valid());
    let report = Checker::new().gpu(Sm90).check(&module(short));
    let said: Vec<_> =
        report.diagnostics().iter().map(|it| (it.code, it.message.as_str())).collect();
    assert_eq!(
        said,
        [(
            Code::UnresolvedExtern,
            "`f` is not defined in this module, and the driver does not supply it"
        )]
    );
}

#[test]
fn a_newer_gpu_may_have_dropped_a_feature() {
    let dropped = |short: &str, gpu| {
        let diagnostics = Checker::new().gpu(gpu).check(&module(short)).into_diagnostics();
        Vec::from_iter(
            diagnostics.iter().filter(|it| it.code == Code::FeatureRemoved).map(|it| it.is_error()),
        )
    };
    let shuffle = "6.0 sm_60: K{ shfl.up.b32 %r1, %r1, 1, 0; }";
    assert_eq!([Sm62, Sm70].map(|gpu| dropped(shuffle, gpu)), [vec![], vec![false]]);
    let wait = "7.0 sm_80: .extern .func cudaDeviceSynchronize(); K{ call cudaDeviceSynchronize; }";
    assert_eq!([Sm89, Sm90].map(|gpu| dropped(wait, gpu)), [vec![], vec![true]]);
}

#[test]
fn an_old_release_refuses_some_things_under_any_version() {
    let vector = "7.0 sm_80: K{ .reg .b16 h; st.global.v8.b16 [%rd1], {h, h, h, h, h, h, h, h}; }";
    let twice = "7.0 sm_80: .extern .shared .b8 s[]; .extern .shared .b8 s[];";
    for (short, refusing, taking) in [
        (vector, ["11.8", "12.8"], ["12.9", "13.5"]),
        (twice, ["11.8", "12.1"], ["12.2", "13.0"]),
        ("8.0 sm_90a: K{ .shared .b8 s[50000]; }", ["12.3", "12.9"], ["12.4", "13.0"]),
        ("7.0 sm_80: K{} // 2 × 2", ["12.8", "13.0"], ["12.6", "13.1"]),
    ] {
        assert_eq!(refusing.map(|cuda| on_machine(short, Sm90, cuda).len()), [1, 1], "{short}");
        assert_eq!(taking.map(|cuda| on_machine(short, Sm90, cuda).len()), [0, 0], "{short}");
    }
    for (short, releases) in [
        ("8.6 sm_100: K{ .reg .s32 size; st.bulk [%rd1], size, 0; }", ["12.9", "13.0"]),
        ("8.1 sm_90: K{ st.async.shared.b64 [%rd1], %rd1, [%rd1]; }", ["12.6", "12.8"]),
        (
            "7.4 sm_80: K{ createpolicy.range.L2::evict_last.b64 %rd1, [%rd1].unified, 8, 8; }",
            ["11.8", "12.0"],
        ),
    ] {
        assert_eq!(releases.map(|cuda| errors_in(cuda, short).len()), [1, 0], "{short}");
    }
    assert_eq!(errors_in("12.9", "8.6 sm_100: K{ st.bulk [%rd1], 8, 0; }"), []);
    let oldest = module(vector).check().requirements().oldest_cuda(Version::new(7, 0), Sm80);
    assert_eq!(oldest, CudaRelease::new(12, 9));
}

/// The code of each error on a machine with this release.
fn errors_in(cuda: &str, short: &str) -> Vec<Code> {
    let report = Checker::new().cuda(cuda.parse().unwrap()).check(&module(short));
    report.diagnostics().iter().filter(|it| it.is_error()).map(|it| it.code).collect()
}

#[test]
fn some_forms_came_in_a_later_release_with_no_version_of_their_own() {
    let reduction = "red.async.relaxed.cluster.mbarrier::complete_tx::bytes.max.u32 [%rd1], %r1";
    for (version, instruction, refusing, taking) in [
        (
            "8.0",
            "cp.async.bulk.b128.global.shared::cta.bulk_group [%rd1], [%r1], 16",
            "13.1",
            "13.2",
        ),
        ("8.6", "cp.async.bulk.wait_group.sync_restrict::shared::cta 0", "13.4", "13.5"),
        ("8.0", "membar.proxy.async", "13.3", "13.4"),
        ("8.1", "st.async.b32 [%rd1], %r1", "12.6", "12.8"),
        ("8.1", reduction, "12.6", "12.8"),
    ] {
        let short = format!("{version} sm_90: K{{ {instruction}; }}");
        assert_eq!(errors_in(refusing, &short), [Code::DriverTooOld], "{short}");
        assert_eq!(errors_in(taking, &short), [], "{short}");
    }
    assert_eq!(errors_in("12.1", &format!("8.1 sm_90: K{{ {reduction}, [%rd2]; }}")), []);
}

#[test]
fn an_old_release_takes_some_things_that_a_newer_one_refuses() {
    let pragma = |text| format!("K{{ .pragma \"{text}\"; }}");
    for (text, taking, refusing, code) in [
        (pragma("used_bytes_mask 0xf"), "12.2", "12.3", Code::VersionTooOld),
        (pragma("enable_smem_spilling"), "12.6", "12.8", Code::VersionTooOld),
        (pragma("frequency 3"), "12.9", "13.0", Code::VersionTooOld),
        (pragma("mma_throughput"), "13.2", "13.3", Code::VersionTooOld),
        (pragma("é"), "12.2", "12.3", Code::BadCharacter),
        (".file 1 \"é.cu\"".into(), "12.2", "12.3", Code::BadCharacter),
    ] {
        let short = format!("7.0 sm_80: {text}");
        assert_eq!(errors_in(taking, &short), [], "{short}");
        assert_eq!(errors_in(refusing, &short), [code], "{short}");
    }
    assert_eq!(
        on_machine(&format!("7.0 sm_80: {}", pragma("frequency 3")), Sm80, "12.9"),
        ["[\"frequency 3\"] CUDA 12.9 ignores the pragma `frequency`, which came later"]
    );
}

#[test]
fn a_driver_may_have_dropped_the_gpu() {
    assert_eq!(on_machine("6.0 sm_70: K{}", Sm70, "13.0"), [""; 0]);
    assert_eq!(
        on_machine("6.0 sm_70: K{}", Sm70, "13.1"),
        ["[sm_70] the last driver for a `sm_70` GPU is that of CUDA 13.0, not that of CUDA 13.1"]
    );
}

#[test]
fn a_renamed_gpu_has_the_number_that_the_release_gives_it() {
    assert_eq!(["12.9", "13.0"].map(|it| on_machine("8.8 sm_103: K{}", Sm101, it).len()), [1, 0]);
}

#[test]
fn advice_names_only_what_the_machine_loads() {
    let help = |short: &str, gpu, cuda| {
        on_machine(short, gpu, cuda)[0].split_once("help: ").unwrap().1.to_owned()
    };
    let tanh = format!("7.0 sm_70: {TANH}");
    assert_eq!(
        help(&tanh, Sm70, "12.0"),
        "a `sm_70` GPU lacks `tanh.approx.f32`, whatever the header says"
    );
    assert_eq!(
        help(&tanh, Sm86, "12.0"),
        "`.target sm_75` with `.version 7.0` has all that the module uses"
    );
    assert_eq!(
        help("8.0 sm_80: K{ .reg .b128 q; }", Sm80, "12.0"),
        "CUDA 12.0 lacks `.b128`, whatever the header says; update the driver"
    );
}

#[test]
fn some_variables_need_a_linker() {
    for short in [".global .attribute(.unified(1, 2)) .u32 v;", ".extern .global .u32 v[];"] {
        assert!(module(short).check().is_valid());
        let report = Checker::new().gpu(Sm90).check(&module(short));
        assert_eq!(
            (report.is_valid(), report.diagnostics()[0].code),
            (false, Code::UnresolvedExtern)
        );
    }
}
