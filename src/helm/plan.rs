//! All that renders of a chart share once values have chosen its subcharts.

use std::cmp::Reverse;
use std::sync::{Arc, OnceLock};

use super::Package;
use super::chart_object::chart_object;
use super::dependencies::Member;
use super::functions::files::files_object;
use super::functions::values::as_values;
use super::functions::{SET_NAME, functions};
use super::manifests::{Document, read_crds};
use super::tree::{File, base_name};
use crate::gotemplate::{ParseError, Template, TemplateSet};
use crate::limits::Limits;
use crate::source::Source;
use crate::value::{FieldPath, Map, Value};
use crate::{map, yaml};

pub(super) struct Plan {
    pub top: Member,
    /// One for each member, parents before their subcharts.
    pub scopes: Vec<Scope>,
    /// In the order in which Helm parses and runs them.
    files: Vec<TemplateFile>,
    templates: OnceLock<Result<Arc<TemplateSet>, ParseError>>,
    crds: OnceLock<Result<Vec<Document>, yaml::Error>>,
}

/// What the templates of one member have in their dot, whatever the values.
pub(super) struct Scope {
    pub package: Arc<Package>,
    pub name: String,
    /// Where its values are in those of the top chart.
    pub values_path: FieldPath,
    pub chart_object: Value,
    pub files_object: Map,
    /// The scopes of its subcharts.
    pub subcharts: Vec<usize>,
}

impl Scope {
    /// Its part of the top chart's values.
    pub fn section(&self, values: &Map) -> Map {
        Value::from(values.clone()).at(&self.values_path).and_then(Value::as_map).cloned().unwrap_or_default()
    }
}

pub(super) struct TemplateFile {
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

impl Plan {
    pub fn new(top: Member) -> Self {
        let (mut scopes, mut files) = (Vec::new(), Vec::new());
        add_member(&top, &top.name, FieldPath::default(), &mut scopes, &mut files);
        // The deepest come first, so that a parent's definition replaces its subchart's.
        files.reverse();
        files.sort_by_cached_key(|file| Reverse((file.name.matches('/').count(), file.name.clone())));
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
                set.add(&Template::parse(&file.name, &file.source, functions())?);
            }
            Ok(Arc::new(set))
        };
        self.templates.get_or_init(parse).as_ref().map_err(Clone::clone)
    }

    /// The objects in every member's `crds/`, which are not templates.
    pub fn crds(&self, limits: &Limits) -> Result<&[Document], yaml::Error> {
        let files = self.scopes.iter().flat_map(|scope| &scope.package.files).filter(|file| is_crd(file));
        self.crds.get_or_init(|| read_crds(files.map(File::source), limits)).as_deref().map_err(Clone::clone)
    }
}

fn add_member(
    member: &Member,
    folder: &str,
    values_path: FieldPath,
    scopes: &mut Vec<Scope>,
    files: &mut Vec<TemplateFile>,
) {
    let (index, package) = (scopes.len(), &member.chart);
    let own = package.templates.iter().map(|file| {
        let name = format!("{folder}/{}", file.path);
        let object = as_values(&map! { "BasePath" => format!("{folder}/templates"), "Name" => &name });
        TemplateFile { name, source: Arc::clone(file.source()), scope: index, object }
    });
    files.extend(own.filter(|file| file.is_partial() || !package.metadata.is_library()));
    scopes.push(Scope {
        package: Arc::clone(package),
        name: member.name.clone(),
        values_path: values_path.clone(),
        chart_object: chart_object(member, index == 0),
        files_object: files_object(&package.files),
        subcharts: Vec::new(),
    });
    for subchart in &member.subcharts {
        let (name, next) = (subchart.name.as_str(), scopes.len());
        scopes[index].subcharts.push(next);
        add_member(subchart, &format!("{folder}/charts/{name}"), values_path.child(name), scopes, files);
    }
}

fn is_crd(file: &File) -> bool {
    let extension = file.path.rsplit('.').next().unwrap_or_default().to_ascii_lowercase();
    file.path.starts_with("crds/") && matches!(extension.as_str(), "yaml" | "yml" | "json")
}
