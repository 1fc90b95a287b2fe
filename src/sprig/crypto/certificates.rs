//! The certificate functions of templates.

use std::borrow::Cow;
use std::net::IpAddr;

use x509_cert::der::Decode;

use super::keys::Key;
use super::pem::PemBlock;
use super::x509::{self, Authority, CertificateRequest};
use crate::gotemplate::{Context, Functions, Int, NativeType, fmt};
use crate::sprig::encoding::base::decode_base64;
use crate::sprig::support::Result;
use crate::value::{List, Native, Str, Value};

/// Reading a key, or signing with one.
const KEY_USE_STEPS: usize = 20_000;

pub fn register(functions: &mut Functions) {
    functions
        .add("genCA", |context: &mut Context, name: &Str, days: Int| {
            certify(context, &authority_request(name, days), None, None)
        })
        .add("genCAWithKey", |context: &mut Context, name: &Str, days: Int, key: &[u8]| {
            certify(context, &authority_request(name, days), Some(given_key(key)?), None)
        })
        .add("genSelfSignedCert", self_signed)
        .add("genSelfSignedCertWithKey", self_signed_with_key)
        .add("genSignedCert", signed)
        .add("genSignedCertWithKey", signed_with_key)
        .add("buildCustomCert", custom);
}

/// A certificate and its private key, both as PEM.
#[derive(Debug)]
struct Certificate {
    certificate: Str,
    key: Str,
}

impl NativeType for Certificate {
    const NAME: &'static str = "sprig.certificate";
}

impl Native for Certificate {
    fn type_name(&self) -> Cow<'static, str> {
        Self::NAME.into()
    }

    fn fields(&self) -> Vec<(&'static str, Value)> {
        vec![("Cert", self.certificate.clone().into()), ("Key", self.key.clone().into())]
    }
}

impl Certificate {
    /// `variable` is what Sprig's message calls the certificate.
    fn parse(&self, context: &mut Context, variable: &str) -> Result<Authority> {
        context.charge_steps(KEY_USE_STEPS)?;
        let block = PemBlock::find(&self.certificate).ok_or("unable to decode certificate")?;
        let certificate = x509_cert::Certificate::from_der(&block.der)
            .map_err(|_| format!("error parsing certificate: {variable}.Bytes: x509: malformed certificate"))?;
        let key = Key::from_pem(&self.key).map_err(|error| format!("error parsing private key: {error}"))?;
        Ok(Authority { certificate, key })
    }

    fn to_authority(&self, context: &mut Context) -> Result<Authority> {
        self.parse(context, "decodedSignerCert")
    }
}

fn custom(context: &mut Context, certificate: &[u8], key: &[u8]) -> Result<Certificate> {
    let pair = Certificate {
        certificate: decode_base64(certificate).or(Err("unable to decode base64 certificate"))?.into(),
        key: decode_base64(key).or(Err("unable to decode base64 private key"))?.into(),
    };
    pair.parse(context, "decodedCert")?;
    Ok(pair)
}

fn self_signed(context: &mut Context, name: &Str, addresses: &List, hosts: &List, days: Int) -> Result<Certificate> {
    let request = request(context, name, addresses, hosts, days)?;
    certify(context, &request, None, None)
}

fn self_signed_with_key(
    context: &mut Context,
    name: &Str,
    addresses: &List,
    hosts: &List,
    days: Int,
    key: &[u8],
) -> Result<Certificate> {
    let key = given_key(key)?;
    let request = request(context, name, addresses, hosts, days)?;
    certify(context, &request, Some(key), None)
}

fn signed(
    context: &mut Context,
    name: &Str,
    addresses: &List,
    hosts: &List,
    days: Int,
    authority: &Certificate,
) -> Result<Certificate> {
    let authority = authority.to_authority(context)?;
    let request = request(context, name, addresses, hosts, days)?;
    certify(context, &request, None, Some(&authority))
}

fn signed_with_key(
    context: &mut Context,
    name: &Str,
    addresses: &List,
    hosts: &List,
    days: Int,
    authority: &Certificate,
    key: &[u8],
) -> Result<Certificate> {
    let key = given_key(key)?;
    let authority = authority.to_authority(context)?;
    let request = request(context, name, addresses, hosts, days)?;
    certify(context, &request, Some(key), Some(&authority))
}

fn given_key(pem: &[u8]) -> Result<Key> {
    Ok(Key::from_pem(pem).map_err(|error| format!("parsing private key: {error}"))?)
}

const fn authority_request(common_name: &Str, Int(days): Int) -> CertificateRequest<'_> {
    CertificateRequest { common_name, addresses: Vec::new(), hosts: Vec::new(), days, is_authority: true }
}

fn request<'a>(
    context: &mut Context,
    common_name: &'a Str,
    addresses: &List,
    hosts: &'a List,
    Int(days): Int,
) -> Result<CertificateRequest<'a>> {
    let addresses = addresses.iter().map(|item| address(context, item)).collect::<Result<_>>()?;
    let hosts = hosts.iter().map(|item| string(context, item, "error processing alternate dns name"));
    Ok(CertificateRequest { common_name, addresses, hosts: hosts.collect::<Result<_>>()?, days, is_authority: false })
}

fn address(context: &mut Context, item: &Value) -> Result<IpAddr> {
    let text = string(context, item, "error parsing ip")?;
    text.to_str().parse().map_err(|_| format!("error parsing ip: {text}").into())
}

fn string<'a>(context: &mut Context, item: &'a Value, message: &str) -> Result<&'a Str> {
    match item {
        Value::Str(text) => Ok(context.charge_bytes(text.len()).map(|()| text)?),
        _ => Err(format!("{message}: {} is not a string", fmt::to_string(&context.plain(item)?)).into()),
    }
}

/// Without a key it makes one, and without an authority the certificate signs itself.
fn certify(
    context: &mut Context,
    request: &CertificateRequest,
    key: Option<Key>,
    authority: Option<&Authority>,
) -> Result<Certificate> {
    context.charge_steps(KEY_USE_STEPS)?;
    let key = key.map_or_else(|| Key::generate_rsa(context, 2048), Ok)?;
    let der = x509::issue(context, request, &key, authority)
        .map_err(|error| format!("error creating certificate: {error}"))?;
    Ok(Certificate { certificate: PemBlock::new("CERTIFICATE", &der).to_text()?.into(), key: key.to_pem()?.into() })
}

#[cfg(test)]
mod tests {
    use p256::ecdsa::signature::Verifier;
    use p256::ecdsa::{DerSignature, VerifyingKey};
    use p256::pkcs8::DecodePublicKey;
    use x509_cert::der::{DecodePem, Encode};
    use x509_cert::ext::pkix::{AuthorityKeyIdentifier, BasicConstraints, SubjectKeyIdentifier};

    use crate::sprig::testing::{answer, assert_answers};

    #[test]
    fn a_signed_certificate_chains_to_its_authority() {
        let text = answer(
            r#"$ca := genCAWithKey "ca" 9 (genPrivateKey "ecdsa") }}{{ $ca.Cert }}|{{
               (genSignedCertWithKey "leaf" (list "::1") (list "a.example") 2 $ca (genPrivateKey "ed25519")).Cert"#,
        );
        let chain: Vec<_> = text.split('|').map(|pem| x509_cert::Certificate::from_pem(pem).unwrap()).collect();
        let authority = chain[0].tbs_certificate();
        let leaf = chain[1].tbs_certificate();

        let key = VerifyingKey::from_public_key_der(&authority.subject_public_key_info().to_der().unwrap()).unwrap();
        let signature = DerSignature::from_bytes(chain[1].signature().raw_bytes()).unwrap();
        key.verify(&leaf.to_der().unwrap(), &signature).unwrap();

        assert_eq!([leaf.issuer(), leaf.subject()].map(ToString::to_string), ["CN=ca", "CN=leaf"]);
        assert_eq!(leaf.validity().not_after.to_string(), "1970-01-03T00:00:00Z");
        assert_eq!(
            [authority, leaf].map(|it| it.get_extension::<BasicConstraints>().unwrap().unwrap().1.ca),
            [true, false]
        );
        assert_eq!(
            leaf.get_extension::<AuthorityKeyIdentifier>().unwrap().unwrap().1.key_identifier,
            Some(authority.get_extension::<SubjectKeyIdentifier>().unwrap().unwrap().1.0)
        );
    }

    #[test]
    fn refuses_what_go_refuses() {
        assert_answers(&[
            (
                r#"genSelfSignedCertWithKey "a" nil (list "é") 1 (genPrivateKey "ecdsa")"#,
                r#"error: error creating certificate: x509: "é" cannot be encoded as an IA5String"#,
            ),
            (
                r#"$key := genPrivateKey "ecdsa" }}{{ $ca := genCAWithKey "a" 1 (genPrivateKey "ecdsa") }}{{
                   genSignedCertWithKey "b" nil nil 1 (buildCustomCert (b64enc $ca.Cert) (b64enc $key)) $key"#,
                "error: error creating certificate: x509: provided PrivateKey doesn't match parent's PublicKey",
            ),
            (
                r#"genCAWithKey "a" 1 "text\n-----BEGIN NOTE-----\nKey: value\n\n  AA\r\nAA\n-----END NOTE-----""#,
                "error: parsing private key: no private key data in PEM block of type NOTE",
            ),
        ]);
    }
}
