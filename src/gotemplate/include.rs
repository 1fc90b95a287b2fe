//! Running templates from inside a function, as Helm's `include` and `tpl` do.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::function::NoTemplate;
use super::template::BoundDefinition;
use super::{CallError, Context, ExecError, Functions, ParseError, Template, TemplateSet};
use crate::source::{Source, Span};
use crate::text::nearest;
use crate::value::{Str, Value};

/// Setting up an execution takes about as long as this many steps.
const STEPS_PER_EXECUTION: usize = 10;

/// The most memory that tokens and nodes take for each byte of a template.
const PARSED_BYTES_PER_BYTE: usize = 64;

/// The executions that are under way, and the texts that were parsed for them.
#[derive(Default)]
pub(super) struct Includes {
    /// Outermost first.
    running: Vec<(Arc<TemplateSet>, Str)>,
    parsed: FxHashMap<(Str, Str), Template>,
}

impl Includes {
    pub(super) fn enter(&mut self, templates: &Arc<TemplateSet>, name: &Str) {
        self.running.push((Arc::clone(templates), name.clone()));
    }

    pub(super) fn leave(&mut self) {
        self.running.pop();
    }

    fn templates(&self) -> Option<&Arc<TemplateSet>> {
        self.running.last().map(|(templates, _)| templates)
    }

    fn member(&self) -> Option<&BoundDefinition> {
        self.running.last().and_then(|(templates, name)| templates.find(name))
    }
}

impl Context {
    /// The output of the template with this name, in the set that is running.
    pub fn include(&mut self, name: &[u8], dot: &Value) -> Result<Vec<u8>, CallError> {
        let templates = self.includes.templates().cloned().unwrap_or_default();
        if !templates.contains(name) {
            let nearest = nearest(&String::from_utf8_lossy(name), templates.names()).map(String::from);
            return Err(CallError::NoTemplate(Box::new(NoTemplate {
                message: templates.no_such_template(name),
                nearest,
            })));
        }
        self.execute_nested(|context| templates.execute_named(name, dot, context))
    }

    /// How many calls of [`Self::include`] with this name have not returned yet.
    pub fn active_includes(&self, name: &[u8]) -> usize {
        self.includes.running.iter().skip(1).filter(|(_, running)| running.as_bytes() == name).count()
    }

    /// Parses `text` with the functions of the template that is running. A render parses each text once.
    pub fn parse(&mut self, name: &str, text: &Str) -> Result<Template, CallError> {
        let key = (Str::from(name), text.clone());
        if let Some(template) = self.includes.parsed.get(&key) {
            return Ok(template.clone());
        }
        self.charge_bytes(text.len().saturating_mul(PARSED_BYTES_PER_BYTE))?;
        let template = self.parse_uncached(name, text)?;
        self.budget.keep(2 * text.len() + size_of::<Template>() * PARSED_BYTES_PER_BYTE);
        self.includes.parsed.insert(key, template.clone());
        Ok(template)
    }

    fn parse_uncached(&self, name: &str, text: &Str) -> Result<Template, ParseError> {
        let running = self.includes.member().map(|member| Arc::clone(&member.functions));
        let functions = running.unwrap_or_else(|| Arc::new(Functions::builtins()));
        Template::parse(name, &Source::derived(name, text.to_str(), |_: &Span| None), &functions)
    }

    /// The output of `template`, which sees its own definitions first and then those of the set that is running.
    pub fn run(&mut self, template: &Template, dot: &Value) -> Result<Vec<u8>, CallError> {
        let templates = template.over(self.includes.templates());
        self.execute_nested(|context| templates.execute_named(&template.root().name, dot, context))
    }

    fn execute_nested(
        &mut self,
        execute: impl FnOnce(&mut Self) -> Result<Vec<u8>, ExecError>,
    ) -> Result<Vec<u8>, CallError> {
        self.charge_steps(STEPS_PER_EXECUTION + self.includes.running.len() / 8)?;
        let outer = self.recorder.as_mut().map(|recorder| recorder.enter_nested());
        let result = execute(self);
        if let Some((recorder, outer)) = self.recorder.as_mut().zip(outer) {
            recorder.leave_nested(outer, result.as_deref().unwrap_or_default());
        }
        // The output is charged again as the function's result.
        Ok(result.inspect(|output| self.budget.release(output.len()))?)
    }
}
