//! The values that one word of a template takes during a render.

use std::sync::Arc;

use crate::gotemplate::{Context, Settings};
use crate::limits::DEEPEST;
use crate::source::Span;
use crate::value::{Overlay, Value};

/// A word in nested loops can run millions of times.
const MAX_OBSERVATIONS: usize = 100_000;

/// Once a render has used `set`, each observed value is walked to apply those writes. This bounds all those walks.
const MAX_WALKED_NODES: usize = 5_000_000;

/// What a watched word gave in one render.
#[derive(Debug, Default)]
pub struct Observations {
    pub seen: Vec<Observation>,
    /// Whether the word went on running after the last of them.
    pub is_partial: bool,
}

#[derive(Debug)]
pub struct Observation {
    /// As it was at that moment. `None` where a field names a key that its map lacks.
    pub value: Option<Value>,
    /// The item that each enclosing `range` was at, outermost first.
    pub loop_items: Vec<Value>,
}

pub(in crate::gotemplate) struct Watch {
    word: Span,
    pub loop_items: Vec<Value>,
    walked_nodes: usize,
    observations: Observations,
}

impl Context {
    /// A traced context that also keeps each value of `word`, which is the span of a field, a variable, a dot or a
    /// function's name. The span of a definition stands for the dot that it is run with.
    pub fn watching(settings: &Settings, word: &Span) -> Self {
        let watch = Watch {
            word: word.clone(),
            loop_items: Vec::new(),
            walked_nodes: 0,
            observations: Observations::default(),
        };
        let mut context = Self::traced(settings);
        context.watch = Some(Box::new(watch));
        context
    }

    pub fn into_observations(self) -> Observations {
        self.watch.map(|watch| watch.observations).unwrap_or_default()
    }
}

impl Watch {
    pub fn observe(&mut self, word: &Span, value: Option<&Value>, overlay: &Overlay) {
        if self.observations.is_partial || !self.is_watched(word) {
            return;
        }
        match value.map(|value| self.as_it_is_now(value, overlay)).transpose() {
            Ok(value) if self.observations.seen.len() < MAX_OBSERVATIONS => {
                self.observations.seen.push(Observation { value, loop_items: self.loop_items.clone() });
            }
            _ => self.observations.is_partial = true,
        }
    }

    /// Sources are compared by their text, because each render parses anew what it hands to `tpl`.
    fn is_watched(&self, word: &Span) -> bool {
        let (source, watched) = (word.source(), self.word.source());
        word.range() == self.word.range() && (Arc::ptr_eq(source, watched) || source.text() == watched.text())
    }

    fn as_it_is_now(&mut self, value: &Value, overlay: &Overlay) -> Result<Value, TooLarge> {
        if overlay.is_empty() {
            return Ok(value.clone());
        }
        overlay.resolve(value, &mut |_, depth| {
            self.walked_nodes += 1;
            if self.walked_nodes > MAX_WALKED_NODES || depth as u64 > DEEPEST { Err(TooLarge) } else { Ok(()) }
        })
    }
}

struct TooLarge;
