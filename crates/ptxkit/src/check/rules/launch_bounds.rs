//! Warnings for the launch bounds that ptxas ignores or overrides.

use alloc::{format, string::String};

use crate::{
    Code, Diagnostic, Target,
    abi::{MAX_REGISTERS, WARP_SIZE},
    check::findings::Findings,
    syntax::{DirectiveKind::*, Function},
};

/// What ptxas raises a lower limit to, on the GPUs from `sm_75` on.
const LEAST_REGISTERS: u64 = 24;

pub(super) fn check(kernel: Function<'_>, found: &mut Findings) {
    let (signature, bounds) = (kernel.signature(), kernel.launch_bounds());
    let target = found.setting.target.map(|(target, _)| target);
    let mut warn = |kind, message: String, help: &str| {
        if let Some(directive) = signature.directive(kind) {
            found.push(
                Diagnostic::warning(Code::IgnoredDirective, directive.span(), message)
                    .with_help(help),
            );
        }
    };
    match bounds.max_registers {
        Some(count) if count > MAX_REGISTERS => warn(
            MaxNReg,
            format!("ptxas ignores `.maxnreg {count}`"),
            &format!("a thread has at most {MAX_REGISTERS} registers"),
        ),
        Some(count @ 1..LEAST_REGISTERS) if target >= Some(Target::Sm75) => warn(
            MaxNReg,
            format!("ptxas raises `.maxnreg {count}` to {LEAST_REGISTERS}"),
            "that is the least that it gives a thread",
        ),
        _ => {}
    }

    let Some(shape) = bounds.max_threads.or(bounds.required_threads) else {
        let message = "ptxas ignores `.minnctapersm` without `.maxntid` or `.reqntid`";
        return warn(MinNCtaPerSm, message.into(), "state the size of a block too");
    };
    let Some(gpu) = target.map(Target::gpu) else { return };
    let threads = shape.into_iter().fold(1, u64::saturating_mul);
    let (most_threads, most_blocks) = (gpu.most_threads_per_sm(), gpu.most_blocks_per_sm());
    let holds = |what: String| format!("a multiprocessor of `{gpu}` holds at most {what}");
    let blocks = bounds.min_blocks_per_sm.unwrap_or(1);
    if threads > most_threads {
        let kind = if bounds.max_threads.is_some() { MaxNTid } else { ReqNTid };
        warn(
            kind,
            format!("no block can have {threads} threads"),
            &holds(format!("{most_threads} threads")),
        );
    } else if blocks > most_blocks {
        warn(
            MinNCtaPerSm,
            format!("ptxas ignores `.minnctapersm {blocks}`"),
            &holds(format!("{most_blocks} blocks")),
        );
    } else if threads.next_multiple_of(WARP_SIZE as u64) * blocks > most_threads {
        let message =
            format!("ptxas ignores `.minnctapersm {blocks}` for blocks of {threads} threads");
        warn(MinNCtaPerSm, message, &holds(format!("{most_threads} threads, in whole warps")));
    }
}

/// Whether ptxas knows how many registers each thread of a kernel starts with.
pub(in crate::check) fn fixes_register_count(kernel: Function<'_>) -> bool {
    let bounds = kernel.launch_bounds();
    bounds.max_registers.is_some()
        || kernel.signature().directive(LocalMaxNReg).is_some()
        || bounds.min_blocks_per_sm.is_some()
            && bounds.max_threads.or(bounds.required_threads).is_some()
}
