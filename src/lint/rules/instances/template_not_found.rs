//! `template-not-found`: a `templateRef` that names nothing.

use crate::cluster::GroupKind;
use crate::gotemplate::Template;
use crate::gotemplate::ast::NodeKind;
use crate::lint::{Check, Claim, Context, Rule};
use crate::operator::{Failure, Fault, Instance, Phase};
use crate::source::{Severity, Source};
use crate::value::Str;
use crate::yaml;

pub const RULE: Rule = Rule {
    id: "template-not-found",
    severity: Severity::Error,
    text: include_str!("template_not_found.md"),
    checks: &[Check::Failure(claim)],
    ..Rule::DEFAULTS
};

fn claim(fault: Fault, context: &Context) -> Option<Claim> {
    let Failure::TemplateNotFound(template) = fault.failure else { return None };
    Some(if context.is_installed(template) {
        // The Template is there, and `invalid-resource` says why it is refused.
        Claim::Silent
    } else if may_be_withheld(&template.kind, context) {
        Claim::Uncertain("it may come from a part of the input that did not load or render")
    } else {
        Claim::Certain
    })
}

/// Whether a file, a chart or an instance that failed might have supplied a Template.
fn may_be_withheld(kind: &GroupKind, context: &Context) -> bool {
    let mut failed = context.outcome.instances().iter().filter(|instance| instance.phase() == Phase::Failed);
    let may_render_one = |instance: &Instance| {
        let definition = instance.reconciliation.definition.as_ref();
        let template = definition.and_then(|definition| definition.program.as_ref()?.parsed.as_ref().ok());
        template.is_some_and(|template| writes_kind(template, &kind.kind))
    };
    !context.project.errors.is_empty() || !context.project.chart_failures.is_empty() || failed.any(may_render_one)
}

/// Whether a line of a template's literal text reads, as YAML, as the `kind` of an object.
fn writes_kind(template: &Template, kind: &Str) -> bool {
    let nodes = template.definitions().flat_map(|definition| definition.nodes());
    let lines = nodes.filter(|node| matches!(node.kind, NodeKind::Text)).flat_map(|node| node.span.text().lines());
    lines.filter(|line| line.contains("kind")).any(|line| {
        let entry = yaml::read(&Source::file("", line).whole(), &yaml::Options::default());
        entry.is_ok_and(|entry| entry["kind"].as_string() == Some(kind))
    })
}
