//! A git revision as a tree of files.

mod plumbing;

use std::collections::BTreeMap;
use std::io;
use std::ops::Bound;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::{Files, STANDARD_INPUT, Unreadable, normalized};
use crate::source::{Diagnostic, FileId};
use plumbing::{Entry, Repository};

/// How many links are followed on the way to one file.
const MAX_LINKS: usize = 40;

/// The files as they were at a revision. Reading them changes nothing in the repository.
///
/// What no revision can have comes from the disk: files outside the repository, and those that git ignores, such as
/// a local values file.
pub struct Revision {
    name: String,
    repository: Repository,
    disk: Arc<dyn Files>,
    /// By absolute path.
    entries: BTreeMap<PathBuf, Entry>,
    /// Files that are taken from the disk when the revision lacks them.
    fallbacks: Vec<PathBuf>,
}

/// Where a path leads.
enum Target<'a> {
    /// Its real path and its blob.
    File(PathBuf, &'a str),
    Folder(PathBuf),
    Submodule,
    Disk(PathBuf),
}

impl Revision {
    /// `name` in the repository that holds `inside`.
    pub fn open(disk: Arc<dyn Files>, name: &str, inside: &Path, fallbacks: &[PathBuf]) -> Result<Self, Diagnostic> {
        let repository = Repository::around(inside)?;
        let entries = repository.entries(name)?;
        Ok(Self { name: name.into(), repository, disk, entries, fallbacks: fallbacks.to_vec() })
    }

    fn locate(&self, path: &Path) -> Option<Target<'_>> {
        let on_disk = || Target::Disk(path.to_owned());
        if path == STANDARD_INPUT {
            return Some(on_disk());
        }
        let found = self.follow(&std::path::absolute(path).ok()?, MAX_LINKS);
        found.or_else(|| self.fallbacks.iter().any(|fallback| fallback == path).then(on_disk))
    }

    /// Goes down an absolute path, following the revision's links inside the repository and the disk's outside.
    fn follow(&self, path: &Path, links_left: usize) -> Option<Target<'_>> {
        let (root, mut here, mut rest) = (&self.repository.root, PathBuf::new(), path.components());
        while let Some(component) = rest.next() {
            match component {
                Component::CurDir => {}
                Component::ParentDir => drop(here.pop()),
                _ => here.push(component),
            }
            if !here.starts_with(root) {
                here = here.canonicalize().unwrap_or(here);
            } else if let Some(Entry::Link(blob)) = self.entries.get(&here) {
                let target = String::from_utf8(self.repository.blob(blob).ok()?).ok()?;
                return self.follow(&here.parent()?.join(target).join(rest), links_left.checked_sub(1)?);
            }
        }
        match here.ancestors().find_map(|known| Some((known == here, self.entries.get(known)?))) {
            None | Some((_, Entry::Ignored)) => Some(Target::Disk(here)),
            Some((_, Entry::Submodule)) => Some(Target::Submodule),
            Some((true, Entry::File(blob))) => Some(Target::File(here, blob)),
            Some((true, Entry::Folder)) => Some(Target::Folder(here)),
            Some(_) => None,
        }
    }

    /// A blob with the line ends of the work tree's file, where git takes those for no difference.
    ///
    /// `git cat-file --filters` would convert them too, but it also runs filters such as LFS, which use the network.
    fn as_checked_out(&self, path: &Path, blob: Vec<u8>) -> io::Result<Vec<u8>> {
        let on_disk = self.disk.read(path).unwrap_or_default();
        let is_plain_text = memchr::memchr2(b'\r', 0, &blob).is_none();
        if !is_plain_text
            || memchr::memmem::find(&on_disk, b"\r\n").is_none()
            || !self.repository.converts_line_ends(path)?
        {
            return Ok(blob);
        }
        // An unchanged file may mix both kinds.
        if on_disk.iter().filter(|&&byte| byte != b'\r').eq(&blob) {
            return Ok(on_disk);
        }
        Ok(blob.split(|&byte| byte == b'\n').collect::<Vec<_>>().join(&b"\r\n"[..]))
    }

    /// The names in a folder of the revision, in order.
    fn names_in<'a>(&'a self, folder: &'a Path) -> impl Iterator<Item = &'a Path> {
        let after = self.entries.range::<Path, _>((Bound::Excluded(folder), Bound::Unbounded));
        after.map_while(move |(path, _)| path.strip_prefix(folder).ok()).filter(|below| below.iter().count() == 1)
    }

    /// `above` holds the folders that are being walked, so that a link back up ends the walk.
    fn walk_below(
        &self,
        folder: &Path,
        keep: &mut dyn FnMut(&Path, bool) -> bool,
        above: &[&Path],
    ) -> io::Result<Vec<PathBuf>> {
        let real = match self.locate(folder).ok_or(io::ErrorKind::NotFound)? {
            Target::Folder(real) if above.contains(&real.as_path()) => return Ok(Vec::new()),
            Target::Folder(real) => real,
            Target::Disk(real) => return walk_disk(self.disk.as_ref(), folder, &real, keep),
            Target::Submodule => return Err(in_submodule(folder)),
            Target::File(..) => return Err(io::ErrorKind::NotADirectory.into()),
        };
        let (above, mut files) = ([above, &[real.as_path()]].concat(), Vec::new());
        for path in self.names_in(&real).map(|name| folder.join(name)).filter(|path| self.exists(path)) {
            match self.is_folder(&path) {
                true if keep(&path, true) => files.extend(self.walk_below(&path, keep, &above)?),
                false if keep(&path, false) => files.push(path),
                _ => {}
            }
        }
        Ok(files)
    }
}

/// Walks `real`, and names what it finds as if it lay in `folder`.
fn walk_disk(
    disk: &dyn Files,
    folder: &Path,
    real: &Path,
    keep: &mut dyn FnMut(&Path, bool) -> bool,
) -> io::Result<Vec<PathBuf>> {
    let renamed = |path: &Path| folder.join(path.strip_prefix(real).unwrap_or(path));
    let files = disk.walk(real, &mut |path, is_folder| keep(&renamed(path), is_folder))?;
    Ok(files.iter().map(|path| renamed(path)).collect())
}

fn in_submodule(path: &Path) -> io::Error {
    let help = "check the base out elsewhere, with its submodules, and name it with `--base`";
    Unreadable { path: Some(path.to_owned()), ..Unreadable::new("belongs to a git submodule", help) }.into()
}

impl Files for Revision {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        match self.locate(path).ok_or(io::ErrorKind::NotFound)? {
            Target::File(real, blob) => self.as_checked_out(&real, self.repository.blob(blob)?),
            Target::Disk(real) => self.disk.read(&real),
            Target::Folder(_) => Err(io::ErrorKind::IsADirectory.into()),
            Target::Submodule => Err(in_submodule(path)),
        }
    }

    fn exists(&self, path: &Path) -> bool {
        match self.locate(path) {
            Some(Target::Disk(real)) => self.disk.exists(&real),
            found => found.is_some(),
        }
    }

    fn is_folder(&self, path: &Path) -> bool {
        match self.locate(path) {
            Some(Target::Disk(real)) => self.disk.is_folder(&real),
            found => matches!(found, Some(Target::Folder(_) | Target::Submodule)),
        }
    }

    fn walk(&self, folder: &Path, keep: &mut dyn FnMut(&Path, bool) -> bool) -> io::Result<Vec<PathBuf>> {
        self.walk_below(folder, keep, &[])
    }

    fn id(&self, path: &Path) -> Option<FileId> {
        match self.locate(path)? {
            Target::Disk(_) => self.disk.id(path),
            _ => None,
        }
    }

    fn work_tree(&self) -> Option<&dyn Files> {
        Some(self.disk.as_ref())
    }

    /// As git names it: `main:chart/values.yaml`.
    fn shown(&self, path: &Path) -> String {
        match self.locate(path) {
            Some(Target::Disk(_)) => self.disk.shown(path),
            _ => format!("{}:{}", self.name, normalized(path).display()),
        }
    }
}
