//! The bar that shows on a terminal while a run takes long.

use std::io::{self, IsTerminal};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

/// A run shorter than this shows nothing.
const PATIENCE: Duration = Duration::from_secs(1);

const FRAME: Duration = Duration::from_millis(100);

/// How many instances there are is known only once all have run, so the bar sweeps and does not fill.
const SWEEP: [&str; 9] =
    ["━━╌╌╌╌╌╌", "╌━━╌╌╌╌╌", "╌╌━━╌╌╌╌", "╌╌╌━━╌╌╌", "╌╌╌╌━━╌╌", "╌╌╌╌╌━━╌", "╌╌╌╌╌╌━━", "━╌╌╌╌╌╌━", ""];

/// Nothing where standard error is no terminal. It is cleared when dropped.
pub(super) struct Progress(Option<ProgressBar>);

impl Progress {
    pub fn start() -> Self {
        if !io::stderr().is_terminal() {
            return Self(None);
        }
        let style = ProgressStyle::with_template("{spinner} working{msg}, {elapsed}")
            .unwrap_or_else(|_| ProgressStyle::default_spinner());
        let bar = ProgressBar::hidden().with_style(style.tick_strings(&SWEEP));
        let late = bar.downgrade();
        let _ = std::thread::Builder::new().spawn(move || {
            std::thread::sleep(PATIENCE);
            if let Some(bar) = late.upgrade().filter(|bar| !bar.is_finished()) {
                bar.set_draw_target(ProgressDrawTarget::stderr());
                bar.enable_steady_tick(FRAME);
            }
        });
        Self(Some(bar))
    }

    /// Shows a count, for work whose size is known.
    pub fn count(&self, what: &str, done: usize, total: usize) {
        self.0.iter().for_each(|bar| bar.set_message(format!(", {done} of {total} {what}")));
    }

    /// Takes the bar off the screen while `write` runs.
    pub fn aside<T>(&self, write: impl FnOnce() -> T) -> T {
        match &self.0 {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }

    pub fn finish(&self) {
        self.0.iter().for_each(ProgressBar::finish_and_clear);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.finish();
    }
}
