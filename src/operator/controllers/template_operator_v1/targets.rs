//! The namespaces that a ClusterTemplateInstance writes into.

use crate::cluster::Selector;
use crate::operator::engine::Reader;
use crate::operator::{Failure, ParameterFault, Query, ReadFault, Reconciliation, Remark};
use crate::path;

/// Gives the instance a part for each Namespace that its selector matches.
pub(super) fn select(reconciliation: &mut Reconciliation, cluster: &mut Reader) -> Result<(), Failure> {
    let at = path!["spec", "selector"];
    let failure =
        |fault| Failure::Parameter { name: "selector".into(), at: at.clone(), fault: ParameterFault::Read(fault) };
    let selector = match &reconciliation.instance.spec()["selector"] {
        absent if absent.is_nil() => Err("there is no selector, and what the operator then does is unknown".into()),
        selector => Selector::parse(selector).map_err(|error| format!("invalid selector: {error}")),
    };
    let selector = selector.map_err(|message| failure(ReadFault::BadSelector(message)))?;
    let namespaces = cluster.read(Query::list("v1", "Namespace", ""), &at).map_err(failure)?;
    // The server creates nothing in a Namespace that is being deleted.
    let targets = namespaces.objects.iter().filter(|it| selector.matches(it.labels()) && !it.is_terminating());
    reconciliation.parts = targets.map(|namespace| namespace.id().name.clone()).collect();
    if reconciliation.parts.is_empty() {
        reconciliation.remarks.push(Remark::NoTargets { selector, at });
    }
    Ok(())
}
