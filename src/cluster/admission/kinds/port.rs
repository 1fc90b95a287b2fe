//! Port numbers and names.

use crate::cluster::admission::field::ObjectField;
use crate::cluster::admission::names::NameSyntax;
use crate::value::Value;

pub(super) fn check_port_number(port: &ObjectField) {
    // Apply keeps only the low bits of a number that is too large for its type.
    let number = port.number() as i32;
    if !(1..=65535).contains(&number) {
        port.invalid_as(number, "must be between 1 and 65535, inclusive", "write a port number");
    }
}

/// A port by its number or its name.
pub(super) fn check_port(port: &ObjectField) {
    if let Value::Str(_) = port.value { port.expect_syntax(NameSyntax::PortName) } else { check_port_number(port) }
}
