//! From the objects that are needed to the fewest runs of `kubectl get` that bring them.

use std::collections::{BTreeMap, BTreeSet};

use crate::cluster::{GroupKind, Kinds};
use crate::operator::Query;
use crate::value::Str;

/// Past this many namespaces, one LIST of them all is quicker than a run of kubectl for each.
const MAX_NAMESPACES: usize = 20;

/// So many names fit on any command line.
const NAMES_AT_ONCE: usize = 100;

/// Why something is fetched, which decides what a failure to fetch it means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Purpose {
    /// An instance's parameter asks for it.
    Parameter,
    /// The operator reads or owns it.
    Operator,
    Discovery,
    Schemas,
    Installed,
    Grants,
    Policies,
}

impl Purpose {
    /// What goes unchecked without it. `None` where the snapshot would be wrong.
    pub const fn loss(self) -> Option<&'static str> {
        match self {
            Self::Parameter | Self::Operator => None,
            Self::Discovery => Some("a kind that the cluster does not serve may go unnoticed"),
            Self::Schemas => Some("objects of those kinds are not validated, unless `--schemas` has their CRDs"),
            Self::Installed => Some("`diff --live` cannot compare what the input installs with what is there"),
            Self::Grants => Some("the operator's permissions are judged by the input alone"),
            Self::Policies => Some("a write that an admission policy denies may go unnoticed"),
        }
    }
}

/// One `kubectl get`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Fetch {
    pub resource: String,
    pub is_namespaced: bool,
    /// Empty for all namespaces.
    pub namespace: String,
    /// Empty for all objects.
    pub names: Vec<String>,
    /// A label that the objects must have.
    pub label: Option<&'static str>,
    pub purpose: Purpose,
}

/// Of one kind: by namespace, the names that are wanted there, or `None` for all of them.
type Selection<'a> = BTreeMap<&'a Str, Option<BTreeSet<&'a Str>>>;

impl Fetch {
    /// Every object of a kind, in this version.
    pub fn list(api_version: &str, kind: &GroupKind, kinds: &Kinds, purpose: Purpose) -> Self {
        // kubectl takes a kind in place of a plural that we could only guess.
        let name = if kinds.is_plural_guessed(kind) { kind.kind.clone() } else { kinds.plural(kind) };
        let resource = api_version
            .split_once('/')
            .map_or_else(|| name.to_string(), |(group, version)| format!("{name}.{version}.{group}"));
        let is_namespaced = kinds.is_namespaced(kind);
        Self { resource, is_namespaced, namespace: String::new(), names: Vec::new(), label: None, purpose }
    }

    pub fn answering<'a>(queries: impl IntoIterator<Item = &'a Query>, kinds: &Kinds, purpose: Purpose) -> Vec<Self> {
        let mut by_kind: BTreeMap<_, Selection> = BTreeMap::new();
        for Query { kind, api_version, namespace, name } in queries {
            let selection = by_kind.entry((kind, api_version)).or_default();
            match (selection.entry(namespace).or_insert_with(|| Some(BTreeSet::new())), name) {
                (Some(names), Some(name)) => drop(names.insert(name)),
                (names, _) => *names = None,
            }
        }
        let mut fetches = Vec::new();
        for ((kind, api_version), selection) in by_kind {
            let all = Self::list(&api_version.to_str(), kind, kinds, purpose);
            // No Secret is fetched that is not read.
            if selection.len() > MAX_NAMESPACES && !kind.is("", "Secret") {
                fetches.push(all);
                continue;
            }
            for (namespace, names) in selection {
                let there = Self { namespace: namespace.to_string(), ..all.clone() };
                match names {
                    Some(names) => fetches.extend(there.by_name(&names)),
                    None => fetches.push(there),
                }
            }
        }
        fetches
    }

    fn by_name(&self, names: &BTreeSet<&Str>) -> Vec<Self> {
        let names: Vec<_> = names.iter().filter(|name| !name.is_empty()).map(ToString::to_string).collect();
        names.chunks(NAMES_AT_ONCE).map(|names| Self { names: names.to_vec(), ..self.clone() }).collect()
    }

    const fn is_whole(&self) -> bool {
        self.namespace.is_empty() && self.names.is_empty() && self.label.is_none()
    }

    /// Leaves out each fetch that another one covers, unless only the other may fail.
    pub fn without_repeats(mut fetches: Vec<Self>) -> Vec<Self> {
        fetches.sort_by_key(|fetch| fetch.purpose);
        let is_certain = |fetch: &&Self| fetch.is_whole() && fetch.purpose.loss().is_none();
        let wholes: BTreeSet<_> = fetches.iter().filter(is_certain).map(|fetch| fetch.resource.clone()).collect();
        let mut seen = BTreeSet::new();
        fetches.retain(|fetch| {
            let is_covered = !fetch.is_whole() && wholes.contains(&fetch.resource);
            !is_covered && seen.insert(fetch.arguments(""))
        });
        fetches
    }

    /// What follows `kubectl get`.
    pub fn arguments(&self, format: &str) -> Vec<String> {
        let mut flags = match (self.namespace.as_str(), self.is_namespaced && self.names.is_empty()) {
            ("", true) => vec!["-A"],
            ("", false) => vec![],
            (namespace, _) => vec!["-n", namespace],
        };
        if let Some(label) = self.label {
            flags.extend(["-l", label]);
        }
        if !self.names.is_empty() {
            flags.push("--ignore-not-found");
        }
        flags.extend(["--show-managed-fields", "-o", format]);
        let operands: Vec<_> = std::iter::once(&self.resource).chain(&self.names).map(String::as_str).collect();
        // A name from a template must never be taken for a flag.
        let words = if operands.iter().any(|word| word.starts_with('-')) {
            [flags, vec!["--"], operands].concat()
        } else {
            [operands, flags].concat()
        };
        words.into_iter().map(String::from).collect()
    }
}
