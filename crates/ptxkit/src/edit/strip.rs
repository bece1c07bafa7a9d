//! Removes debug information.

use super::{EditError, Edits, Place, lines, place::Setting};
use crate::{
    Module, Span,
    syntax::{Directive, DirectiveKind, Statement},
};

/// The edits that remove a module's debug information: `.loc`, `.file`, debug sections, embedded source and the
/// `debug` option of `.target`. A `//` comment after such a directive goes too. Labels stay.
///
/// ```
/// let module = ptxkit::Module::parse(".target sm_80, debug\n.file 1 \"a.cu\"\n.entry k {\n.loc 1 7 0\nret;\n}")?;
/// assert_eq!(ptxkit::edit::strip(&module)?.into_source()?, b".target sm_80\n.entry k {\nret;\n}");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn strip(module: &Module) -> Result<Edits<'_>, EditError> {
    use DirectiveKind::*;
    let mut edits = Edits::for_transform(module)?;
    for directive in module.statements().flattened().filter_map(Statement::as_directive) {
        match directive.kind() {
            Loc | LocIntermediate | File | Section | Dwarf | IntermediateSourceSection => {
                let Span { start, end } = directive.span();
                let span = Span::new(start, lines::after_comment(module.source(), end));
                edits.remove(Place::new(span, Setting::Statement));
            }
            Target => remove_debug_option(&mut edits, directive),
            _ => {}
        }
    }
    Ok(edits)
}

fn remove_debug_option(edits: &mut Edits<'_>, target: Directive<'_>) {
    if target.names().all(|word| word == "debug") {
        return edits.remove(target);
    }
    for word in target.names().filter(|word| *word == "debug") {
        edits.remove(Place::new(word.span(), Setting::Element));
    }
}
