//! `too-many-registers`: the operands of one instruction do not fit in what the launch bounds leave a thread.

use alloc::{format, vec::Vec};

use crate::{
    Code, Diagnostic,
    isa::Work,
    lint::{Body, Guide, Lint, wgmma::holding_work},
};

macro_rules! product {
    ($directives:literal) => {
        example!(
            $directives,
            ".reg .f32 %d<8>;",
            "wgmma.fence.sync.aligned;",
            "wgmma.mma_async.sync.aligned.m64n16k16.f32.f16.f16",
            "    {%d0, %d1, %d2, %d3, %d4, %d5, %d6, %d7}, %data, %data, 0, 1, 1, 0, 0;",
            "wgmma.commit_group.sync.aligned;",
            "wgmma.wait_group.sync.aligned 0;",
            "st.global.f32 [%data], %d0;",
        )
    };
}

pub const LINT: Lint = Lint {
    guide: Guide {
        code: Code::TooManyRegisters,
        details: "ptxas cannot spill the operands of one instruction, so its back end stops with \"Insufficient \
                  registers\". The limit comes from `.maxnreg`, or else from `.maxntid` or `.reqntid` with `.minnctapersm`; \
                  `setmaxnreg` does not raise it. Use a narrower shape, fewer threads or fewer blocks.",
        extension: "ptx",
        wrong: product!(".maxnreg 32"),
        right: product!(".maxnreg 40"),
    },
    check,
};

fn check(body: &Body<'_>, found: &mut Vec<Diagnostic>) {
    let limit = body.header.target.and_then(|it| body.function.launch_bounds().register_limit(it));
    let Some(limit) = limit else { return };
    found.extend(body.synchronizing().iter().find_map(|instruction| {
        // What ptxas 13.5 keeps for itself beside each kind of work.
        let reserved = if holding_work(instruction)? == Work::Wgmma { 26 } else { 18 };
        let held = instruction
            .registers_in_flight()
            .map(|(it, _)| u64::from(body.def_use.register(it).words()));
        let needed = Some(held.sum::<u64>() + reserved).filter(|&it| it > limit)?;
        let message = format!(
            "`{}` needs {needed} registers, but the kernel's launch bounds leave a thread {limit}",
            instruction.reading().name()
        );
        let span = instruction.instruction().mnemonic_span();
        Some(Diagnostic::warning(Code::TooManyRegisters, span, message))
    }));
}
