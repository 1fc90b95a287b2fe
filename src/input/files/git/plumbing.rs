//! Asking git, through commands that only read.

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, PoisonError};

use crate::source::Diagnostic;

/// What stands at a path. A file or a link is given by the id of its blob.
pub(super) enum Entry {
    File(String),
    Link(String),
    Folder,
    Submodule,
    /// A file or a folder on the disk that git ignores.
    Ignored,
}

pub(super) struct Repository {
    /// The top of the work tree, with no link in it.
    pub root: PathBuf,
    /// One `git cat-file --batch` serves all blobs, because a process for each would be slow.
    reader: Mutex<Child>,
}

impl Repository {
    pub fn around(path: &Path) -> Result<Self, Diagnostic> {
        let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        let folder = absolute.ancestors().find(|folder| folder.is_dir()).unwrap_or(&absolute);
        let top = ask(folder, &["rev-parse", "--show-toplevel"], || {
            Diagnostic::error(format!("git finds no repository around {}", path.display()))
                .help("without a repository, name the base's files with `--base`")
        })?;
        let root = PathBuf::from(top.trim_end_matches(['\n', '\r']));
        let root = root.canonicalize().unwrap_or(root);
        let mut reader = git(&root);
        reader.args(["cat-file", "--batch"]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        Ok(Self { reader: Mutex::new(reader.spawn().map_err(cannot_run)?), root })
    }

    /// Everything at a revision, and what git ignores now, by absolute path.
    pub fn entries(&self, revision: &str) -> Result<BTreeMap<PathBuf, Entry>, Diagnostic> {
        let unknown = || {
            Diagnostic::error(format!("`{revision}` is no revision of the git repository {}", self.root.display()))
                .help("name a branch, a tag or a commit; a shallow clone may have to fetch it first")
        };
        if revision.starts_with('-') {
            return Err(unknown());
        }
        let id = ask(&self.root, &["rev-parse", "--verify", "--quiet", revision], unknown)?;
        let tree = ask(&self.root, &["ls-tree", "-r", "-t", "-z", "--full-tree", id.trim()], unknown)?;
        let list_ignored = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"];
        let ignored =
            ask(&self.root, &list_ignored, || Diagnostic::error("git cannot list the files that it ignores"))?;

        let mut entries = BTreeMap::from([(self.root.clone(), Entry::Folder)]);
        entries
            .extend(tree.split_terminator('\0').filter_map(parse).map(|(path, entry)| (self.root.join(path), entry)));
        for path in ignored.split_terminator('\0').map(|path| self.root.join(path)) {
            // A folder with nothing tracked in it is in no revision.
            for folder in path.ancestors().skip(1).take_while(|folder| *folder != self.root) {
                entries.entry(folder.to_owned()).or_insert(Entry::Folder);
            }
            entries.entry(path).or_insert(Entry::Ignored);
        }
        Ok(entries)
    }

    /// Whether git turns CRLF into LF when it stores this file.
    pub fn converts_line_ends(&self, path: &Path) -> io::Result<bool> {
        let output = git(&self.root).args(["check-attr", "-z", "text", "eol", "--"]).arg(path).output()?.stdout;
        // Each attribute is printed as the path, its name and its value.
        let values: Vec<_> = output.split(|&byte| byte == 0).skip(2).step_by(3).collect();
        Ok(match values[..] {
            [b"unspecified", b"unspecified"] => {
                let autocrlf = git(&self.root).args(["config", "--type=bool-or-str", "core.autocrlf"]).output()?.stdout;
                matches!(autocrlf.trim_ascii(), b"true" | b"input")
            }
            [text, _] => text != b"unset",
            _ => false,
        })
    }

    pub fn blob(&self, id: &str) -> io::Result<Vec<u8>> {
        let mut reader = self.reader.lock().unwrap_or_else(PoisonError::into_inner);
        let closed = || io::Error::from(io::ErrorKind::BrokenPipe);
        reader.stdin.as_mut().ok_or_else(closed)?.write_all(format!("{id}\n").as_bytes())?;
        // The answer is `ID TYPE SIZE`, a line end, the contents and another line end.
        let (mut answer, mut heading) = (BufReader::new(reader.stdout.as_mut().ok_or_else(closed)?), String::new());
        answer.read_line(&mut heading)?;
        let size = heading.split_whitespace().nth(2).and_then(|size| size.parse().ok());
        let size = size.ok_or_else(|| io::Error::other("this clone lacks its contents, and fanout fetches nothing"))?;
        let mut contents = Vec::new();
        answer.by_ref().take(size).read_to_end(&mut contents)?;
        answer.read_exact(&mut [0])?;
        Ok(contents)
    }
}

impl Drop for Repository {
    /// Waiting closes the reader's input, which ends it.
    fn drop(&mut self) {
        _ = self.reader.get_mut().unwrap_or_else(PoisonError::into_inner).wait();
    }
}

/// A line of `git ls-tree`: `MODE TYPE ID`, a tab, and the path.
fn parse(line: &str) -> Option<(&str, Entry)> {
    let (about, path) = line.split_once('\t')?;
    let entry = match about.split(' ').collect::<Vec<_>>()[..] {
        ["120000", _, id] => Entry::Link(id.into()),
        [_, "blob", id] => Entry::File(id.into()),
        [_, "tree", _] => Entry::Folder,
        _ => Entry::Submodule,
    };
    Some((path, entry))
}

fn git(folder: &Path) -> Command {
    let mut command = Command::new("git");
    command.current_dir(folder).env("GIT_OPTIONAL_LOCKS", "0").env("GIT_NO_LAZY_FETCH", "1");
    // A hook sets these for the folder that it runs in, which need not be this one.
    for variable in ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"] {
        command.env_remove(variable);
    }
    command
}

/// What git prints, or else `failure`, headed by git's own reason if it gives one.
fn ask(folder: &Path, arguments: &[&str], failure: impl Fn() -> Diagnostic) -> Result<String, Diagnostic> {
    let output = git(folder).args(arguments).output().map_err(cannot_run)?;
    if output.status.success() {
        return Ok(String::from_utf8_lossy(&output.stdout).into_owned());
    }
    let (complaint, mut error) = (String::from_utf8_lossy(&output.stderr), failure());
    let mut lines = complaint.lines().map(str::trim).filter(|line| !line.is_empty());
    if let Some(reason) = lines.next() {
        let headline = format!("`--base-ref` cannot be read: git says {:?}", reason.trim_start_matches("fatal: "));
        let ours = std::mem::replace(&mut error.message, headline);
        let advice = lines.collect::<Vec<_>>().join("\n");
        error = error.note(if advice.is_empty() { ours } else { advice });
    }
    Err(error)
}

fn cannot_run(error: io::Error) -> Diagnostic {
    Diagnostic::error(format!("cannot run git, which `--base-ref` needs: {error}"))
        .help("install git, or name the base's files with `--base`")
}
