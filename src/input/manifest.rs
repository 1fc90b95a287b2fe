//! From the documents of a file to Kubernetes objects.

use std::sync::Arc;

use rayon::prelude::*;

use super::deferred::Deferred;
use super::documents::{manifests, missing_separator, without_pasted_lines};
use super::typography;
use crate::cluster::schema::is_built_in_group;
use crate::cluster::{Discovery, GroupKind, Kinds, Object, Place, secrets};
use crate::limits::Limits;
use crate::operator::{is_definition, is_instance};
use crate::path;
use crate::source::{Diagnostic, Source};
use crate::text::nearest;
use crate::value::{Step, Value};

/// What to do with a document that is no Kubernetes object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Strictness {
    /// Somebody named the file, so it is a mistake.
    Named,
    /// The file only lies in a folder, beside values and the like.
    InFolder,
}

/// The objects of some files, and what was wrong with the rest.
#[derive(Clone, Default)]
pub struct Contents {
    pub objects: Vec<Arc<Object>>,
    /// The answers of the discovery API among the documents.
    pub discovery: Vec<Value>,
    pub sources: Vec<Arc<Source>>,
    pub errors: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
}

impl Contents {
    pub fn of(source: &Arc<Source>, strictness: Strictness, limits: &Limits) -> Self {
        let scan = || {
            let placeholder = memchr::memmem::find(source.text().as_bytes(), secrets::PLACEHOLDER.as_bytes());
            (typography::warnings(source).collect(), placeholder.is_some())
        };
        let (documents, (warnings, has_placeholders)) = rayon::join(|| manifests(source, limits), scan);
        let mut contents = Self { warnings, ..Self::default() };
        let (mut pasted, mut is_empty) = (Vec::new(), true);
        for document in documents {
            let Ok((span, mut value)) = document.map_err(|error| contents.errors.push(error)) else { continue };
            contents.warnings.extend(missing_separator(&span));
            if has_placeholders {
                value = secrets::with_placeholders_marked(&value);
            }
            if strictness == Strictness::Named || !value["kind"].is_nil() {
                value = without_pasted_lines(value, &span, &mut pasted);
            }
            is_empty &=
                value.entries().is_empty() && value.items().is_empty() && value.as_native::<Deferred>().is_none();
            contents.add(&value, &Place::new(span), strictness);
        }
        match is_empty && contents.errors.is_empty() && !pasted.is_empty() {
            true => contents.errors.push(failed_export(source)),
            false => contents.warnings.append(&mut pasted),
        }
        contents.sources.push(Arc::clone(source));
        contents
    }

    pub(super) fn failed(error: Diagnostic) -> Self {
        Self { errors: vec![error], ..Self::default() }
    }

    pub(super) fn append(&mut self, other: Self) {
        self.objects.extend(other.objects);
        self.discovery.extend(other.discovery);
        self.sources.extend(other.sources);
        self.errors.extend(other.errors);
        self.warnings.extend(other.warnings);
    }

    /// Adds the object, or the List of them, that was read at `place`.
    pub fn add(&mut self, value: &Value, place: &Place, strictness: Strictness) {
        let (api_version, kind) = (&value["apiVersion"], &value["kind"]);
        let has_name = !value["metadata"]["name"].is_nil();
        let item_kind = kind.as_str().and_then(|kind| kind.strip_suffix("List")).filter(|_| !has_name);
        match value {
            _ if let Some(Deferred(object)) = value.as_native() => self.add_typed(Arc::clone(object), strictness),
            Value::Nil => {}
            Value::Map(map) if map.is_empty() => {}
            Value::List(items) if items.iter().all(|item| !item["kind"].is_nil() && !item["apiVersion"].is_nil()) => {
                for (index, item) in items.iter().enumerate() {
                    self.add(item, &place.inside(&path![index]), strictness);
                }
            }
            _ if Discovery::is_document(value) => self.discovery.push(value.clone()),
            // What `kubectl version` prints.
            _ if kind.is_nil() && Discovery::is_document(&value["serverVersion"]) => {
                self.discovery.push(value["serverVersion"].clone());
            }
            _ if let Some(item_kind) = item_kind => self.add_items(value, item_kind, place),
            _ if is_kustomization(value) => {}
            _ if api_version.is_nil() && kind.is_nil() && !resembles_object(value) => {
                self.errors.extend((strictness == Strictness::Named).then(|| not_an_object(value, place)));
            }
            _ => self.add_object(value, place, strictness),
        }
    }

    /// The server sends the items of a `FooList` with no type of their own.
    fn add_items(&mut self, list: &Value, item_kind: &str, place: &Place) {
        if !matches!(list.get("items"), Some(Value::List(_) | Value::Nil)) {
            let error = Diagnostic::error("this List has no list of `items`").at(&place.span_of(&path!["items"]));
            return self.errors.push(error.help("export it again, and check that the file is whole"));
        }
        let add_item = |mut contents: Self, (index, item): (usize, &Value)| {
            let item = match item.as_map() {
                Some(map) if !item_kind.is_empty() && item["kind"].is_nil() => {
                    &map.with("apiVersion", list["apiVersion"].clone()).with("kind", item_kind).into()
                }
                _ => item,
            };
            contents.add(item, &place.inside(&path!["items", index]), Strictness::Named);
            contents
        };
        let items = list["items"].items().par_iter().enumerate().with_min_len(512);
        items.fold(Self::default, add_item).collect::<Vec<_>>().into_iter().for_each(|part| self.append(part));
    }

    fn add_object(&mut self, value: &Value, place: &Place, strictness: Strictness) {
        if let Some(field) =
            ["apiVersion", "kind"].into_iter().find(|field| value[field].as_str().is_none_or(str::is_empty))
        {
            return self.errors.push(untyped(value, field, place));
        }
        self.add_typed(Arc::new(Object::new(value.clone(), Some(place.clone()))), strictness);
    }

    fn add_typed(&mut self, object: Arc<Object>, strictness: Strictness) {
        if let Some(meant) = misspelt_kind(&object.id().kind) {
            let error = Diagnostic::error(format!("{} has no kind `{}`", object.api_version(), object.kind()));
            return self.errors.push(error.at(&object.span_of(&path!["kind"])).suggest(Some(&meant.kind)));
        }
        if !object.kind().bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-') {
            let error = Diagnostic::error(format!("{:?} cannot be a kind", object.kind()));
            let help = "a kind has only ASCII letters, digits and `-`: type it again";
            return self.errors.push(error.at(&object.span_of(&path!["kind"])).help(help));
        }
        if !object.name().is_empty() {
            return self.objects.push(object);
        }
        let (message, span) =
            (format!("this {} has no metadata.name", object.kind()), object.span_of(&path!["metadata"]));
        if object.value().get("items").is_some() && object.kind().to_ascii_lowercase().ends_with("list") {
            let meant = format!("{}List", &object.kind()[..object.kind().len() - "list".len()]);
            let error = Diagnostic::error(format!("there is no kind `{}`", object.kind()));
            return self.errors.push(error.at(&object.span_of(&path!["kind"])).suggest(Some(meant)));
        }
        // The configuration of many tools has an apiVersion and a kind.
        let is_configuration = strictness == Strictness::InFolder && !Kinds::is_standard(&object.id().kind);
        if is_configuration || !object.metadata()["generateName"].is_nil() {
            self.warnings.push(Diagnostic::warning(format!("{message}, so it is passed over")).at(&span));
        } else {
            self.errors.push(
                Diagnostic::error(message).at(&span).help("add the name, and check the indentation below `metadata:`"),
            );
        }
    }
}

fn failed_export(source: &Arc<Source>) -> Diagnostic {
    Diagnostic::error("this file holds only messages from kubectl or Helm")
        .at(&source.whole().first_line())
        .help("the command that wrote it may have failed: run it again")
}

fn is_kustomization(value: &Value) -> bool {
    match value["apiVersion"].as_str() {
        Some(api_version) => api_version.starts_with("kustomize.config.k8s.io/"),
        None => value["kind"].as_str() == Some("Kustomization"),
    }
}

/// Whether a document with neither `apiVersion` nor `kind` was meant to have them.
fn resembles_object(value: &Value) -> bool {
    let has = |field: &str| value.entries().iter().any(|(key, _)| key.eq_ignore_ascii_case(field.as_bytes()));
    (has("apiVersion") && has("kind")) || (!value["metadata"]["name"].is_nil() && has("spec"))
}

fn not_an_object(value: &Value, place: &Place) -> Diagnostic {
    let error = match value {
        Value::Map(_) => Diagnostic::error("this document is no Kubernetes object: it has no apiVersion and no kind"),
        other => Diagnostic::error(format!("this document is {}, not a Kubernetes object", other.described())),
    };
    error
        .at(&place.span_of(&[]))
        .help("give manifests, or what `kubectl get -o yaml` prints; a chart's values go with `-f`")
}

fn untyped(value: &Value, field: &str, place: &Place) -> Diagnostic {
    let error = Diagnostic::error(format!("this document has no `{field}`"));
    let keys = value.entries().iter().map(|(key, _)| key.to_str());
    match nearest(field, keys) {
        _ if value.get(field).is_some() => {
            error.at(&place.span_of(&path![field])).help(format!("write the {field} as a string"))
        }
        Some(typed) => error.at(&place.span_of(&[Step::from(&*typed)])).suggest(Some(field)),
        None if value.get("items").is_some() => error
            .at(&place.span_of(&[]))
            .help("kubectl writes `kind: List` after the items, so the file may be cut short"),
        None => error.at(&place.span_of(&[])).help("a Kubernetes object needs both `apiVersion` and `kind`"),
    }
}

/// The standard kind that this one differs from only in case, or by a typo.
fn misspelt_kind(kind: &GroupKind) -> Option<&'static GroupKind> {
    if Kinds::is_standard(kind) {
        return None;
    }
    let is_typo = |known: &GroupKind| {
        // Of other groups the table has only some kinds, so one that is close may well be real.
        let tolerance = match is_instance(known) || is_definition(known) {
            true => 2,
            false => usize::from(is_built_in_group(&known.group) || known.kind == "Tenant"),
        };
        strsim::osa_distance(&kind.kind.to_str(), &known.kind.to_str()) <= tolerance
    };
    Kinds::standard()
        .filter(|known| known.group == kind.group)
        .find(|known| known.kind.eq_ignore_ascii_case(&kind.kind) || is_typo(known))
}
