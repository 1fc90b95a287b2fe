//! Reads what a request names. Each file is parsed once, however many requests name it.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::chart::Catalogue;
use super::files::{Files, normalized};
use super::reader::Reader;
use super::snapshot::{empty_snapshot, not_a_snapshot, served, show_only};
use super::{Contents, InputChart, Project, Request, chart, target_cluster, typography};
use crate::cluster::{Discovery, GroupKind, Object, Store};
use crate::helm::{Chart, TargetCluster, UserValues};
use crate::limits::Limits;
use crate::memo::Memo;
use crate::operator::{Definitions, Inputs, controller_of, unsupported_api};
use crate::source::Diagnostic;

/// Shared by all the requests of one run.
pub struct Loader {
    /// The paths, their values files and the chart folders.
    extension: Reader,
    /// Snapshots and schemas, which no git revision replaces.
    cluster: Arc<Reader>,
    charts: Memo<PathBuf, Result<Arc<Chart>, Diagnostic>>,
    catalogues: Memo<Vec<PathBuf>, Arc<Catalogue>>,
}

impl Loader {
    pub fn new(files: Arc<dyn Files>) -> Self {
        Self::with_cluster(Arc::clone(&files), Arc::new(Reader::new(files)))
    }

    /// A loader that takes the extension from `files`, and shares this one's snapshots.
    #[must_use]
    pub fn reading(&self, files: Arc<dyn Files>) -> Self {
        Self::with_cluster(files, Arc::clone(&self.cluster))
    }

    fn with_cluster(files: Arc<dyn Files>, cluster: Arc<Reader>) -> Self {
        Self { extension: Reader::new(files), cluster, charts: Memo::default(), catalogues: Memo::default() }
    }

    /// Where the extension is read from.
    pub const fn files(&self) -> &Arc<dyn Files> {
        &self.extension.files
    }

    pub fn load(&self, request: &Request) -> Project {
        let (files, limits) = (self.extension.files.as_ref(), &request.options.limits);
        let elsewhere: Vec<_> = request
            .snapshots
            .iter()
            .chain(&request.values)
            .chain(&request.schemas)
            .chain(&request.chart_dirs)
            .chain(&request.passed_over)
            .collect();
        let (mut input, chart_paths) = self.extension.read_all(&request.paths, &elsewhere, limits);
        let mistaken = request.snapshots.iter().find_map(|snapshot| show_only(files, snapshot, &chart_paths));
        let snapshot = mistaken.map_or_else(|| self.read_cluster(&request.snapshots, limits), Contents::failed);
        let discovery: Arc<Discovery> = Arc::new(snapshot.discovery.iter().collect());

        let manifests = input.objects.clone();
        let cluster = || target_cluster::describe(request, &discovery, &snapshot.objects, &manifests);
        let (charts, chart_failures) = self.install_charts(&chart_paths, request, cluster, &mut input);
        input.warnings.extend(input.objects.iter().filter_map(|object| unsupported_api(object)));
        if input.discovery.iter().any(|document| !document["kind"].is_nil()) {
            let warning = Diagnostic::warning("the input holds discovery documents, which count only in a snapshot");
            input.warnings.push(warning.help("pass their file with `-s`"));
        }

        let schemas = self.read_cluster(&request.schemas, limits);
        let work_tree = files.work_tree().unwrap_or(files);
        let absent = request.chart_dirs.iter().filter(|folder| !files.exists(folder) && !work_tree.exists(folder));
        input.errors.extend(absent.map(|folder| files.unreadable(folder, &std::io::ErrorKind::NotFound.into())));
        let siblings = chart_paths.iter().map(|chart| normalized(&chart.join("..")));
        let folders: Vec<_> = request.chart_dirs.iter().cloned().chain(siblings).collect();
        let catalogue = || Arc::new(Catalogue::new(Arc::clone(&self.extension.files), folders.clone(), *limits));

        let inputs = Inputs {
            snapshot: served(&snapshot.objects, &input.objects, &discovery, &request.options.namespace),
            discovery,
            secret_chart_values: charts.iter().flat_map(InputChart::secret_values).collect(),
            installed: input.objects,
            schemas: schemas.objects.into_iter().filter(|object| object.id().kind == GroupKind::crd()).collect(),
            charts: self.catalogues.get_or_insert_with(&folders, catalogue),
            definitions: Arc::new(Definitions::new(input.sources.iter().cloned())),
            options: request.options.clone(),
        };
        Project {
            request: request.clone(),
            inputs,
            charts,
            manifests,
            sources: input.sources,
            errors: [input.errors, snapshot.errors, schemas.errors].concat(),
            chart_failures,
            warnings: [input.warnings, snapshot.warnings, schemas.warnings].concat(),
        }
    }

    /// The objects in snapshot files and folders, as they are written.
    pub fn read_cluster(&self, paths: &[PathBuf], limits: &Limits) -> Contents {
        let (mut contents, charts) = self.cluster.read_all(paths, &[], limits);
        let named = charts.iter().filter(|chart| paths.contains(chart));
        contents.errors.extend(named.map(|chart| not_a_snapshot(self.cluster.files.as_ref(), chart, limits)));
        contents.warnings.extend(contents.sources.iter().filter_map(empty_snapshot));
        contents
    }

    /// As a snapshot of `objects` would be served, with no discovery.
    pub fn store(objects: &[Arc<Object>], installed: &[Arc<Object>], namespace: &str) -> Store {
        served(objects, installed, &Arc::default(), namespace)
    }

    /// Renders each chart and adds its objects to `input`. Also gives the failures of those that do not render.
    fn install_charts(
        &self,
        paths: &[PathBuf],
        request: &Request,
        cluster: impl Fn() -> Option<TargetCluster>,
        input: &mut Contents,
    ) -> (Vec<InputChart>, Vec<Diagnostic>) {
        let (mut charts, mut failures) = (Vec::new(), Vec::new());
        if paths.is_empty()
            && !(request.values.is_empty() && request.inline_values.is_empty() && request.set.is_empty())
        {
            input.warnings.push(Diagnostic::warning("chart values are given, but the input has no chart to take them"));
        }
        let Ok(values) = self.values(request, &mut input.warnings).map_err(|error| input.errors.push(error)) else {
            return (charts, failures);
        };
        let mut rendered = Vec::new();
        for path in paths {
            let load =
                || chart::load(self.extension.files.as_ref(), path, &request.chart_dirs, &request.options.limits);
            let Ok(chart) = self.charts.get_or_insert_with(path, load).map_err(|error| input.errors.push(error)) else {
                continue;
            };
            let release = request.release_of(&chart, cluster());
            let chart = InputChart::render(chart, values.clone(), release, &request.options);
            rendered.push((path, chart.contents(), chart));
        }
        // An extension keeps the chart that its children render beside the one that is installed.
        let objects = input.objects.iter().chain(rendered.iter().flat_map(|(_, contents, _)| &contents.objects));
        let pulled: HashSet<_> =
            objects.filter_map(|object| Some(controller_of(object)?.definition_spec(object).chart?.name)).collect();
        rendered.retain(|(path, _, chart)| request.paths.contains(path) || !pulled.contains(chart.chart.name()));

        for (_, mut contents, chart) in rendered {
            failures.append(&mut contents.errors);
            input.append(contents);
            match &chart.manifests {
                Ok(_) => {}
                Err(error) if error.is_missing_dependency() => input.errors.push(error.to_diagnostic()),
                Err(error) => failures.push(error.to_diagnostic()),
            }
            charts.push(chart);
        }
        (charts, failures)
    }

    fn values(&self, request: &Request, warnings: &mut Vec<Diagnostic>) -> Result<UserValues, Diagnostic> {
        let (files, mut values) = (self.extension.files.as_ref(), UserValues::new(request.helm));
        for path in &request.values {
            let source = files.text(path)?;
            warnings.extend(typography::warnings(&source));
            values.add_file(&source.whole(), &request.options.limits)?;
        }
        for inline in &request.inline_values {
            values.add_map(&inline.values, &inline.document, inline.at.clone());
        }
        values.add_arguments(&request.set, &mut |path| files.bytes(Path::new(path)))?;
        Ok(values)
    }
}
