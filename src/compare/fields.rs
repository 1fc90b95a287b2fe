//! The differences between two values, as data.

use rustc_hash::FxHashMap;
use similar::{Algorithm, capture_diff_slices};

use super::{Hop, Route};
use crate::cluster::secrets;
use crate::json::{self, Numbers};
use crate::value::{FieldPath, List, Str, Value};

/// One field that differs.
#[derive(Clone, Debug, PartialEq)]
pub struct FieldChange {
    /// Indexes are those of the new value, but for an item that was removed.
    pub route: Route,
    pub edit: Edit,
    /// Whether neither side may be shown. What replaces a secret, or is replaced by one, is most likely one too.
    pub is_secret: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    Added(Value),
    Removed(Value),
    Replaced {
        from: Value,
        to: Value,
    },
    /// The same items in another order. Items that were matched by name are given by their names.
    Reordered {
        from: Value,
        to: Value,
    },
}

impl FieldChange {
    pub fn path(&self) -> FieldPath {
        self.route.path()
    }
}

impl Edit {
    pub const fn name(&self) -> &'static str {
        match self {
            Self::Added(_) => "added",
            Self::Removed(_) => "removed",
            Self::Replaced { .. } => "replaced",
            Self::Reordered { .. } => "reordered",
        }
    }

    /// The value before, and the value after.
    pub const fn sides(&self) -> [Option<&Value>; 2] {
        match self {
            Self::Added(to) => [None, Some(to)],
            Self::Removed(from) => [Some(from), None],
            Self::Replaced { from, to } | Self::Reordered { from, to } => [Some(from), Some(to)],
        }
    }
}

/// What turns `before` into `after`, in key order.
///
/// A map that comes or goes is given entry by entry. Two strings that hold the same JSON do not differ.
pub fn fields(before: &Value, after: &Value) -> Vec<FieldChange> {
    let mut comparison = Comparison::default();
    comparison.values(before, after);
    comparison.changes
}

#[derive(Default)]
struct Comparison {
    route: Route,
    /// How deep the route was at each Secret that it is inside of. One may be nested in another object.
    secret_depths: Vec<usize>,
    changes: Vec<FieldChange>,
}

impl Comparison {
    fn values(&mut self, before: &Value, after: &Value) {
        match (before, after) {
            _ if before == after || is_same_number(before, after) => {}
            (Value::Map(_), Value::Map(_)) => self.maps(before, after),
            (Value::List(before), Value::List(after)) => self.lists(before, after),
            _ => match embedded_json(before).zip(embedded_json(after)) {
                // The keys of a secret are secret too.
                Some((old, new)) if self.is_secret([Some(before), Some(after)]) => {
                    if old != new {
                        self.record(Edit::Replaced { from: before.clone(), to: after.clone() });
                    }
                }
                Some((old, new)) => self.inside(Hop::Json, Some(&old), Some(&new)),
                None => self.record(Edit::Replaced { from: before.clone(), to: after.clone() }),
            },
        }
    }

    /// Either may be nil, for a map that is not there.
    fn maps(&mut self, before: &Value, after: &Value) {
        let depth = self.secret_depths.len();
        if [before, after].iter().any(|map| map["kind"].as_str() == Some("Secret")) {
            self.secret_depths.push(self.route.0.len());
        }
        let mut keys: Vec<_> = before.entries().iter().chain(after.entries()).map(|(key, _)| key).collect();
        keys.sort_by_key(|key| (*key, key.origin().is_none()));
        keys.dedup();
        for key in keys {
            self.inside(Hop::Key(key.clone()), before.get(key), after.get(key));
        }
        self.secret_depths.truncate(depth);
    }

    fn inside(&mut self, hop: Hop, before: Option<&Value>, after: Option<&Value>) {
        let is_key = matches!(hop, Hop::Key(_));
        let is_split = |value: &Value| is_key && !value.entries().is_empty();
        self.route.0.push(hop);
        match (before, after) {
            (Some(before), Some(after)) => self.values(before, after),
            (Some(before), None) if is_split(before) => self.maps(before, &Value::Nil),
            (None, Some(after)) if is_split(after) => self.maps(&Value::Nil, after),
            (Some(before), None) => self.record(Edit::Removed(before.clone())),
            (None, Some(after)) => self.record(Edit::Added(after.clone())),
            (None, None) => {}
        }
        self.route.0.pop();
    }

    fn lists(&mut self, before: &List, after: &List) {
        match Names::of(before).zip(Names::of(after)) {
            Some((old, new)) => self.named_items(&old, &new),
            None => self.unnamed_items(before, after),
        }
    }

    fn named_items(&mut self, before: &Names, after: &Names) {
        let hop = |index, name: &Str| Hop::Item { index, name: Some(name.clone()) };
        for (index, (name, item)) in before.items.iter().enumerate().filter(|(_, (name, _))| after.get(name).is_none())
        {
            self.inside(hop(index, name), Some(item), None);
        }
        for (index, (name, item)) in after.items.iter().enumerate() {
            self.inside(hop(index, name), before.get(name), Some(item));
        }
        let (from, to) = (before.shared_with(after), after.shared_with(before));
        if from != to {
            self.record(Edit::Reordered { from, to });
        }
    }

    fn unnamed_items(&mut self, before: &List, after: &List) {
        let texts = |list: &List| list.iter().map(json::to_string).collect::<Vec<_>>();
        let (old, new) = (texts(before), texts(after));
        if old != new && old.len() == new.len() && sorted(&old) == sorted(&new) {
            return self.record(Edit::Reordered { from: before.clone().into(), to: after.clone().into() });
        }
        for operation in capture_diff_slices(Algorithm::Myers, &old, &new) {
            let (mut gone, mut come) = (operation.old_range(), operation.new_range());
            while let (old_index, new_index) = (gone.next(), come.next())
                && let Some(index) = new_index.or(old_index)
            {
                let (from, to) = (old_index.and_then(|at| before.get(at)), new_index.and_then(|at| after.get(at)));
                self.inside(Hop::Item { index, name: None }, from, to);
            }
        }
    }

    fn record(&mut self, edit: Edit) {
        let is_secret = self.is_secret(edit.sides());
        self.changes.push(FieldChange { route: self.route.clone(), edit, is_secret });
    }

    /// A list or a map that merely holds a secret is not one: it is masked piece by piece.
    fn is_secret(&self, sides: [Option<&Value>; 2]) -> bool {
        let is_secret_data = |&depth: &usize| {
            let below = Route(self.route.0[depth..].to_vec()).path();
            secrets::fields().iter().any(|field| below.starts_with(field))
        };
        sides.into_iter().flatten().filter_map(Value::as_string).any(|text| text.origin().is_secret())
            || self.secret_depths.iter().any(is_secret_data)
    }
}

/// The items of a list in which each has a `name` of its own.
struct Names<'a> {
    items: Vec<(&'a Str, &'a Value)>,
    by_name: FxHashMap<&'a Str, &'a Value>,
}

impl<'a> Names<'a> {
    fn of(list: &'a List) -> Option<Self> {
        let items: Vec<_> = list.iter().map(|item| Some((item["name"].as_string()?, item))).collect::<Option<_>>()?;
        let by_name: FxHashMap<_, _> = items.iter().copied().collect();
        (by_name.len() == items.len()).then_some(Self { items, by_name })
    }

    fn get(&self, name: &Str) -> Option<&'a Value> {
        self.by_name.get(name).copied()
    }

    /// The names that both have, in this one's order.
    fn shared_with(&self, other: &Names) -> Value {
        Value::List(self.items.iter().map(|(name, _)| *name).filter(|name| other.get(name).is_some()).collect())
    }
}

fn sorted(texts: &[String]) -> Vec<&String> {
    let mut texts: Vec<_> = texts.iter().collect();
    texts.sort_unstable();
    texts
}

/// `2` and `2.0` are one number to an API server.
fn is_same_number(before: &Value, after: &Value) -> bool {
    match (before.as_i64(), after.as_i64()) {
        (Some(before), Some(after)) => before == after,
        (None, None) => false,
        _ => before.as_f64() == after.as_f64(),
    }
}

fn embedded_json(value: &Value) -> Option<Value> {
    let text = value.as_string().filter(|text| matches!(text.trim_ascii_start(), [b'{' | b'[', ..]))?;
    json::parse(text, Numbers::Kubernetes).ok()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::map;
    use crate::value::Origin;

    fn described(before: serde_json::Value, after: serde_json::Value) -> Vec<String> {
        let describe = |change: &FieldChange| {
            let sides: Vec<_> = change.edit.sides().into_iter().flatten().map(json::to_string).collect();
            format!("{} {} {}", change.edit.name(), change.route, sides.join(" "))
        };
        fields(&before.into(), &after.into()).iter().map(describe).collect()
    }

    #[test]
    fn a_map_that_comes_or_goes_is_given_entry_by_entry() {
        assert_eq!(
            described(json!({"a": {"x": 1}, "n": 2}), json!({"b": {"y.z": {}}, "n": 2.0})),
            ["removed .a.x 1", r#"added .b["y.z"] {}"#]
        );
    }

    #[test]
    fn named_items_are_matched_by_name() {
        let before = json!([{"name": "a", "v": 1}, {"name": "b"}, {"name": "gone"}]);
        let after = json!([{"name": "b"}, {"name": "a", "v": 2}]);
        assert_eq!(
            described(before, after),
            [r#"removed [name=gone] {"name":"gone"}"#, "replaced [name=a].v 1 2", r#"reordered . ["a","b"] ["b","a"]"#]
        );
    }

    #[test]
    fn a_repeated_name_falls_back_to_positions() {
        let list = |first| json!([{"name": "a", "v": first}, {"name": "a", "v": 9}]);
        assert_eq!(described(list(1), list(2)), ["replaced [0].v 1 2"]);
    }

    #[test]
    fn an_insertion_does_not_shift_the_other_items() {
        assert_eq!(described(json!(["a", "b", "c"]), json!(["x", "a", "b", "c"])), [r#"added [0] "x""#]);
        assert_eq!(described(json!(["a", "b"]), json!(["a", "b", "a"])), [r#"added [2] "a""#]);
        assert_eq!(described(json!([1, 2]), json!([2, 1])), ["reordered . [1,2] [2,1]"]);
    }

    #[test]
    fn json_in_a_string_is_data() {
        assert!(described(json!(r#"{"a":1,"b":2}"#), json!(r#"{ "b": 2, "a": 1 }"#)).is_empty());
        assert_eq!(described(json!({"v": "[1]"}), json!({"v": "[1,2]"})), ["added .v(json)[1] 2"]);
        assert_eq!(described(json!("[1]"), json!([1])), [r#"replaced . "[1]" [1]"#]);
    }

    #[test]
    fn a_secret_on_one_side_hides_both_and_is_not_opened() {
        let marked = Value::from(r#"{"key":2}"#).marked(Origin::SECRET);
        let changes = fields(&map! { "v" => r#"{"key":1}"# }.into(), &map! { "v" => marked }.into());
        assert_eq!(
            changes.iter().map(|it| (it.route.to_string(), it.is_secret)).collect::<Vec<_>>(),
            [(".v".into(), true)]
        );
    }

    #[test]
    fn the_data_of_a_nested_secret_is_secret() {
        let holder = |pin| json!({"manifest": {"kind": "Secret", "stringData": {"pin": pin}, "type": pin}}).into();
        assert_eq!(fields(&holder(1), &holder(2)).iter().map(|it| it.is_secret).collect::<Vec<_>>(), [true, false]);
    }
}
