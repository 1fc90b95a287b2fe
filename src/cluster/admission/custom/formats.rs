//! The string formats of a CRD. Where the server's parser has odd corners, the test here is the more lenient.

use crate::cluster::admission::decoding::base64_fault;
use crate::cluster::admission::network_address::{Cidr, parse_ip};

pub(super) struct Format {
    pub name: &'static str,
    pub example: &'static str,
    pub allows: fn(&str) -> bool,
}

const UUID: &str = "123e4567-e89b-42d3-a456-426614174000";

static FORMATS: [Format; 13] = [
    Format {
        name: "byte",
        example: "aGVsbG8=",
        allows: |text| !text.is_empty() && base64_fault(text.as_bytes()).is_none(),
    },
    Format { name: "cidr", example: "10.0.0.0/8", allows: |text| Cidr::parse(text).is_some() },
    Format { name: "date", example: "2026-01-02", allows: is_date },
    Format { name: "date-time", example: "2026-01-02T15:04:05Z", allows: is_date_time },
    Format { name: "datetime", example: "2026-01-02T15:04:05Z", allows: is_date_time },
    Format { name: "duration", example: "1h30m", allows: is_duration },
    Format { name: "email", example: "name@example.com", allows: |text| text.contains('@') },
    Format { name: "hostname", example: "app.example.com", allows: is_hostname },
    Format { name: "ipv4", example: "10.0.0.1", allows: |text| text.contains('.') && parse_ip(text).is_some() },
    Format { name: "ipv6", example: "2001:db8::1", allows: |text| text.contains(':') && parse_ip(text).is_some() },
    Format { name: "uri", example: "https://example.com/path", allows: is_uri },
    Format { name: "uuid", example: UUID, allows: is_uuid },
    Format { name: "uuid4", example: UUID, allows: is_uuid },
];

/// The server ignores a format that it does not know, and so do we.
pub(super) fn named(name: &[u8]) -> Option<&'static Format> {
    if name.is_empty() { None } else { FORMATS.iter().find(|format| format.name.as_bytes() == name) }
}

fn is_date(text: &str) -> bool {
    text.len() == "2026-01-02".len() && text.parse::<jiff::civil::Date>().is_ok()
}

fn is_date_time(text: &str) -> bool {
    let has_zone = |time: &str| time.ends_with(['z', 'Z']) || time.contains(['+', '-']);
    let is_time =
        |time: &str| time.get(.."15:04:05".len()).is_some_and(|clock| clock.parse::<jiff::civil::Time>().is_ok());
    text.split_once(['T', 't']).is_some_and(|(date, time)| is_date(date) && is_time(time) && has_zone(time))
}

/// Go's notation, or anything with a part such as `3 days`.
fn is_duration(text: &str) -> bool {
    let after_number = text.trim_start_matches(|c: char| !c.is_ascii_digit());
    text.trim_start_matches(['+', '-']) == "0" || after_number.contains(char::is_alphabetic)
}

fn is_hostname(text: &str) -> bool {
    let is_label =
        |label: &str| !label.is_empty() && label.len() <= 63 && !label.contains([' ', '/', ':', '_', '*', '@']);
    text.len() <= 255 && text.split('.').all(is_label)
}

/// What a request line may hold: an absolute path, or a URL with a scheme.
fn is_uri(text: &str) -> bool {
    let is_scheme = |scheme: &str| {
        scheme.starts_with(|c: char| c.is_ascii_alphabetic())
            && scheme.chars().all(|c| c.is_ascii_alphanumeric() || "+-.".contains(c))
    };
    text == "*" || text.starts_with('/') || text.split_once(':').is_some_and(|(scheme, _)| is_scheme(scheme))
}

fn is_uuid(text: &str) -> bool {
    let digits = || text.bytes().filter(|byte| *byte != b'-');
    digits().count() == 32 && digits().all(|byte| byte.is_ascii_hexdigit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_format_allows_its_example_and_not_prose() {
        for Format { name, example, allows } in &FORMATS {
            assert!(allows(example) && !allows("not so"), "{name}");
        }
    }
}
