//! The limit on memory. A command that passes it exits, and the server must go on.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use crate::limits::{Exceeded, Limit};
use crate::operator::{Inputs, Outcome, settle};
use crate::source::Diagnostic;

const INTERVAL: Duration = Duration::from_millis(20);

/// Only what settling adds is counted, since the process also holds other projects and their snapshots.
pub fn settle_within_limit(inputs: &Inputs) -> Result<Outcome, Diagnostic> {
    let resident = || memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem);
    let (options, (stop, stopped)) = (&inputs.options, mpsc::channel::<()>());
    std::thread::scope(|scope| {
        let guard = scope.spawn(move || {
            let before = resident();
            while stopped.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout) {
                let checked = options.limits.check(Limit::Memory, resident().saturating_sub(before));
                checked.inspect_err(|_| options.cancellation.cancel())?;
            }
            Ok::<_, Exceeded>(())
        });
        let outcome = settle(inputs);
        drop(stop);
        match guard.join() {
            Ok(Err(exceeded)) => Err(Diagnostic::error(format!("this project needs {exceeded}")).help(exceeded.help())),
            _ => Ok(outcome),
        }
    })
}
