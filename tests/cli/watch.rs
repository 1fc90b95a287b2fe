//! `--watch`.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use crate::support::Case;

/// Only so that a fault fails the test and does not hang it.
const PATIENCE: Duration = Duration::from_secs(60);

struct Watching(Child);

impl Drop for Watching {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[test]
fn runs_again_on_each_change_and_survives_a_half_saved_file() {
    let case = Case::copy_of("examples/isolation");
    let mut command = case.command("status --watch --config examples/isolation/.fanout.yaml");
    let mut watching = Watching(command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap());
    let ((sender, receiver), stderr) = (mpsc::channel(), watching.0.stderr.take().unwrap());
    std::thread::spawn(move || {
        BufReader::new(stderr).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
    });
    let wait_for = |status: u8| {
        let mut lines = std::iter::from_fn(|| receiver.recv_timeout(PATIENCE).ok());
        assert!(lines.any(|line| line.starts_with(&format!("[status {status}]"))), "no run ended with {status}");
    };

    wait_for(0);
    let (file, whole) = ("examples/isolation/cluster.yaml", case.read("examples/isolation/cluster.yaml"));
    case.write(file, &whole[..whole.find("00:00Z").unwrap()]);
    wait_for(2);
    case.write(file, &whole);
    wait_for(0);
    let instance = "apiVersion: templates.v2.stakater.com/v2alpha1\nkind: TemplateInstance\nmetadata: {name: new}\n";
    case.write(
        "examples/isolation/templates/new.yaml",
        format!("{instance}spec: {{templateRef: {{name: a, namespace: b}}}}\n"),
    );
    wait_for(1);
}
