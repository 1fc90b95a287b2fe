//! Carries origins through function calls.
//!
//! Functions know nothing of origins. A part of a result that can be found among the arguments was only passed on,
//! and keeps its own origin and its identity. Any other string was made from the arguments, and gets all of theirs.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::Call;
use crate::gotemplate::function::Invoke;
use crate::gotemplate::{CallError, Context, Function, Operand};
use crate::source::Span;
use crate::value::{Identity, Map, Origin, Overlay, Str, Value};

impl Context {
    pub(in crate::gotemplate) fn invoke_traced(
        &mut self,
        function: &Function,
        invoke: &Invoke,
        arguments: &[Operand],
        span: &Span,
    ) -> Result<Value, CallError> {
        if let Some(recorder) = &mut self.recorder {
            recorder.start_call(span);
        }
        let result = invoke(self, arguments);
        let Some(recorder) = &mut self.recorder else { return result };

        let marked = match (recorder.end_call(), &result) {
            // The trace knows which parts of its data a template printed, so the rest does not count.
            (Some(printed), Ok(output)) => {
                let texts = arguments.iter().filter_map(|argument| argument.as_string()).map(Str::origin);
                Some(texts.fold(printed, Origin::join))
                    .filter(|origin| !origin.is_none())
                    .map(|origin| output.marked(origin))
            }
            (None, Ok(result)) if may_have_origin(arguments, &self.overlay) => {
                ArgumentParts::new(arguments, &self.overlay).mark_new_strings(result)
            }
            _ => None,
        };
        let only_passed_on = marked.is_none() && result.as_ref().is_ok_and(|result| result.as_f64().is_none());
        let given = arguments.iter().map(|argument| argument.origin());
        let origin = given.chain(marked.as_ref().map(Value::origin)).fold(Origin::NONE, Origin::join);
        let result = marked.map_or(result, Ok);
        if recorder.wants_call(span, origin, only_passed_on) {
            let arguments = arguments.iter().map(|argument| Value::clone(argument)).collect();
            // Once the trace holds the result too, it would no longer look new, and would not be charged.
            if let Ok(result) = &result {
                self.budget.end_call(result)?;
            }
            recorder.call(Call {
                span: span.clone(),
                function: function.name(),
                arguments,
                result: result.clone().ok(),
            });
        }
        result
    }
}

/// A collection does not know the origins of what `set` has written into it.
fn may_have_origin(arguments: &[Operand], overlay: &Overlay) -> bool {
    arguments
        .iter()
        .any(|argument| !argument.origin().is_none() || (argument.depth() > 0 && !overlay.origin().is_none()))
}

#[derive(PartialEq, Eq, Hash)]
enum Part {
    Text(Str, Origin),
    Collection(Identity),
}

impl Part {
    fn of(value: &Value) -> Option<Self> {
        match value {
            Value::Str(text) => Some(Self::Text(text.clone(), text.origin())),
            Value::List(list) => Some(Self::Collection(list.identity())),
            Value::Map(map) => Some(Self::Collection(map.identity())),
            _ => None,
        }
    }
}

/// The parts of a call's arguments. They are explored breadth first, and only as far as a search needs.
struct ArgumentParts<'a> {
    overlay: &'a Overlay,
    seen: FxHashSet<Part>,
    queue: VecDeque<Value>,
    /// That of the strings seen, which after a search that fails are all of them.
    origin: Origin,
}

impl<'a> ArgumentParts<'a> {
    fn new(arguments: &[Operand], overlay: &'a Overlay) -> Self {
        let mut parts = Self { overlay, seen: FxHashSet::default(), queue: VecDeque::new(), origin: Origin::NONE };
        arguments.iter().for_each(|argument| parts.add(argument));
        parts
    }

    fn add(&mut self, value: &Value) {
        if Part::of(value).is_some_and(|part| self.seen.insert(part)) {
            match value {
                Value::Str(text) => self.origin = self.origin.join(text.origin()),
                collection => self.queue.push_back(collection.clone()),
            }
        }
    }

    fn contains(&mut self, part: &Part) -> bool {
        while !self.seen.contains(part) {
            match self.queue.pop_front() {
                Some(Value::Map(map)) => {
                    for (key, value) in self.overlay.current(&map).entries() {
                        self.add(&key.into());
                        self.add(value);
                    }
                }
                Some(list) => list.items().iter().for_each(|item| self.add(item)),
                None => return false,
            }
        }
        true
    }

    /// `value` with the strings that are new in it marked, or `None` if it has none.
    fn mark_new_strings(&mut self, value: &Value) -> Option<Value> {
        let part = Part::of(value)?;
        // A collection that nothing else holds is new, which saves the search.
        if !(value.depth() > 0 && value.is_unique()) && self.contains(&part) {
            return None;
        }
        match value {
            Value::List(list) => {
                let mut marked = self.mark_each(list.iter())?.into_iter();
                Some(list.map_items(|item| marked.next().flatten().unwrap_or_else(|| item.clone())).into())
            }
            Value::Map(map) => self.mark_map(&self.overlay.current(map)).map(Value::Map),
            _ => (!self.origin.is_none()).then(|| value.marked(self.origin)),
        }
    }

    fn mark_map(&mut self, map: &Map) -> Option<Map> {
        let keys: Vec<_> = map.keys().map(Value::from).collect();
        let parts = keys.iter().zip(map.entries()).flat_map(|(key, (_, value))| [key, value]);
        let marked = self.mark_each(parts)?;
        let entries = map.entries().iter().zip(marked.as_chunks().0).map(|((key, value), [new_key, new_value])| {
            let key = new_key.as_ref().and_then(Value::as_string).unwrap_or(key);
            (key.clone(), new_value.as_ref().unwrap_or(value).clone())
        });
        Some(Map::typed(map.collection_type(), entries.collect()))
    }

    /// `None` if none of them changes.
    fn mark_each<'v>(&mut self, values: impl Iterator<Item = &'v Value>) -> Option<Vec<Option<Value>>> {
        Some(values.map(|value| self.mark_new_strings(value)).collect::<Vec<_>>())
            .filter(|all| all.iter().any(Option::is_some))
    }
}
