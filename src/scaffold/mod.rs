//! The files of a new extension.
//!
//! They are minijinja templates with `<< >>` and `<% %>` for delimiters, since `{{ }}` belongs to Helm and the operator.

use std::path::Path;

use minijinja::syntax::SyntaxConfig;
use minijinja::{AutoEscape, Environment, context};

use crate::input::normalized;
use crate::source::Diagnostic;

pub const SETTINGS_SCHEMA: &str = include_str!("../../schemas/settings.schema.json");
pub const SUITE_SCHEMA: &str = include_str!("../../schemas/suite.schema.json");

/// A child's name is the chart's and a Tenant's together, and must fit in a label.
const LONGEST_NAME: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// The folder is the chart, and the child is a Go template.
    OneChart,
    /// The child is a chart of its own, beside the parent's under `charts/`.
    TwoCharts,
}

/// The path of a file, itself a template, and its text. A file whose path comes out empty is left out.
macro_rules! file {
    ($path:literal, $template:literal) => {
        ($path, include_str!(concat!("templates/", $template, ".jinja")))
    };
}

const FILES: [(&str, &str); 16] = [
    file!("README.md", "README.md"),
    file!(".fanout.yaml", "settings.yaml"),
    file!("tests/cluster.yaml", "cluster.yaml"),
    file!("tests/<< name >>.fanout.yaml", "suite.yaml"),
    file!("<< chart >>Chart.yaml", "Chart.yaml"),
    file!("<< chart >>values.yaml", "values.yaml"),
    file!("<< chart >>values.schema.json", "values.schema.json"),
    file!("<< chart >>templates/parent.yaml", "parent.yaml"),
    file!("<< chart >>templates/child.yaml", "child.yaml"),
    file!("<< chart >>templates/rbac.yaml", "rbac.yaml"),
    file!("<< chart >>files/parent.tpl", "parent.tpl"),
    file!("<% if not child_chart %>files/child.tpl<% endif %>", "child.tpl"),
    file!("<% if not child_chart %>.helmignore<% endif %>", "helmignore"),
    file!("<% if child_chart %><< child_chart >>Chart.yaml<% endif %>", "tenant-Chart.yaml"),
    file!("<% if child_chart %><< child_chart >>values.yaml<% endif %>", "tenant-values.yaml"),
    file!("<% if child_chart %><< child_chart >>templates/card.yaml<% endif %>", "tenant-card.yaml"),
];

/// Each file's path from the new folder, and its text.
pub fn files(name: &str, form: Form) -> Result<Vec<(String, String)>, Diagnostic> {
    render_all(name, form).map_err(|error| Diagnostic::error(format!("a built-in template is broken: {error}")))
}

fn render_all(name: &str, form: Form) -> Result<Vec<(String, String)>, minijinja::Error> {
    let mut syntax = SyntaxConfig::builder();
    syntax.variable_delimiters("<<", ">>").block_delimiters("<%", "%>").comment_delimiters("<#", "#>");
    syntax.keep_trailing_newline(true).trim_blocks(true).lstrip_blocks(true);
    let mut environment = Environment::new();
    environment.set_syntax(syntax.build()?);
    environment.set_auto_escape_callback(|_| AutoEscape::None);
    let (chart, child_chart) = match form {
        Form::OneChart => Default::default(),
        Form::TwoCharts => (format!("charts/{name}/"), format!("charts/{name}-tenant/")),
    };
    let variables = context! { name, chart, child_chart };
    let mut files = Vec::new();
    for (path, template) in FILES {
        files.push((environment.render_str(path, &variables)?, environment.render_str(template, &variables)?));
    }
    files.retain(|(path, _)| !path.is_empty());
    files.push((".fanout/settings.schema.json".into(), SETTINGS_SCHEMA.into()));
    files.push((".fanout/suite.schema.json".into(), SUITE_SCHEMA.into()));
    Ok(files)
}

/// The folder's name as a DNS label that YAML reads as a string.
pub fn chart_name(folder: &Path) -> String {
    let folder = normalized(&std::path::absolute(folder).unwrap_or_default());
    let lower = folder.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    let words: Vec<_> = lower.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let joined = words.join("-");
    let is_word = joined.starts_with(|c: char| c.is_ascii_alphabetic())
        && crate::yaml::to_string(&joined.as_str().into()).trim_end() == joined;
    let name: String =
        if is_word { joined } else { format!("extension-{joined}") }.chars().take(LONGEST_NAME).collect();
    name.trim_end_matches('-').into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_folder_gives_a_valid_name() {
        for (folder, name) in
            [("a/My Café_2", "my-caf-2"), ("1234", "extension-1234"), ("on", "extension-on"), ("日本", "extension")]
        {
            assert_eq!(chart_name(Path::new(folder)), name);
        }
    }
}
