//! The texts that must not appear in any message.

use std::collections::BTreeSet;

use super::{Outcome, Reconciliation};
use crate::cluster::{GroupKind, Object, secrets};
use crate::gotemplate::Trace;
use crate::value::{Str, Value};

/// A shorter value of a Secret that no instance reads is more likely a common word than a credential.
const SHORTEST_UNREAD: usize = 6;

impl Outcome {
    /// Values read from Secrets, what functions made of them, and the data of every Secret in sight.
    ///
    /// Data is masked by its origin. These are for text that has none: messages and excerpts of files.
    pub fn secret_texts(&self) -> BTreeSet<Str> {
        let kind = GroupKind::new("", "Secret");
        let rendered =
            self.instances().iter().flat_map(|instance| instance.reconciliation.objects_of(|held| *held == kind));
        let written = self.installed().iter().chain(rendered);
        let stored = self.inputs().snapshot.list(&kind).chain(written.filter(|object| object.id().kind == kind));
        let mut texts: BTreeSet<_> = stored.flat_map(|secret| data_of(secret)).collect();
        // Secrets often hold the name of what they are for, and a message that hid it would say nothing.
        if !texts.is_empty() {
            for object in self.base().iter().chain(self.rendered().map(|(_, object)| object)) {
                texts.remove(&object.id().name);
            }
        }
        for instance in self.instances() {
            collect_read(&instance.reconciliation, &mut texts);
        }
        texts.retain(|text| !text.trim_ascii().is_empty() && *text != secrets::PLACEHOLDER);
        texts
    }
}

fn data_of(secret: &Object) -> impl Iterator<Item = Str> {
    let strings = |field| secret.value()[field].entries().iter().filter_map(|(_, value)| value.as_string());
    let plain = strings("data").map(|value| secrets::decoded(value).unwrap_or_else(|| value.clone()));
    plain.chain(strings("stringData").cloned()).filter(|value| value.len() >= SHORTEST_UNREAD)
}

fn collect_read(reconciliation: &Reconciliation, texts: &mut BTreeSet<Str>) {
    for parameter in &reconciliation.parameters {
        collect_marked(&parameter.value, texts);
    }
    for failure in &reconciliation.failures {
        if let super::Failure::Parameter { fault: super::ParameterFault::WrongType { got, .. }, .. } = failure {
            collect_marked(got, texts);
        }
    }
    if let Some(rendering) = reconciliation.rendering.as_ref().filter(|rendering| rendering.dot().origin().is_secret())
    {
        collect_derived(rendering.trace(), texts);
        for (_, trace) in reconciliation.chart.iter().flat_map(|chart| chart.traces()) {
            collect_derived(trace, texts);
        }
    }
}

fn collect_marked(value: &Value, texts: &mut BTreeSet<Str>) {
    if value.origin().is_secret() {
        value.walk(&mut |_, node| texts.extend(node.as_string().filter(|text| text.origin().is_secret()).cloned()));
    }
}

/// A result that only wraps its secret arguments in other text, as a `printf` message does, is left readable.
fn collect_derived(trace: &Trace, texts: &mut BTreeSet<Str>) {
    for call in &trace.calls {
        let mut given = BTreeSet::new();
        call.arguments.iter().for_each(|argument| collect_marked(argument, &mut given));
        let wraps = |result: &Str| given.iter().all(|secret| memchr::memmem::find(result, secret).is_some());
        if let Some(result) = call.result.as_ref().filter(|result| !result.as_string().is_some_and(wraps)) {
            collect_marked(result, texts);
        }
    }
}
