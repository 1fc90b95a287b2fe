//! From a tree of nodes to the value that Kubernetes gets: tags, aliases, merges, and keys turned into strings.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use base64::Engine;
use base64::engine::{GeneralPurpose, GeneralPurposeConfig};
use rustc_hash::FxHashMap;

use super::Options;
use super::libyaml::{Scalar, Style};
use super::tree::{NodeId, NodeKind, Tree};
use crate::json;
use crate::limits::{Exceeded, Limit};
use crate::source::Span;
use crate::value::{Map, Native, Str, Value};
use crate::yaml::scalar::resolve::{self, Typed};
use crate::yaml::{Error, ErrorKind};

pub fn decode(tree: &Tree, document: &Span, options: &Options) -> Result<Value, Error> {
    if tree.nodes.is_empty() {
        return Ok(Value::Nil);
    }
    // Go counts the document as a node.
    let mut decoder = Decoder {
        tree,
        document,
        options,
        anchored: FxHashMap::default(),
        nodes: 1,
        aliased: 0,
        has_deferred_errors: false,
    };
    let value = decoder.node(0, 0)?;
    if decoder.has_deferred_errors
        && let Some(error) = first_deferred_error(&value)
    {
        return Err(error);
    }
    Ok(value)
}

/// The meaning of a scalar, once its tag and style are considered.
pub enum Resolved<'a> {
    Text(Cow<'a, str>),
    Typed(Typed),
}

pub fn resolve(scalar: &Scalar) -> Result<Resolved<'_>, ErrorKind> {
    let text = Resolved::Text(Cow::Borrowed(&scalar.text));
    let typed = || Typed::of(scalar.text.as_bytes());
    let Some(tag) = &scalar.tag else {
        return Ok(typed().filter(|_| scalar.style == Style::Plain).map_or(text, Resolved::Typed));
    };
    match (tag.strip_prefix("tag:yaml.org,2002:").unwrap_or_default(), typed()) {
        ("binary", _) => binary(&scalar.text).map(|decoded| Resolved::Text(decoded.into())),
        ("timestamp", _) if resolve::is_timestamp(&scalar.text) => Ok(text),
        ("float", Some(Typed::Int(number))) => Ok(Resolved::Typed(Typed::Float(number as f64))),
        (wanted, Some(typed)) if wanted == typed.tag() => Ok(Resolved::Typed(typed)),
        (wanted @ ("null" | "bool" | "int" | "float" | "timestamp"), typed) => {
            let found = typed.map_or("str", Typed::tag);
            Err(ErrorKind::WrongTag { found, text: scalar.text.as_str().into(), wanted: wanted.into() })
        }
        _ => Ok(text),
    }
}

fn binary(encoded: &str) -> Result<String, ErrorKind> {
    let lenient = GeneralPurposeConfig::new().with_decode_allow_trailing_bits(true);
    let bytes = GeneralPurpose::new(&base64::alphabet::STANDARD, lenient).decode(encoded.replace(['\r', '\n'], ""));
    let bytes = bytes.map_err(|_| ErrorKind::InvalidBinary)?;
    // JSON gets one U+FFFD for each byte that is not UTF-8.
    let chunks = bytes.utf8_chunks().map(|chunk| chunk.valid().to_owned() + &"\u{FFFD}".repeat(chunk.invalid().len()));
    Ok(chunks.collect())
}

/// Stands in the value for something that JSON cannot hold. It fails only at the end, as a later key may replace it.
#[derive(Debug)]
struct DeferredError(Error);

impl Native for DeferredError {
    fn type_name(&self) -> Cow<'static, str> {
        "error".into()
    }
}

/// Go converts all keys before it writes any number.
fn first_deferred_error(value: &Value) -> Option<Error> {
    let mut errors = Vec::new();
    value.walk(&mut |_, part| errors.extend(part.as_native::<DeferredError>()));
    errors
        .into_iter()
        .map(|deferred| &deferred.0)
        .min_by_key(|error| matches!(error.kind, ErrorKind::NotFinite(_)))
        .cloned()
}

struct Decoder<'a> {
    tree: &'a Tree,
    document: &'a Span,
    options: &'a Options<'a>,
    /// Each finished node that has an anchor, and how many nodes it expands to.
    anchored: FxHashMap<NodeId, (Value, usize)>,
    /// Nodes so far, and how many of them came through aliases.
    nodes: usize,
    aliased: usize,
    has_deferred_errors: bool,
}

impl Decoder<'_> {
    fn error(&self, id: NodeId, kind: ErrorKind) -> Error {
        Error::new(self.document, self.tree.nodes[id].range.clone(), kind)
    }

    fn exceeded(&self, id: NodeId) -> impl Fn(Exceeded) -> Error {
        move |exceeded| self.error(id, ErrorKind::Exceeded(exceeded))
    }

    fn defer(&mut self, id: NodeId, kind: ErrorKind) -> Value {
        self.has_deferred_errors = true;
        Value::Native(Arc::new(DeferredError(self.error(id, kind))))
    }

    fn string(&self, text: &str, id: NodeId) -> Str {
        let base = self.document.range().start;
        let Range { start, end } = &self.tree.nodes[id].range;
        self.options.string(text.as_bytes(), base + start..base + end)
    }

    fn node(&mut self, id: NodeId, depth: usize) -> Result<Value, Error> {
        let node = &self.tree.nodes[id];
        let nodes_before = self.nodes;
        self.nodes += 1;
        let value = match &node.kind {
            NodeKind::Scalar(scalar) => self.scalar(id, scalar)?,
            NodeKind::Alias(target) => self.alias(id, *target, depth)?,
            NodeKind::Sequence(items) => self.sequence(items, depth + 1)?.into(),
            NodeKind::Mapping(children) => self.mapping(children, depth + 1)?.into(),
        };
        if node.has_anchor {
            self.anchored.insert(id, (value.clone(), self.nodes - nodes_before));
        }
        Ok(value)
    }

    fn scalar(&mut self, id: NodeId, scalar: &Scalar) -> Result<Value, Error> {
        Ok(match resolve(scalar).map_err(|kind| self.error(id, kind))? {
            Resolved::Text(text) => self.string(&text, id).into(),
            Resolved::Typed(typed) => {
                typed.to_value(self.options.numbers).unwrap_or_else(|float| self.defer(id, ErrorKind::NotFinite(float)))
            }
        })
    }

    fn alias(&mut self, id: NodeId, target: NodeId, depth: usize) -> Result<Value, Error> {
        let Some((value, size)) = self.anchored.get(&target).cloned() else {
            let alias = self.document.part(self.tree.nodes[id].range.clone());
            return Err(self.error(id, ErrorKind::RecursiveAnchor(alias.text().trim_start_matches('*').into())));
        };
        self.nodes += size;
        self.aliased += size;
        self.options.limits.check(Limit::Aliases, self.aliased).map_err(self.exceeded(id))?;
        self.options.limits.check(Limit::Depth, depth + value.depth()).map_err(self.exceeded(id))?;
        if is_excessive(self.aliased, self.nodes) {
            Err(self.error(id, ErrorKind::ExcessiveAliasing))
        } else {
            Ok(value)
        }
    }

    fn sequence(&mut self, items: &[NodeId], depth: usize) -> Result<Vec<Value>, Error> {
        items.iter().map(|&item| self.node(item, depth)).collect()
    }

    fn mapping(&mut self, children: &[NodeId], depth: usize) -> Result<Map, Error> {
        let mut entries = Vec::with_capacity(children.len() / 2);
        for &[key, value] in children.as_chunks().0 {
            if self.tree.is_merge_key(key) {
                // Unlike the YAML specification, Go lets a merge replace the keys written above it.
                let sources = self.merge_sources(value, depth)?;
                entries.extend(sources.iter().rev().flat_map(Value::entries).cloned());
            } else {
                entries.push(self.entry(key, value, depth)?);
            }
        }
        Ok(entries.into())
    }

    fn merge_sources(&mut self, value: NodeId, depth: usize) -> Result<Vec<Value>, Error> {
        let tree = self.tree;
        let is_mapping = |id: NodeId| matches!(tree.nodes[tree.target(id)].kind, NodeKind::Mapping(_));
        if let Some(&other) = tree.merged(&value).iter().find(|&&id| !is_mapping(id)) {
            return Err(self.error(other, ErrorKind::InvalidMerge));
        }
        Ok(match self.node(value, depth)? {
            Value::List(sources) => sources.to_vec(),
            source => vec![source],
        })
    }

    fn entry(&mut self, key: NodeId, value: NodeId, depth: usize) -> Result<(Str, Value), Error> {
        let decoded_key = self.node(key, depth)?;
        let NodeKind::Scalar(scalar) = &self.tree.nodes[self.tree.target(key)].kind else {
            return Err(self.error(key, ErrorKind::CollectionAsKey(go_syntax(&decoded_key))));
        };
        let value = self.node(value, depth)?;
        let typed = match (decoded_key, resolve(scalar)) {
            (Value::Str(name), _) => return Ok((name, value)),
            (_, Ok(Resolved::Typed(typed))) => typed,
            _ => Typed::Null,
        };
        if let Some(name) = typed.to_key() {
            return Ok((self.string(&name, key), value));
        }
        let number = if let Typed::Uint(number) = typed { Some(number) } else { None };
        let value = if value.is_nil() { "<nil>".into() } else { go_syntax(&value) };
        // Every real key is UTF-8, so none replaces this one.
        Ok((Str::new(b"\xFF"), self.defer(key, ErrorKind::UnsupportedKey { number, value })))
    }
}

/// Go's guard against alias bombs: the share that may come from aliases falls from 99% to 10% as a document grows.
fn is_excessive(aliased: usize, nodes: usize) -> bool {
    let growth = ((nodes as f64 - 400_000.0) / 3_600_000.0).clamp(0.0, 1.0);
    aliased > 100 && nodes > 1000 && aliased as f64 / nodes as f64 > 0.99 - 0.89 * growth
}

/// A value as `%#v` shows it in Go's messages.
fn go_syntax(value: &Value) -> String {
    match value {
        Value::Nil => "interface {}(nil)".into(),
        Value::List(list) => {
            format!("[]interface {{}}{{{}}}", list.iter().map(go_syntax).collect::<Vec<_>>().join(", "))
        }
        Value::Map(map) => {
            let entry = |(key, value): &(Str, Value)| format!("{}:{}", go_syntax(&key.into()), go_syntax(value));
            let entries: Vec<_> = map.entries().iter().map(entry).collect();
            format!("map[interface {{}}]interface {{}}{{{}}}", entries.join(", "))
        }
        scalar => json::to_string(scalar),
    }
}

#[cfg(test)]
mod tests {
    use crate::limits::{Limit, Limits};
    use crate::source::Source;
    use crate::yaml::{Error, Options, read};

    fn error_of(text: &str, limits: Limits) -> Error {
        read(&Source::file("f", text).whole(), &Options { limits, ..Options::default() }).unwrap_err()
    }

    #[test]
    fn an_alias_bomb_is_refused_as_go_refuses_it() {
        let levels = (1..30).map(|n| format!("a{n}: &a{n} [{}]\n", format!("*a{},", n - 1).repeat(9)));
        let error = error_of(&format!("a0: &a0 x\n{}", levels.collect::<String>()), Limits::default());
        assert_eq!(error.to_string(), "yaml: document contains excessive aliasing");
    }

    #[test]
    fn limits_hold_for_aliases_and_for_nesting_of_every_kind() {
        let limits = Limits::default().with(Limit::Depth, 3).with(Limit::Aliases, 4);
        for (text, limit) in [
            ("a: &a [1, 2]\nb: [*a, *a]", Limit::Aliases),
            ("a: &a [[1]]\nb: [*a]", Limit::Depth),
            ("- - - - 1", Limit::Depth),
            ("a:\n b:\n  c:\n   d: 1", Limit::Depth),
            (&"[".repeat(1_000_000), Limit::Depth),
        ] {
            assert_eq!(error_of(text, limits).exceeded(), Some(limits.exceeded(limit)));
        }
    }
}
