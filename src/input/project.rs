//! What a command asks to have read, and what it gets.

use std::path::PathBuf;
use std::sync::Arc;

use super::{Contents, Strictness};
use crate::cluster::{Object, Place};
use crate::gotemplate::Settings;
use crate::helm::{self, Chart, HelmVersion, Manifests, SetFlag, TargetCluster, UserValues};
use crate::operator::{Inputs, Options, controller_of};
use crate::source::{Diagnostic, Source, Span};
use crate::text::some_of;
use crate::value::{FieldPath, Map, Str, Value};

/// The inputs that all commands share, with flags and settings already merged.
#[derive(Clone, Debug, Default)]
pub struct Request {
    pub paths: Vec<PathBuf>,
    pub snapshots: Vec<PathBuf>,
    /// More of what the cluster holds, from inside a test suite. The loader uses it only for a chart's `.Capabilities`.
    pub inline_snapshot: Vec<Arc<Object>>,
    pub values: Vec<PathBuf>,
    /// Laid over the values files, and under the `--set` arguments.
    pub inline_values: Vec<InlineValues>,
    pub set: Vec<(SetFlag, String)>,
    /// The release name. Without one, each chart's own name.
    pub release: Option<String>,
    /// The Helm that installs the charts among the paths.
    pub helm: &'static HelmVersion,
    /// Whether those charts render as in `helm template`, which knows nothing of the cluster.
    pub is_helm_template: bool,
    pub api_versions: Vec<String>,
    pub skip_schema_validation: bool,
    pub chart_dirs: Vec<PathBuf>,
    pub schemas: Vec<PathBuf>,
    /// More files that are no input although a folder among the paths holds them: those of a diff's other side.
    pub passed_over: Vec<PathBuf>,
    pub options: Options,
}

impl Request {
    pub(super) fn release_of(&self, chart: &Chart, cluster: Option<TargetCluster>) -> helm::Release {
        helm::Release {
            name: self.release.clone().unwrap_or_else(|| chart.name().to_owned()),
            namespace: self.options.namespace.clone(),
            helm: self.helm,
            cluster,
            kube_version: self.options.kube_version.as_deref().and_then(|version| version.parse().ok()),
            api_versions: self.api_versions.clone(),
            skip_schema_validation: self.skip_schema_validation,
            keeps_hooks: false,
        }
    }
}

/// Chart values that stand inside another file, such as a test suite.
#[derive(Clone, Debug)]
pub struct InlineValues {
    pub values: Map,
    pub document: Span,
    pub at: FieldPath,
}

/// Everything that could be read. What could not is in `errors`, so that lint can go on with the rest.
#[derive(Clone)]
pub struct Project {
    pub request: Request,
    pub inputs: Inputs,
    pub charts: Vec<InputChart>,
    /// The objects of the paths that are no charts.
    pub manifests: Vec<Arc<Object>>,
    /// The text files of the paths, those of charts included.
    pub sources: Vec<Arc<Source>>,
    /// Why the command cannot run: status 2.
    pub errors: Vec<Diagnostic>,
    /// Why a chart in the paths does not install: status 1.
    pub chart_failures: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
}

/// A chart in the paths, and its render.
#[derive(Clone)]
pub struct InputChart {
    pub chart: Arc<Chart>,
    pub values: UserValues,
    pub release: helm::Release,
    pub manifests: Result<Manifests, Arc<helm::Error>>,
}

impl InputChart {
    pub fn render(chart: Arc<Chart>, values: UserValues, release: helm::Release, options: &Options) -> Self {
        let settings = Settings { limits: options.limits, now: options.now, seed: options.seed, ..Settings::default() };
        let manifests = helm::render(&chart, &values, &release, &settings).map_err(Arc::new);
        Self { chart, values, release, manifests }
    }

    pub(super) fn secret_values(&self) -> Vec<Str> {
        self.manifests.as_ref().map_or_else(|error| error.secret_values(), Manifests::secret_values)
    }

    /// Its files, and the objects that it installs.
    pub(super) fn contents(&self) -> Contents {
        let mut contents =
            Contents { sources: self.chart.sources().into_iter().cloned().collect(), ..Contents::default() };
        contents.warnings.extend(self.manifests.iter().flat_map(Manifests::warnings));
        for document in self.manifests.iter().flat_map(|manifests| &manifests.documents) {
            contents.add(&document.value, &Place::new(document.span.clone()), Strictness::Named);
        }
        contents
    }
}

impl Project {
    /// What the paths install, as it was written: a chart's documents are not unwrapped or checked.
    pub fn documents(&self) -> Vec<&Value> {
        let of_charts =
            self.charts.iter().flat_map(|chart| &chart.manifests).flat_map(|manifests| &manifests.documents);
        let of_charts = of_charts.map(|document| &document.value).filter(|value| !value.is_nil());
        self.manifests.iter().map(|object| object.value()).chain(of_charts).collect()
    }

    /// The error for an input that has neither a Template nor an instance.
    pub fn nothing_to_reconcile(&self) -> Option<Diagnostic> {
        let installed = &self.inputs.installed;
        if installed.iter().any(|object| controller_of(object).is_some()) {
            return None;
        }
        let paths = some_of(self.request.paths.iter().map(|path| path.display()), 5);
        let error = Diagnostic::error(format!("there is no Template, TemplateInstance or ObjectTemplate in {paths}"));
        Some(match installed.first() {
            Some(first) => error
                .at(&first.span_of(&crate::path!["kind"]))
                .note(format!("it holds {}", some_of(installed.iter().map(|object| object.id()), 4)))
                .help("cluster state goes with `-s`; `fanout render --inputs-only` prints what any chart installs"),
            None => error
                .note("it holds no Kubernetes object at all")
                .help("a folder stands for its YAML and JSON files and unpacked charts; name a `.tgz` itself"),
        })
    }
}
