//! NetworkPolicy.

use super::port::{check_port, check_port_number};
use crate::cluster::admission::field::ObjectField;
use crate::cluster::admission::metadata::check_selector;
use crate::cluster::admission::network_address::Cidr;
use crate::value::Value;

pub(super) fn check(spec: &ObjectField) {
    check_selector(&spec.get("podSelector"));
    for (direction, peers) in [("ingress", "from"), ("egress", "to")] {
        for rule in spec.get(direction).items() {
            rule.get("ports").items().for_each(|ports| check_ports(&ports));
            rule.get(peers).items().for_each(|peer| check_peer(&peer));
        }
    }
}

fn check_ports(ports: &ObjectField) {
    let (first, last) = (ports.get("port"), ports.get("endPort"));
    if first.is_set() {
        check_port(&first);
    }
    match first.value {
        _ if !last.is_set() => {}
        Value::Nil => last.invalid("may not be specified when `port` is not specified", "set `port` to the first port"),
        Value::Str(_) => last.invalid("may not be specified when `port` is non-numeric", "give `port` as a number"),
        _ if last.number() < first.number() => {
            last.invalid_as(first.number(), "must be greater than or equal to `port`", "swap `port` and `endPort`");
        }
        _ => check_port_number(&last),
    }
}

fn check_peer(peer: &ObjectField) {
    let (selectors, block) = ([peer.get("podSelector"), peer.get("namespaceSelector")], peer.get("ipBlock"));
    selectors.iter().for_each(check_selector);
    if block.is_set() {
        check_block(&block);
    }
    match (selectors.iter().any(ObjectField::is_set), block.is_set()) {
        (false, false) => peer.missing_because(
            "must specify a peer",
            "set `podSelector`, `namespaceSelector` or `ipBlock`; a selector of everything is `{}`, not null",
        ),
        (true, true) => {
            peer.forbidden("may not specify both ipBlock and another peer", "make `ipBlock` an item of its own")
        }
        _ => {}
    }
}

fn check_block(block: &ObjectField) {
    let cidr = block.get("cidr");
    let Some(range) = cidr.require_text().then(|| parse_range(&cidr)).flatten() else { return };
    for exception in block.get("except").items() {
        if parse_range(&exception).is_some_and(|inner| !range.strictly_contains(inner)) {
            exception.invalid("must be a strict subset of `cidr`", "list only smaller ranges inside `cidr`");
        }
    }
}

fn parse_range(field: &ObjectField) -> Option<Cidr> {
    let range = Cidr::parse(field.text());
    if range.is_none() {
        let help = "write an address and a prefix length; a single IPv4 address ends in `/32`";
        field.invalid("must be a valid CIDR value, (e.g. 10.9.8.0/24 or 2001:db8::/64)", help);
    }
    range
}
