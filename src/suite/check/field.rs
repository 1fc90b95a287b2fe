//! The checks of a field that helm-unittest has, with the meaning that they have there.

use std::collections::BTreeSet;

use super::operand::{Field, Miss, Operand};
use super::pattern;
use crate::cluster::Object;
use crate::compare;
use crate::sprig::regex::Regex;
use crate::suite::comparison::{is_same, sorted};
use crate::suite::format::{Node, Read};
use crate::suite::{Evidence, Mismatch};
use crate::text::counted;
use crate::value::{Map, Str, Value};

pub(super) struct FieldCheck {
    /// Only `lengthEqual` can have more than one.
    operands: Vec<Operand>,
    test: Test,
}

enum Test {
    Equal {
        value: Value,
        is_unordered: bool,
    },
    Contains {
        content: Value,
        count: Option<usize>,
        is_partial: bool,
    },
    Subset(Map),
    Exists,
    Matches(Regex),
    /// Without a count, the length of the first field.
    Length(Option<usize>),
    Type(&'static str),
}

/// Go's names, which helm-unittest takes, and JSON Schema's.
const TYPES: [(&str, &str); 14] = [
    ("string", "a string"),
    ("int", "an integer"),
    ("int64", "an integer"),
    ("integer", "an integer"),
    ("float64", "a fraction"),
    ("bool", "a boolean"),
    ("boolean", "a boolean"),
    ("[]interface {}", "a list"),
    ("array", "a list"),
    ("list", "a list"),
    ("map[string]interface {}", "a mapping"),
    ("map", "a mapping"),
    ("object", "a mapping"),
    ("null", "null"),
];

/// What a test says of one field. Each text continues "at PATH, it".
enum Finding {
    Holds(&'static str),
    Fails(String),
    /// It fails, and would hold if the field were this.
    Differs(Value),
    /// The field has a type that the test is not for, which no `not` makes right.
    IsNot(&'static str),
}

impl FieldCheck {
    fn new(node: &Node, keys: &[&str], test: impl FnOnce() -> Read<Test>) -> Read<Self> {
        Ok(Self { operands: vec![Operand::read(node, keys)?], test: test()? })
    }

    pub fn equal(node: &Node) -> Read<Self> {
        Self::new(node, &["value", "unordered"], || {
            Ok(Test::Equal { value: node.required("value")?.value().clone(), is_unordered: node.flag("unordered")? })
        })
    }

    pub fn contains(node: &Node) -> Read<Self> {
        Self::new(node, &["content", "count", "any"], || {
            let content = node.required("content")?.value().clone();
            Ok(Test::Contains { content, count: node.optional("count", Node::count)?, is_partial: node.flag("any")? })
        })
    }

    pub fn is_subset(node: &Node) -> Read<Self> {
        Self::new(node, &["content"], || {
            let content = node.required("content")?;
            let entries = Some(content.mapping()?).filter(|entries| !entries.is_empty());
            entries.map(Test::Subset).ok_or_else(|| content.error("an empty `content` is a subset of anything"))
        })
    }

    pub fn exists(node: &Node) -> Read<Self> {
        Self::new(node, &[], || Ok(Test::Exists))
    }

    pub fn match_regex(node: &Node) -> Read<Self> {
        Self::new(node, &["pattern"], || pattern::read(&node.required("pattern")?).map(Test::Matches))
    }

    pub fn is_type(node: &Node) -> Read<Self> {
        Self::new(node, &["type"], || match node.required("type")? {
            unquoted if unquoted.value().is_nil() => Ok(Test::Type("null")),
            name => name.one_of(&TYPES).map(Test::Type),
        })
    }

    pub fn length_equal(node: &Node) -> Read<Self> {
        node.allow(&[Operand::KEYS, &["paths", "count"]])?;
        let mut operands = node.each("paths", |path| Operand::at(path, node))?;
        if operands.is_empty() || node.get("path").is_some() {
            operands.push(Operand::at(&node.required("path")?, node)?);
        }
        let count = if operands.len() == 1 {
            Some(node.required("count")?.count()?)
        } else {
            node.optional("count", Node::count)?
        };
        Ok(Self { operands, test: Test::Length(count) })
    }

    /// Adds to `secrets` the texts that the suite expects of a field that is secret.
    pub fn judge(&self, object: &Object, is_negated: bool, secrets: &mut BTreeSet<Str>) -> Vec<Mismatch> {
        let found: Result<Vec<_>, _> = self.operands.iter().map(|operand| operand.fields(object.value())).collect();
        let fields: Vec<_> = match found {
            Ok(fields) => fields.into_iter().flatten().collect(),
            Err(Miss::Absent(_)) if is_negated && matches!(self.test, Test::Exists) => return Vec::new(),
            Err(miss) => return vec![Mismatch::new(object.id(), miss.into_problem(), Evidence::None)],
        };
        let first_length = fields.first().and_then(|field| length(&field.value));
        let findings: Vec<_> = fields.iter().map(|field| self.test.of(&field.value, first_length)).collect();
        // Lengths that are only compared with each other are unequal as soon as one is.
        if is_negated
            && matches!(self.test, Test::Length(None))
            && findings.iter().any(|it| matches!(it, Finding::Fails(_)))
        {
            return Vec::new();
        }
        let mismatch = |(field, finding): (&Field, Finding)| {
            let (problem, evidence) = self.explain(field, finding, is_negated)?;
            if field.is_from_secret || field.value.origin().is_secret() {
                self.test.expected().walk(&mut |_, value| secrets.extend(value.as_string().cloned()));
            }
            Some(Mismatch::new(object.id(), problem, evidence).at(object, &field.path))
        };
        fields.iter().zip(findings).filter_map(mismatch).collect()
    }

    /// What to say of a field for which the assertion does not hold.
    fn explain(&self, field: &Field, finding: Finding, is_negated: bool) -> Option<(String, Evidence)> {
        let place = field.path.undotted();
        let found = |problem: &str| (format!("at {place} {problem}"), field.evidence());
        match finding {
            Finding::IsNot(wanted) => Some(found(&format!("is {}, not {wanted}", type_of(&field.value)))),
            Finding::Holds(how) => is_negated.then(|| found(&format!("{how}, and should not"))),
            Finding::Fails(_) | Finding::Differs(_) if is_negated => None,
            Finding::Fails(problem) => Some(found(&problem)),
            Finding::Differs(expected) => {
                let is_unordered = matches!(self.test, Test::Equal { is_unordered: true, .. });
                let holder = |value: &Value| {
                    let value = if is_unordered { sorted(value) } else { value.clone() };
                    field.holder.with_at(&field.path, value)
                };
                let mut fields = compare::fields(&holder(&expected), &holder(&field.value));
                fields.iter_mut().for_each(|change| change.is_secret |= field.is_from_secret);
                // To the diff, two strings that hold the same JSON are the same.
                Some(if fields.is_empty() {
                    found("is written otherwise")
                } else {
                    ("differs".into(), Evidence::Fields(fields))
                })
            }
        }
    }
}

impl Test {
    fn of(&self, field: &Value, first_length: Option<usize>) -> Finding {
        let holds_if =
            |holds: bool, how, otherwise: String| if holds { Finding::Holds(how) } else { Finding::Fails(otherwise) };
        match self {
            Self::Exists => Finding::Holds("has a value"),
            Self::Equal { value, is_unordered } => {
                let is_equal =
                    if *is_unordered { is_same(&sorted(value), &sorted(field)) } else { is_same(value, field) };
                if is_equal { Finding::Holds("has that value") } else { Finding::Differs(value.clone()) }
            }
            Self::Subset(content) => match field.as_map() {
                None => Finding::IsNot("a mapping"),
                Some(_) if has_entries(field, content) => Finding::Holds("has those entries"),
                Some(map) => Finding::Differs(map.with_all(content.entries().iter().cloned()).into()),
            },
            Self::Contains { content, count, is_partial } => {
                field.as_list().map_or(Finding::IsNot("a list"), |items| {
                    let is_match = |item: &&Value| match (content, item) {
                        (Value::Map(part), Value::Map(_)) if *is_partial => has_entries(item, part),
                        _ => is_same(item, content),
                    };
                    let found = items.iter().filter(is_match).count();
                    let problem = match count {
                        Some(count) => format!("has the item {}, not {count}", counted(found, "time")),
                        None => "lacks the item".into(),
                    };
                    holds_if(count.map_or(found > 0, |count| found == count), "has the item", problem)
                })
            }
            Self::Matches(regex) => field.as_string().map_or(Finding::IsNot("a string"), |text| {
                holds_if(regex.is_match(&text.to_str()), "matches the pattern", "does not match the pattern".into())
            }),
            Self::Length(count) => length(field).map_or(Finding::IsNot("a list"), |found| {
                let wanted = count.or(first_length).unwrap_or_default();
                holds_if(found == wanted, "has that length", format!("has {}, not {wanted}", counted(found, "item")))
            }),
            Self::Type(wanted) => {
                holds_if(type_of(field) == *wanted, "has that type", format!("is {}, not {wanted}", type_of(field)))
            }
        }
    }

    fn expected(&self) -> Value {
        match self {
            Self::Equal { value, .. } | Self::Contains { content: value, .. } => value.clone(),
            Self::Subset(content) => content.clone().into(),
            _ => Value::Nil,
        }
    }
}

/// Only the top level is partial: each entry that is named must be equal as a whole. A null stands for no entry too.
fn has_entries(mapping: &Value, wanted: &Map) -> bool {
    wanted.entries().iter().all(|(key, value)| is_same(mapping.get(key).unwrap_or(&Value::Nil), value))
}

fn length(value: &Value) -> Option<usize> {
    value.as_list().map(|items| items.len()).or_else(|| value.as_map().map(Map::len))
}

fn type_of(value: &Value) -> &'static str {
    match value {
        Value::Float(_) => "a fraction",
        _ if value.as_i64().is_some() => "an integer",
        _ => value.described(),
    }
}
