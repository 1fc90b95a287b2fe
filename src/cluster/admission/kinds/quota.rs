//! ResourceQuota and LimitRange.

use super::resources::{self, BOUNDED, COMPUTE, COUNTED, Usage, amount, quoted};
use crate::cluster::admission::NameSyntax;
use crate::cluster::admission::field::ObjectField;
use crate::cluster::quantity::Quantity;
use crate::value::Str;

const POD_SCOPES: [&str; 6] =
    ["BestEffort", "NotBestEffort", "Terminating", "NotTerminating", "PriorityClass", "CrossNamespacePodAffinity"];

pub(super) fn check_resource_quota(spec: &ObjectField) {
    let (hard, scopes) = (spec.get("hard"), spec.get("scopes"));
    resources::check_list(&hard, Usage::Quota);
    let has = |wanted: &str| scopes.items().any(|scope| scope.text() == wanted);
    for scope in scopes.items().map(|scope| scope.text()).filter(|scope| *scope != "VolumeAttributesClass") {
        let mut names = hard.value.entries().iter().filter_map(|(name, _)| name.as_str());
        if !POD_SCOPES.contains(&scope) {
            scopes.invalid("unsupported scope", format_args!("write one of {}", POD_SCOPES.join(", ")));
        } else if let Some(name) = names.find(|name| !applies_to(scope, name)) {
            scopes.invalid(
                "unsupported scope applied to resource",
                format_args!("move `{name}` to a quota without scopes"),
            );
        }
    }
    if (has("BestEffort") && has("NotBestEffort")) || (has("Terminating") && has("NotTerminating")) {
        scopes.invalid("conflicting scopes", "no pod is in both: keep one of them");
    }
}

fn applies_to(scope: &str, resource: &str) -> bool {
    let is_standard = COMPUTE.iter().chain(&COUNTED).chain(&BOUNDED).any(|name| *name == resource);
    let is_compute = resource.ends_with("cpu") || resource.ends_with("memory");
    !is_standard || resource == "pods" || (is_compute && scope != "BestEffort")
}

/// The bounds of a limit, from the least to the greatest, with what the server calls each.
const BOUNDS: [(&str, &str); 4] =
    [("min", "min"), ("defaultRequest", "default request"), ("default", "default"), ("max", "max")];

pub(super) fn check_limit_range(spec: &ObjectField) {
    let limits = spec.get("limits");
    limits.expect_distinct("type");
    for limit in limits.items() {
        let usage = check_type(&limit);
        for list in BOUNDS.map(|(name, _)| limit.get(name)) {
            list.entries().for_each(|(name, entry)| resources::check_name(name, &entry, usage));
        }
        check_order(&limit);
        for (_, entry) in limit.get("maxLimitRequestRatio").entries() {
            if let Some(ratio) = amount(&entry).filter(|ratio| ratio.cmp_to(1).is_lt()) {
                entry.invalid_as(
                    quoted(&entry, &ratio),
                    format_args!("ratio {ratio} is less than 1"),
                    "write 1 or more",
                );
            }
        }
    }
}

fn check_type(limit: &ObjectField) -> Usage {
    let kind = limit.get("type");
    match kind.text() {
        "Container" => return Usage::Containers,
        "Pod" => {
            for list in ["default", "defaultRequest"].map(|name| limit.get(name)).iter().filter(|list| !list.is_empty())
            {
                list.forbidden(
                    "may not be specified when `type` is 'Pod'",
                    "set defaults in a limit of type `Container`",
                );
            }
            return Usage::Containers;
        }
        "PersistentVolumeClaim" if ["min", "max"].iter().any(|bound| limit.value[bound].get("storage").is_some()) => {}
        "PersistentVolumeClaim" => limit.get("max").called("limits").missing_because(
            "either minimum or maximum storage value is required, but neither was provided",
            "set `max.storage` or `min.storage`",
        ),
        name if name.contains('/') => kind.expect_syntax(NameSyntax::QualifiedName),
        _ => kind.invalid(
            "must be a standard limit type or fully qualified",
            "write `Container`, `Pod` or `PersistentVolumeClaim`",
        ),
    }
    Usage::Any
}

fn check_order(limit: &ObjectField) {
    for (index, lower) in BOUNDS.into_iter().enumerate() {
        for upper in BOUNDS.into_iter().skip(index + 1) {
            for (name, entry) in limit.get(lower.0).entries() {
                if let (Some(low), Some(high)) = (amount(&entry), amount(&limit.get(upper.0).entry(name)))
                    && low > high
                {
                    report_disorder(limit, name, (lower, &low), (upper, &high));
                }
            }
        }
    }
}

type Bounded<'a> = ((&'static str, &'static str), &'a Quantity);

fn report_disorder(
    limit: &ObjectField,
    resource: &Str,
    ((lower, lower_name), low): Bounded,
    ((upper, upper_name), high): Bounded,
) {
    // The server's choice of field and of value follows no rule.
    let (blamed, value) = match (lower, upper) {
        ("min", "max") => (lower, low),
        ("min", "defaultRequest") => (upper, high),
        ("default", "max") => (lower, high),
        ("min", _) => (upper, low),
        _ => (lower, low),
    };
    let upper_name = if (lower, upper) == ("defaultRequest", "default") { "default limit" } else { upper_name };
    let list = limit.get(blamed);
    let entry = list.entry(resource);
    let detail = format_args!("{lower_name} value {low} is greater than {upper_name} value {high}");
    entry.invalid_as(quoted(&entry, value), detail, format_args!("lower `{lower}`, or raise `{upper}`"));
}
