//! Times the library and its peers on one thread. It prints JSON for one file: CPU seconds by task.
//!
//! After the file may come `--huge-pages`, and the names of the only tasks to time.

use std::{
    hint::black_box,
    time::{Duration, Instant},
};

use cpu_time::ThreadTime;
use ptxkit::{Analysis, Module, Outline, check::Checker, print};

const ROUNDS: usize = 5;
const TIME_A_ROUND: Duration = Duration::from_millis(60);
/// A first run may take ten times as long as the next, while a virtual machine finds memory for it.
const RUN_ONCE_FROM: Duration = Duration::from_secs(10);

/// Runs once, and returns how long the part that counts took; `None` if it refused the file.
type Task<'a> = Box<dyn Fn() -> Option<Duration> + 'a>;

/// Making the input and freeing the result do not count, for us or for a peer.
fn task<'a, I, R>(input: impl Fn() -> I + 'a, work: impl Fn(&mut I) -> Option<R> + 'a) -> Task<'a> {
    Box::new(move || {
        let mut input = input();
        let (cpu_start, start) = (ThreadTime::now(), Instant::now());
        let result = black_box(work(black_box(&mut input)));
        // The clock is finer than CPU time, and a short run is seldom interrupted.
        let time = Some(start.elapsed()).filter(|time| time.as_millis() < 2);
        let time = time.unwrap_or_else(|| cpu_start.elapsed());
        result.map(|_| time)
    })
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (options, chosen): (Vec<_>, Vec<_>) =
        std::env::args().skip(2).partition(|it| it == "--huge-pages");
    ptxkit::use_huge_pages(!options.is_empty());
    let text = std::fs::read_to_string(std::env::args().nth(1).ok_or("name a PTX file")?)?;
    let module = Module::parse(text.clone())?;
    let (text, module) = (text.as_str(), &module);
    let fresh_module = || Module::parse_tolerant(text);
    let views = task(fresh_module, |module| {
        Some(module.instructions().map(|it| _ = black_box(it.kind())).count())
    });
    // Only the first run decodes mnemonics.
    let first_views = views().unwrap_or_default().as_secs_f64();
    let mut tasks = vec![
        ("parse", task(|| text.to_owned(), |text| Module::parse(std::mem::take(text)).ok())),
        ("outline", task(|| (), |()| Some(Outline::new(text.as_bytes()).ok()?.items().count()))),
        ("format", task(|| (), |()| print::format(module).ok())),
        ("views", views),
        ("analysis", task(|| (), |()| Some(Analysis::new(module)))),
        ("check", task(|| (), |()| Some(Checker::new().check_source(text.as_bytes())))),
        ("ptxlint", task(|| (), |()| Some(ptxlint::parse::parse(text)))),
        #[cfg(feature = "slow-peers")]
        (
            "ptx-ir",
            task(
                || (),
                |()| std::panic::catch_unwind(|| ptx_ir::Module::from_ptx(text, 0).ok()).ok()?,
            ),
        ),
        #[cfg(feature = "slow-peers")]
        ("ptx-syntax", task(|| (), |()| ptx_syntax::parse_ptx(text).ok())),
    ];
    tasks.retain(|(name, _)| chosen.is_empty() || chosen.iter().any(|it| it == name));
    print!(r#"{{"bytes": {}, "tree_bytes": {}"#, text.len(), module.tree_size_bytes());
    for ((name, _), time) in tasks.iter().zip(fastest(&tasks)) {
        print!(
            r#", "{name}": {}"#,
            time.map_or("null".into(), |time| time.as_secs_f64().to_string())
        );
    }
    println!(r#", "first views": {first_views}}}"#);
    Ok(())
}

/// The best time of each task. They take turns, so that a slow moment of the machine does not fall on one alone.
fn fastest(tasks: &[(&str, Task<'_>)]) -> Vec<Option<Duration>> {
    let mut best = vec![Some(Duration::MAX); tasks.len()];
    for round in 0..ROUNDS {
        for ((_, task), best) in tasks.iter().zip(&mut best) {
            let start = Instant::now();
            while let Some(so_far) = best.filter(|time| round == 0 || *time < RUN_ONCE_FROM)
                && start.elapsed() < TIME_A_ROUND
            {
                *best = task().map(|time| time.min(so_far));
            }
        }
    }
    best
}
