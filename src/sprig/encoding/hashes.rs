//! Checksums.

use base16ct::lower::encode_string as hexadecimal;
use sha1::Sha1;
use sha2::{Digest, Sha256, Sha512};

use crate::gotemplate::Functions;

pub fn register(functions: &mut Functions) {
    functions
        .add("sha1sum", |text: &[u8]| hexadecimal(&Sha1::digest(text)))
        .add("sha256sum", |text: &[u8]| hexadecimal(&Sha256::digest(text)))
        .add("sha512sum", |text: &[u8]| hexadecimal(&Sha512::digest(text)))
        .add("adler32sum", |text: &[u8]| adler2::adler32_slice(text).to_string());
}
