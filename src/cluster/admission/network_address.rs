//! IP addresses and ranges as the server reads them, which allows leading zeros.

use std::net::{IpAddr, Ipv4Addr};

pub(super) fn parse_ip(text: &str) -> Option<IpAddr> {
    if text.contains(':') {
        return text.parse().ok();
    }
    let mut parts = text.split('.');
    let mut next = || parts.next().and_then(decimal);
    let address = Ipv4Addr::new(next()?, next()?, next()?, next()?);
    parts.next().is_none().then_some(address.into())
}

fn decimal(text: &str) -> Option<u8> {
    text.parse().ok().filter(|_| !text.starts_with('+'))
}

/// A range such as `10.0.0.0/8`.
#[derive(Clone, Copy)]
pub(super) struct Cidr {
    address: IpAddr,
    prefix_bits: u32,
}

impl Cidr {
    pub fn parse(text: &str) -> Option<Self> {
        let (address, prefix_bits) = text.split_once('/')?;
        let range = Self { address: parse_ip(address)?, prefix_bits: decimal(prefix_bits)?.into() };
        (range.prefix_bits <= if range.address.is_ipv4() { 32 } else { 128 }).then_some(range)
    }

    pub fn strictly_contains(self, inner: Self) -> bool {
        let shared_bits = match (self.address, inner.address) {
            (IpAddr::V4(outer), IpAddr::V4(inner)) => (outer.to_bits() ^ inner.to_bits()).leading_zeros(),
            (IpAddr::V6(outer), IpAddr::V6(inner)) => (outer.to_bits() ^ inner.to_bits()).leading_zeros(),
            _ => return false,
        };
        shared_bits >= self.prefix_bits && inner.prefix_bits > self.prefix_bits
    }
}
