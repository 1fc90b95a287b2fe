//! Completion.
//!
//! A half-typed action does not parse. So it is replaced with one that does (`typing`), and the project is settled
//! with that text: then the template's layer, its scope and its values are found as they are for a hover.

mod fields;
mod typing;

use std::sync::Arc;

use lsp_types::{CompletionItem, CompletionItemKind, CompletionItemTextEdit, TextEdit};
use rustc_hash::FxHashSet;

use crate::gotemplate::Function;
use crate::input::Recorder;
use crate::lsp::documents::{Document, Documents};
use crate::lsp::position::range_of;
use crate::lsp::project::{Reader, Settled};
use crate::lsp::template::{Site, Subject};
use crate::operator::{Cancellation, Outcome};
use crate::source::Span;
use typing::{Typing, Wanted};

const KEYWORDS: [&str; 10] = ["if", "else", "end", "range", "with", "define", "template", "block", "break", "continue"];

pub fn at(cursor: &Span, document: &Document, documents: &Documents, reader: &Reader) -> Vec<CompletionItem> {
    let Some(typing) = Typing::at(cursor) else { return Vec::new() };
    let found = typing.repairs().find_map(|repair| {
        let (repaired, mut documents) = (document.with_text(repair.text), documents.clone());
        let receiver = repaired.source.span(repair.receiver..repair.receiver);
        documents.insert(repaired);
        let configured = reader.configure(&documents, &Recorder::default(), &Cancellation::default()).ok()?;
        let settled = reader.settle(&configured).ok()?;
        let items = items_at(&receiver, &typing.wanted, &settled);
        rayon::spawn(move || drop(settled));
        items
    });
    let range = range_of(&typing.partial_word);
    let with_edit = |item: CompletionItem| {
        let edit = TextEdit { range, new_text: item.label.clone() };
        CompletionItem { text_edit: Some(CompletionItemTextEdit::TextEdit(edit)), ..item }
    };
    let mut seen = FxHashSet::default();
    found.into_iter().flatten().filter(|item| seen.insert(item.label.clone())).map(with_edit).collect()
}

/// `None` if the repair has not made a template that parses.
fn items_at(receiver: &Span, wanted: &Wanted, settled: &Settled) -> Option<Vec<CompletionItem>> {
    let subjects = |outcome| subjects_at(receiver, settled, outcome);
    let real = subjects(&settled.outcome);
    let mut made_up = Vec::new();
    if real.is_empty() {
        made_up = subjects(settled.synthetic()?);
    }
    let (_, site) = real.first().or(made_up.first())?;
    match wanted {
        Wanted::Field(path) => {
            let mut fields = fields::Fields::new(&settled.mask);
            fields.add(&real, path, &settled.outcome);
            if let Some(synthetic) = fields.has_no_values().then(|| settled.synthetic()).flatten() {
                fields.add(&subjects(synthetic), path, synthetic);
            }
            Some(fields.into_items())
        }
        Wanted::Variable => variables(site),
        Wanted::Function { may_be_keyword } => {
            let keywords = KEYWORDS.iter().filter(|_| *may_be_keyword).map(|it| item(it, CompletionItemKind::Keyword));
            Some(functions(site)?.into_iter().chain(keywords).collect())
        }
        Wanted::TemplateName => Some(template_names(site)),
    }
}

fn subjects_at<'a>(receiver: &Span, settled: &'a Settled, outcome: &'a Outcome) -> Vec<(Subject, Site<'a>)> {
    let sites = Site::all_at(receiver, &settled.project, outcome).into_iter();
    sites.filter_map(|site| Some((site.subject()?, site))).collect()
}

fn variables(site: &Site) -> Option<Vec<CompletionItem>> {
    let (_, scope) = site.node()?;
    let names = scope.variables().map(|(variable, _)| variable.span.text()).filter(|name| *name != "$_");
    Some(names.chain(["$"]).map(|name| item(name, CompletionItemKind::Variable)).collect())
}

fn functions(site: &Site) -> Option<Vec<CompletionItem>> {
    let table = site.functions()?;
    let functions = table.names().into_iter().filter_map(|name| table.get(name));
    let described = |function: &Arc<Function>| CompletionItem {
        detail: Some(function.signature(function.parameters())),
        ..item(function.name(), CompletionItemKind::Function)
    };
    Some(functions.map(described).collect())
}

fn template_names(site: &Site) -> Vec<CompletionItem> {
    let mut items = Vec::new();
    for template in site.template_set() {
        let named = template.definitions().filter(|definition| definition.name != template.root().name);
        items.extend(named.map(|definition| item(&definition.name.to_str(), CompletionItemKind::Module)));
    }
    items
}

fn item(label: &str, kind: CompletionItemKind) -> CompletionItem {
    CompletionItem { label: label.into(), kind: Some(kind), ..Default::default() }
}
