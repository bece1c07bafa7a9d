//! The directives between a signature and its body, such as `.maxntid`.

use alloc::format;

use super::pragma;
use crate::{
    Code, Diagnostic,
    check::findings::Findings,
    syntax::{
        Directive,
        DirectiveKind::{self, *},
        Function, Signature,
    },
};

/// The names that `.language` takes, in any case. Their numbers go from 0 to 10.
const LANGUAGES: &str =
    "unknown,nvsal,nvvm,ptx,cuda c++,cuda c++ tile,tile ir,python-cutile,fortran,optix";

/// `function` is `None` for a call prototype.
pub(super) fn check(
    signature: Signature<'_>,
    function: Option<Function<'_>>,
    found: &mut Findings,
) {
    let is_kernel = function.is_some_and(Function::is_kernel);
    let mut seen = [None::<Directive<'_>>; DirectiveKind::ALL.len()];
    for directive in signature.directives() {
        let (kind, keyword) = (directive.kind(), directive.keyword_span());
        if kind == Pragma {
            pragma::check(directive, None, found);
            continue;
        }
        found.require_directive(directive);
        check_arguments(directive, function.is_some_and(Function::is_definition), found);

        let conflicting: &[DirectiveKind] = match kind {
            MaxNTid => &[ReqNTid],
            ReqNTid => &[MaxNTid],
            MaxClusterRank => &[ReqNCtaPerCluster],
            ReqNCtaPerCluster => &[MaxClusterRank],
            LocalMaxNReg if !is_kernel => &[LocalMaxNReg, Language],
            _ if !is_kernel => core::slice::from_ref(&kind),
            _ => &[],
        };
        if let Some(earlier) = conflicting.iter().find_map(|&earlier| seen[earlier as usize]) {
            let message = format!("`.{kind}` cannot follow `.{}`", earlier.kind());
            found.push(
                Diagnostic::error(Code::InvalidDirective, keyword, message)
                    .with_label(earlier.span(), "given here"),
            );
        }
        seen[kind as usize] = Some(directive);
    }
    if let Some(directive) = seen[BlocksAreClusters as usize]
        && [ReqNTid, ReqNCtaPerCluster].iter().any(|&kind| seen[kind as usize].is_none())
    {
        found.error(
            Code::InvalidDirective,
            directive.span(),
            "`.blocksareclusters` needs both `.reqntid` and `.reqnctapercluster`",
        );
    }
}

fn check_arguments(directive: Directive<'_>, is_definition: bool, found: &mut Findings) {
    let kind = directive.kind();
    let (least, most) = match kind {
        MaxNReg | MaxNTid | ReqNTid | MinNCtaPerSm | LocalMaxNReg => (1, u64::MAX),
        // A definition needs registers for its return address too.
        AbiPreserve => (0, if is_definition { 239 } else { 255 }),
        AbiPreserveControl => (0, 11),
        Language => (0, 10),
        _ => return,
    };
    if let Some(wrong) = directive.integers().find(|it| !(least..=most).contains(&it.value)) {
        let bound = if wrong.value < least {
            format!("at least {least}")
        } else {
            format!("at most {most}")
        };
        found.error(
            Code::InvalidDirective,
            wrong.span,
            &format!("`.{kind}` takes {bound}, but this is {}", wrong.value),
        );
    }
    for text in directive.strings() {
        if !LANGUAGES.split(',').any(|known| known.as_bytes().eq_ignore_ascii_case(text.as_bytes()))
        {
            let error = Diagnostic::error(
                Code::InvalidDirective,
                text.span(),
                "`.language` does not know this name",
            );
            found.push(error.with_help(format!("use one of: {}", LANGUAGES.replace(',', ", "))));
        }
    }
}
