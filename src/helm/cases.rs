//! Renders each chart in `testdata/helm/`, and expects what `tools/record-helm-cases` got from each Helm itself.
//!
//! A case is a comment, lines of `flag argument`, and then the chart's files, each under `-- path --`. The last such
//! section is `helm.yaml` with Helm's output, or `helm.error` with its message. Where the versions disagree there is
//! one section for each, such as `helm3.yaml` and `helm4.error`.

use std::fs;
use std::path::Path;

use super::testing::CHART_YAML;
use super::{Chart, FileTree, HelmVersion, Release, SetFlag, UserValues, render};
use crate::gotemplate::Settings;
use crate::limits::{Limits, STACK_BYTES};
use crate::source::Source;
use crate::txtar::Archive;
use crate::value::Value;
use crate::yaml;

/// The objects, or the error's message.
type Outcome = Result<Vec<Value>, String>;

struct Case {
    flags: Vec<(String, String)>,
    files: Vec<(String, String)>,
}

impl Case {
    fn parse(text: &str) -> Self {
        let archive = Archive::parse(text);
        let flags = archive.instructions().filter_map(|(_, line)| line.split_once(' '));
        Self {
            flags: flags.map(|(flag, argument)| (flag.into(), argument.into())).collect(),
            files: archive.files.into_iter().map(|(path, text)| (path.into(), text)).collect(),
        }
    }

    fn file(&self, wanted: &str) -> Option<&str> {
        self.files.iter().find(|(path, _)| path == wanted).map(|(_, text)| text.as_str())
    }

    fn expected(&self, helm: &HelmVersion) -> Outcome {
        let answer =
            |ending| self.file(&format!("helm{}.{ending}", helm.major)).or(self.file(&format!("helm.{ending}")));
        let Some(text) = answer("yaml") else { return Err(answer("error").unwrap().trim().into()) };
        let documents = yaml::split(&Source::file("helm.yaml", text).whole()).unwrap();
        let values = documents.iter().map(|document| yaml::read(document, &yaml::Options::default()).unwrap());
        Ok(values.filter(|value| !value.is_nil()).collect())
    }

    fn actual(&self, helm: &'static HelmVersion) -> Outcome {
        let limits = Limits::default();
        let mut tree = FileTree::new("c");
        tree.add("Chart.yaml", CHART_YAML.as_bytes());
        for (path, text) in self.files.iter().filter(|(path, _)| !path.starts_with("helm")) {
            tree.add(path, text.as_bytes());
        }
        let mut release = Release { name: "r".into(), namespace: "ns".into(), helm, ..Release::default() };
        let mut values = UserValues::new(helm);
        let mut arguments = Vec::new();
        for (flag, argument) in &self.flags {
            match flag.as_str() {
                "--values" => {
                    values.add_file(&Source::file(argument, self.file(argument).unwrap()).whole(), &limits).unwrap()
                }
                "--set" => arguments.push((SetFlag::Typed, argument.clone())),
                "--set-json" => arguments.push((SetFlag::Json, argument.clone())),
                "--kube-version" => release.kube_version = Some(argument.parse().unwrap()),
                "--api-versions" => release.api_versions.push(argument.clone()),
                other => panic!("unknown flag {other}"),
            }
        }
        values.add_arguments(&arguments, &mut |_| Ok(Vec::new())).map_err(|error| error.message.clone())?;
        let manifests = render(&Chart::load(tree, &limits).unwrap(), &values, &release, &Settings::default());
        Ok(manifests.map_err(|error| error.to_string())?.documents.into_iter().map(|document| document.value).collect())
    }
}

fn difference(path: &Path, helm: &'static HelmVersion) -> Option<String> {
    let case = Case::parse(&fs::read_to_string(path).unwrap());
    let shown = |outcome: Outcome| outcome.map_or_else(|message| message, |objects| yaml::to_string(&objects.into()));
    let expected = shown(case.expected(helm));
    let actual = shown(case.actual(helm));
    let diff = similar::TextDiff::from_lines(&expected, &actual)
        .unified_diff()
        .header(&helm.to_string(), "fanout")
        .to_string();
    (expected != actual).then(|| format!("{}\n{diff}", path.display()))
}

#[test]
fn every_case_renders_as_in_each_helm() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("testdata/helm");
    let paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!paths.is_empty());
    let run = move || {
        let differences = paths.iter().flat_map(|path| HelmVersion::ALL.map(|helm| difference(path, helm)));
        differences.flatten().collect::<Vec<_>>()
    };
    let differences = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(run).unwrap().join().unwrap();
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}
