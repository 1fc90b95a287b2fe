//! AES-256 in CBC mode. The text is base 64, and starts with the initialisation vector.

use aes::Aes256;
use aes::cipher::block_padding::{NoPadding, Pkcs7};
use aes::cipher::{BlockModeDecrypt, BlockModeEncrypt, KeyIvInit};

use crate::gotemplate::{CallError, Context, Functions};
use crate::sprig::encoding::base::{decode_base64, encode_base64};
use crate::sprig::random;
use crate::sprig::support::Result;

const BLOCK_BYTES: usize = 16;

pub fn register(functions: &mut Functions) {
    functions.add("encryptAES", encrypt).add("decryptAES", decrypt);
}

/// The password itself, cut or filled with zeros.
fn key(password: &[u8]) -> [u8; 32] {
    std::array::from_fn(|index| password.get(index).copied().unwrap_or(0))
}

fn encrypt(context: &mut Context, password: &[u8], plain: &[u8]) -> String {
    if plain.is_empty() {
        return String::new();
    }
    let iv: [u8; BLOCK_BYTES] = random::array(context);
    let encryptor = cbc::Encryptor::<Aes256>::new(&key(password).into(), &iv.into());
    encode_base64(&[&iv[..], &encryptor.encrypt_padded_vec::<Pkcs7>(plain)].concat())
}

/// Sprig trusts the last byte to be the length of the padding, so a wrong password may give garbage.
fn decrypt(password: &[u8], text: &[u8]) -> Result<Vec<u8>> {
    if text.is_empty() {
        return Ok(Vec::new());
    }
    let bytes = decode_base64(text).map_err(CallError::other)?;
    let (iv, blocks) = bytes.split_first_chunk::<BLOCK_BYTES>().ok_or_else(|| {
        format!("runtime error: slice bounds out of range [:{BLOCK_BYTES}] with capacity {}", text.len() / 4 * 3)
    })?;
    let decryptor = cbc::Decryptor::<Aes256>::new(&key(password).into(), iv.into());
    let mut plain =
        decryptor.decrypt_padded_vec::<NoPadding>(blocks).or(Err("crypto/cipher: input not full blocks"))?;
    let padding = *plain.last().ok_or("runtime error: index out of range [-1]")?;
    let length = plain.len() as i64 - i64::from(padding);
    plain.truncate(length.try_into().map_err(|_| format!("runtime error: slice bounds out of range [:{length}]"))?);
    Ok(plain)
}

#[cfg(test)]
mod tests {
    use crate::sprig::testing::assert_answers;

    #[test]
    fn fails_where_go_panics() {
        assert_answers(&[
            (r#"encryptAES "key" "sixteen bytes..." | decryptAES "key""#, "sixteen bytes..."),
            (r#"decryptAES "a" "AAAA""#, "error: runtime error: slice bounds out of range [:16] with capacity 3"),
            (r#"repeat 17 "a" | b64enc | decryptAES "a""#, "error: crypto/cipher: input not full blocks"),
            (r#"repeat 32 "a" | b64enc | decryptAES "a""#, "error: runtime error: slice bounds out of range [:-36]"),
        ]);
    }
}
