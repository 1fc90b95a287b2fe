//! Setting a field and adding to a list, in the style of the text around them.

use super::block::{Block, indented};
use crate::cluster::Object;
use crate::source::{Edit, Span};
use crate::value::{Step, Value};
use crate::{json, yaml};

/// How a list or a mapping is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Block,
    Flow,
    /// Flow style with every string in quotes, as JSON needs.
    Quoted,
}

impl Style {
    /// Of the collection that this text is, in the document of `object`.
    pub fn of(collection: &Span, object: &Object) -> Self {
        let is_json = object.locate(&[Step::from("kind")]).key.is_some_and(|key| key.text().starts_with('"'));
        match collection.text().strip_prefix(['{', '[']) {
            Some(inside) if is_json || inside.trim_start().starts_with('"') => Self::Quoted,
            Some(_) => Self::Flow,
            None => Self::Block,
        }
    }

    pub fn string(self, text: &str) -> String {
        let is_plain = self != Self::Quoted && yaml::to_string(&text.into()).trim_end() == text;
        if is_plain { text.to_owned() } else { json::to_string(&text.into()) }
    }

    /// An entry that has `value` under these nested keys. `step` is the indentation of each level.
    fn entry(self, keys: &[Step], value: &str, step: usize) -> Option<String> {
        let (Step::Key(key), deeper) = keys.split_first()? else { return None };
        let key = self.string(key.as_str()?);
        Some(match (self.entry(deeper, value, step), self) {
            (None, _) => format!("{key}: {}", self.string(value)),
            (Some(inner), Self::Block) => format!("{key}:\n{}", indented(&inner, step)),
            (Some(inner), _) => format!("{key}: {{{inner}}}"),
        })
    }
}

/// Gives the field at `path` a string, and adds the mappings on the way to it.
pub fn set(object: &Object, path: &[Step], value: &str) -> Option<Edit> {
    let written = (1..=path.len()).rev().find(|&length| object.locate(&path[..length]).exact)?;
    let (located, missing) = (object.locate(&path[..written]), &path[written..]);
    let Some(Step::Key(first_missing)) = missing.first() else {
        let style = if located.key?.text().starts_with('"') { Style::Quoted } else { Style::Flow };
        return edit(&located.value, style.string(value));
    };
    let style = Style::of(&located.value, object);
    if style != Style::Block {
        return append_inside(&located.value, &[style.entry(missing, value, 0)?]);
    }
    let block = Block::under(&located.key?)?;
    let entry = |keys| Style::Block.entry(keys, value, block.step());
    // With other values the chart may write this key, or leave it out.
    if let Some(member) = block.conditional(first_missing.as_str()?) {
        return block.hoist(member, &entry(&missing[1..])?);
    }
    if let Some((Step::Key(key), parent)) = path[..written].split_last()
        && let Some(outer) = object.locate(parent).key.as_ref().and_then(Block::under)
        && let Some(member) = outer.conditional(key.as_str()?)
    {
        return outer.hoist(member, &entry(missing)?);
    }
    // A line after a block scalar might become a part of it.
    let has_text = |value: &Value| value.as_str().is_some_and(|text| text.contains('\n'));
    let mut holds_text = false;
    object.value().at(&path[..written])?.walk(&mut |_, value| holds_text |= has_text(value));
    if holds_text { block.prepend(&entry(missing)?) } else { block.append(&entry(missing)?) }
}

/// Adds items to the list at `path`. `write` gives the text of each, for the style of that list.
pub fn push(object: &Object, path: &[Step], write: impl FnOnce(Style) -> Vec<String>) -> Option<Edit> {
    let located = Some(object.locate(path)).filter(|located| located.exact)?;
    match Style::of(&located.value, object) {
        Style::Block => {
            let items = write(Style::Block).into_iter().map(|item| format!("- {}", indented(&item, 2).trim_start()));
            Block::under(&located.key?)?.append(&items.collect::<Vec<_>>().join("\n"))
        }
        style => append_inside(&located.value, &write(style)),
    }
}

/// Adds to a collection in flow style, each on a line of its own if the others have theirs.
fn append_inside(collection: &Span, new: &[String]) -> Option<Edit> {
    let text = collection.text();
    let inside = text.get(1..text.len().checked_sub(1)?)?;
    let members = inside.trim_end().trim_end_matches(',');
    let gap = &inside[..inside.len() - inside.trim_start().len()];
    let closing = collection.part(text.len() - 1..text.len()).exact_in_file()?;
    let end = closing.source().text()[..closing.range().start].trim_end().trim_end_matches(',').len();
    let separator = if gap.contains('\n') { format!(",{}", gap.replace('\r', "")) } else { ", ".to_owned() };
    let before = if members.is_empty() { "" } else { &separator };
    edit(&closing.source().span(end..end), format!("{before}{}", new.join(&separator)))
}

fn edit(span: &Span, text: String) -> Option<Edit> {
    Edit::new(span, text).filter(|edit| edit.span().source().id().is_some())
}
