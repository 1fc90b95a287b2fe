//! The texts of the rules, for `fanout explain` and for `docs/rules.md`.

use crate::lint::{GROUPS, Group, Rule, all_rules};
use crate::report::{Palette, Tone};

const PREFACE: &str = "\
# Lint rules

<!-- Generated from the `.md` files under src/lint/. Edit those, and run `fanout explain --markdown > docs/rules.md`. -->

`fanout explain RULE` prints the same texts. [Lint](lint.md) says how to set a rule's level, and how to allow one finding.

The examples show only what matters. A bare template is the `gotemplate` of a Template called `example`, whose instance
sets the parameter `name` to `web` and lists the cluster's `tenants` and `namespaces`. `cluster.yaml` is the snapshot.
A good example keeps whatever it does not restate of the bad one.
";

fn default_level(rule: &Rule) -> &'static str {
    if rule.is_opt_in { "off" } else { rule.severity.name() }
}

/// One line for each rule.
pub fn list(palette: Palette) -> String {
    let width = all_rules().map(|rule| rule.id.len()).max().unwrap_or_default();
    let mut text = String::new();
    for Group { title, rules } in &GROUPS {
        text += &format!("{}\n", palette.paint(Tone::Strong, title));
        for rule in *rules {
            let level = palette.paint(rule.severity.into(), format_args!("{:7}", default_level(rule)));
            text += &format!("  {:width$}  {level}  {}\n", rule.id, rule.summary());
        }
        text.push('\n');
    }
    text + "`fanout explain RULE` says why a rule matters, with a bad and a good example.\n"
}

/// The text of a rule for a terminal, with its examples indented in place of their fences.
pub fn explanation(rule: &Rule, palette: Palette) -> String {
    let level = palette.paint(rule.severity.into(), default_level(rule));
    let mut text = format!("{} ({level} by default)\n\n", palette.paint(Tone::Strong, rule.id));
    let mut is_in_example = false;
    for line in rule.text.lines() {
        match line.strip_prefix("### ") {
            _ if line.starts_with("```") => is_in_example = !is_in_example,
            _ if is_in_example => text += &format!("    {line}\n"),
            Some(heading) => text += &format!("{}\n", palette.paint(Tone::Strong, format_args!("{heading}:"))),
            None => text += &format!("{line}\n"),
        }
    }
    text
}

/// One rule as a section of the manual.
pub fn section(rule: &Rule) -> String {
    format!("## {}\n\nDefault level: {}.\n\n{}", rule.id, default_level(rule), rule.text)
}

/// All of `docs/rules.md`.
pub fn markdown() -> String {
    let mut text = PREFACE.to_owned();
    for Group { title, rules } in &GROUPS {
        text += &format!("\n**{title}**\n\n| Rule | Level | Fires when |\n| --- | --- | --- |\n");
        for rule in *rules {
            text += &format!("| [`{0}`](#{0}) | {1} | {2} |\n", rule.id, default_level(rule), rule.summary());
        }
    }
    text.extend(all_rules().map(|rule| format!("\n{}", section(rule))));
    text
}
