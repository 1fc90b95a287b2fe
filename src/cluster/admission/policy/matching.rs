//! Which writes a policy or a binding applies to: its `matchConstraints` or `matchResources`.

use crate::cluster::{GroupKind, Kinds, NAMESPACE_NAME_LABEL, Object, Selector};
use crate::map;
use crate::value::{Str, Value};

/// What a write is matched by.
pub(super) struct Attributes<'a> {
    pub sent: &'a Object,
    /// As it would be stored.
    pub object: &'a Value,
    pub old: Option<&'a Object>,
    pub plural: Str,
    pub kinds: &'a Kinds,
}

impl Attributes<'_> {
    pub const fn operation(&self) -> &'static str {
        if self.old.is_some() { "UPDATE" } else { "CREATE" }
    }

    pub fn kind(&self) -> &GroupKind {
        &self.sent.id().kind
    }

    /// The `apiVersion` at which the rules of `resources` take the object, if they take it.
    pub fn matched_version(&self, resources: &Value) -> Option<String> {
        let is_exact = resources["matchPolicy"].as_str() == Some("Exact");
        let version_in = |rules: &Value| {
            let rules = || rules.items().iter().filter(|rule| self.is_named_by(rule));
            if rules().any(|rule| lists(&rule["apiVersions"], version(self.sent.api_version()).as_bytes())) {
                return Some(self.sent.api_version().to_owned());
            }
            let named = rules().flat_map(|rule| rule["apiVersions"].items()).filter_map(Value::as_str);
            let mut others = named.map(|version| format!("{}/{version}", self.kind().group));
            others.find(|other| !is_exact && self.kinds.serves(other, self.kind()) == Some(true))
        };
        match &resources["resourceRules"] {
            _ if version_in(&resources["excludeResourceRules"]).is_some() => None,
            rules if rules.items().is_empty() => Some(self.sent.api_version().into()),
            rules => version_in(rules),
        }
    }

    fn is_named_by(&self, rule: &Value) -> bool {
        let names = rule["resourceNames"].items();
        let is_in_scope = match rule["scope"].as_str() {
            Some("Cluster") => self.sent.namespace().is_empty(),
            Some("Namespaced") => !self.sent.namespace().is_empty(),
            _ => true,
        };
        names_resource(rule, self.kind(), &self.plural)
            && lists(&rule["operations"], self.operation().as_bytes())
            && (names.is_empty() || names.iter().any(|name| name.as_str() == Some(self.sent.name())))
            && is_in_scope
    }

    /// Either the new or the old object may have the labels.
    pub fn is_selected_by(&self, resources: &Value) -> bool {
        let Ok(selector) = Selector::parse(&resources["objectSelector"]) else { return false };
        selector.matches(&self.object["metadata"]["labels"])
            || self.old.is_some_and(|old| selector.matches(old.labels()))
    }

    /// Whether the `namespaceSelector` matches. `None` when that depends on a Namespace for which `labels` has none.
    pub fn is_in_selected_namespace(&self, resources: &Value, labels: impl Fn() -> Option<Value>) -> Option<bool> {
        let selector = Selector::parse(&resources["namespaceSelector"]).ok()?;
        if self.sent.is("", "Namespace") {
            Some(selector.matches(&self.object["metadata"]["labels"]))
        } else if self.sent.namespace().is_empty() {
            Some(true)
        } else if selector.keys().all(|key| *key == NAMESPACE_NAME_LABEL) {
            Some(selector.matches(&map! { NAMESPACE_NAME_LABEL => self.sent.namespace() }.into()))
        } else {
            Some(selector.matches(&labels()?))
        }
    }
}

/// Whether a rule is about this kind, whatever else it asks for. `pods/*` takes in the Pod itself.
pub(super) fn names_resource(rule: &Value, kind: &GroupKind, plural: &Str) -> bool {
    let mut resources = rule["resources"].items().iter().filter_map(Value::as_str);
    lists(&rule["apiGroups"], &kind.group)
        && resources.any(|name| ["*", &plural.to_str()].contains(&name.strip_suffix("/*").unwrap_or(name)))
}

fn lists(list: &Value, wanted: &[u8]) -> bool {
    list.items().iter().filter_map(Value::as_string).any(|item| *item == "*" || item.as_bytes() == wanted)
}

/// The `v1` of `apps/v1`.
pub(super) fn version(api_version: &str) -> &str {
    api_version.rsplit('/').next().unwrap_or_default()
}
