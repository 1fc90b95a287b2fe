//! The digests that a golden holds in place of secret values.

use std::collections::BTreeSet;
use std::sync::Arc;

use aho_corasick::AhoCorasick;
use rustc_hash::FxHashMap;
use sha2::{Digest, Sha256};

use crate::cluster::{Object, secrets};
use crate::json;
use crate::operator::Outcome;
use crate::value::{Map, Origin, Str, Value};

/// Stored goldens hold it, followed by the SHA-256 of the value as JSON, so neither can ever change.
const PREFIX: &str = "masked:sha256:";

/// A shorter secret is too likely to be part of another word by chance.
const SHORTEST_INSIDE: usize = 6;

/// The secret scalars and keys of some objects.
pub(super) struct Digests {
    /// By the value as JSON.
    digest_of: FxHashMap<String, Str>,
    value_of: FxHashMap<Str, Value>,
}

impl Digests {
    pub fn of(objects: &[&Arc<Object>], outcome: &Outcome) -> Self {
        let secrets = SecretTexts::new(outcome.secret_texts());
        let mut digests = Self { digest_of: FxHashMap::default(), value_of: FxHashMap::default() };
        for object in objects {
            let data = object.is("", "Secret").then(secrets::fields);
            object.value().walk(&mut |path, value| {
                let is_data = data.iter().flatten().any(|field| path.starts_with(field));
                if value.depth() == 0 && !value.is_nil() && (is_data || secrets.show_in(value)) {
                    digests.add(value);
                }
                let keys = value.entries().iter().map(|(key, _)| Value::from(key));
                keys.filter(|key| secrets.show_in(key)).for_each(|key| digests.add(&key));
            });
        }
        digests
    }

    fn add(&mut self, secret: &Value) {
        let text = json::to_string(secret);
        let hex: String = Sha256::digest(&text).iter().map(|byte| format!("{byte:02x}")).collect();
        let digest = Str::from(format!("{PREFIX}{hex}"));
        self.value_of.insert(digest.clone(), secret.marked(Origin::SECRET));
        self.digest_of.insert(text, digest);
    }

    /// Its `apiVersion` and `kind` always stay, as without them it is no object.
    pub fn conceal(&self, object: &Value) -> Value {
        let concealed = replaced(object, &|scalar| self.digest_of.get(&json::to_string(scalar)).map(Value::from));
        let types = ["apiVersion", "kind"].map(|key| (key.into(), object[key].clone()));
        concealed.as_map().map_or(Value::Nil, |map| map.with_all(types).into())
    }

    /// Puts back each value whose digest is there. A digest of any other value stays, and so differs.
    pub fn reveal(&self, stored: &Value) -> Value {
        replaced(stored, &|scalar| self.value_of.get(scalar.as_string()?).cloned())
    }
}

/// Finds the secrets that have lost their origin, or never had one, such as a chart's value that a Secret holds too.
struct SecretTexts {
    whole: BTreeSet<Str>,
    inside: Option<AhoCorasick>,
}

impl SecretTexts {
    fn new(whole: BTreeSet<Str>) -> Self {
        let long = whole.iter().filter(|text| text.len() >= SHORTEST_INSIDE);
        let spellings = long.flat_map(|text| [text.to_vec(), secrets::encoded(text).to_vec()]);
        Self { inside: AhoCorasick::new(spellings).ok(), whole }
    }

    fn show_in(&self, scalar: &Value) -> bool {
        match scalar {
            Value::Str(text) => {
                text.origin().is_secret() || self.inside.as_ref().is_none_or(|finder| finder.is_match(text.as_bytes()))
            }
            _ => !self.whole.is_empty() && self.whole.contains(json::to_string(scalar).as_bytes()),
        }
    }
}

/// A deep copy with each scalar and key replaced where `replace` gives a new one.
fn replaced(value: &Value, replace: &impl Fn(&Value) -> Option<Value>) -> Value {
    match value {
        Value::List(list) => list.map_items(|item| replaced(item, replace)).into(),
        Value::Map(map) => {
            let key_of = |key: &Str| {
                replace(&key.into()).and_then(|new| new.as_string().cloned()).unwrap_or_else(|| key.clone())
            };
            map.entries().iter().map(|(key, entry)| (key_of(key), replaced(entry, replace))).collect::<Map>().into()
        }
        scalar => replace(scalar).unwrap_or_else(|| scalar.clone()),
    }
}
