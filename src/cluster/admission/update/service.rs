//! What may not change in a Service, and in a range of Service addresses.

use super::change::{FieldUpdate, IMMUTABLE, Refusal};
use crate::cluster::admission::problem::Effect;
use crate::cluster::storage::service::{is_load_balancer, needs_address, needs_health_check};
use crate::value::Value;

const SET_ONCE: Refusal = Refusal::Invalid("may not change once set");

pub(super) fn check(spec: &FieldUpdate) {
    let both = |is_true: fn(&Value) -> bool| is_true(spec.before) && is_true(spec.after.value);
    if both(needs_address) {
        check_address(spec);
    }
    if both(is_load_balancer) {
        spec.get("loadBalancerClass").expect_same(SET_ONCE);
    }
    let port = spec.get("healthCheckNodePort");
    if both(needs_health_check) {
        refuse_unless_allocated(&port, Refusal::Forbidden("field is immutable"));
    }
}

fn check_address(spec: &FieldUpdate) {
    let address = spec.get("clusterIP").called("clusterIPs[0]");
    let listed = spec.get("clusterIPs").after.value;
    if address.differs() {
        let address = FieldUpdate { after: address.after.showing(listed), ..address };
        if listed.items().contains(&"None".into()) {
            address.refuse(SET_ONCE)
        } else {
            refuse_unless_allocated(&address, SET_ONCE)
        }
    }
    // A headless Service with no selector may ask for both IP families on any cluster, and by default does.
    let (policy, selector) = (spec.get("ipFamilyPolicy"), spec.get("selector"));
    if policy.after.text() == "RequireDualStack" && selector.before.is_nil() && selector.after.is_set() {
        let refusal = Refusal::Invalid("this cluster is not configured for dual-stack services");
        policy.report(
            &[],
            refusal,
            Effect::Unjudged,
            "unless the cluster has IPv6, write `ipFamilyPolicy: SingleStack`",
        );
    }
    // Without an address, the stored family is only assumed.
    let families = spec.get("ipFamilies").called("ipFamilies[0]");
    let is_known = address.before.as_str().is_some_and(|address| address != "None");
    if is_known && families.before.items().first() != families.after.value.items().first() {
        families.refuse(SET_ONCE);
    }
}

/// Where the stored object was never seen, the new value may be the very one that the server allocated.
fn refuse_unless_allocated(field: &FieldUpdate, refusal: Refusal) {
    if !field.before.is_nil() {
        field.expect_same(refusal);
    } else if field.differs() {
        let help = "it must be the one that the server allocated: compare with `fanout diff --live`";
        field.report(&[], refusal, Effect::Unjudged, help);
    }
}

/// A range of the other IP family may be added.
pub(super) fn check_ranges(ranges: &FieldUpdate) {
    if !ranges.after.value.items().starts_with(ranges.before.items()) {
        ranges.refuse(IMMUTABLE);
    }
}
