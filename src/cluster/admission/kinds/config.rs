//! ConfigMap and Secret.

use crate::cluster::admission::decoding::decoded_len;
use crate::cluster::admission::field::{ObjectField, REDACTED};
use crate::cluster::admission::{NameSyntax, ProblemKind};
use crate::cluster::secrets;
use crate::json;
use crate::value::{Str, Value};

const MAX_BYTES: usize = 1 << 20;

fn bytes(value: &Value) -> &[u8] {
    value.as_string().map_or(&[], Str::as_bytes)
}

fn check_keys(data: &ObjectField) {
    data.entries().for_each(|(key, entry)| entry.expect_key_syntax(key, NameSyntax::ConfigKey));
}

fn check_size(data: &ObjectField, size: usize) {
    if size > MAX_BYTES {
        data.too_long(MAX_BYTES, format_args!("its values hold {size} bytes: spread them over several objects"));
    }
}

pub(super) fn check_config_map(root: &ObjectField) {
    let (text, binary) = (root.get("data"), root.get("binaryData"));
    check_keys(&text);
    check_keys(&binary);
    for (key, entry) in text.entries().filter(|(key, _)| binary.value.get(key).is_some()) {
        entry.invalid_key(key, "duplicate of key present in binaryData", "keep the key in `data` or in `binaryData`");
    }
    let text_sizes = text.value.entries().iter().map(|(_, value)| bytes(value).len());
    let binary_sizes = binary.value.entries().iter().map(|(_, value)| decoded_len(bytes(value)));
    check_size(&text.called("[]"), text_sizes.chain(binary_sizes).sum());
}

/// The data of a Secret, in which `stringData` wins over `data`.
struct SecretData<'a> {
    encoded: ObjectField<'a>,
    plain: ObjectField<'a>,
}

impl SecretData<'_> {
    fn has(&self, key: &str) -> bool {
        self.plain.value.get(key).or_else(|| self.encoded.value.get(key)).is_some()
    }

    fn read(&self, key: &str) -> Option<Str> {
        match self.plain.value.get(key) {
            Some(plain) => Some(bytes(plain).into()),
            None => secrets::decoded(&bytes(self.encoded.value.get(key)?).into()),
        }
    }

    /// The one that has `key`, or else the one to add it to.
    fn holder(&self, key: &str) -> &ObjectField<'_> {
        if self.plain.is_set() && self.encoded.value.get(key).is_none() { &self.plain } else { &self.encoded }
    }

    fn size(&self) -> usize {
        let kept = self.encoded.value.entries().iter().filter(|(key, _)| self.plain.value.get(key).is_none());
        let plain_sizes = self.plain.value.entries().iter().map(|(_, value)| bytes(value).len());
        kept.map(|(_, value)| decoded_len(bytes(value))).chain(plain_sizes).sum()
    }

    fn report_missing(&self, key: &str) {
        let help = format_args!("a Secret of this type needs the key `{key}`");
        self.holder(key).entry(&key.into()).refuse(ProblemKind::Missing, "Required value", help);
    }

    fn require_json(&self, key: &str) {
        // A value from a snapshot may stand in for the real one.
        let is_known = !self.holder(key).value[key].origin().is_placeholder();
        let parsed = self.read(key).filter(|_| is_known).map(|text| json::parse(&text, json::Numbers::Float));
        if !self.has(key) {
            self.report_missing(key);
        } else if let Some(Err(error)) = parsed {
            self.holder(key).entry(&key.into()).invalid_as(REDACTED, error, "write JSON, in a template with `toJson`");
        }
    }
}

pub(super) fn check_secret(root: &ObjectField) {
    let data = SecretData { encoded: root.get("data"), plain: root.get("stringData").called("data") };
    check_keys(&data.encoded);
    check_keys(&data.plain);
    check_size(data.holder(""), data.size());
    match root.get("type").text().strip_prefix("kubernetes.io/").unwrap_or_default() {
        "tls" => {
            ["tls.crt", "tls.key"].into_iter().filter(|key| !data.has(key)).for_each(|key| data.report_missing(key))
        }
        "dockerconfigjson" => data.require_json(".dockerconfigjson"),
        "dockercfg" => data.require_json(".dockercfg"),
        "basic-auth" if !data.has("username") && !data.has("password") => {
            ["username", "password"].into_iter().for_each(|key| data.report_missing(key));
        }
        "ssh-auth" if data.read("ssh-privatekey").is_none_or(|key| key.is_empty()) => {
            data.report_missing("ssh-privatekey")
        }
        "service-account-token" => {
            root.get("metadata").get("annotations").entry(&"kubernetes.io/service-account.name".into()).require_text();
        }
        _ => {}
    }
}
