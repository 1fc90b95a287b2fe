//! A failed render, explained so that a person can act on it.

use super::blame::{self, Provenance};
use super::source_map;
use super::violations::explain_violations;
use crate::gotemplate::{CallError, ExecError, ExecErrorKind};
use crate::helm::load::Dependency;
use crate::helm::render::{Document, ErrorKind, ExpectedType, Job, MAX_NAME_LENGTH, OutputError};
use crate::source::{Diagnostic, Span};
use crate::text::{shell_word, some_of};
use crate::value::{FieldPath, Value};
use crate::yaml;

/// More values or charts than this would bury the first.
const MAX_SHOWN: usize = 5;

pub fn explain(kind: &ErrorKind, job: &Job) -> Diagnostic {
    let chart = &job.chart.metadata;
    let in_helms_words = || Diagnostic::error(kind.message(job.release.helm));
    match kind {
        ErrorKind::ChartApiVersion(version) => {
            Diagnostic::error(format!("{} installs no chart of apiVersion {version:?}", job.release.helm))
                .at(&chart.span_of("apiVersion"))
                .help("write `apiVersion: v2`; this is the version of the chart format, and not of Helm")
        }
        ErrorKind::Library => {
            in_helms_words().at(&chart.span_of("type")).help("render a chart that has this one as a dependency")
        }
        ErrorKind::MissingDependencies(missing) => missing_dependencies(missing, job),
        ErrorKind::ReleaseName(name) => Diagnostic::error(format!("invalid release name {name:?}")).help(format!(
            "choose a release name of at most {MAX_NAME_LENGTH} lower-case letters, digits, `-` and `.`, \
             with a letter or a digit at each end"
        )),
        ErrorKind::SubchartValues(fault) => subchart_values(&fault.path, &fault.found, job),
        ErrorKind::InvalidFile(diagnostic) => diagnostic.clone(),
        ErrorKind::Schema(failures) => match job.prepare() {
            Ok((chart, values)) => explain_violations(failures, job, &chart, &values),
            Err(_) => in_helms_words(),
        },
        ErrorKind::KubeVersion { .. } => {
            let help = if job.release.is_prerelease_server() {
                "a version with a suffix meets only a range that has one too: end each bound in `-0`, as in `>=1.20.0-0`"
            } else {
                "for a chart on the command line, give the cluster's version with `--kube-version`"
            };
            in_helms_words().at(&chart.span_of("kubeVersion")).help(help)
        }
        ErrorKind::Parse(error) => error.to_diagnostic(),
        ErrorKind::Execute(error) => execution(error, job),
        ErrorKind::Output(OutputError::NotText(at)) => Diagnostic::error("the chart prints bytes that are not UTF-8")
            .at(at)
            .help("pass binary data through `b64enc`"),
        ErrorKind::Output(OutputError::Yaml(error)) => with_rendered(error.to_diagnostic(), error.culprit()),
        ErrorKind::Output(OutputError::MistypedField { document, path, expected }) => {
            mistyped_field(document, path, *expected)
        }
    }
}

fn missing_dependencies(missing: &[Dependency], job: &Job) -> Diagnostic {
    let described = |name: &str, version: &str| format!("{name} {version}").trim_end().to_owned();
    let wanted = some_of(missing.iter().map(|entry| described(&entry.name, &entry.version)), MAX_SHOWN);
    let found = some_of(job.chart.subcharts.iter().map(|chart| described(chart.name(), chart.version())), MAX_SHOWN);
    let diagnostic = Diagnostic::error(format!("chart {} depends on {wanted}, missing in charts/", job.chart.name()))
        .note(format!("charts/ holds {}", if found.is_empty() { "no chart" } else { &found }))
        .help(match job.chart.path() {
            path if path.ends_with(".tgz") => {
                "run `helm dependency build` in the chart's folder, and package it again".into()
            }
            "" => "fetch what is missing with `helm dependency build .`".into(),
            path => format!("fetch what is missing with `helm dependency build {}`", shell_word(path)),
        });
    match missing.first() {
        Some(first) => diagnostic.labelled(&first.span(), "not on disk"),
        None => diagnostic,
    }
}

fn subchart_values(path: &FieldPath, found: &Value, job: &Job) -> Diagnostic {
    let name = path.undotted();
    let diagnostic =
        Diagnostic::error(format!("`{name}` holds a subchart's values, so it cannot be {}", found.described())).help(
            format!("make it a mapping; to leave a subchart out, use its `condition`, such as `{name}.enabled: false`"),
        );
    let in_defaults = || job.chart.values_file(job.release.helm)?.place_of(path);
    match job.values.place_of(path).or_else(in_defaults) {
        Some(place) => diagnostic.at(&place),
        None => diagnostic,
    }
}

fn execution(error: &ExecError, job: &Job) -> Diagnostic {
    let mut diagnostic = error.to_diagnostic();
    if let ExecErrorKind::Call { cause: CallError::Failed(message), .. } = &error.kind {
        diagnostic.message = format!("chart {} failed: {}", job.chart.name(), message.trim());
    }
    if let Some(written) = source_map::find_evaluated(job, &error.span) {
        diagnostic = in_evaluated_text(diagnostic, &error.span, &written);
    }
    let Ok((chart, values)) = job.prepare() else { return diagnostic };
    let values = Value::from(values);
    for path in blame::values_behind(error, job, &chart).iter().take(MAX_SHOWN) {
        diagnostic = Provenance::of(path, job, &chart).add_to(diagnostic, path, values.at(path));
        if let Some((typed, place)) = blame::misspelling(path, job, &chart) {
            let place = place.in_file();
            diagnostic = diagnostic.help(format!(
                "`{}` is set at {place}: did you mean `{}`?",
                typed.undotted(),
                path.undotted()
            ));
        }
    }
    diagnostic
}

/// Leads with the place where a text that `tpl` ran is `written`, and not with the call.
fn in_evaluated_text(mut diagnostic: Diagnostic, fault: &Span, written: &Span) -> Diagnostic {
    let label = diagnostic.related.extract_if(.., |label| label.span == *fault).last();
    if let Some(call) = diagnostic.primary.take() {
        diagnostic = diagnostic.related(call.span, "run from here");
    }
    diagnostic.labelled(written, label.map(|label| label.text).unwrap_or_default())
}

fn mistyped_field(document: &Document, path: &FieldPath, expected: ExpectedType) -> Diagnostic {
    let found = document.value.at(path).unwrap_or(&Value::Nil).described();
    let subject = if path.is_empty() { "a rendered document".into() } else { format!("`{}`", path.undotted()) };
    let (wanted, help) = match expected {
        ExpectedType::Mapping => ("a mapping", "write `key: value` lines here, and check their indentation"),
        ExpectedType::Scalar => {
            ("a string", "pass the value through `quote`, after `toJson` if it is a list or a mapping")
        }
    };
    let place = yaml::locate(&document.span, path).value.first_line();
    with_rendered(Diagnostic::error(format!("{subject} must be {wanted}, but is {found}")).at(&place).help(help), place)
}

/// Shows the output as well, when it is not just the template's own text.
fn with_rendered(diagnostic: Diagnostic, place: Span) -> Diagnostic {
    let is_same = place.in_file().enclosing_line().text() == place.enclosing_line().text();
    if is_same { diagnostic } else { diagnostic.related(place, "as rendered") }
}

#[cfg(test)]
mod tests {
    use crate::helm::testing::{CHART_YAML, chart, install, values};
    use crate::helm::{SetFlag, UserValues};

    /// The diagnostic, a part to a line.
    fn report(files: &[(&str, &str)], values: &UserValues) -> String {
        let diagnostic = install(&chart(files), values).unwrap_err().to_diagnostic();
        let labels =
            diagnostic.primary.iter().chain(&diagnostic.related).map(|label| format!("{} {}", label.span, label.text));
        let rest = diagnostic.notes.iter().cloned().chain(diagnostic.help.iter().map(ToString::to_string));
        let lines: Vec<_> = std::iter::once(diagnostic.message.clone()).chain(labels).chain(rest).collect();
        lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
    }

    #[test]
    fn fail_names_the_values_in_its_conditions() {
        let template = "{{ $mode := .Values.sync.mode }}{{ .Values.other }}\n{{ if and .Values.enabled (ne $mode \"always\") }}\n{{ fail \"unknown mode\" }}{{ end }}";
        let files = [("values.yaml", "other: 1\nenabled: true\n"), ("templates/a.yaml", template)];
        insta::assert_snapshot!(report(&files, &values("sync:\n  mode: Alwys\n")), @r#"
        chart c failed: unknown mode
        c/templates/a.yaml:3:4
        c/values.yaml:2:1 `enabled` is true, by default
        mine.yaml:2:3 `sync.mode` is "Alwys", from here
        "#);
    }

    #[test]
    fn required_names_the_item_of_a_loop() {
        let files =
            [("templates/a.yaml", "{{ range .Values.teams }}\n{{ required \"name each team\" .name }}: 1{{ end }}")];
        insta::assert_snapshot!(report(&files, &values("teams:\n- name: a\n- nmae: b\n- name: c\n")), @r#"
        chart c failed: name each team
        c/templates/a.yaml:2:4
        `teams[1].name` is not set
        `teams[1].nmae` is set at mine.yaml:3:3: did you mean `teams[1].name`?
        "#);
    }

    #[test]
    fn a_subcharts_global_is_traced_to_the_argument() {
        let files = [
            ("charts/sub/Chart.yaml", "{name: sub, version: 1.0.0}"),
            ("charts/sub/templates/_h.tpl", "{{ define \"need\" }}{{ required \"set a domain\" . }}{{ end }}"),
            ("charts/sub/templates/a.yaml", "a: {{ include \"need\" .Values.global.domain }}"),
        ];
        let mut values = UserValues::default();
        values.add_arguments(&[(SetFlag::Typed, "global.domain=".into())], &mut |_| Ok(Vec::new())).unwrap();
        insta::assert_snapshot!(report(&files, &values), @r#"
        chart c failed: set a domain
        c/charts/sub/templates/_h.tpl:1:23
        c/charts/sub/templates/a.yaml:1:7 called from here
        `sub.global.domain` is "", by `--set global.domain=...`
        "#);
    }

    #[test]
    fn an_error_in_tpl_points_at_the_value_that_holds_the_text() {
        let files = [("templates/a.yaml", "a: {{ tpl .Values.text . }}")];
        insta::assert_snapshot!(report(&files, &values("a: 1\ntext: 'at {{ .Values.ingress.host }}'\n")), @r#"
        nil pointer evaluating interface {}.host
        mine.yaml:2:29 `.Values.ingress` is missing or null
        c/templates/a.yaml:1:7 run from here
        mine.yaml:2:1 `text` is "at {{ .Values.ingress.host }}", from here
        give `.Values.ingress` a value, or read it only where it has one: `{{ with .Values.ingress }}{{ .host }}{{ end }}`
        "#);
    }

    #[test]
    fn schema_errors_point_at_each_value() {
        let schema = r#"{"additionalProperties": false, "required": ["name"], "properties": {
            "mode": {"enum": ["always", "never"]}, "replicas": {"type": "integer"}}}"#;
        let files = [("values.yaml", "mode: sometimes\n"), ("values.schema.json", schema)];
        insta::assert_snapshot!(report(&files, &values("\nreplica: 1\n")), @r#"
        the values do not meet the schema of c: `replica`: no such value is allowed
        mine.yaml:2:1 set here
        c/values.schema.json:1:1 the rule
        c/values.schema.json:1:1 missing property 'name'
        c/values.yaml:1:1 `mode`: value must be one of 'always', 'never'
        for `replica`, did you mean `replicas`?
        "#);
    }

    #[test]
    fn broken_output_is_shown_in_the_template_and_as_rendered() {
        let files = [("templates/a.yaml", "kind: A\nnote: {{ .Values.note }}\n")];
        insta::assert_snapshot!(report(&files, &values("note: 'a: b'")), @r#"
        invalid YAML: mapping values are not allowed in this context
        c/templates/a.yaml:2:7
        c/templates/a.yaml:2:8 as rendered
        a value with `: ` in it, or `:` at its end, reads as another key: put the value in quotes
        "#);
    }

    #[test]
    fn the_help_names_the_helm_under_which_the_chart_renders() {
        let files = [("templates/a.yaml", "a: {{ mustToYaml (required \"set a\" .Values.a) }}")];
        insta::assert_snapshot!(report(&files, &values("a: 1")), @r#"
        function "mustToYaml" not defined
        c/templates/a.yaml:1:7
        did you mean `mustToDate`?
        this fails under Helm 3.19 only: for Helm 4.2, pass `--helm-version 4`, or set `spec.helm.version: v4` if a Template names the chart
        "#);
        assert!(!report(&files, &values("b: 1")).contains("--helm-version"));
        // Only Helm 4 reads the second document.
        assert!(report(&files, &values("b: 1\n---\na: 1")).contains("--helm-version 4"));
    }

    #[test]
    fn a_missing_dependency_says_how_to_fetch_it() {
        let listing =
            format!("{CHART_YAML}dependencies:\n- {{name: common, version: 2.x}}\n- {{name: db, version: 1.x}}\n");
        let files = [("Chart.yaml", listing.as_str()), ("charts/db/Chart.yaml", "{name: db, version: 1.2.0}")];
        assert!(install(&chart(&files), &UserValues::default()).unwrap_err().is_missing_dependency());
        insta::assert_snapshot!(report(&files, &UserValues::default()), @r#"
        chart c depends on common 2.x, missing in charts/
        c/Chart.yaml:5:10 not on disk
        charts/ holds db 1.2.0
        fetch what is missing with `helm dependency build c`
        "#);
    }
}
