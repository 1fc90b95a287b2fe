//! The lines under a key in block style, as its file has them: with a chart's actions among them.

use std::sync::LazyLock;

use regex::Regex;

use crate::source::{Edit, Span};

static CONTROL: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r"\{\{-?\s*(if|with|range|define|block|else|end)\b").ok());

pub struct Block {
    key_line: Span,
    /// Up to the last one that surely belongs to the key, outside any `if` that opens among them.
    lines: Vec<Span>,
}

impl Block {
    /// `None` unless a file has the key at the start of a line, with its value on the lines below.
    pub fn under(key: &Span) -> Option<Self> {
        let key = key.exact_in_file().filter(|key| key.source().id().is_some())?;
        let key_line = key.enclosing_line();
        let after = key_line.text().trim().strip_prefix(key.text())?.trim_start().strip_prefix(':')?.trim_start();
        if !after.is_empty() && !after.starts_with('#') {
            return None;
        }
        let (mut lines, mut sure, mut depth) = (Vec::new(), 0, 0);
        for line in (key_line.line() + 1..).map_while(|number| key.source().line(number)) {
            let is_item = margin(&line) == margin(&key_line) && line.text().trim_start().starts_with("- ");
            if is_yaml(&line) && margin(&line) <= margin(&key_line) && !is_item {
                break;
            }
            let keywords = keywords(&line);
            if depth == 0 && keywords.first().is_some_and(|first| ["else", "end"].contains(first)) {
                break;
            }
            let opened = keywords.iter().filter(|keyword| !["else", "end"].contains(keyword)).count();
            depth = (depth + opened).saturating_sub(keywords.iter().filter(|keyword| **keyword == "end").count());
            let is_content = !line.text().trim().is_empty() && !is_comment(&line);
            lines.push(line);
            if depth == 0 && is_content {
                sure = lines.len();
            }
        }
        lines.truncate(sure);
        Some(Self { key_line, lines })
    }

    /// The indentation of its members.
    pub fn margin(&self) -> usize {
        self.lines.iter().find(|line| is_yaml(line)).map_or(margin(&self.key_line) + 2, margin)
    }

    /// How much deeper than the key they stand.
    pub fn step(&self) -> usize {
        self.margin().saturating_sub(margin(&self.key_line)).max(2)
    }

    pub fn prepend(&self, text: &str) -> Option<Edit> {
        self.insert_after(&self.key_line, text)
    }

    pub fn append(&self, text: &str) -> Option<Edit> {
        self.insert_after(self.lines.last().unwrap_or(&self.key_line), text)
    }

    fn insert_after(&self, line: &Span, text: &str) -> Option<Edit> {
        let end = line.text().trim_end_matches('\r').len();
        Edit::new(&line.part(end..end), format!("\n{}", indented(text, self.margin())))
    }

    /// The line of the member with this key, if a chart writes it only on a condition.
    pub fn conditional(&self, key: &str) -> Option<&Span> {
        let has_key = |line: &Span| line.text().trim().strip_prefix(key).is_some_and(|rest| rest.starts_with(':'));
        let position = self.lines.iter().position(|line| margin(line) == self.margin() && has_key(line))?;
        let earlier: Vec<_> = self.lines[..position].iter().flat_map(keywords).filter(|it| *it != "else").collect();
        let closed = earlier.iter().filter(|keyword| **keyword == "end").count();
        (earlier.len() > 2 * closed).then(|| &self.lines[position])
    }

    /// Takes a member out of the `if` or `with` on the line before it, and gives it `entry` as its first.
    pub fn hoist(&self, member: &Span, entry: &str) -> Option<Edit> {
        let position = self.lines.iter().position(|line| line == member)?;
        let condition = &self.lines[position.checked_sub(1)?];
        let next = self.lines[position..].iter().flat_map(keywords).next();
        let is_plain = matches!(keywords(condition)[..], ["if" | "with"]) && next == Some("end");
        let [condition_text, member_text] = [condition, member].map(|line| line.text().trim_end());
        if !is_plain || !member_text.ends_with(':') {
            return None;
        }
        let lines = [member_text, &indented(entry, self.margin() + self.step()), condition_text];
        let both = member.source().span(condition.range().start..member.range().start + member_text.len());
        Edit::new(&both, lines.join("\n"))
    }
}

pub fn indented(text: &str, margin: usize) -> String {
    text.lines().map(|line| " ".repeat(margin) + line).collect::<Vec<_>>().join("\n")
}

fn keywords(line: &Span) -> Vec<&str> {
    let found = CONTROL.iter().flat_map(|control| control.captures_iter(line.text()));
    found.filter_map(|captures| Some(captures.get(1)?.as_str())).collect()
}

fn margin(line: &Span) -> usize {
    line.text().len() - line.text().trim_start().len()
}

fn is_comment(line: &Span) -> bool {
    line.text().trim_start().trim_start_matches(['{', '-', ' ']).starts_with("/*")
        || line.text().trim_start().starts_with('#')
}

fn is_yaml(line: &Span) -> bool {
    !line.text().trim().is_empty() && !is_comment(line) && !line.text().trim_start().starts_with("{{")
}
