//! Kubernetes' `LabelSelector`.

use std::fmt;

use crate::value::{Str, Value};

/// A parsed selector. An empty one matches everything.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Selector(Vec<Requirement>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Requirement {
    pub key: Str,
    pub is_negated: bool,
    /// Empty when the key need only exist.
    pub values: Vec<Str>,
}

impl Selector {
    /// Reads `matchLabels` and `matchExpressions`. The error is worded as Kubernetes words it.
    pub fn parse(selector: &Value) -> Result<Self, String> {
        let labels = selector["matchLabels"].entries().iter().map(|(key, value)| {
            let values = vec![value.as_string().cloned().unwrap_or_default()];
            Ok(Requirement { key: key.clone(), is_negated: false, values })
        });
        let expressions = selector["matchExpressions"].items().iter().map(Requirement::parse);
        labels.chain(expressions).collect::<Result<_, _>>().map(Self)
    }

    pub fn requirements(&self) -> &[Requirement] {
        &self.0
    }

    pub fn matches(&self, labels: &Value) -> bool {
        self.0.iter().all(|Requirement { key, is_negated, values }| {
            let label = labels.get(key).and_then(Value::as_string);
            label.is_some_and(|label| values.is_empty() || values.contains(label)) != *is_negated
        })
    }

    /// The keys of all the labels that it looks at.
    pub fn keys(&self) -> impl Iterator<Item = &Str> {
        self.0.iter().map(|requirement| &requirement.key)
    }

    /// The labels that it asks for: each key that must be there, with a value that would do.
    pub fn wanted_labels(&self) -> impl Iterator<Item = (&Str, Option<&Str>)> {
        self.0.iter().filter(|wanted| !wanted.is_negated).map(|wanted| (&wanted.key, wanted.values.first()))
    }
}

impl Requirement {
    fn parse(expression: &Value) -> Result<Self, String> {
        let values: Vec<Str> = expression["values"].items().iter().filter_map(Value::as_string).cloned().collect();
        let is_negated = match (expression["operator"].as_str().unwrap_or_default(), values.is_empty()) {
            ("In", false) | ("Exists", true) => false,
            ("NotIn", false) | ("DoesNotExist", true) => true,
            ("In" | "NotIn", true) => return Err("for 'in', 'notin' operators, values set can't be empty".into()),
            ("Exists" | "DoesNotExist", false) => {
                return Err("values set must be empty for exists and does not exist".into());
            }
            (operator, _) => return Err(format!("{operator:?} is not a valid label selector operator")),
        };
        Ok(Self { key: expression["key"].as_string().cloned().unwrap_or_default(), is_negated, values })
    }
}

/// As `kubectl get -l` takes it.
impl fmt::Display for Selector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let terms = self.0.iter().map(|Requirement { key, is_negated, values }| {
            let list = values.iter().map(Str::to_str).collect::<Vec<_>>().join(",");
            match (values.len(), is_negated) {
                (0, false) => key.to_string(),
                (0, true) => format!("!{key}"),
                (1, false) => format!("{key}={list}"),
                (_, false) => format!("{key} in ({list})"),
                (_, true) => format!("{key} notin ({list})"),
            }
        });
        f.write_str(&terms.collect::<Vec<_>>().join(","))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn selector(operator: &str, values: &[&str]) -> Result<Selector, String> {
        Selector::parse(&json!({"matchExpressions": [{"key": "tier", "operator": operator, "values": values}]}).into())
    }

    #[test]
    fn each_operator_on_a_match_another_value_and_no_label() {
        let labels = [json!({"tier": "gold"}), json!({"tier": "iron"}), json!(null)].map(Value::from);
        for (operator, values, expected) in [
            ("In", &["gold"][..], [true, false, false]),
            ("NotIn", &["gold"], [false, true, true]),
            ("Exists", &[], [true, true, false]),
            ("DoesNotExist", &[], [false, false, true]),
        ] {
            let selector = selector(operator, values).unwrap();
            assert_eq!(labels.each_ref().map(|labels| selector.matches(labels)), expected, "{operator}");
        }
    }

    #[test]
    fn refuses_what_kubernetes_refuses() {
        assert!(selector("In", &[]).is_err() && selector("Exists", &["a"]).is_err() && selector("in", &["a"]).is_err());
    }
}
