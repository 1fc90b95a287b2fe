//! A chart as it is on disk, with every subchart that it carries.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, LazyLock};

use super::archive::unpack_nested;
use super::lock;
use super::metadata::{Dependency, Metadata};
use super::tree::{File, FileTree};
use crate::helm::values::{Schema, ValuesFile};
use crate::helm::version::{HelmVersion, PerHelm};
use crate::limits::Limits;
use crate::source::{Diagnostic, Source, Span};
use crate::value::Map;

/// An archive can hold itself, and each level costs little of the byte limit.
const MAX_SUBCHART_DEPTH: usize = 64;

/// Aliases of aliases multiply, so a small chart could stand for billions.
const MAX_CHARTS: usize = 10_000;

/// Helm's own limit, for folders and archives alike.
const MAX_FILE_BYTES: usize = 5 << 20;

/// The contents of a chart or a subchart.
pub struct Package {
    path: String,
    pub(in crate::helm) metadata: Metadata,
    /// `values.yaml` as each Helm reads it. At least one does.
    values_file: Option<PerHelm<Result<ValuesFile, Diagnostic>>>,
    pub(in crate::helm) schema: Option<Schema>,
    pub(in crate::helm) templates: Vec<File>,
    /// What `.Files` holds.
    pub(in crate::helm) files: Vec<File>,
    pub(in crate::helm) subcharts: Vec<Arc<Self>>,
    pub(in crate::helm) named_subcharts: Vec<NamedSubchart>,
    /// The most charts that a release of it can have, as each alias makes a copy.
    chart_count: usize,
}

/// A subchart under one of the names that it has in its parent's values.
pub struct NamedSubchart {
    pub name: String,
    pub package: Arc<Package>,
    /// Whether the name comes from an entry of `dependencies`.
    pub is_listed: bool,
}

impl Package {
    pub(in crate::helm) fn load(tree: FileTree, limits: &Limits) -> Result<Arc<Self>, Diagnostic> {
        PackageLoader { limits, unpacked_bytes: tree.unpacked_bytes }.load(tree, 0)
    }

    pub fn name(&self) -> &str {
        &self.metadata.name
    }

    pub fn version(&self) -> &str {
        &self.metadata.version
    }

    /// The folder or archive, as messages show it.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// What its own `values.yaml` holds, for the newest Helm that can read it.
    pub fn default_values(&self) -> &Map {
        static NONE: LazyLock<Map> = LazyLock::new(Map::default);
        self.newest_values_file().map_or(&NONE, |file| &file.values)
    }

    fn newest_values_file(&self) -> Option<&ValuesFile> {
        self.values_file.as_ref()?.0.iter().flatten().last()
    }

    /// `None` if it has no `values.yaml` that this Helm can read.
    pub(in crate::helm) fn values_file(&self, helm: &HelmVersion) -> Option<&ValuesFile> {
        self.values_file.as_ref()?.get(helm).as_ref().ok()
    }

    /// Why this Helm cannot read the `values.yaml` of the chart or of a subchart.
    pub(in crate::helm) fn values_error(&self, helm: &HelmVersion) -> Option<&Diagnostic> {
        let own = self.values_file.as_ref().and_then(|files| files.get(helm).as_ref().err());
        own.or_else(|| self.subcharts.iter().find_map(|subchart| subchart.values_error(helm)))
    }

    /// Its own `values.schema.json`, if that is JSON.
    pub fn schema(&self) -> Option<&serde_json::Value> {
        self.schema.as_ref()?.json()
    }

    /// Its own files under `templates/`.
    pub fn templates(&self) -> impl Iterator<Item = &Arc<Source>> {
        self.templates.iter().map(File::source)
    }

    /// Each chart in `charts/`, under every name that it has in this chart's values.
    pub fn subcharts(&self) -> Vec<(&str, &Arc<Self>)> {
        self.named_subcharts.iter().map(|subchart| (subchart.name.as_str(), &subchart.package)).collect()
    }

    /// Its subcharts as they would be named if no entry of its `dependencies` with an alias were there.
    pub(in crate::helm) fn subcharts_without_aliases(&self) -> Vec<NamedSubchart> {
        let entries = self.metadata.dependencies.iter().flatten().filter(|entry| entry.alias.is_empty());
        name_subcharts(entries, &self.subcharts)
    }

    /// Every text that its output may be a copy of, those of subcharts included.
    pub fn sources(&self) -> Vec<&Arc<Source>> {
        let own = self.files.iter().chain(&self.templates).filter(|file| file.is_text).map(File::source);
        let values = self.newest_values_file().map(|file| file.text.source());
        own.chain(values).chain(self.subcharts.iter().flat_map(|chart| chart.sources())).collect()
    }
}

impl fmt::Debug for Package {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Package({} {})", self.name(), self.version())
    }
}

struct PackageLoader<'a> {
    limits: &'a Limits,
    unpacked_bytes: u64,
}

/// What one name in `charts/` stands for.
enum Subchart {
    Archive(File),
    Folder(FileTree),
}

impl PackageLoader<'_> {
    fn load(&mut self, mut tree: FileTree, depth: usize) -> Result<Arc<Package>, Diagnostic> {
        check_bounds(&tree, depth)?;
        let document = |path| tree.get(path).map(|file| file.decoded().map(|source| source.whole())).transpose();
        let chart_yaml = document("Chart.yaml")?.ok_or_else(|| not_a_chart(&tree.root, depth))?;
        let metadata = Metadata::read(&chart_yaml, document("requirements.yaml")?.as_ref(), self.limits)?;
        for name in lock::FILE_NAMES {
            document(name)?.iter().try_for_each(|text| lock::check(text, self.limits))?;
        }
        let values_file = document("values.yaml")?.map(|text| self.read_values(&text)).transpose()?;
        let schema = tree.get("values.schema.json").map(|file| Schema::new(Arc::clone(file.source())));

        let mut templates = Vec::new();
        let mut files = Vec::new();
        let mut in_charts_folder = Vec::new();
        for file in std::mem::take(&mut tree.files) {
            match file.path.as_str() {
                "Chart.yaml" | "Chart.lock" | "values.yaml" | "values.schema.json" => {}
                "requirements.yaml" | "requirements.lock" if metadata.api_version != "v1" => {}
                path if path.starts_with("templates/") => templates.push(file),
                path if path.starts_with("charts/") && !path.ends_with(".prov") => in_charts_folder.push(file),
                _ => files.push(file),
            }
        }
        let subcharts =
            group_subcharts(&tree, in_charts_folder).map(|subchart| self.load_subchart(subchart, depth + 1));
        let subcharts = subcharts.collect::<Result<Vec<_>, _>>()?;
        let named_subcharts = name_subcharts(metadata.dependencies.iter().flatten(), &subcharts);
        Ok(Arc::new(Package {
            chart_count: count_charts(&metadata, &subcharts, &named_subcharts)?,
            subcharts,
            named_subcharts,
            path: tree.root,
            metadata,
            values_file,
            schema,
            templates,
            files,
        }))
    }

    /// Fails only if no Helm can read the file.
    fn read_values(&self, text: &Span) -> Result<PerHelm<Result<ValuesFile, Diagnostic>>, Diagnostic> {
        let files = PerHelm::new(|helm| ValuesFile::read(text, helm, self.limits));
        match &files.0 {
            [Err(error), others @ ..] if others.iter().all(Result::is_err) => Err(error.clone()),
            _ => Ok(files),
        }
    }

    fn load_subchart(&mut self, subchart: Subchart, depth: usize) -> Result<Arc<Package>, Diagnostic> {
        let tree = match subchart {
            Subchart::Folder(tree) => tree,
            Subchart::Archive(file) => unpack_nested(&file.bytes, &file.shown, self.limits, self.unpacked_bytes)?,
        };
        self.unpacked_bytes += tree.unpacked_bytes;
        self.load(tree, depth)
    }
}

fn check_bounds(tree: &FileTree, depth: usize) -> Result<(), Diagnostic> {
    if depth > MAX_SUBCHART_DEPTH {
        return Err(Diagnostic::error(format!("{} is more than {MAX_SUBCHART_DEPTH} subcharts deep", tree.root))
            .help("look for a chart that holds a copy of itself"));
    }
    let Some(large) = tree.files.iter().find(|file| file.bytes.len() > MAX_FILE_BYTES) else { return Ok(()) };
    Err(Diagnostic::error(format!("{} is larger than {MAX_FILE_BYTES} bytes, the most that Helm loads", large.shown))
        .help("split the file, or list it in .helmignore"))
}

/// A listed chart appears once for each entry that it meets. Any other appears under its own name.
fn name_subcharts<'a>(
    entries: impl Iterator<Item = &'a Dependency> + Clone,
    charts: &[Arc<Package>],
) -> Vec<NamedSubchart> {
    let mut named = Vec::new();
    for chart in charts {
        if !entries.clone().any(|entry| entry.is_met_by(&chart.metadata)) {
            named.push(NamedSubchart { name: chart.name().into(), package: Arc::clone(chart), is_listed: false });
        }
    }
    for entry in entries {
        if let Some(chart) = charts.iter().find(|chart| entry.is_met_by(&chart.metadata)) {
            named.push(NamedSubchart { name: entry.local_name().into(), package: Arc::clone(chart), is_listed: true });
        }
    }
    named
}

fn count_charts(parent: &Metadata, charts: &[Arc<Package>], named: &[NamedSubchart]) -> Result<usize, Diagnostic> {
    let as_stored: usize = charts.iter().map(|chart| chart.chart_count).sum();
    let count = 1 + as_stored.max(named.iter().map(|subchart| subchart.package.chart_count).sum());
    if count > MAX_CHARTS {
        return Err(Diagnostic::error(format!("chart {} has more than {MAX_CHARTS} subcharts", parent.name))
            .at(&parent.span_of("dependencies"))
            .help("each alias counts, and with it all the subcharts below it: list fewer"));
    }
    Ok(count)
}

/// Sorts the files under `charts/` by the subchart that they belong to.
fn group_subcharts(parent: &FileTree, files: Vec<File>) -> impl Iterator<Item = Subchart> + use<> {
    let mut subcharts = BTreeMap::new();
    for mut file in files {
        let path = file.path.strip_prefix("charts/").unwrap_or(&file.path).to_owned();
        let (name, inner) = path.split_once('/').unwrap_or((&path, ""));
        if name.starts_with(['_', '.']) {
            continue;
        }
        if inner.is_empty() && name.ends_with(".tgz") {
            subcharts.insert(name.to_owned(), Subchart::Archive(file));
            continue;
        }
        let folder = || Subchart::Folder(FileTree::new(parent.shown(&format!("charts/{name}"))));
        if let Subchart::Folder(tree) = subcharts.entry(name.to_owned()).or_insert_with(folder) {
            inner.clone_into(&mut file.path);
            tree.files.push(file);
        }
    }
    subcharts.into_values()
}

fn not_a_chart(root: &str, depth: usize) -> Diagnostic {
    Diagnostic::error(format!("Chart.yaml file is missing in {root}")).help(match depth {
        0 => "a chart has a Chart.yaml in its top folder, which .helmignore must not leave out",
        _ => "Helm takes everything in charts/ for a chart: move this away, or list it in .helmignore",
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::helm::testing::CHART_YAML;

    fn refusal(files: impl IntoIterator<Item = (String, String)>) -> String {
        let mut tree = FileTree::new("c");
        tree.add("Chart.yaml", CHART_YAML.as_bytes());
        files.into_iter().for_each(|(path, text)| tree.add(path, text.as_bytes()));
        Package::load(tree, &Limits::default()).unwrap_err().message.clone()
    }

    fn nested(levels: usize, listing: &str) -> impl Iterator<Item = (String, String)> {
        (0..levels).map(move |depth| ("charts/c/".repeat(depth) + "Chart.yaml", format!("{CHART_YAML}{listing}")))
    }

    #[test]
    fn runaway_subcharts_are_refused() {
        let twice = "dependencies: [{name: c, version: 1.x, alias: a}, {name: c, version: 1.x, alias: b}]";
        assert_eq!(refusal(nested(40, twice)), "chart c has more than 10000 subcharts");
        assert!(refusal(nested(70, "")).ends_with("is more than 64 subcharts deep"));
    }

    #[test]
    fn a_broken_lock_file_is_refused() {
        for (text, message) in [
            ("[", "invalid YAML: did not find expected node content"),
            ("- a", "the file must be a mapping, but is a list"),
            ("digest: [a]", "`digest` must be a string, but is a list"),
            ("dependencies: 1", "`dependencies` must be a list, but is a number"),
            ("generated: 2020-01-01", "`generated` must be a time such as 2025-01-31T12:00:00Z"),
        ] {
            for name in lock::FILE_NAMES {
                assert_eq!(refusal([(name.into(), text.into())]), message);
            }
        }
    }

    #[test]
    fn what_helm_will_not_load_is_refused() {
        assert_eq!(
            refusal([("charts/README.md".into(), String::new())]),
            "Chart.yaml file is missing in c/charts/README.md"
        );
        assert!(
            refusal([("big".into(), "x".repeat(MAX_FILE_BYTES + 1))]).starts_with("c/big is larger than 5242880 bytes")
        );
        assert_eq!(refusal([("values.yaml".into(), "- a".into())]), "values must be a mapping, but this is a list");
    }
}
