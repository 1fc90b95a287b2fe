//! Code actions: lint's fixes, all the safe ones at once, and a comment that allows a finding.

mod allow;

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use lsp_types::{Code, CodeAction, CodeActionKind, CodeActionParams, TextEdit, WorkspaceEdit};
use similar::{DiffTag, TextDiff};

use crate::lint::Finding;
use crate::lint::fix::FixedFile;
use crate::lsp::documents::{Document, Documents};
use crate::lsp::position::range_of;
use crate::lsp::project::{ProjectState, Settled};
use crate::source::{Applicability, FileId, Fix, Source, Span, decode_verbatim};
use crate::text::counted;

pub const QUICK_FIX: &str = "quickfix";
pub const FIX_ALL: &str = "source.fixAll.fanout";

pub fn offered(
    params: &CodeActionParams,
    document: &Document,
    documents: &Documents,
    project: &ProjectState,
) -> Vec<CodeAction> {
    let Some(settled) = &project.settled else { return Vec::new() };
    let actions = Actions { params, document, documents, settled };
    let mut offered = Vec::new();
    if actions.is_wanted(QUICK_FIX) {
        let findings: Vec<_> = project.fixes.findings.iter().filter(|finding| actions.is_in_range(finding)).collect();
        offered.extend(findings.iter().filter_map(|finding| actions.fix(finding)));
        if !offered.is_empty() && project.fixes.safe_count > 1 {
            offered.extend(actions.fix_all(QUICK_FIX, project));
        }
        offered.extend(findings.iter().filter_map(|finding| actions.allow(finding)));
        offered.dedup_by(|one, other| one.edit == other.edit);
    }
    // Without `only` it would be a second line for the same thing in an editor's menu.
    if params.context.only.is_some() && actions.is_wanted(FIX_ALL) {
        offered.extend(actions.fix_all(FIX_ALL, project));
    }
    offered
}

struct Actions<'a> {
    params: &'a CodeActionParams,
    document: &'a Document,
    documents: &'a Documents,
    settled: &'a Settled,
}

impl Actions<'_> {
    /// Kinds are a hierarchy: `source` asks for `source.fixAll` too.
    fn is_wanted(&self, kind: &str) -> bool {
        let covers =
            |wanted: &CodeActionKind| format!("{kind}.").starts_with(&format!("{}.", String::from(wanted.clone())));
        self.params.context.only.as_ref().is_none_or(|only| only.iter().any(covers))
    }

    /// Anywhere on its lines will do.
    fn is_in_range(&self, finding: &Finding) -> bool {
        let in_document = finding.diagnostic.span().filter(|span| span.source().id() == Some(&self.document.id));
        let asked = self.params.range;
        in_document.map(range_of).is_some_and(|it| it.start.line <= asked.end.line && asked.start.line <= it.end.line)
    }

    fn fix(&self, finding: &Finding) -> Option<CodeAction> {
        let Fix { description, applicability, edits } = finding.diagnostic.fix()?;
        let is_safe = *applicability == Applicability::Safe;
        let warning = if is_safe { "" } else { " (unsafe: it changes what is rendered, or grants more)" };
        let title = format!("{}{warning}", self.settled.mask.text(description));
        let edits = edits.iter().map(|edit| Some((edit.span().source().id()?, text_edit(edit.span(), edit.text()))));
        let action = self.action(title, QUICK_FIX, edits.collect::<Option<Vec<_>>>()?)?;
        Some(CodeAction { is_preferred: Some(is_safe), diagnostics: self.diagnostics_of(finding), ..action })
    }

    fn fix_all(&self, kind: &'static str, project: &ProjectState) -> Option<CodeAction> {
        let title = format!("make the project's safe fixes, for {}", counted(project.fixes.safe_count, "finding"));
        let mut edits = Vec::new();
        for file in &project.fixes.safely_fixed {
            edits.extend(changed_lines(file)?.into_iter().map(|edit| (&file.id, edit)));
        }
        self.action(title, kind, edits)
    }

    fn allow(&self, finding: &Finding) -> Option<CodeAction> {
        let edit = allow::comment_for(finding, self.document, self.settled)?;
        let action = self.action(format!("allow {} here", finding.rule), QUICK_FIX, vec![(&self.document.id, edit)])?;
        Some(CodeAction { diagnostics: self.diagnostics_of(finding), ..action })
    }

    /// `None` if there are no edits.
    fn action(&self, title: String, kind: &'static str, edits: Vec<(&FileId, TextEdit)>) -> Option<CodeAction> {
        let mut changes: HashMap<_, Vec<_>> = HashMap::new();
        for (file, edit) in edits {
            changes.entry(self.documents.uri_of(file)?).or_default().push(edit);
        }
        let edit = WorkspaceEdit { changes: Some(Some(changes).filter(|it| !it.is_empty())?), ..Default::default() };
        Some(CodeAction {
            title,
            kind: Some(CodeActionKind::Custom(kind.into())),
            edit: Some(edit),
            ..Default::default()
        })
    }

    /// Those of the request that stand for the finding.
    fn diagnostics_of(&self, finding: &Finding) -> Option<Vec<lsp_types::Diagnostic>> {
        let (range, code) = (range_of(finding.diagnostic.span()?), Some(Code::String(finding.rule.into())));
        let given = self.params.context.diagnostics.iter();
        Some(given.filter(|diagnostic| diagnostic.range == range && diagnostic.code == code).cloned().collect())
    }
}

/// Editors give new lines the line ends of their file.
fn text_edit(replaced: &Span, text: &str) -> TextEdit {
    TextEdit { range: range_of(replaced), new_text: text.into() }
}

/// Only the lines that differ are replaced, so that the cursor and the marks of an open file stay where they are.
fn changed_lines(file: &FixedFile) -> Option<Vec<TextEdit>> {
    let [before, after] = [&file.before, &file.after].map(|bytes| decode_verbatim(&file.name, bytes.clone()).ok());
    let (before, after) = (Source::file(&file.name, before?), Source::file(&file.name, after?));
    let lines = |source: &Arc<Source>, numbers: Range<usize>| {
        let start_of = |index: usize| source.line(index + 1).map_or(usize::MAX, |line| line.range().start);
        source.span(start_of(numbers.start)..start_of(numbers.end))
    };
    let diff = TextDiff::from_lines(before.text(), after.text());
    let changes = diff.ops().iter().filter(|change| change.tag() != DiffTag::Equal);
    Some(changes.map(|it| text_edit(&lines(&before, it.old_range()), lines(&after, it.new_range()).text())).collect())
}
