//! Passwords, ciphers, keys and certificates.
//!
//! Their randomness is the render's stream, so whoever knows the seed can make the same keys. Slow operations are
//! charged at roughly ten million steps for a second of work.

mod aes;
mod certificates;
mod dsa;
mod keys;
mod passwords;
mod pem;
mod x509;

use crate::gotemplate::Functions;

pub fn register(functions: &mut Functions) {
    aes::register(functions);
    certificates::register(functions);
    keys::register(functions);
    passwords::register(functions);
}
