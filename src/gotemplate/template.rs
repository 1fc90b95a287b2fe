//! Parsed templates, alone and in sets, and the ways to run them.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::ast::Definition;
use super::fmt::quote;
use super::parse::{ParsedFile, parse};
use super::{Context, ExecError, ExecErrorKind, Functions, ParseError, Settings, Trace, exec};
use crate::source::Source;
use crate::value::{Str, Value};

/// One parsed text. It is cheap to clone, and can run on many threads at once.
#[derive(Clone)]
pub struct Template {
    file: Arc<ParsedFile>,
    /// A set of only this file's definitions.
    own_set: Arc<TemplateSet>,
}

impl Template {
    /// `name` is what Go's messages call the template.
    pub fn parse(name: &str, source: &Arc<Source>, functions: &Arc<Functions>) -> Result<Self, ParseError> {
        let file = parse(name, source, functions)?;
        let mut own_set = TemplateSet::named(name);
        own_set.add_file(&file, functions);
        Ok(Self { file: Arc::new(file), own_set: Arc::new(own_set) })
    }

    pub fn source(&self) -> &Arc<Source> {
        self.root().span.source()
    }

    /// The text outside every `define`.
    pub fn root(&self) -> &Definition {
        &self.file.root
    }

    /// Every `define` and `block`, and last the [root](Self::root).
    pub fn definitions(&self) -> impl Iterator<Item = &Definition> {
        self.file.definitions.iter().map(Arc::as_ref)
    }

    pub fn execute(&self, dot: &Value, settings: &Settings) -> Result<Vec<u8>, ExecError> {
        self.execute_in(dot, &mut Context::new(settings))
    }

    /// As [`Self::execute`], and records what happens.
    pub fn trace(&self, dot: &Value, settings: &Settings) -> (Result<Vec<u8>, ExecError>, Trace) {
        let mut context = Context::traced(settings);
        (self.execute_in(dot, &mut context), context.take_trace())
    }

    /// Runs with the budget and the written maps that `context` has from earlier executions.
    pub fn execute_in(&self, dot: &Value, context: &mut Context) -> Result<Vec<u8>, ExecError> {
        self.own_set.execute_named(&self.root().name, dot, context)
    }

    /// Its definitions, laid over those of `outer`.
    pub(super) fn over(&self, outer: Option<&Arc<TemplateSet>>) -> Arc<TemplateSet> {
        let Some(outer) = outer else { return Arc::clone(&self.own_set) };
        let mut set = TemplateSet { outer: Some(Arc::clone(outer)), ..TemplateSet::named(&outer.name) };
        set.add(self);
        Arc::new(set)
    }
}

impl std::fmt::Debug for Template {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Template({})", self.root().name)
    }
}

/// Templates that share their definitions.
#[derive(Default)]
pub struct TemplateSet {
    name: String,
    members: FxHashMap<Str, BoundDefinition>,
    /// Where a name is looked for that this set lacks.
    outer: Option<Arc<Self>>,
}

/// A definition, and the table in which the methods that it calls are found.
pub(super) struct BoundDefinition {
    pub definition: Arc<Definition>,
    pub functions: Arc<Functions>,
}

impl TemplateSet {
    /// An empty set. Go's message for a name that it lacks calls it `name`.
    pub fn named(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// Adds all its definitions. Each replaces an earlier one of its name, unless it is empty.
    pub fn add(&mut self, template: &Template) {
        if let Some(root) = template.own_set.find(&template.root().name) {
            self.add_file(&template.file, &root.functions);
        }
    }

    fn add_file(&mut self, file: &ParsedFile, functions: &Arc<Functions>) {
        for definition in file.by_name.values() {
            if !(self.contains(&definition.name) && definition.is_empty()) {
                let member = BoundDefinition { definition: Arc::clone(definition), functions: Arc::clone(functions) };
                self.members.insert(definition.name.clone(), member);
            }
        }
    }

    pub fn contains(&self, name: impl AsRef<[u8]>) -> bool {
        self.find(name.as_ref()).is_some()
    }

    /// Runs the file or the definition of this name.
    pub fn execute(self: &Arc<Self>, name: &str, dot: &Value, context: &mut Context) -> Result<Vec<u8>, ExecError> {
        self.execute_named(name.as_bytes(), dot, context)
    }

    pub(super) fn execute_named(
        self: &Arc<Self>,
        name: &[u8],
        dot: &Value,
        context: &mut Context,
    ) -> Result<Vec<u8>, ExecError> {
        let Some(member) = self.find(name) else {
            let kind = ExecErrorKind::Other(self.no_such_template(name));
            return Err(ExecError::new(Source::file(&self.name, "").whole(), kind));
        };
        context.includes.enter(self, &member.definition.name);
        let result = exec::execute(self, member, dot, context);
        context.includes.leave();
        result
    }

    pub(super) fn no_such_template(&self, name: &[u8]) -> String {
        format!("template: no template {} associated with template {}", quote(name), quote(self.name.as_bytes()))
    }

    pub(super) fn find(&self, name: &[u8]) -> Option<&BoundDefinition> {
        self.layers().find_map(|layer| layer.members.get(name))
    }

    /// The names of the definitions, sorted.
    pub(super) fn names(&self) -> Vec<&str> {
        let mut names: Vec<_> = self.layers().flat_map(|layer| layer.members.keys()).filter_map(Str::as_str).collect();
        names.sort_unstable();
        names
    }

    fn layers(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |layer| layer.outer.as_deref())
    }
}
