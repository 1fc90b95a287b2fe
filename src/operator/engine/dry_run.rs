//! Asking the API server about every object of an instance. After a refusal, no more of them are written.

use std::sync::Arc;

use rayon::prelude::*;

use super::policies::PolicyCheck;
use super::write::Sender;
use super::{Reader, View};
use crate::cluster::admission::Verdict;
use crate::cluster::{Object, Request};
use crate::operator::{Failure, Reconciliation, Remark};

/// The objects of one instance are shared out among threads, in runs of at least this many.
pub(in crate::operator) const OBJECTS_PER_TASK: usize = 32;

pub(super) fn try_writes(
    reconciliation: &mut Reconciliation,
    reader: &mut Reader,
    cluster: &View,
) -> Result<(), Failure> {
    cluster.environment.revocations.check_writes(reconciliation)?;
    let objects = Arc::clone(&reconciliation.objects);
    let policies = PolicyCheck::new(reconciliation, cluster);
    let judge = |(position, object): (_, &Arc<Object>)| {
        policies.judge(object, judge(object, position == 0, reconciliation, cluster))
    };
    let verdicts: Vec<_> = objects.par_iter().enumerate().with_min_len(OBJECTS_PER_TASK).map(judge).collect();
    for query in policies.into_queries() {
        reader.ask(query);
    }
    if reconciliation.controller.profile().writes_one_by_one {
        reconciliation.written_before_failing = verdicts.iter().take_while(|verdict| !verdict.is_refused()).count();
    }
    for (object, verdict) in objects.iter().zip(verdicts) {
        if verdict.is_refused() {
            reconciliation.failures.extend(Failure::refusals(object, &verdict));
        }
        let tolerated = verdict.problems.into_iter().filter(|problem| !problem.is_refused());
        let remarks = tolerated.map(|problem| Remark::Admission { object: Arc::clone(object), problem });
        reconciliation.remarks.extend(remarks);
    }
    Ok(())
}

fn judge(object: &Arc<Object>, is_first: bool, reconciliation: &Reconciliation, cluster: &View) -> Verdict {
    let (server, sender) = (&cluster.environment.server, Sender::of(reconciliation));
    let as_new = |object: &Object| server.judge(Request::create(object, sender.method()));
    // Sending an object again as it is changes no field, so it is judged without the cost of a merge.
    let existing =
        if cluster.prior.has_sent(sender.instance.id(), object) { None } else { cluster.existing(sender, object) };
    let Some(existing) = existing else {
        // The marks are the same on every object, so trying them on the first is enough.
        return if is_first { as_new(&sender.stamped(object, None)) } else { as_new(object) };
    };
    let sent = sender.stamped(object, Some(&existing.object));
    let verdict = server.judge(existing.request(&sent, sender.method()));
    if !verdict.is_refused() {
        return verdict;
    }
    // A snapshot written by hand may hold a mere stub, from which any whole object would differ in immutable fields.
    let is_stub = as_new(&existing.object.with_value(server.comparable(&existing.object))).is_refused();
    let is_skipped = || {
        let update = cluster.update(reconciliation, object, &existing);
        update.is_skipped || update.is_exempt
    };
    if is_stub || cluster.prior.assumes_updates_pass || is_skipped() { as_new(&sent) } else { verdict }
}
