//! What may not change in volumes, claims and their classes.

use super::change::{FieldUpdate, IMMUTABLE, Refusal};
use crate::cluster::admission::problem::Effect;
use crate::cluster::quantity::Quantity;
use crate::path;

pub(super) fn check_volume(spec: &FieldUpdate) {
    const NOT_THE_SOURCE: [&str; 9] = [
        "accessModes",
        "capacity",
        "claimRef",
        "mountOptions",
        "nodeAffinity",
        "persistentVolumeReclaimPolicy",
        "storageClassName",
        "volumeAttributesClassName",
        "volumeMode",
    ];
    const REFUSAL: Refusal = Refusal::Forbidden("spec.persistentvolumesource is immutable after creation");
    let mut mutable = NOT_THE_SOURCE.to_vec();
    if spec.before["csi"]["controllerExpandSecretRef"].is_nil() {
        mutable.push("csi.controllerExpandSecretRef");
    }
    spec.called("spec.persistentvolumesource").expect_same_but(&mutable, REFUSAL);
    // The server's messages leave `spec` out of these paths.
    let bare = spec.called("");
    bare.get("volumeMode").expect_same(IMMUTABLE);
    if !spec.before["nodeAffinity"].is_nil() {
        let refusal = Refusal::Invalid("field is immutable, except for updating from beta label to GA");
        bare.get("nodeAffinity").expect_same(refusal);
    }
    let class = spec.get("volumeAttributesClassName");
    if class.differs() && !class.after.is_set() {
        class.refuse(Refusal::Forbidden("update from non-nil value to nil is forbidden"));
    }
}

/// Whether a claim is bound is known only where a snapshot has its status.
pub(super) fn check_claim(root: &FieldUpdate) {
    const REFUSAL: Refusal = Refusal::Forbidden(
        "spec is immutable after creation except resources.requests and volumeAttributesClassName for bound claims",
    );
    const IF_BOUND: [&str; 2] = ["resources.requests.storage", "volumeAttributesClassName"];
    let (spec, status) = (root.get("spec"), &root.before["status"]);
    let phase = status["phase"].as_str();
    let mut mutable: Vec<&str> = ["volumeName", "storageClassName"].into();
    mutable.retain(|name| spec.before[name].is_nil());
    if phase.is_none_or(|phase| phase == "Bound") {
        mutable.extend(IF_BOUND);
    }
    spec.expect_same_but(&mutable, REFUSAL);

    let resources = spec.get("resources");
    let requests = resources.get("requests");
    let size = requests.get("storage");
    let (Ok(before), Ok(after)) = (Quantity::of(size.before), Quantity::of(size.after.value)) else { return };
    // An expansion that failed may be taken back, as far as the size that the volume has.
    let capacity = status["capacity"].get("storage").and_then(|capacity| Quantity::of(capacity).ok());
    if after < before && capacity.is_none_or(|capacity| after <= capacity) {
        size.refuse(Refusal::Forbidden("field can not be less than status.capacity"));
    }
    if phase.is_none() && after != before {
        let help = "a claim can grow only while it is bound, and if its StorageClass has `allowVolumeExpansion`";
        spec.report(&path!["resources", "requests", "storage"], REFUSAL, Effect::Unjudged, help);
    }
    if phase.is_none() && spec.get("volumeAttributesClassName").differs() {
        let help = "it can change only while the claim is bound";
        spec.report(&path!["volumeAttributesClassName"], REFUSAL, Effect::Unjudged, help);
    }
}

pub(super) fn check_class(root: &FieldUpdate) {
    root.get("parameters").expect_same(Refusal::Forbidden("updates to parameters are forbidden."));
    root.get("provisioner").expect_same(Refusal::Forbidden("updates to provisioner are forbidden."));
    root.get("reclaimPolicy").expect_same(Refusal::Forbidden("updates to reclaimPolicy are forbidden."));
    root.get("volumeBindingMode").expect_same(IMMUTABLE);
}

pub(super) fn check_attributes_class(root: &FieldUpdate) {
    root.get("driverName").expect_same(Refusal::Forbidden("updates to driverName are forbidden."));
    root.get("parameters").expect_same(Refusal::Forbidden("updates to parameters are forbidden."));
}
