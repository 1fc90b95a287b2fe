//! `operator-account-mismatch`: RBAC for an account that the operator does not run as.

use std::sync::Arc;

use crate::cluster::rbac::{ServiceAccount, bound_accounts};
use crate::cluster::{GroupKind, Object, Store};
use crate::grouping::grouped;
use crate::lint::{Check, Context, Finding, Rule};
use crate::operator::{AccountProfile, DEFAULT_CONTROLLER};
use crate::source::{Diagnostic, Severity};
use crate::value::FieldPath;

pub const RULE: Rule = Rule {
    id: "operator-account-mismatch",
    severity: Severity::Warning,
    text: include_str!("operator_account_mismatch.md"),
    checks: &[Check::Outcome(check)],
    ..Rule::DEFAULTS
};

fn check(context: &Context) -> Vec<Finding> {
    let Some(profile) = &DEFAULT_CONTROLLER.profile().account else { return Vec::new() };
    let running = running_accounts(&context.outcome.inputs().snapshot, profile);
    let bound: Vec<_> = bound_accounts(context.outcome.installed()).collect();
    // An empty name stands for every account in the namespace.
    let is_bound = |actual: &ServiceAccount| {
        bound.iter().any(|(account, ..)| {
            account.namespace == actual.namespace && (account.name.is_empty() || account.name == actual.name)
        })
    };
    let Some((actual, evidence)) = running.first().filter(|_| !running.iter().any(|(account, _)| is_bound(account)))
    else {
        return Vec::new();
    };

    let is_meant_for_it = |account: &ServiceAccount| {
        context.account.as_ref() == Some(account) || account.name.to_str().contains(profile.name_part)
    };
    let mistaken = bound.iter().filter(|(account, ..)| is_meant_for_it(account));
    let of_account = |subjects: Vec<&(ServiceAccount, &Arc<Object>, FieldPath)>| {
        let ((account, binding, at), others) = subjects.split_first()?;
        let warning = Diagnostic::warning(format!("this binds {account}, but the operator runs as {actual}"))
            .at(&binding.span_of(at))
            .note(format!("the snapshot has {}", evidence.id()))
            .note("the operator then lacks these grants, and its instances fail")
            .help(format!("bind the ServiceAccount `{}` in the namespace `{}`", actual.name, actual.namespace));
        let also = |warning: Diagnostic, (_, binding, at): &&(_, &Arc<Object>, FieldPath)| {
            warning.related(binding.span_of(at).in_file(), "bound here too")
        };
        Some(RULE.finding(others.iter().fold(warning, also)))
    };
    grouped(mistaken.map(|subject| (&subject.0, subject))).into_iter().filter_map(of_account).collect()
}

/// The operator's accounts, each with the object that shows it. A workload is better proof than a ServiceAccount.
fn running_accounts<'a>(snapshot: &'a Store, profile: &AccountProfile) -> Vec<(ServiceAccount, &'a Arc<Object>)> {
    let is_usual =
        |account: &ServiceAccount| (profile.recognise)(std::slice::from_ref(account)).as_ref() == Some(account);
    let workloads =
        |group, kind| snapshot.list(&GroupKind::new(group, kind)).filter(|it| it.may_mention(profile.name_part));
    let deployments = workloads("apps", "Deployment").map(|it| (it, &it.spec()["template"]["spec"]));
    let pods = workloads("", "Pod").map(|pod| (pod, pod.spec()));
    let of_workloads: Vec<_> = deployments
        .chain(pods)
        .filter_map(|(workload, pod)| {
            let account = ServiceAccount::new(workload.namespace(), pod["serviceAccountName"].as_str()?);
            let mut images = pod["containers"].items().iter().filter_map(|container| container["image"].as_str());
            (is_usual(&account) || images.any(|image| image.contains(DEFAULT_CONTROLLER.profile().name)))
                .then_some((account, workload))
        })
        .collect();
    if !of_workloads.is_empty() {
        return of_workloads;
    }
    let accounts = snapshot.list(&GroupKind::new("", "ServiceAccount"));
    accounts
        .map(|object| (ServiceAccount::new(object.namespace(), object.name()), object))
        .filter(|(account, _)| is_usual(account))
        .collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::cluster::Place;
    use crate::source::Source;

    #[test]
    fn of_deferred_pods_only_the_operators_is_parsed() {
        let pod = |(name, image)| {
            let spec = json!({"serviceAccountName": name, "containers": [{"image": image}]});
            let metadata = json!({"name": name, "namespace": "ops"});
            let pod = json!({"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": spec});
            let place = Place::new(Source::file("f", pod.to_string()).whole());
            Arc::new(Object::new(pod.into(), None).deferred(place))
        };
        let snapshot: Store = [("a", "nginx"), ("b", "template-operator-v2:0.0.8")].map(pod).into_iter().collect();
        let running = running_accounts(&snapshot, DEFAULT_CONTROLLER.profile().account.as_ref().unwrap());
        assert_eq!(
            running.into_iter().map(|(account, _)| account).collect::<Vec<_>>(),
            [ServiceAccount::new("ops", "b")]
        );
        assert_eq!(snapshot.iter().map(|pod| pod.is_deferred()).collect::<Vec<_>>(), [true, false]);
    }
}
