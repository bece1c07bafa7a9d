//! Whether a given GPU and driver load a module.

use alloc::{format, string::String, vec::Vec};

use super::{
    Requirements,
    advice::{self, Machine},
    findings::{Findings, Need, NeedKind},
};
use crate::{
    Code, CudaRelease, Diagnostic, Span, Target, TargetSet, TargetSuffix, Version,
    diagnostic::quote, sort, syntax::content, target::Gate,
};

/// Notes a character that is not ASCII. Outside a comment, the parser has refused it.
pub(super) fn note_text(source: &[u8], found: &mut Findings) {
    const TAKES_ANY_COMMENT: Gate = Gate::before_cuda("12.8").or(Gate::since_cuda("13.1"));

    let text = content(source);
    let bytes = &source[text.range()];
    if bytes.is_ascii() {
        return;
    }
    let start = bytes.iter().take_while(|byte| byte.is_ascii()).count();
    let first = bytes[start..].utf8_chunks().next().and_then(|it| it.valid().chars().next());
    let character = &bytes[start..][..first.map_or(1, char::len_utf8)];
    let start = text.start + start as u32;
    let span = Span::new(start, start + character.len() as u32);
    found.note(TAKES_ANY_COMMENT, NeedKind::Header, span, &|| {
        format!("{}, which is not ASCII,", quote(character))
    });
}

/// Drops the errors for strings that are not ASCII, if the ptxas of this release takes them.
pub(super) fn excuse_strings(
    source: &[u8],
    release: CudaRelease,
    diagnostics: &mut Vec<Diagnostic>,
) {
    const FIRST_TO_REFUSE: CudaRelease = CudaRelease::new(12, 3);

    if release < FIRST_TO_REFUSE {
        let is_string = |span: Span| matches!(source[span.range()], [b'"', .., b'"']);
        diagnostics.retain(|it| it.code != Code::BadCharacter || !is_string(it.span));
    }
}

pub(super) fn check(machine: Machine, requirements: &Requirements) -> Vec<Diagnostic> {
    let Some((version, target)) = requirements.setting.version.zip(requirements.setting.target)
    else {
        return Vec::new();
    };
    let of_header = [
        check_version(machine, requirements, version, target.0),
        check_target(machine, requirements, target),
        check_driver(machine, target.1),
    ];
    let needs = requirements.needs.iter();
    let dropped = needs.clone().filter_map(|need| check_dropped(need, target.0, machine.gpu?));
    let unlinked = needs.clone().filter(|need| need.kind == NeedKind::Linked).map(needs_linker);
    let refused = needs.filter_map(|need| check_release(need, machine.cuda?, version.0, target.0));
    of_header.into_iter().flatten().chain(dropped).chain(unlinked).chain(refused).collect()
}

/// A feature that the module's target still has, but the newer GPU does not.
fn check_dropped(need: &Need, target: Target, gpu: Target) -> Option<Diagnostic> {
    let has_it = |target| need.gate.allows(Version::LATEST, target);
    if !has_it(target)
        || !target.runs_on(gpu)
        || TargetSet::ALL.iter().any(|it| it.gpu() == gpu.gpu() && has_it(it))
    {
        return None;
    }
    let message = format!("{} is gone from `{gpu}`", need.subject);
    match need.kind {
        NeedKind::HeaderAndGpu => Some(Diagnostic::error(Code::FeatureRemoved, need.span, message)),
        NeedKind::Instruction => {
            Some(Diagnostic::warning(Code::FeatureRemoved, need.span, message).with_help(format!(
                "ptxas lets it pass because the target is `{target}`, but the results may be wrong"
            )))
        }
        NeedKind::Header | NeedKind::Linked | NeedKind::Edge(_) => None,
    }
}

fn needs_linker(need: &Need) -> Diagnostic {
    let message =
        format!("{} is only for a module that is linked before it is loaded", need.subject);
    Diagnostic::error(Code::UnresolvedExtern, need.span, message)
        .with_help("compile it with `ptxas -c`, and link it with nvlink or nvJitLink")
}

/// A feature that the latest ptxas takes under this header, but that of an older release does not.
fn check_release(
    need: &Need,
    cuda: CudaRelease,
    version: Version,
    target: Target,
) -> Option<Diagnostic> {
    let takes_it = |release| need.gate.allows_in(release, version, target);
    if takes_it(cuda) || !need.gate.allows(version, target) {
        return None;
    }
    let next = CudaRelease::all().find(|&release| release > cuda && takes_it(release))?;
    let message = format!("{} is refused by CUDA {cuda}, and needs CUDA {next}", need.subject);
    Some(Diagnostic::error(Code::DriverTooOld, need.span, message))
}

fn check_version(
    machine: Machine,
    requirements: &Requirements,
    (version, span): (Version, Span),
    target: Target,
) -> Option<Diagnostic> {
    let (cuda, needed) = (machine.cuda?, version.first_cuda());
    // A version that ptxkit does not know has its own error.
    if needed <= cuda || version > Version::LATEST {
        return None;
    }
    let newest = cuda.newest_version();
    let message =
        format!("`.version {version}` needs CUDA {needed}, but CUDA {cuda} reads up to {newest}");
    let error = Diagnostic::error(Code::DriverTooOld, span, message);
    Some(match machine.lowest_version(requirements, target) {
        Some(lowest) => {
            let help = format!("nothing here needs more than `.version {lowest}`");
            advice::offer_version(error, help, requirements, lowest)
        }
        None => {
            let machine = Machine { gpu: machine.gpu.or(Some(target)), ..machine };
            advise(error, machine, requirements, format!("update the driver to CUDA {needed}"))
        }
    })
}

fn check_target(
    machine: Machine,
    requirements: &Requirements,
    (target, span): (Target, Span),
) -> Option<Diagnostic> {
    let gpu = machine.gpu.filter(|_| !machine.runs(target))?;
    let reach = match target.suffix() {
        TargetSuffix::None => "and later GPUs",
        TargetSuffix::Family => "and later GPUs of its family",
        TargetSuffix::Architecture => "alone",
    };
    let message =
        format!("`.target {target}` loads on `{}` {reach}, but the GPU is `{gpu}`", target.gpu());
    let error = Diagnostic::error(Code::WrongGpu, span, message);
    Some(advise(error, machine, requirements, format!("compile the source again for `{gpu}`")))
}

/// A driver runs neither a GPU that came after it, nor one that it has dropped.
fn check_driver(machine: Machine, span: Span) -> Option<Diagnostic> {
    let (gpu, cuda) = machine.gpu.zip(machine.cuda)?;
    let first = gpu.first_driver();
    if cuda < first {
        let message = format!(
            "a `{gpu}` GPU needs the driver of CUDA {first} or later, not that of CUDA {cuda}"
        );
        return Some(Diagnostic::error(Code::DriverTooOld, span, message));
    }
    let last = gpu.last_driver().filter(|&last| cuda > last)?;
    let message = format!(
        "the last driver for a `{gpu}` GPU is that of CUDA {last}, not that of CUDA {cuda}"
    );
    // The release may be meant as a toolkit, whose machine code an older driver runs.
    Some(match gpu.last_toolkit().is_some_and(|toolkit| cuda <= toolkit) {
        true => Diagnostic::warning(Code::WrongGpu, span, message),
        false => Diagnostic::error(Code::WrongGpu, span, message),
    })
}

/// Names a header that would load, or else the lines that stand in the way of every one.
fn advise(
    error: Diagnostic,
    machine: Machine,
    requirements: &Requirements,
    otherwise: String,
) -> Diagnostic {
    const MOST_LABELS: usize = 3;

    // The plainest target of the newest GPU comes first.
    let mut candidates: Vec<Target> = machine.targets().collect();
    sort::by_key(&mut candidates, |it| (u64::MAX - it.gpu() as u64, it.suffix() as u64));
    let working = |&target: &Target| Some((machine.lowest_version(requirements, target)?, target));
    let safest = candidates.iter().filter_map(working).min_by_key(|&it| requirements.crossings(it));
    if let Some((version, target)) = safest {
        let help =
            format!("nothing here needs more than `.target {target}` with `.version {version}`");
        let caveat = advice::caveat(requirements, (version, target));
        return error
            .with_help(help + caveat.as_deref().unwrap_or("; `ptxkit retarget` sets both"));
    }
    let Some(&richest) = candidates.iter().max() else { return error.with_help(otherwise) };
    let newest = machine.release().newest_version();
    let lacking = requirements.needs.iter().filter(|it| !it.gate.allows(newest, richest));
    let labelled = lacking.clone().take(MOST_LABELS).fold(error, |error, need| {
        let shortfall = need.gate.shortfall(newest, richest);
        error.with_label(need.span, format!("{} {shortfall}", need.subject))
    });
    labelled
        .with_help(lacking.filter_map(|need| machine.gpu_lacks(need)).next().unwrap_or(otherwise))
}
