//! The several ways of writing one path.

use std::path::{Component, Path, PathBuf};

/// The same path with no `.` in it, and with `a/..` taken out where `a` is no link.
pub fn normalized(path: &Path) -> PathBuf {
    let mut result = PathBuf::new();
    for component in path.components() {
        match (component, result.components().next_back()) {
            (Component::CurDir, _) => {}
            (Component::ParentDir, Some(Component::Normal(_))) if !result.is_symlink() => drop(result.pop()),
            _ => result.push(component),
        }
    }
    if result.as_os_str().is_empty() { ".".into() } else { result }
}

/// The absolute path with no link in it, also of a file that does not exist yet.
pub fn real_path(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let through = |known: &Path| Some(normalized(&known.canonicalize().ok()?.join(absolute.strip_prefix(known).ok()?)));
    absolute.ancestors().find_map(through).unwrap_or_else(|| absolute.clone())
}

/// The way from `folder` to `path`, with `/` between its parts on every system. Both must be real paths.
pub fn relative_path(path: &Path, folder: &Path) -> String {
    let shared = path.iter().zip(folder).take_while(|(one, other)| one == other).count();
    let up = folder.iter().skip(shared).map(|_| "..".into());
    up.chain(path.iter().skip(shared).map(|part| part.to_string_lossy())).collect::<Vec<_>>().join("/")
}

/// Whether two paths are the same, however they are written. Links are not followed.
pub fn is_same(left: &Path, right: &Path) -> bool {
    let absolute = |path| std::path::absolute(path).map(|path| normalized(&path)).ok();
    absolute(left) == absolute(right)
}

/// The folder that holds `path`, which is `.` for a bare name.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or_else(|| Path::new("."))
}

pub fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}
