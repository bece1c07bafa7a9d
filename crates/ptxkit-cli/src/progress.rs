//! A progress bar on standard error, for work that turns out to be long.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

/// Shorter work shows no bar.
const DELAY: Duration = Duration::from_millis(300);

/// Counts finished files. It draws only on a terminal.
pub struct Progress {
    start: Instant,
    total: u64,
    done: u64,
    bar: Option<ProgressBar>,
}

impl Progress {
    pub fn new(total: usize) -> Self {
        Self { start: Instant::now(), total: total as u64, done: 0, bar: None }
    }

    pub fn advance(&mut self) {
        self.done += 1;
        if self.bar.is_none() && self.done < self.total && self.start.elapsed() > DELAY {
            let style = ProgressStyle::with_template("{bar:40} {pos}/{len} files")
                .unwrap_or_else(|_| ProgressStyle::default_bar());
            self.bar = Some(ProgressBar::new(self.total).with_style(style));
        }
        self.bar.iter().for_each(|bar| bar.set_position(self.done));
    }

    /// Takes the bar away while something else is printed.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.bar {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}
