//! Stakater's template-operator-v2.

mod namespaces;
mod outputs;
mod ownership;
mod parameters;
mod render;
mod sources;
mod status;
mod validation;

use std::sync::{Arc, LazyLock};

use rayon::prelude::*;

pub use ownership::{
    DELETION_POLICY, FIELD_MANAGER, HELM_POLICY, INSTANCE_LABEL, has_copied_labels, is_ownership_label,
};

use super::environment::Environment;
use super::read::{Reader, text};
use super::view::View;
use super::{Controller, Definition, Disposal, Failure, Instance, Query, Reconciliation, Release, Status};
use crate::cluster::admission::{self, Write};
use crate::cluster::{GroupKind, Object, ObjectId};
use crate::gotemplate::{Functions, MissingKey};
use crate::source::Diagnostic;
use crate::value::{FieldPath, Step, Value};
use crate::{path, sprig};

pub const GROUP: &str = "templates.v2.stakater.com";
const API_VERSION: &str = "templates.v2.stakater.com/v2alpha1";

/// How many objects an instance's status can list.
pub const MAX_OBJECTS: usize = 500;

/// The objects of one instance are shared out among threads, in runs of at least this many.
const OBJECTS_PER_TASK: usize = 32;

/// The name that Go's messages give a Template's template.
pub const TEMPLATE_NAME: &str = "template";

/// Go's built-in functions and Sprig's, less those that read the environment or the network.
pub fn functions() -> &'static Arc<Functions> {
    static FUNCTIONS: LazyLock<Arc<Functions>> = LazyLock::new(|| {
        let mut functions = Functions::builtins();
        sprig::register(&mut functions);
        Arc::new(functions)
    });
    &FUNCTIONS
}

pub const fn missing_key(release: &Release) -> MissingKey {
    if release.missing_key_fails { MissingKey::Error } else { MissingKey::Invalid }
}

/// A Template's `sync.mode`.
pub fn sync_mode(template: &Object) -> &str {
    template.spec()["sync"]["mode"].as_str().unwrap_or("off")
}

pub(super) struct TemplateOperator;

impl Controller for TemplateOperator {
    fn name(&self) -> &'static str {
        "template-operator-v2"
    }

    fn reconciles(&self, kind: &GroupKind) -> bool {
        kind.is(GROUP, "TemplateInstance")
    }

    fn is_defined_by(&self, kind: &GroupKind) -> bool {
        kind.is(GROUP, "Template")
    }

    fn definition_of(&self, instance: &Object) -> ObjectId {
        let reference = &instance.spec()["templateRef"];
        GroupKind::new(GROUP, "Template").named(text(&reference["namespace"]), text(&reference["name"]))
    }

    fn instance_kind<'a>(&self, _: &'a Object) -> &'a str {
        "TemplateInstance"
    }

    fn template_field(&self, template: &Object) -> FieldPath {
        if template.spec()["helm"].is_nil() {
            path!["spec", "gotemplate"]
        } else {
            path!["spec", "helm", "valuesTemplate"]
        }
    }

    fn chart_of<'a>(&self, definition: &'a Object) -> Option<&'a str> {
        definition.spec()["helm"]["chart"]["repository"]["name"].as_str()
    }

    fn template_name(&self) -> &'static str {
        TEMPLATE_NAME
    }

    fn functions(&self) -> &'static Arc<Functions> {
        functions()
    }

    fn validate(&self, template: &Definition, environment: &Environment) -> Vec<Diagnostic> {
        validation::validate(template, environment)
    }

    fn reconcile(&self, reconciliation: &mut Reconciliation, cluster: &mut Reader) -> Result<(), Failure> {
        let id = self.definition_of(&reconciliation.instance);
        let query = Query::get(API_VERSION, "Template", &id.namespace.to_str(), &id.name.to_str());
        let template = cluster.get(query, None).ok_or_else(|| Failure::TemplateNotFound(id.into()))?;
        let definition = reconciliation.environment.definitions.get(&template, &Self);
        reconciliation.definition = Some(Arc::clone(&definition));

        namespaces::check(&template, reconciliation, cluster)?;
        parameters::resolve(&template, reconciliation, cluster)?;
        render::render(&definition, reconciliation)?;
        self.dry_run(reconciliation)?;
        match reconciliation.objects.len() {
            count if count > MAX_OBJECTS && reconciliation.failures.is_empty() => {
                Err(Failure::TooManyObjects { count, most: MAX_OBJECTS })
            }
            _ => Ok(()),
        }
    }

    fn stamp(&self, instance: &Object, object: &Value) -> Value {
        ownership::stamp(instance, object)
    }

    fn overwrite(&self, live: &Object, stamped: &Value) -> Value {
        ownership::apply(live, stamped)
    }

    /// The server moves `stringData` into `data`, where the operator does not own it.
    fn leaves_behind(&self, written: &Object, field: &FieldPath) -> bool {
        let [Step::Key(top), Step::Key(key)] = &field[..] else { return false };
        written.is("", "Secret") && *top == "data" && written.value()["stringData"].get(key).is_some()
    }

    fn managed_fields<'a>(&self, object: &'a Object) -> Option<&'a Value> {
        ownership::managed_by_operator(object)
    }

    fn exempt_from_drift<'a>(&self, template: &'a Object) -> &'a [Value] {
        if sync_mode(template) == "off" { &[] } else { template.spec()["sync"]["ignoreFields"].items() }
    }

    fn owner_of(&self, object: &Object) -> Option<ObjectId> {
        ownership::owner_of(object)
    }

    fn label(&self) -> &'static str {
        INSTANCE_LABEL
    }

    fn tracked_kinds(&self, instance: &Object) -> Vec<(String, String)> {
        let tracked = instance.value()["status"]["trackedGVKs"].items().iter();
        let split = tracked.filter_map(|name| text(name).trim_start_matches('/').rsplit_once('/'));
        split.map(|(api_version, kind)| (api_version.into(), kind.into())).collect()
    }

    fn disposal(&self, object: &Object, release: &Release) -> Disposal {
        ownership::disposal(object, release)
    }

    fn teardown(&self, object: &Object, release: &Release) -> Disposal {
        ownership::disposal(object, release)
    }

    fn freezes(&self, template: Option<&Object>, release: &Release) -> bool {
        release.off_freezes && template.is_none_or(|template| sync_mode(template) == "off")
    }

    fn is_frozen(&self, instance: &Object) -> bool {
        !instance.value()["status"]["firstAppliedAt"].is_nil()
    }

    fn has_failed(&self, instance: &Object) -> bool {
        instance.value()["status"]["phase"].as_str() == Some("Failed")
    }

    fn message(&self, failure: &Failure) -> String {
        failure.to_string()
    }

    fn status(&self, instance: &Instance, cluster: &View) -> Status {
        status::of(instance, cluster)
    }
}

impl TemplateOperator {
    /// The operator tries every object before it writes any.
    fn dry_run(&self, reconciliation: &mut Reconciliation) -> Result<(), Failure> {
        let objects = Arc::clone(&reconciliation.objects);
        let admit = |(position, object): (usize, &Arc<Object>)| {
            // The marks are the same on every object, so trying them on the first is enough.
            let stamped =
                (position == 0).then(|| object.with_value(self.stamp(&reconciliation.instance, object.value())));
            admission::admit(stamped.as_ref().unwrap_or(object), Write::Apply, &reconciliation.environment.schemas)
        };
        let verdicts: Vec<_> = objects.par_iter().enumerate().with_min_len(OBJECTS_PER_TASK).map(admit).collect();
        for (object, verdict) in objects.iter().zip(verdicts) {
            ownership::check_policy(object, reconciliation.environment.options.release)?;
            reconciliation.note_verdict(object, verdict);
        }
        Ok(())
    }
}
