//! Issues a certificate with the fields and extensions that Go's `crypto/x509` writes for Sprig.

use std::net::IpAddr;
use std::time::Duration;

use sha2::{Digest, Sha256};
use x509_cert::attr::AttributeTypeAndValue;
use x509_cert::builder::profile::BuilderProfile;
use x509_cert::builder::{self, Builder, CertificateBuilder};
use x509_cert::der::asn1::{Any, Ia5String, OctetString, PrintableStringRef};
use x509_cert::der::oid::db::{rfc4519, rfc5280};
use x509_cert::der::{self, DateTime, Decode, Encode, Tag};
use x509_cert::ext::pkix::name::GeneralName;
use x509_cert::ext::pkix::{
    AuthorityKeyIdentifier, BasicConstraints, ExtendedKeyUsage, KeyUsage, KeyUsages, SubjectAltName,
    SubjectKeyIdentifier,
};
use x509_cert::ext::{Extension, ToExtension};
use x509_cert::name::{Name, RdnSequence};
use x509_cert::serial_number::SerialNumber;
use x509_cert::spki::SubjectPublicKeyInfoRef;
use x509_cert::time::Validity;
use x509_cert::{Certificate, TbsCertificate};

use super::keys::{Key, UNSUPPORTED_CURVE};
use crate::gotemplate::{CallError, Context, fmt};
use crate::sprig::random;
use crate::sprig::support::Result;
use crate::value::Str;

/// What a template asks to have certified.
pub struct CertificateRequest<'a> {
    pub common_name: &'a Str,
    pub addresses: Vec<IpAddr>,
    pub hosts: Vec<&'a Str>,
    pub days: i64,
    pub is_authority: bool,
}

pub struct Authority {
    pub certificate: Certificate,
    pub key: Key,
}

/// The DER form of a certificate for `key`, which signs it itself unless there is an `authority`.
pub fn issue(
    context: &mut Context,
    request: &CertificateRequest,
    key: &Key,
    authority: Option<&Authority>,
) -> Result<Vec<u8>> {
    let parent = authority.map(|authority| authority.certificate.tbs_certificate());
    let signer = Signer::new(authority.map_or(key, |authority| &authority.key))?;
    let public = key.public_info()?;
    let profile = Profile { subject: subject(request.common_name)?, alt_names: alt_names(request)?, request, parent };
    if let Some(Authority { certificate, key }) = authority
        && key.public_info()? != *certificate.tbs_certificate().subject_public_key_info()
    {
        return Err("x509: provided PrivateKey doesn't match parent's PublicKey".into());
    }
    let mut build = || -> builder::Result<_> {
        let serial = SerialNumber::new(&random::array::<16>(context))?;
        let builder = CertificateBuilder::new(&profile, serial, validity(context, request.days)?, public.clone())?;
        Ok(signer.sign(builder)?.to_der()?)
    };
    build().map_err(CallError::other)
}

enum Signer<'a> {
    Rsa(Box<rsa::pkcs1v15::SigningKey<Sha256>>),
    P256(p256::ecdsa::SigningKey),
    Ed25519(&'a ed25519_dalek::SigningKey),
}

impl<'a> Signer<'a> {
    fn new(key: &'a Key) -> Result<Self> {
        match key {
            Key::Rsa(key) => Ok(Self::Rsa(Box::new(rsa::pkcs1v15::SigningKey::new(key.clone())))),
            Key::P256(key) => Ok(Self::P256(key.into())),
            Key::Ed25519(key) => Ok(Self::Ed25519(key)),
            Key::Dsa(_) => Err("x509: certificate private key does not implement crypto.Signer".into()),
            Key::OtherCurve => Err(UNSUPPORTED_CURVE.into()),
        }
    }

    fn sign(&self, builder: CertificateBuilder<&Profile>) -> builder::Result<Certificate> {
        match self {
            Self::Rsa(key) => builder.build(&**key),
            Self::P256(key) => builder.build::<_, p256::ecdsa::DerSignature>(key),
            Self::Ed25519(key) => builder.build(*key),
        }
    }
}

fn subject(common_name: &Str) -> Result<Name> {
    let text = common_name.as_str().ok_or("asn1: string not valid UTF-8")?;
    let tag = if PrintableStringRef::new(text).is_ok() { Tag::PrintableString } else { Tag::Utf8String };
    let encode = || {
        let mut names = RdnSequence::default();
        if !text.is_empty() {
            let attribute = AttributeTypeAndValue { oid: rfc4519::COMMON_NAME, value: Any::new(tag, text.as_bytes())? };
            names.push(vec![attribute].try_into()?);
        }
        Name::from_der(&names.to_der()?)
    };
    encode().map_err(CallError::other)
}

fn alt_names(request: &CertificateRequest) -> Result<Vec<GeneralName>> {
    let hosts = request.hosts.iter().map(|host| {
        let unfit = |_| format!("x509: {} cannot be encoded as an IA5String", fmt::quote(host)).into();
        Ia5String::new(host.as_bytes()).map(GeneralName::DnsName).map_err(unfit)
    });
    hosts.chain(request.addresses.iter().map(|address| Ok(address.to_canonical().into()))).collect()
}

/// Go's duration wraps around after 292 years. An end before 1970, which the crate cannot hold, becomes 1970.
fn validity(context: &Context, days: i64) -> der::Result<Validity> {
    const NANOSECONDS: i64 = 1_000_000_000;
    let at = |seconds: i64| DateTime::from_unix_duration(Duration::from_secs(seconds.try_into().unwrap_or(0)));
    let now = context.now().as_second();
    Ok(Validity::new(at(now)?.into(), at(now + days.wrapping_mul(86_400 * NANOSECONDS) / NANOSECONDS)?.into()))
}

struct Profile<'a> {
    subject: Name,
    alt_names: Vec<GeneralName>,
    request: &'a CertificateRequest<'a>,
    parent: Option<&'a TbsCertificate>,
}

impl BuilderProfile for &Profile<'_> {
    fn get_issuer(&self, subject: &Name) -> Name {
        self.parent.map_or(subject, TbsCertificate::subject).clone()
    }

    fn get_subject(&self) -> Name {
        self.subject.clone()
    }

    fn build_extensions(
        &self,
        public: SubjectPublicKeyInfoRef,
        _issuer: SubjectPublicKeyInfoRef,
        _certificate: &TbsCertificate,
    ) -> builder::Result<Vec<Extension>> {
        const KEY_IDENTIFIER_BYTES: usize = 20;
        let subject = &self.subject;
        let is_authority = self.request.is_authority;
        let usages = KeyUsages::DigitalSignature | KeyUsages::KeyEncipherment;
        let usages = KeyUsage(if is_authority { usages | KeyUsages::KeyCertSign } else { usages });
        let purposes = ExtendedKeyUsage(vec![rfc5280::ID_KP_SERVER_AUTH, rfc5280::ID_KP_CLIENT_AUTH]);
        let mut extensions = vec![
            (true, &usages).to_extension(subject, &[])?,
            (false, &purposes).to_extension(subject, &[])?,
            (true, &BasicConstraints { ca: is_authority, path_len_constraint: None }).to_extension(subject, &[])?,
        ];
        if is_authority {
            let digest = Sha256::digest(public.subject_public_key.raw_bytes());
            let identifier = SubjectKeyIdentifier(OctetString::new(&digest[..KEY_IDENTIFIER_BYTES])?);
            extensions.push((false, &identifier).to_extension(subject, &[])?);
        }
        if let Some(parent) = self.parent.filter(|parent| parent.subject() != subject)
            && let Some((_, SubjectKeyIdentifier(identifier))) = parent.get_extension()?
        {
            let identifier = AuthorityKeyIdentifier { key_identifier: Some(identifier), ..Default::default() };
            extensions.push((false, &identifier).to_extension(subject, &[])?);
        }
        if !self.alt_names.is_empty() {
            extensions.push((subject.is_empty(), &SubjectAltName(self.alt_names.clone())).to_extension(subject, &[])?);
        }
        Ok(extensions)
    }
}
