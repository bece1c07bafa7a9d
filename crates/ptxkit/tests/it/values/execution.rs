//! The analysis against a run of each thread of a block.

use std::collections::BTreeMap;

use ptxkit::{
    Analysis, Module,
    syntax::StatementId,
    values::{ExprId, Form, Iterations, Route, ThreadSet, Threads, Values, Variation},
};

use super::program::Program;

const ROUNDS: usize = 300;

/// The threads that ran a probe in one iteration, and their values.
type Results = Vec<(usize, u64)>;

fn agrees(results: impl Iterator<Item = (usize, u64)>, variation: Variation) -> bool {
    let group = match variation {
        Variation::Uniform => 1024,
        Variation::ByWarp => 32,
        Variation::ByThread => 1,
    };
    Vec::from_iter(results)
        .windows(2)
        .all(|it| it[0].0 / group != it[1].0 / group || it[0].1 == it[1].1)
}

/// Gives the value's form, or what is wrong.
fn compare(
    threads: &mut Threads<'_>,
    (probe, expr): (StatementId, ExprId),
    results: &Results,
) -> Result<Form, &'static str> {
    let (facts, form, reach) =
        (*threads.values().facts(expr), threads.form(expr), threads.running(probe));
    let ran = ThreadSet::from_iter(results.iter().map(|&(thread, _)| thread));
    let rest = form.symbolic_part();
    let rests = || {
        results.iter().map(|&(thread, it)| {
            (thread, it.wrapping_sub(threads.part(form, thread)) & 0xffff_ffff)
        })
    };
    let checks = [
        ("the facts' bounds", results.iter().all(|&(_, it)| facts.bounds.contains(it))),
        ("the facts' variation", agrees(results.iter().copied(), facts.variation())),
        ("the sum's bounds", rests().all(|(_, it)| threads.bounds(rest).contains(it))),
        ("the sum's variation", agrees(rests(), threads.variation(rest))),
        ("who may run it", (ran - reach.may).is_empty()),
        (
            "who surely runs it",
            reach.assumptions.is_conditional || ran.is_empty() || (reach.surely - ran).is_empty(),
        ),
    ];
    checks.iter().find(|(_, holds)| !holds).map_or(Ok(form), |(what, _)| Err(what))
}

/// Gives how many visits found a known form, and how many there were.
fn compare_random_kernels(has_inputs: bool) -> (usize, usize) {
    let (mut rng, mut known, mut visits) = (fastrand::Rng::with_seed(7), 0, 0);
    for round in 0..ROUNDS {
        let (program, shape) =
            (Program::new(&mut rng, has_inputs), [[96, 1], [8, 5], [32, 2]][round % 3]);
        let (inputs, text) = ([rng.u32(1000..5000), rng.u32(1..50)], program.text(shape));
        let mut runs: BTreeMap<_, Results> = BTreeMap::new();
        for thread in 0..shape[0] * shape[1] {
            for (probe, iterations, value) in program.run(shape, thread, inputs) {
                runs.entry((probe, iterations)).or_default().push((thread as usize, value.into()));
            }
        }
        let module = Module::parse(text.as_str()).unwrap();
        let kernel = module.function("k").unwrap();
        let values = Values::new(&module, &Analysis::new(&module), kernel, None).unwrap();
        let probes = kernel.instructions().filter(|it| it.name() == "nanosleep");
        let probes =
            Vec::from_iter(probes.map(|it| {
                (it.statement().id(), values.of(it.operands().next().unwrap()).unwrap())
            }));
        let check = |threads: &mut Threads<'_>, probe: usize, results: &Results| {
            compare(threads, probes[probe], results).unwrap_or_else(|what| {
                panic!("{what} at probe {probe}, with {inputs:?}, in\n{text}")
            })
        };

        let mut threads = Threads::new(&values);
        runs.iter().for_each(|(&(probe, _), results)| _ = check(&mut threads, probe, results));
        let limits =
            Iterations { most: 4, most_if_unknown: 4, most_inside_unknown: 4, visits: usize::MAX };
        let route = Route::new(&values, probes.iter().map(|&(id, _)| id));
        threads.walk(&route, limits, |threads, probe| {
            let (id, structure) = (probes[probe].0, values.structure());
            let loops = Vec::from_iter(structure.loops_around(structure.cfg.block_of(id).unwrap()));
            let iterations =
                Vec::from_iter(loops.iter().rev().map(|&it| threads.iteration(it).unwrap()));
            let results = runs.remove(&(probe, iterations)).unwrap_or_default();
            assert!(
                !results.is_empty() || threads.running(id).exactly().is_none(),
                "probe {probe} in\n{text}"
            );
            known += usize::from(check(threads, probe, &results).is_known());
            visits += 1;
            std::ops::ControlFlow::Continue(())
        });
        assert!(runs.is_empty(), "not visited: {:?} in\n{text}", runs.keys());
    }
    (known, visits)
}

#[test]
fn arithmetic_on_the_thread_index_is_worked_out() {
    let (known, visits) = compare_random_kernels(false);
    assert!(known * 10 > visits * 9, "{known} of {visits}");
}

#[test]
fn what_is_said_of_unknown_inputs_holds_for_a_launch() {
    let (known, visits) = compare_random_kernels(true);
    assert!(known * 10 > visits * 3, "{known} of {visits}");
}
