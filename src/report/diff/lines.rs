//! The fields that differ, as lines of text.

use serde::Serialize;
use similar::{ChangeTag, TextDiff};

use crate::compare::{Edit, FieldChange};
use crate::report::{MASKED, Mask, Palette, Tone, escape};
use crate::text::counted;
use crate::value::Value;
use crate::{json, yaml};

/// Unchanged lines around each hunk of a multi-line string.
const CONTEXT_LINES: usize = 2;

/// Values wider than this go on lines of their own.
const WIDEST_INLINE: usize = 70;

/// What a line says, which decides its first character and its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Sign {
    Added,
    Removed,
    Changed,
    Context,
    /// Why something fails.
    Refused,
    /// Not part of a diff: a name, or a remark.
    Plain,
}

/// One line, masked and free of control characters.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub(super) struct Line {
    pub sign: Sign,
    pub text: String,
}

impl Line {
    pub fn new(sign: Sign, text: impl AsRef<str>) -> Self {
        let mark = match sign {
            Sign::Added => "+ ",
            Sign::Removed => "- ",
            Sign::Changed => "~ ",
            Sign::Context => "  ",
            Sign::Refused => "! ",
            Sign::Plain => "",
        };
        Self { sign, text: format!("{mark}{}", escape::terminal(text.as_ref())) }
    }

    pub fn painted(&self, palette: Palette) -> String {
        match self.sign {
            Sign::Added => palette.paint(Tone::Good, &self.text),
            Sign::Removed | Sign::Refused => palette.paint(Tone::Bad, &self.text),
            Sign::Changed => palette.paint(Tone::Doubtful, &self.text),
            Sign::Context => palette.paint(Tone::Faint, &self.text),
            Sign::Plain => self.text.clone(),
        }
    }
}

/// The changes for a terminal, with no margin and no line ends.
pub fn field_lines(fields: &[FieldChange], mask: &Mask, palette: Palette) -> Vec<String> {
    of_fields(fields, mask).iter().map(|line| line.painted(palette)).collect()
}

pub(super) fn of_fields(fields: &[FieldChange], mask: &Mask) -> Vec<Line> {
    fields.iter().flat_map(|field| of_field(field, mask)).collect()
}

/// A whole value, as YAML.
pub(super) fn of_value(sign: Sign, masked: &Value, margin: &str) -> Vec<Line> {
    yaml::to_string(masked).lines().map(|line| Line::new(sign, format!("{margin}{line}"))).collect()
}

pub fn masked_path(field: &FieldChange, mask: &Mask) -> String {
    field.route.map_texts(|text| mask.string(text).into()).to_string()
}

/// The value before and the value after, safe to show.
pub fn masked_sides(field: &FieldChange, mask: &Mask) -> [Option<Value>; 2] {
    let hide = |side| if field.is_secret && !mask.is_off() { MASKED.into() } else { mask.value(side) };
    field.edit.sides().map(|side| side.map(hide))
}

pub(super) fn of_field(field: &FieldChange, mask: &Mask) -> Vec<Line> {
    let path = masked_path(field, mask);
    match masked_sides(field, mask) {
        [Some(from), Some(to)] if matches!(field.edit, Edit::Reordered { .. }) => {
            replacement(&format!("{path} (reordered)"), &from, &to)
        }
        [Some(from), Some(to)] => replacement(&path, &from, &to),
        [Some(from), None] => one_side(Sign::Removed, &path, &from),
        [_, to] => one_side(Sign::Added, &path, &to.unwrap_or_default()),
    }
}

/// Says by how many lines a text changes, without showing it.
pub(super) fn of_template(field: &FieldChange, mask: &Mask) -> Line {
    let [from, to] = field.edit.sides().map(|side| side.and_then(Value::as_str).unwrap_or_default());
    let diff = TextDiff::from_lines(from, to);
    let count = |tag| diff.iter_all_changes().filter(|change| change.tag() == tag).count();
    let (added, removed) = (counted(count(ChangeTag::Insert), "line"), count(ChangeTag::Delete));
    Line::new(
        Sign::Changed,
        format!("{}: the template changes, {added} added and {removed} removed", masked_path(field, mask)),
    )
}

fn one_side(sign: Sign, path: &str, value: &Value) -> Vec<Line> {
    let (text, heading) = (inline(value), Line::new(sign, format!("{path}:")));
    match value.as_str() {
        Some(lines) if is_multi_line(lines) => {
            [heading].into_iter().chain(lines.lines().map(|line| Line::new(sign, format!("  {line}")))).collect()
        }
        None if text.len() > WIDEST_INLINE => [vec![heading], of_value(sign, value, "  ")].concat(),
        _ => vec![Line::new(sign, format!("{path}: {text}"))],
    }
}

fn replacement(path: &str, from: &Value, to: &Value) -> Vec<Line> {
    let (old, new) = (inline(from), inline(to));
    let below = match (from.as_str(), to.as_str()) {
        (Some(from), Some(to)) if from != to && (is_multi_line(from) || is_multi_line(to)) => hunks(from, to),
        _ if old.len() + new.len() <= WIDEST_INLINE => {
            return vec![Line::new(Sign::Changed, format!("{path}: {old} → {new}"))];
        }
        _ if from != to && from.depth() > 0 && to.depth() > 0 => hunks(&yaml::to_string(from), &yaml::to_string(to)),
        _ => vec![Line::new(Sign::Removed, format!("  {old}")), Line::new(Sign::Added, format!("  {new}"))],
    };
    [vec![Line::new(Sign::Changed, format!("{path}:"))], below].concat()
}

fn hunks(from: &str, to: &str) -> Vec<Line> {
    let (diff, mut lines) = (TextDiff::from_lines(from, to), Vec::new());
    let is_end_changed = from.ends_with('\n') != to.ends_with('\n');
    for hunk in diff.grouped_ops(CONTEXT_LINES) {
        let first = hunk.first().map_or(0, |operation| operation.new_range().start);
        lines.extend((first > 0).then(|| Line::new(Sign::Context, format!("  @@ line {}", first + 1))));
        for change in hunk.iter().flat_map(|operation| diff.iter_changes(operation)) {
            let sign = match change.tag() {
                ChangeTag::Equal => Sign::Context,
                ChangeTag::Delete => Sign::Removed,
                ChangeTag::Insert => Sign::Added,
            };
            let remark = if is_end_changed && change.missing_newline() { " (no line end)" } else { "" };
            lines.push(Line::new(sign, format!("  {}{remark}", change.value().trim_end_matches('\n'))));
        }
    }
    lines
}

fn is_multi_line(text: &str) -> bool {
    text.trim_end_matches('\n').contains('\n')
}

/// JSON, because it tells `"1"` from `1`.
fn inline(value: &Value) -> String {
    if value.as_str() == Some(MASKED) { MASKED.into() } else { json::to_string(value) }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::compare::fields;

    fn lines(before: serde_json::Value, after: serde_json::Value) -> Vec<String> {
        field_lines(&fields(&before.into(), &after.into()), &Mask::default(), Palette::default())
    }

    #[test]
    fn a_multi_line_string_gets_hunks() {
        assert_eq!(
            lines(json!({"t": "1\n2\n3\n4\n5\n"}), json!({"t": "1\n2\n3\n4\nfive\n"})),
            ["~ .t:", "    @@ line 3", "    3", "    4", "-   5", "+   five"]
        );
        assert_eq!(
            lines(json!({"t": "a\nb\n"}), json!({"t": "a\nb"})),
            ["~ .t:", "    a", "-   b", "+   b (no line end)"]
        );
    }

    #[test]
    fn types_show_and_escape_codes_do_not_act() {
        assert_eq!(lines(json!({"n": 1}), json!({"n": "1"})), [r#"~ .n: 1 → "1""#]);
        assert_eq!(lines(json!({}), json!({"t": "a\n\u{1b}[2J"})), ["+ .t:", "+   a", r"+   \u{1b}[2J"]);
    }

    #[test]
    fn a_secret_changes_without_its_values() {
        let secret = |pin| json!({"kind": "Secret", "data": {"pin": pin}});
        assert_eq!(lines(secret("a\nb\n"), secret("a\nc\n")), ["~ .data.pin: <masked> → <masked>"]);
    }
}
