//! DSA keys of 2048 bits with a subgroup of 256. Sprig can make one, but cannot sign with it.

use crypto_primes::Flavor;
use num_bigint::BigUint;
use rsa::BoxedUint;
use x509_cert::der::asn1::Uint;
use x509_cert::der::{self, Encode};

use crate::gotemplate::Context;
use crate::sprig::random;

/// The key as OpenSSL stores it: a version, the modulus, the order, the generator, the public and the private number.
pub fn generate(context: &mut Context) -> der::Result<Vec<u8>> {
    let order = first_prime(|| full_length::<32>(context) | BigUint::ONE);
    let modulus = first_prime(|| {
        let candidate = full_length::<256>(context);
        &candidate - &candidate % (&order * 2_u8) + 1_u8
    });
    let cofactor = &modulus / &order;
    let mut powers = (2_u32..).map(|base| BigUint::from(base).modpow(&cofactor, &modulus));
    let generator = powers.find(|power| *power != BigUint::ONE).unwrap_or_default();
    let private = full_length::<40>(context) % (&order - 1_u8) + 1_u8;
    let public = generator.modpow(&private, &modulus);
    let numbers = [BigUint::ZERO, modulus, order, generator, public, private];
    numbers.iter().map(|number| Uint::new(&number.to_bytes_be())).collect::<der::Result<Vec<_>>>()?.to_der()
}

/// A random number whose two top bits are set, so that rounding it down a little keeps its length.
fn full_length<const BYTES: usize>(context: &mut Context) -> BigUint {
    let mut bytes: [u8; BYTES] = random::array(context);
    bytes[0] |= 0b1100_0000;
    BigUint::from_bytes_be(&bytes)
}

fn first_prime(mut candidate: impl FnMut() -> BigUint) -> BigUint {
    std::iter::repeat_with(&mut candidate).find(is_prime).unwrap_or_default()
}

/// Trial division rules out most odd numbers far sooner than the full test does.
fn is_prime(number: &BigUint) -> bool {
    let has_small_factor = (3_u32..2000).step_by(2).any(|divisor| number % divisor == BigUint::ZERO);
    !has_small_factor && crypto_primes::is_prime(Flavor::Any, &BoxedUint::from_be_slice_vartime(&number.to_bytes_be()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tells_primes_from_products_of_large_ones() {
        let mersenne = |exponent: u8| (BigUint::ONE << exponent) - 1_u8;
        assert!(is_prime(&mersenne(127)) && is_prime(&BigUint::from(65_537_u32)));
        // 2^67 - 1 has no small factor.
        assert!(!is_prime(&mersenne(67)));
    }
}
