//! Checksums.

use sha1::Sha1;
use sha2::{Digest, Sha256, Sha512};

use crate::gotemplate::Functions;

pub fn register(functions: &mut Functions) {
    functions
        .add("sha1sum", |text: &[u8]| hexadecimal(&Sha1::digest(text)))
        .add("sha256sum", |text: &[u8]| hexadecimal(&Sha256::digest(text)))
        .add("sha512sum", |text: &[u8]| hexadecimal(&Sha512::digest(text)))
        .add("adler32sum", |text: &[u8]| adler32(text).to_string());
}

pub fn hexadecimal(bytes: &[u8]) -> Vec<u8> {
    let digit = |nibble: u8| b"0123456789abcdef"[usize::from(nibble)];
    bytes.iter().flat_map(|byte| [digit(byte >> 4), digit(byte & 15)]).collect()
}

fn adler32(bytes: &[u8]) -> u32 {
    const MODULUS: u32 = 65_521;
    let (low, high) = bytes.iter().fold((1, 0), |(low, high), &byte| {
        let low = (low + u32::from(byte)) % MODULUS;
        (low, (high + low) % MODULUS)
    });
    high << 16 | low
}
