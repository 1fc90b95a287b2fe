//! The grammar of `--set` and the other flags that set values.

use crate::json::{self, Numbers};
use crate::source::{Diagnostic, Span};
use crate::value::{FieldPath, Map, Step, Value};

/// Helm's bounds on a key.
pub const LARGEST_INDEX: usize = 65_536;
const MAX_KEY_DEPTH: usize = 30;

/// The flags that set values, in the order in which Helm applies them, whatever their order on the command line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SetFlag {
    Json,
    /// Plain `--set`, which knows booleans, integers and null.
    Typed,
    String,
    File,
    Literal,
}

impl SetFlag {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Json => "--set-json",
            Self::Typed => "--set",
            Self::String => "--set-string",
            Self::File => "--set-file",
            Self::Literal => "--set-literal",
        }
    }
}

/// Gives the contents of a file that `--set-file` names.
pub type ReadFile<'a> = dyn FnMut(&str) -> Result<Vec<u8>, Diagnostic> + 'a;

/// One `key=value`.
#[derive(Clone, Debug)]
pub(super) struct Assignment {
    pub path: FieldPath,
    pub value: Value,
    pub key: Span,
}

impl Assignment {
    pub fn parse_all(flag: SetFlag, argument: &Span, read_file: &mut ReadFile) -> Result<Vec<Self>, Diagnostic> {
        let mut parser = Parser { flag, argument, rest: argument.text(), read_file };
        let mut assignments = Vec::new();
        while !parser.rest.is_empty() {
            let start = parser.offset();
            let path = parser.path()?;
            let key = argument.part(start..parser.offset() - 1);
            assignments.push(Self { path, key, value: parser.value()? });
        }
        Ok(assignments)
    }

    pub fn apply(&self, values: &Map) -> Result<Map, Diagnostic> {
        let changed = self.assign(Some(&values.clone().into()), 0)?;
        Ok(changed.as_map().cloned().unwrap_or_default())
    }

    /// What replaces `old`, which is `depth` steps down the path.
    fn assign(&self, old: Option<&Value>, depth: usize) -> Result<Value, Diagnostic> {
        let is_item = matches!(self.path[..depth].last(), Some(Step::Index(_)));
        match (self.path.get(depth), old) {
            (None, _) => Ok(self.value.clone()),
            (Some(Step::Key(key)), Some(Value::Map(map))) => {
                Ok(map.with(key, self.assign(map.get(key), depth + 1)?).into())
            }
            (Some(Step::Key(_)), Some(other)) if !is_item => Err(self.conflict(depth, other, "a mapping")),
            (Some(Step::Key(key)), _) => Ok(Map::default().with(key, self.assign(None, depth + 1)?).into()),
            (Some(Step::Index(_)), Some(other)) if other.as_list().is_none() && !(is_item && other.is_nil()) => {
                Err(self.conflict(depth, other, "a list"))
            }
            (Some(&Step::Index(index)), _) => {
                let mut items = old.map_or(&[][..], Value::items).to_vec();
                items.resize(items.len().max(index + 1), Value::Nil);
                items[index] = self.assign(items.get(index), depth + 1)?;
                Ok(items.into())
            }
        }
    }

    fn conflict(&self, depth: usize, found: &Value, needed: &str) -> Diagnostic {
        let key = self.path.undotted();
        let parent = FieldPath(self.path[..depth].to_vec()).undotted();
        Diagnostic::error(format!("cannot set `{key}`: `{parent}` was set to {}, not {needed}", found.described()))
            .at(&self.key)
            .help(format!("set `{parent}` in one way only"))
    }
}

/// The argument of `--set-json`, where that is a whole object.
pub(super) fn parse_json_object(argument: &Span) -> Result<Map, Diagnostic> {
    let value = json::parse(argument.text().as_bytes(), Numbers::Float).map_err(|cause| {
        Diagnostic::error(format!("failed parsing --set-json data: {cause}"))
            .at(argument)
            .help(r#"write JSON, with strings in double quotes: `{"key":"value"}`"#)
    })?;
    Ok(value.as_map().cloned().unwrap_or_default())
}

struct Parser<'a, 'r> {
    flag: SetFlag,
    argument: &'a Span,
    rest: &'a str,
    read_file: &'a mut ReadFile<'r>,
}

impl Parser<'_, '_> {
    fn offset(&self) -> usize {
        self.argument.text().len() - self.rest.len()
    }

    fn eat(&mut self, wanted: char) -> bool {
        self.rest.strip_prefix(wanted).inspect(|rest| self.rest = rest).is_some()
    }

    /// Reads past the first of `stops` that no backslash escapes, and says which it was.
    fn until(&mut self, stops: &str) -> (String, Option<char>) {
        let mut text = String::new();
        let mut characters = self.rest.chars();
        let stop = loop {
            match characters.next() {
                Some('\\') if self.flag != SetFlag::Literal => text.extend(characters.next()),
                Some(character) if !stops.contains(character) => text.push(character),
                stop => break stop,
            }
        };
        self.rest = characters.as_str();
        (text, stop)
    }

    fn error(&self, start: usize, problem: impl std::fmt::Display) -> Diagnostic {
        Diagnostic::error(format!("failed parsing {} data: {problem}", self.flag.name()))
            .at(&self.argument.part(start..self.offset()))
    }

    /// Reads a key and its `=`.
    fn path(&mut self) -> Result<FieldPath, Diagnostic> {
        let start = self.offset();
        let mut steps = Vec::new();
        for _ in 0..=MAX_KEY_DEPTH {
            let (key, mut stop) = self.until(if self.flag == SetFlag::Literal { "=[." } else { "=[.," });
            steps.push(key.as_str().into());
            while stop == Some('[') && steps.len() <= 2 * MAX_KEY_DEPTH {
                steps.push(self.index()?.into());
                stop = self.after_index()?;
            }
            match stop {
                None | Some(',') => {
                    return Err(self
                        .error(start, format!("key {key:?} has no value"))
                        .help(r"write `key=value`; a comma inside a value is written `\,`"));
                }
                _ if key.is_empty() => {
                    return Err(self.error(start, "a key is empty").help(r"a dot inside a key is written `\.`"));
                }
                Some('=') => return Ok(FieldPath(steps)),
                Some('.') => {}
                Some(_) => break,
            }
        }
        Err(self.error(start, format!("the key is more than {MAX_KEY_DEPTH} levels deep")).help("use a values file"))
    }

    fn index(&mut self) -> Result<usize, Diagnostic> {
        let start = self.offset();
        let (digits, stop) = self.until("]");
        stop.and(digits.parse().ok()).filter(|index| *index <= LARGEST_INDEX).ok_or_else(|| {
            self.error(start, format!("{digits:?} is no index from 0 to {LARGEST_INDEX}")).help("write `key[0]=value`")
        })
    }

    fn after_index(&mut self) -> Result<Option<char>, Diagnostic> {
        let start = self.offset();
        match self.until("=[.") {
            (stray, stop) if stray.is_empty() => Ok(stop),
            (stray, _) => Err(self
                .error(start, format!("unexpected data at end of array index: {stray:?}"))
                .help("write `key[0].field=value`")),
        }
    }

    /// Reads a value and the comma after it.
    fn value(&mut self) -> Result<Value, Diagnostic> {
        match self.flag {
            SetFlag::Literal => Ok(std::mem::take(&mut self.rest).into()),
            SetFlag::Json => self.json(),
            _ if self.rest.is_empty() => Ok("".into()),
            _ if self.rest.starts_with('{') => self.list(),
            _ => {
                let (text, _) = self.until(",");
                self.scalar(&text)
            }
        }
    }

    fn list(&mut self) -> Result<Value, Diagnostic> {
        let start = self.offset();
        let mut items = Vec::new();
        self.eat('{');
        loop {
            let (text, Some(stop)) = self.until(",}") else {
                return Err(self.error(start, "list must terminate with '}'").help("write `key={a,b}`"));
            };
            items.push(self.scalar(&text)?);
            if stop == '}' {
                self.eat(',');
                return Ok(items.into());
            }
        }
    }

    fn scalar(&mut self, text: &str) -> Result<Value, Diagnostic> {
        Ok(match self.flag {
            SetFlag::File => (self.read_file)(text)?.into(),
            SetFlag::Typed => typed(text),
            _ => text.into(),
        })
    }

    fn json(&mut self) -> Result<Value, Diagnostic> {
        if self.skip_separator() {
            return Ok(Value::Nil);
        }
        let start = self.offset();
        let (text, rest) = self.rest.split_at(json_length(self.rest));
        self.rest = rest;
        let value = json::parse(text.as_bytes(), Numbers::Float).map_err(|cause| {
            self.error(start, cause).help(r#"write JSON, with strings in double quotes: `key={"a":"b"}`"#)
        })?;
        self.skip_separator();
        Ok(value)
    }

    /// Skips blanks and a comma. Tells whether a value ended here, at that comma or at the end of the argument.
    fn skip_separator(&mut self) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.is_empty() || self.eat(',')
    }
}

/// Where the JSON value at the start of `text` ends: at the first comma outside strings and brackets.
fn json_length(text: &str) -> usize {
    let mut depth = 0_usize;
    let mut is_in_string = false;
    let mut is_escaped = false;
    for (offset, byte) in text.bytes().enumerate() {
        match byte {
            _ if is_escaped => is_escaped = false,
            b'\\' if is_in_string => is_escaped = true,
            b'"' => is_in_string = !is_in_string,
            _ if is_in_string => {}
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth = depth.saturating_sub(1),
            b',' if depth == 0 => return offset,
            _ => {}
        }
    }
    text.len()
}

/// There are no floats, and a number with a leading zero stays text.
fn typed(text: &str) -> Value {
    match text.to_ascii_lowercase().as_str() {
        "true" => true.into(),
        "false" => false.into(),
        "null" => Value::Nil,
        _ if text.starts_with('0') && text != "0" => text.into(),
        _ => text.parse().map_or_else(|_| text.into(), Value::Int64),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::SetFlag::{File, Json, Literal, String, Typed};
    use super::*;
    use crate::source::Source;

    fn set(flag: SetFlag, argument: &str) -> Result<Value, Diagnostic> {
        let argument = Source::file(flag.name(), argument).whole();
        let assignments = Assignment::parse_all(flag, &argument, &mut |path| Ok(format!("in {path}").into()))?;
        assignments.iter().try_fold(Map::default(), |values, next| next.apply(&values)).map(Value::Map)
    }

    #[test]
    fn reads_every_form() {
        for (flag, argument, expected) in [
            (
                Typed,
                "a=+5,b=007,c=1e3,d=TRUE,e=null,f=",
                json!({"a": 5, "b": "007", "c": "1e3", "d": true, "e": null, "f": ""}),
            ),
            (Typed, r"a\.b.c=x\,y=z,", json!({"a.b": {"c": "x,y=z"}})),
            (Typed, "a={1,x}b={}", json!({"a": [1, "x"], "b": [""]})),
            (Typed, "a[1]=x,a[0].b=1,c[0][1]=2", json!({"a": [{"b": 1}, "x"], "c": [[null, 2]]})),
            (String, "a=1,b={true}", json!({"a": "1", "b": ["true"]})),
            (Json, r#"a={"k":[1,"\",}"]} ,b=,c[0]=2"#, json!({"a": {"k": [1.0, "\",}"]}, "b": null, "c": [2.0]})),
            (File, "a=x.txt,b=y.txt", json!({"a": "in x.txt", "b": "in y.txt"})),
            (Literal, r"a,b.c={x,\y}=1", json!({"a,b": {"c": r"{x,\y}=1"}})),
        ] {
            assert_eq!(set(flag, argument).unwrap(), expected.into(), "{argument}");
        }
    }

    #[test]
    fn points_at_the_faulty_part() {
        for (flag, argument, part, message) in [
            (Typed, "a=1,b", "b", r#"key "b" has no value"#),
            (Typed, "a={1,2", "{1,2", "list must terminate"),
            (Typed, "a[-1]=1", "-1]", "no index from 0 to 65536"),
            (Typed, "a[65537]=1", "65537]", "no index from 0 to 65536"),
            (Typed, "a[0]b=1", "b=", "unexpected data"),
            (Typed, "a=1,a.b=2", "a.b", "`a` was set to a number, not a mapping"),
            (Typed, "a.b=1,a[0]=2", "a[0]", "`a` was set to a mapping, not a list"),
            (Json, "a=x", "x", "invalid character 'x'"),
        ] {
            let error = set(flag, argument).unwrap_err();
            assert_eq!(error.span().unwrap().text(), part);
            assert!(error.message.contains(message), "{}", error.message);
        }
    }
}
