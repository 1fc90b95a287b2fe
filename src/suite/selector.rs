//! Which objects an assertion or an edit is about.

use std::sync::Arc;

use super::node::{Node, Read};
use crate::cluster::{Object, ObjectId};
use crate::source::Diagnostic;
use crate::text::{matches_glob, nearest, some_of};

/// The keys that look at the object alone.
pub(super) const OBJECT_KEYS: &[&str] = &["apiVersion", "kind", "namespace", "name", "labels"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scope {
    Rendered,
    Installed,
    Status,
}

/// An object that can be selected.
#[derive(Clone)]
pub(super) struct Selectable {
    pub object: Arc<Object>,
    /// The instance that rendered it or whose status it is.
    pub instance: Option<ObjectId>,
}

/// The default selects everything in the default scope.
#[derive(Clone, Debug, Default)]
pub(super) struct Selector {
    pub scope: Option<Scope>,
    /// A glob for each of these that is given.
    globs: Vec<(Attribute, String)>,
    labels: Vec<(String, String)>,
    instance: Option<String>,
}

/// Instances, by globs for their name and namespace.
#[derive(Clone)]
pub(super) struct InstanceGlobs {
    pub name: String,
    namespace: Option<String>,
}

impl InstanceGlobs {
    pub const KEYS: &[&str] = &["name", "namespace"];

    /// `other_keys` are those that `node` may have besides.
    pub fn read(node: &Node, other_keys: &[&str]) -> Read<Self> {
        node.allow(&[Self::KEYS, other_keys])?;
        Ok(Self { name: node.required("name")?.text()?, namespace: node.optional("namespace", Node::text)? })
    }

    pub fn matches(&self, instance: &ObjectId) -> bool {
        matches_glob(&self.name, &instance.name.to_str())
            && self.namespace.as_ref().is_none_or(|glob| matches_glob(glob, &instance.namespace.to_str()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Attribute {
    ApiVersion,
    Kind,
    Namespace,
    Name,
}

impl Attribute {
    const KEYED: [(&str, Self); 4] =
        [("apiVersion", Self::ApiVersion), ("kind", Self::Kind), ("namespace", Self::Namespace), ("name", Self::Name)];

    fn of(self, object: &Object) -> &str {
        match self {
            Self::ApiVersion => object.api_version(),
            Self::Kind => object.kind(),
            Self::Namespace => object.namespace(),
            Self::Name => object.name(),
        }
    }
}

impl Scope {
    const NAMED: [(&str, Self); 3] =
        [("rendered", Self::Rendered), ("installed", Self::Installed), ("status", Self::Status)];

    pub fn name(self) -> &'static str {
        Self::NAMED.into_iter().find(|(_, scope)| *scope == self).map_or("", |(name, _)| name)
    }

    pub fn all() -> [Self; 3] {
        Self::NAMED.map(|(_, scope)| scope)
    }
}

impl Selector {
    pub fn read(node: &Node) -> Read<Self> {
        node.allow(&[OBJECT_KEYS, &["instance", "scope"]])?;
        Self::read_keys(node)
    }

    /// Takes the keys of a selector that `node` has, and passes over its others.
    pub fn read_keys(node: &Node) -> Read<Self> {
        let mut selector = Self {
            scope: node.optional("scope", |scope| scope.one_of(&Scope::NAMED))?,
            instance: node.optional("instance", Node::text)?,
            ..Self::default()
        };
        for (key, attribute) in Attribute::KEYED {
            selector.globs.extend(node.optional(key, Node::text)?.map(|glob| (attribute, glob)));
        }
        for (key, value) in node.optional("labels", Node::entries)?.unwrap_or_default() {
            selector.labels.push((key, value.text()?));
        }
        match node.get("instance").filter(|_| selector.scope == Some(Scope::Installed)) {
            Some(instance) => Err(instance.error("no instance renders what is installed").help("select it by `name`")),
            None => Ok(selector),
        }
    }

    pub fn matches(&self, selectable: &Selectable) -> bool {
        self.matches_object(&selectable.object) && self.matches_instance(selectable)
    }

    pub fn matches_object(&self, object: &Object) -> bool {
        self.globs.iter().all(|(attribute, glob)| matches_glob(glob, attribute.of(object)))
            && self.labels.iter().all(|(key, value)| object.label(key) == Some(value))
    }

    /// An instance goes by its name, or by `namespace/name`.
    pub fn matches_instance(&self, selectable: &Selectable) -> bool {
        self.instance.as_ref().is_none_or(|glob| {
            let name = |id: &ObjectId| if glob.contains('/') { id.key() } else { id.name.clone() };
            selectable.instance.as_ref().is_some_and(|id| matches_glob(glob, &name(id).to_str()))
        })
    }

    /// Adds to `error` what there is instead, when it matches none of `candidates`.
    pub fn explain_no_match(&self, error: Diagnostic, candidates: &[Selectable]) -> Diagnostic {
        let mut left: Vec<_> = candidates.iter().map(|selectable| selectable.object.as_ref()).collect();
        let mut near = None;
        for (attribute, glob) in &self.globs {
            let (matching, others): (Vec<_>, _) =
                left.into_iter().partition(|object| matches_glob(glob, attribute.of(object)));
            let rules_out_all = matching.is_empty();
            left = if rules_out_all { others } else { matching };
            if rules_out_all {
                near = nearest(glob, left.iter().map(|object| attribute.of(object))).map(str::to_owned);
                break;
            }
        }
        let instances =
            || candidates.iter().filter_map(|selectable| Some(selectable.instance.as_ref()?.name.to_string()));
        let is_unknown = |_: &&String| !candidates.iter().any(|selectable| self.matches_instance(selectable));
        let near = near.or_else(|| nearest(self.instance.as_ref().filter(is_unknown)?, instances()));
        match some_of(left.iter().map(|object| object.id()), 6) {
            none if none.is_empty() => error.note("there is no object at all"),
            some => error.note(format!("there is {some}")).suggest(near),
        }
    }
}
