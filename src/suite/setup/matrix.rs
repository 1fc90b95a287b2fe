//! `${name}`: the variables of a `matrix`, and the `${i}` of a `repeat`.

use std::collections::BTreeMap;

use crate::json;
use crate::source::Diagnostic;
use crate::suite::node::{Node, Read};
use crate::value::{Map, Str, Value};

/// More combinations than this are a mistake, and would never finish.
const MAX_COMBINATIONS: usize = 10_000;

/// The values that each variable takes.
pub struct Matrix(BTreeMap<String, Node>);

/// One value for each variable.
#[derive(Clone, Default)]
pub struct Bindings(Vec<(String, Value)>);

impl Matrix {
    /// The variables of a suite and of one of its cases, whose own win.
    pub fn read(suite: &Node, case: &Node) -> Read<Self> {
        let mut variables = BTreeMap::new();
        for matrix in [suite, case].into_iter().filter_map(|node| node.get("matrix")) {
            for (name, values) in matrix.entries()? {
                if values.value().items().is_empty() {
                    return Err(values.error("a matrix variable needs a list of one value or more"));
                }
                // YAML reads the names `n` and `y` as booleans.
                let is_boolean = name.parse::<bool>().is_ok();
                let name = if is_boolean { values.key_span().text().trim_matches(['"', '\'']).into() } else { name };
                variables.insert(name, values);
            }
        }
        Ok(Self(variables))
    }

    /// Without variables there is one, which binds nothing.
    pub fn combinations(&self) -> Read<Vec<Bindings>> {
        self.0.iter().try_fold(vec![Bindings::default()], |so_far, (name, node)| {
            let values = node.value().items();
            if so_far.len().saturating_mul(values.len()) > MAX_COMBINATIONS {
                return Err(node.error(format!("this matrix has more than {MAX_COMBINATIONS} combinations")));
            }
            Ok(so_far.iter().flat_map(|bound| values.iter().map(|value| bound.clone().with(name, value))).collect())
        })
    }

    /// A warning for each variable that none of `users` mentions, as happens when a `${name}` is misspelt.
    pub fn unused(&self, users: [&Node; 2]) -> Vec<Diagnostic> {
        let text = users.map(|node| json::to_string(node.value())).concat();
        let unused = self.0.iter().filter(|(name, _)| !text.contains(&placeholder(name)));
        let warn = |(name, node): (&String, &Node)| {
            Diagnostic::warning(format!("nothing uses the matrix variable `{name}`"))
                .at(&node.key_span())
                .help(format!("write `{}` where its value belongs", placeholder(name)))
        };
        unused.map(warn).collect()
    }
}

impl Bindings {
    pub fn with(mut self, name: &str, value: &Value) -> Self {
        self.0.push((name.to_owned(), value.clone()));
        self
    }

    /// `name=value` for each variable that `text` does not show.
    pub fn missing_from<'a>(&'a self, text: &'a str) -> impl Iterator<Item = String> {
        let missing = self.0.iter().filter(|(name, _)| !text.contains(&placeholder(name)));
        missing.map(|(name, value)| format!("{name}={}", as_text(value)))
    }

    /// A string that is only a variable becomes its value, of whatever type.
    pub fn fill(&self, value: &Value) -> Value {
        match value {
            _ if self.0.is_empty() => value.clone(),
            Value::Str(text) => match self.leading(&text.to_str()) {
                Some((whole, "")) => whole.clone(),
                _ => self.fill_text(&text.to_str()).into(),
            },
            Value::List(list) => list.map_items(|item| self.fill(item)).into(),
            Value::Map(map) => {
                let fill = |(key, entry): &(Str, Value)| (self.fill_text(&key.to_str()), self.fill(entry));
                map.entries().iter().map(fill).collect::<Map>().into()
            }
            other => other.clone(),
        }
    }

    /// Any other `${...}` stays, as it may be a shell's.
    pub fn fill_text(&self, text: &str) -> String {
        let (mut filled, mut rest) = (String::new(), text);
        while let Some(start) = rest.find("${") {
            let (before, variable) = rest.split_at(start);
            filled += before;
            let (piece, after) = match self.leading(variable) {
                Some((value, after)) => (as_text(value), after),
                None => ("$".into(), &variable[1..]),
            };
            filled += &piece;
            rest = after;
        }
        filled + rest
    }

    /// The value of the variable with which `text` starts, and what follows it.
    fn leading<'a>(&self, text: &'a str) -> Option<(&Value, &'a str)> {
        let (name, rest) = text.strip_prefix("${")?.split_once('}')?;
        self.0.iter().find(|(bound, _)| bound == name).map(|(_, value)| (value, rest))
    }
}

fn placeholder(name: &str) -> String {
    format!("${{{name}}}")
}

fn as_text(value: &Value) -> String {
    value.as_str().map_or_else(|| json::to_string(value), str::to_owned)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn fills_values_and_keys_once_and_leaves_other_variables() {
        let bindings = Bindings::default().with("a", &Value::Int64(1)).with("b", &"${a}".into());
        let filled = bindings.fill(&json!({"k${a}": ["${a}", "${a}${a}", "x ${b}", "${HOME} ${a} ${"]}).into());
        assert_eq!(filled, json!({"k1": [1, "11", "x ${a}", "${HOME} 1 ${"]}).into());
    }
}
