//! The files of a chart, in memory.

use std::sync::{Arc, OnceLock};

use crate::source::{self, Diagnostic, FileId, Source};
use crate::value::Str;

const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

/// The files of one chart folder or archive, its subcharts included.
#[derive(Clone, Debug)]
pub struct FileTree {
    pub(super) root: String,
    pub(super) files: Vec<File>,
    /// What unpacking it took, which counts towards the limit for the archives inside it.
    pub(super) unpacked_bytes: u64,
}

impl FileTree {
    /// An empty tree. `root` is the path of the folder or archive, as messages should show it.
    pub fn new(root: impl Into<String>) -> Self {
        Self { root: root.into(), files: Vec::new(), unpacked_bytes: 0 }
    }

    /// Adds a file by its `/`-separated path from the chart's folder. Files in `crds/` are installed in this order.
    pub fn add(&mut self, path: impl Into<String>, bytes: &[u8]) {
        self.add_identified(None, path, bytes);
    }

    /// As [`Self::add`], with the file on disk that holds the bytes.
    pub fn add_identified(&mut self, id: Option<FileId>, path: impl Into<String>, bytes: &[u8]) {
        let path = path.into();
        let bytes = Str::new(bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes));
        let shown = self.shown(&path);
        let is_text = bytes.as_str().is_some();
        self.files.push(File { id, path, shown, bytes, is_text, source: OnceLock::new() });
    }

    /// The path to show for a file or folder of this tree.
    pub(super) fn shown(&self, path: &str) -> String {
        match self.root.as_str() {
            "" | "." | "./" => path.to_owned(),
            root => format!("{}/{path}", root.trim_end_matches('/')),
        }
    }

    /// An archive may hold a path twice; the later entry wins.
    pub(super) fn get(&self, path: &str) -> Option<&File> {
        self.files.iter().rfind(|file| file.path == path)
    }
}

#[derive(Clone, Debug)]
pub struct File {
    /// From the folder of the chart that holds it.
    pub path: String,
    pub shown: String,
    pub bytes: Str,
    pub is_text: bool,
    id: Option<FileId>,
    source: OnceLock<Arc<Source>>,
}

impl File {
    /// The text as Helm's templates see it, line ends and all.
    pub fn source(&self) -> &Arc<Source> {
        self.source.get_or_init(|| Source::identified(self.id.clone(), &self.shown, self.bytes.to_str()))
    }

    /// The text for a YAML reader, which also takes UTF-16.
    pub fn decoded(&self) -> Result<Arc<Source>, Diagnostic> {
        Ok(Source::identified(self.id.clone(), &self.shown, source::decode(&self.shown, self.bytes.to_vec())?))
    }
}

/// The last part of a `/`-separated path.
pub fn base_name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}
