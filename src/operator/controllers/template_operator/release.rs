//! What each release of template-operator-v2 does. Nothing else compares version numbers: a new release is a new row.

use crate::gotemplate::MissingKey;
use crate::helm::HelmVersion;
use crate::operator::Owner;

/// The behaviour of one release. `docs/operator-versions.md` says which of it is documented and which inferred.
#[derive(Debug, PartialEq, Eq)]
pub struct Release {
    pub name: &'static str,
    /// A field read of a missing map key fails the render, where it used to print `<no value>`.
    pub missing_key_fails: bool,
    /// `deletion-policy: Orphan` releases an object, and an unknown policy fails the instance.
    pub honours_deletion_policy: bool,
    /// `helm.sh/resource-policy: keep` releases an object.
    pub honours_helm_keep: bool,
    /// Under `sync.mode: off` an instance never renders again after its first clean pass.
    pub off_freezes: bool,
    /// An instance may have `spec.serviceAccountRef`.
    pub has_service_account_ref: bool,
    /// The status says when a `defaultValue` was used, and why.
    pub reports_fallbacks: bool,
    /// The status has the condition `ParameterWatchesActive`.
    pub reports_watches: bool,
    /// A `namespaceSelector` passes over Namespaces that are being deleted.
    pub selector_skips_terminating: bool,
    /// Ownership labels count only where the operator's field manager wrote them.
    pub owns_by_field_manager: bool,
    /// An object that cannot be pruned fails its instance, and a forbidden read has a reason of its own.
    pub reports_access: bool,
    /// The Helm that renders a Template with no `spec.helm.version`.
    pub default_helm: &'static HelmVersion,
}

const V0_0_5: Release = Release {
    name: "0.0.5",
    missing_key_fails: false,
    honours_deletion_policy: false,
    honours_helm_keep: false,
    off_freezes: false,
    has_service_account_ref: false,
    reports_fallbacks: false,
    reports_watches: false,
    selector_skips_terminating: false,
    owns_by_field_manager: false,
    reports_access: false,
    default_helm: HelmVersion::V4,
};
const V0_0_6: Release = Release { name: "0.0.6", ..V0_0_5 };
const V0_0_7: Release = Release { name: "0.0.7", honours_deletion_policy: true, ..V0_0_6 };
const V0_0_8: Release = Release { name: "0.0.8", missing_key_fails: true, ..V0_0_7 };
const MAIN: Release = Release {
    name: "main",
    honours_helm_keep: true,
    off_freezes: true,
    has_service_account_ref: true,
    reports_fallbacks: true,
    reports_watches: true,
    selector_skips_terminating: true,
    owns_by_field_manager: true,
    reports_access: true,
    default_helm: HelmVersion::V3,
    ..V0_0_8
};

impl Release {
    /// Oldest first.
    pub const ALL: [&'static Self; 5] = [&V0_0_5, &V0_0_6, &V0_0_7, &V0_0_8, &MAIN];

    /// The newest public release.
    pub const DEFAULT: &'static Self = &V0_0_8;

    pub const fn missing_key(&self) -> MissingKey {
        if self.missing_key_fails { MissingKey::Error } else { MissingKey::Invalid }
    }

    /// Whether it takes an object with these marks to be its own.
    pub const fn accepts(&self, owner: &Owner) -> bool {
        owner.is_proven || !self.owns_by_field_manager
    }

    /// Takes a leading `v` too. The error lists the releases.
    pub fn named(name: &str) -> Result<&'static Self, String> {
        let bare = name.strip_prefix('v').unwrap_or(name);
        Self::ALL.into_iter().find(|release| release.name == bare).ok_or_else(|| {
            format!(
                "unknown operator version `{name}`; use one of {}",
                Self::ALL.map(|release| release.name).join(", ")
            )
        })
    }
}
