//! Any bytes, read as a CUDA binary, end in modules or an error, and name no path.

#![no_main]

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let Ok(binary) = ptxkit_fatbin::Binary::parse(file) else { return };
    for module in binary.ptx_modules() {
        assert!(!module.file_name("stem").contains(['/', '\\']));
        drop(module.text());
    }
});
