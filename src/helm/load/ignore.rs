//! `.helmignore`: the files of a chart folder that are no part of the chart.

use std::sync::Arc;

use super::tree::base_name;
use crate::helm::glob::{Dialect, Glob};
use crate::source::{Diagnostic, Source, Span};

/// The rules of one chart folder. Only the top chart's count: those of its subcharts are plain files.
#[derive(Clone, Debug, Default)]
pub struct Ignore {
    rules: Vec<Rule>,
}

#[derive(Clone, Debug)]
struct Rule {
    glob: Glob,
    is_negated: bool,
    is_for_folders: bool,
    /// A pattern with a slash is matched against the whole path, any other against its last part.
    is_anchored: bool,
}

impl Ignore {
    pub const FILE_NAME: &str = ".helmignore";

    pub fn parse(source: &Arc<Source>) -> Result<Self, Diagnostic> {
        let lines = (1..).map_while(|number| source.line(number));
        let rules = lines.filter(|line| line.text().trim().chars().next().is_some_and(|first| first != '#'));
        Ok(Self { rules: rules.map(|line| Rule::parse(&line)).collect::<Result<_, _>>()? })
    }

    /// Whether to leave out a file, or a folder and all in it. `path` is `/`-separated, from the chart's folder.
    pub fn ignores(&self, path: &str, is_folder: bool) -> bool {
        let is_hidden_template = path.strip_prefix("templates/.").is_some_and(|rest| !rest.contains('/'));
        !path.is_empty() && (is_hidden_template || self.rules.iter().any(|rule| rule.ignores(path, is_folder)))
    }
}

impl Rule {
    fn parse(line: &Span) -> Result<Self, Diagnostic> {
        let text = line.text().trim();
        if text.contains("**") {
            return Err(Diagnostic::error("double-star (**) syntax is not supported")
                .at(line)
                .help("a pattern without a slash, such as `*.bak`, already matches in every folder"));
        }
        let pattern = text.strip_prefix('!').unwrap_or(text);
        let pattern = pattern.strip_suffix('/').unwrap_or(pattern);
        let glob = Glob::parse(pattern.strip_prefix('/').unwrap_or(pattern), Dialect::Ignore).ok_or_else(|| {
            Diagnostic::error("syntax error in pattern").at(line).help(r"close each `[`, or write `\[` for a bracket")
        })?;
        Ok(Self {
            glob,
            is_negated: text.starts_with('!'),
            is_for_folders: text.ends_with('/'),
            is_anchored: pattern.contains('/'),
        })
    }

    /// Unlike in git, `!` brings nothing back: it ignores everything that does not match.
    fn ignores(&self, path: &str, is_folder: bool) -> bool {
        let subject = if self.is_anchored { path } else { base_name(path) };
        ((is_folder || !self.is_for_folders) && self.glob.matches(subject)) != self.is_negated
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn follows_helm_and_not_git() {
        for (rules, path, is_folder, expected) in [
            ("# note\n\n*.bak", "a/b.bak", false, true),
            ("/*.bak", "a/b.bak", false, false),
            ("/*.bak", "b.bak", false, true),
            ("a/*.bak", "x/a/b.bak", false, false),
            ("ci/", "x/ci", true, true),
            ("ci/", "ci", false, false),
            ("!*.yaml", "README.md", false, true),
            ("*.md\n!README.md", "README.md", false, true),
            ("", "templates/.a.swp", false, true),
            ("", "templates/sub/.a.swp", false, false),
        ] {
            let ignore = Ignore::parse(&Source::file(".helmignore", rules)).unwrap();
            assert_eq!(ignore.ignores(path, is_folder), expected, "{rules:?} on {path}");
        }
    }

    #[test]
    fn a_double_star_is_refused_at_its_line() {
        let error = Ignore::parse(&Source::file(".helmignore", "a\n**/b\n")).unwrap_err();
        assert_eq!(error.span().unwrap().to_string(), ".helmignore:2:1");
    }
}
