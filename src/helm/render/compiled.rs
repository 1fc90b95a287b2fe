//! All that renders of a chart share once values have chosen its subcharts.

use std::cmp::Reverse;
use std::sync::{Arc, OnceLock};

use super::chart_object::chart_object;
use super::documents::{Document, OutputError, read_crds};
use super::resolved::ResolvedChart;
use crate::gotemplate::{ParseError, Template, TemplateSet};
use crate::helm::functions::{SET_NAME, as_values, files_object, functions_of};
use crate::helm::load::{File, Package, base_name};
use crate::limits::Limits;
use crate::map;
use crate::source::Source;
use crate::value::{FieldPath, Map, Value};

pub struct CompiledChart {
    pub top: ResolvedChart,
    /// One for each chart of `top`, parents before their subcharts.
    pub scopes: Vec<ChartScope>,
    /// In the order in which Helm parses and runs them.
    files: Vec<TemplateFile>,
    templates: OnceLock<Result<Arc<TemplateSet>, ParseError>>,
    crds: OnceLock<Result<Vec<Document>, OutputError>>,
}

/// What the templates of one chart see in their dot, apart from the values.
pub struct ChartScope {
    pub package: Arc<Package>,
    pub name: String,
    /// Where its values are in those of the top chart.
    pub values_path: FieldPath,
    pub chart_object: Value,
    pub files_object: Map,
    /// The scopes of its subcharts.
    pub subcharts: Vec<usize>,
}

impl ChartScope {
    /// Its part of the top chart's values.
    pub fn section(&self, values: &Map) -> Map {
        Value::from(values.clone()).at(&self.values_path).and_then(Value::as_map).cloned().unwrap_or_default()
    }
}

pub struct TemplateFile {
    /// As Helm names it: `parent/charts/child/templates/a.yaml`.
    pub name: String,
    pub source: Arc<Source>,
    pub scope: usize,
    /// `.Template`.
    pub object: Map,
}

impl TemplateFile {
    /// A partial only defines templates, and is never run itself.
    fn is_partial(&self) -> bool {
        base_name(&self.name).starts_with('_')
    }

    /// Notes are run, and may fail, but are for people to read.
    pub fn is_notes(&self) -> bool {
        self.name.ends_with("NOTES.txt")
    }
}

impl CompiledChart {
    pub fn new(top: ResolvedChart) -> Self {
        let mut flattened = Flattened::default();
        flattened.add(&top, &top.name, &top.name, FieldPath::default());
        let Flattened { scopes, mut files } = flattened;
        // The deepest come first, so that a parent's definition replaces its subchart's.
        files.reverse();
        files.sort_by_cached_key(|file| Reverse((file.name.matches('/').count(), file.name.clone())));
        // Of two files with one name, the last is kept.
        files.dedup_by(|a, b| a.name == b.name);
        Self { top, scopes, files, templates: OnceLock::new(), crds: OnceLock::new() }
    }

    /// The files that print something, in the order in which they run.
    pub fn runnable_files(&self) -> impl Iterator<Item = &TemplateFile> {
        self.files.iter().filter(|file| !file.is_partial())
    }

    pub fn templates(&self) -> Result<&Arc<TemplateSet>, ParseError> {
        let parse = || {
            let mut set = TemplateSet::named(SET_NAME);
            for file in &self.files {
                set.add(&Template::parse(&file.name, &file.source, functions_of(self.top.helm))?);
            }
            Ok(Arc::new(set))
        };
        self.templates.get_or_init(parse).as_ref().map_err(Clone::clone)
    }

    /// The objects in every chart's `crds/`, which are not templates.
    pub fn crds(&self, limits: &Limits) -> Result<&[Document], OutputError> {
        let files = self.scopes.iter().flat_map(|scope| &scope.package.files).filter(|file| is_crd(file));
        self.crds.get_or_init(|| read_crds(files.map(File::source), limits)).as_deref().map_err(Clone::clone)
    }
}

/// The scopes and the template files of a tree of charts.
#[derive(Default)]
struct Flattened {
    scopes: Vec<ChartScope>,
    files: Vec<TemplateFile>,
}

impl Flattened {
    /// Helm names the chart's files after `folder`, and those of its unlisted subcharts after `unlisted_folder`.
    fn add(&mut self, chart: &ResolvedChart, folder: &str, unlisted_folder: &str, values_path: FieldPath) {
        let index = self.scopes.len();
        let package = &chart.package;
        let own = package.templates.iter().map(|file| {
            let name = format!("{folder}/{}", file.path);
            let object = as_values(&map! { "BasePath" => format!("{folder}/templates"), "Name" => &name }, chart.helm);
            TemplateFile { name, source: Arc::clone(file.source()), scope: index, object }
        });
        self.files.extend(own.filter(|file| file.is_partial() || !package.metadata.is_library()));
        self.scopes.push(ChartScope {
            package: Arc::clone(package),
            name: chart.name.clone(),
            values_path: values_path.clone(),
            chart_object: chart_object(chart, index == 0),
            files_object: files_object(&package.files),
            subcharts: Vec::new(),
        });
        for subchart in &chart.subcharts {
            let next = self.scopes.len();
            self.scopes[index].subcharts.push(next);
            let parent = if subchart.is_listed { folder } else { unlisted_folder };
            self.add(
                subchart,
                &format!("{parent}/charts/{}", subchart.name),
                &format!("{parent}/charts/{}", name_for_unlisted(subchart, &chart.subcharts)),
                values_path.child(subchart.name.as_str()),
            );
        }
    }
}

/// The name by which a chart's unlisted subcharts know it. If its aliases share those subcharts, their files have the
/// same names under every alias, and so render only for the last.
fn name_for_unlisted<'a>(chart: &'a ResolvedChart, siblings: &'a [ResolvedChart]) -> &'a str {
    if chart.helm.copies_aliased_charts {
        &chart.name
    } else if chart.package.metadata.dependencies.is_none() {
        chart.package.name()
    } else {
        let last_alias = siblings.iter().rfind(|sibling| Arc::ptr_eq(&sibling.package, &chart.package));
        &last_alias.unwrap_or(chart).name
    }
}

fn is_crd(file: &File) -> bool {
    let extension = file.path.rsplit('.').next().unwrap_or_default().to_ascii_lowercase();
    file.path.starts_with("crds/") && matches!(extension.as_str(), "yaml" | "yml" | "json")
}
