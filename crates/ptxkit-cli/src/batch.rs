//! Runs a job on each module of many files, in parallel, and prints the results in order.

use std::{io::Write, num::NonZeroUsize, path::PathBuf, sync::Mutex, thread};

use anyhow::Result;
use rayon::prelude::*;

use crate::{
    Status, input, output,
    progress::Progress,
    source::{Contents, Source},
};

/// So many files are done before their results are printed.
const FILES_AT_ONCE: usize = 256;

/// The arguments that name the files.
#[derive(clap::Args)]
pub struct Batch {
    /// PTX files, CUDA binaries, or folders to search for .ptx files
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// How many threads to use [default: one for each CPU]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

/// What is done with each file.
pub trait Job: Sync {
    /// The modules of the file that the job is for.
    fn sources<'c>(&self, contents: &'c mut Contents) -> Result<Vec<Source<'c>>> {
        contents.sources()
    }

    /// The status and the output for one module, on which it may use this many threads.
    fn run(&self, source: &mut Source<'_>, threads: NonZeroUsize) -> Result<(Status, String)>;
}

type Outcomes = Vec<Result<(Status, String)>>;

impl Batch {
    pub fn run(&self, job: &dyn Job) -> Result<Status> {
        let mut files = input::files(&self.paths);
        let threads = self.threads.or_else(|| thread::available_parallelism().ok());
        let threads = threads.unwrap_or(NonZeroUsize::MIN);
        let progress = Mutex::new(Progress::new(files.len()));
        let progress = || progress.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        let share = share_of(threads, files.len());
        let run_file = |file: Result<PathBuf>| {
            let outcomes =
                file.and_then(|path| run_modules(job, Contents::open_borrowed(&path)?, share));
            progress().advance();
            outcomes.unwrap_or_else(|error| vec![Err(error)])
        };

        let (mut out, mut worst) = (output::stdout(), Status::Success);
        while !files.is_empty() {
            let next = files.drain(..files.len().min(FILES_AT_ONCE)).collect();
            let outcomes = in_parallel(next, threads, run_file)?;
            progress().suspend(|| {
                for outcome in outcomes.into_iter().flatten() {
                    worst = worst.max(match outcome {
                        Ok((status, text)) => out.write_all(text.as_bytes()).map(|()| status)?,
                        Err(error) => out.flush().map(|()| output::settle(Err(error)))?,
                    });
                }
                out.flush()
            })?;
        }
        Ok(worst)
    }
}

fn run_modules(job: &dyn Job, mut contents: Contents, threads: NonZeroUsize) -> Result<Outcomes> {
    let sources = job.sources(&mut contents)?;
    let share = share_of(threads, sources.len());
    in_parallel(sources, threads, |mut source| job.run(&mut source, share))
}

/// The threads that each of so many tasks has to itself.
fn share_of(threads: NonZeroUsize, tasks: usize) -> NonZeroUsize {
    NonZeroUsize::new(threads.get() / tasks.max(1)).unwrap_or(NonZeroUsize::MIN)
}

/// How many threads are worth starting for this much text.
pub fn threads_for(bytes: usize) -> NonZeroUsize {
    const LEAST_BYTES_A_THREAD: usize = 128 << 10;
    match NonZeroUsize::new(bytes / LEAST_BYTES_A_THREAD) {
        Some(worthwhile) => {
            thread::available_parallelism().map_or(NonZeroUsize::MIN, |it| it.min(worthwhile))
        }
        None => NonZeroUsize::MIN,
    }
}

/// A single task starts no thread, since that would double the time for a small file.
pub fn in_parallel<T: Send, R: Send>(
    tasks: Vec<T>,
    threads: NonZeroUsize,
    run: impl Fn(T) -> R + Send + Sync,
) -> Result<Vec<R>> {
    match threads.get().min(tasks.len()) {
        0 | 1 => Ok(tasks.into_iter().map(run).collect()),
        threads => {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
            Ok(pool.install(|| tasks.into_par_iter().with_max_len(1).map(run).collect()))
        }
    }
}
