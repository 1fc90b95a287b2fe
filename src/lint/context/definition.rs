//! A definition and what its syntax tree shows.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::flow::{self, Facts};
use crate::cluster::Object;
use crate::gotemplate::{ParseError, ParseErrorKind, Template};
use crate::operator::{DeclaredParameter, Definition, Instance, Outcome, Program, explain_parse_error};
use crate::source::{Diagnostic, Source, Span};

/// Each further unknown function costs another parse.
const MAX_PARSE_ERRORS: usize = 25;

/// A function of Go's own that takes any arguments, and whose name fits in the place of nearly any other.
const SUBSTITUTE: &str = "or";

/// A Template or an ObjectTemplate, what its text does, and its instances.
pub struct ParsedDefinition<'a> {
    pub definition: Arc<Definition>,
    pub instances: Vec<&'a Instance>,
    /// Every unknown function, and the first error of another kind.
    pub errors: Vec<ParseError>,
    /// `None` where the text does not parse.
    pub facts: Option<Facts>,
}

impl<'a> ParsedDefinition<'a> {
    pub fn all(outcome: &'a Outcome) -> Vec<Self> {
        let mut instances: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for instance in outcome.instances() {
            instances.entry(instance.reconciliation.definition_id()).or_default().push(instance);
        }
        let parsed = |definition: Arc<Definition>| {
            let (errors, facts) = match &definition.program {
                Some(program) => analyse(&definition, program),
                None => (Vec::new(), Some(Facts::default())),
            };
            Self { instances: instances.remove(definition.object.id()).unwrap_or_default(), definition, errors, facts }
        };
        outcome.definitions().into_iter().map(parsed).collect()
    }

    pub fn object(&self) -> &Object {
        &self.definition.object
    }

    /// `None` where it has no Go template, or that does not parse.
    pub fn template(&self) -> Option<&Template> {
        self.definition.program.as_ref()?.parsed.as_deref().ok()
    }

    pub fn parameters(&self) -> &[DeclaredParameter] {
        self.definition.spec.parameters.as_deref().unwrap_or_default()
    }

    /// The diagnostic for one of its `errors`.
    pub fn explain(&self, error: &ParseError) -> Diagnostic {
        let effect = format!("{} does not parse, so it renders nothing", self.object().id());
        explain_parse_error(error, self.definition.controller).note(effect)
    }
}

/// Go stops at the first unknown function. Going on past it shows the rest of the template in the same run.
fn analyse(definition: &Definition, program: &Program) -> (Vec<ParseError>, Option<Facts>) {
    let mut error = match &program.parsed {
        Ok(template) => return (Vec::new(), Some(flow::analyse(template))),
        Err(error) => ParseError::clone(error),
    };
    let (controller, mut errors) = (definition.controller, Vec::new());
    loop {
        let repaired = without_unknown_function(&error).filter(|_| errors.len() < MAX_PARSE_ERRORS);
        errors.push(error);
        let Some(source) = repaired else { return (errors, None) };
        match Template::parse(controller.profile().template_name, &source, controller.profile().functions) {
            Ok(template) => return (errors, Some(flow::analyse(&template))),
            Err(next) => error = next,
        }
    }
}

/// The text with a substitute of the same length for the function, so that every span keeps its place.
fn without_unknown_function(error: &ParseError) -> Option<Arc<Source>> {
    let (name, original) = (error.span.range(), Arc::clone(error.span.source()));
    if !matches!(error.kind, ParseErrorKind::UndefinedFunction(_)) || name.len() < SUBSTITUTE.len() {
        return None;
    }
    let mut text = original.text().to_owned();
    text.replace_range(name.clone(), &format!("{SUBSTITUTE:>width$}", width = name.len()));
    Some(Source::derived(original.name().to_owned(), text, move |span: &Span| Some(original.span(span.range()))))
}
