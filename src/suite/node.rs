//! A part of a suite that knows where it stands, so that every complaint has a line.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::cluster::Place;
use crate::input::{Files, normalized};
use crate::source::{Diagnostic, Span};
use crate::text::nearest;
use crate::value::{FieldPath, Map, Step, Value};

pub type Read<T> = Result<T, Diagnostic>;

#[derive(Clone)]
pub struct Node {
    value: Value,
    path: FieldPath,
    document: Place,
    /// The suite's file, to which paths are relative.
    file: Arc<Path>,
    files: Arc<dyn Files>,
}

impl Node {
    pub fn root(value: Value, document: Span, file: &Path, files: Arc<dyn Files>) -> Self {
        Self { value, path: FieldPath::default(), document: Place::new(document), file: file.into(), files }
    }

    /// Where the files that it names are read from.
    pub const fn files(&self) -> &Arc<dyn Files> {
        &self.files
    }

    pub const fn value(&self) -> &Value {
        &self.value
    }

    /// The way to it from the top of its document.
    pub const fn path(&self) -> &FieldPath {
        &self.path
    }

    pub fn place(&self) -> Place {
        self.document.inside(&self.path)
    }

    pub fn span(&self) -> Span {
        self.document.span_of(&self.path)
    }

    /// Its key as it is written, or else itself.
    pub fn key_span(&self) -> Span {
        self.document.locate(&self.path).key.unwrap_or_else(|| self.span())
    }

    /// The same place with other contents.
    pub fn with_value(&self, value: Value) -> Self {
        Self { value, ..self.clone() }
    }

    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message).at(&self.span())
    }

    /// The error for a value that is not `wanted`, such as `a list`.
    pub fn mistyped(&self, wanted: &str) -> Diagnostic {
        self.error(format!("{} must be {wanted}, but this is {}", self.name(), self.value.described()))
    }

    fn name(&self) -> String {
        match &self.path[..] {
            [.., Step::Key(key)] => format!("`{key}`"),
            [.., Step::Key(key), Step::Index(_)] => format!("an item of `{key}`"),
            _ => "a suite".into(),
        }
    }

    fn child(&self, step: impl Into<Step>, value: &Value) -> Self {
        Self { path: self.path.child(step), ..self.with_value(value.clone()) }
    }

    pub fn get(&self, key: &str) -> Option<Self> {
        self.value.get(key).map(|value| self.child(key, value))
    }

    pub fn required(&self, key: &str) -> Read<Self> {
        self.get(key).ok_or_else(|| self.error(format!("{} needs `{key}`", self.name())))
    }

    pub fn optional<T>(&self, key: &str, read: impl FnOnce(&Self) -> Read<T>) -> Read<Option<T>> {
        self.get(key).as_ref().map(read).transpose()
    }

    /// Each item under `key`, and none when it is absent.
    pub fn each<T>(&self, key: &str, read: impl FnMut(&Self) -> Read<T>) -> Read<Vec<T>> {
        self.get(key).iter().flat_map(Self::items).collect::<Vec<_>>().iter().map(read).collect()
    }

    /// The items of a list. A single item needs no list around it.
    pub fn items(&self) -> Vec<Self> {
        match &self.value {
            Value::Nil => Vec::new(),
            Value::List(items) => items.iter().enumerate().map(|(index, item)| self.child(index, item)).collect(),
            _ => vec![self.clone()],
        }
    }

    pub fn mapping(&self) -> Read<Map> {
        match &self.value {
            Value::Nil => Ok(Map::default()),
            Value::Map(map) => Ok(map.clone()),
            _ => Err(self.mistyped("a mapping")),
        }
    }

    pub fn entries(&self) -> Read<Vec<(String, Self)>> {
        Ok(self.mapping()?.entries().iter().map(|(key, value)| (key.to_string(), self.child(key, value))).collect())
    }

    /// Checks that it is a mapping with no key but those in `groups`.
    pub fn allow(&self, groups: &[&[&str]]) -> Read<()> {
        let known = groups.concat();
        let Some((key, entry)) = self.entries()?.into_iter().find(|(key, _)| !known.contains(&key.as_str())) else {
            return Ok(());
        };
        let error = Diagnostic::error(format!("{} has no key `{key}`", self.name())).at(&entry.key_span());
        Err(match nearest(&key, &known) {
            Some(near) => error.suggest(Some(near)),
            None => error.help(format!("its keys are `{}`", known.join("`, `"))),
        })
    }

    /// A whole number counts, as a matrix may have put one there.
    pub fn text(&self) -> Read<String> {
        match &self.value {
            Value::Str(text) => Ok(text.to_string()),
            Value::Int64(number) => Ok(number.to_string()),
            Value::Bool(_) | Value::Float(_) => Err(self.mistyped("a string").help("put it in quotes")),
            _ => Err(self.mistyped("a string")),
        }
    }

    pub fn boolean(&self) -> Read<bool> {
        self.value.as_bool().ok_or_else(|| self.mistyped("true or false"))
    }

    /// Whether `key` is there and true.
    pub fn flag(&self, key: &str) -> Read<bool> {
        Ok(self.optional(key, Self::boolean)?.unwrap_or_default())
    }

    pub fn count(&self) -> Read<usize> {
        let number = self.value.as_i64().ok_or_else(|| self.mistyped("a whole number"))?;
        number.try_into().map_err(|_| self.error(format!("{} cannot be negative", self.name())))
    }

    /// What the word here stands for in `choices`.
    pub fn one_of<T: Copy>(&self, choices: &[(&str, T)]) -> Read<T> {
        let (word, words) = (self.text()?, choices.iter().map(|(word, _)| *word).collect::<Vec<_>>());
        choices.iter().find(|(choice, _)| *choice == word).map(|(_, meaning)| *meaning).ok_or_else(|| {
            let error = self.error(format!("{} cannot be `{word}`", self.name()));
            error.suggest(nearest(&word, &words)).note(format!("it is one of `{}`", words.join("`, `")))
        })
    }

    /// A path, as it opens from the working directory.
    pub fn file(&self) -> Read<PathBuf> {
        Ok(normalized(&self.file.with_file_name(self.text()?)))
    }

    pub fn existing_file(&self) -> Read<PathBuf> {
        let path = self.file()?;
        if self.files.exists(&path) {
            return Ok(path);
        }
        let error = self.files.unreadable(&path, &std::io::ErrorKind::NotFound.into());
        Err(error.at(&self.span()).note("a path is relative to the suite's file"))
    }
}
