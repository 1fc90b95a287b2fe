//! One render: what Helm checks first, and the run of the templates.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::chart::Chart;
use super::coalesce::coalesce;
use super::compiled::CompiledChart;
use super::failure::{ErrorKind, SchemaFailure};
use super::release::Release;
use super::run::{Recording, Run};
use crate::gotemplate::{Context, MissingKey, Settings, Trace};
use crate::helm::load::satisfies;
use crate::helm::values::{Nulls, UserValues};
use crate::helm::version::HelmVersion;
use crate::map;
use crate::source::Diagnostic;
use crate::value::{Map, Origin};

type Result<T> = std::result::Result<T, Box<ErrorKind>>;

/// The inputs of one render. They are kept with its result, so that it can be run again, traced, to explain it.
pub struct Job {
    pub chart: Arc<Chart>,
    pub values: UserValues,
    pub release: Release,
    pub settings: Settings,
    recording: OnceLock<Recording>,
}

impl Job {
    pub fn new(chart: &Arc<Chart>, values: UserValues, release: Release, settings: &Settings) -> Arc<Self> {
        let settings = Settings { missing_key: MissingKey::Zero, ..settings.clone() };
        Arc::new(Self { chart: Arc::clone(chart), values, release, settings, recording: OnceLock::new() })
    }

    /// The same render by another Helm; `None` if that cannot read the values.
    pub fn under(&self, helm: &'static HelmVersion) -> Option<Arc<Self>> {
        let values = self.values.under(helm, &self.settings.limits)?;
        Some(Self::new(&self.chart, values, Release { helm, ..self.release.clone() }, &self.settings))
    }

    /// The chart as the values compose it, and what each of its runnable files prints.
    pub fn run(&self) -> Result<(Arc<CompiledChart>, Vec<Vec<u8>>)> {
        self.check_loadable()?;
        self.check_installable()?;
        let (chart, values) = self.prepare()?;
        if !self.release.skip_schema_validation {
            self.check_schemas(&chart, &values)?;
        }
        self.check_kube_version()?;
        // Origins reach the output only by way of a trace.
        let is_traced = !values.origin().is_none();
        let context = if is_traced { Context::traced(&self.settings) } else { Context::new(&self.settings) };
        let mut run = self.start(&chart, &values, context);
        let outputs = run.execute();
        if is_traced {
            self.recording.get_or_init(|| run.recording);
        }
        Ok((Arc::clone(&chart), outputs?))
    }

    /// The chart as the values compose it, and the top chart's values with those of its subcharts in them.
    pub fn prepare(&self) -> Result<(Arc<CompiledChart>, Map)> {
        let given = self.values.merged();
        let chart = self.chart.compile(given, self.release.helm).map_err(ErrorKind::SubchartValues)?;
        let values = coalesce(&chart.top, given, Nulls::Delete).map_err(ErrorKind::SubchartValues)?;
        Ok((chart, values))
    }

    pub fn start<'a>(&self, chart: &'a CompiledChart, values: &Map, context: Context) -> Run<'a> {
        // A broken file in `crds/` is reported after the templates have run.
        let crds = chart.crds(&self.settings.limits).unwrap_or_default();
        let shared = map! {
            "Capabilities" => self.release.capabilities(crds.iter().map(|crd| &crd.value)),
            "Release" => self.release.object(),
        };
        Run::new(chart, values, &shared, context)
    }

    pub fn recording(&self) -> &Recording {
        self.recording.get_or_init(|| {
            let Ok((chart, values)) = self.prepare() else { return Recording::default() };
            let mut run = self.start(&chart, &values, Context::traced(&self.settings));
            // The outcome is known from the first run.
            _ = run.execute();
            run.recording
        })
    }

    /// What those templates print that do not fail. Nothing is checked first.
    pub fn surviving_outputs(&self) -> Vec<Vec<u8>> {
        let Ok((chart, values)) = self.prepare() else { return Vec::new() };
        let mut run = self.start(&chart, &values, Context::new(&self.settings));
        chart.runnable_files().filter_map(|file| run.execute_file(file).ok()).collect()
    }

    /// The ranges that have an origin, in the output with this index.
    pub fn origins(&self, output: usize) -> Vec<(Range<usize>, Origin)> {
        self.recording.get().and_then(|recording| recording.traces.get(output)).map(Trace::origins).unwrap_or_default()
    }

    /// The values that Helm does not read, and the parts of a schema that are not checked here.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let Ok((chart, _)) = self.prepare() else { return Vec::new() };
        let helm = self.release.helm;
        let packages = || chart.scopes.iter().map(|scope| &scope.package);
        let files = self.values.files().chain(packages().filter_map(|package| package.values_file(helm)));
        let mut warnings: Vec<_> = files.filter_map(|file| file.unread(helm, &self.settings.limits)).collect();
        if !self.release.skip_schema_validation {
            warnings.extend(packages().filter_map(|package| package.schema.as_ref()?.unchecked(helm)));
        }
        // A chart with two aliases is among the packages twice.
        warnings.dedup_by(|a, b| a.span() == b.span());
        warnings
    }

    /// A [`Chart`] is loaded once for every Helm, so what only some refuse to load is refused here.
    fn check_loadable(&self) -> Result<()> {
        let helm = self.release.helm;
        let api_version = &self.chart.metadata.api_version;
        if helm.chart_api_versions.is_some_and(|known| !known.contains(&api_version.as_str())) {
            return Err(ErrorKind::ChartApiVersion(api_version.clone()).into());
        }
        match self.chart.values_error(helm) {
            Some(error) => Err(ErrorKind::InvalidFile(error.clone()).into()),
            None => Ok(()),
        }
    }

    fn check_installable(&self) -> Result<()> {
        if self.chart.metadata.is_library() {
            return Err(ErrorKind::Library.into());
        }
        let listed = self.chart.metadata.dependencies.iter().flatten();
        let is_present = |name: &str| self.chart.subcharts.iter().any(|subchart| subchart.name() == name);
        let missing: Vec<_> = listed.filter(|entry| !is_present(&entry.name)).cloned().collect();
        if !missing.is_empty() {
            return Err(ErrorKind::MissingDependencies(missing).into());
        }
        if !self.release.has_valid_name() {
            return Err(ErrorKind::ReleaseName(self.release.name.clone()).into());
        }
        Ok(())
    }

    fn check_schemas(&self, chart: &CompiledChart, values: &Map) -> Result<()> {
        let mut failures = Vec::new();
        for (index, scope) in chart.scopes.iter().enumerate() {
            let Some(schema) = &scope.package.schema else { continue };
            let violations = schema
                .violations(&scope.section(values), self.release.helm, &self.settings.limits)
                .map_err(ErrorKind::InvalidFile)?;
            if !violations.is_empty() {
                failures.push(SchemaFailure { scope: index, chart: scope.name.clone(), violations });
            }
        }
        if failures.is_empty() { Ok(()) } else { Err(ErrorKind::Schema(failures).into()) }
    }

    /// Only the top chart's `kubeVersion` counts.
    fn check_kube_version(&self) -> Result<()> {
        let required = &self.chart.metadata.kube_version;
        if required.is_empty() {
            return Ok(());
        }
        let actual = self.release.server_version();
        if satisfies(&actual.compared, required) {
            return Ok(());
        }
        Err(ErrorKind::KubeVersion { required: required.clone(), actual: actual.full }.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::helm::testing::{CHART_YAML, archive, chart, install, values};
    use crate::helm::{FileTree, render};
    use crate::limits::{Limit, Limits, STACK_BYTES};
    use crate::source::Source;
    use crate::value::{FieldPath, Value};

    #[test]
    fn one_render_never_sees_what_another_wrote() {
        let template = "seen: {{ .Values.shared.owner }}{{ $_ := set .Values.shared \"owner\" .Values.tenant }}";
        let chart = chart(&[("values.yaml", "shared: {owner: nobody}"), ("templates/a.yaml", template)]);
        for tenant in ["tenant: red", "tenant: blue"] {
            assert_eq!(install(&chart, &values(tenant)).unwrap().documents[0].value["seen"], "nobody".into());
        }
    }

    #[test]
    fn each_render_chooses_its_own_subcharts() {
        let listing = format!("{CHART_YAML}dependencies: [{{name: sub, version: 1.0.0, condition: sub.enabled}}]");
        let chart = chart(&[
            ("Chart.yaml", &listing),
            ("charts/sub/Chart.yaml", "{name: sub, version: 1.0.0}"),
            ("charts/sub/templates/a.yaml", "kind: A"),
        ]);
        let count =
            |is_on: bool| install(&chart, &values(&format!("sub: {{enabled: {is_on}}}"))).unwrap().documents.len();
        assert_eq!([true, false, true].map(count), [1, 0, 1]);
    }

    #[test]
    fn a_secret_marks_only_what_is_made_from_it() {
        let template = "a: x{{ .Values.no }}{{ .Values.no }}\nplain: {{ include \"name\" . }}\nsecret: {{ .Values.token | b64enc }}\nz: z";
        let chart = chart(&[
            ("templates/_h.tpl", "{{ define \"name\" }}{{ .Release.Name }}{{ end }}"),
            ("templates/a.yaml", template),
        ]);
        let mut values = UserValues::default();
        let given = map! { "token" => Value::from("hunter2").marked(Origin::SECRET) };
        values.add_map(&given, &Source::file("", "").whole(), FieldPath::default());
        let object = &install(&chart, &values).unwrap().documents[0].value;
        assert_eq!(["plain", "secret", "z"].map(|key| object[key].origin().is_secret()), [false, true, false]);
    }

    #[test]
    fn endless_recursion_is_an_error() {
        let message = |template: &'static str| {
            let run = move || {
                let error =
                    install(&chart(&[("templates/a.yaml", template)]), &values("text: '{{ tpl .Values.text . }}'"));
                error.unwrap_err().to_diagnostic().message.clone()
            };
            std::thread::Builder::new().stack_size(STACK_BYTES).spawn(run).unwrap().join().unwrap()
        };
        assert!(message("{{ include .Template.Name . }}").contains("nested reference name: c/templates/a.yaml"));
        assert!(message("{{ tpl .Values.text . }}").contains("levels of nesting"));
    }

    #[test]
    fn indentation_counts_towards_the_byte_limit() {
        for function in ["toYaml", "toYamlPretty", "toToml"] {
            let deep = "{{ $v := dict \"a\" (until 9000) }}{{ range 100 }}{{ $v = dict \"a\" $v }}{{ end }}";
            let chart = chart(&[("templates/a.yaml", &format!("{deep}{{{{ $_ := {function} $v }}}}"))]);
            let settings = Settings { limits: Limits::default().with(Limit::Bytes, 2_500_000), ..Settings::default() };
            let release = Release { name: "r".into(), ..Release::default() };
            let error = render(&chart, &UserValues::default(), &release, &settings).unwrap_err();
            assert_eq!(error.exceeded().map(|exceeded| exceeded.limit), Some(Limit::Bytes), "{function}");
        }
    }

    #[test]
    fn a_release_name_must_be_a_short_subdomain() {
        let is_accepted = |name: &str| {
            let release = Release { name: name.into(), ..Release::default() };
            render(&chart(&[]), &UserValues::default(), &release, &Settings::default()).is_ok()
        };
        assert_eq!(["a.b-c", &"a".repeat(53)].map(is_accepted), [true; 2]);
        assert_eq!(["", "A", "a-", "a..b", "a_b", &"a".repeat(54)].map(is_accepted), [false; 6]);
    }

    #[test]
    fn archives_in_a_chart_share_one_limit() {
        let packed = |name: &str| {
            let listing = format!("{{name: {name}, version: 1.0.0}}");
            archive(&[
                ("x/Chart.yaml", listing.as_bytes()),
                ("x/zeros", &[0; 10_000]),
                ("x/templates/a.yaml", b"kind: A"),
            ])
        };
        let mut tree = FileTree::new("c");
        tree.add("Chart.yaml", CHART_YAML.as_bytes());
        tree.add("charts/a.tgz", &packed("a"));
        tree.add("charts/b.tgz", &packed("b"));
        let load = |limit| Chart::load(tree.clone(), &Limits::default().with(Limit::ArchiveBytes, limit));
        assert_eq!(install(&load(30_000).unwrap(), &UserValues::default()).unwrap().documents.len(), 2);
        assert_eq!(load(20_000).unwrap_err().message, "c/charts/b.tgz holds more than 20000 unpacked bytes");
    }
}
