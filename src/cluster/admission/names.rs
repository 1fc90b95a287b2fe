//! The syntax of names, keys and label values.

use wide::u8x16;

use super::field::ObjectField;
use crate::json::scan::{self, Chunk};
use crate::value::Str;

const SUBDOMAIN: &str = "a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, '-' or \
    '.', and must start and end with an alphanumeric character (e.g. 'example.com', regex used for validation is \
    '[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*')";
const LABEL: &str = "a lowercase RFC 1123 label must consist of lower case alphanumeric characters or '-', and must \
    start and end with an alphanumeric character (e.g. 'my-name',  or '123-abc', regex used for validation is \
    '[a-z0-9]([-a-z0-9]*[a-z0-9])?')";
const SERVICE_NAME: &str = "a DNS-1035 label must consist of lower case alphanumeric characters or '-', start with an \
    alphabetic character, and end with an alphanumeric character (e.g. 'my-name',  or 'abc-123', regex used for \
    validation is '[a-z]([-a-z0-9]*[a-z0-9])?')";
const KEY_NAME: &str = "must consist of alphanumeric characters, '-', '_' or '.', and must start and end with an \
    alphanumeric character (e.g. 'MyName',  or 'my.name',  or '123-abc', regex used for validation is \
    '([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]')";
const LABEL_VALUE: &str = "a valid label must be an empty string or consist of alphanumeric characters, '-', '_' or \
    '.', and must start and end with an alphanumeric character (e.g. 'MyValue',  or 'my_value',  or '12345', regex \
    used for validation is '(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])?')";
const CONFIG_KEY: &str = "a valid config key must consist of alphanumeric characters, '-', '_' or '.' (e.g. \
    'key.name',  or 'KEY_NAME',  or 'key-name', regex used for validation is '[-._a-zA-Z0-9]+')";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameSyntax {
    /// The name of most objects.
    Subdomain,
    /// One part of a subdomain: the name of a Namespace or a container.
    Label,
    ServiceName,
    /// Anything that fits into a URL: the name of a Role.
    PathSegment,
    /// `prefix/name`: the key of a label, a finalizer, the name of a resource.
    QualifiedName,
    AnnotationKey,
    LabelValue,
    /// A key of a ConfigMap or a Secret.
    ConfigKey,
    PortName,
}

impl NameSyntax {
    /// The syntax of `metadata.name` in a kind.
    pub fn of_kind(group: &[u8], kind: &[u8]) -> Self {
        match (group, kind) {
            (b"", b"Namespace") | (b"apps", b"StatefulSet") => Self::Label,
            (b"", b"Service") => Self::ServiceName,
            (b"", b"Event")
            | (b"policy", b"PodDisruptionBudget")
            | (b"networking.k8s.io", b"IPAddress")
            | (b"rbac.authorization.k8s.io" | b"apiregistration.k8s.io" | b"certificates.k8s.io", _) => {
                Self::PathSegment
            }
            _ => Self::Subdomain,
        }
    }

    pub const fn longest(self) -> usize {
        match self {
            Self::Subdomain | Self::ConfigKey => 253,
            Self::Label | Self::ServiceName | Self::LabelValue => 63,
            Self::PortName => 15,
            Self::PathSegment | Self::QualifiedName | Self::AnnotationKey => usize::MAX,
        }
    }

    pub fn allows(self, text: &[u8]) -> bool {
        self.faults(text).is_empty()
    }

    /// What the server says of `text`. For a valid one that is nothing, which costs no allocation.
    pub fn faults(self, text: &[u8]) -> Vec<String> {
        let mut faults = Vec::new();
        if text.len() > self.longest() {
            faults.push(format!("must be no more than {} characters", self.longest()));
        }
        let mut fault = |is_faulty: bool, message: &str| faults.extend(is_faulty.then(|| message.to_owned()));
        match self {
            Self::Subdomain => fault(!is_subdomain(text, lower_case), SUBDOMAIN),
            Self::Label if is_label(text) => {}
            Self::Label => fault(true, if is_subdomain(text, lower_case) { "must not contain dots" } else { LABEL }),
            Self::ServiceName => fault(!is_label(text) || text.first().is_some_and(u8::is_ascii_digit), SERVICE_NAME),
            Self::LabelValue => fault(!text.is_empty() && !is_key_name(text), LABEL_VALUE),
            Self::PathSegment => {
                fault(text == b".", "may not be '.'");
                fault(text == b"..", "may not be '..'");
                fault(text.contains(&b'/'), "may not contain '/'");
                fault(text.contains(&b'%'), "may not contain '%'");
            }
            Self::ConfigKey => {
                fault(text.is_empty() || !scan::all(text, key_characters), CONFIG_KEY);
                fault(text == b".", "must not be '.'");
                fault(text == b"..", "must not be '..'");
                fault(text.len() > 2 && text.starts_with(b".."), "must not start with '..'");
            }
            Self::PortName => {
                let is_plain = scan::all(text, |chunk| lower_case(chunk) | chunk.equal(b'-'));
                fault(!is_plain, "must contain only alpha-numeric characters (a-z, 0-9), and hyphens (-)");
                fault(!text.iter().any(u8::is_ascii_lowercase), "must contain at least one letter (a-z)");
                fault(text.windows(2).any(|pair| pair == b"--"), "must not contain consecutive hyphens");
                fault(text.starts_with(b"-") || text.ends_with(b"-"), "must not begin or end with a hyphen");
            }
            Self::QualifiedName => return qualified_name_faults(text, lower_case),
            Self::AnnotationKey => return qualified_name_faults(text, any_case),
        }
        faults
    }

    pub(super) fn help(self, text: &[u8]) -> String {
        if text.len() > self.longest() {
            let longest = self.longest();
            return format!(
                "it has {} characters: shorten it, say with `| trunc {longest} | trimSuffix \"-\"`",
                text.len()
            );
        }
        match self {
            _ if text.is_empty() => "it is empty: give it a value",
            Self::Subdomain => "use lower-case letters, digits, `-` and `.`, with a letter or digit at each end",
            Self::Label => "use lower-case letters, digits and `-`, with a letter or digit at each end",
            Self::ServiceName => "use lower-case letters, digits and `-`; start with a letter, and do not end in `-`",
            Self::PathSegment => "use a name without `/` and `%`",
            Self::QualifiedName | Self::AnnotationKey => {
                "write `name` or `example.com/name`; the name is up to 63 letters, digits, `-`, `_` and `.`"
            }
            Self::LabelValue => {
                "use letters, digits, `-`, `_` and `.`, with a letter or digit at each end; or use an annotation"
            }
            Self::ConfigKey => "use letters, digits, `-`, `_` and `.`",
            Self::PortName if text.iter().all(u8::is_ascii_digit) => {
                "remove the quotes: a string is the name of a port"
            }
            Self::PortName => "use up to 15 lower-case letters, digits and single `-`",
        }
        .into()
    }
}

fn lower_case(chunk: Chunk) -> u8x16 {
    chunk.between(b'a', b'z') | chunk.between(b'0', b'9')
}

fn any_case(chunk: Chunk) -> u8x16 {
    lower_case(chunk) | chunk.between(b'A', b'Z')
}

fn key_characters(chunk: Chunk) -> u8x16 {
    any_case(chunk) | chunk.equal(b'-') | chunk.equal(b'_') | chunk.equal(b'.')
}

#[inline]
fn is_word(text: &[u8], characters: impl Fn(Chunk) -> u8x16) -> bool {
    let is_end = |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_alphanumeric);
    is_end(text.first()) && is_end(text.last()) && scan::all(text, characters)
}

fn is_label(text: &[u8]) -> bool {
    is_word(text, |chunk| lower_case(chunk) | chunk.equal(b'-'))
}

fn is_subdomain(text: &[u8], letters: impl Fn(Chunk) -> u8x16) -> bool {
    text.split(|byte| *byte == b'.').all(|label| is_word(label, |chunk| letters(chunk) | chunk.equal(b'-')))
}

fn is_key_name(text: &[u8]) -> bool {
    is_word(text, key_characters)
}

fn qualified_name_faults(text: &[u8], prefix_letters: impl Fn(Chunk) -> u8x16) -> Vec<String> {
    let mut parts = text.rsplit(|byte| *byte == b'/');
    let (name, prefix) = (parts.next().unwrap_or_default(), parts.next());
    if parts.next().is_some() {
        let prefix = "with an optional DNS subdomain prefix and '/' (e.g. 'example.com/MyName')";
        return vec![format!("a qualified name {KEY_NAME} {prefix}")];
    }
    let mut faults = Vec::new();
    let mut fault = |is_faulty: bool, part: &str, message: &str| {
        faults.extend(is_faulty.then(|| format!("{part} part {message}")));
    };
    if let Some(prefix) = prefix {
        fault(prefix.is_empty(), "prefix", "must be non-empty");
        fault(prefix.len() > 253, "prefix", "must be no more than 253 characters");
        fault(!prefix.is_empty() && !is_subdomain(prefix, prefix_letters), "prefix", SUBDOMAIN);
    }
    fault(name.is_empty(), "name", "must be non-empty");
    fault(name.len() > 63, "name", "must be no more than 63 characters");
    fault(!is_key_name(name), "name", KEY_NAME);
    faults
}

impl ObjectField<'_> {
    /// Checks a string. Anything else has been refused for its type, or is absent.
    pub(super) fn expect_syntax(&self, syntax: NameSyntax) {
        if let Some(text) = self.value.as_string() {
            syntax.faults(text).iter().for_each(|fault| self.invalid(fault, syntax.help(text)));
        }
    }

    /// As [`Self::expect_syntax`], where an empty string counts as absent.
    pub(super) fn expect_syntax_if_given(&self, syntax: NameSyntax) {
        if !self.text().is_empty() {
            self.expect_syntax(syntax);
        }
    }

    pub(super) fn require_syntax(&self, syntax: NameSyntax) {
        if self.require_text() {
            self.expect_syntax(syntax);
        }
    }

    pub(super) fn expect_key_syntax(&self, key: &Str, syntax: NameSyntax) {
        syntax.faults(key).iter().for_each(|fault| self.invalid_key(key, fault, syntax.help(key)));
    }
}
