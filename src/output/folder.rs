//! A folder of generated files that is kept up to date from run to run.
//!
//! An index in the folder records the digest of each file that fanout wrote. Only a file that still has its digest is
//! replaced or removed, so nobody's edit is lost.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::path::{Component, Path};

use sha2::{Digest, Sha256};

use super::file::{remove_unfinished, replace, unwritable};
use crate::source::Diagnostic;
use crate::text::some_of;

const INDEX: &str = ".fanout-written";

/// Makes `files` the generated contents of `folder`. Their paths are made of [`file_name`]s, joined by `/`.
///
/// A file that is already right is not touched.
pub fn write_folder(folder: &Path, files: &BTreeMap<String, Vec<u8>>) -> Result<(), Diagnostic> {
    // Reading a pipe would never end.
    let on_disk = |path: &str| std::fs::read(Some(folder.join(path)).filter(|file| file.is_file())?).ok();
    let index = on_disk(INDEX).and_then(|bytes| String::from_utf8(bytes).ok()).unwrap_or_default();
    let recorded: Vec<_> =
        index.lines().filter_map(|line| line.split_once(' ')).filter(|(_, path)| is_inside(folder, path)).collect();
    let mut digests: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for (digest, path) in recorded {
        digests.entry(path).or_default().push(digest);
    }
    let is_ours =
        |path: &str, bytes: &[u8]| digests.get(path).is_some_and(|known| known.contains(&digest(bytes).as_str()));
    let (mut changed, mut taken) = (Vec::new(), Vec::new());
    for (path, bytes) in files {
        let file = folder.join(path);
        match on_disk(path) {
            _ if !is_inside(folder, path) => taken.push(file),
            Some(old) if !is_ours(path, &old) => taken.push(file),
            Some(old) if old == *bytes => {}
            None if file.exists() => taken.push(file),
            _ => changed.push((file, bytes)),
        }
    }
    if !taken.is_empty() {
        let names = some_of(taken.iter().map(|path| path.display()), 3);
        let error = Diagnostic::error(format!("{names} would be overwritten, and is not as fanout wrote it"));
        return Err(error.note("nothing was written").help("move it away, or choose another folder"));
    }

    let new_index: String = files.iter().map(|(path, bytes)| format!("{} {path}\n", digest(bytes))).collect();
    let folders: BTreeSet<_> =
        digests.keys().filter_map(|path| Path::new(path).parent()).chain([Path::new("")]).collect();
    folders.iter().for_each(|inner| remove_unfinished(&folder.join(inner)));
    if changed.is_empty() && new_index == index && !index.is_empty() {
        return Ok(());
    }
    // Until all is written, the index vouches for both the old files and the new.
    replace(&folder.join(INDEX), format!("{index}{new_index}").as_bytes())?;
    for (file, bytes) in changed {
        replace(&file, bytes)?;
    }
    for path in digests.keys().filter(|path| !files.contains_key(**path)) {
        if on_disk(path).is_some_and(|old| is_ours(path, &old)) {
            std::fs::remove_file(folder.join(path)).map_err(|error| unwritable(&folder.join(path), &error))?;
        }
    }
    for inner in folders.iter().filter(|inner| !inner.as_os_str().is_empty()) {
        // Only an empty one can be removed.
        let _ = std::fs::remove_dir(folder.join(inner));
    }
    replace(&folder.join(INDEX), new_index.as_bytes())
}

/// Whether `path` stays in `folder`, passing through no link.
fn is_inside(folder: &Path, path: &str) -> bool {
    let path = Path::new(path);
    path.components().all(|component| matches!(component, Component::Normal(_)))
        && path.ancestors().all(|part| part.as_os_str().is_empty() || !folder.join(part).is_symlink())
}

fn digest(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().fold(String::new(), |mut hex, byte| {
        let _ = write!(hex, "{byte:02x}");
        hex
    })
}

/// Any text as one part of a path that is safe on every system. Different texts give different names, case aside too.
pub fn file_name(text: &str) -> String {
    const MAX_LENGTH: usize = 100;
    let is_safe = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || "-._".contains(c);
    let safe: String = text
        .chars()
        .take(MAX_LENGTH)
        .map(|c| c.to_ascii_lowercase())
        .map(|c| if is_safe(c) { c } else { '-' })
        .collect();
    let safe = safe.trim_matches(['.', '-']);
    if safe == text && !safe.is_empty() {
        safe.to_owned()
    } else {
        format!("{safe}~{}", &digest(text.as_bytes())[..10])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn files(entries: &[(&str, &str)]) -> BTreeMap<String, Vec<u8>> {
        entries.iter().map(|(path, text)| (path.to_string(), text.as_bytes().to_vec())).collect()
    }

    #[test]
    fn replaces_and_removes_only_its_own_files() {
        let folder = tempfile::tempdir().unwrap();
        let (root, read) = (folder.path(), |name| std::fs::read_to_string(folder.path().join(name)).ok());
        write_folder(root, &files(&[("a/kept", "1"), ("stale", "1"), ("edited", "1")])).unwrap();
        std::fs::write(root.join("edited"), "mine").unwrap();

        assert!(write_folder(root, &files(&[("a/kept", "2"), ("edited", "2")])).is_err());
        assert_eq!(read("a/kept").as_deref(), Some("1"));

        write_folder(root, &files(&[("a/kept", "2")])).unwrap();
        assert_eq!([read("a/kept"), read("stale"), read("edited")], [Some("2".into()), None, Some("mine".into())]);
    }

    #[test]
    fn leaves_unchanged_files_alone() {
        let folder = tempfile::tempdir().unwrap();
        let (root, kept) = (folder.path(), folder.path().join("a/kept"));
        write_folder(root, &files(&[("a/kept", "1"), ("a/changed", "1")])).unwrap();
        std::fs::File::options().write(true).open(&kept).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
        write_folder(root, &files(&[("a/kept", "1"), ("a/changed", "2")])).unwrap();
        assert_eq!(kept.metadata().unwrap().modified().unwrap(), std::time::UNIX_EPOCH);
        assert_eq!(std::fs::read(root.join("a/changed")).unwrap(), b"2");
    }

    #[test]
    fn clears_what_an_interrupted_run_left() {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path();
        write_folder(root, &files(&[("a/kept", "1"), ("b/stale", "1")])).unwrap();
        for name in [".fanout-x1Y2z3", "a/.fanout-Qq0000", "b/.fanout-000000", "a/.fanout-notes.md"] {
            std::fs::write(root.join(name), "half").unwrap();
        }
        write_folder(root, &files(&[("a/kept", "1")])).unwrap();
        let left = walkdir::WalkDir::new(root).min_depth(1).sort_by_file_name().into_iter();
        let left: Vec<_> = left.map(|entry| entry.unwrap().file_name().to_owned()).collect();
        assert_eq!(left, [INDEX, "a", ".fanout-notes.md", "kept"]);
    }

    #[test]
    fn a_name_cannot_leave_the_folder_or_meet_another() {
        assert_eq!(file_name("team-a.v1"), "team-a.v1");
        assert!(file_name("../../x").starts_with("x~"));
        assert_ne!(file_name("system:a"), file_name("system-a"));
    }
}
