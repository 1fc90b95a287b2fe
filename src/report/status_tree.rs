//! The instances as a tree: failures first, and healthy siblings folded into a count.

use std::collections::BTreeMap;

use super::{Mask, Palette, Tone, escape};
use crate::cluster::Object;
use crate::operator::{Failure, Fault, Instance, Outcome, Phase, group_by_place};
use crate::text::{counted, some_of};

/// More healthy siblings than this are folded, and so are more objects.
const MAX_HEALTHY: usize = 5;
const MAX_OBJECTS: usize = 8;

/// Of siblings that fail at the same place, so many are drawn.
const MAX_ALIKE: usize = 3;

/// `unfolded` draws every instance and every object.
pub fn draw(outcome: &Outcome, unfolded: bool, mask: &Mask, palette: Palette) -> String {
    let painter = Painter { outcome, unfolded, mask, palette };
    let mut text = String::new();
    for node in painter.siblings(outcome.roots().collect()) {
        node.write(&mut text, "", "");
    }
    let instances = outcome.instances();
    let failed = instances.iter().filter(|instance| instance.phase() == Phase::Failed).count();
    let objects = instances.iter().map(|instance| instance.owned.objects.len()).sum();
    let failures = palette.paint(if failed == 0 { Tone::Good } else { Tone::Bad }, format_args!("{failed} failed"));
    let ready = instances.len() - failed;
    format!(
        "{text}\n{}: {ready} ready, {failures}; {} applied\n",
        counted(instances.len(), "instance"),
        counted(objects, "object")
    )
}

struct Node {
    line: String,
    children: Vec<Self>,
}

impl Node {
    const fn leaf(line: String) -> Self {
        Self { line, children: Vec::new() }
    }

    fn write(&self, text: &mut String, lead: &str, margin: &str) {
        text.extend([lead, &self.line, "\n"]);
        for (index, child) in self.children.iter().enumerate() {
            let (branch, trunk) =
                if index + 1 == self.children.len() { ("└─ ", "   ") } else { ("├─ ", "│  ") };
            child.write(text, &format!("{margin}{branch}"), &format!("{margin}{trunk}"));
        }
    }
}

struct Painter<'a> {
    outcome: &'a Outcome,
    unfolded: bool,
    mask: &'a Mask,
    palette: Palette,
}

impl<'a> Painter<'a> {
    fn siblings(&self, instances: Vec<&'a Instance>) -> Vec<Node> {
        let (troubled, healthy): (Vec<_>, Vec<_>) =
            instances.into_iter().partition(|instance| self.is_troubled(instance));
        let (failed, above_failures): (Vec<_>, Vec<_>) =
            troubled.into_iter().partition(|instance| instance.failure().is_some());
        let by_place = group_by_place(failed.into_iter().filter_map(first_fault).collect(), |fault| ((), fault.span()));
        let by_place = by_place
            .into_iter()
            .map(|faults| ("fail at the same place", faults.iter().map(|fault| fault.instance).collect()));
        let mut nodes = Vec::new();
        for (what, alike) in by_place.chain([("have failures below them", above_failures)]) {
            let shown = if self.unfolded || alike.len() <= MAX_ALIKE + 1 { alike.len() } else { MAX_ALIKE };
            nodes.extend(alike[..shown].iter().map(|instance| self.instance(instance)));
            nodes.extend(self.folded(&alike[shown..], Tone::Bad, "✗", &format!("more {what}")));
        }
        if self.unfolded || healthy.len() <= MAX_HEALTHY {
            nodes.extend(healthy.iter().map(|instance| self.instance(instance)));
        } else {
            let objects = healthy.iter().map(|instance| self.objects_below(instance)).sum();
            nodes.extend(self.folded(
                &healthy,
                Tone::Good,
                "✓",
                &format!("ready, with {}", counted(objects, "object")),
            ));
        }
        nodes
    }

    fn folded(&self, instances: &[&Instance], tone: Tone, sign: &str, what: &str) -> Option<Node> {
        let names = some_of(instances.iter().map(|instance| self.safe(&instance.id().name.to_str())), 3);
        let line = format!(
            "{} {} {what}: {}",
            self.palette.paint(tone, sign),
            instances.len(),
            self.palette.paint(Tone::Faint, names)
        );
        (!instances.is_empty()).then(|| Node::leaf(line))
    }

    fn instance(&self, instance: &'a Instance) -> Node {
        let phase = instance.phase();
        let (tone, sign) = if phase == Phase::Ready { (Tone::Good, "✓") } else { (Tone::Bad, "✗") };
        let name = self.palette.paint(Tone::Strong, self.safe(&instance.id().to_string()));
        let line = format!("{} {name}  {}", self.palette.paint(tone, sign), self.palette.paint(tone, phase.name()));
        let mut children = Vec::new();
        children.extend(first_fault(instance).map(|fault| self.fault(fault)));
        children.extend(self.siblings(self.outcome.children(instance).collect()));
        children.extend(self.objects(instance));
        Node { line, children }
    }

    fn fault(&self, fault: Fault) -> Node {
        let message = match fault.failure {
            // Go's own position counts from the block scalar, and would contradict ours.
            Failure::Execution(error) => error.kind.to_string(),
            Failure::Syntax(error) => error.kind.to_string(),
            // The server lists several faults below a first line that names none.
            Failure::Refused { object, problem, .. } => format!("{} is refused: {}", object.id(), problem.message),
            _ => self.outcome.status_message(fault.instance),
        };
        let (message, span) = (self.mask.text(&message), fault.span().in_file());
        let line = format!("{}:{}: {}", span.source().name(), span.line(), message.lines().next().unwrap_or_default());
        Node::leaf(escape::terminal(&line).into_owned())
    }

    /// What an instance holds besides its children.
    fn objects(&self, instance: &Instance) -> Vec<Node> {
        let is_plain = |object: &&Object| self.outcome.instance(object.id()).is_none();
        let objects: Vec<_> = instance.owned.objects.iter().map(AsRef::as_ref).filter(is_plain).collect();
        if self.unfolded || objects.len() <= MAX_OBJECTS {
            return objects.iter().map(|object| Node::leaf(self.safe(&object.id().to_string()))).collect();
        }
        let mut counts: BTreeMap<_, usize> = BTreeMap::new();
        for object in &objects {
            *counts.entry(object.kind()).or_default() += 1;
        }
        let kinds = some_of(counts.iter().map(|(kind, count)| format!("{count} {}", self.safe(kind))), MAX_OBJECTS);
        vec![Node::leaf(format!("{}: {kinds}", counted(objects.len(), "object")))]
    }

    fn is_troubled(&self, instance: &'a Instance) -> bool {
        instance.phase() == Phase::Failed || self.outcome.children(instance).any(|child| self.is_troubled(child))
    }

    fn objects_below(&self, instance: &'a Instance) -> usize {
        instance.owned.objects.len()
            + self.outcome.children(instance).map(|child| self.objects_below(child)).sum::<usize>()
    }

    fn safe(&self, text: &str) -> String {
        escape::terminal(&self.mask.text(text)).into_owned()
    }
}

fn first_fault(instance: &Instance) -> Option<Fault<'_>> {
    Some(Fault { instance, failure: instance.failure()? })
}
