//! Has the host code that nvcc writes refer to the symbols of the real PTX, where a placeholder has another name.
//!
//! Each function takes the symbol behind each such placeholder, and gives `None` unless it finds them all.

use std::collections::HashMap;

/// The stub spells a device name as a macro's argument, which becomes a string:
/// `__cudaRegisterEntry(…, NAME, (-1));` for a kernel, and `__shadow_var(NAME,::host)` for a variable.
pub fn in_registrations(stub: &str, renamed: &HashMap<&str, &str>) -> Option<String> {
    let (mut patched, mut count) = (String::new(), 0);
    for statement in stub.split_inclusive(';') {
        let found = match statement.strip_suffix(", (-1));") {
            Some(call) => call.rsplit_once(' ').map(|(before, name)| (before.len() + 1, name)),
            None => statement.split_once("__shadow_var(").and_then(|(_, rest)| {
                Some((statement.len() - rest.len(), rest.split_once(',')?.0))
            }),
        };
        let Some((start, name, own)) =
            found.and_then(|(at, name)| Some((at, name, renamed.get(name)?)))
        else {
            patched += statement;
            continue;
        };
        let statement = [&statement[..start], own, &statement[start + name.len()..]].concat();
        // A name such as `linux` is a macro, which would expand before it became a string.
        patched += &match may_be_macro(own) {
            true => format!(
                "\n#pragma push_macro(\"{own}\")\n#undef {own}\n{statement}\n#pragma pop_macro(\"{own}\")\n"
            ),
            false => statement,
        };
        count += 1;
    }
    (count == renamed.len()).then_some(patched)
}

/// Whether the preprocessor takes it as the name of a macro.
fn may_be_macro(name: &str) -> bool {
    const OPERATORS: &str = "and and_eq bitand bitor compl defined not not_eq or or_eq xor xor_eq";
    !name.contains(['$', '%']) && !OPERATORS.split(' ').any(|operator| operator == name)
}

/// With `-rdc`, the host lists the symbols that it uses, and the device linker drops the rest.
/// Each is a line `/* NAME */`, then a line of its bytes.
pub fn in_references(host: &str, renamed: &HashMap<&str, &str>) -> Option<String> {
    let (before, lists) = host.split_at(host.find(".nvHR").unwrap_or(host.len()));
    let (mut patched, mut count, mut lines) = (before.to_owned(), 0, lists.split_inclusive('\n'));
    while let Some(line) = lines.next() {
        patched += line;
        let name = line.strip_prefix("/* ").and_then(|it| it.trim_end().strip_suffix(" */"));
        if let Some(own) = name.and_then(|name| renamed.get(name)) {
            lines.next()?;
            patched.extend(own.bytes().map(|byte| format!("{byte:#x},")));
            patched += "0x0,\n";
            count += 1;
        }
    }
    (lists.is_empty() || count == renamed.len()).then_some(patched)
}

#[cfg(test)]
mod tests {
    use super::*;

    const STUB: &str = "f(); __cudaRegisterEntry(h, ((void ( *)(int))m_a_b), m_a_b, (-1)); \
                        __cudaRegisterEntry(h, ((void ( *)(void))k), k, (-1)); \
                        __cudaRegisterVariable(h, __shadow_var(m_v,::m_v), 0, 4UL, 0, 0); }";

    #[test]
    fn only_device_names_change() {
        let renamed = HashMap::from([("m_a_b", "a$b"), ("m_v", "%v")]);
        let expected = STUB.replace(" m_a_b,", " a$b,").replace("(m_v,", "(%v,");
        assert_eq!(in_registrations(STUB, &renamed), Some(expected));
    }

    #[test]
    fn a_macro_is_set_aside_but_an_operator_cannot_be() {
        let patched = |own| in_registrations(STUB, &HashMap::from([("m_a_b", own)])).unwrap();
        assert!(patched("linux").contains("#undef linux\n"));
        assert!(!patched("and").contains('#'));
    }

    #[test]
    fn references_get_the_bytes_of_the_own_name() {
        let host =
            |bytes| format!(".nvHRKE = {{\n/* k */\n0x6b,0x0,\n/* m */\n{bytes},0x0,\n0x0}};\n");
        assert_eq!(
            in_references(&host("0x6d"), &HashMap::from([("m", "$a")])),
            Some(host("0x24,0x61"))
        );
        assert_eq!(in_references(&host("0x6d"), &HashMap::from([("n", "$a")])), None);
    }

    #[test]
    fn a_name_that_is_not_found_is_noticed() {
        assert_eq!(in_registrations(STUB, &HashMap::from([("m_w", "$w")])), None);
    }
}
