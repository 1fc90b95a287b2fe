//! Hiding secrets: in data by their origin, and in any text by what they say.

mod search;

use std::borrow::Cow;
use std::ops::Range;

use crate::cluster::secrets;
use crate::json;
use crate::operator::{Outcome, Secrets};
use crate::value::{Map, Str, Value};
use search::Search;

/// What is shown in place of a secret.
pub const MASKED: &str = "<masked>";

/// The default mask knows no secret texts, but still hides marked data and the data of Secrets.
#[derive(Default)]
pub struct Mask {
    shows_all: bool,
    values: Search,
    fragments: Search,
}

impl Mask {
    /// Hides nothing: for `render`, `eval` and `--show-secrets`.
    pub fn off() -> Self {
        Self { shows_all: true, ..Self::default() }
    }

    pub fn of<'a>(outcomes: impl IntoIterator<Item = &'a Outcome>) -> Self {
        Self::new(outcomes.into_iter().map(Outcome::secrets))
    }

    pub fn new(secrets: impl IntoIterator<Item = Secrets>) -> Self {
        let mut all = Secrets::default();
        for mut more in secrets {
            all.values.append(&mut more.values);
            all.fragments.append(&mut more.fragments);
        }
        Self { shows_all: false, values: Search::new(all.values), fragments: Search::new(all.fragments) }
    }

    pub fn hiding(texts: impl IntoIterator<Item = Str>) -> Self {
        Self::new([Secrets { values: texts.into_iter().collect(), ..Secrets::default() }])
    }

    pub const fn is_off(&self) -> bool {
        self.shows_all
    }

    /// A message, or anything else that has no origin.
    pub fn text<'a>(&self, text: &'a str) -> Cow<'a, str> {
        hidden(text, self.find(text))
    }

    /// A string of some data.
    pub fn string<'a>(&self, string: &'a Str) -> Cow<'a, str> {
        match string.to_str() {
            _ if string.origin().is_secret() && !self.shows_all => MASKED.into(),
            Cow::Borrowed(text) => hidden(text, merged(self.values.find(text))),
            Cow::Owned(text) => hidden(&text, merged(self.values.find(&text))).into_owned().into(),
        }
    }

    /// A copy that is safe to print. Of a Secret, the data is hidden whatever its type.
    pub fn value(&self, value: &Value) -> Value {
        match value {
            _ if self.shows_all => value.clone(),
            Value::Str(string) => self.string(string).into(),
            Value::List(list) => list.map_items(|item| self.value(item)).into(),
            Value::Map(map) => {
                let entries = map.entries().iter().map(|(key, entry)| match self.value(entry) {
                    // That of a condition.
                    Value::Str(text) if *key == "message" => (self.string(key), self.text(&text.to_str()).into()),
                    entry => (self.string(key), entry),
                });
                let masked = Value::from(entries.collect::<Map>());
                if value["kind"].as_str() == Some("Secret") { without_data(masked) } else { masked }
            }
            // An unquoted secret may have become a number, and only a string has an origin.
            Value::Int64(_) | Value::Float(_) if self.values.is_secret(&json::to_string(value)) => MASKED.into(),
            other => other.clone(),
        }
    }

    /// Where the secrets in `text` are: in order, apart, and on character boundaries.
    pub(super) fn find(&self, text: &str) -> Vec<Range<usize>> {
        merged([self.values.find(text), self.fragments.find(text)].concat())
    }
}

fn hidden(text: &str, ranges: Vec<Range<usize>>) -> Cow<'_, str> {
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

#[cfg(test)]
mod tests {
    use base64::Engine;
    use base64::engine::general_purpose::STANDARD;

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
    fn finds_a_long_secret_whole_and_line_by_line() {
        let secret: String = (0..40).map(|line| format!("line-{line}-of-a-key\n")).collect();
        let mask = Mask::hiding([secret.as_str().into()]);
        assert_eq!(mask.text(&format!("key: {}", STANDARD.encode(&secret))), "key: <masked>");
        assert_eq!(mask.text("  line-17-of-a-key"), "  <masked>");
    }

    #[test]
    fn a_fragment_is_masked_in_messages_and_not_in_data() {
        let mask = Mask::new([Secrets { fragments: ["orders".into()].into(), ..Secrets::default() }]);
        let condition = map! { "type" => "orders", "message" => "no orders" };
        assert_eq!(mask.value(&condition.into()), map! { "type" => "orders", "message" => "no <masked>" }.into());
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
