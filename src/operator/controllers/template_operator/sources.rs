//! `valueFrom`: reading a parameter from the cluster.

use std::sync::Arc;

use crate::cluster::{GroupKind, Object, Selector, secrets};
use crate::jsonpath::{JsonPath, MissingKeys};
use crate::map;
use crate::operator::controllers::text;
use crate::operator::engine::Reader;
use crate::operator::{Query, ReadFault, Reconciliation, Release};
use crate::value::{FieldPath, List, Value};

/// `at` is the place of `value_from` in the instance.
pub(super) fn read(
    value_from: &Value,
    at: &FieldPath,
    reconciliation: &Reconciliation,
    cluster: &mut Reader,
) -> Result<Value, ReadFault> {
    let mut source = Source { at, reconciliation, cluster };
    match (&value_from["secretKeyRef"], &value_from["configMapKeyRef"]) {
        (reference @ Value::Map(_), _) => {
            let encoded = source.key("Secret", reference)?;
            Ok(encoded.as_string().and_then(secrets::decoded).map_or(encoded, Value::Str))
        }
        (_, reference @ Value::Map(_)) => source.key("ConfigMap", reference),
        _ => source.field(&value_from["objectFieldRef"]),
    }
}

struct Source<'a, 'b> {
    at: &'a FieldPath,
    reconciliation: &'a Reconciliation,
    cluster: &'a mut Reader<'b>,
}

impl Source<'_, '_> {
    fn key(&mut self, kind: &str, reference: &Value) -> Result<Value, ReadFault> {
        let namespace = reference["namespace"].as_str().filter(|name| !name.is_empty());
        let namespace = namespace.unwrap_or_else(|| self.reconciliation.instance.namespace());
        let object = self.cluster.require(Query::get("v1", kind, namespace, text(&reference["name"])), self.at)?;
        let key = text(&reference["key"]);
        let value = object.value()["data"].get(key).cloned();
        value.ok_or_else(|| ReadFault::NoKey { object, key: key.into() })
    }

    fn field(&mut self, reference: &Value) -> Result<Value, ReadFault> {
        let (api_version, kind, name) =
            (text(&reference["apiVersion"]), text(&reference["kind"]), text(&reference["name"]));
        let is_namespaced =
            self.reconciliation.environment.server.kinds.is_namespaced(&GroupKind::of(api_version, kind));
        let namespace = if is_namespaced { text(&reference["namespace"]) } else { "" };
        let path = text(&reference["jsonPath"]);
        if !name.is_empty() {
            if is_namespaced && namespace.is_empty() {
                return Err(ReadFault::NoNamespace);
            }
            let query = Query::get(api_version, kind, namespace, name);
            let object = self.cluster.require(query.clone(), self.at)?;
            return match &matches(path, object.value())?[..] {
                [] => Err(ReadFault::NoMatch { query: query.into(), path: path.into(), searched: 1 }),
                [only] => Ok(only.clone()),
                several => Ok(several.to_vec().into()),
            };
        }
        let query = Query::list(api_version, kind, namespace);
        let items = match &reference["namespaceSelector"] {
            Value::Nil => self.cluster.read(query.clone(), self.at)?.items.clone(),
            _ if !is_namespaced => {
                return Err(ReadFault::BadSelector(format!(
                    "namespaceSelector cannot be used on the cluster-scoped kind {kind}"
                )));
            }
            selector => self.selected(&query, selector)?,
        };
        let searched = items.len();
        match &matches(path, &map! { "items" => items }.into())?[..] {
            [] => Err(ReadFault::NoMatch { query: query.into(), path: path.into(), searched }),
            [only @ Value::List(_)] => Ok(only.clone()),
            all => Ok(all.to_vec().into()),
        }
    }

    /// The objects of every Namespace that the selector matches.
    fn selected(&mut self, query: &Query, selector: &Value) -> Result<List, ReadFault> {
        let selector = Selector::parse(selector)
            .map_err(|error| ReadFault::BadSelector(format!("invalid namespaceSelector: {error}")))?;
        let namespaces = self.cluster.read(Query::list("v1", "Namespace", ""), self.at)?;
        let matched: Vec<_> =
            matching(&namespaces.objects, &selector, self.reconciliation.environment.options.release).collect();
        if matched.is_empty() {
            return Err(ReadFault::SelectorMatchedZero(selector));
        }
        let mut items = Vec::new();
        for namespace in matched {
            let found =
                self.cluster.read(Query { namespace: namespace.id().name.clone(), ..query.clone() }, self.at)?;
            items.extend_from_slice(&found.items);
        }
        Ok(items.into())
    }
}

pub(super) fn matching<'a>(
    namespaces: &'a [Arc<Object>],
    selector: &Selector,
    release: &Release,
) -> impl Iterator<Item = &'a Arc<Object>> {
    let is_skipped = |namespace: &Object| release.selector_skips_terminating && namespace.is_terminating();
    namespaces.iter().filter(move |namespace| selector.matches(namespace.labels()) && !is_skipped(namespace))
}

fn matches(path: &str, root: &Value) -> Result<Vec<Value>, ReadFault> {
    JsonPath::parse(&format!("{{{path}}}"))
        .and_then(|parsed| parsed.find(root, MissingKeys::Skip))
        .map_err(|error| ReadFault::BadPath { message: format!("jsonPath {path:?}: {error}"), help: error.help() })
}
