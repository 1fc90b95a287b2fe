//! Which project a file belongs to.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::cluster::GroupKind;
use crate::input::{Disk, Files, Settings, enclosing_chart, real_path};
use crate::lsp::documents::Document;
use crate::operator::{is_definition, is_instance};
use crate::source::FileId;

/// What stands for a project. Its path has no link in it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Root {
    /// A settings file that lists its `paths`.
    Settings(PathBuf),
    /// A chart's folder or a file of manifests, and the settings that apply to it.
    Input { path: PathBuf, settings: Option<PathBuf> },
}

impl Root {
    /// `None` for a file that has nothing to do with fanout, as most YAML in a workspace does not.
    ///
    /// `lists_paths` tells whether a settings file names the input.
    pub fn of(document: &Document, config: Option<&Path>, lists_paths: impl Fn(&Path) -> bool) -> Option<Self> {
        let disk = Disk::default();
        let mut above = document.path.ancestors().skip(1).map(|folder| folder.join(Settings::FILE_NAME));
        let nearest = above.find(|path| *path == document.path || disk.exists(path));
        let settings = config.or(nearest.as_deref()).map(real_path);
        if let Some(settings) = settings.as_ref().filter(|settings| lists_paths(settings)) {
            return Some(Self::Settings(settings.clone()));
        }
        let path = match top_chart(&disk, &document.path) {
            Some(chart) => chart,
            None if is_manifest(&document.path) && names_an_operator(document.source.text()) => &document.path,
            None => return None,
        };
        Some(Self::Input { path: real_path(path), settings })
    }

    pub fn settings(&self) -> Option<&Path> {
        match self {
            Self::Settings(path) => Some(path),
            Self::Input { settings, .. } => settings.as_deref(),
        }
    }

    /// The file that shows what is wrong with the project as a whole.
    pub fn file(&self) -> FileId {
        FileId::new(match self {
            Self::Input { path, .. } if Disk::default().is_folder(path) => path.join("Chart.yaml"),
            Self::Settings(path) | Self::Input { path, .. } => path.clone(),
        })
    }
}

/// The chart around a file. A subchart renders as a part of its parent.
fn top_chart<'a>(disk: &Disk, file: &'a Path) -> Option<&'a Path> {
    let parent =
        |chart: &&'a Path| enclosing_chart(disk, chart).filter(|it| chart.parent() == Some(&it.join("charts")));
    std::iter::successors(enclosing_chart(disk, file), parent).last()
}

fn is_manifest(path: &Path) -> bool {
    path.extension().is_some_and(|found| ["yaml", "yml", "json"].iter().any(|it| found.eq_ignore_ascii_case(it)))
}

/// Whether a text has the group and the kind of a definition or an instance. It is searched, as it may be half typed.
pub fn names_an_operator(text: &str) -> bool {
    let values_of = |key: &str| -> BTreeSet<_> {
        let rests = text.split(key).skip(1).map(|rest| rest.trim_start_matches(['"', '\'', ':', ' ']));
        rests.filter_map(|rest| rest.split(['"', '\'', ',', '}', ' ', '\r', '\n']).next()).collect()
    };
    let (api_versions, kinds) = (values_of("apiVersion"), values_of("kind"));
    let mut pairs = api_versions.iter().flat_map(|version| kinds.iter().map(|kind| GroupKind::of(version, kind)));
    pairs.any(|kind| is_definition(&kind) || is_instance(&kind))
}
