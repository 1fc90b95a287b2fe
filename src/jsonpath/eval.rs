//! Running a parsed template on a value.

use std::ops::Range;

use super::ast::{Filter, Part, Role, Selector, Slice};
use super::{Error, compare};
use crate::value::Value;

/// Unions, descents and ranges multiply, so a short path could otherwise fill all memory.
const MAX_VISITS: usize = 10_000_000;
const MAX_RANGE_DEPTH: usize = 100;

/// What happens when no value has the field that a query names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MissingKeys {
    /// No match.
    Skip,
    /// An error.
    Fail,
}

pub struct Evaluator {
    missing_keys: MissingKeys,
    visits: usize,
    /// How many `range` blocks are open.
    depth: usize,
    /// The matches of each part that has run.
    printed: Vec<Vec<Value>>,
}

impl Evaluator {
    pub fn run(parts: &[Part], root: &Value, missing_keys: MissingKeys) -> Result<Vec<Vec<Value>>, Error> {
        let mut evaluator = Self { missing_keys, visits: 0, depth: 0, printed: Vec::new() };
        evaluator.block(parts, root)?;
        Ok(evaluator.printed)
    }

    fn visit(&mut self, count: usize) -> Result<(), Error> {
        self.visits += count;
        if self.visits > MAX_VISITS || self.depth > MAX_RANGE_DEPTH { Err(Error::Runaway) } else { Ok(()) }
    }

    /// Runs `parts` up to their `{end}`, and gives the parts after it if there is one.
    fn block<'p>(&mut self, mut parts: &'p [Part], current: &Value) -> Result<Option<&'p [Part]>, Error> {
        while let Some((part, rest)) = parts.split_first() {
            let matches = self.query(&part.selectors, vec![current.clone()])?;
            parts = rest;
            match part.role {
                Role::Print => self.printed.push(matches),
                Role::End => return Ok(Some(rest)),
                Role::Range => parts = self.range(rest, &matches)?.unwrap_or(rest),
            }
        }
        Ok(None)
    }

    fn range<'p>(&mut self, body: &'p [Part], items: &[Value]) -> Result<Option<&'p [Part]>, Error> {
        self.depth += 1;
        let mut after = None;
        for item in items {
            after = self.block(body, item)?;
        }
        // kubectl finds the end of an empty loop by running it on nothing, so its errors still count.
        if items.is_empty() {
            let printed = self.printed.len();
            after = self.block(body, &Value::Nil)?;
            self.printed.truncate(printed);
        }
        self.depth -= 1;
        Ok(after)
    }

    fn query(&mut self, selectors: &[Selector], input: Vec<Value>) -> Result<Vec<Value>, Error> {
        self.visit(1)?;
        selectors.iter().try_fold(input, |matches, selector| self.select(selector, &matches))
    }

    fn select(&mut self, selector: &Selector, input: &[Value]) -> Result<Vec<Value>, Error> {
        let mut found = Vec::new();
        match selector {
            Selector::Field(name) => {
                found.extend(input.iter().filter_map(|value| value.get(name)).cloned());
                if found.is_empty() && !input.is_empty() && self.missing_keys == MissingKeys::Fail {
                    return Err(Error::NotFound(name.clone()));
                }
            }
            Selector::Children => input.iter().try_for_each(|value| self.gather(&mut found, children(value)))?,
            Selector::Descendants => input.iter().try_for_each(|value| self.descend(&mut found, value))?,
            Selector::Items => self.slice(&mut found, input, Slice::default())?,
            Selector::Slice(slice) => self.slice(&mut found, input, *slice)?,
            Selector::Index(index) => {
                let end = Some(index.wrapping_add(1)).filter(|&end| end != 0);
                self.slice(&mut found, input, Slice { start: Some(*index), end, step: None })?;
            }
            Selector::Union(choices) => {
                for choice in choices {
                    found.append(&mut self.query(choice, input.to_vec())?);
                }
            }
            Selector::Filter(filter) => input.iter().try_for_each(|value| self.filter(&mut found, value, filter))?,
            Selector::Text(text) => found.push(text.into()),
            Selector::Constant(constant) => found.resize(input.len(), constant.clone()),
            Selector::Word(word) => match word.as_str() {
                "range" => found.extend_from_slice(input),
                "end" if self.depth > 0 => {}
                "end" => return Err(Error::StrayEnd),
                _ => return Err(Error::UnknownWord(word.clone())),
            },
        }
        self.visit(input.len()).map(|()| found)
    }

    fn gather(&mut self, found: &mut Vec<Value>, more: impl Iterator<Item = Value>) -> Result<(), Error> {
        let before = found.len();
        found.extend(more);
        self.visit(found.len() - before)
    }

    /// Collects `value` and everything in it, leaving out whatever has no children.
    fn descend(&mut self, found: &mut Vec<Value>, value: &Value) -> Result<(), Error> {
        self.visit(1)?;
        if children(value).next().is_some() {
            found.push(value.clone());
        }
        members(value).try_for_each(|member| self.descend(found, member))
    }

    fn slice(&mut self, found: &mut Vec<Value>, input: &[Value], slice: Slice) -> Result<(), Error> {
        for value in input.iter().filter(|value| !value.is_nil()) {
            let list = value.as_list().ok_or_else(|| Error::NotAList(value.clone()))?;
            let chosen = &list[bounds(slice, list.len())?];
            // kubectl stops at the first empty slice, and so drops the lists that follow it.
            if chosen.is_empty() {
                break;
            }
            let step = usize::try_from(slice.step.unwrap_or(1)).ok().filter(|&step| step > 0);
            self.gather(found, chosen.iter().step_by(step.ok_or(Error::InvalidStep)?).cloned())?;
        }
        Ok(())
    }

    fn filter(&mut self, found: &mut Vec<Value>, value: &Value, filter: &Filter) -> Result<(), Error> {
        for item in value.as_list().ok_or_else(|| Error::NotFilterable(value.clone()))?.iter() {
            let passes = match &filter.comparison {
                Some((operator, right)) => self.compare(item, &filter.left, operator, right)?,
                None => self.exists(item, &filter.left)?,
            };
            if passes {
                found.push(item.clone());
            }
        }
        Ok(())
    }

    /// kubectl ignores an error here, and judges by what had matched before it. So `[?(@.tags[9])]` holds for any tags.
    fn exists(&mut self, item: &Value, selectors: &[Selector]) -> Result<bool, Error> {
        self.visit(1)?;
        let mut matches = vec![item.clone()];
        for selector in selectors {
            match (self.select(selector, &matches), selector) {
                (Ok(next), _) => matches = next,
                (Err(Error::Runaway), _) => return Err(Error::Runaway),
                (Err(Error::StrayEnd), _) | (Err(_), Selector::Field(_)) => return Ok(false),
                (Err(_), _) => break,
            }
        }
        Ok(!matches.is_empty())
    }

    fn compare(&mut self, item: &Value, left: &[Selector], operator: &str, right: &[Selector]) -> Result<bool, Error> {
        let Some(left) = self.operand(item, left)? else { return Ok(false) };
        self.operand(item, right)?.map_or(Ok(false), |right| compare::holds(&left, operator, &right))
    }

    fn operand(&mut self, item: &Value, selectors: &[Selector]) -> Result<Option<Value>, Error> {
        let mut matches = self.query(selectors, vec![item.clone()])?;
        if matches.len() > 1 { Err(Error::SeveralOperands) } else { Ok(matches.pop()) }
    }
}

fn members(value: &Value) -> impl Iterator<Item = &Value> {
    value.items().iter().chain(value.entries().iter().map(|(_, member)| member))
}

/// To kubectl, a string is a list of bytes.
fn children(value: &Value) -> impl Iterator<Item = Value> {
    let bytes = value.as_string().into_iter().flat_map(|string| string.iter().copied().map(Value::Uint8));
    members(value).cloned().chain(bytes)
}

/// Negative bounds count from the end. Equal ones are never out of range.
fn bounds(slice: Slice, length: usize) -> Result<Range<usize>, Error> {
    let length = length as i64;
    let from_start = |bound: i64| if bound < 0 { bound + length } else { bound };
    let start = from_start(slice.start.unwrap_or(0));
    let end = from_start(slice.end.unwrap_or(length));
    if start == end {
        Ok(0..0)
    } else if !(0..length).contains(&start) {
        Err(Error::OutOfBounds { index: start, length })
    } else if !(0..=length).contains(&end) {
        Err(Error::OutOfBounds { index: end - 1, length })
    } else if start > end {
        Err(Error::BackwardSlice { start, end })
    } else {
        Ok(start as usize..end as usize)
    }
}
