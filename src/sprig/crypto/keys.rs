//! Private keys: making them, and reading and writing them in the formats that Sprig uses.

use ed25519_dalek::pkcs8::KeypairBytes;
use p256::elliptic_curve::Generate;
use rsa::pkcs1::{DecodeRsaPrivateKey, EncodeRsaPrivateKey};
use rsa::pkcs8::{DecodePrivateKey, EncodePrivateKey, PrivateKeyInfoRef};
use x509_cert::SubjectPublicKeyInfo;
use x509_cert::der::Decode;
use x509_cert::der::asn1::{AnyRef, UintRef};
use x509_cert::der::oid::db::{rfc5912, rfc8410};

use super::dsa;
use super::pem::PemBlock;
use crate::gotemplate::{CallError, Context, Functions};
use crate::sprig::random;
use crate::sprig::support::Result;

const CURVE_STEPS: usize = 5_000;
const DSA_STEPS: usize = 5_000_000;
const RSA_2048_STEPS: usize = 1_000_000;

pub fn register(functions: &mut Functions) {
    functions.add("genPrivateKey", generate);
}

fn generate(context: &mut Context, kind: &[u8]) -> Result<Vec<u8>> {
    context.charge_steps(if kind == b"dsa" { DSA_STEPS } else { CURVE_STEPS })?;
    let key = match kind {
        b"" | b"rsa" => Key::generate_rsa(context, 4096)?,
        b"dsa" => Key::Dsa(dsa::generate(context).map_err(CallError::other)?),
        b"ecdsa" => Key::P256(p256::SecretKey::generate_from_rng(context.random())),
        b"ed25519" => Key::Ed25519(ed25519_dalek::SigningKey::from_bytes(&random::array(context))),
        _ => return Ok([b"Unknown type ", kind].concat()),
    };
    Ok(key.to_pem()?.into())
}

pub enum Key {
    Rsa(rsa::PrivateKey),
    P256(p256::SecretKey),
    Ed25519(ed25519_dalek::SigningKey),
    /// Its DER form.
    Dsa(Vec<u8>),
    /// P-224, P-384 or P-521, which `buildCustomCert` only has to accept.
    OtherCurve,
}

impl Key {
    pub fn generate_rsa(context: &mut Context, bits: usize) -> Result<Self> {
        context.charge_steps(RSA_2048_STEPS * (bits / 2048).pow(3))?;
        rsa::PrivateKey::new(context.random(), bits).map(Self::Rsa).map_err(CallError::other)
    }

    /// Errors start as Go's do, and end in the decoder's own words.
    pub fn from_pem(text: &[u8]) -> Result<Self, String> {
        let PemBlock { label, der } = PemBlock::find(text).ok_or("no PEM data in input")?;
        let Some(algorithm) = label.strip_suffix(" PRIVATE KEY") else {
            return match label.as_str() {
                "PRIVATE KEY" => Self::from_pkcs8(&der).map_err(|error| format!("decoding PEM as PKCS#8: {error}")),
                _ => Err(format!("no private key data in PEM block of type {label}")),
            };
        };
        let key = match algorithm {
            "RSA" => rsa::PrivateKey::from_pkcs1_der(&der).map(Self::Rsa).map_err(|error| error.to_string()),
            "EC" => Self::from_sec1(&der),
            "DSA" => Vec::<UintRef>::from_der(&der).map(|_| Self::Dsa(der.clone())).map_err(|error| error.to_string()),
            _ => return Err(format!("invalid private key type {label}")),
        };
        key.map_err(|error| format!("parsing {algorithm} private key from PEM: {error}"))
    }

    fn from_pkcs8(der: &[u8]) -> Result<Self, rsa::pkcs8::Error> {
        match PrivateKeyInfoRef::from_der(der)?.algorithm {
            algorithm if algorithm.parameters.is_some_and(is_other_curve) => Ok(Self::OtherCurve),
            algorithm if algorithm.oid == rfc5912::ID_EC_PUBLIC_KEY => {
                DecodePrivateKey::from_pkcs8_der(der).map(Self::P256)
            }
            algorithm if algorithm.oid == rfc8410::ID_ED_25519 => {
                DecodePrivateKey::from_pkcs8_der(der).map(Self::Ed25519)
            }
            _ => DecodePrivateKey::from_pkcs8_der(der).map(Self::Rsa),
        }
    }

    fn from_sec1(der: &[u8]) -> Result<Self, String> {
        let fields = Vec::<AnyRef>::from_der(der).map_err(|error| error.to_string())?;
        // After the version and the private number comes the curve, inside a tag.
        if fields.get(2).is_some_and(|tagged| AnyRef::from_der(tagged.value()).is_ok_and(is_other_curve)) {
            return Ok(Self::OtherCurve);
        }
        p256::SecretKey::from_sec1_der(der).map(Self::P256).map_err(|error| error.to_string())
    }

    pub fn to_pem(&self) -> Result<String> {
        let block = match self {
            Self::Rsa(key) => {
                PemBlock::new("RSA PRIVATE KEY", key.to_pkcs1_der().map_err(CallError::other)?.as_bytes())
            }
            Self::P256(key) => PemBlock::new("EC PRIVATE KEY", &key.to_sec1_der().map_err(CallError::other)?),
            Self::Ed25519(key) => {
                // Go leaves the public half out.
                let private = KeypairBytes { secret_key: key.to_bytes(), public_key: None };
                PemBlock::new("PRIVATE KEY", private.to_pkcs8_der().map_err(CallError::other)?.as_bytes())
            }
            Self::Dsa(der) => PemBlock::new("DSA PRIVATE KEY", der),
            Self::OtherCurve => return Err(UNSUPPORTED_CURVE.into()),
        };
        Ok(block.to_text()?)
    }

    pub fn public_info(&self) -> Result<SubjectPublicKeyInfo> {
        let info = match self {
            Self::Rsa(key) => SubjectPublicKeyInfo::from_key(key.as_public_key()),
            Self::P256(key) => SubjectPublicKeyInfo::from_key(&key.public_key()),
            Self::Ed25519(key) => SubjectPublicKeyInfo::from_key(&key.verifying_key()),
            Self::Dsa(_) => return Err("x509: unsupported public key type: *dsa.PublicKey".into()),
            Self::OtherCurve => return Err(UNSUPPORTED_CURVE.into()),
        };
        info.map_err(CallError::other)
    }
}

pub const UNSUPPORTED_CURVE: &str = "fanout makes certificates with RSA, Ed25519 and P-256 keys only; use one of those";

fn is_other_curve(parameters: AnyRef) -> bool {
    let others = [rfc5912::SECP_224_R_1, rfc5912::SECP_384_R_1, rfc5912::SECP_521_R_1];
    parameters.decode_as().is_ok_and(|curve| others.contains(&curve))
}
