//! The fan-out as a tree: each instance with its changes and its children.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::Report;
use super::lines::{self, Line, Sign};
use super::sections::{Tally, Topic};
use crate::cluster::ObjectId;
use crate::diff::{Action, Change};
use crate::operator::{Instance, Phase, is_instance};
use crate::text::counted;

/// Branches start out unfolded where they have at most this many siblings that change.
const MAX_UNFOLDED: usize = 5;

/// Siblings past this many are folded away together.
const MAX_LISTED: usize = 15;

/// The tree is flat, so that a template needs no recursion to draw it.
#[derive(Serialize)]
#[serde(tag = "shape", rename_all = "lowercase")]
pub(super) enum Row {
    Leaf { label: String, tallies: Vec<Tally> },
    Open { label: String, tallies: Vec<Tally>, lines: Vec<Line>, is_unfolded: bool },
    Close,
}

/// An instance, or an object that changes.
#[derive(Default)]
struct Node {
    label: String,
    /// What happens to the node itself.
    own: Vec<Topic>,
    lines: Vec<Line>,
    children: Vec<Node>,
    /// What happens to all that is below it.
    below: BTreeMap<Topic, usize>,
}

struct Builder<'a> {
    report: &'a Report<'a>,
    by_instance: FxHashMap<&'a ObjectId, Vec<&'a Change>>,
    phases: FxHashMap<&'a ObjectId, (Phase, &'a str)>,
    drawn: FxHashSet<&'a ObjectId>,
}

impl Report<'_> {
    pub(super) fn tree(&self) -> Vec<Row> {
        let (changes, transitions) = (&self.plan.changes, self.plan.transitions.iter());
        let phases = transitions.map(|it| (&it.instance, (it.to, it.message.as_str()))).collect();
        let mut builder =
            Builder { report: self, by_instance: FxHashMap::default(), phases, drawn: FxHashSet::default() };
        for (instance, change) in changes.iter().filter_map(|change| Some((change.instance_id()?, change))) {
            builder.by_instance.entry(instance).or_default().push(change);
        }

        // An instance that is gone is a root too. One that a parent deletes or releases is drawn there, so it waits.
        let changed: FxHashSet<_> = changes.iter().map(|change| change.object.id()).collect();
        let holders = changes.iter().filter_map(Change::instance_id);
        let departed = holders.filter(|id| self.sides.new.instance(id).is_none());
        let mut roots: Vec<_> = self.sides.new.roots().map(Instance::id).chain(departed).collect();
        roots.sort_by_cached_key(|id| changed.contains(id));
        let mut rows = Vec::new();
        flatten(roots.into_iter().filter_map(|id| builder.node(id, None)).collect(), &mut rows);
        rows
    }
}

impl<'a> Builder<'a> {
    /// `None` for an instance that is in the tree already.
    fn node(&mut self, id: &'a ObjectId, change: Option<&'a Change>) -> Option<Node> {
        if is_instance(&id.kind) && !self.drawn.insert(id) {
            return None;
        }
        let mut node = Node { label: self.report.identity(id), ..Node::default() };
        if let Some((phase, message)) = self.phases.get(id) {
            node.own.push(if *phase == Phase::Failed { Topic::Failure } else { Topic::Recovery });
            node.lines.extend(self.report.mask.text(message).lines().map(|line| Line::new(Sign::Refused, line)));
        }
        if let Some(change) = change {
            node.own.push(change.action.into());
            node.lines.extend(self.lines_of(change));
        }
        node.lines = self.report.shortened(node.lines);

        let new = self.report.sides.new;
        let changes = self.by_instance.remove(id).unwrap_or_default();
        let changed = changes.into_iter().map(|change| (change.object.id(), Some(change)));
        let children = new.instance(id).into_iter().flat_map(|instance| new.children(instance));
        node.children = changed
            .chain(children.map(|child| (child.id(), None)))
            .filter_map(|(id, change)| self.node(id, change))
            .collect();
        node.below = count(&node.children);
        Some(node)
    }

    fn lines_of(&self, change: &Change) -> Vec<Line> {
        let mask = self.report.mask;
        match change.action {
            Action::Create => lines::of_value(Sign::Added, &mask.value(change.object.value()), ""),
            _ => lines::of_fields(&change.fields, mask).into_iter().chain(self.report.refusal(change)).collect(),
        }
    }
}

impl Node {
    fn gravest(&self) -> Option<Topic> {
        self.own.iter().chain(self.below.keys()).min().copied()
    }

    fn tallies(&self) -> Vec<Tally> {
        let own = self.own.iter().map(|&topic| Tally { topic, text: topic.word().into() });
        own.chain(tallies_below(&self.children)).collect()
    }
}

/// The gravest siblings come first. The rest of a long list is folded away, and so are those in which nothing happens.
fn flatten(siblings: Vec<Node>, rows: &mut Vec<Row>) {
    let (mut changed, unchanged): (Vec<_>, Vec<_>) = siblings.into_iter().partition(|node| node.gravest().is_some());
    changed.sort_by_key(Node::gravest);
    let are_few = changed.len() <= MAX_UNFOLDED;
    let rest = changed.split_off(changed.len().min(MAX_LISTED));
    for node in changed {
        let is_unfolded = are_few && (node.own != [Topic::Create] || !node.children.is_empty());
        push(node, is_unfolded, rows);
    }
    fold(format!("{} more", rest.len()), rest, rows);
    fold(counted(unchanged.len(), "unchanged instance"), unchanged, rows);
}

/// Puts the nodes under one label, unless they are too few for that to help.
fn fold(label: String, nodes: Vec<Node>, rows: &mut Vec<Row>) {
    let are_many = nodes.len() > MAX_UNFOLDED;
    rows.extend(are_many.then(|| Row::Open {
        label,
        tallies: tallies_below(&nodes),
        lines: Vec::new(),
        is_unfolded: false,
    }));
    nodes.into_iter().for_each(|node| push(node, false, rows));
    rows.extend(are_many.then_some(Row::Close));
}

/// What happens to these nodes, and to all that is below them.
fn count(nodes: &[Node]) -> BTreeMap<Topic, usize> {
    let mut counts = BTreeMap::new();
    for (topic, count) in nodes.iter().flat_map(|node| node.own.iter().map(|topic| (topic, &1)).chain(&node.below)) {
        *counts.entry(*topic).or_default() += count;
    }
    counts
}

fn tallies_below(nodes: &[Node]) -> Vec<Tally> {
    count(nodes)
        .into_iter()
        .map(|(topic, count)| Tally { topic, text: format!("{count} {} below", topic.word()) })
        .collect()
}

fn push(node: Node, is_unfolded: bool, rows: &mut Vec<Row>) {
    let tallies = node.tallies();
    let Node { label, lines, children, .. } = node;
    if lines.is_empty() && children.is_empty() {
        return rows.push(Row::Leaf { label, tallies });
    }
    rows.push(Row::Open { label, tallies, lines, is_unfolded });
    flatten(children, rows);
    rows.push(Row::Close);
}
