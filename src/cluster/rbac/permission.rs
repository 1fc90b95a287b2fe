//! One thing that an account may do, and the rules that allow it.

use std::fmt;

use crate::value::{Str, Value};

/// Ordered from worst to best: the best of several grants is their `max`, and the worst of several needs their `min`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Answer {
    No,
    /// Not by what can be seen, but a role that cannot be seen applies.
    Unknown,
    Yes,
}

/// A `*` in it stands for itself: only a rule with a `*` there covers it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Permission {
    Resource {
        verb: Str,
        group: Str,
        /// A plural, with any subresource: `pods/log`.
        resource: Str,
        /// `None` for every object.
        name: Option<Str>,
    },
    Url {
        verb: Str,
        path: Str,
    },
}

impl Permission {
    pub fn on_object(verb: &str, group: &str, resource: &str, name: &str) -> Self {
        Self::Resource { verb: verb.into(), group: group.into(), resource: resource.into(), name: Some(name.into()) }
    }
}

/// As `kubectl auth can-i` takes it: `get deployments.apps/web`.
impl fmt::Display for Permission {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Url { verb, path } => write!(f, "{verb} {path}"),
            Self::Resource { verb, group, resource, name } => {
                write!(f, "{verb} {resource}{}{group}", if group.is_empty() { "" } else { "." })?;
                name.iter().try_for_each(|name| write!(f, "/{name}"))
            }
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PolicyRule {
    verbs: Vec<Str>,
    groups: Vec<Str>,
    resources: Vec<Str>,
    names: Vec<Str>,
    urls: Vec<Str>,
}

impl PolicyRule {
    pub fn new(group: &str, resources: &[&str], verbs: &[&str]) -> Self {
        let strings = |items: &[&str]| items.iter().copied().map(Str::from).collect();
        Self { verbs: strings(verbs), groups: vec![group.into()], resources: strings(resources), ..Self::default() }
    }

    /// The rules of `cluster-admin`.
    pub fn everything() -> Vec<Self> {
        let any = || vec![Str::from("*")];
        vec![Self::new("*", &["*"], &["*"]), Self { verbs: any(), urls: any(), ..Self::default() }]
    }

    /// The server reads a null item as an empty string.
    pub fn parse(rule: &Value) -> Self {
        let strings =
            |key: &str| rule[key].items().iter().map(|item| item.as_string().cloned().unwrap_or_default()).collect();
        let [verbs, groups, resources, names, urls] =
            ["verbs", "apiGroups", "resources", "resourceNames", "nonResourceURLs"].map(strings);
        Self { verbs, groups, resources, names, urls }
    }

    pub fn covers(&self, permission: &Permission) -> bool {
        let lists = |items: &[Str], wanted: &Str| items.iter().any(|item| item == wanted || *item == "*");
        match permission {
            Permission::Resource { verb, group, resource, name } => {
                lists(&self.verbs, verb)
                    && lists(&self.groups, group)
                    && (lists(&self.resources, resource) || self.covers_subresource(resource))
                    && (self.names.is_empty() || name.as_ref().is_some_and(|name| self.names.contains(name)))
            }
            Permission::Url { verb, path } => {
                let covers =
                    |url: &Str| url == path || url.strip_suffix(b"*").is_some_and(|start| path.starts_with(start));
                lists(&self.verbs, verb) && self.urls.iter().any(covers)
            }
        }
    }

    /// `*/scale` covers that subresource of every resource.
    fn covers_subresource(&self, resource: &[u8]) -> bool {
        let subresource = resource.splitn(2, |byte| *byte == b'/').nth(1);
        subresource.is_some() && self.resources.iter().any(|own| own.strip_prefix(b"*/") == subresource)
    }

    /// Each single thing that it allows.
    pub fn permissions(&self) -> impl Iterator<Item = Permission> {
        let names = || self.names.iter().cloned().map(Some).chain(self.names.is_empty().then_some(None));
        let resources =
            || self.groups.iter().flat_map(|group| self.resources.iter().map(move |resource| (group, resource)));
        self.verbs.iter().flat_map(move |verb| {
            let on_resources = resources().flat_map(move |(group, resource)| {
                names().map(|name| Permission::Resource {
                    verb: verb.clone(),
                    group: group.clone(),
                    resource: resource.clone(),
                    name,
                })
            });
            on_resources.chain(self.urls.iter().map(|path| Permission::Url { verb: verb.clone(), path: path.clone() }))
        })
    }
}
