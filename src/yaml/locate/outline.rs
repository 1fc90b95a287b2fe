//! Finding where a field is written. Values hold no places, so a document is parsed again when one is needed.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::limits::{DEEPEST, Exceeded, Limit};
use crate::source::Span;
use crate::value::{FieldPath, Step};
use crate::yaml::read::decode::{self, Resolved};
use crate::yaml::read::tree::{NodeId, NodeKind, Tree};
use crate::yaml::read::with_last_line_ended;

/// Where a field is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Located {
    /// None for the whole document and for an item of a list.
    pub key: Option<Span>,
    pub value: Span,
    /// False when the field is not written, and this is its nearest ancestor.
    pub exact: bool,
}

/// For one look-up. An [`Outline`] serves many.
pub fn locate(document: &Span, path: &[Step]) -> Located {
    Outline::of(document).locate(path)
}

/// The structure of a YAML or JSON document, as far as it can be parsed.
pub struct Outline {
    document: Span,
    tree: Tree,
}

impl Outline {
    pub fn of(document: &Span) -> Self {
        let depth_limit = Exceeded { limit: Limit::Depth, allowed: DEEPEST };
        let text = &with_last_line_ended(document.text());
        let tree = match Tree::parse(text, document, depth_limit) {
            (_, Err(_)) if text.trim_start().starts_with(['{', '[']) => {
                Tree::parse(&json_as_yaml(text), document, depth_limit).0
            }
            (tree, _) => tree,
        };
        Self { document: document.clone(), tree }
    }

    /// Follows aliases and merges to the text that gave the field its value.
    pub fn locate(&self, path: &[Step]) -> Located {
        if self.tree.nodes.is_empty() {
            return Located { key: None, value: self.document.clone(), exact: path.is_empty() };
        }
        let mut key = None;
        let mut value = 0;
        let mut exact = true;
        for step in path {
            let Some((child_key, child)) = self.child(value, step) else {
                exact = false;
                break;
            };
            key = child_key;
            value = self.tree.target(child);
        }
        Located { key: key.map(|key| self.span(key)), value: self.span(value), exact }
    }

    /// Each key that is written again in its mapping: its path, the earlier place and the later one, which wins.
    pub fn duplicate_keys(&self) -> Vec<(FieldPath, Span, Span)> {
        let mut duplicates = Vec::new();
        for id in 0..self.tree.nodes.len() {
            let mut seen = FxHashMap::default();
            for &[key, _] in self.pairs(id).iter().filter(|[key, _]| !self.tree.is_merge_key(*key)) {
                if let Some(earlier) = self.key_name(key).and_then(|name| seen.insert(name, key)) {
                    duplicates.push((key, earlier));
                }
            }
        }
        duplicates.sort_unstable();
        let describe = |(later, earlier): (NodeId, NodeId)| {
            (self.path_within(self.tree.nodes[later].range.start), self.span(earlier), self.span(later))
        };
        duplicates.into_iter().map(describe).collect()
    }

    /// The innermost field whose key or value covers this offset in the document.
    fn path_within(&self, offset: usize) -> FieldPath {
        let steps = std::iter::successors(self.child_at(0, offset), |(_, child)| self.child_at(*child, offset));
        FieldPath(steps.map(|(step, _)| step).collect())
    }

    fn child_at(&self, parent: NodeId, offset: usize) -> Option<(Step, NodeId)> {
        let has_started = |id: NodeId| self.tree.nodes[id].range.start <= offset;
        let (step, child) = if let NodeKind::Sequence(items) = &self.tree.nodes.get(parent)?.kind {
            let index = items.partition_point(|&item| has_started(item)).checked_sub(1)?;
            (Step::Index(index), items[index])
        } else {
            let pairs = self.pairs(parent);
            let [key, value] = pairs[pairs.partition_point(|&[key, _]| has_started(key)).checked_sub(1)?];
            (Step::Key(self.key_name(key)?.into()), value)
        };
        (offset <= self.tree.nodes[child].range.end).then_some((step, child))
    }

    fn span(&self, id: NodeId) -> Span {
        let whole = self.document.part(self.tree.nodes[id].range.clone());
        whole.part(0..whole.text().trim_end_matches(['\n', '\r']).len())
    }

    fn pairs(&self, id: NodeId) -> &[[NodeId; 2]] {
        if let NodeKind::Mapping(children) = &self.tree.nodes[id].kind { children.as_chunks().0 } else { &[] }
    }

    fn key_name(&self, key: NodeId) -> Option<Cow<'_, str>> {
        let NodeKind::Scalar(scalar) = &self.tree.nodes[self.tree.target(key)].kind else { return None };
        match decode::resolve(scalar).ok()? {
            Resolved::Text(text) => Some(text),
            Resolved::Typed(typed) => typed.to_key().map(Cow::Owned),
        }
    }

    /// The key, if there is one, and the value.
    fn child(&self, parent: NodeId, step: &Step) -> Option<(Option<NodeId>, NodeId)> {
        match (step, &self.tree.nodes[parent].kind) {
            (Step::Index(index), NodeKind::Sequence(items)) => Some((None, *items.get(*index)?)),
            (Step::Index(_), _) => None,
            (Step::Key(name), _) => {
                self.entry(parent, name, &mut FxHashSet::default()).map(|[key, value]| (Some(key), value))
            }
        }
    }

    /// `searched` keeps mappings that merge each other from being searched without end.
    fn entry(&self, mapping: NodeId, name: &[u8], searched: &mut FxHashSet<NodeId>) -> Option<[NodeId; 2]> {
        self.pairs(mapping).iter().rev().find_map(|&[key, value]| {
            if !self.tree.is_merge_key(key) {
                return (self.key_name(key)?.as_bytes() == name).then_some([key, value]);
            }
            let mut sources = self.tree.merged(&value).iter().map(|&source| self.tree.target(source));
            sources.find_map(|source| if searched.insert(source) { self.entry(source, name, searched) } else { None })
        })
    }
}

/// Replaces what JSON allows in a string and YAML does not, keeping every offset: `\/`, surrogates, some controls.
fn json_as_yaml(text: &str) -> String {
    let text = text.replace("\\ud", "\\u0").replace("\\uD", "\\u0").replace('\t', " ");
    let is_refused =
        |character| matches!(character, '\u{7F}'..='\u{9F}' | '\u{2028}' | '\u{2029}' | '\u{FFFE}' | '\u{FFFF}');
    let mut replaced = String::with_capacity(text.len());
    let mut is_escaped = false;
    for character in text.chars() {
        match character {
            '/' if is_escaped => replaced.push('_'),
            _ if is_refused(character) => replaced.extend(std::iter::repeat_n('_', character.len_utf8())),
            _ => replaced.push(character),
        }
        is_escaped = character == '\\' && !is_escaped;
    }
    replaced
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::path;
    use crate::source::Source;

    const TEXT: &str = "\
base: &base {port: 80, on: x}
list:
- a
- name: \"b\\'\" # note
  <<: *base

text: |
  one

text: [a:]
";

    fn outline(text: &str) -> Outline {
        Outline::of(&Source::file("f", format!("---\n{text}")).span(4..usize::MAX))
    }

    #[test]
    fn finds_the_text_that_gave_a_field_its_value() {
        let outline = outline(TEXT);
        for (path, key, value, exact) in [
            (path!["list", 0], None, "a", true),
            (path!["list", 1, "name"], Some("name"), "\"b\\'\"", true),
            (path!["list", 1, "port"], Some("port"), "80", true),
            (path!["base", "true"], Some("on"), "x", true),
            (path!["text", 0], None, "a:", true),
            (path!["list", 1, "absent", "deeper"], None, "name: \"b\\'\" # note\n  <<: *base", false),
        ] {
            let found = outline.locate(&path);
            assert_eq!((found.key.as_ref().map(Span::text), found.value.text(), found.exact), (key, value, exact));
        }
    }

    #[test]
    fn reads_json_that_is_not_yaml() {
        let found = outline("\t{\"a\": \"\\ud83d\\ude00\\/\u{7f}\",\n\t\"b\": [1, 2]}").locate(&path!["b", 1]);
        assert_eq!((found.value.text(), found.exact), ("2", true));
    }

    #[test]
    fn a_key_on_an_unfinished_last_line_has_the_name_that_it_is_read_with() {
        assert!(outline("? |\n  x").locate(&path!["x\n"]).exact);
    }

    #[test]
    fn lists_duplicate_keys() {
        let [(path, first, second)] = &outline(TEXT).duplicate_keys()[..] else { panic!("one duplicate") };
        assert_eq!((path, first.line(), second.line()), (&path!["text"], 8, 11));
    }

    #[test]
    fn finds_the_path_of_an_offset() {
        assert_eq!(outline(TEXT).path_within(TEXT.find("name").unwrap()), path!["list", 1, "name"]);
        assert_eq!(outline(TEXT).path_within(TEXT.find("80").unwrap()), path!["base", "port"]);
        assert_eq!(outline("").path_within(0), path![]);
    }

    #[test]
    fn a_mapping_that_merges_itself_is_searched_once() {
        assert!(!outline("&a {<<: *a}").locate(&path!["x"]).exact);
    }
}
