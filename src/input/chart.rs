//! Reading a chart's folder or archive.

use std::path::Path;
use std::sync::Arc;

use super::files::Files;
use crate::helm::{self, Chart, FileTree, Ignore};
use crate::limits::Limits;
use crate::source::Diagnostic;

pub(super) fn load(files: &dyn Files, path: &Path, limits: &Limits) -> Result<Arc<Chart>, Diagnostic> {
    let tree = if files.is_folder(path) {
        read_folder(files, path)?
    } else {
        helm::unpack(&files.bytes(path)?, &files.shown(path), limits)?
    };
    Chart::load(tree, limits)
}

fn read_folder(files: &dyn Files, folder: &Path) -> Result<FileTree, Diagnostic> {
    let rules = folder.join(Ignore::FILE_NAME);
    let ignore = if files.exists(&rules) { Ignore::parse(&files.text(&rules)?)? } else { Ignore::default() };
    let inside = |path: &Path| {
        let components = path.strip_prefix(folder).unwrap_or(path).iter().map(|name| name.to_string_lossy());
        components.collect::<Vec<_>>().join("/")
    };
    let paths = files.walk(folder, &mut |path, is_folder| !ignore.ignores(&inside(path), is_folder));
    let mut tree = FileTree::new(files.shown(folder));
    for path in paths.map_err(|error| files.unreadable(folder, &error))? {
        tree.add_identified(files.id(&path), inside(&path), &files.bytes(&path)?);
    }
    Ok(tree)
}
