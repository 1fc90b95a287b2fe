//! What must be masked in text, which unlike data carries no origin.
//!
//! The work follows the origins: an instance costs something only if a secret reached it, and its messages are
//! searched only for its own secrets.

mod fragments;

use std::collections::BTreeSet;

use super::{Cause, Failure, Fault, Inputs, Instance, Outcome, ParameterFault, Reconciliation, Remark};
use crate::cluster::{GroupKind, Object, secrets};
use crate::gotemplate::Trace;
use crate::json;
use crate::source::{Diagnostic, Label};
use crate::value::{Str, Value};
use fragments::Fragments;

/// A shorter value of a Secret that no instance reads is more likely a common word than a credential.
const MIN_UNREAD_LENGTH: usize = 6;

/// Nobody types a longer one into another object. Helm's release records are the bulk of a cluster's Secrets.
const MAX_UNREAD_LENGTH: usize = 1024;

#[derive(Default)]
pub struct Secrets {
    /// Masked wherever they stand.
    pub values: BTreeSet<Str>,
    /// Masked in messages and excerpts only, since in data the same text may well be public.
    pub fragments: BTreeSet<Str>,
}

impl Secrets {
    /// Both sorts, for a report that is all messages.
    pub fn into_texts(self) -> impl Iterator<Item = Str> {
        self.values.into_iter().chain(self.fragments)
    }
}

impl Inputs {
    /// Those that are known before anything is reconciled.
    pub fn secrets(&self) -> Secrets {
        Secrets { fragments: self.secret_chart_values.iter().cloned().collect(), ..Secrets::default() }
    }
}

impl Outcome {
    /// Values read from Secrets, what functions made of them, the data of the Secrets in sight, and the pieces of
    /// these that this outcome's messages quote.
    pub fn secrets(&self) -> Secrets {
        let mut secrets = Secrets { values: self.secret_data(MAX_UNREAD_LENGTH), ..self.inputs().secrets() };
        self.remove_names(&mut secrets.fragments);
        for instance in self.instances() {
            let own = secrets_of(&instance.reconciliation);
            if !own.is_empty() {
                self.add_pieces(instance, &own, &mut secrets);
                secrets.values.extend(own);
            }
        }
        secrets
    }

    /// Whole values alone, however long. Stored goldens hold the digests of these, so the choice can never shrink.
    pub fn secret_texts(&self) -> BTreeSet<Str> {
        let mut texts = self.secret_data(usize::MAX);
        texts.extend(self.instances().iter().flat_map(|instance| secrets_of(&instance.reconciliation)));
        texts
    }

    fn secret_data(&self, max_stored_length: usize) -> BTreeSet<Str> {
        let kind = GroupKind::new("", "Secret");
        let rendered =
            self.instances().iter().flat_map(|instance| instance.reconciliation.objects_of(|held| *held == kind));
        let written = self.installed().iter().chain(rendered).filter(|object| object.id().kind == kind);
        let mut texts: BTreeSet<_> = written.flat_map(|secret| data_of(secret, usize::MAX)).collect();
        texts.extend(self.inputs().snapshot.list(&kind).flat_map(|secret| data_of(secret, max_stored_length)));
        self.remove_names(&mut texts);
        texts.retain(is_worth_hiding);
        texts
    }

    /// Secrets often hold the name of what they are for, and a message that hid it would say nothing.
    fn remove_names(&self, texts: &mut BTreeSet<Str>) {
        if !texts.is_empty() {
            for object in self.base().iter().chain(self.rendered().map(|(_, object)| object)) {
                texts.remove(&object.id().name);
            }
        }
    }

    /// Adds the pieces into which a parser has cut an instance's `own` secrets.
    fn add_pieces(&self, instance: &Instance, own: &BTreeSet<Str>, secrets: &mut Secrets) {
        let reconciliation = &instance.reconciliation;
        let mut quoting = self.messages_of(instance);
        let mut numbers = Vec::new();
        for object in reconciliation.objects.iter() {
            if object.value()["kind"].origin().is_secret() {
                quoting.push(self.kinds().plural(&object.id().kind).to_string());
            }
            object.value().walk(&mut |_, node| {
                let keys = node.entries().iter().map(|(key, _)| key);
                let marked = keys.chain(node.as_string()).filter(|text| text.origin().is_secret());
                quoting.extend(marked.filter(|text| !own.contains(*text)).map(Str::to_string));
                if matches!(node, Value::Int64(_) | Value::Float(_)) {
                    numbers.push(json::to_string(node));
                }
            });
        }
        if quoting.is_empty() && numbers.is_empty() {
            return;
        }
        let program = reconciliation.definition.as_ref().and_then(|definition| definition.program.as_ref());
        let pieces = Fragments::new(own, program.map_or("", |program| program.source.text()));
        secrets.fragments.extend(pieces.quoted_in(&quoting));
        // Only a string has an origin.
        secrets.values.extend(numbers.into_iter().filter(|number| pieces.holds_number(number)).map(Str::from));
    }

    /// All that is said of an instance which may quote its data.
    fn messages_of(&self, instance: &Instance) -> Vec<String> {
        let reconciliation = &instance.reconciliation;
        let mut messages = Vec::new();
        for failure in instance.failures() {
            let diagnostic = self.explain(&Cause { first: Fault { instance, failure }, instances: vec![instance] });
            messages.push(reconciliation.controller.message(failure));
            messages.extend(texts_of(&diagnostic));
        }
        for remark in &reconciliation.remarks {
            if let Remark::Admission { problem, .. } = remark {
                messages.extend([problem.message.clone(), problem.help.to_string()]);
            }
        }
        if reconciliation.definition.as_ref().is_some_and(|definition| definition.spec.has_outputs) {
            messages.extend(self.status(instance).unresolved_outputs.iter().map(|problem| problem.message.clone()));
        }
        messages
    }
}

/// Its words, and the lines of rendered text that it shows.
fn texts_of(diagnostic: &Diagnostic) -> Vec<String> {
    let mut texts = vec![diagnostic.message.clone()];
    texts.extend(diagnostic.notes.iter().cloned().chain(diagnostic.help.iter().map(ToString::to_string)));
    for Label { span, text } in diagnostic.primary.iter().chain(&diagnostic.related) {
        texts.push(text.clone());
        if !span.source().is_file() {
            let lines = [span.line() - 1, span.line()].map(|number| span.source().line(number));
            texts.extend(lines.iter().flatten().map(|line| line.text().to_owned()));
        }
    }
    texts
}

fn is_worth_hiding(text: &Str) -> bool {
    !text.trim_ascii().is_empty() && *text != secrets::PLACEHOLDER
}

fn data_of(secret: &Object, max_length: usize) -> impl Iterator<Item = Str> {
    let strings = move |field| {
        let values = secret.value()[field].entries().iter().filter_map(|(_, value)| value.as_string());
        values.filter(move |value| value.len() <= max_length)
    };
    let plain = strings("data").map(|value| secrets::decoded(value).unwrap_or_else(|| value.clone()));
    plain.chain(strings("stringData").cloned()).filter(|value| value.len() >= MIN_UNREAD_LENGTH)
}

/// What it read from Secrets, and what its functions made of that.
fn secrets_of(reconciliation: &Reconciliation) -> BTreeSet<Str> {
    let mut texts = BTreeSet::new();
    for parameter in &reconciliation.parameters {
        collect_marked(&parameter.value, &mut texts);
    }
    for failure in &reconciliation.failures {
        if let Failure::Parameter { fault: ParameterFault::WrongType { got, .. }, .. } = failure {
            collect_marked(got, &mut texts);
        }
    }
    if let Some(rendering) = reconciliation.rendering.as_ref().filter(|rendering| rendering.dot().origin().is_secret())
    {
        collect_derived(rendering.trace(), &mut texts);
        for (_, trace) in reconciliation.chart.iter().flat_map(|chart| chart.traces()) {
            collect_derived(trace, &mut texts);
        }
    }
    texts.retain(is_worth_hiding);
    texts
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
