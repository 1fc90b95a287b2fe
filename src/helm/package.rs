//! A chart as it is on disk, with every subchart that it carries.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use super::archive::unpack_nested;
use super::metadata::Metadata;
use super::schema::Schema;
use super::tree::{File, FileTree};
use super::values::read_values;
use crate::limits::Limits;
use crate::source::{Diagnostic, Source, Span};
use crate::value::Map;

/// An archive can hold itself, and each level costs little of the byte limit.
const DEEPEST_SUBCHART: usize = 64;

/// The contents of a chart or a subchart.
pub struct Package {
    pub(super) path: String,
    pub(super) metadata: Metadata,
    pub(super) defaults: Map,
    pub(super) values_document: Option<Span>,
    pub(super) schema: Option<Schema>,
    pub(super) templates: Vec<File>,
    /// What `.Files` holds.
    pub(super) files: Vec<File>,
    pub(super) subcharts: Vec<Arc<Self>>,
}

impl Package {
    pub(super) fn load(tree: FileTree, limits: &Limits) -> Result<Arc<Self>, Diagnostic> {
        Loader { limits, unpacked_bytes: tree.unpacked_bytes }.load(tree, 0)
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

    /// What its own `values.yaml` holds.
    pub const fn default_values(&self) -> &Map {
        &self.defaults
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
        let listed = || self.metadata.dependencies.iter().flatten();
        let unlisted = self.subcharts.iter().filter(|chart| !listed().any(|entry| entry.is_met_by(&chart.metadata)));
        let aliased = listed().filter_map(|entry| {
            Some((entry.local_name(), self.subcharts.iter().find(|chart| entry.is_met_by(&chart.metadata))?))
        });
        unlisted.map(|chart| (chart.name(), chart)).chain(aliased).collect()
    }

    /// Every text that its output may be a copy of, those of subcharts included.
    pub fn sources(&self) -> Vec<&Arc<Source>> {
        let own = self.files.iter().chain(&self.templates).filter(|file| file.is_text()).map(File::source);
        let values = self.values_document.iter().map(Span::source);
        own.chain(values).chain(self.subcharts.iter().flat_map(|chart| chart.sources())).collect()
    }
}

impl fmt::Debug for Package {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Package({} {})", self.name(), self.version())
    }
}

struct Loader<'a> {
    limits: &'a Limits,
    unpacked_bytes: u64,
}

/// What one name in `charts/` stands for.
enum Subchart {
    Archive(File),
    Folder(FileTree),
}

impl Loader<'_> {
    fn load(&mut self, mut tree: FileTree, depth: usize) -> Result<Arc<Package>, Diagnostic> {
        if depth > DEEPEST_SUBCHART {
            return Err(Diagnostic::error(format!("{} is more than {DEEPEST_SUBCHART} subcharts deep", tree.root))
                .help("look for a chart that holds a copy of itself"));
        }
        let document = |path| tree.get(path).map(|file| file.decoded().map(|source| source.whole())).transpose();
        let chart_yaml = document("Chart.yaml")?.ok_or_else(|| not_a_chart(&tree.root, depth))?;
        let metadata = Metadata::read(&chart_yaml, document("requirements.yaml")?.as_ref(), self.limits)?;
        let values_document = document("values.yaml")?;
        let defaults = values_document.as_ref().map(|text| read_values(text, self.limits)).transpose()?;
        let schema = tree.get("values.schema.json").map(|file| Schema::new(Arc::clone(file.source())));

        let (mut templates, mut files, mut packed) = (Vec::new(), Vec::new(), Vec::new());
        for file in std::mem::take(&mut tree.files) {
            match file.path.as_str() {
                "Chart.yaml" | "Chart.lock" | "values.yaml" | "values.schema.json" => {}
                "requirements.yaml" | "requirements.lock" if metadata.api_version != "v1" => {}
                path if path.starts_with("templates/") => templates.push(file),
                path if path.starts_with("charts/") && !path.ends_with(".prov") => packed.push(file),
                _ => files.push(file),
            }
        }
        let subcharts = group_subcharts(&tree, packed).map(|subchart| self.load_subchart(subchart, depth + 1));
        Ok(Arc::new(Package {
            subcharts: subcharts.collect::<Result<_, _>>()?,
            path: tree.root,
            metadata,
            defaults: defaults.unwrap_or_default(),
            values_document,
            schema,
            templates,
            files,
        }))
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
