//! Go's `url.URL`, and how it is written.

use memchr::memchr;

use super::escape::Component;

/// The host, path and fragment are decoded; the other parts are as they would be written.
#[derive(Default)]
pub struct Url {
    pub scheme: Vec<u8>,
    pub opaque: Vec<u8>,
    pub userinfo: Option<Vec<u8>>,
    pub host: Vec<u8>,
    pub path: Vec<u8>,
    pub query: Vec<u8>,
    pub fragment: Vec<u8>,
}

impl Url {
    /// The host without its port and brackets.
    pub fn hostname(&self) -> &[u8] {
        let (name, port) = self.host.split_at(memchr::memrchr(b':', &self.host).unwrap_or(self.host.len()));
        let name = if is_optional_port(port) { name } else { &self.host };
        name.strip_prefix(b"[").and_then(|name| name.strip_suffix(b"]")).unwrap_or(name)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut out = Vec::new();
        if !self.scheme.is_empty() {
            out.extend(self.scheme.iter().chain(b":"));
        }
        if self.opaque.is_empty() {
            self.write_authority_and_path(&mut out);
        } else {
            out.extend(&self.opaque);
        }
        if !self.query.is_empty() {
            out.extend(b"?".iter().chain(&self.query));
        }
        if !self.fragment.is_empty() {
            out.extend(b"#".iter().chain(&Component::Fragment.escape(&self.fragment)));
        }
        out
    }

    fn write_authority_and_path(&self, out: &mut Vec<u8>) {
        if !self.host.is_empty() || self.userinfo.is_some() || (!self.scheme.is_empty() && !self.path.is_empty()) {
            out.extend(b"//");
        }
        if let Some(userinfo) = &self.userinfo {
            out.extend(userinfo.iter().chain(b"@"));
        }
        out.extend(Component::Host.escape(&self.host));
        if !self.host.is_empty() && self.path.first().is_some_and(|&first| first != b'/') {
            out.push(b'/');
        } else if out.is_empty() && has_colon_in_first_segment(&self.path) {
            out.extend(b"./");
        }
        out.extend(if self.path == b"*" { self.path.clone() } else { Component::Path.escape(&self.path) });
    }
}

/// What is before the first `separator`, and what is after it if there is one.
pub fn cut(text: &[u8], separator: u8) -> (&[u8], Option<&[u8]>) {
    memchr(separator, text).map_or((text, None), |at| (&text[..at], Some(&text[at + 1..])))
}

pub fn has_colon_in_first_segment(path: &[u8]) -> bool {
    cut(path, b'/').0.contains(&b':')
}

pub fn is_optional_port(text: &[u8]) -> bool {
    text.is_empty() || text.strip_prefix(b":").is_some_and(|port| port.iter().all(u8::is_ascii_digit))
}
