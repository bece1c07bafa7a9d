//! `async-unwaited`: what asynchronous work writes is used, or what it reads is overwritten, before a wait covers it.

mod flights;

use alloc::{format, vec::Vec};

use hashbrown::HashSet;

use crate::{
    Code, Diagnostic,
    isa::Work,
    lint::{
        Body, Guide, Lint,
        trace::{Event, order},
        wgmma,
    },
    meaning::Step,
};

pub const LINT: Lint = Lint {
    guide: Guide {
        code: Code::AsyncUnwaited,
        details: "A barrier does not wait for `cp.async`, a bulk copy or `wgmma`. Each has its own wait: \
                  `wait_group N` leaves the last N groups of its kind, and all that is not committed, in flight; an \
                  mbarrier covers only the copies that name it. A thread waits only for its own work, so other threads \
                  need a barrier after that wait.",
        extension: "ptx",
        wrong: example!(
            ".reqntid 64",
            "mad.lo.u32 %at, %t, 16, %base;",
            "cp.async.cg.shared.global [%at], [%data], 16;",
            "cp.async.commit_group;",
            "cp.async.wait_group 1;",
            "ld.shared.u32 %v, [%at];",
        ),
        right: example!(
            ".reqntid 64",
            "mad.lo.u32 %at, %t, 16, %base;",
            "cp.async.cg.shared.global [%at], [%data], 16;",
            "cp.async.commit_group;",
            "cp.async.wait_group 0;",
            "ld.shared.u32 %v, [%at];",
        ),
    },
    check,
};

fn check(body: &Body<'_>, found: &mut Vec<Diagnostic>) {
    if let Some(warning) = wrong_commit(body) {
        return found.push(warning);
    }
    found.extend(wgmma::used_before_wait(body));
    let body = body.in_fitting_block();
    body.traces().search(body, found, |trace| {
        if trace.events.iter().filter_map(Event::as_access).all(|it| it.work.is_none()) {
            return Vec::new();
        }
        let orders = order::both_orders(&trace.events, body.all_threads());
        orders.filter_map(|events| flights::first_hazard(body, trace, &events)).collect()
    });
}

/// A commit for a kind of work that the kernel never starts, while the kind that it starts is never committed.
fn wrong_commit(body: &Body<'_>) -> Option<Diagnostic> {
    if !body.function.is_kernel() || body.synchronizing().iter().any(|it| it.is_call()) {
        return None;
    }
    let (mut starts, mut commits) = (Vec::new(), Vec::new());
    for resolved in body.synchronizing() {
        for step in resolved.steps() {
            match step {
                Step::Start { work: work @ (Work::Copy | Work::Bulk | Work::Wgmma), .. } => {
                    starts.push((work, resolved.instruction()))
                }
                Step::Commit { work, .. } => commits.push((work, resolved.instruction())),
                _ => {}
            }
        }
    }
    let [started, committed] =
        [&starts, &commits].map(|all| HashSet::<_>::from_iter(all.iter().map(|&(work, _)| work)));
    let &(_, start) = starts.iter().find(|(work, _)| !committed.contains(work))?;
    let &(_, commit) = commits
        .iter()
        .find(|(work, it)| !started.contains(work) && it.span().start > start.span().start)?;
    let message = format!(
        "`{}` commits another kind of work than `{}`, \
         which is never committed, so no wait covers it",
        commit.mnemonic().as_str(),
        start.name(),
    );
    let warning = Diagnostic::warning(Code::AsyncUnwaited, commit.mnemonic_span(), message);
    Some(warning.with_label(start.mnemonic_span(), "started here"))
}
