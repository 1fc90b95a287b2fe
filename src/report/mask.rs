//! Hiding secrets: in data by their origin, and in any text by what they say.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::OnceLock;

use aho_corasick::{AhoCorasick, AhoCorasickKind};
use base64::Engine;
use base64::engine::general_purpose::{STANDARD, STANDARD_NO_PAD};

use crate::cluster::secrets;
use crate::operator::Outcome;
use crate::value::{Map, Str, Value};
use crate::{gotemplate, json};

/// What is shown in place of a secret.
pub const MASKED: &str = "<masked>";

/// A shorter secret is masked only where it stands as a word of its own, or no message would stay readable.
const SHORTEST_ANYWHERE: usize = 6;

/// The default mask knows no secret texts, but still hides marked data and the data of Secrets.
#[derive(Default)]
pub struct Mask {
    shows_all: bool,
    texts: BTreeSet<Str>,
    finder: OnceLock<Option<AhoCorasick>>,
}

impl Mask {
    /// Hides nothing: for `render`, `eval` and `--show-secrets`.
    pub fn off() -> Self {
        Self { shows_all: true, ..Self::default() }
    }

    pub fn of<'a>(outcomes: impl IntoIterator<Item = &'a Outcome>) -> Self {
        Self::hiding(outcomes.into_iter().flat_map(Outcome::secret_texts))
    }

    pub fn hiding(texts: impl IntoIterator<Item = Str>) -> Self {
        Self { texts: texts.into_iter().collect(), ..Self::default() }
    }

    pub const fn is_off(&self) -> bool {
        self.shows_all
    }

    pub fn text<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let ranges = self.find(text);
        if ranges.is_empty() {
            return text.into();
        }
        let (mut masked, mut copied) = (String::new(), 0);
        for range in ranges {
            masked.extend([&text[copied..range.start], MASKED]);
            copied = range.end;
        }
        (masked + &text[copied..]).into()
    }

    pub fn string<'a>(&self, string: &'a Str) -> Cow<'a, str> {
        match string.to_str() {
            _ if string.origin().is_secret() && !self.shows_all => MASKED.into(),
            Cow::Borrowed(text) => self.text(text),
            Cow::Owned(text) => self.text(&text).into_owned().into(),
        }
    }

    /// A copy that is safe to print. Of a Secret, the data is hidden whatever its type.
    pub fn value(&self, value: &Value) -> Value {
        match value {
            _ if self.shows_all => value.clone(),
            Value::Str(string) => self.string(string).into(),
            Value::List(list) => list.map_items(|item| self.value(item)).into(),
            Value::Map(map) => {
                let entries = map.entries().iter().map(|(key, entry)| (self.string(key), self.value(entry)));
                let masked = Value::from(entries.collect::<Map>());
                if value["kind"].as_str() == Some("Secret") { without_data(masked) } else { masked }
            }
            // An unquoted secret may have become a number, and only a string has an origin.
            Value::Int64(_) | Value::Float(_) if self.texts.contains(json::to_string(value).as_bytes()) => {
                MASKED.into()
            }
            other => other.clone(),
        }
    }

    /// Where the secrets in `text` are: in order, apart, and on character boundaries.
    pub(super) fn find(&self, text: &str) -> Vec<Range<usize>> {
        if self.texts.is_empty() {
            return Vec::new();
        }
        let build = || {
            let spellings: BTreeSet<_> =
                self.texts.iter().flat_map(spellings).filter(|form| !form.is_empty()).collect();
            AhoCorasick::builder().kind(Some(AhoCorasickKind::NoncontiguousNFA)).build(spellings).ok()
        };
        // Secrets too many to search for are no reason to show them.
        let Some(finder) = self.finder.get_or_init(build) else { return std::iter::once(0..text.len()).collect() };
        let is_in_word =
            |at: Option<usize>| at.and_then(|at| text.as_bytes().get(at)).is_some_and(u8::is_ascii_alphanumeric);
        let counts = |range: &Range<usize>| {
            range.len() >= SHORTEST_ANYWHERE || !(is_in_word(range.start.checked_sub(1)) || is_in_word(Some(range.end)))
        };
        let found = finder.find_overlapping_iter(text).map(|found| found.range()).filter(counts);
        merged(found.map(|range| text.floor_char_boundary(range.start)..text.ceil_char_boundary(range.end)).collect())
    }
}

fn without_data(secret: Value) -> Value {
    secrets::fields().iter().fold(secret, |secret, path| match secret.at(path) {
        Some(data) => secret.with_at(path, data.map_scalars(&mut |_| MASKED.into())),
        None => secret,
    })
}

/// Sorted, with those that touch made one.
pub(super) fn merged(mut ranges: Vec<Range<usize>>) -> Vec<Range<usize>> {
    ranges.sort_by_key(|range| range.start);
    ranges.dedup_by(|next, last| {
        let touches = next.start <= last.end;
        last.end = if touches { last.end.max(next.end) } else { last.end };
        touches
    });
    ranges
}

/// The ways in which a secret can stand in a text: plain, line by line, escaped, and in base64.
fn spellings(secret: &Str) -> Vec<Vec<u8>> {
    let unquoted = |quoted: &[u8]| quoted.get(1..quoted.len().saturating_sub(1)).unwrap_or_default().to_vec();
    let (mut in_json, text) = (Vec::new(), secret.to_str());
    let _ = json::write(&mut in_json, &secret.into(), json::Style::Compact);
    let mut forms = vec![
        secret.trim_ascii().to_vec(),
        unquoted(&in_json),
        unquoted(json::to_string(&secret.into()).as_bytes()),
        unquoted(gotemplate::fmt::quote(secret).as_ref()),
        unquoted(format!("{text:?}").as_bytes()),
        STANDARD.encode(secret).into_bytes(),
    ];
    forms.extend(text.lines().map(str::trim).filter(|line| line.len() >= SHORTEST_ANYWHERE).map(Vec::from));
    // Inside a longer text it may start at any of three offsets, and its first and last groups depend on its neighbours.
    for skipped in 0..3 {
        let (groups, _) = secret.get(skipped..).unwrap_or_default().as_chunks::<3>();
        forms.extend((groups.len() >= 2).then(|| STANDARD_NO_PAD.encode(groups.as_flattened()).into_bytes()));
    }
    forms
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::map;
    use crate::value::Origin;

    #[test]
    fn finds_a_secret_escaped_and_inside_longer_base64() {
        let mask = Mask::hiding(["plum\"otter<71".into()]);
        assert_eq!(mask.text(r#"a "plum\"otter\u003c71" b"#), r#"a "<masked>" b"#);
        for prefix in ["", "u", "u:"] {
            assert!(mask.text(&STANDARD.encode(format!("{prefix}plum\"otter<71!"))).contains(MASKED));
        }
    }

    #[test]
    fn a_short_secret_is_masked_only_as_a_word() {
        assert_eq!(Mask::hiding(["pin".into()]).text("the pin is spinning"), "the <masked> is spinning");
    }

    #[test]
    fn data_is_masked_by_origin_and_by_kind() {
        let marked = Value::from(map! { "a" => Value::from("x").marked(Origin::SECRET), "b" => "x" });
        assert_eq!(Mask::default().value(&marked), map! { "a" => MASKED, "b" => "x" }.into());
        let secret = Value::from(map! { "kind" => "Secret", "stringData" => map! { "pin" => 1234 } });
        assert_eq!(Mask::default().value(&secret)["stringData"]["pin"], MASKED.into());
        assert_eq!(Mask::off().value(&marked), marked);
    }
}
