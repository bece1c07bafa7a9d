//! The registers that `wgmma` goes on using until its wait, and the fence that must come before.
//!
//! A product is an instruction that starts such work. Compilers copy its registers freely, and ptxas folds the copies
//! away, so a `mov` is followed and not reported. `tcgen05.ld` needs no such check: the manual promises that a use of
//! its registers waits for it (9.7.16.6.4.5).

mod unfenced;
mod unwaited;

pub use unfenced::unfenced;
pub use unwaited::used_before_wait;

use super::{Body, body::Budget};
use crate::{
    isa::{Kind, Work},
    meaning::{ResolvedInstruction, Step},
};

/// How many instructions the searches of one lint may pass, for each one of the function.
const STEPS_PER_INSTRUCTION: usize = 64;

/// The work that an instruction starts, if that holds registers.
pub fn holding_work(instruction: &ResolvedInstruction<'_>) -> Option<Work> {
    let work = instruction
        .steps()
        .find_map(|step| if let Step::Start { work, .. } = step { Some(work) } else { None });
    work.filter(|_| instruction.registers_in_flight().next().is_some())
}

/// The function's products, in source order.
pub fn products<'b, 'a>(body: &'b Body<'a>) -> impl Iterator<Item = &'b ResolvedInstruction<'a>> {
    body.synchronizing().iter().filter(|it| holding_work(it) == Some(Work::Wgmma))
}

/// Whether it is `wgmma.fence`, or a call that may hold one.
pub fn may_fence(instruction: &ResolvedInstruction<'_>) -> bool {
    instruction.is_call()
        || instruction.steps().any(|it| matches!(it, Step::WorkFence { work: Work::Wgmma }))
}

/// The first result of a search from any product.
///
/// A debug build is not searched: there a compiler keeps all variables on the stack, and ptxas waits for each product
/// at once.
fn search_from_products<T>(
    body: &Body<'_>,
    search: impl Fn(&ResolvedInstruction<'_>, &mut Budget<'_>) -> Option<T>,
) -> Option<T> {
    let mut products = products(body).peekable();
    if products.peek().is_none() || body.header.target_words.iter().any(|it| *it == "debug") {
        return None;
    }
    let instructions: usize = body.cfg.blocks().map(|it| body.cfg.instructions(it).len()).sum();
    let mut budget = body.budget(STEPS_PER_INSTRUCTION * instructions);
    products.find_map(|product| search(product, &mut budget))
}

fn is_copy(instruction: &ResolvedInstruction<'_>) -> bool {
    matches!(instruction.reading().kind(), Kind::Mov(_))
        && instruction.instruction().guard().is_none()
}
