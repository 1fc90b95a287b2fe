//! `templateManifests`: the last render, as base64 of gzipped YAML.

use std::io::{Read, Write};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;

use crate::cluster::{Object, secrets};
use crate::limits::{Limit, Limits};
use crate::source::Source;
use crate::value::{FieldPath, Value};
use crate::yaml;

/// No mask can see into the result, so it never holds the data of a Secret.
pub(super) fn pack<'a>(objects: impl IntoIterator<Item = &'a Object>) -> String {
    let documents: Vec<_> = objects.into_iter().map(|object| yaml::to_string(&without_secrets(object))).collect();
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    let compressed = encoder.write_all(documents.join("---\n").as_bytes()).and_then(|()| encoder.finish());
    STANDARD.encode(compressed.unwrap_or_default())
}

/// Nothing, where the text is not in that form.
pub(super) fn unpack(packed: &str) -> Vec<Object> {
    let read = || {
        let (compressed, mut text) = (STANDARD.decode(packed).ok()?, String::new());
        let most = Limits::default().get(Limit::ArchiveBytes);
        GzDecoder::new(&compressed[..]).take(most).read_to_string(&mut text).ok()?;
        let documents = yaml::split(&Source::file("templateManifests", text).whole()).ok()?;
        documents
            .iter()
            .map(|document| yaml::read(document, &yaml::Options::default()).ok())
            .collect::<Option<Vec<_>>>()
    };
    let values = read().unwrap_or_default();
    values.into_iter().map(|value| Object::new(value, None)).filter(|object| !object.kind().is_empty()).collect()
}

fn without_secrets(object: &Object) -> Value {
    let hidden = |value: Value, path: FieldPath| match value.at(&path).filter(|_| object.is("", "Secret")) {
        Some(data) => value.with_at(&path, data.map_scalars(&mut |_| secrets::PLACEHOLDER.into())),
        None => value,
    };
    secrets::fields().into_iter().fold(object.value().clone(), hidden)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn packs_every_object_but_no_data_of_a_secret() {
        let object =
            |kind, text| json!({"apiVersion": "v1", "kind": kind, "metadata": {"name": "a"}, "data": {"k": text}});
        let objects = [object("Secret", "cGlu"), object("ConfigMap", "cGlu")].map(|it| Object::new(it.into(), None));
        let unpacked: Vec<_> = unpack(&pack(&objects)).iter().map(|object| object.value().to_serde()).collect();
        assert_eq!(unpacked, [object("Secret", secrets::PLACEHOLDER), object("ConfigMap", "cGlu")]);
        assert!(unpack("not base64").is_empty());
    }
}
