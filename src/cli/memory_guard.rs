//! Ending a run that outgrows `--max-memory`, before the system kills it without a word.
//!
//! Each render has a limit of its own, but many of them add up, and libraries allocate uncounted. So this looks at
//! the process as a whole.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;

use crate::input::Disk;
use crate::limits::{Limit, Limits, MEMORY_PER_INPUT_BYTE};
use crate::report::{self, Mask, Palette};
use crate::source::Diagnostic;

const INTERVAL: Duration = Duration::from_millis(10);

/// Keeps watch until it is dropped.
pub(super) struct MemoryGuard {
    _stop: Sender<()>,
}

impl MemoryGuard {
    /// Ends the process with `status` if it ever holds too much.
    pub fn start(limits: Limits, disk: Arc<Disk>, status: i32) -> Self {
        let (stop, stopped) = mpsc::channel();
        // A system that cannot start one more thread has a tighter limit of its own.
        let _ = std::thread::Builder::new().spawn(move || {
            while stopped.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout) {
                let held = memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem);
                let for_input = disk.bytes_read().saturating_mul(MEMORY_PER_INPUT_BYTE);
                if let Err(exceeded) = limits.check(Limit::Memory, held.saturating_sub(for_input)) {
                    let error = Diagnostic::error(format!("this run needs {exceeded}"))
                        .note("the usual cause is a template that prints a great deal, for each of many instances")
                        .help(exceeded.help());
                    let _ = write!(io::stderr(), "{}", report::draw(&error, &Mask::off(), Palette::default()));
                    std::process::exit(status);
                }
            }
        });
        Self { _stop: stop }
    }
}
