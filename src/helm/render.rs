//! `helm template`: from a chart and values to objects.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::coalesce::{Nulls, coalesce};
use super::error::{Error, ErrorKind, Offence};
use super::functions::values::as_values;
use super::manifests::Manifests;
use super::metadata::satisfies;
use super::plan::{Plan, Scope};
use super::{Chart, Release, UserValues, capabilities::capabilities};
use crate::gotemplate::{Context, MissingKey, Settings, Trace};
use crate::map;
use crate::value::{Map, Origin, Value};

/// What `helm template --include-crds --no-hooks` would print. Only the limits, clock and seed of `settings` count.
pub fn render(
    chart: &Arc<Chart>,
    values: &UserValues,
    release: &Release,
    settings: &Settings,
) -> Result<Manifests, Error> {
    let job = Arc::new(Job {
        chart: Arc::clone(chart),
        values: values.clone(),
        release: release.clone(),
        settings: Settings { missing_key: MissingKey::Zero, ..settings.clone() },
        recording: OnceLock::new(),
    });
    render_job(&job).map_err(|kind| Error::new(kind, job))
}

fn render_job(job: &Arc<Job>) -> Result<Manifests, Box<ErrorKind>> {
    job.check_installable()?;
    let (plan, values) = job.prepare()?;
    job.check_schemas(&plan, &values)?;
    job.check_kube_version()?;
    // Origins reach the output only by way of a trace.
    let is_traced = !values.origin().is_none();
    let mut run = Run::new(job, Arc::clone(&plan), &values, is_traced);
    let outputs = run.execute();
    if is_traced {
        job.recording.get_or_init(|| run.recording);
    }
    Manifests::read(job, &plan, outputs?)
}

/// The inputs of one render. They are kept with its result, so that it can be run again, traced, to explain it.
pub(super) struct Job {
    pub chart: Arc<Chart>,
    pub values: UserValues,
    pub release: Release,
    pub settings: Settings,
    recording: OnceLock<Recording>,
}

/// What a traced render did.
#[derive(Default)]
pub(super) struct Recording {
    /// `.Values` of each scope of the plan: the very maps that the traces mention.
    pub values: Vec<Map>,
    /// One for each file that ran, the one that failed included.
    pub traces: Vec<Trace>,
}

impl Job {
    /// The plan, and the values of the top chart with those of its subcharts in them.
    pub fn prepare(&self) -> Result<(Arc<Plan>, Map), Box<ErrorKind>> {
        let given = self.values.merged();
        let plan = self.chart.plan(given).map_err(ErrorKind::SubchartValues)?;
        let values = coalesce(&plan.top, given, Nulls::Delete).map_err(ErrorKind::SubchartValues)?;
        Ok((plan, values))
    }

    pub fn recording(&self) -> &Recording {
        self.recording.get_or_init(|| {
            let Ok((plan, values)) = self.prepare() else { return Recording::default() };
            let mut run = Run::new(self, plan, &values, true);
            // The outcome is known from the first run.
            _ = run.execute();
            run.recording
        })
    }

    /// The marked ranges in what the file with this index among the outputs printed.
    pub fn origins(&self, output: usize) -> Vec<(Range<usize>, Origin)> {
        self.recording.get().and_then(|recording| recording.traces.get(output)).map(Trace::origins).unwrap_or_default()
    }

    fn check_installable(&self) -> Result<(), Box<ErrorKind>> {
        let listed = self.chart.metadata.dependencies.iter().flatten();
        let is_present = |name: &str| self.chart.subcharts.iter().any(|subchart| subchart.name() == name);
        let missing: Vec<_> = listed.filter(|entry| !is_present(&entry.name)).cloned().collect();
        Err(Box::new(if self.chart.metadata.is_library() {
            ErrorKind::Library
        } else if !missing.is_empty() {
            ErrorKind::MissingDependencies(missing)
        } else if !self.release.has_valid_name() {
            ErrorKind::ReleaseName(self.release.name.clone())
        } else {
            return Ok(());
        }))
    }

    fn check_schemas(&self, plan: &Plan, values: &Map) -> Result<(), Box<ErrorKind>> {
        let mut offences = Vec::new();
        for (index, scope) in plan.scopes.iter().enumerate().filter(|_| !self.release.skip_schema_validation) {
            let Some(schema) = &scope.package.schema else { continue };
            let violations = schema.violations(&scope.section(values)).map_err(ErrorKind::InvalidSchema)?;
            if !violations.is_empty() {
                offences.push(Offence { scope: index, chart: scope.name.clone(), violations });
            }
        }
        if offences.is_empty() { Ok(()) } else { Err(ErrorKind::Schema(offences).into()) }
    }

    /// Only the top chart's `kubeVersion` counts.
    fn check_kube_version(&self) -> Result<(), Box<ErrorKind>> {
        let required = &self.chart.metadata.kube_version;
        let actual = self.release.kube_version.clone().unwrap_or_default().to_string();
        if required.is_empty() || satisfies(&actual, required) {
            return Ok(());
        }
        Err(ErrorKind::KubeVersion { required: required.clone(), actual }.into())
    }
}

/// One pass over the templates. They share a context, so each sees what those before it have `set`.
struct Run {
    plan: Arc<Plan>,
    context: Context,
    is_traced: bool,
    /// For each scope, its dot, and its values as its parent has them.
    dots: Vec<(Map, Map)>,
    recording: Recording,
}

impl Run {
    fn new(job: &Job, plan: Arc<Plan>, values: &Map, is_traced: bool) -> Self {
        let shared = map! {
            "Capabilities" => capabilities(job.release.kube_version.as_ref(), &job.release.api_versions),
            "Release" => job.release.object(),
        };
        let sections: Vec<_> = plan.scopes.iter().map(|scope| scope.section(values)).collect();
        let values: Vec<_> = sections.iter().map(as_values).collect();
        let mut dots = vec![Map::default(); plan.scopes.len()];
        for (index, scope) in plan.scopes.iter().enumerate().rev() {
            let subcharts = scope.subcharts.iter().map(|&inner| (&plan.scopes[inner].name, dots[inner].clone()));
            dots[index] = dot(scope, &shared, &values[index], subcharts.collect());
        }
        let context = if is_traced { Context::traced(&job.settings) } else { Context::new(&job.settings) };
        let recording = Recording { values, traces: Vec::new() };
        Self { plan, context, is_traced, dots: dots.into_iter().zip(sections).collect(), recording }
    }

    /// What each runnable file prints.
    fn execute(&mut self) -> Result<Vec<Vec<u8>>, Box<ErrorKind>> {
        let plan = Arc::clone(&self.plan);
        let templates = plan.templates().map_err(ErrorKind::Parse)?;
        let mut outputs = Vec::new();
        for file in plan.runnable_files() {
            let dot = self.dots[file.scope].0.clone();
            self.context.set(&dot, "Template".into(), file.object.clone().into());
            let printed = templates.execute(&file.name, &dot.into(), &mut self.context);
            if self.is_traced {
                self.recording.traces.push(self.context.take_trace());
            }
            outputs.push(printed.map_err(ErrorKind::Execute)?);
            self.publish_values(file.scope);
        }
        Ok(outputs)
    }

    /// In Go a subchart's `.Values` and its section of the parent's are one map under two types. Here they are two
    /// maps, so what the subchart has written at its top level is copied over.
    fn publish_values(&mut self, scope: usize) {
        let (own, section) = (&self.recording.values[scope], &self.dots[scope].1);
        let current = self.context.current(own);
        if current.identity() != own.identity() {
            section.keys().for_each(|key| self.context.remove(section, key));
            current.entries().iter().for_each(|(key, value)| self.context.set(section, key.clone(), value.clone()));
        }
    }
}

fn dot(scope: &Scope, shared: &Map, values: &Map, subcharts: Map) -> Map {
    as_values(&shared.with_all([
        ("Chart".into(), scope.chart_object.clone()),
        ("Files".into(), scope.files_object.clone().into()),
        ("Subcharts".into(), subcharts.into()),
        ("Values".into(), Value::Map(values.clone())),
    ]))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::helm::FileTree;
    use crate::helm::testing::{CHART_YAML, archive, chart, install, values};
    use crate::limits::{Limit, Limits, STACK_BYTES};
    use crate::source::Source;
    use crate::value::FieldPath;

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
