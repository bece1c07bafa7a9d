//! One mistake in a template shows in each of its instances, and is reported once.

use alloc::{format, string::String, vec::Vec};

use hashbrown::HashMap;

use crate::{Diagnostic, demangle_name, syntax::Function};

/// Keeps the first of the warnings that differ only in their numbers and in the arguments of their function's template.
/// Both lists are in source order.
pub(super) fn merge(warnings: Vec<Diagnostic>, functions: &[Function<'_>]) -> Vec<Diagnostic> {
    let (mut kept, mut firsts) = (Vec::<(Diagnostic, usize, usize)>::new(), HashMap::new());
    for warning in warnings {
        let index = functions.partition_point(|it| it.span().end <= warning.span.start);
        let name = functions
            .get(index)
            .filter(|it| it.span().contains(warning.span))
            .and_then(|it| demangle_name(it.name().as_str()));
        if let Some(template) = name.as_deref().and_then(without_arguments) {
            let words: String = warning.message.chars().filter(|it| !it.is_ascii_digit()).collect();
            let first = *firsts.entry((template, warning.code, words)).or_insert(kept.len());
            if let Some((_, last_function, others)) =
                kept.get_mut(first).filter(|it| it.1 != index || it.2 > 0)
            {
                *others += usize::from(core::mem::replace(last_function, index) != index);
                continue;
            }
        }
        kept.push((warning, index, 0));
    }
    let noted = kept.into_iter().map(|(mut warning, _, others)| {
        match others {
            0 => {}
            1 => warning.message += "; 1 more instance of this template has the same fault",
            _ => {
                warning.message +=
                    &format!("; {others} more instances of this template have the same fault")
            }
        }
        warning
    });
    noted.collect()
}

/// `a::b` for `a<int>::b<2>`; `None` if it is no instance of a template.
fn without_arguments(name: &str) -> Option<String> {
    let mut depth = 0;
    let is_outside = |&character: &char| {
        depth += i32::from(character == '<') - i32::from(character == '>');
        depth == 0 && character != '>'
    };
    name.contains('<').then(|| name.chars().filter(is_outside).collect())
}
