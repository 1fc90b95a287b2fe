//! `--watch`: running a command again whenever something that it read changes.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc;
use std::time::Duration;

use clap::Args;
use notify::{Event, RecursiveMode, Watcher};

use super::session::Exit;
use crate::input::{Recorder, Recording};

/// A save is over when nothing has changed for this long.
const QUIET: Duration = Duration::from_millis(80);

/// Some mounts send no events, so the files are also looked at this often.
const POLL: Duration = Duration::from_secs(1);

// The arguments of a command that takes `--watch`. A doc comment here would replace the command's own help.
#[derive(Args)]
pub(super) struct Watchable<T: Args> {
    /// Run again whenever a file that was read changes
    #[arg(short, long)]
    pub watch: bool,

    #[command(flatten)]
    pub arguments: T,
}

/// Runs until the process is interrupted. A run that fails, as on a half-saved file, is a run like any other.
pub(super) fn forever(run: impl Fn(Recorder) -> Exit) -> ! {
    loop {
        if io::stdout().is_terminal() {
            let _ = write!(io::stdout(), "\x1b[2J\x1b[H").and_then(|()| io::stdout().flush());
        }
        let recorder = Recorder::default();
        let exit = run(recorder.clone());
        let _ = writeln!(io::stderr(), "[status {}] waiting for changes; Ctrl-C stops", exit as u8);
        wait_for_change(&recorder.recording());
    }
}

fn wait_for_change(recording: &Recording) {
    let (sender, events) = mpsc::channel();
    let wake = sender.clone();
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
        if !event.is_ok_and(|event| event.kind.is_access()) {
            let _ = wake.send(());
        }
    });
    if let Ok(watcher) = &mut watcher {
        for folder in recording.folders() {
            // A folder that cannot be watched is still polled.
            let _ = watcher.watch(folder, RecursiveMode::NonRecursive);
        }
    }
    let mut now = recording.refreshed();
    while now == *recording {
        let _ = events.recv_timeout(POLL);
        now = recording.refreshed();
    }
    loop {
        std::thread::sleep(QUIET);
        let before = std::mem::replace(&mut now, recording.refreshed());
        if before == now {
            return;
        }
    }
}
