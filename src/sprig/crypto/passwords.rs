//! Password hashes, and the Master Password algorithm. Sprig gives most of their errors as the result.

use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;

use crate::gotemplate::{CallError, Context, Functions};
use crate::sprig::random;
use crate::sprig::support::Result;

const BCRYPT_STEPS: usize = 500_000;
const SCRYPT_STEPS: usize = 1_500_000;

pub fn register(functions: &mut Functions) {
    functions.add("bcrypt", bcrypt).add("htpasswd", htpasswd).add("derivePassword", derive_password);
}

fn bcrypt(context: &mut Context, password: &[u8]) -> Result<String> {
    const COST: u32 = 10;
    const MAX_PASSWORD_LENGTH: usize = 72;
    if password.len() > MAX_PASSWORD_LENGTH {
        return Ok("failed to encrypt string with bcrypt: bcrypt: password length exceeds 72 bytes".into());
    }
    context.charge_steps(BCRYPT_STEPS)?;
    let hash = bcrypt::hash_with_salt(password, COST, random::array(context)).map_err(CallError::other)?;
    Ok(hash.format_for_version(bcrypt::Version::TwoA))
}

fn htpasswd(context: &mut Context, user: &[u8], password: &[u8]) -> Result<Vec<u8>> {
    if user.contains(&b':') {
        return Ok([b"invalid username: ", user].concat());
    }
    Ok([user, b":", bcrypt(context, password)?.as_bytes()].concat())
}

fn derive_password(
    context: &mut Context,
    counter: u32,
    kind: &[u8],
    password: &[u8],
    user: &[u8],
    site: &[u8],
) -> Result<Vec<u8>> {
    let Some(templates) = templates_of(kind) else { return Ok([b"cannot find password template ", kind].concat()) };
    context.charge_steps(SCRYPT_STEPS)?;
    let scoped = |name: &[u8]| [b"com.lyndir.masterpassword", &(name.len() as u32).to_be_bytes()[..], name].concat();
    let mut master_key = [0; 64];
    let params = scrypt::Params::new(15, 8, 2).map_err(CallError::other)?;
    scrypt::scrypt(password, &scoped(user), &params, &mut master_key).map_err(CallError::other)?;

    let keyed = Hmac::<Sha256>::new(&master_key.into());
    let seed = keyed.chain_update(scoped(site)).chain_update(counter.to_be_bytes()).finalize().into_bytes();
    let template = choose(&templates.split(' ').collect::<Vec<_>>(), seed[0]);
    Ok(template.bytes().zip(&seed[1..]).map(|(class, &byte)| choose(characters_of(class), byte)).collect())
}

fn choose<T: Copy>(choices: &[T], seed: u8) -> T {
    choices[usize::from(seed) % choices.len()]
}

/// The algorithm's templates, with one letter for each class of characters.
fn templates_of(kind: &[u8]) -> Option<&'static str> {
    Some(match kind {
        b"maximum" => "anoxxxxxxxxxxxxxxxxx axxxxxxxxxxxxxxxxxno",
        b"long" => {
            "CvcvnoCvcvCvcv CvcvCvcvnoCvcv CvcvCvcvCvcvno CvccnoCvcvCvcv CvccCvcvnoCvcv CvccCvcvCvcvno CvcvnoCvccCvcv \
             CvcvCvccnoCvcv CvcvCvccCvcvno CvcvnoCvcvCvcc CvcvCvcvnoCvcc CvcvCvcvCvccno CvccnoCvccCvcv CvccCvccnoCvcv \
             CvccCvccCvcvno CvcvnoCvccCvcc CvcvCvccnoCvcc CvcvCvccCvccno CvccnoCvcvCvcc CvccCvcvnoCvcc CvccCvcvCvccno"
        }
        b"medium" => "CvcnoCvc CvcCvcno",
        b"short" => "Cvcn",
        b"basic" => "aaanaaan aannaaan aaannaaa",
        b"pin" => "nnnn",
        _ => return None,
    })
}

const fn characters_of(class: u8) -> &'static [u8] {
    match class {
        b'C' => b"BCDFGHJKLMNPQRSTVWXYZ",
        b'c' => b"bcdfghjklmnpqrstvwxyz",
        b'v' => b"aeiou",
        b'n' => b"0123456789",
        b'o' => b"@&%?,=[]_:-+*$#!'^~;()/.",
        b'a' => b"AEIOUaeiouBCDFGHJKLMNPQRSTVWXYZbcdfghjklmnpqrstvwxyz",
        _ => b"AEIOUaeiouBCDFGHJKLMNPQRSTVWXYZbcdfghjklmnpqrstvwxyz0123456789!@#$%^&*()",
    }
}

#[cfg(test)]
mod tests {
    use crate::sprig::testing::answer;

    #[test]
    fn a_password_line_verifies() {
        let line = answer(r#"htpasswd "user" "secret""#);
        assert!(line.starts_with("user:$2a$10$"), "{line}");
        assert!(bcrypt::verify("secret", &line["user:".len()..]).unwrap());
    }

    #[test]
    fn a_long_password_gives_the_error_as_its_hash() {
        let expected = "failed to encrypt string with bcrypt: bcrypt: password length exceeds 72 bytes";
        assert_eq!(answer(r#"repeat 73 "a" | bcrypt"#), expected);
    }
}
