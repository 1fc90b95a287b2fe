//! Cutting a snapshot down: a few objects of each listed kind that differ in what the templates mention.

use std::collections::BTreeMap;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::cluster::{TestCluster, synthetic};
use super::runner::ProbeRunner;
use crate::cluster::{GroupKind, Object};
use crate::operator::controller_of;
use crate::value::Value;

const MAX_OF_A_KIND: usize = 3;

/// The clusters to start from. Each holds one object of every listed kind, related to each other where they can be.
pub fn clusters(runner: &ProbeRunner) -> Vec<TestCluster> {
    let vocabulary = vocabulary(runner);
    let in_time = listed(runner).into_values().take_while(|_| !runner.actual.is_cancelled());
    let kinds: Vec<_> = in_time.map(|objects| candidates(&objects, &vocabulary)).collect();
    let targets = kinds.iter().flat_map(|candidates| most_varied(candidates));
    let clusters: Vec<_> = targets.map(|target| cluster_around(target, &kinds, runner)).collect();
    if clusters.is_empty() { vec![runner.fixtures.clone()] } else { clusters }
}

/// What each LIST found, in the version that it asks for.
fn listed<'a>(runner: &ProbeRunner<'a>) -> BTreeMap<&'a GroupKind, Vec<&'a Object>> {
    // A Namespace that is never deleted, or that the extension itself lives in, would hide what happens to the others.
    let fixed =
        runner.actual.roots().filter(|root| runner.installs(root.id()) || runner.fixtures.get(root.id()).is_some());
    let homes = fixed.map(|root| root.reconciliation.instance.namespace());
    let homes: FxHashSet<_> = homes.chain([synthetic::PERMANENT_NAMESPACE]).collect();
    let is_typical = |object: &Object| {
        let is_home = object.is("", "Namespace") && homes.contains(object.name());
        runner.is_external(object.id()) && !object.is_terminating() && !is_home
    };
    let (mut asked, mut kinds) = (FxHashSet::default(), BTreeMap::<_, Vec<_>>::new());
    for read in runner.actual_reads().filter(|read| read.query.name.is_none() && asked.insert(&read.query)) {
        let found = read.found.objects.iter().map(AsRef::as_ref);
        kinds.entry(&read.query.kind).or_default().extend(found.filter(|object| is_typical(object)));
    }
    kinds
}

/// The words of the definitions and instances. Only a key or a value among them can make a template act differently.
fn vocabulary<'a>(runner: &'a ProbeRunner) -> FxHashSet<&'a [u8]> {
    let is_separator = |byte: &u8| !byte.is_ascii_alphanumeric() && !b"_-./".contains(byte);
    let mut words = FxHashSet::default();
    for object in
        runner.probed_input().iter().chain(runner.fixtures.objects()).filter(|object| controller_of(object).is_some())
    {
        object.spec().walk(&mut |_, value| {
            for word in value.as_string().into_iter().flat_map(|text| text.split(is_separator)) {
                words.extend(word.split(|&byte| byte == b'.').chain([word]));
            }
        });
    }
    words
}

/// A key that the templates mention, with its value if they mention that too.
type Feature<'a> = (&'a [u8], &'a [u8]);

struct Candidate<'a> {
    object: &'a Object,
    features: Vec<Feature<'a>>,
}

/// Those with the most traits come first.
fn candidates<'a>(objects: &[&'a Object], vocabulary: &FxHashSet<&[u8]>) -> Vec<Candidate<'a>> {
    let candidate = |&object: &&'a Object| {
        let mut features = Vec::new();
        collect_features(object.value(), vocabulary, &mut features);
        Candidate { object, features }
    };
    let mut candidates: Vec<_> = objects.par_iter().map(candidate).collect();
    candidates.sort_by_key(|candidate| std::cmp::Reverse(candidate.features.len()));
    candidates
}

fn collect_features<'a>(value: &'a Value, vocabulary: &FxHashSet<&[u8]>, features: &mut Vec<Feature<'a>>) {
    for (key, entry) in value.entries().iter().filter(|(key, _)| vocabulary.contains(key.as_bytes())) {
        features.push((key, b""));
        let text = entry.as_string().filter(|text| *key != "name" && vocabulary.contains(text.as_bytes()));
        features.extend(text.map(|text| (key.as_bytes(), text.as_bytes())));
        collect_features(entry.items().first().unwrap_or(entry), vocabulary, features);
    }
}

/// The first candidate, and the next few that have a trait which those before them lack.
fn most_varied<'a>(candidates: &[Candidate<'a>]) -> Vec<&'a Object> {
    let mut seen = FxHashSet::default();
    let varied = candidates.iter().enumerate().filter(|(position, candidate)| {
        let known = seen.len();
        seen.extend(candidate.features.iter().copied());
        *position == 0 || seen.len() > known
    });
    varied.map(|(_, candidate)| candidate.object).take(MAX_OF_A_KIND).collect()
}

fn cluster_around(target: &Object, kinds: &[Vec<Candidate>], runner: &ProbeRunner) -> TestCluster {
    let mut members = vec![target];
    let mut absent: Vec<_> = kinds.iter().filter(|kind| !kind.is_empty()).collect();
    loop {
        absent.retain(|kind| members.iter().all(|chosen| chosen.id().kind != kind[0].object.id().kind));
        let mut objects = absent.iter().copied().flatten().map(|candidate| candidate.object);
        let first = objects.clone().next();
        match objects.find(|object| members.iter().any(|chosen| are_related(chosen, object))).or(first) {
            Some(next) => members.push(next),
            None => break,
        }
    }
    members.into_iter().fold(runner.fixtures.clone(), |cluster, object| cluster.with(&synthetic::as_served(object)))
}

fn are_related(one: &Object, other: &Object) -> bool {
    refers_to(one, other) || refers_to(other, one)
}

/// By living in it, or by its name in a label or at the top of `spec`.
fn refers_to(object: &Object, target: &Object) -> bool {
    let name = &target.id().name;
    let mut mentions = object.labels().entries().iter().chain(object.spec().entries());
    (target.is("", "Namespace") && object.id().namespace == *name)
        || mentions.any(|(_, value)| value.as_string() == Some(name))
}
