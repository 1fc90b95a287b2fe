//! Random text and numbers, all drawn from the render's stream.

use rand_chacha::rand_core::Rng;

use super::encoding::base::encode_base64;
use super::support::{Result, allocate};
use super::text::runes::chars;
use crate::gotemplate::{Context, Functions, Int};

pub fn register(functions: &mut Functions) {
    let alphabets = [
        ("randAlphaNum", u8::is_ascii_alphanumeric as fn(&u8) -> bool),
        ("randAlpha", u8::is_ascii_alphabetic),
        ("randNumeric", u8::is_ascii_digit),
        ("randAscii", |_| true),
    ];
    for (name, is_allowed) in alphabets {
        let alphabet: Vec<_> = (b' '..=b'~').filter(is_allowed).collect();
        functions.add(name, move |context: &mut Context, length: Int| text(context, &alphabet, length));
    }
    functions.add("randInt", integer).add("randBytes", bytes).add("shuffle", shuffle).add("uuidv4", uuid_v4);
}

pub fn array<const N: usize>(context: &mut Context) -> [u8; N] {
    let mut bytes = [0; N];
    context.random().fill_bytes(&mut bytes);
    bytes
}

/// A number below `bound`. Drawing twice as many bits leaves no bias that could be observed.
fn below(context: &mut Context, bound: u64) -> u64 {
    (u128::from_le_bytes(array(context)) % u128::from(bound)) as u64
}

fn text(context: &mut Context, alphabet: &[u8], Int(length): Int) -> Result<Vec<u8>> {
    let length = usize::try_from(length).unwrap_or(0);
    let mut text = allocate(context, length)?;
    context.charge_steps(length)?;
    text.resize_with(length, || alphabet[below(context, alphabet.len() as u64) as usize]);
    Ok(text)
}

fn integer(context: &mut Context, Int(min): Int, Int(bound): Int) -> Result<Int> {
    match bound.wrapping_sub(min) {
        count @ 1.. => Ok(Int(min.wrapping_add_unsigned(below(context, count.unsigned_abs())))),
        _ => Err("invalid argument to Intn".into()),
    }
}

fn bytes(context: &mut Context, Int(length): Int) -> Result<String> {
    let length = usize::try_from(length).map_err(|_| "runtime error: makeslice: len out of range")?;
    let mut bytes = allocate(context, length)?;
    bytes.resize(length, 0);
    context.random().fill_bytes(&mut bytes);
    Ok(encode_base64(&bytes))
}

fn shuffle(context: &mut Context, text: &[u8]) -> Result<String> {
    context.charge_steps(text.len())?;
    let mut runes: Vec<_> = chars(text).collect();
    for last in 1..runes.len() {
        runes.swap(last, below(context, last as u64 + 1) as usize);
    }
    Ok(runes.into_iter().collect())
}

fn uuid_v4(context: &mut Context) -> String {
    uuid::Builder::from_random_bytes(array(context)).into_uuid().to_string()
}

#[cfg(test)]
mod tests {
    use crate::gotemplate::Settings;
    use crate::sprig::testing::{answer, run};

    #[test]
    fn the_seed_decides_every_draw() {
        for action in [
            "randAscii 20",
            "randInt 0 1000000000",
            "randBytes 20",
            "uuidv4",
            r#"shuffle "abcdefghijklmnopqrst""#,
            r#"encryptAES "key" "text""#,
            r#"genPrivateKey "ecdsa""#,
            r#"genCAWithKey "ca" 1 (genPrivateKey "ed25519")"#,
        ] {
            let draw = |seed| run(action, &Settings { seed: [seed; 32], ..Settings::default() }).unwrap();
            assert_eq!(draw(1), draw(1), "{action}");
            assert_ne!(draw(1), draw(2), "{action}");
        }
    }

    #[test]
    fn each_alphabet_is_used_whole() {
        for (function, size) in
            [("randNumeric", "10"), ("randAlpha", "52"), ("randAlphaNum", "62"), ("randAscii", "95")]
        {
            assert_eq!(answer(&format!(r#"{function} 3000 | splitList "" | uniq | len"#)), size, "{function}");
        }
    }
}
