//! Running `kubectl get`. No other verb is ever used, and no shell.

use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::Arc;

use crate::cluster::{GroupKind, Kinds, Object};
use crate::input::{Contents, Strictness};
use crate::json::{self, Numbers};
use crate::limits::Limits;
use crate::source::{self, Diagnostic, Source};
use crate::text::shell_word;
use crate::value::Str;

/// The user's kubectl, and the cluster to point it at.
pub struct Kubectl {
    pub context: Option<String>,
    pub kubeconfig: Option<PathBuf>,
}

/// One `kubectl get`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fetch {
    pub(super) resource: String,
    pub(super) is_namespaced: bool,
    /// Empty for all namespaces.
    pub(super) namespace: String,
    /// Empty for all objects.
    pub(super) names: Vec<String>,
    /// A label that the objects must have.
    pub(super) label: Option<&'static str>,
    /// Whether the user would want to know that the cluster lacks the kind.
    pub(super) is_expected: bool,
}

impl Fetch {
    /// Every object of a kind, in this version.
    pub(super) fn list(api_version: &str, kind: &GroupKind, kinds: &Kinds) -> Self {
        // kubectl takes a kind in place of a plural that we could only guess.
        let name = if kinds.known().any(|known| known == kind) { kinds.plural(kind) } else { kind.kind.clone() };
        let resource = api_version
            .split_once('/')
            .map_or_else(|| name.to_string(), |(group, version)| format!("{name}.{version}.{group}"));
        let is_namespaced = kinds.is_namespaced(kind);
        Self { resource, is_namespaced, namespace: String::new(), names: Vec::new(), label: None, is_expected: false }
    }

    pub(super) const fn is_whole(&self) -> bool {
        self.namespace.is_empty() && self.names.is_empty() && self.label.is_none()
    }

    fn arguments(&self, format: &str) -> Vec<String> {
        let mut flags = match (self.namespace.as_str(), self.is_namespaced && self.names.is_empty()) {
            ("", true) => vec!["-A"],
            ("", false) => vec![],
            (namespace, _) => vec!["-n", namespace],
        };
        flags.extend(self.label.into_iter().flat_map(|label| ["-l", label]));
        flags.extend((!self.names.is_empty()).then_some("--ignore-not-found"));
        flags.extend(["--show-managed-fields", "-o", format]);
        let operands: Vec<_> = std::iter::once(&self.resource).chain(&self.names).map(String::as_str).collect();
        // A name from a template must never be taken for a flag.
        let words = if operands.iter().any(|word| word.starts_with('-')) {
            [flags, vec!["--"], operands].concat()
        } else {
            [operands, flags].concat()
        };
        words.into_iter().map(String::from).collect()
    }
}

impl Kubectl {
    /// The command for a person to run.
    pub fn command_line(&self, fetch: &Fetch) -> String {
        self.shown(&fetch.arguments("yaml"))
    }

    /// `None` when the cluster does not serve the kind.
    pub(super) fn get(&self, fetch: &Fetch, limits: &Limits) -> Result<Option<Vec<Arc<Object>>>, Diagnostic> {
        let Some(output) = self.run(&fetch.arguments("json"), &fetch.resource, "doesn't have a resource type")? else {
            return Ok(None);
        };
        let name = format!("kubectl get {}", fetch.resource);
        let contents = Contents::of(&Source::file(&name, source::decode(&name, output)?), Strictness::Named, limits);
        match contents.errors.first() {
            // No excerpt is shown, as it might be one of a Secret.
            Some(error) => Err(Diagnostic::error(format!("cannot read what `{name}` printed: {}", error.message))),
            None => Ok(Some(contents.objects)),
        }
    }

    /// The name of a kind's resource, from the server's discovery.
    pub(super) fn plural(&self, api_version: &Str, kind: &Str) -> Result<Option<String>, Diagnostic> {
        let is_well_formed = !api_version.to_str().contains("..")
            && api_version.iter().all(|byte| byte.is_ascii_alphanumeric() || b"./-".contains(byte));
        if !is_well_formed {
            return Ok(None);
        }
        let output = self.run(&["--raw".into(), format!("/apis/{api_version}")], &api_version.to_str(), "NotFound")?;
        let discovery = output.and_then(|output| json::parse(&output, Numbers::Kubernetes).ok()).unwrap_or_default();
        let of_kind =
            discovery["resources"].items().iter().filter(|resource| resource["kind"].as_string() == Some(kind));
        Ok(of_kind.filter_map(|resource| resource["name"].as_str()).find(|name| !name.contains('/')).map(String::from))
    }

    /// `None` when kubectl fails with a message that holds `absence`.
    fn run(&self, arguments: &[String], resource: &str, absence: &str) -> Result<Option<Vec<u8>>, Diagnostic> {
        let output =
            Command::new("kubectl").args(self.words(arguments)).stdin(Stdio::null()).output().map_err(|error| {
                Diagnostic::error(format!("cannot run kubectl: {error}"))
                    .help("put kubectl on the PATH; `--print` shows the commands to run elsewhere")
            })?;
        let complaint = String::from_utf8_lossy(&output.stderr);
        if output.status.success() || complaint.contains(absence) {
            return Ok(output.status.success().then_some(output.stdout));
        }
        let error = Diagnostic::error(format!("cannot read {resource} from the cluster"))
            .note(format!("`{}` says: {}", self.shown(arguments), complaint.trim().lines().last().unwrap_or("nothing")))
            .note("nothing was written");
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

    fn shown(&self, arguments: &[String]) -> String {
        self.words(arguments).iter().fold("kubectl".into(), |line, word| format!("{line} {}", shell_word(word)))
    }
}
