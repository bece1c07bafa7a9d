use ptxkit::Code;

use super::module;

fn hex(declaration: &str) -> Option<String> {
    let module = module(&format!(".global .u32 g; .global {declaration};"));
    let bytes = module.variables().last().unwrap().initial_bytes().unwrap()?;
    Some(bytes.iter().map(|byte| format!("{byte:02x}")).collect())
}

#[test]
fn values_are_those_that_ptxas_stores() {
    for (declaration, stored) in [
        (".u8 v = 300", "2c"),
        (".s16 v = -7 % 3 - 2", "feff"),
        (".f32 v = 1.1", "cdcc8c3f"),
        (".f32 v = 0dFFF4000000000000", "0000e0ff"),
        (".b32 v[3] = {1, 1.5, 0f7F800001}", "010000000000c03f0100807f"),
        (".f64 v = 0f3F8CCCCD", "cdcc8c3f00000000"),
        (".b16 v = 1.1", "9a99"),
        (".u16 v = 0xFF00(0x1234)", "1200"),
        (".u8 v[2][3] = {{1}, {2, 3}}", "010203000000"),
        (".u8 v[][2] = {{}, {1}}", "01000000"),
        (".v2 .u8 v[3] = {{1, 2}, {3, 4}}", "010203040000"),
    ] {
        assert_eq!(hex(declaration).as_deref(), Some(stored), "{declaration}");
    }
}

#[test]
fn an_address_is_no_constant() {
    for declaration in
        [".u32 v", ".u64 v[2] = {1, g}", ".u8 v = 0xFF(g)", ".texref v = {width = 1}"]
    {
        assert_eq!(hex(declaration), None, "{declaration}");
    }
}

#[test]
fn a_huge_value_is_refused() {
    let module = module(".global .u64 v[1000000000000] = {1};");
    assert_eq!(module.variables().next().unwrap().initial_bytes().unwrap_err().code, Code::Limit);
}
