//! Many values in a few lines: equal ones once, the most common first, each with what it was taken for.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::page::Page;
use crate::grouping::grouped;
use crate::lsp::template::{Giver, Taken, Values, type_of};
use crate::report::{Mask, escape};
use crate::text::{counted, some_of};
use crate::value::{CollectionType, Value};
use crate::{gotemplate, json, yaml};

/// How many values are shown, where each takes one line and where some take more.
const MAX_SCALARS: usize = 8;
const MAX_BLOCKS: usize = 3;

/// The lines that the shown values share.
const MAX_LINES: usize = 30;
const MAX_COLUMNS: usize = 100;
const MAX_GIVERS: usize = 3;

pub fn describe(values: &Values, mask: &Mask, page: &mut Page) {
    let mut groups = equal_together(&values.taken);
    if groups.is_empty() {
        return;
    }
    groups.sort_by_key(|group| Reverse(group.len()));
    page.prose(heading(&groups));

    let mut shown: Vec<_> =
        groups.iter().take(MAX_SCALARS).map(|it| (text_of(it[0], mask), givers(it, mask))).collect();
    let is_tabular = shown.iter().all(|(text, _)| !text.contains('\n'));
    let mut lines = if is_tabular {
        table(&shown)
    } else {
        shown.truncate(MAX_BLOCKS);
        shown.iter().flat_map(|(text, givers)| block(text, givers, MAX_LINES / shown.len())).collect()
    };
    if groups.len() > shown.len() {
        lines.push(format!("# and {}", counted(groups.len() - shown.len(), "more value")));
    }
    page.code("yaml", lines.join("\n"));
    if values.is_partial {
        page.prose("It took more values than fanout keeps. These are among the first.");
    }
}

fn equal_together(taken: &[Taken]) -> Vec<Vec<&Taken>> {
    // Every instance may hold the very same long list, which is then written out only once.
    let (mut by_identity, mut by_text) = (FxHashMap::default(), FxHashMap::default());
    let mut number_of = |value: &Value| {
        let mut by_content = || {
            let next = by_text.len();
            *by_text.entry((value.type_name(), json::to_string(value))).or_insert(next)
        };
        match value.as_list().map(|list| list.identity()).or(value.as_map().map(|map| map.identity())) {
            Some(identity) => *by_identity.entry(identity).or_insert_with(by_content),
            None => by_content(),
        }
    };
    grouped(taken.iter().map(|taken| (taken.value.as_ref().map(&mut number_of), taken)))
}

/// Such as `string: 2 values, taken 5 times`.
fn heading(groups: &[Vec<&Taken>]) -> String {
    let types: BTreeSet<_> =
        groups.iter().map(|group| group[0].value.as_ref().map_or("absent".into(), type_of)).collect();
    let types = Vec::from_iter(types).join(" or ");
    match groups.iter().map(Vec::len).sum() {
        1 => types,
        times => format!("{types}: {}, taken {times} times", counted(groups.len(), "value")),
    }
}

fn text_of(taken: &Taken, mask: &Mask) -> String {
    let Some(value) = &taken.value else { return "<absent>".into() };
    let value = mask.value(&abridged(value));
    let is_block = match &value {
        Value::Str(text) => text.trim_ascii().contains(&b'\n'),
        other => !other.items().is_empty() || !other.entries().is_empty(),
    };
    let is_short_list = value.depth() == 1 && value.as_list().is_some() && json::to_string(&value).len() <= MAX_COLUMNS;
    if is_block && !is_short_list { yaml::to_string(&value).trim_end().into() } else { json::to_string(&value) }
}

/// Plain data, with no more items in a list than could be shown. Go's own types become text, which can be masked.
fn abridged(value: &Value) -> Value {
    match value {
        Value::List(list) if list.collection_type() == CollectionType::BYTES => {
            format!("<{}>", counted(list.len(), "byte")).into()
        }
        Value::List(list) => {
            let rest = (list.len() > MAX_LINES).then(|| format!("<{} more>", list.len() - MAX_LINES).into());
            list.iter().take(MAX_LINES).map(abridged).chain(rest).collect::<Vec<_>>().into()
        }
        Value::Map(map) => map.map_values(abridged).into(),
        Value::Native(native) if native.to_go_string().is_none() && !native.fields().is_empty() => {
            Value::Map(native.fields().iter().map(|(name, field)| (*name, abridged(field))).collect())
        }
        Value::Native(_) | Value::Complex(..) => gotemplate::fmt::to_string(value).to_string().into(),
        scalar => scalar.clone(),
    }
}

fn givers(group: &[&Taken], mask: &Mask) -> String {
    let mut seen = FxHashSet::default();
    let givers =
        group.iter().map(|taken| &taken.giver).filter(|giver| **giver != Giver::Release && seen.insert(*giver));
    escape::terminal(&mask.text(&some_of(givers, MAX_GIVERS))).into()
}

fn table(rows: &[(String, String)]) -> Vec<String> {
    let rows: Vec<_> = rows.iter().map(|(text, givers)| (cut(text), givers)).collect();
    let width = rows.iter().map(|(text, _)| text.chars().count()).max().unwrap_or_default();
    let row =
        |(text, givers): (String, &String)| if givers.is_empty() { text } else { format!("{text:width$}  # {givers}") };
    rows.into_iter().map(row).collect()
}

fn block(text: &str, givers: &str, max_lines: usize) -> Vec<String> {
    let heading = (!givers.is_empty()).then(|| format!("# {givers}"));
    let rest = text.lines().nth(max_lines).map(|_| "…".into());
    heading.into_iter().chain(text.lines().take(max_lines).map(cut)).chain(rest).collect()
}

fn cut(line: &str) -> String {
    line.char_indices().nth(MAX_COLUMNS).map_or_else(|| line.into(), |(end, _)| format!("{}…", &line[..end]))
}
