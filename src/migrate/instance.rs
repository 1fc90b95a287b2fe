//! From a use of a Template to a v2 TemplateInstance, or to a parent that renders one in each selected Namespace.

use super::body::ClusterRead;
use super::node::{Node, quoted};
use super::template::NewTemplate;
use super::usage::{OldTemplate, Usage};
use super::{API_VERSION, Writer};
use crate::cluster::{Requirement, Selector};
use crate::path;
use crate::source::Diagnostic;

/// The documents that replace `usage`, as far as it concerns `new`.
pub fn convert(usage: &Usage, old: &OldTemplate, new: &NewTemplate, writer: &mut Writer) -> Vec<Node> {
    let stem = match usage {
        Usage::Instance(object) | Usage::ClusterInstance(object) => object.name().to_owned(),
        Usage::Tenant(entry) => format!("{}-{}", entry.tenant.name(), old.object().name()),
    } + new.suffix;
    if let Usage::Instance(object) = usage {
        let name = writer.names.instance(&stem, Some(object.namespace()), Some(object.name()));
        let metadata = Node::map([("name", name.as_str().into()), ("namespace", object.namespace().into())]);
        let parameters = parameters(usage, old, new, &object.namespace().into(), writer);
        return vec![instance(metadata.with_metadata_of(object), &new.name, parameters, writer.home)];
    }
    let selector = usage.selector().filter(|selector| !selector.is_nil());
    let Some(Ok(selector)) = selector.as_ref().map(Selector::parse) else {
        let error = Diagnostic::error(format!("{} is not migrated, as it has no valid selector", usage.described()));
        writer.report(error.at(&usage.span_of(&path!["spec", "selector"])));
        return Vec::new();
    };
    let (name, namespace) = (writer.names.instance(&stem, None, None), Node::String(".metadata.name".into()));
    let parameters = parameters(usage, old, new, &namespace, writer);
    let metadata = Node::map([("name", name.as_str().into()), ("namespace", namespace)]);
    parent(usage, &stem, &selector, &instance(metadata, &new.name, parameters, writer.home), writer).into()
}

fn instance(metadata: Node, template: &str, parameters: Vec<Node>, home: &str) -> Node {
    let reference = Node::map([("name", template.into()), ("namespace", home.into())]);
    let spec = Node::map([("templateRef", reference)]).with("parameters", Node::List(parameters));
    Node::object(API_VERSION, "TemplateInstance", metadata).with("spec", spec)
}

/// `namespace` is the name of the instance's own.
fn parameters(usage: &Usage, old: &OldTemplate, new: &NewTemplate, namespace: &Node, writer: &mut Writer) -> Vec<Node> {
    let (fields, mut parameters) = (old.fields(), Vec::new());
    for given in usage.fields().parameters() {
        if !given.value.is_empty() {
            parameters.push(Node::map([("name", given.name.into()), ("value", given.value.into())]));
        } else if fields.parameter(given.name).is_some_and(|it| it.is_required || !it.default.is_empty()) {
            let error = Diagnostic::error(format!("v2 takes no empty value, and `{}` is given one", given.name))
                .at(&usage.span_of(&given.at.child("value")))
                .note("the new instance does not set the parameter");
            writer
                .report(error.help("make the parameter optional with an empty default, and set it where it is wanted"));
        }
    }
    let read = |read: &ClusterRead| {
        let reference = Node::map([("apiVersion", "v1".into()), ("kind", read.kind.into())]);
        let reference = match &read.object {
            Some((namespace, name)) => reference.with("name", name.as_str()).with("namespace", namespace.as_str()),
            None => reference.with("name", namespace.clone()),
        };
        from_field(&read.parameter, reference.with("jsonPath", read.json_path().as_str()))
    };
    parameters.into_iter().chain(new.reads.iter().map(read)).collect()
}

fn from_field(parameter: &str, reference: Node) -> Node {
    Node::map([("name", parameter.into()), ("valueFrom", Node::map([("objectFieldRef", reference)]))])
}

/// A Template that renders `child` for each Namespace that matches, and its one instance.
fn parent(usage: &Usage, stem: &str, selector: &Selector, child: &Node, writer: &mut Writer) -> [Node; 2] {
    let (wanted, home) = (format!("{stem}-fanout"), writer.home);
    let template_name = writer.names.template(&wanted, None);
    let instance_name = writer.names.instance(&wanted, Some(home), None);
    let metadata = |name: &str| Node::map([("name", name.into()), ("namespace", home.into())]);

    let declared = Node::map([("name", "namespaces".into()), ("type", "array".into()), ("required", true.into())]);
    let spec = Node::map([
        ("sync", Node::map([("mode", "revert".into())])),
        ("parameters", Node::list([declared])),
        ("gotemplate", fan_out(selector, child).as_str().into()),
    ]);
    let template = Node::object(API_VERSION, "Template", metadata(&template_name)).with("spec", spec);
    let comment = format!("Replaces {}, with one TemplateInstance in each Namespace that matches.", usage.described());

    let list = Node::map([("apiVersion", "v1".into()), ("kind", "Namespace".into()), ("jsonPath", ".items".into())]);
    let metadata = match usage {
        Usage::ClusterInstance(object) => metadata(&instance_name).with_metadata_of(object),
        _ => metadata(&instance_name),
    };
    let instance = instance(metadata, &template_name, vec![from_field("namespaces", list)], home);
    [Node::Commented(comment, template.into()), instance]
}

fn fan_out(selector: &Selector, child: &Node) -> String {
    let mut text = "{{- range .parameters.namespaces }}\n".to_owned();
    text += "{{- /* A child in a Namespace that is being deleted would block its deletion. */}}\n";
    text += "{{- if hasKey .metadata \"deletionTimestamp\" }}{{ continue }}{{ end }}\n";
    let conditions: Vec<_> = selector.requirements().iter().map(condition).collect();
    let selected = match &conditions[..] {
        [] => return format!("{text}---\n{}{{{{- end }}}}\n", child.to_template()),
        [only] => only.clone(),
        all => format!("and ({})", all.join(") (")),
    };
    text += "{{- $labels := dig \"labels\" dict .metadata }}\n";
    format!("{text}{{{{- if {selected} }}}}\n---\n{}{{{{- end }}}}\n{{{{- end }}}}\n", child.to_template())
}

fn condition(Requirement { key, is_negated, values }: &Requirement) -> String {
    let key = quoted(&key.to_str());
    let (exists, label) = (format!("hasKey $labels {key}"), format!("(get $labels {key})"));
    let listed: Vec<_> = values.iter().map(|value| quoted(&value.to_str())).collect();
    let equals = format!("eq {label} {}", listed.join(" "));
    let holds = if values.is_empty() {
        exists
    } else if values.iter().any(|value| value.is_empty()) {
        // `get` gives the empty string for an absent label too.
        format!("and ({exists}) ({equals})")
    } else {
        equals
    };
    if *is_negated { format!("not ({holds})") } else { holds }
}
