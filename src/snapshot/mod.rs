//! Capturing what an extension needs of a cluster, read-only, through the user's own kubectl.
//!
//! What children read is known only once their parent has rendered. So the capture settles the input, fetches what
//! was asked for, and repeats until nothing new is.

mod discovery;
mod fetch;
mod kubectl;
mod owners;
mod redact;
mod wanted;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub use kubectl::Kubectl;
pub use redact::{blanked_objects, without_noise, without_secrets};

use crate::cluster::{ObjectId, Store};
use crate::input::Loader;
use crate::limits::Limit;
use crate::operator::{Inputs, Outcome, settle};
use crate::source::{Diagnostic, Severity};
use crate::text::counted;
use crate::value::Value;
use fetch::{Fetch, Purpose};
use kubectl::concurrently;
use wanted::Wanted;

/// The first line of a snapshot file, by which fanout knows that it may replace it. It can never change.
pub const HEADER: &str = "# Written by fanout snapshot.";

/// The part of a cluster that an input needs.
pub struct Capture {
    /// The input, settled on what was captured.
    pub outcome: Outcome,
    /// The server's version, and its answers about what it serves.
    pub discovery: Vec<Value>,
    pub warnings: Vec<Diagnostic>,
    /// What goes unchecked because a read failed.
    pub gaps: Vec<&'static str>,
}

/// Fetches what `inputs` need. Their own snapshot plays no part.
pub fn capture(inputs: &Inputs, kubectl: &Kubectl) -> Result<Capture, Diagnostic> {
    let (discovery, unanswered) = discovery::fetch(kubectl);
    let inputs = &Inputs { discovery: Arc::new(discovery.iter().collect()), ..inputs.clone() };
    let mut progress = Progress {
        kubectl,
        inputs,
        done: BTreeSet::new(),
        seen: Store::default(),
        kept: BTreeSet::new(),
        unserved: BTreeSet::new(),
        failures: BTreeMap::from([(Purpose::Discovery, unanswered)]),
    };
    for _ in 0..inputs.options.limits.get(Limit::Rounds) {
        let outcome = settle(&Inputs { snapshot: progress.snapshot(), ..inputs.clone() });
        let seen = progress.seen.clone();
        if !progress.advance(Wanted::crds(&outcome, &seen))? && !progress.advance(Wanted::all(&outcome, &seen))? {
            progress.failures.retain(|_, failures| !failures.is_empty());
            let gaps = progress.failures.keys().filter_map(|purpose| purpose.loss()).collect();
            return Ok(Capture { outcome, discovery, warnings: progress.warnings(), gaps });
        }
    }
    let exceeded = inputs.options.limits.exceeded(Limit::Rounds);
    Err(Diagnostic::error(format!("the instances keep reading new objects: {exceeded}")).help(exceeded.help()))
}

/// The commands for what can be seen to be needed without asking the cluster.
pub fn preview(outcome: &Outcome, kubectl: &Kubectl) -> Vec<String> {
    let fetches = Wanted::all(outcome, &outcome.inputs().snapshot).fetches;
    let raw = discovery::FIRST_PATHS.map(|path| vec!["--raw".into(), path.into()]);
    let commands = fetches.iter().map(|fetch| fetch.arguments("yaml")).chain(raw);
    commands.map(|arguments| kubectl.command_line(&arguments)).collect()
}

/// As much of a cluster as has been fetched.
struct Progress<'a> {
    kubectl: &'a Kubectl,
    inputs: &'a Inputs,
    done: BTreeSet<Fetch>,
    seen: Store,
    kept: BTreeSet<ObjectId>,
    /// The resources that a parameter reads and the cluster lacks.
    unserved: BTreeSet<String>,
    /// Of the reads that a snapshot can do without.
    failures: BTreeMap<Purpose, Vec<Diagnostic>>,
}

impl Progress<'_> {
    fn snapshot(&self) -> Store {
        let objects: Vec<_> = self.kept.iter().filter_map(|id| self.seen.get(id)).cloned().collect();
        Loader::store(&objects, &[], &self.inputs.options.namespace)
    }

    /// Whether anything that is wanted was new.
    fn advance(&mut self, Wanted { mut fetches, kept, .. }: Wanted) -> Result<bool, Diagnostic> {
        fetches.retain(|fetch| self.done.insert(fetch.clone()));
        let answers = concurrently(&fetches, |fetch| self.kubectl.get(fetch, &self.inputs.options.limits));
        for (fetch, answer) in fetches.iter().zip(answers) {
            match answer {
                Ok(Some(objects)) => objects.into_iter().for_each(|object| self.seen.insert(object)),
                Ok(None) if fetch.purpose == Purpose::Parameter => drop(self.unserved.insert(fetch.resource.clone())),
                Ok(None) => {}
                Err(error) if fetch.purpose.loss().is_none() => return Err(error.note("nothing was written")),
                Err(error) => self.failures.entry(fetch.purpose).or_default().push(error),
            }
        }
        let known = self.kept.len();
        self.kept.extend(kept);
        Ok(!fetches.is_empty() || self.kept.len() > known)
    }

    /// One for each purpose, since an account that may not make one of its reads can rarely make the others.
    fn warnings(self) -> Vec<Diagnostic> {
        let mut warnings: Vec<_> =
            self.unserved.iter().map(|it| Diagnostic::warning(format!("the cluster does not serve {it}"))).collect();
        for (purpose, failures) in self.failures {
            let Some((first, others)) = failures.split_first() else { continue };
            let mut warning = first.clone();
            warning.severity = Severity::Warning;
            if !others.is_empty() {
                warning = warning.note(format!("{} failed too", counted(others.len(), "similar read")));
            }
            warnings.push(warning.note(format!("so {}", purpose.loss().unwrap_or_default())));
        }
        warnings
    }
}
