//! `targetNamespaces`: where an instance may live.

use crate::cluster::{Object, Selector};
use crate::operator::engine::Reader;
use crate::operator::{Failure, Query, Reconciliation, Remark};
use crate::value::Value;

pub(super) fn check(
    template: &Object,
    reconciliation: &mut Reconciliation,
    cluster: &mut Reader,
) -> Result<(), Failure> {
    let (rules, namespace) = (&template.spec()["targetNamespaces"], reconciliation.instance.namespace());
    if (rules.is_nil() && namespace == template.namespace()) || is_listed(&rules["explicit"], namespace) {
        return Ok(());
    }
    if let Some(Ok(selector)) = rules.get("selector").filter(|selector| !selector.is_nil()).map(Selector::parse) {
        match cluster.get(Query::get("v1", "Namespace", "", namespace)) {
            Some(found) if selector.matches(found.labels()) => return Ok(()),
            Some(_) => {}
            None => {
                reconciliation.remarks.extend((selector != Selector::default()).then_some(Remark::NamespaceUnseen));
                return Ok(());
            }
        }
    }
    Err(Failure::NamespaceNotPermitted { namespace: namespace.into(), template: template.id().clone().into() })
}

fn is_listed(explicit: &Value, namespace: &str) -> bool {
    let has = |list: &str, name: &str| explicit[list]["literal"].items().iter().any(|item| item.as_str() == Some(name));
    has("allow", "*")
        || (!explicit.is_nil() && !has("deny", namespace) && (explicit["allow"].is_nil() || has("allow", namespace)))
}
