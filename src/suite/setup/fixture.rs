//! The cluster of a case: `snapshot`, and the edits `apply`, `patch` and `delete`.

use std::path::PathBuf;
use std::sync::Arc;

use super::matrix::Bindings;
use crate::cluster::Object;
use crate::input::{Contents, Strictness};
use crate::path;
use crate::suite::node::{Node, Read};
use crate::suite::selector::{OBJECT_KEYS, Selector};
use crate::value::Value;

/// Far above any real cluster, and below what would fill memory.
const MAX_REPEATED: usize = 200_000;

/// An item of `snapshot` or of `apply`.
#[derive(Clone)]
pub enum Fixture {
    File(PathBuf),
    Objects(Arc<[Arc<Object>]>),
}

/// Changes to the cluster, which are made in the order of these fields.
#[derive(Clone, Default)]
pub struct Edits {
    pub apply: Vec<Fixture>,
    pub patch: Vec<Patch>,
    pub delete: Vec<Target>,
}

/// The objects that an edit is for.
#[derive(Clone)]
pub struct Target {
    pub selector: Selector,
    pub node: Node,
}

#[derive(Clone)]
pub struct Patch {
    pub target: Target,
    /// A JSON merge patch.
    pub merge: Value,
}

impl Fixture {
    pub fn read(node: &Node) -> Read<Self> {
        let objects = match (node.value(), node.get("repeat")) {
            (Value::Str(_), _) => return node.existing_file().map(Self::File),
            (_, Some(repeat)) => node.allow(&[&["repeat"]]).and_then(|()| repeated(&repeat))?,
            (Value::Map(_), None) => objects(node)?,
            _ => return Err(node.mistyped("a path, an object or a `repeat`")),
        };
        Ok(Self::Objects(objects.into()))
    }

    pub fn inline_objects(&self) -> &[Arc<Object>] {
        if let Self::Objects(objects) = self { objects } else { &[] }
    }

    pub const fn file(&self) -> Option<&PathBuf> {
        if let Self::File(path) = self { Some(path) } else { None }
    }
}

fn objects(node: &Node) -> Read<Vec<Arc<Object>>> {
    let mut contents = Contents::default();
    contents.add(node.value(), &node.place(), Strictness::Named);
    contents.errors.into_iter().next().map_or(Ok(contents.objects), Err)
}

fn repeated(repeat: &Node) -> Read<Vec<Arc<Object>>> {
    repeat.allow(&[&["count", "objects"]])?;
    let (count, patterns) = (repeat.required("count")?, repeat.required("objects")?.items());
    if count.count()?.saturating_mul(patterns.len().max(1)) > MAX_REPEATED {
        return Err(count.error(format!("a `repeat` makes {MAX_REPEATED} objects at most")));
    }
    let mut all = Vec::new();
    for index in (0_i64..).take(count.count()?) {
        for pattern in &patterns {
            all.extend(objects(&pattern.with_value(numbered(pattern.value(), index)))?);
        }
    }
    Ok(all)
}

/// Names, labels and annotations are always strings, so in `metadata` a lone `${i}` is one too.
fn numbered(pattern: &Value, index: i64) -> Value {
    let fill = |part: &Value, index: Value| Bindings::default().with("i", &index).fill(part);
    fill(pattern, index.into()).with_at(&path!["metadata"], fill(&pattern["metadata"], index.to_string().into()))
}

impl Edits {
    pub const KEYS: &[&str] = &["apply", "patch", "delete"];

    /// Replaces each kind of edit that `node` has.
    pub fn overlay(&mut self, node: &Node) -> Read<()> {
        if node.get("apply").is_some() {
            self.apply = node.each("apply", Fixture::read)?;
        }
        if node.get("patch").is_some() {
            self.patch = node.each("patch", Patch::read)?;
        }
        if node.get("delete").is_some() {
            self.delete = node.each("delete", |item| Target::read(item, &[]))?;
        }
        Ok(())
    }

    pub const fn is_empty(&self) -> bool {
        self.apply.is_empty() && self.patch.is_empty() && self.delete.is_empty()
    }
}

impl Target {
    fn read(node: &Node, other_keys: &[&str]) -> Read<Self> {
        node.allow(&[OBJECT_KEYS, other_keys])?;
        node.required("kind")?;
        Ok(Self { selector: Selector::read_keys(node)?, node: node.clone() })
    }
}

impl Patch {
    fn read(node: &Node) -> Read<Self> {
        Ok(Self { target: Target::read(node, &["merge"])?, merge: node.required("merge")?.mapping()?.into() })
    }
}
