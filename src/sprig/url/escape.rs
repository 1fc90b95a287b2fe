//! Percent-encoding, whose rules differ from one part of a URL to the next.

use percent_encoding::{percent_decode, percent_encode_byte};

use crate::gotemplate::fmt::quote;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Component {
    Credential,
    Host,
    /// The interface after an IPv6 address.
    Zone,
    Path,
    Fragment,
}

impl Component {
    fn allows(self, byte: u8) -> bool {
        let punctuation: &[u8] = match self {
            Self::Credential => b"-_.~$&+,;=",
            Self::Host | Self::Zone => b"-_.~$&+,;=:!'()*[]<>\"",
            Self::Path => b"-_.~$&+,;=:/@",
            Self::Fragment => b"-_.~$&+,;=:/@?!()*",
        };
        byte.is_ascii_alphanumeric() || punctuation.contains(&byte)
    }

    fn allows_escaped(self, byte: u8) -> bool {
        match self {
            Self::Host => byte == b'%' || !byte.is_ascii(),
            Self::Zone => matches!(byte, b'%' | b' ') || self.allows(byte),
            _ => true,
        }
    }

    pub fn escape(self, text: &[u8]) -> Vec<u8> {
        let mut out = Vec::with_capacity(text.len());
        for &byte in text {
            if self.allows(byte) {
                out.push(byte);
            } else {
                out.extend(percent_encode_byte(byte).bytes());
            }
        }
        out
    }

    /// Go refuses a malformed escape, which the crate would pass through, and some bytes in a host.
    pub fn unescape(self, mut text: &[u8]) -> Result<Vec<u8>, String> {
        let mut out = Vec::with_capacity(text.len());
        while let [byte, rest @ ..] = text {
            if *byte == b'%' {
                let (escape, rest) = text.split_at(text.len().min(3));
                let decoded = decode(escape).filter(|&byte| self.allows_escaped(byte));
                out.push(decoded.ok_or_else(|| format!("invalid URL escape {}", quote(escape)))?);
                text = rest;
            } else if matches!(self, Self::Host | Self::Zone) && byte.is_ascii() && !self.allows(*byte) {
                return Err(format!("invalid character {} in host name", quote(&[*byte])));
            } else {
                out.push(*byte);
                text = rest;
            }
        }
        Ok(out)
    }
}

/// The byte that `%XX` stands for.
fn decode(escape: &[u8]) -> Option<u8> {
    let decoded: Vec<_> = percent_decode(escape).collect();
    if let ([_, _, _], [byte]) = (escape, &decoded[..]) { Some(*byte) } else { None }
}
