//! Whether libraries, wheels and folders of them run on a GPU, and what is in them.

#[path = "../../../ptxkit-fatbin/tests/it/build.rs"]
mod build;

use build::{
    CUBIN, FAMILY, LTO_IR, LZ4, PLAIN, PTX, SPECIFIC, ZSTD, container, cubin_by, entry, library,
    object_of, wheel,
};
use object::BinaryFormat::Elf;
use serde_json::{Value, json};

use crate::{Outcome, folder, ptxkit, ptxkit_in};

/// Machine code from CUDA 12.8.
fn cubin(number: u32, flags: u64, kernels: &[&str]) -> Vec<u8> {
    entry(CUBIN, number, flags, cubin_by(128, number, flags & SPECIFIC != 0, kernels))
}

/// PTX 8.5, which CUDA 12.5 brought, with the kernel `k`.
fn ptx(number: u32, body: &str) -> Vec<u8> {
    let header = format!(".version 8.5\n.target sm_{number}\n.address_size 64\n");
    entry(PTX, number, LZ4, format!("{header}.extern .func g();\n.entry k() {{ {body} }}"))
}

fn run(file: &[u8], command: &str, arguments: &str) -> Outcome {
    let arguments: Vec<_> =
        [command, "-"].into_iter().chain(arguments.split_whitespace()).collect();
    ptxkit(&arguments, file)
}

fn lines(outcome: &Outcome) -> Vec<Value> {
    outcome.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The status of `check`, and the first library's support for each GPU.
fn support(file: &[u8], arguments: &str) -> (i32, String) {
    let outcome = run(file, "check", &format!("{arguments} --format json"));
    let gpus = lines(&outcome)[0]["gpus"].as_array().expect(&outcome.stdout).clone();
    let words: Vec<_> = gpus.iter().map(|gpu| gpu["support"].as_str().unwrap()).collect();
    (outcome.status, words.join(" "))
}

#[test]
fn machine_code_runs_on_later_minors_but_for_a_targets_and_tegras() {
    for (number, flags, runs, fails) in [
        (80, PLAIN, "8.0,8.6,8.9", "7.5,8.7,9.0"),
        (86, PLAIN, "8.6,8.9", "8.0"),
        (87, PLAIN, "8.7", "8.9"),
        (100, SPECIFIC, "10.0", "10.3,12.0"),
        (100, FAMILY, "10.0,10.3", "11.0,12.0"),
    ] {
        let file = container(&[cubin(number, flags, &["k"])]);
        assert_eq!(support(&file, &format!("--gpu {runs}")).0, 0, "{number}");
        for gpu in fails.split(',') {
            assert_eq!(support(&file, &format!("--gpu {gpu}")), (1, "not-at-all".into()), "{gpu}");
        }
    }
}

#[test]
fn ptx_is_the_fallback_and_only_the_chosen_module_is_checked() {
    let file = container(&[cubin(80, LZ4, &["k"]), ptx(75, "ret;"), ptx(90, "rett;")]);
    assert_eq!(
        support(&file, "--gpu 8.6 --gpu sm_87"),
        (0, "machine-code compiled-on-load".into())
    );
    assert!(run(&file, "check", "--gpu 7.5").stderr.contains("must compile PTX at start-up"));
    for arguments in ["--gpu 12.0", "", "--cuda 12.8"] {
        let outcome = run(&file, "check", &format!("{arguments} --format short"));
        assert_eq!(outcome.status, 1);
        assert!(outcome.stdout.starts_with("-(stdin.2.sm_90.ptx):5:"), "{}", outcome.stdout);
    }
}

#[test]
fn under_its_old_number_a_renamed_gpu_takes_older_ptx() {
    // CUDA 12.9 calls sm_110 sm_101, and so will not compile sm_103 for it.
    let file = container(&[ptx(90, "ret;"), ptx(103, "rett;")]);
    assert_eq!(support(&file, "--gpu sm_110 --cuda 12.9"), (0, "compiled-on-load".into()));
    assert_eq!(support(&file, "--gpu sm_110 --cuda 13.0").0, 1);
}

#[test]
fn the_driver_must_read_the_toolkit_the_compression_and_the_ptx() {
    let message = |image: &Vec<u8>, arguments: &str| {
        run(
            &container(std::slice::from_ref(image)),
            "check",
            &format!("{arguments} --format short"),
        )
        .stdout
    };
    for (image, oldest, older, reason) in [
        (cubin(70, LZ4, &["k"]), "12.0", "11.8", "the machine code is from CUDA 12.8"),
        (entry(CUBIN, 70, PLAIN, cubin_by(102, 70, false, &[])), "10.2", "10.1", "from CUDA 10.2"),
        (cubin(70, ZSTD, &["k"]), "12.4", "12.3", "zstd"),
        (ptx(70, "ret;"), "12.5", "12.4", "does not read PTX 8.5"),
    ] {
        assert_eq!(message(&image, &format!("--gpu 7.0 --cuda {oldest}")), "");
        for gpu in ["--gpu 7.0", ""] {
            let text = message(&image, &format!("{gpu} --cuda {older}"));
            assert!(
                text.starts_with("-: error[driver-too-old]") && text.contains(reason),
                "{text}"
            );
        }
        assert!(message(&image, "--gpu 7.0 --cuda 13.1").contains("has dropped that GPU"));
        assert!(message(&image, "--gpu 12.0 --cuda 12.6").contains("newer than the driver"));
    }
}

#[test]
fn a_library_that_loads_in_part_names_the_kernels_that_do_not() {
    let file = library(&[
        container(&[cubin(80, LZ4, &["common", "twin"]), cubin(90, LZ4, &["common"])]),
        container(&[cubin(90, LZ4 | SPECIFIC, &["_ZN4fast4gemmEv", "twin"])]),
    ]);
    let outcome = run(&file, "check", "--gpu 8.0");
    assert_eq!(outcome.status, 0);
    for text in [
        "warning[missing-kernels]: 1 kernel does not load on sm_80 (`fast::gemm`)",
        "only machine code for sm_90a",
        "`-gencode arch=compute_80,code=sm_80`",
    ] {
        assert!(outcome.stdout.contains(text), "{}", outcome.stdout);
    }
    let json = run(&file, "check", "--gpu 8.0 --format json").json();
    assert_eq!(json["gpus"][0]["missing_kernels"], json!(["_ZN4fast4gemmEv"]));
    assert_eq!(support(&file, "--gpu 8.0,9.0 --deny warnings"), (1, "partly machine-code".into()));

    assert_eq!(support(&file, "--gpu 8.0,9.0 --kernel twin --deny warnings").0, 0);
    assert_eq!(
        support(&file, "--gpu 8.0,9.0 --kernel gemm"),
        (1, "not-at-all machine-code".into())
    );
    let unknown = run(&file, "check", "--gpu 8.0 --kernel gem");
    assert!(unknown.status == 1 && unknown.stdout.contains("unknown-kernel"));
}

#[test]
fn a_fat_binary_without_kernels_decides_nothing() {
    let stub = container(&[cubin(80, PLAIN, &[])]);
    let file = library(&[stub, container(&[cubin(90, LZ4, &["k"])])]);
    assert_eq!(support(&file, "--gpu 8.0"), (1, "not-at-all".into()));
    assert_eq!(support(&file, "--gpu 9.0 --deny warnings"), (0, "machine-code".into()));
}

#[test]
fn the_driver_links_kept_ptx_again_but_not_lto_ir() {
    let linked = container(&[cubin(80, PLAIN, &["k"])]);
    let program = |linked: &[u8], objects: &[Vec<u8>]| {
        object_of(Elf, &[(".nv_fatbin", linked), ("__nv_relfatbin", &objects.concat())])
    };
    let with_ptx = container(&[ptx(80, "call g;")]);
    let with_lto = container(&[entry(LTO_IR, 80, PLAIN, "bitcode")]);
    let objects = [with_ptx, with_lto];
    let answers = |file: Vec<u8>| support(&file, "--gpu 8.0,9.0");
    assert_eq!(
        answers(program(&linked, &objects[..1])),
        (0, "machine-code compiled-on-load".into())
    );
    assert_eq!(answers(program(&linked, &objects)), (1, "machine-code not-at-all".into()));
    assert_eq!(
        answers(program(&container(&[]), &objects[..1])).1,
        "compiled-on-load compiled-on-load"
    );
    let one_too_new = [objects[0].clone(), container(&[ptx(90, "ret;")])];
    assert_eq!(answers(program(&container(&[]), &one_too_new)).1, "not-at-all compiled-on-load");
    let object = object_of(Elf, &[("__nv_relfatbin", &objects[1])]);
    assert_eq!(support(&object, "--gpu 7.5,9.0").1, "not-at-all compiled-on-link");
}

#[test]
fn cubins_and_dlls_are_judged_too() {
    let dll = build::dll(&container(&[cubin(90, LZ4 | SPECIFIC, &["k"])]));
    for file in [dll, cubin_by(130, 90, true, &["k"])] {
        assert_eq!(support(&file, "--gpu 9.0,10.0"), (1, "machine-code not-at-all".into()));
        let cut = run(&file[..file.len() - 40], "check", "--gpu 9.0");
        assert!(cut.status == 2 && cut.stderr.contains("truncated or damaged"), "{}", cut.stderr);
        assert!(run(&file, "check", "").stderr.contains("name a GPU"));
    }
}

fn libraries() -> [(&'static str, Vec<u8>); 3] {
    let for_gpu = |number| library(&[container(&[cubin(number, LZ4, &[&format!("k{number}")])])]);
    [("a.so.1.2", for_gpu(80)), ("b.so", for_gpu(90)), ("host.so", object_of(Elf, &[]))]
}

#[test]
fn a_wheel_fails_if_none_of_its_libraries_loads() {
    let libraries = libraries();
    let mut members: Vec<_> = libraries.iter().map(|(name, bytes)| (*name, &bytes[..])).collect();
    let file = wheel(&members);
    let outcome = run(&file, "check", "--gpu 8.0 --format json");
    let summary = |it: &Value| json!([it["member"], it["diagnostics"][0]["severity"]]);
    let summaries: Value = lines(&outcome).iter().map(summary).collect();
    assert_eq!((outcome.status, summaries), (0, json!([["a.so.1.2", null], ["b.so", "warning"]])));
    assert_eq!(run(&file, "check", "--gpu 8.0 --deny warnings").status, 1);
    assert_eq!(run(&file, "check", "--gpu 8.0,7.5").status, 1);
    assert_eq!(support(&file, "--gpu 8.0 --kernel k90"), (1, "not-at-all".into()));

    members.insert(0, ("cut.so", &libraries[0].1[..200]));
    let outcome = run(&wheel(&members), "check", "--gpu 8.0");
    assert!(outcome.status == 2 && outcome.stderr.contains("-(cut.so): truncated"));
    assert!(outcome.stdout.starts_with("-(a.so.1.2): sm_80: machine code\n"), "{}", outcome.stdout);
}

#[test]
fn a_folder_has_a_line_for_each_library_with_device_code() {
    let folder = folder(&[("script.so", "INPUT(a.so)")]);
    for (name, bytes) in libraries() {
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    let run = |arguments: &str| {
        let outcome = ptxkit_in(&folder, &arguments.split(' ').collect::<Vec<_>>());
        (outcome.status, outcome.stdout.replace('\\', "/"))
    };
    let expected = "./a.so.1.2: machine code for sm_80 sm_86 sm_89; no driver before CUDA 12.0\n\
                    ./b.so: machine code for sm_90; no driver before CUDA 12.0\n";
    assert_eq!(run("requires ."), (0, expected.into()));
    assert_eq!(run("check . --gpu 8.0").0, 1);
    assert_eq!(
        run("check . --gpu 9.0 --kernel k90"),
        (0, "./b.so: `k90` on sm_90: machine code\n".into())
    );
    assert_eq!([run("check . --gpu 9.0 --kernel none").0, run("check .").0], [2, 2]);
}

#[test]
fn requires_is_one_table() {
    let file = library(&[
        container(&[cubin(80, LZ4, &["k"]), ptx(90, "ret;")]),
        container(&[cubin(86, LZ4, &["extra"]), ptx(90, "ret;")]),
    ]);
    let outcome = run(&file, "requires", "");
    let rows: Vec<_> = outcome
        .stdout
        .lines()
        .map(|it| it.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect();
    assert_eq!(rows[2], "machine code CUDA 12.0 (525.60.13) sm_86 sm_89");
    assert_eq!(rows[3], "compiled on load CUDA 12.5 (555.42.02) sm_90");
    assert_eq!(rows[rows.len() - 2], "partly (1 kernel missing) CUDA 12.0 (525.60.13) sm_80");
    assert!(rows[rows.len() - 1].starts_with("not at all - sm_50"), "{}", outcome.stdout);
}

#[test]
fn info_gives_sizes_and_resources() {
    let kernels = ["small", "_ZN4fast4gemmEv"];
    let file = container(&[cubin(80, ZSTD, &kernels), cubin(90, PLAIN, &kernels), ptx(90, "ret;")]);
    let json = run(&file, "info", "--format json").json();
    let code = &json["code"][0];
    assert_eq!(
        json!([code["kind"], code["architecture"], code["images"]]),
        json!(["cubin", "sm_80", 1])
    );
    assert!(code["stored_bytes"].as_u64() < code["unpacked_bytes"].as_u64());
    let largest = &json["kernels"][0];
    assert_eq!(json!([largest["demangled"], largest["code_bytes"]]), json!(["fast::gemm()", 512]));

    let text = run(&file, "info", "--gpu 8.6 --kernel gemm").stdout;
    let last: Vec<_> = text.lines().last().unwrap().split_whitespace().collect();
    assert_eq!(last.join(" "), "256 B sm_80 256 B 16 32 200 fast::gemm");
}

#[test]
fn a_ptx_file_is_checked_for_each_gpu() {
    let text = b".version 8.0 .target sm_86 .address_size 64 .entry k { rett; }";
    let json = run(text, "check", "--gpu 7.5,8.0,9.0 --format json").json();
    let codes: Value =
        json["diagnostics"].as_array().unwrap().iter().map(|it| it["code"].clone()).collect();
    assert_eq!(codes, json!(["wrong-gpu", "wrong-gpu", "unknown-instruction"]));
    let text = b".version 8.0 .target sm_86 .entry k { ret; }";
    assert_eq!(
        ["k", "j"].map(|name| run(text, "check", &format!("--kernel {name}")).status),
        [0, 1]
    );
}
