//! A Kubernetes object, its identity, and where it was written.

use std::fmt;
use std::sync::{Arc, OnceLock};

use super::secrets;
use crate::json;
use crate::source::{Source, Span};
use crate::value::{FieldPath, Step, Str, Value};
use crate::yaml::{self, Located, Outline};

/// A kind, whatever its version. Two groups may use one kind name for different things.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GroupKind {
    pub group: Str,
    pub kind: Str,
}

impl GroupKind {
    pub fn new(group: &str, kind: &str) -> Self {
        Self { group: group.into(), kind: kind.into() }
    }

    /// From `apps/v1` or `v1`, and a kind.
    pub fn of(api_version: &str, kind: &str) -> Self {
        Self::new(api_version.split_once('/').map_or("", |(group, _)| group), kind)
    }

    pub fn namespace() -> Self {
        Self::new("", "Namespace")
    }

    pub fn crd() -> Self {
        Self::new("apiextensions.k8s.io", "CustomResourceDefinition")
    }

    pub fn is(&self, group: &str, kind: &str) -> bool {
        self.kind == kind && self.group == group
    }

    /// The identity of the object of this kind with that name. `namespace` is empty for a cluster-scoped one.
    pub fn named(&self, namespace: &str, name: &str) -> ObjectId {
        ObjectId { kind: self.clone(), namespace: namespace.into(), name: name.into() }
    }
}

/// What makes two objects the same object to an API server.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectId {
    pub kind: GroupKind,
    /// Empty for a cluster-scoped object.
    pub namespace: Str,
    pub name: Str,
}

impl ObjectId {
    /// `namespace/name`, or the name alone: what a LIST is sorted by.
    pub fn key(&self) -> Str {
        if self.namespace.is_empty() { self.name.clone() } else { [&*self.namespace, b"/", &self.name].concat().into() }
    }
}

/// `Tenant/acme`, or `ConfigMap ops/settings`.
impl fmt::Display for ObjectId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", self.kind.kind, if self.namespace.is_empty() { "/" } else { " " }, self.key())
    }
}

/// Where an object was written: a document, and the way to the object inside it.
#[derive(Clone, Debug)]
pub struct Place {
    document: Arc<Document>,
    path: Box<[Step]>,
}

struct Document {
    span: Span,
    /// Parsed again only when something in the document is reported.
    outline: OnceLock<Box<Outline>>,
}

impl fmt::Debug for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.span, f)
    }
}

impl Place {
    pub fn new(document: Span) -> Self {
        Self { document: Arc::new(Document { span: document, outline: OnceLock::new() }), path: Box::default() }
    }

    /// The place of something inside this one, such as an item of a List.
    #[must_use]
    pub fn inside(&self, path: &FieldPath) -> Self {
        Self { document: Arc::clone(&self.document), path: [&self.path, &path[..]].concat().into() }
    }

    pub fn document(&self) -> &Span {
        &self.document.span
    }

    fn parse(&self) -> Option<Value> {
        let document = self.document();
        let json = json::parse(document.text().as_bytes(), json::Numbers::Kubernetes).ok();
        json.or_else(|| yaml::read(document, &yaml::Options::default()).ok())?.at(&self.path).cloned()
    }

    pub fn outline(&self) -> &Outline {
        self.document.outline.get_or_init(|| Box::new(Outline::of(&self.document.span)))
    }

    pub fn locate(&self, path: &[Step]) -> Located {
        self.outline().locate(&[&self.path, path].concat())
    }

    /// What to point at for a field: its value where that is on one line, or else its key.
    /// For a field that is not there, that of its nearest parent.
    pub fn span_of(&self, path: &[Step]) -> Span {
        let Located { key, value, exact } = self.locate(path);
        let is_beside = |key: &Span| !value.text().is_empty() && key.line() == value.end().line;
        key.filter(|key| !(exact && is_beside(key))).unwrap_or_else(|| value.first_line())
    }
}

/// An object that never changes. Share it through an `Arc`.
#[derive(Clone, Debug)]
pub struct Object {
    /// Empty only in a [deferred](Self::deferred) object.
    value: OnceLock<Value>,
    id: ObjectId,
    api_version: Str,
    place: Option<Place>,
}

impl Object {
    /// Takes any value: what it lacks of an identity is empty. The data of a Secret is marked as secret.
    pub fn new(value: Value, place: Option<Place>) -> Self {
        let metadata = &value["metadata"];
        let id = ObjectId {
            kind: GroupKind::of(text(&value["apiVersion"]), text(&value["kind"])),
            namespace: identifier(&metadata["namespace"]),
            name: identifier(&metadata["name"]),
        };
        let api_version = value["apiVersion"].as_string().cloned().unwrap_or_default();
        let value = if id.kind.is("", "Secret") { secrets::marked(&value) } else { value };
        Self { value: value.into(), id, api_version, place }
    }

    /// Without its value, which is parsed again from `place` when it is needed. It must be no Secret, hold no
    /// placeholder and have no owner.
    #[must_use]
    pub fn deferred(self, place: Place) -> Self {
        Self { value: OnceLock::new(), place: Some(place), ..self }
    }

    /// Whether asking for its value would parse it.
    pub fn is_deferred(&self) -> bool {
        self.value.get().is_none()
    }

    /// Whether `word` may be in it. For a deferred object that is told from its text, which spares parsing it.
    pub fn may_mention(&self, word: &str) -> bool {
        self.place.as_ref().filter(|_| self.is_deferred()).is_none_or(|place| place.document().text().contains(word))
    }

    /// The same place with other contents.
    #[must_use]
    pub fn with_value(&self, value: Value) -> Self {
        Self::new(value, self.place.clone())
    }

    /// The same contents under the identity that the server gives a cluster-scoped object, namespace or not.
    #[must_use]
    pub fn cluster_scoped(mut self) -> Self {
        self.id.namespace = Str::EMPTY;
        self
    }

    #[inline]
    pub fn value(&self) -> &Value {
        self.value.get_or_init(|| self.place.as_ref().and_then(Place::parse).unwrap_or_default())
    }

    pub const fn id(&self) -> &ObjectId {
        &self.id
    }

    pub const fn place(&self) -> Option<&Place> {
        self.place.as_ref()
    }

    /// As [`Place::span_of`]. An object that was written nowhere is shown as YAML of its own.
    pub fn span_of(&self, path: &[Step]) -> Span {
        self.place_or_own().span_of(path)
    }

    pub fn locate(&self, path: &[Step]) -> Located {
        self.place_or_own().locate(path)
    }

    /// The place of something inside it.
    pub fn place_of(&self, path: &FieldPath) -> Place {
        self.place_or_own().inside(path)
    }

    fn place_or_own(&self) -> Place {
        let own = || Place::new(Source::file(format!("<{}>", self.id), yaml::to_string(self.value())).whole());
        self.place.clone().unwrap_or_else(own)
    }

    pub fn is(&self, group: &str, kind: &str) -> bool {
        self.id.kind.is(group, kind)
    }

    pub fn api_version(&self) -> &str {
        self.api_version.as_str().unwrap_or_default()
    }

    pub fn kind(&self) -> &str {
        self.id.kind.kind.as_str().unwrap_or_default()
    }

    pub fn name(&self) -> &str {
        self.id.name.as_str().unwrap_or_default()
    }

    /// Empty when it has none.
    pub fn namespace(&self) -> &str {
        self.id.namespace.as_str().unwrap_or_default()
    }

    pub fn metadata(&self) -> &Value {
        &self.value()["metadata"]
    }

    pub fn spec(&self) -> &Value {
        &self.value()["spec"]
    }

    /// A map, or nil.
    pub fn labels(&self) -> &Value {
        &self.metadata()["labels"]
    }

    pub fn label(&self, key: &str) -> Option<&str> {
        self.labels()[key].as_str()
    }

    pub fn annotation(&self, key: &str) -> Option<&str> {
        self.metadata()["annotations"][key].as_str()
    }

    pub fn is_terminating(&self) -> bool {
        !self.metadata()["deletionTimestamp"].is_nil()
    }
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// An unquoted `1234` is no valid name, but it is still what messages should call the object.
fn identifier(value: &Value) -> Str {
    match value {
        Value::Str(name) => name.clone(),
        Value::Nil | Value::List(_) | Value::Map(_) => Str::EMPTY,
        scalar => scalar.to_serde().to_string().into(),
    }
}
