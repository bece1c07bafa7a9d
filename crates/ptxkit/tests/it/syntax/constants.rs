//! The expected values are those that ptxas 13.5 stores.

use ptxkit::{
    Module,
    syntax::{InitializerKind, Value, Value::*},
};

fn evaluate(expression: &str) -> Result<Value, String> {
    let module = Module::parse(format!(".global .u64 v = {expression};"))
        .map_err(|it| it.diagnostics()[0].message.clone())?;
    let InitializerKind::Constant(constant) =
        module.variables().next().unwrap().initializer().unwrap().kind()
    else {
        panic!()
    };
    Ok(constant.value())
}

#[test]
fn values() {
    for (expression, value) in [
        ("017 + 0b11 + 0XfU", Unsigned(33)),
        ("WARP_SZ", Signed(32)),
        ("9223372036854775808", Unsigned(1 << 63)),
        ("18446744073709551617", Signed(1)),
        ("1 + 2 * 3 - 4 - 1", Signed(2)),
        ("-7 / 2", Signed(-3)),
        ("-7 % 3", Unsigned(0)),
        ("1 << 65", Signed(2)),
        ("-8 >> 1U", Signed(-4)),
        ("(.u64)-8 >> 60", Unsigned(15)),
        ("-1 < 1U", Signed(0)),
        ("~0", Unsigned(u64::MAX)),
        ("6 & 3 | 8 ^ 1", Signed(11)),
        ("!5 || 2 && 3", Signed(1)),
        ("1 ? 2 : 3U", Signed(2)),
        ("0 ? 1 : 0 ? 2 : 3", Signed(3)),
        ("1 ? 0 ? 4 : 5 : 6", Signed(5)),
        ("1. + .5e1", F64(6.0)),
        ("1.5 <= 2.5", Signed(1)),
        ("-0d4000000000000000", F64(-2.0)),
        ("(0f7FC00001)", F32Bits(0x7FC0_0001)),
    ] {
        assert_eq!(evaluate(expression), Ok(value), "{expression}");
    }
}

#[test]
fn faults() {
    for (expression, message) in [
        ("1 / 0", "`/` divides by zero"),
        ("0 && 1 % 0", "`%` divides by zero"),
        ("1.0 / 0.0", "`/` divides by zero"),
        ("(.s64)0x8000000000000000 / -1", "`/` overflows"),
        ("1 + 1.0", "`+` mixes an integer with a float"),
        ("~1.5", "`~` takes only integers"),
        ("-0f3F800000", "a `0f` literal cannot take part in arithmetic"),
        ("92233720368547758080", "`92233720368547758080` does not fit in 64 bits"),
        ("1e999", "`1e999` is out of the range of `.f64`"),
        ("08", "`08` is not a number"),
        ("1UL", "`1UL` is not a number"),
        ("(.u32)1", "expected `.s64` or `.u64` in a cast, found `.u32`"),
        ("1 ? 2", "expected `:`, found `;`"),
        ("7 %2", "expected `,` or `;`, found `%2`"),
    ] {
        assert_eq!(evaluate(expression), Err(message.into()), "{expression}");
    }
}
