//! The steps of a case's script.

use std::collections::BTreeMap;
use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::Value;
use walkdir::WalkDir;

use crate::check;
use crate::support::txtar::Archive;
use crate::support::{Case, Run, repository, words};

pub type Fallible<T = ()> = Result<T, Box<dyn Error>>;

/// The steps that can fail on what fanout did.
const ASSERTIONS: [&str; 6] = ["exit", "has", "lacks", "objects", "check", "cmp"];

/// The error starts with the line number of the step that failed.
pub fn run(text: &str) -> Result<(), String> {
    let archive = Archive::parse(text);
    let case = Case::with_files(&archive);
    let mut script = Script { folder: case.path(""), case, variables: Vec::new(), input: String::new(), latest: None };
    let mut has_assertion = false;
    for (number, line) in archive.instructions() {
        let (verb, argument) = line.split_once(' ').unwrap_or((line, ""));
        script.step(verb, argument).map_err(|error| format!("{number}: {line}\n{error}{}", script.transcript()))?;
        has_assertion |= ASSERTIONS.contains(&verb);
    }
    if has_assertion { Ok(()) } else { Err("1: the script asserts nothing".into()) }
}

struct Script {
    case: Case,
    /// The working folder.
    folder: PathBuf,
    /// What `env` has set.
    variables: Vec<(String, String)>,
    /// The standard input of the next run.
    input: String,
    latest: Option<Run>,
}

impl Script {
    fn step(&mut self, verb: &str, argument: &str) -> Fallible {
        match verb {
            "run" => self.run_fanout(argument),
            "exit" => require(self.latest()?.status == argument.parse::<i32>()?, "the status is another"),
            "has" => require(self.has_printed(argument)?, "that was not printed"),
            "lacks" => require(!self.has_printed(argument)?, "that was printed"),
            "check" => check::evaluate(argument, self.latest()?, &self.folder),
            _ => self.file_step(verb, &words(argument).iter().map(String::as_str).collect::<Vec<_>>()),
        }
    }

    fn file_step(&mut self, verb: &str, arguments: &[&str]) -> Fallible {
        let path = |name: &str| self.folder.join(name);
        match (verb, arguments) {
            ("objects", [file]) => same_objects(self.latest()?, &path(file))?,
            ("cmp", [left, right]) => same_files(&path(left), &path(right))?,
            ("save", [file]) => self.case.write(path(file), &self.latest()?.stdout),
            ("stdin", [file]) => self.input = fs::read_to_string(path(file))?,
            ("env", [name, value]) => self.variables.push(((*name).into(), (*value).into())),
            ("cd", [folder]) => self.folder = path(folder),
            ("example", [name]) => self.copy(&repository().join("examples").join(name), &self.folder)?,
            ("cp", [from, to]) => self.copy(&path(from), &path(to))?,
            ("rm", [folder]) if path(folder).is_dir() => fs::remove_dir_all(path(folder))?,
            ("rm", [file]) => fs::remove_file(path(file))?,
            ("replace", [file, old, new]) => replace(&path(file), &unescaped(old), &unescaped(new))?,
            ("tar", [archive, folder]) => self.case.write(path(archive), packed(&path(folder))?),
            ("git", _) => self.run_git(arguments)?,
            _ => return Err("no step has that name and that many arguments: see CONTRIBUTING.md".into()),
        }
        Ok(())
    }

    fn run_fanout(&mut self, arguments: &str) -> Fallible {
        let mut command = self.case.command(arguments);
        command.current_dir(&self.folder).envs(self.variables.iter().cloned());
        let run = self.latest.insert(Run::of(&mut command, &std::mem::take(&mut self.input)));
        require((0..=2).contains(&run.status), "fanout crashed")
    }

    fn run_git(&self, arguments: &[&str]) -> Fallible {
        let settings = ["user.name=test", "user.email=test@example.com", "commit.gpgsign=false", "tag.gpgsign=false"];
        let mut git = Command::new("git");
        git.args(settings.iter().flat_map(|setting| ["-c", setting])).args(arguments).current_dir(&self.folder);
        let run = Run::of(&mut git, "");
        require(run.status == 0, &run.stderr)
    }

    fn copy(&self, from: &Path, to: &Path) -> Fallible {
        for (inside, contents) in files_under(from)? {
            self.case.write(if from.is_dir() { to.join(inside) } else { to.into() }, contents);
        }
        Ok(())
    }

    fn latest(&self) -> Fallible<&Run> {
        Ok(self.latest.as_ref().ok_or("no `run` comes before this step")?)
    }

    fn has_printed(&self, text: &str) -> Fallible<bool> {
        require(!folded(text).is_empty(), "the step needs a text")?;
        Ok(folded(&self.latest()?.printed()).contains(&folded(text)))
    }

    fn transcript(&self) -> String {
        let describe = |run: &Run| format!("\n\nThe latest run ended with {}:\n{}", run.status, run.printed());
        self.latest.as_ref().map(describe).unwrap_or_default()
    }
}

pub fn require(holds: bool, problem: &str) -> Fallible {
    if holds { Ok(()) } else { Err(problem.into()) }
}

/// With one space for each run of white space and box drawing, so that it does not matter where a message wraps.
fn folded(text: &str) -> String {
    let is_layout = |character: char| character.is_whitespace() || ('\u{2500}'..='\u{257f}').contains(&character);
    text.split(is_layout).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

fn unescaped(text: &str) -> String {
    text.replace(r"\n", "\n").replace(r"\r", "\r")
}

fn replace(file: &Path, old: &str, new: &str) -> Fallible {
    let text = fs::read_to_string(file)?;
    require(text.contains(old), "the file lacks the text to replace")?;
    Ok(fs::write(file, text.replace(old, new))?)
}

/// A gzipped tar file with the folder at its top, as `helm package` writes.
fn packed(folder: &Path) -> Fallible<Vec<u8>> {
    let mut archive = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::fast()));
    archive.append_dir_all(folder.file_name().ok_or("the folder needs a name")?, folder)?;
    Ok(archive.into_inner()?.finish()?)
}

/// The contents of each file, by its path inside `root`. Where `root` is a file, that path is empty.
pub fn files_under(root: &Path) -> Fallible<BTreeMap<PathBuf, Vec<u8>>> {
    let mut files = BTreeMap::new();
    for entry in WalkDir::new(root) {
        let path = entry?.into_path();
        if path.is_file() {
            files.insert(path.strip_prefix(root)?.into(), fs::read(&path)?);
        }
    }
    Ok(files)
}

fn same_files(left: &Path, right: &Path) -> Fallible {
    let (left, right) = (files_under(left)?, files_under(right)?);
    require(left.keys().eq(right.keys()), &format!("one has {:?}, the other {:?}", left.keys(), right.keys()))?;
    for (path, ours) in &left {
        let difference = diff(&String::from_utf8_lossy(ours), &String::from_utf8_lossy(&right[path]));
        require(*ours == right[path], &format!("they differ: {}\n{difference}", path.display()))?;
    }
    Ok(())
}

fn same_objects(run: &Run, file: &Path) -> Fallible {
    let sorted = |list: &Value| -> Fallible<String> {
        let mut objects: Vec<_> = list.as_array().ok_or("no list")?.iter().map(|item| format!("{item:#}\n")).collect();
        objects.sort();
        Ok(objects.concat())
    };
    let expected = sorted(&fs::read_to_string(file)?.parse()?)?;
    let printed = sorted(&run.stdout.parse::<Value>()?["items"])?;
    require(expected == printed, &format!("other objects were printed:\n{}", diff(&expected, &printed)))
}

fn diff(old: &str, new: &str) -> String {
    similar::TextDiff::from_lines(old, new).unified_diff().to_string()
}
