//! From one v1alpha1 Template to a v2 Template for each of its engines and each `sync` in use.

use std::collections::BTreeSet;

use super::body::{Body, ClusterRead};
use super::node::Node;
use super::usage::OldTemplate;
use super::{API_VERSION, Writer, chart};
use crate::operator::v1alpha1::{self, Declared};
use crate::path;
use crate::source::Diagnostic;
use crate::value::Value;

pub struct NewTemplate {
    pub name: String,
    /// What tells its instances from those of another engine of the same old Template.
    pub suffix: &'static str,
    pub is_synced: bool,
    pub reads: Vec<ClusterRead>,
    pub pull_secret: Option<String>,
    pub document: Node,
}

/// One way to render: the key of `spec`, its value, and what that needs.
struct Engine<'a> {
    field: &'static str,
    node: Node,
    body: Body<'a>,
}

pub fn convert(old: &OldTemplate, writer: &mut Writer) -> Vec<NewTemplate> {
    let fields = old.fields();
    let mut engines = Vec::new();
    if fields.chart.is_none()
        || !fields.manifests.is_empty()
        || !fields.copies.is_empty()
        || old.definition.program.is_some()
    {
        let mut body = Body::new(&fields);
        for (_, manifest) in &fields.manifests {
            body.add_document(&manifest.without_at(&path!["metadata", "namespace"]));
        }
        fields.copies.iter().for_each(|mapping| body.add_copy(mapping, writer.old.base()));
        old.definition.program.iter().for_each(|program| body.add_gotemplate(program));
        engines.push(Engine { field: "gotemplate", node: body.text().as_str().into(), body });
    }
    let pull_secret = fields.chart.as_ref().and_then(|reference| chart::pull_secret(reference, old, writer));
    if let Some(reference) = &fields.chart {
        let mut body = Body::new(&fields);
        engines.push(Engine {
            field: "helm",
            node: chart::convert(reference, pull_secret.as_deref(), old, &mut body, writer),
            body,
        });
    }
    let mut syncs: BTreeSet<_> = old.usages.iter().map(|usage| usage.fields().is_synced).collect();
    if syncs.is_empty() {
        syncs.insert(true);
    }
    report_differences(old, writer);

    let mut templates = Vec::new();
    for (position, engine) in engines.iter().enumerate() {
        for &is_synced in syncs.iter().rev() {
            let suffix = if position == 0 { "" } else { "-chart" };
            let once = if is_synced || syncs.len() == 1 { "" } else { "-once" };
            let name = writer.names.template(&format!("{}{suffix}{once}", fields.name), Some(fields.name));
            let metadata = Node::map([("name", name.as_str().into()), ("namespace", writer.home.into())]);
            let document = Node::object(API_VERSION, "Template", metadata.with_metadata_of(old.object()))
                .with("spec", spec(engine, &fields.parameters, is_synced));
            templates.push(NewTemplate {
                name,
                suffix,
                is_synced,
                reads: engine.body.reads.clone(),
                pull_secret: pull_secret.clone(),
                document,
            });
        }
    }
    templates
}

fn spec(engine: &Engine, declared: &[Declared], is_synced: bool) -> Node {
    let named = |name: &str| Node::map([("name", name.into())]);
    let own = declared.iter().map(|parameter| match parameter {
        Declared { is_required: true, .. } => named(parameter.name).with("required", true),
        Declared { default: "", .. } => named(parameter.name),
        _ => named(parameter.name).with("value", parameter.default),
    });
    let undeclared = engine.body.undeclared.iter().map(|name| named(name));
    let reads = engine.body.reads.iter().map(|read| named(&read.parameter).with("required", true));
    let everywhere = Node::map([("explicit", Node::map([("allow", Node::map([("literal", Node::words(["*"]))]))]))]);
    let mut sync = Node::map([("mode", if is_synced { "revert" } else { "off" }.into())]);
    if !is_synced && !engine.body.reads.is_empty() {
        sync = Node::Commented("fanout:allow frozen-instance the v1alpha1 instances had no sync".into(), sync.into());
    }
    Node::map([("sync", sync)])
        .with("targetNamespaces", everywhere)
        .with("parameters", Node::list(own.chain(undeclared).chain(reads)))
        .with(engine.field, engine.node.clone())
}

/// What v2 does differently with the same objects, which no comparison of renders shows.
fn report_differences(old: &OldTemplate, writer: &mut Writer) {
    let (fields, template) = (old.fields(), old.object());
    if let Some(usage) = old.usages.iter().find(|usage| !usage.fields().is_synced) {
        let warning = Diagnostic::warning(format!("without `sync`, {} was rendered once; v2 renders it again", template.id()))
            .at(&usage.span_of(&path!["spec", "sync"]))
            .note("its first pass rewrites the objects from today's Template, and up to 0.0.8 `sync.mode: off` follows every change");
        writer.report(warning.help("compare with the live objects first, as in the steps below"));
    }
    for (at, manifest) in &fields.manifests {
        let mut first_null = None;
        manifest.walk(&mut |path, value| {
            if value.is_nil() && first_null.is_none() && path.last() != Some(&"creationTimestamp".into()) {
                first_null = Some(at.join(path));
            }
        });
        if let Some(null) = first_null {
            let warning =
                Diagnostic::warning("v1alpha1 removes a field that is set to null, and v2 may store an empty value");
            writer.report(warning.at(&template.span_of(&null)).help("leave the field out of the new Template"));
        }
    }
    if let Some(mapping) = fields.copies.iter().find(|mapping| mapping.kind == "Secret") {
        let warning = Diagnostic::warning(
            "in v2 each instance names the source of a copy, and the operator may read every Secret",
        )
        .at(&template.span_of(&mapping.at.child("name")))
        .note("whoever may create a TemplateInstance can then copy any Secret into their namespace");
        writer.report(warning.help("let only administrators create and edit v2 TemplateInstances"));
    }
    for instance in &old.renders {
        let exempts = |object: &_| {
            instance.reconciliation.spec().sync.as_ref().is_some_and(|it| it.is_on && (it.exempts)(object))
        };
        for object in instance.reconciliation.objects.iter() {
            let at = || object.span_of(&path!["kind"]);
            if v1alpha1::is_template(&object.id().kind) || v1alpha1::is_instance(&object.id().kind) {
                let error = Diagnostic::error(format!("the new Template still renders a v1alpha1 {}", object.kind()));
                writer.report(error.at(&at()).help("move it out of the Template, and migrate again"));
            } else if exempts(object) && !is_bare_account(object.value()) {
                let error = Diagnostic::error(format!(
                    "v1alpha1 lets edits to this {} stand, and v2 undoes them",
                    object.kind()
                ))
                .note("v2 has no exemption for one object");
                writer.report(error.at(&at()).help(
                    "list the fields that others edit in `sync.ignoreFields`, or give the object a Template of its own",
                ));
            }
        }
    }
}

/// v2 undoes edits only in the fields that it sets, so it leaves such a ServiceAccount alone too.
fn is_bare_account(object: &Value) -> bool {
    object["kind"].as_str() == Some("ServiceAccount")
        && object.entries().iter().all(|(key, _)| ["apiVersion", "kind", "metadata"].iter().any(|it| *key == *it))
}
