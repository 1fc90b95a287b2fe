//! Running the binary in a scratch folder, and asking questions of what it printed.

#[allow(dead_code, reason = "only tests/cases reads a header")]
pub mod txtar;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

use txtar::Archive;

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// A scratch folder to run in.
pub struct Case(TempDir);

impl Case {
    pub fn empty() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// With the files of `testdata/cases/NAME.txtar`.
    pub fn new(name: &str) -> Self {
        let text = fs::read_to_string(repository().join(format!("testdata/cases/{name}.txtar"))).unwrap();
        Self::with_files(&Archive::parse(&text))
    }

    pub fn with_files(archive: &Archive) -> Self {
        let case = Self::empty();
        archive.files.iter().for_each(|(path, text)| case.write(path, text));
        case
    }

    /// With a copy of a folder of the repository, under the same path.
    pub fn copy_of(folder: &str) -> Self {
        let case = Self::empty();
        for entry in walkdir::WalkDir::new(repository().join(folder)).into_iter().map(Result::unwrap) {
            if entry.file_type().is_file() {
                case.write(entry.path().strip_prefix(repository()).unwrap(), fs::read(entry.path()).unwrap());
            }
        }
        case
    }

    pub fn path(&self, file: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(file)
    }

    pub fn write(&self, file: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
        let path = self.path(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    /// Replaces every `old` in a file, of which there must be one.
    #[track_caller]
    pub fn edit(&self, file: &str, old: &str, new: &str) {
        let text = self.read(file);
        assert!(text.contains(old), "{file} lacks {old:?}");
        self.write(file, text.replace(old, new));
    }

    /// The binary with these arguments, split at spaces outside single or double quotes.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_fanout"));
        command.args(words(arguments)).current_dir(self.0.path());
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        Run::of(&mut self.command(arguments), "")
    }
}

pub fn words(line: &str) -> Vec<String> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
    for character in line.chars() {
        match (character, quote) {
            ('\'' | '"', None) => (quote, word) = (Some(character), Some(word.unwrap_or_default())),
            (' ', None) => words.extend(word.take()),
            _ if Some(character) == quote => quote = None,
            _ => word.get_or_insert_default().push(character),
        }
    }
    words.extend(word);
    words
}

/// One finished run.
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut Command, input: &str) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Self { status: output.status.code().unwrap_or(-1), stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }

    pub fn printed(&self) -> String {
        format!("{}{}", self.stdout, self.stderr)
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{}", self.printed());
        self
    }

    /// Standard output or standard error holds `text`.
    #[track_caller]
    pub fn has(self, text: &str) -> Self {
        assert!(self.printed().contains(text), "{text:?} is missing from:\n{}", self.printed());
        self
    }

    #[track_caller]
    pub fn lacks(self, text: &str) -> Self {
        assert!(!self.printed().contains(text), "{text:?} is in:\n{}", self.printed());
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error} in:\n{}", self.printed()))
    }

    /// The items of the printed List.
    #[track_caller]
    pub fn items(&self) -> Vec<Value> {
        self.json()["items"].as_array().unwrap().clone()
    }

    /// The string at a JSON pointer in each item, sorted.
    pub fn each(&self, pointer: &str) -> Vec<String> {
        let mut found: Vec<String> =
            self.items().iter().map(|item| item.pointer(pointer).unwrap().as_str().unwrap().into()).collect();
        found.sort();
        found
    }

    pub fn names(&self) -> Vec<String> {
        self.each("/metadata/name")
    }

    /// The one item of this kind whose `name`, or `namespace/name`, this is.
    #[track_caller]
    pub fn object(&self, kind: &str, name: &str) -> Value {
        let (namespace, name) = name.split_once('/').map_or((None, name), |(namespace, name)| (Some(namespace), name));
        let mut found = self.items();
        found.retain(|item| {
            (kind.is_empty() || item["kind"] == kind)
                && item["metadata"]["name"] == name
                && namespace.is_none_or(|namespace| item["metadata"]["namespace"] == namespace)
        });
        assert_eq!(found.len(), 1, "{kind} {name} in:\n{}", self.printed());
        found.remove(0)
    }

    /// The items are those of the JSON array in `expected`, in any order.
    #[track_caller]
    pub fn prints_objects(self, expected: &str) -> Self {
        let (mut found, mut expected) = (self.items(), serde_json::from_str::<Vec<Value>>(expected).unwrap());
        found.sort_by_key(Value::to_string);
        expected.sort_by_key(Value::to_string);
        assert_eq!(found, expected);
        self
    }

    /// The `status` of an instance that `fanout status -o json` printed.
    #[track_caller]
    pub fn status_of(&self, name: &str) -> Value {
        self.object("", name)["status"].take()
    }

    /// `STATUS REASON` of an instance's condition, or the empty string.
    #[track_caller]
    pub fn condition(&self, name: &str, kind: &str) -> String {
        let status = self.status_of(name);
        let found = status["conditions"].as_array().unwrap().iter().find(|condition| condition["type"] == kind);
        found
            .map(|it| format!("{} {}", it["status"].as_str().unwrap(), it["reason"].as_str().unwrap()))
            .unwrap_or_default()
    }
}
