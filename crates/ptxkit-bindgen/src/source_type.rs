//! What a C++ symbol tells of its parameters that PTX does not: which are pointers, floats or signed.

use crate::host_type::{HostType, Number};

/// Narrows each type to the one that the demangled signature gives it, where the two agree in size.
pub fn refine(demangled: &str, types: &mut [HostType]) {
    let Some(written) = parameters(demangled).filter(|it| it.len() == types.len()) else { return };
    for (ty, written) in types.iter_mut().zip(written) {
        let bits = match *ty {
            HostType::Number(Number::Unsigned(bits)) | HostType::Untyped(bits) => bits,
            HostType::U64OrPointer => 64,
            _ => continue,
        };
        if bits == 64 && is_pointer(written) {
            *ty = HostType::Pointer;
        } else if let Some(number) = number(written).filter(|number| number.bits() == bits) {
            *ty = HostType::Number(number);
        }
    }
}

/// The types in the parentheses that end a signature.
fn parameters(signature: &str) -> Option<Vec<&str>> {
    let inside = signature.strip_suffix(')')?;
    let (mut types, mut end, mut depth) = (Vec::new(), inside.len(), 0_usize);
    for (index, byte) in inside.bytes().enumerate().rev() {
        match byte {
            b',' | b'(' if depth == 0 => {
                types.push(inside[index + 1..end].trim());
                end = index;
                if byte == b'(' {
                    types.reverse();
                    return Some(types);
                }
            }
            b')' | b'>' | b']' | b'}' => depth += 1,
            b'(' | b'<' | b'[' | b'{' => depth = depth.checked_sub(1)?,
            _ => {}
        }
    }
    None
}

fn is_pointer(written: &str) -> bool {
    let is_member_offset = written.ends_with("::*");
    written.ends_with(['*', '&']) && !is_member_offset
}

fn number(written: &str) -> Option<Number> {
    Some(match written {
        "float" => Number::Float(32),
        "double" => Number::Float(64),
        "signed char" => Number::Signed(8),
        "short" => Number::Signed(16),
        "int" => Number::Signed(32),
        "long" | "long long" => Number::Signed(64),
        "unsigned int" => Number::Unsigned(32),
        "unsigned long" | "unsigned long long" => Number::Unsigned(64),
        _ => return None,
    })
}
