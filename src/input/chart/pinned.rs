//! A chart at a git revision, with the dependencies that the revision pins.
//!
//! Few repositories track what `helm dependency build` puts in `charts/`. What lies there was built for the work tree,
//! and a base that took it as it is would hide every change to a dependency.

use std::path::{Path, PathBuf};

use super::stored::{StoredChart, charts_in, files_of, pull_advice};
use crate::helm::FileTree;
use crate::input::files::{Files, normalized};
use crate::input::folder::{CHART_FILE, is_chart};
use crate::limits::Limits;
use crate::source::{Diagnostic, Span};
use crate::sprig::semver::{Constraints, Version};
use crate::text::some_of;
use crate::{path, yaml};

pub(super) struct Reader<'a> {
    pub revision: &'a dyn Files,
    pub work_tree: &'a dyn Files,
    pub chart_dirs: &'a [PathBuf],
    pub limits: &'a Limits,
}

/// An entry of `dependencies`.
struct Dependency {
    name: String,
    /// A version or a range of them.
    version: String,
    repository: String,
    span: Span,
}

impl Reader<'_> {
    pub fn tree(&self, folder: &Path) -> Result<FileTree, Diagnostic> {
        let mut tree = FileTree::new(self.revision.shown(folder));
        self.add_chart(&mut tree, "", &normalized(folder), &[])?;
        Ok(tree)
    }

    /// `parents` are the charts that depend on this one through `file://`.
    fn add_chart(&self, tree: &mut FileTree, prefix: &str, folder: &Path, parents: &[&Path]) -> Result<(), Diagnostic> {
        let (pinned, current) = (dependencies(self.revision, folder), dependencies(self.work_tree, folder));
        let (downloaded, own): (Vec<_>, Vec<_>) =
            charts_in(self.revision, &folder.join("charts"), self.limits).into_iter().flatten().partition(|chart| {
                let is_tracked = self.revision.id(&chart.path).is_none();
                !is_tracked && pinned.iter().chain(&current).any(|dependency| dependency.name == chart.name)
            });
        for (inside, file) in files_of(self.revision, folder)? {
            if !downloaded.iter().any(|chart| file.starts_with(&chart.path)) {
                tree.add(format!("{prefix}{inside}"), &self.revision.bytes(&file)?);
            }
        }

        let parents = [parents, &[folder]].concat();
        let mut added = Vec::new();
        for dependency in pinned.iter().filter(|dependency| own.iter().all(|chart| chart.name != dependency.name)) {
            let source = dependency.repository.strip_prefix("file://").map(|path| normalized(&folder.join(path)));
            match source.filter(|source| is_chart(self.revision, source) && !parents.contains(&source.as_path())) {
                Some(source) if added.contains(&source) => {}
                Some(source) => {
                    self.add_chart(tree, &format!("{prefix}charts/{}/", dependency.name), &source, &parents)?;
                    added.push(source);
                }
                None => {
                    let (files, chart) = self.find(dependency, folder)?;
                    if !added.contains(&chart.path) {
                        copy(files, &chart, tree, prefix)?;
                        added.push(chart.path);
                    }
                }
            }
        }
        Ok(())
    }

    /// The newest version that will do, from the first folder that has one.
    fn find(&self, dependency: &Dependency, parent: &Path) -> Result<(&dyn Files, StoredChart), Diagnostic> {
        let built = parent.join("charts");
        let chart_dirs = self.chart_dirs.iter().flat_map(|folder| [(self.revision, folder), (self.work_tree, folder)]);
        let mut others = Vec::new();
        for (files, folder) in std::iter::once((self.work_tree, &built)).chain(chart_dirs) {
            let named = charts_in(files, folder, self.limits).into_iter().flatten();
            let (fitting, unfit): (Vec<_>, Vec<_>) = named
                .filter(|chart| chart.name == dependency.name)
                .partition(|chart| dependency.allows(&chart.version));
            let versioned = fitting.into_iter().filter_map(|chart| Some((Version::parse(&chart.version).ok()?, chart)));
            if let Some((_, newest)) = versioned.max_by(|(left, _), (right, _)| left.precedence(right)) {
                return Ok((files, newest));
            }
            others.extend(unfit.iter().map(|chart| format!("{} in {}", chart.version, self.work_tree.shown(folder))));
        }
        others.dedup();
        let Dependency { name, version, repository, span } = dependency;
        let found = if others.is_empty() { "no version of it".into() } else { format!("only {}", some_of(others, 5)) };
        let chart_dir = self.chart_dirs.first().map(|folder| self.work_tree.shown(folder));
        Err(Diagnostic::error(format!("the base depends on {name} {version}, and the disk has {found}"))
            .at(span)
            .help(pull_advice(repository, name, version, chart_dir.as_deref())))
    }
}

fn copy(files: &dyn Files, chart: &StoredChart, tree: &mut FileTree, prefix: &str) -> Result<(), Diagnostic> {
    let place = format!("{prefix}charts/{}-{}", chart.name, chart.version);
    if files.is_folder(&chart.path) {
        for (inside, file) in files_of(files, &chart.path)? {
            tree.add(format!("{place}/{inside}"), &files.bytes(&file)?);
        }
    } else {
        tree.add(format!("{place}.tgz"), &files.bytes(&chart.path)?);
    }
    Ok(())
}

impl Dependency {
    fn allows(&self, version: &str) -> bool {
        match (Constraints::parse(&self.version), Version::parse(version)) {
            (Ok(range), Ok(version)) => range.allows(&version),
            // Helm takes any version for an entry that names none.
            _ => self.version.is_empty(),
        }
    }
}

/// What a chart depends on, in the versions of its lock file where that has one that fits.
fn dependencies(files: &dyn Files, chart: &Path) -> Vec<Dependency> {
    let listed_in = |names: [&'static str; 2]| names.into_iter().flat_map(|name| listed(files, &chart.join(name)));
    let locked: Vec<_> = listed_in(["Chart.lock", "requirements.lock"]).collect();
    let with_lock = |wanted: Dependency| match locked
        .iter()
        .find(|locked| locked.name == wanted.name && wanted.allows(&locked.version))
    {
        Some(locked) => Dependency { version: locked.version.clone(), span: locked.span.clone(), ..wanted },
        None => wanted,
    };
    listed_in([CHART_FILE, "requirements.yaml"]).map(with_lock).collect()
}

/// Nothing for a file that is missing or malformed: loading the chart reports that.
fn listed(files: &dyn Files, file: &Path) -> Vec<Dependency> {
    let Ok(source) = files.text(file) else { return Vec::new() };
    let document = yaml::read(&source.whole(), &yaml::Options::default()).unwrap_or_default();
    let outline = yaml::Outline::of(&source.whole());
    let entries = document["dependencies"].items().iter().enumerate().filter_map(|(index, entry)| {
        let version = outline.locate(&path!["dependencies", index, "version"]);
        // An unquoted `1.2` is a number.
        let as_written = if version.exact { version.value.text() } else { "" };
        Some(Dependency {
            name: entry["name"].as_str()?.into(),
            version: entry["version"].as_str().unwrap_or(as_written).into(),
            repository: entry["repository"].as_str().unwrap_or_default().into(),
            span: version.value.first_line(),
        })
    });
    entries.collect()
}
