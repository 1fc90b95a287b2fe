//! The inputs that are the same for every command.

use std::path::PathBuf;

use clap::Args;

use super::engine_flags::{Determinism, EngineFlags};
use super::help::RARE;
use crate::helm::{HelmVersion, KubeVersion, SetFlag};
use crate::input::{Request, STANDARD_INPUT, Settings};
use crate::operator::Options;
use crate::path;
use crate::source::Diagnostic;

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Input")]
pub(super) struct InputFlags {
    /// What you are about to install: files, folders, a chart, or `-` [default: `paths` in .fanout.yaml]
    #[arg(value_name = "PATH", help_heading = None::<&str>)]
    pub paths: Vec<PathBuf>,

    /// What the cluster holds already, as `kubectl get -o yaml` prints it; repeatable
    #[arg(short, long, value_name = "PATH")]
    pub snapshot: Vec<PathBuf>,

    /// For the chart's release, and for input objects that name no namespace [default: default]
    #[arg(short, long, value_name = "NS")]
    namespace: Option<String>,

    /// Where the charts that `spec.helm` names are; repeatable
    #[arg(long, value_name = "DIR")]
    chart_dir: Vec<PathBuf>,

    /// More CRDs to validate against; repeatable
    #[arg(long, value_name = "PATH", help_heading = RARE)]
    schemas: Vec<PathBuf>,

    /// Add the Namespaces that Multi Tenant Operator would create for each Tenant
    #[arg(long)]
    simulate_mto: bool,

    /// The operator's ServiceAccount [default: whichever of its usual names the input binds]
    #[arg(long, value_name = "NS/NAME", help_heading = RARE)]
    pub operator_account: Option<String>,

    #[command(flatten)]
    chart: ChartFlags,

    #[command(flatten)]
    engine: EngineFlags,
}

/// As in Helm, for a chart among the paths.
#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Chart")]
struct ChartFlags {
    /// A file of chart values; repeatable
    #[arg(short = 'f', long, value_name = "FILE", value_delimiter = ',')]
    values: Vec<PathBuf>,

    /// Set chart values, as Helm does
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,

    /// Set chart values that stay strings
    #[arg(long, value_name = "KEY=VALUE", help_heading = RARE)]
    set_string: Vec<String>,

    /// Set chart values from JSON
    #[arg(long, value_name = "KEY=JSON", help_heading = RARE)]
    set_json: Vec<String>,

    /// Set chart values to the contents of files
    #[arg(long, value_name = "KEY=FILE", help_heading = RARE)]
    set_file: Vec<String>,

    /// Set one chart value to a string, commas and all
    #[arg(long, value_name = "KEY=TEXT", help_heading = RARE)]
    set_literal: Vec<String>,

    /// The release name [default: the chart's name]
    #[arg(long, value_name = "NAME")]
    release: Option<String>,

    /// The Helm that installs the chart: 3 for 3.19, or 4 for 4.2 [default: 3]
    #[arg(long, value_name = "3|4", value_parser = HelmVersion::named)]
    helm_version: Option<&'static HelmVersion>,

    /// The Kubernetes version: it decides which APIs are served, and charts and ObjectTemplates see it
    #[arg(long, value_name = "VERSION")]
    kube_version: Option<String>,

    /// More API versions for `.Capabilities`; repeatable
    #[arg(short, long, value_name = "VERSION", value_delimiter = ',', help_heading = RARE)]
    api_versions: Vec<String>,

    /// Do not enforce the chart's values.schema.json
    #[arg(long, help_heading = RARE)]
    skip_schema_validation: bool,
}

impl InputFlags {
    /// These flags over the settings. A list on the command line replaces the settings' list, but `--set` adds to it.
    pub fn request(&self, settings: &Settings, chance: Determinism) -> Result<Request, Diagnostic> {
        let (chart, options) = (&self.chart, self.engine.options(settings, chance)?);
        let account = self.operator_account.as_ref().map(|account| account.parse()).transpose()?;
        let request = Request {
            paths: either(&self.paths, &settings.paths),
            snapshots: either(&self.snapshot, &settings.snapshot),
            inline_snapshot: Vec::new(),
            values: either(&chart.values, &settings.values),
            inline_values: Vec::new(),
            set: chart.assignments(settings),
            release: chart.release.clone().or_else(|| settings.release.clone()),
            helm: chart.helm_version(settings)?,
            is_helm_template: false,
            api_versions: either(&chart.api_versions, &settings.api_versions),
            skip_schema_validation: chart.skip_schema_validation || settings.skip_schema_validation,
            chart_dirs: either(&self.chart_dir, &settings.chart_dirs),
            schemas: either(&self.schemas, &settings.schemas),
            passed_over: Vec::new(),
            options: Options {
                namespace: self
                    .namespace
                    .as_ref()
                    .or(settings.namespace.as_ref())
                    .unwrap_or(&options.namespace)
                    .clone(),
                kube_version: chart.kube_version.clone().or_else(|| settings.kube_version.clone()),
                operator_account: account.or_else(|| options.operator_account.clone()),
                simulate_mto: self.simulate_mto || settings.simulate_mto,
                ..options
            },
        };
        check(&request)?;
        Ok(request)
    }
}

impl ChartFlags {
    fn helm_version(&self, settings: &Settings) -> Result<&'static HelmVersion, Diagnostic> {
        let configured = settings.helm_version.as_deref().map(HelmVersion::named).transpose();
        let configured = configured.map_err(|message| settings.error(&path!["helmVersion"], message))?;
        Ok(self.helm_version.or(configured).unwrap_or_default())
    }

    fn assignments(&self, settings: &Settings) -> Vec<(SetFlag, String)> {
        let forms = [
            (SetFlag::Json, &settings.set_json, &self.set_json),
            (SetFlag::Typed, &settings.set, &self.set),
            (SetFlag::String, &settings.set_string, &self.set_string),
            (SetFlag::File, &settings.set_file, &self.set_file),
            (SetFlag::Literal, &settings.set_literal, &self.set_literal),
        ];
        let arguments = forms.into_iter().flat_map(|(flag, configured, given)| {
            configured.iter().chain(given).map(move |argument| (flag, argument.clone()))
        });
        arguments.collect()
    }
}

fn either<T: Clone>(given: &[T], configured: &[T]) -> Vec<T> {
    if given.is_empty() { configured } else { given }.to_vec()
}

fn check(request: &Request) -> Result<(), Diagnostic> {
    if request.paths.is_empty() {
        let error = Diagnostic::error("there is no input");
        return Err(error.help("name a chart, a folder or files, or list them under `paths` in a .fanout.yaml"));
    }
    let named = [&request.paths, &request.snapshots, &request.values, &request.schemas];
    if named.into_iter().flatten().filter(|path| *path == STANDARD_INPUT).count() > 1 {
        return Err(Diagnostic::error("`-` is given twice, and standard input can be read only once"));
    }
    match request.options.kube_version.as_deref().map(|version| (version, version.parse::<KubeVersion>())) {
        Some((version, Err(error))) => {
            Err(Diagnostic::error(format!("`{version}` is no Kubernetes version")).help(error.to_string()))
        }
        _ => Ok(()),
    }
}
