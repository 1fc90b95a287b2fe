//! DSA keys of 2048 bits with a subgroup of 256. Go can make one but not sign with it, so neither is needed here.

use num_bigint::BigUint;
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
    std::iter::repeat_with(&mut candidate).find(is_probably_prime).unwrap_or_default()
}

/// Trial division, then Miller and Rabin's test. Fixed bases will do, as nobody chose the odd number to fool them.
fn is_probably_prime(number: &BigUint) -> bool {
    if (3_u32..2000).step_by(2).any(|divisor| number % divisor == BigUint::ZERO) {
        return false;
    }
    let minus_one = number - 1_u8;
    let twos = minus_one.trailing_zeros().unwrap_or(0);
    [2_u8, 3, 5, 7, 11, 13, 17, 19].into_iter().all(|base| {
        let start = BigUint::from(base).modpow(&(&minus_one >> twos), number);
        let squares = |start| std::iter::successors(Some(start), |power| Some(power * power % number));
        start == BigUint::ONE || squares(start).take(twos as usize).any(|power| power == minus_one)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tells_primes_from_products_of_large_ones() {
        let mersenne = |exponent: u8| (BigUint::ONE << exponent) - 1_u8;
        assert!(is_probably_prime(&mersenne(127)) && is_probably_prime(&BigUint::from(65_537_u32)));
        // 2^67 - 1 has no small factor, and passes the test to base 2.
        assert!(!is_probably_prime(&mersenne(67)));
    }
}
