//! The flags that say what a diff starts from.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;

use crate::cli::engine_flags::release_parser;
use crate::cli::session::{Exit, Session, Stop};
use crate::helm::{HelmVersion, KubeVersion};
use crate::input::git::Revision;
use crate::input::{Project, Request};
use crate::operator::{Options, Release};
use crate::source::Diagnostic;
use crate::text::some_of;

/// The base is the same input, but for what these replace.
#[derive(Args)]
#[group(required = true, multiple = true)]
#[command(next_help_heading = "Base (at least one; they combine)")]
pub(super) struct BaseFlags {
    /// Other files or another chart, in place of every PATH; repeatable
    #[arg(long, value_name = "PATH")]
    base: Vec<PathBuf>,

    /// The paths, their values files and the chart folders at a git revision
    #[arg(long, value_name = "REV")]
    base_ref: Option<String>,

    /// Other chart values, in place of every `-f`; repeatable
    #[arg(long, value_name = "FILE", value_delimiter = ',')]
    base_values: Vec<PathBuf>,

    /// Another cluster state, in place of every `-s`; repeatable
    #[arg(long, value_name = "PATH")]
    base_snapshot: Vec<PathBuf>,

    /// Another operator release
    #[arg(long, value_name = "V", value_parser = release_parser())]
    base_operator_version: Option<&'static Release>,

    /// Another Helm for the chart in PATH
    #[arg(long, value_name = "3|4", value_parser = HelmVersion::named)]
    base_helm_version: Option<&'static HelmVersion>,

    /// Another Kubernetes version, to plan an upgrade of the cluster
    #[arg(long, value_name = "V", value_parser = kube_version)]
    base_kube_version: Option<String>,

    /// The objects in the snapshot that the operator owns now
    #[arg(long)]
    pub live: bool,
}

fn kube_version(text: &str) -> Result<String, String> {
    text.parse::<KubeVersion>().map(|_| text.into()).map_err(|error| error.to_string())
}

impl BaseFlags {
    /// The request for the new side, in whose folders the base's snapshots and values are no input.
    pub fn beside(&self, request: Request) -> Result<Request, Diagnostic> {
        if self.live && request.snapshots.is_empty() && self.base_snapshot.is_empty() {
            let error = Diagnostic::error("`--live` compares with a snapshot, and there is none");
            return Err(error.help("pass one with `-s`; `fanout snapshot` captures it"));
        }
        let passed_over = [&self.base_snapshot, &self.base_values, &request.snapshots, &request.values];
        Ok(Request { passed_over: passed_over.into_iter().flatten().cloned().collect(), ..request })
    }

    /// Whether the base installs other files than the new side, or the same files rendered otherwise.
    const fn replaces_extension(&self) -> bool {
        !self.base.is_empty()
            || !self.base_values.is_empty()
            || self.base_ref.is_some()
            || self.base_helm_version.is_some()
            || self.base_kube_version.is_some()
    }

    pub fn read(&self, new: &Project, session: &Session) -> Result<Project, Stop> {
        let request = self.request(&new.request);
        let mut base = match &self.base_ref {
            Some(name) => {
                let inside = request.paths.first().map_or(Path::new("."), PathBuf::as_path);
                let revision = Revision::open(
                    Arc::clone(session.loader.files()),
                    name,
                    inside,
                    &[&self.base[..], &self.base_values].concat(),
                )?;
                session.loader.reading(Arc::new(revision)).load(&request)
            }
            None if self.replaces_extension() || !self.base_snapshot.is_empty() => session.loader.load(&request),
            None => new.clone(),
        };
        base.inputs.options = request.options;
        if !self.replaces_extension() {
            // With the very same definitions, an instance whose reads are unchanged is not rendered twice.
            base.inputs.definitions = Arc::clone(&new.inputs.definitions);
        }
        let is_new = |warning: &&Diagnostic| new.warnings.iter().all(|known| known.message != warning.message);
        session
            .console
            .report(&self.blame(base.warnings.iter().filter(is_new)), &session.mask([base.inputs.secrets()]));
        session.stop_on(&base, &self.blame(base.errors.iter().chain(&base.chart_failures)), Exit::CannotRun)?;
        if self.base_helm_version.is_some() && base.charts.is_empty() {
            let error = Diagnostic::error("`--base-helm-version` is for a chart in PATH, and the base has none");
            return Err(error
                .help("a Template chooses its own Helm with `spec.helm.version`: edit that and compare")
                .into());
        }
        Ok(base)
    }

    fn request(&self, new: &Request) -> Request {
        let either = |own: &Vec<PathBuf>, shared: &Vec<PathBuf>| if own.is_empty() { shared } else { own }.clone();
        Request {
            paths: either(&self.base, &new.paths),
            values: either(&self.base_values, &new.values),
            snapshots: either(&self.base_snapshot, &new.snapshots),
            helm: self.base_helm_version.unwrap_or(new.helm),
            options: Options {
                release: self.base_operator_version.unwrap_or(new.options.release),
                kube_version: self.base_kube_version.clone().or_else(|| new.options.kube_version.clone()),
                ..new.options.clone()
            },
            ..new.clone()
        }
    }

    /// The same diagnostics, saying which side they are about.
    pub fn blame<'a>(&self, diagnostics: impl IntoIterator<Item = &'a Diagnostic>) -> Vec<Diagnostic> {
        diagnostics.into_iter().map(|it| it.clone().note(format!("in the base: {}", self.describe()))).collect()
    }

    /// `revision main, operator 0.0.7`.
    pub fn describe(&self) -> String {
        let listed = |what: &str, paths: &[PathBuf]| {
            (!paths.is_empty()).then(|| format!("{what} {}", some_of(paths.iter().map(|path| path.display()), 3)))
        };
        let parts = [
            self.live.then(|| "the live objects".into()),
            listed("files", &self.base),
            self.base_ref.as_ref().map(|name| format!("revision {name}")),
            listed("values", &self.base_values),
            listed("snapshot", &self.base_snapshot),
            self.base_operator_version.map(|release| format!("operator {}", release.name)),
            self.base_helm_version.map(HelmVersion::to_string),
            self.base_kube_version.as_ref().map(|version| format!("Kubernetes {version}")),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }
}
