//! Takes a URL apart. Errors are Go's messages.

use std::net::{Ipv4Addr, Ipv6Addr};

use memchr::{memmem, memrchr};

use super::escape::Component;
use super::parts::{Url, cut, has_colon_in_first_segment, is_optional_port};
use crate::gotemplate::fmt::quote;

impl Url {
    pub(super) fn parse(text: &[u8]) -> Result<Self, String> {
        let failure = |text, cause| format!("parse {}: {cause}", quote(text));
        let (body, fragment) = cut(text, b'#');
        let url = parse_body(body).map_err(|cause| failure(body, cause))?;
        let fragment = Component::Fragment.unescape(fragment.unwrap_or_default());
        Ok(Self { fragment: fragment.map_err(|cause| failure(text, cause))?, ..url })
    }
}

fn parse_body(text: &[u8]) -> Result<Url, String> {
    if text.iter().any(u8::is_ascii_control) {
        return Err("net/url: invalid control character in URL".into());
    }
    let (scheme, rest) = split_scheme(text)?;
    let (mut path, query) = cut(rest, b'?');
    let mut url =
        Url { scheme: scheme.to_ascii_lowercase(), query: query.unwrap_or_default().into(), ..Url::default() };
    if !scheme.is_empty() && !path.starts_with(b"/") {
        return Ok(Url { opaque: path.into(), ..url });
    }
    if has_colon_in_first_segment(path) {
        return Err("first path segment in URL cannot contain colon".into());
    }
    if let Some(rest) = path.strip_prefix(b"//").filter(|rest| !scheme.is_empty() || !rest.starts_with(b"/")) {
        let (authority, _) = cut(rest, b'/');
        let at = memrchr(b'@', authority);
        url.host = parse_host(at.map_or(authority, |at| &authority[at + 1..]))?;
        url.userinfo = at.map(|at| normalize_userinfo(&authority[..at])).transpose()?;
        path = &rest[authority.len()..];
    }
    Ok(Url { path: Component::Path.unescape(path)?, ..url })
}

fn split_scheme(text: &[u8]) -> Result<(&[u8], &[u8]), String> {
    let is_in_scheme = |byte: &u8| byte.is_ascii_alphanumeric() || b"+-.".contains(byte);
    match cut(text, b':') {
        ([], Some(_)) => Err("missing protocol scheme".into()),
        (scheme @ [first, ..], Some(rest)) if first.is_ascii_alphabetic() && scheme.iter().all(is_in_scheme) => {
            Ok((scheme, rest))
        }
        _ => Ok((&[], text)),
    }
}

/// The user and the password, with just the escapes that they need.
fn normalize_userinfo(text: &[u8]) -> Result<Vec<u8>, String> {
    if !text.iter().all(|byte| byte.is_ascii_alphanumeric() || b"-._:~!$&'()*+,;=%@".contains(byte)) {
        return Err("net/url: invalid userinfo".into());
    }
    let normalize = |part| Component::Credential.unescape(part).map(|plain| Component::Credential.escape(&plain));
    Ok(text.splitn(2, |&byte| byte == b':').map(normalize).collect::<Result<Vec<_>, _>>()?.join(&b':'))
}

fn check_port(port: &[u8]) -> Result<(), String> {
    if is_optional_port(port) { Ok(()) } else { Err(format!("invalid port {} after host", quote(port))) }
}

fn parse_host(host: &[u8]) -> Result<Vec<u8>, String> {
    match memrchr(b'[', host) {
        None => {
            check_port(&host[memrchr(b':', host).unwrap_or(host.len())..])?;
            Component::Host.unescape(host)
        }
        Some(0) => {
            let close = memrchr(b']', host).ok_or("missing ']' in host")?;
            let port = &host[close + 1..];
            check_port(port)?;
            Ok([b"[", &parse_ipv6(&host[1..close])?[..], b"]", port].concat())
        }
        Some(_) => Err("invalid IP-literal".into()),
    }
}

fn parse_ipv6(text: &[u8]) -> Result<Vec<u8>, String> {
    let (address, zone) = text.split_at(memmem::find(text, b"%25").unwrap_or(text.len()));
    let address = Component::Host.unescape(address)?;
    let zone = Component::Zone.unescape(zone)?;
    let written = String::from_utf8_lossy(&address);
    let whole = [&address[..], &zone].concat();
    let cause = match written.parse::<Ipv6Addr>() {
        Ok(_) if zone == b"%" => "zone must be a non-empty string",
        Ok(_) => return Ok(whole),
        Err(_) if written.parse::<Ipv4Addr>().is_ok() => return Err("invalid IP-literal".into()),
        // Go goes on to say which group is at fault.
        Err(_) => "unable to parse IP",
    };
    Err(format!("invalid host: ParseAddr({}): {cause}", quote(&whole)))
}
