//! Lists of resources and their amounts, as containers, claims and quotas have them.

use crate::cluster::admission::NameSyntax;
use crate::cluster::admission::field::{ObjectField, shown};
use crate::cluster::quantity::Quantity;
use crate::text::nearest;
use crate::value::Str;

pub(super) const COMPUTE: [&str; 3] = ["cpu", "memory", "ephemeral-storage"];

pub(super) const COUNTED: [&str; 9] = [
    "pods",
    "services",
    "services.nodeports",
    "services.loadbalancers",
    "configmaps",
    "secrets",
    "persistentvolumeclaims",
    "replicationcontrollers",
    "resourcequotas",
];

pub(super) const BOUNDED: [&str; 7] = [
    "requests.cpu",
    "requests.memory",
    "requests.storage",
    "requests.ephemeral-storage",
    "limits.cpu",
    "limits.memory",
    "limits.ephemeral-storage",
];

/// Which unprefixed names a list may have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Usage {
    Containers,
    Quota,
    Any,
}

impl Usage {
    fn names(self) -> impl Iterator<Item = &'static str> {
        let of_quota = COUNTED.into_iter().chain(BOUNDED).filter(move |_| self != Self::Containers);
        COMPUTE.into_iter().chain(of_quota).chain((self == Self::Any).then_some("storage"))
    }

    fn allows(self, name: &str) -> bool {
        let size = if self == Self::Containers { name } else { name.strip_prefix("requests.").unwrap_or(name) };
        name.contains('/') || size.starts_with("hugepages-") || self.names().any(|known| known == name)
    }
}

pub(super) fn check_name(name: &Str, entry: &ObjectField, usage: Usage) {
    entry.expect_key_syntax(name, NameSyntax::QualifiedName);
    let text = name.to_str();
    if usage.allows(&text) {
        return;
    }
    let help = match nearest(&text, usage.names()) {
        Some(known) => format!("did you mean `{known}`?"),
        None if usage == Usage::Quota => format!("write a standard name, `count/{name}`, or a name with a domain"),
        None => "write a standard name such as `cpu` or `memory`, or a name with a domain".into(),
    };
    let detail = match usage {
        _ if !Usage::Any.allows(&text) => "must be a standard resource type or fully qualified",
        Usage::Quota => "must be a standard resource for quota",
        Usage::Containers | Usage::Any => "must be a standard resource for containers",
    };
    entry.invalid_key(name, detail, help);
}

/// `None` when it is absent, or has been refused already.
pub(super) fn amount(entry: &ObjectField) -> Option<Quantity> {
    Quantity::of(entry.value).ok().filter(|_| entry.is_set()).map(Quantity::rounded_to_milli)
}

/// An amount as the server quotes it.
pub(super) fn quoted(entry: &ObjectField, amount: &Quantity) -> String {
    shown(&Str::from(amount.to_string()).marked(entry.value.origin()).into())
}

pub(super) fn check_list(list: &ObjectField, usage: Usage) {
    for (name, entry) in list.entries() {
        check_name(name, &entry, usage);
        let Some(amount) = amount(&entry) else { continue };
        if amount.cmp_to(0).is_lt() {
            entry.invalid_as(quoted(&entry, &amount), "must be greater than or equal to 0", "write 0 or more");
        }
        if !amount.is_whole() && COUNTED.iter().any(|counted| name == counted) {
            entry.invalid_as(quoted(&entry, &amount), "must be an integer", "write a whole number");
        }
    }
}

pub(super) fn check_requirements(resources: &ObjectField) {
    let (limits, requests) = (resources.get("limits"), resources.get("requests"));
    check_list(&limits, Usage::Containers);
    check_list(&requests, Usage::Containers);
    for (name, entry) in requests.entries().filter(|(name, _)| COMPUTE.iter().any(|known| *name == known)) {
        if let (Some(request), Some(limit)) = (amount(&entry), amount(&limits.entry(name)))
            && request > limit
        {
            let detail = format_args!("must be less than or equal to {name} limit of {limit}");
            entry.unnamed().invalid_as(quoted(&entry, &request), detail, "lower the request, or raise the limit");
        }
    }
}

pub(super) fn check_volume_claim(spec: &ObjectField) {
    if spec.get("accessModes").is_empty() {
        spec.get("accessModes")
            .missing_because("at least 1 access mode is required", "write `accessModes: [ReadWriteOnce]`");
    }
    let (resources, key) = (spec.get("resources"), Str::from("storage"));
    let requests = resources.get("requests").unnamed();
    let storage = requests.entry(&key);
    if !storage.is_set() {
        storage.missing();
    } else if let Some(size) = amount(&storage).filter(|size| size.cmp_to(0).is_le()) {
        storage.invalid_as(quoted(&storage, &size), "must be greater than zero", "write a size such as `1Gi`");
    }
    spec.get("storageClassName").expect_syntax_if_given(NameSyntax::Subdomain);
}
