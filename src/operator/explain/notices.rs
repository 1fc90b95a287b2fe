//! What a run must say even when nothing failed, so that an empty result never looks like a pass.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::cluster::{GroupKind, Object, mto};
use crate::operator::{
    Activity, Definition, Instance, Outcome, Read, Remark, UnresolvedName, controller_of, is_instance,
};
use crate::path;
use crate::source::{Diagnostic, Severity};
use crate::text::{nearest, some_of};
use crate::value::Str;

impl Outcome {
    /// Warnings and notes for standard error, whatever the command.
    pub fn notices(&self) -> Vec<Diagnostic> {
        self.notices_after(None)
    }

    /// For the new side of a plan. A Template that only `base` rendered is not named, as the plan has its objects.
    pub fn notices_after(&self, base: Option<&Self>) -> Vec<Diagnostic> {
        let unrendered = self.unrendered_definitions(base.as_slice());
        self.notices_with(self.empty_lists().chain(unrendered).chain(self.empty_renders(&[])))
    }

    /// For a run whose empty lists were filled with made-up objects in `samples`. What rendered there is not named.
    pub fn notices_beside(&self, samples: &[&Self]) -> Vec<Diagnostic> {
        self.notices_with(self.unrendered_definitions(samples).into_iter().chain(self.empty_renders(samples)))
    }

    fn notices_with(&self, on_what_is_empty: impl Iterator<Item = Diagnostic>) -> Vec<Diagnostic> {
        let mut notices = self.warnings.clone();
        notices.extend(self.other_versions());
        notices.extend(self.unseen_namespaces());
        notices.extend(self.without_targets());
        notices.extend(self.unpinned_charts());
        notices.extend(on_what_is_empty);
        notices.extend(self.being_deleted());
        notices.iter_mut().for_each(|notice| notice.is_brief = true);
        notices
    }

    /// The kinds that a parameter reads, and of which the cluster has no object.
    pub fn absent_kinds(&self) -> BTreeSet<&GroupKind> {
        self.parameter_reads().map(|(_, read)| &read.query.kind).filter(|kind| self.of_kind(kind).is_empty()).collect()
    }

    /// A warning for each output that does not resolve, once for all the instances of a Template.
    pub fn unresolved_outputs(&self) -> Vec<Diagnostic> {
        let mut by_output = BTreeMap::new();
        for instance in self.instances() {
            let has_outputs = |definition: &&Arc<Definition>| definition.spec.has_outputs;
            let Some(definition) = instance.reconciliation.definition.as_ref().filter(has_outputs) else { continue };
            for problem in self.status(instance).unresolved_outputs.iter().filter(|problem| problem.is_certain) {
                let (.., instances) =
                    by_output.entry((definition.object.id(), &problem.at)).or_insert((definition, problem, Vec::new()));
                instances.push(instance.id().key());
            }
        }
        let warnings = by_output.into_values().map(|(definition, problem, instances)| {
            Diagnostic::warning(&problem.message)
                .at(&definition.object.span_of(&problem.at))
                .note(format!("in {}, which stays Ready with OutputsResolved=False", some_of(instances, 3)))
        });
        warnings.collect()
    }

    fn parameter_reads(&self) -> impl Iterator<Item = (&Instance, &Read)> {
        let reads = self
            .instances()
            .iter()
            .flat_map(|instance| instance.reconciliation.reads.iter().map(move |read| (instance, read)));
        reads.filter(|(_, read)| read.at.is_some())
    }

    fn empty_lists(&self) -> impl Iterator<Item = Diagnostic> {
        let mut by_kind = BTreeMap::new();
        for (instance, read) in self.parameter_reads().filter(|(_, read)| read.query.name.is_none()) {
            let (.., wanted) = by_kind.entry(&read.query.kind).or_insert_with(|| (instance, read, read.query.clone()));
            // One command must fetch what every instance lists.
            if wanted.namespace != read.query.namespace {
                wanted.namespace = Str::EMPTY;
            }
        }
        by_kind.into_iter().filter(|(kind, _)| self.of_kind(kind).is_empty()).map(|(kind, (instance, read, wanted))| {
            let message = format!("{} lists every {}, and the snapshot has none", instance.id().key(), kind.kind);
            let notice = Diagnostic::warning(message).at(&instance.span_of(&read.at.clone().unwrap_or_default()));
            let is_simulable = *kind == GroupKind::namespace() && self.base().kinds().any(|kind| kind.kind == "Tenant");
            match self.lookalike(kind) {
                Some(other) if other.group == kind.group => notice.suggest(Some(&other.kind)),
                Some(other) if other.group.is_empty() => notice.help(format!(
                    "it has objects of kind `{}` in the core group, whose apiVersion is `v1`",
                    other.kind
                )),
                Some(other) => {
                    notice.help(format!("it has objects of kind `{}` in the group `{}`", other.kind, other.group))
                }
                None if is_simulable && !self.inputs().options.simulate_mto => {
                    notice.help("`--simulate-mto` derives the Namespaces from the Tenants")
                }
                None => {
                    notice.help(format!("save `{}` to a file, and pass it with `-s`", wanted.kubectl(self.kinds())))
                }
            }
        })
    }

    /// A kind in the snapshot that is probably the one that was meant.
    fn lookalike(&self, kind: &GroupKind) -> Option<&GroupKind> {
        let wanted = kind.kind.to_str();
        let mut others = self.base().kinds().filter(|other| *other != kind);
        others.find(|other| other.kind == kind.kind || nearest(&wanted, [other.kind.to_str()]).is_some())
    }

    fn other_versions(&self) -> impl Iterator<Item = Diagnostic> {
        let mut by_version = BTreeMap::new();
        for (_, read) in self.parameter_reads().filter(|(_, read)| !read.found.converted.is_empty()) {
            by_version.entry((&read.query.kind, &read.query.api_version)).or_insert(&read.found.converted);
        }
        by_version.into_iter().filter_map(|((_, wanted), objects)| {
            objects.iter().find_map(|object| conversion_warning(object, &wanted.to_str()))
        })
    }

    fn unseen_namespaces(&self) -> Option<Diagnostic> {
        let is_unseen = |instance: &&Instance| {
            instance.reconciliation.remarks.iter().any(|remark| matches!(remark, Remark::NamespaceUnseen))
        };
        let namespaces: BTreeSet<_> =
            self.instances().iter().filter(is_unseen).map(|instance| &instance.id().namespace).collect();
        let first = self.instances().iter().find(is_unseen)?;
        let message = format!(
            "a `targetNamespaces` selector is taken to match {}, which the snapshot lacks",
            some_of(namespaces, 3)
        );
        let notice = Diagnostic::new(Severity::Note, message).at(&first.span_of(&path!["metadata"]));
        Some(notice.help("save `kubectl get namespaces -o yaml` to a file, and pass it with `-s`"))
    }

    fn remarks(&self) -> impl Iterator<Item = (&Instance, &Remark)> {
        self.instances().iter().flat_map(|it| it.reconciliation.remarks.iter().map(move |remark| (it, remark)))
    }

    /// Where the snapshot has no Namespace at all, [`Self::empty_lists`] says so.
    fn without_targets(&self) -> impl Iterator<Item = Diagnostic> {
        self.remarks().filter_map(|(instance, remark)| {
            let Remark::NoTargets { selector, at } = remark else { return None };
            let message = format!("{} renders nothing: no Namespace matches `{selector}`", instance.id());
            let has_namespaces = !self.of_kind(&GroupKind::namespace()).is_empty();
            has_namespaces.then(|| Diagnostic::warning(message).at(&instance.span_of(at)))
        })
    }

    fn unpinned_charts(&self) -> impl Iterator<Item = Diagnostic> {
        let mut seen = FxHashSet::default();
        self.remarks().filter_map(move |(instance, remark)| {
            let Remark::ChartNotPinned { taken } = remark else { return None };
            let definition = instance.reconciliation.definition.as_ref().filter(|it| seen.insert(it.object.id()))?;
            let message = format!(
                "{} pins no chart version, so {taken} is taken: the newest on disk that fits",
                definition.object.id()
            );
            let at = definition.object.span_of(&definition.spec.chart.as_ref()?.version_at);
            Some(Diagnostic::warning(message).at(&at).note("the operator takes the newest in the repository"))
        })
    }

    /// A warning for each `${NAME}` that stands for nothing.
    pub fn unresolved_names(&self) -> Vec<Diagnostic> {
        let warning = |UnresolvedName { name, span, nearest }: &UnresolvedName| {
            Diagnostic::warning(format!(
                "`{name}` is no parameter and no predefined name, so `${{{name}}}` is written as it is"
            ))
            .at(span)
            .suggest(nearest.as_ref())
            .help(format!("declare it under `parameters`; if the text is meant, write `$${{{name}}}`"))
        };
        self.definitions().iter().flat_map(|definition| &definition.spec.unresolved).map(warning).collect()
    }

    fn unrendered_definitions(&self, others: &[&Self]) -> Vec<Diagnostic> {
        let named = |instance: &Instance| instance.reconciliation.definition_id();
        // An installed instance that the server refuses is not among those that were reconciled.
        let installed = self
            .installed()
            .iter()
            .filter(|object| is_instance(&object.id().kind) && self.instance(object.id()).is_none());
        let installed = installed.filter_map(|instance| Some(controller_of(instance)?.definition_of(instance)));
        let reconciled = self.instances().iter().filter(|it| !it.is_split() || it.failure().is_some());
        let instantiated = LazyCell::new(|| reconciled.map(named).chain(installed).collect::<FxHashSet<_>>());
        let has_run = |instance: &&Instance| {
            instance.reconciliation.rendering.is_some()
                || instance.reconciliation.chart.is_some()
                || instance.is_applied() && !instance.is_split()
                || !instance.reconciliation.objects.is_empty()
                || instance.activity != Activity::Render
        };
        let everywhere = others.iter().flat_map(|other| other.instances()).chain(self.instances());
        let rendered: FxHashSet<_> = everywhere.filter(has_run).map(named).collect();
        let unrendered = self.definitions().into_iter().filter(|definition| !rendered.contains(definition.object.id()));
        let (failed, unused): (Vec<_>, Vec<_>) =
            unrendered.partition(|definition| instantiated.contains(definition.object.id()));
        [(unused, "there is no instance of it"), (failed, "its instances fail before that")]
            .into_iter()
            .filter_map(|(definitions, reason)| {
                let names = some_of(definitions.iter().map(|definition| definition.object.id()), 20);
                let notice = Diagnostic::new(Severity::Note, format!("{names} never rendered: {reason}"));
                Some(notice.at(&definitions.first()?.object.span_of(&path!["metadata", "name"])))
            })
            .collect()
    }

    fn being_deleted(&self) -> Option<Diagnostic> {
        let is_deleted = |instance: &&Instance| instance.activity == Activity::TearDown && instance.failure().is_none();
        let mut deleted = self.instances().iter().filter(is_deleted);
        let names = some_of(deleted.clone().map(|instance| instance.id().key()), 5);
        let notice = Diagnostic::new(Severity::Note, format!("being deleted, so nothing is rendered: {names}"));
        Some(notice.at(&deleted.next()?.span_of(&path!["metadata", "name"])))
    }

    /// An instance at the top that renders nothing would delete all that it rendered before.
    fn empty_renders(&self, others: &[&Self]) -> Option<Diagnostic> {
        let is_empty = |root: &&Instance| {
            let mut everywhere = others.iter().filter_map(|other| other.instance(root.id())).chain([*root]);
            root.is_applied() && !root.is_split() && everywhere.all(|it| it.reconciliation.objects.is_empty())
        };
        let first = self.roots().find(is_empty)?;
        let names = some_of(self.roots().filter(is_empty).map(|root| root.id().key()), 5);
        let notice =
            Diagnostic::warning(format!("{names} rendered no object")).at(&first.span_of(&path!["metadata", "name"]));
        let notice = notice
            .note("the template printed no document; on a cluster, that deletes all that the instance rendered before");
        Some(notice.help("check that the snapshot has what the template selects, such as an opt-in label"))
    }
}

fn conversion_warning(object: &Object, wanted: &str) -> Option<Diagnostic> {
    let (id, stored) = (object.id(), object.api_version());
    let Some(conversion) = mto::convert(object, wanted) else {
        let warning = Diagnostic::warning(format!("{id} is held as {stored}, but read as {wanted}"))
            .at(&object.span_of(&path!["apiVersion"]))
            .note("its fields are passed on unchanged, where the cluster may convert them");
        return Some(warning.help(format!("read it as {stored}, or export it as {wanted} if the cluster serves that")));
    };
    let first = conversion.dropped.first()?;
    let fields = some_of(conversion.dropped.iter().map(|field| field.undotted()), 5);
    let warning = Diagnostic::warning(format!("{id} is read as {wanted}, which has no counterpart of {fields}"));
    Some(warning.at(&object.span_of(first)).note("templates do not see these fields"))
}
