//! Hover: the values that a word took, the signature of a function, and the instances of a Template.

mod page;
mod values;

use lsp_types::Hover;

use super::Client;
use super::references::definitions_named_at;
use crate::lsp::position::{is_same_file, range_of};
use crate::lsp::project::Settled;
use crate::lsp::template::{Role, Site, Subject, Values};
use crate::operator::{Instance, Outcome, Phase};
use crate::report::Mask;
use crate::source::Span;
use crate::text::counted;
use page::Page;

const MAX_INSTANCES: usize = 10;

pub fn at(cursor: &Span, settled: &Settled, client: Client) -> Option<Hover> {
    let mut page = Page::default();
    let subject = describe_subject(cursor, settled, &mut page);
    describe_instances(cursor, &settled.outcome, &settled.mask, &mut page);
    let in_file = subject.and_then(|subject| subject.exact_in_file()).filter(|span| is_same_file(span, cursor));
    Some(Hover { contents: page.finish(client)?, range: in_file.as_ref().map(range_of) })
}

/// Returns the span of what it describes.
fn describe_subject(cursor: &Span, settled: &Settled, page: &mut Page) -> Option<Span> {
    let subjects = |outcome| {
        let sites = Site::all_at(cursor, &settled.project, outcome).into_iter();
        sites.filter_map(|site| Some((site.subject()?, site))).collect::<Vec<_>>()
    };
    let real = subjects(&settled.outcome);
    let taken = gathered(&real, as_taken);
    let made_up =
        if taken.taken.is_empty() { settled.synthetic().map(subjects).unwrap_or_default() } else { Vec::new() };
    let (subject, _) = real.first().or(made_up.first())?;
    if let Role::Function(function) = &subject.role {
        page.code("go", function.signature(function.parameters()));
    }
    if subject.word.is_none() && subject.reference.is_none() {
        return None;
    }

    let (values, remark) = if !taken.taken.is_empty() {
        (taken, None)
    } else if let Some(held) = unless_empty(gathered(&real, as_held)) {
        (held, subject.word.as_ref().map(|_| "No render gets here. This is what the data holds."))
    } else if let Some(taken) = unless_empty(gathered(&made_up, as_taken)) {
        (taken, Some("From objects that fanout made up, as the snapshot has none that get here."))
    } else {
        (Values::default(), Some("No render gets a value here."))
    };
    values::describe(&values, &settled.mask, page);
    remark.into_iter().for_each(|remark| page.prose(remark));
    Some(subject.span.clone())
}

fn as_taken(subject: &Subject, site: &Site) -> Option<Values> {
    Some(site.values_of_word(subject.word.as_ref()?))
}

fn as_held(subject: &Subject, site: &Site) -> Option<Values> {
    Some(site.values_at(subject.reference.as_ref().filter(|reference| !reference.may_be_replaced)?))
}

fn gathered(subjects: &[(Subject, Site)], values_of: fn(&Subject, &Site) -> Option<Values>) -> Values {
    subjects.iter().filter_map(|(subject, site)| values_of(subject, site)).fold(Values::default(), Values::with)
}

fn unless_empty(values: Values) -> Option<Values> {
    Some(values).filter(|values| !values.taken.is_empty())
}

fn describe_instances(cursor: &Span, outcome: &Outcome, mask: &Mask, page: &mut Page) {
    let definitions = definitions_named_at(cursor, outcome);
    if definitions.is_empty() {
        return;
    }
    let is_its_own = |instance: &&Instance| definitions.binary_search(&instance.reconciliation.definition_id()).is_ok();
    let (failed, ready): (Vec<_>, Vec<_>) =
        outcome.instances().iter().filter(is_its_own).partition(|instance| instance.phase() == Phase::Failed);
    let count = failed.len() + ready.len();
    if count == 0 {
        return page.prose("It has no instance, in the input or the snapshot.");
    }
    page.prose(format!("{}: {} Ready, {} Failed", counted(count, "instance"), ready.len(), failed.len()));
    let line = |instance: &&Instance| format!("{:6}  {}", instance.phase().name(), mask.string(&instance.id().key()));
    let mut lines: Vec<_> = failed.iter().chain(&ready).take(MAX_INSTANCES).map(line).collect();
    if count > MAX_INSTANCES {
        lines.push(format!("and {} more", count - MAX_INSTANCES));
    }
    page.code("text", lines.join("\n"));
}
