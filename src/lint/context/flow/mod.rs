//! What a template does with its values, read off its syntax tree: in every branch, whether it ran or not.

mod known;
mod pipeline;

use rustc_hash::FxHashSet;

use crate::gotemplate::Template;
use crate::gotemplate::ast::{Branch, Invocation, Node, NodeKind, Pipeline};
use crate::source::Span;
use crate::value::Str;
use known::Tracked;

pub use known::Known;

/// Templates that call each other are followed this deep.
const MAX_INVOCATION_DEPTH: usize = 32;

/// All that one walk finds. A named template is walked once for each kind of dot, so a place may occur twice.
#[derive(Default)]
pub struct Facts {
    /// Each read of a parameter by name, and where.
    pub reads: Vec<(Str, Span)>,
    /// The parameters that the template asks for with `hasKey`, or adds with `set`.
    pub guarded: FxHashSet<Str>,
    /// Whether `.parameters` is used as a whole, so that any of them may be read.
    pub uses_all_parameters: bool,
    /// Whether the template merges other keys into `.parameters`.
    pub extends_parameters: bool,
    pub calls: Vec<Call>,
    /// Each parameter that is tested for being true, and where. A test that only guards a use of the value is left out.
    pub conditions: Vec<(Str, Span)>,
    pub nested_ranges: Vec<NestedRange>,
    /// The `keys` and `values` whose order reaches the output.
    pub unordered: Vec<Span>,
}

pub struct Call {
    pub function: &'static str,
    /// That of the function's name.
    pub span: Span,
    /// A piped value is the last.
    pub arguments: Vec<Known>,
}

/// A range over one parameter, inside a range over another.
pub struct NestedRange {
    pub outer: Loop,
    pub inner: Loop,
}

#[derive(Clone)]
pub struct Loop {
    pub parameter: Str,
    pub tag: Span,
}

pub fn analyse(template: &Template) -> Facts {
    let mut walk = Walk {
        template,
        facts: Facts::default(),
        variables: Vec::new(),
        loops: Vec::new(),
        unordered_loop: None,
        invoked: FxHashSet::default(),
        depth: 0,
        consumed: Vec::new(),
    };
    walk.definition(&template.root().body, Known::Root.into());
    for definition in template.definitions().filter(|definition| definition.name != template.root().name) {
        if !walk.invoked.iter().any(|(name, ..)| *name == definition.name) {
            walk.definition(&definition.body, Tracked::default());
        }
    }
    walk.facts
}

struct Walk<'a> {
    template: &'a Template,
    facts: Facts,
    /// Those in scope, innermost last.
    variables: Vec<(&'a str, Tracked)>,
    /// The enclosing ranges over parameters.
    loops: Vec<Loop>,
    /// The call whose order an enclosing range follows.
    unordered_loop: Option<Span>,
    /// Each named template that was walked, with its dot and the parameter of the range around it.
    invoked: FxHashSet<(Str, Tracked, Option<Str>)>,
    depth: usize,
    /// The parameter of each value that was printed or passed to a function, in order.
    consumed: Vec<Str>,
}

impl<'a> Walk<'a> {
    fn definition(&mut self, body: &'a [Node], dot: Tracked) {
        let outer = std::mem::replace(&mut self.variables, vec![("$", dot.clone())]);
        self.block(body, &dot);
        self.variables = outer;
    }

    fn block(&mut self, nodes: &'a [Node], dot: &Tracked) {
        let scope = self.variables.len();
        nodes.iter().for_each(|node| self.node(node, dot));
        self.variables.truncate(scope);
    }

    fn node(&mut self, node: &'a Node, dot: &Tracked) {
        let scope = self.variables.len();
        match &node.kind {
            NodeKind::Text if !node.span.text().trim().is_empty() => self.print(&Tracked::default()),
            NodeKind::Action(pipeline) => return self.action(pipeline, dot),
            NodeKind::If(branch) => self.conditional(branch, dot, false),
            NodeKind::With(branch) => self.conditional(branch, dot, true),
            NodeKind::Range(branch) => self.range(&node.span, branch, dot),
            NodeKind::Template(invocation) => self.invoke(invocation, dot),
            NodeKind::Text | NodeKind::Comment | NodeKind::Break | NodeKind::Continue => {}
        }
        if let Some(branch) = node.branch() {
            self.block(&branch.otherwise, dot);
        }
        self.variables.truncate(scope);
    }

    fn conditional(&mut self, branch: &'a Branch, dot: &Tracked, sets_dot: bool) {
        let start = self.consumed.len();
        let value = self.bound_pipeline(&branch.pipeline, dot);
        self.block(&branch.body, if sets_dot { &value } else { dot });
        let tested = value.deciding_parameters().into_iter().filter(|name| !self.consumed[start..].contains(name));
        self.facts.conditions.extend(tested.map(|name| (name, branch.pipeline.span.clone())));
    }

    fn consume(&mut self, known: &Known) {
        if let Known::Parameter(name) = known {
            self.consumed.push(name.clone());
        }
    }

    fn action(&mut self, pipeline: &'a Pipeline, dot: &Tracked) {
        let value = self.bound_pipeline(pipeline, dot);
        if pipeline.variables.is_empty() && value.known != Known::Nothing {
            self.use_whole(&value.known);
            self.consume(&value.known);
            self.print(&value);
        }
    }

    fn print(&mut self, value: &Tracked) {
        for call in value.unordered.iter().chain(&self.unordered_loop) {
            if !self.facts.unordered.contains(call) {
                self.facts.unordered.push(call.clone());
            }
        }
    }

    fn range(&mut self, tag: &Span, branch: &'a Branch, dot: &Tracked) {
        let list = self.pipeline(&branch.pipeline, dot);
        self.use_whole(&list.known);
        let item = Tracked::from(if matches!(list.known, Known::Constant | Known::ChartValue) {
            list.known.clone()
        } else {
            Known::Unknown
        });
        self.bind(&branch.pipeline, &item);

        let (loops, unordered_loop) = (self.loops.len(), self.unordered_loop.clone());
        if let Known::Parameter(parameter) = list.known {
            let inner = Loop { parameter, tag: tag.clone() };
            let nested = self.loops.iter().map(|outer| NestedRange { outer: outer.clone(), inner: inner.clone() });
            self.facts.nested_ranges.extend(nested);
            self.loops.push(inner);
        }
        self.unordered_loop = list.unordered.or_else(|| unordered_loop.clone());
        self.block(&branch.body, &item);
        self.loops.truncate(loops);
        self.unordered_loop = unordered_loop;
    }

    fn invoke(&mut self, invocation: &'a Invocation, dot: &Tracked) {
        let data = invocation.data.as_ref().map(|data| self.pipeline(data, dot)).unwrap_or_default();
        self.print(&Tracked::default());
        if self.depth == MAX_INVOCATION_DEPTH {
            return self.use_whole(&data.known);
        }
        let visit = (invocation.name.clone(), data.clone(), self.loops.last().map(|outer| outer.parameter.clone()));
        let named = self.template.definitions().filter(|definition| definition.name == invocation.name).last();
        if let Some(definition) = named.filter(|_| self.invoked.insert(visit)) {
            self.depth += 1;
            self.definition(&definition.body, data);
            self.depth -= 1;
        }
    }

    /// The value of a pipeline, which also goes to its variables.
    fn bound_pipeline(&mut self, pipeline: &'a Pipeline, dot: &Tracked) -> Tracked {
        let value = self.pipeline(pipeline, dot);
        self.bind(pipeline, &value);
        value
    }

    fn bind(&mut self, pipeline: &'a Pipeline, value: &Tracked) {
        for name in pipeline.variables.iter().map(|variable| variable.span.text()) {
            if pipeline.is_assignment {
                self.assign(name, value);
            } else {
                self.variables.push((name, value.clone()));
            }
        }
    }

    /// The assignment may not run, so the variable holds either value from here on. Sorting it in place is trusted.
    fn assign(&mut self, name: &str, value: &Tracked) {
        let old = self.variable(name).map(|held| held.known.clone()).unwrap_or_default();
        let known = self.either(&old, &value.known);
        if let Some(held) = self.variable(name) {
            *held = Tracked { known, ..value.clone() };
        }
    }

    fn variable(&mut self, name: &str) -> Option<&mut Tracked> {
        self.variables.iter_mut().rev().find(|(declared, _)| *declared == name).map(|(_, value)| value)
    }

    fn either(&mut self, one: &Known, other: &Known) -> Known {
        if one == other {
            return one.clone();
        }
        self.use_whole(one);
        self.use_whole(other);
        if one.is_constant() && other.is_constant() { Known::Constant } else { Known::Unknown }
    }

    /// Notes that a value goes where it cannot be followed.
    fn use_whole(&mut self, known: &Known) {
        self.facts.uses_all_parameters |= matches!(known, Known::Root | Known::Parameters);
    }
}
