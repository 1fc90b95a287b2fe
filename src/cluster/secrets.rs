//! Which parts of a Secret are secret, and the stand-in for them in a stored snapshot.

use base64::engine::general_purpose::STANDARD;
use base64::engine::{GeneralPurpose, GeneralPurposeConfig};
use base64::{Engine, alphabet};

use crate::path;
use crate::value::{FieldPath, Origin, Str, Value};

/// What `fanout snapshot` stores in place of a secret value. Stored snapshots hold it, so it can never change.
pub const PLACEHOLDER: &str = "fanout-secret-placeholder";

/// The annotation in which `kubectl apply` keeps a copy of the whole object.
pub const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";

/// The fields of a Secret that hold its data.
pub fn fields() -> [FieldPath; 3] {
    [path!["data"], path!["stringData"], path!["metadata", "annotations", LAST_APPLIED]]
}

/// A Secret whose data carries [`Origin::SECRET`].
pub(super) fn marked(secret: &Value) -> Value {
    fields().iter().fold(secret.clone(), |secret, path| match secret.at(path) {
        Some(data) => secret.with_at(path, data.map_scalars(&mut |value| value.marked(origin_of(value)))),
        None => secret,
    })
}

/// A value in which each placeholder carries its origin, whatever the kind of the object.
pub fn with_placeholders_marked(value: &Value) -> Value {
    value.map_scalars(&mut |scalar| match scalar.as_string() {
        Some(text) if *text == PLACEHOLDER => scalar.marked(origin_of(scalar)),
        _ => scalar.clone(),
    })
}

fn origin_of(value: &Value) -> Origin {
    let is_placeholder = |text: &Str| *text == PLACEHOLDER || decoded(text).is_some_and(|plain| plain == PLACEHOLDER);
    match value.as_string() {
        Some(text) if text.len() <= 2 * PLACEHOLDER.len() && is_placeholder(text) => {
            Origin::SECRET.join(Origin::PLACEHOLDER)
        }
        _ => Origin::SECRET,
    }
}

/// A value of `data` as its reader gets it, with the same origin. Go's decoder ignores line breaks and spare bits.
pub fn decoded(encoded: &Str) -> Option<Str> {
    const LIKE_GO: GeneralPurpose =
        GeneralPurpose::new(&alphabet::STANDARD, GeneralPurposeConfig::new().with_decode_allow_trailing_bits(true));
    let unbroken: Vec<u8> = encoded.iter().copied().filter(|byte| !b"\r\n".contains(byte)).collect();
    LIKE_GO.decode(unbroken).ok().map(|plain| Str::from(plain).marked(encoded.origin()))
}

/// A value as `data` holds it, with the same origin.
pub fn encoded(plain: &Str) -> Str {
    Str::from(STANDARD.encode(plain)).marked(plain.origin())
}
