//! The steps of one reconciliation, and when an earlier one still holds.

use std::sync::Arc;

use super::{Reader, View, dry_run};
use crate::cluster::{Object, ObjectId};
use crate::operator::{Controller, Definition, Failure, Query, Reconciliation, Remark, twin_of};

impl Reconciliation {
    pub(super) fn run(instance: Arc<Object>, controller: &'static dyn Controller, cluster: &View) -> Self {
        let mut reconciliation = Self::new(instance, controller, &cluster.environment);
        let mut reader = Reader::new(cluster, cluster.environment.revocations.of_reader(&reconciliation));
        if let Err(failure) = reconciliation.take_steps(&mut reader, cluster) {
            reconciliation.failures.push(failure);
        }
        reconciliation.reads = reader.into_reads();
        let runs = reconciliation.objects.chunk_by(|a, b| a.id().kind == b.id().kind);
        reconciliation.kinds = runs.map(|run| run[0].id().kind.clone()).collect();
        reconciliation
    }

    /// One that renders nothing. It keeps the parameters that the instance resolved last.
    pub(super) fn idle(instance: Arc<Object>, controller: &'static dyn Controller, cluster: &View) -> Self {
        let mut reconciliation = Self::new(instance, controller, &cluster.environment);
        let mut reader = Reader::new(cluster, None);
        reconciliation.find_definition(&mut reader, cluster);
        reconciliation.reads = reader.into_reads();
        if let Some(before) = cluster.prior.instance(reconciliation.instance.id()) {
            reconciliation.parameters = before.parameters.clone();
        }
        reconciliation
    }

    fn take_steps(&mut self, reader: &mut Reader, cluster: &View) -> Result<(), Failure> {
        let Some(definition) = self.find_definition(reader, cluster) else {
            return Err(Failure::TemplateNotFound(self.definition_id().into()));
        };
        cluster.environment.revocations.check_impersonation(self)?;
        self.controller.render(&definition, self, reader)?;
        dry_run::try_writes(self, reader, cluster)?;
        let count = self.objects.len();
        match self.controller.profile().max_objects {
            Some(most) if count > most && self.failures.is_empty() => Err(Failure::TooManyObjects { count, most }),
            _ => Ok(()),
        }
    }

    /// Sets `definition`, and returns it.
    fn find_definition(&mut self, reader: &mut Reader, cluster: &View) -> Option<Arc<Definition>> {
        let id = self.definition_id();
        let profile = self.controller.profile();
        let mut get = |id: &ObjectId| reader.get(Query::of(id, &profile.api_version(&id.kind)));
        let object = if id == *self.instance.id() {
            Arc::clone(&self.instance)
        } else if let Some(stored) = get(&id).or_else(|| get(&twin_of(&id)?)) {
            stored
        } else {
            let before = cluster.prior.instance(self.instance.id())?.definition.as_ref();
            let held = Arc::clone(
                before.filter(|definition| *definition.id() == id || twin_of(definition.id()).as_ref() == Some(&id))?,
            );
            self.remarks.push(Remark::DefinitionHeld);
            held
        };
        self.definition = Some(cluster.environment.definitions.get(&object, self.controller));
        self.definition.clone()
    }

    /// Whether reconciling `instance` against `cluster` would give this again.
    pub(super) fn is_current(&self, instance: &Object, cluster: &View) -> bool {
        let (before, now) = (self.instance.value(), instance.value());
        Arc::ptr_eq(&self.environment, &cluster.environment)
            && (before == now && before.origin() == now.origin())
            && self.reads.iter().all(|read| cluster.still_answers(read))
    }
}
