//! `--watch`.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use crate::support::Case;

/// Only so that a fault fails the test and does not hang it.
const PATIENCE: Duration = Duration::from_secs(60);

/// Longer than the watcher takes to notice a change.
const SILENCE: Duration = Duration::from_millis(400);

struct Watcher {
    process: Child,
    /// The status of each run.
    statuses: Receiver<u8>,
}

impl Watcher {
    fn start(command: &mut Command) -> Self {
        let mut process = command.stderr(Stdio::piped()).spawn().unwrap();
        let (sender, statuses) = mpsc::channel();
        let lines = BufReader::new(process.stderr.take().unwrap()).lines().map_while(Result::ok);
        let mut ends = lines.filter_map(|line| line.strip_prefix("[status ")?[..1].parse().ok());
        std::thread::spawn(move || ends.try_for_each(|status| sender.send(status)));
        Self { process, statuses }
    }

    #[track_caller]
    fn wait_for(&self, status: u8) {
        let mut statuses = std::iter::from_fn(|| self.statuses.recv_timeout(PATIENCE).ok());
        assert!(statuses.any(|ended| ended == status), "no run ended with {status}");
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

fn scaffold() -> Case {
    let case = Case::empty();
    case.run("init .").exits(0);
    case
}

#[test]
fn runs_again_on_each_change_and_survives_a_half_saved_file() {
    let case = Case::copy_of("examples/isolation");
    let mut command = case.command("status --watch --config examples/isolation/.fanout.yaml");
    let watcher = Watcher::start(command.stdout(Stdio::null()));

    watcher.wait_for(0);
    let (file, whole) = ("examples/isolation/cluster.yaml", case.read("examples/isolation/cluster.yaml"));
    case.write(file, &whole[..whole.find("00:00Z").unwrap()]);
    watcher.wait_for(2);
    case.write(file, &whole);
    watcher.wait_for(0);
    let instance = "apiVersion: templates.v2.stakater.com/v2alpha1\nkind: TemplateInstance\nmetadata: {name: new}\n";
    case.write(
        "examples/isolation/templates/new.yaml",
        format!("{instance}spec: {{templateRef: {{name: a, namespace: b}}}}\n"),
    );
    watcher.wait_for(1);
}

#[test]
fn what_a_run_writes_into_the_chart_starts_no_other_run() {
    for command in ["test --lcov lcov.info", "render --output-dir out/objects", "render"] {
        let case = scaffold();
        let redirected = std::fs::File::create(case.path("printed.txt")).unwrap();
        let watcher = Watcher::start(case.command(&format!("{command} --watch")).stdout(redirected));
        for _ in 0..2 {
            watcher.wait_for(0);
            assert!(watcher.statuses.recv_timeout(SILENCE).is_err(), "{command} ran again");
            case.write("values.yaml", case.read("values.yaml") + "# edited\n");
        }
    }
}

#[cfg(unix)]
#[test]
fn the_end_of_what_stopped_a_run_early_is_noticed() {
    let case = scaffold();
    let lock = case.path("files/.#child.tpl");
    std::os::unix::fs::symlink("editor@host.1234", &lock).unwrap();
    let watcher = Watcher::start(case.command("status --watch -s later/more.yaml").stdout(Stdio::null()));
    watcher.wait_for(2);
    std::fs::remove_file(lock).unwrap();
    watcher.wait_for(2);
    case.write("later/more.yaml", "{apiVersion: v1, kind: Namespace, metadata: {name: a}}");
    watcher.wait_for(0);
}
