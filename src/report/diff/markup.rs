//! A report as Markdown for a GitHub comment, or as one HTML page.
//!
//! Both templates put users' text only between HTML tags, never in an attribute and never where Markdown is read.
//! So one escape serves both, and it is applied to every value.

use minijinja::value::Serde;
use minijinja::{AutoEscape, Environment};
use serde::Serialize;

use super::Report;
use super::sections::{Section, Tally};
use super::tree::Row;
use crate::report::{Palette, escape};
use crate::source::Diagnostic;

/// GitHub's limit, in characters. Counting bytes keeps within it however they are counted.
const LONGEST_COMMENT: usize = 65_536;

/// A base named by thousands of paths must not crowd out the report.
const LONGEST_BASE: usize = 300;

#[derive(Clone, Copy, Serialize)]
struct Page<'a> {
    base: &'a str,
    tallies: &'a [Tally],
    remainder: &'a str,
    sections: &'a [Section],
    /// How many sections did not fit.
    omitted: usize,
    tree: &'a [Row],
}

impl Report<'_> {
    /// The gravest sections that fit into a comment.
    pub fn markdown(&self) -> Result<String, Diagnostic> {
        self.with_page(&[], |page| {
            let fitting = |count: usize| {
                let (sections, rest) = page.sections.split_at(count);
                render(include_str!("comment.md.jinja"), Page { sections, omitted: rest.len(), ..page })
            };
            let counts: Vec<_> = (1..=page.sections.len()).collect();
            fitting(counts.partition_point(|&count| fitting(count).is_ok_and(|text| text.len() <= LONGEST_COMMENT)))
        })
    }

    pub fn html(&self) -> Result<String, Diagnostic> {
        self.with_page(&self.tree(), |page| render(include_str!("page.html.jinja"), page))
    }

    fn with_page<T>(&self, tree: &[Row], show: impl FnOnce(Page) -> T) -> T {
        let base: String = escape::terminal(self.base).chars().take(LONGEST_BASE).collect();
        let (tallies, remainder, sections) = (self.tallies(), self.remainder(), self.sections(Palette::default()));
        show(Page { base: &base, tallies: &tallies, remainder: &remainder, sections: &sections, omitted: 0, tree })
    }
}

fn render(template: &str, page: Page) -> Result<String, Diagnostic> {
    let mut environment = Environment::new();
    environment.set_auto_escape_callback(|_| AutoEscape::Html);
    // MiniJinja's own escape takes quotes and slashes too, which would make a comment unreadable as plain text.
    environment.set_formatter(|out, _, value| {
        let text = value.to_string();
        let escaped = || text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        Ok(if value.is_safe() { out.write_str(&text) } else { out.write_str(&escaped()) }?)
    });
    let text = environment.render_str(template, Serde(page));
    text.map(|text| text + "\n").map_err(|error| Diagnostic::error(format!("cannot lay out the report: {error}")))
}
