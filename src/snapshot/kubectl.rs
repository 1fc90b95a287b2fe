//! Running `kubectl get`. No other verb is ever used, and no shell.

use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::Arc;

use rayon::prelude::*;

use super::fetch::Fetch;
use crate::cluster::Object;
use crate::input::{Contents, Strictness};
use crate::json::{self, Numbers};
use crate::limits::{Limits, STACK_BYTES};
use crate::source::{self, Diagnostic, Source};
use crate::text::shell_word;
use crate::value::Value;

/// Each mostly waits for the network, so the number of cores does not matter.
const RUNS_AT_ONCE: usize = 8;

/// The user's kubectl, and the cluster to point it at.
pub struct Kubectl {
    pub context: Option<String>,
    pub kubeconfig: Option<PathBuf>,
}

impl Kubectl {
    /// `None` when the cluster does not serve the kind.
    pub(super) fn get(&self, fetch: &Fetch, limits: &Limits) -> Result<Option<Vec<Arc<Object>>>, Diagnostic> {
        let Some(output) = self.run(&fetch.arguments("json"), &fetch.resource)? else { return Ok(None) };
        let name = format!("kubectl get {}", fetch.resource);
        // No excerpt is shown, as it might be one of a Secret.
        let unreadable =
            |error: &Diagnostic| Diagnostic::error(format!("cannot read what `{name}` printed: {}", error.message));
        let text = source::decode(&name, output).map_err(|error| unreadable(&error))?;
        let contents = Contents::of(&Source::file(&name, text), Strictness::Named, limits);
        contents.errors.first().map_or(Ok(Some(contents.objects)), |error| Err(unreadable(error)))
    }

    /// The server's answer at a path such as `/apis`.
    pub(super) fn get_raw(&self, path: &str) -> Result<Value, Diagnostic> {
        let output = self.run(&["--raw".into(), path.into()], path)?.unwrap_or_default();
        json::parse(&output, Numbers::Kubernetes)
            .map_err(|error| Diagnostic::error(format!("the cluster's answer at {path} is not JSON: {error}")))
    }

    fn run(&self, arguments: &[String], resource: &str) -> Result<Option<Vec<u8>>, Diagnostic> {
        let output =
            Command::new("kubectl").args(self.words(arguments)).stdin(Stdio::null()).output().map_err(|error| {
                Diagnostic::error(format!("cannot run kubectl: {error}"))
                    .help("put kubectl on the PATH; `--print` shows the commands to run elsewhere")
            })?;
        if output.status.success() {
            return Ok(Some(output.stdout));
        }
        // kubectl has one exit status for every failure.
        let complaint = String::from_utf8_lossy(&output.stderr);
        if complaint.contains("doesn't have a resource type") {
            return Ok(None);
        }
        let reason = complaint.trim().lines().last().unwrap_or("nothing");
        let error = Diagnostic::error(format!("cannot read {resource} from the cluster"))
            .note(format!("`{}` says: {reason}", self.command_line(arguments)));
        Err(if complaint.contains("orbidden") {
            error.help(format!("use an account that may get and list {resource}"))
        } else {
            error
        })
    }

    fn words(&self, arguments: &[String]) -> Vec<String> {
        let context = self.context.iter().flat_map(|context| ["--context".into(), context.clone()]);
        let kubeconfig = self.kubeconfig.iter().flat_map(|path| ["--kubeconfig".into(), path.display().to_string()]);
        context.chain(kubeconfig).chain(["get".into()]).chain(arguments.iter().cloned()).collect()
    }

    /// `kubectl get` with these arguments, for a person to run.
    pub(super) fn command_line(&self, arguments: &[String]) -> String {
        self.words(arguments).iter().fold("kubectl".into(), |line, word| format!("{line} {}", shell_word(word)))
    }
}

/// The result of `run` for each request, in order.
pub(super) fn concurrently<T: Sync, R: Send>(requests: &[T], run: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let all = || requests.par_iter().with_max_len(1).map(&run).collect();
    match rayon::ThreadPoolBuilder::new().num_threads(RUNS_AT_ONCE).stack_size(STACK_BYTES).build() {
        Ok(pool) => pool.install(all),
        Err(_) => all(),
    }
}
