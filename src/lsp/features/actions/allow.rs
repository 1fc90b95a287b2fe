//! Writing a `fanout:allow` comment where it changes nothing that is rendered.

use lsp_types::TextEdit;

use super::text_edit;
use crate::gotemplate::ast::NodeKind;
use crate::lint::Finding;
use crate::lsp::documents::Document;
use crate::lsp::position::{cursor_at, is_same_file, range_of};
use crate::lsp::project::Settled;
use crate::lsp::template::Site;
use crate::source::Span;

/// A line of its own, above the finding's or above the action that holds it. JSON has no comments.
pub fn comment_for(finding: &Finding, document: &Document, settled: &Settled) -> Option<TextEdit> {
    if !finding.can_be_allowed() || document.path.extension().is_some_and(|extension| extension == "json") {
        return None;
    }
    let mut line = text_of_line(&cursor_at(&document.source, range_of(finding.diagnostic.span()?).start));
    let sites = |line: &Span| {
        let at = |outcome| Site::all_at(&line.part(0..0), &settled.project, outcome);
        Some(at(&settled.outcome)).filter(|sites| !sites.is_empty()).or_else(|| settled.synthetic().map(at))
    };
    let site = sites(&line).into_iter().flatten().next();
    if let Some((node, _)) = site.as_ref().and_then(Site::node).filter(|(node, _)| !matches!(node.kind, NodeKind::Text))
    {
        let tag = Some(node.span.part(0..2).in_file()).filter(|tag| is_same_file(tag, &line))?;
        line = text_of_line(&cursor_at(&document.source, range_of(&tag).start));
    }

    let allowance = format!("fanout:allow {}", finding.rule);
    let comment = match site {
        None => format!("# {allowance}"),
        // The line goes on trimming the white space before it, and otherwise the comment takes what it adds.
        Some(_) if line.text().starts_with("{{- ") => format!("{{{{- /* {allowance} */}}}}"),
        Some(_) => format!("{{{{/* {allowance} */ -}}}}"),
    };
    let whole_line = line.enclosing_line();
    let indentation = &whole_line.text()[..line.range().start - whole_line.range().start];
    Some(text_edit(&whole_line.part(0..0), &format!("{indentation}{comment}\n")))
}

/// The line of `place`, from its first character that is no indentation.
fn text_of_line(place: &Span) -> Span {
    let line = place.enclosing_line();
    line.part(line.text().len() - line.text().trim_start().len()..usize::MAX)
}
