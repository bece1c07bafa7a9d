//! Functions that the module declares, but does not define.

use alloc::vec;

use super::Program;
use crate::{
    Code, Diagnostic, Span, StateSpace, Target,
    check::findings::{Findings, NeedKind, error_at_name},
    diagnostic::quote,
    names::EntryId,
    syntax::Linkage,
    target::Gate,
};

/// The functions that the driver supplies. A `*` stands for any ending.
const SYSTEM_CALLS: &str = "vprintf vfprintf malloc free __assertfail __profile __cuda_syscall* cnp* cudaSubgrid* \
    cudaGraphLaunch cudaGraphSetConditional cudaGraphKernelNode* cudaDeviceMemcpyAsync cudaDeviceMemcpyBatchAsync \
    cudaFabricOpErrorStatus* cudaResizeSharedMemory";

fn is_system_call(name: &str) -> bool {
    SYSTEM_CALLS
        .split(' ')
        .any(|known| known.strip_suffix('*').map_or(name == known, |start| name.starts_with(start)))
}

/// Returns whether the module uses a function that only a linker can supply.
pub(super) fn check(program: &Program<'_>, is_whole_program: bool, found: &mut Findings) -> bool {
    let globals = program.globals;
    let mut first_uses = vec![None::<Span>; globals.entries().len()];
    for reference in program.references() {
        first_uses[reference.id as usize].get_or_insert(reference.span);
    }
    let mut needs_linker = false;
    for (id, first_use) in (0 as EntryId..).zip(first_uses) {
        if is_whole_program {
            check_extern_variable(program, id, found);
        }
        let undefined = globals
            .function(id)
            .filter(|_| program.summary(id).is_none() && program.alias_target(id).is_none());
        let Some(function) = undefined.filter(|it| !is_system_call(it.name().as_str())) else {
            continue;
        };
        let name = function.name();
        if function.linkage() != Some(Linkage::Extern) {
            let error =
                error_at_name(Code::UndefinedFunction, name, "is declared, but never defined");
            found.push(
                error.with_help("give it a body, or mark it `.extern` if another module has one"),
            );
        } else if let Some(span) = first_use {
            needs_linker = true;
            found.require(Gate::since("3.1"), span, "the use of an `.extern` function");
            if name == "cudaDeviceSynchronize" {
                let gate = Gate::targets_where(|it| it < Target::Sm90);
                found.require_for(gate, span, name.as_bytes());
                found.note(gate, NeedKind::HeaderAndGpu, span, &|| quote(name.as_bytes()));
            }
            if is_whole_program {
                found.push(
                    unresolved(name.as_str(), span)
                        .with_label(name.span(), "declared `.extern` here"),
                );
            }
        }
    }
    needs_linker
}

fn unresolved(name: &str, span: Span) -> Diagnostic {
    let message = quote(name.as_bytes())
        + " is not defined in this module, and the driver does not supply it";
    Diagnostic::error(Code::UnresolvedExtern, span, message).with_help(match name {
        _ if name.starts_with("__nv_") => "link the toolkit's libdevice before the PTX is generated",
        _ if name.starts_with("cuda") => "link the module with the toolkit's libcudadevrt.a, using nvJitLink or `cuLinkAddFile`",
        _ => "define it here, or link the module with the one that does, using nvJitLink or `cuLinkAddData`",
    })
}

fn check_extern_variable(program: &Program<'_>, id: EntryId, found: &mut Findings) {
    let Some(variable) = program.globals.variable(id) else { return };
    if variable.declaration().linkage() == Some(Linkage::Extern)
        && variable.space() != StateSpace::Shared
    {
        let name = variable.name();
        if variable.is_unsized() {
            let fault = "is `.extern` and has no size, so it must be linked with its definition";
            return found.push(error_at_name(Code::UnresolvedExtern, name, fault));
        }
        let message = quote(name.as_bytes())
            + " is `.extern`, but with nothing linked it becomes a new variable of this module";
        found.push(Diagnostic::warning(Code::UnresolvedExtern, name.span(), message));
    }
}
