//! The checks of a field. They have helm-unittest's names; `docs/testing.md` says where they are stricter.

use std::collections::BTreeSet;

use super::operand::{FoundField, Miss, Operand};
use super::pattern;
use crate::cluster::Object;
use crate::compare;
use crate::sprig::regex::Regex;
use crate::suite::equality::{is_same, sorted};
use crate::suite::failure::{Evidence, Mismatch};
use crate::suite::node::{Node, Read};
use crate::text::counted;
use crate::value::{Map, Str, Value};

pub(super) struct FieldCheck {
    /// Only `lengthEqual` can have more than one.
    operands: Vec<Operand>,
    test: FieldTest,
}

enum FieldTest {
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
enum FieldVerdict {
    Holds(&'static str),
    Fails(String),
    /// It fails, and would hold if the field were this.
    Differs(Value),
    /// The field has a type that the test is not for, which no `not` makes right.
    IsNot(&'static str),
}

impl FieldCheck {
    fn new(node: &Node, keys: &[&str], test: impl FnOnce() -> Read<FieldTest>) -> Read<Self> {
        Ok(Self { operands: vec![Operand::read(node, keys)?], test: test()? })
    }

    pub fn equal(node: &Node) -> Read<Self> {
        Self::new(node, &["value", "unordered"], || {
            Ok(FieldTest::Equal {
                value: node.required("value")?.value().clone(),
                is_unordered: node.flag("unordered")?,
            })
        })
    }

    pub fn contains(node: &Node) -> Read<Self> {
        Self::new(node, &["content", "count", "any"], || {
            let content = node.required("content")?.value().clone();
            Ok(FieldTest::Contains {
                content,
                count: node.optional("count", Node::count)?,
                is_partial: node.flag("any")?,
            })
        })
    }

    pub fn is_subset(node: &Node) -> Read<Self> {
        Self::new(node, &["content"], || {
            let content = node.required("content")?;
            let entries = Some(content.mapping()?).filter(|entries| !entries.is_empty());
            entries.map(FieldTest::Subset).ok_or_else(|| content.error("an empty `content` is a subset of anything"))
        })
    }

    pub fn exists(node: &Node) -> Read<Self> {
        Self::new(node, &[], || Ok(FieldTest::Exists))
    }

    pub fn match_regex(node: &Node) -> Read<Self> {
        Self::new(node, &["pattern"], || pattern::read(&node.required("pattern")?).map(FieldTest::Matches))
    }

    pub fn is_type(node: &Node) -> Read<Self> {
        Self::new(node, &["type"], || match node.required("type")? {
            unquoted if unquoted.value().is_nil() => Ok(FieldTest::Type("null")),
            name => name.one_of(&TYPES).map(FieldTest::Type),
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
        Ok(Self { operands, test: FieldTest::Length(count) })
    }

    /// Adds to `secrets` the texts that the suite expects of a field that is secret.
    pub fn judge(&self, object: &Object, is_negated: bool, secrets: &mut BTreeSet<Str>) -> Vec<Mismatch> {
        let found: Result<Vec<_>, _> = self.operands.iter().map(|operand| operand.fields(object.value())).collect();
        let fields: Vec<_> = match found {
            Ok(fields) => fields.into_iter().flatten().collect(),
            Err(Miss::Absent(_)) if is_negated && matches!(self.test, FieldTest::Exists) => return Vec::new(),
            Err(miss) => return vec![Mismatch::new(object.id(), miss.into_problem(), Evidence::None)],
        };
        let first_length = fields.first().and_then(|field| length(&field.value));
        let verdicts: Vec<_> = fields.iter().map(|field| self.test.of(&field.value, first_length)).collect();
        // Lengths that are only compared with each other are unequal as soon as one is.
        if is_negated
            && matches!(self.test, FieldTest::Length(None))
            && verdicts.iter().any(|it| matches!(it, FieldVerdict::Fails(_)))
        {
            return Vec::new();
        }
        let mismatch = |(field, verdict): (&FoundField, FieldVerdict)| {
            let (problem, evidence) = self.explain(field, verdict, is_negated)?;
            if field.is_from_secret || field.value.origin().is_secret() {
                self.test.expected().walk(&mut |_, value| secrets.extend(value.as_string().cloned()));
            }
            Some(Mismatch::new(object.id(), problem, evidence).at(object, &field.path))
        };
        fields.iter().zip(verdicts).filter_map(mismatch).collect()
    }

    /// What to say of a field for which the assertion does not hold.
    fn explain(&self, field: &FoundField, verdict: FieldVerdict, is_negated: bool) -> Option<(String, Evidence)> {
        let place = field.path.undotted();
        let found = |problem: &str| (format!("at {place} {problem}"), field.evidence());
        match verdict {
            FieldVerdict::IsNot(wanted) => Some(found(&format!("is {}, not {wanted}", type_of(&field.value)))),
            FieldVerdict::Holds(how) => is_negated.then(|| found(&format!("{how}, and should not"))),
            FieldVerdict::Fails(_) | FieldVerdict::Differs(_) if is_negated => None,
            FieldVerdict::Fails(problem) => Some(found(&problem)),
            FieldVerdict::Differs(expected) => {
                let is_unordered = matches!(self.test, FieldTest::Equal { is_unordered: true, .. });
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

impl FieldTest {
    fn of(&self, field: &Value, first_length: Option<usize>) -> FieldVerdict {
        let holds_if = |holds: bool, how, otherwise: String| {
            if holds { FieldVerdict::Holds(how) } else { FieldVerdict::Fails(otherwise) }
        };
        match self {
            Self::Exists => FieldVerdict::Holds("has a value"),
            Self::Equal { value, is_unordered } => {
                let is_equal =
                    if *is_unordered { is_same(&sorted(value), &sorted(field)) } else { is_same(value, field) };
                if is_equal { FieldVerdict::Holds("has that value") } else { FieldVerdict::Differs(value.clone()) }
            }
            Self::Subset(content) => match field.as_map() {
                None => FieldVerdict::IsNot("a mapping"),
                Some(_) if has_entries(field, content) => FieldVerdict::Holds("has those entries"),
                Some(map) => FieldVerdict::Differs(map.with_all(content.entries().iter().cloned()).into()),
            },
            Self::Contains { content, count, is_partial } => {
                field.as_list().map_or(FieldVerdict::IsNot("a list"), |items| {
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
            Self::Matches(regex) => field.as_string().map_or(FieldVerdict::IsNot("a string"), |text| {
                holds_if(regex.is_match(&text.to_str()), "matches the pattern", "does not match the pattern".into())
            }),
            Self::Length(count) => length(field).map_or(FieldVerdict::IsNot("a list"), |found| {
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
