//! From the text of a template to its parts.
//!
//! kubectl cuts out what stands in brackets before it looks inside, and reads each piece as a query of its own. That
//! is why `['a.b']` means two keys, and why no key in brackets can hold a comma.

use super::ast::{Filter, Part, Role, Selector, Slice};
use super::{Error, quoted};
use crate::value::Value;

/// How deep brackets may nest: far more than can be useful.
const MAX_DEPTH: usize = 32;

pub fn template(text: &str) -> Result<Vec<Part>, Error> {
    Parser { rest: text, depth: 0 }.parts()
}

struct Parser<'a> {
    rest: &'a str,
    depth: usize,
}

impl<'a> Parser<'a> {
    fn eat(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    /// Takes everything before `end`, or all that is left.
    fn take(&mut self, end: Option<usize>) -> &'a str {
        let (taken, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        self.rest = rest;
        taken
    }

    fn parts(&mut self) -> Result<Vec<Part>, Error> {
        let mut parts = Vec::new();
        while !self.rest.is_empty() {
            let selectors =
                if self.eat("{") { self.query()? } else { vec![Selector::Text(self.take(self.rest.find('{')).into())] };
            let has =
                |wanted| selectors.iter().any(|selector| matches!(selector, Selector::Word(word) if word == wanted));
            let role = [("end", Role::End), ("range", Role::Range)].into_iter().find(|(word, _)| has(*word));
            parts.push(Part { role: role.map_or(Role::Print, |(_, role)| role), selectors });
        }
        Ok(parts)
    }

    fn inner_query(&self, text: &str) -> Result<Vec<Selector>, Error> {
        if self.depth == MAX_DEPTH {
            return Err(Error::Runaway);
        }
        let parts = Parser { rest: &format!("{{{text}}}"), depth: self.depth + 1 }.parts()?;
        Ok(parts.into_iter().next().map(|part| part.selectors).unwrap_or_default())
    }

    /// Reads up to and including the closing brace.
    fn query(&mut self) -> Result<Vec<Selector>, Error> {
        let mut selectors = Vec::new();
        loop {
            // `@` and `$` both mean what has matched so far.
            self.rest = self.rest.trim_start_matches([' ', '@', '$']);
            if self.eat("}") {
                return Ok(selectors);
            } else if self.eat("[?(") {
                selectors.push(self.filter()?);
            } else if self.eat("[") {
                let inside = self.take(self.rest.find([']', '\n']));
                if !self.eat("]") {
                    return Err(Error::UnterminatedArray);
                }
                selectors.extend(self.subscript(inside)?);
            } else if self.eat("..") {
                if matches!(selectors.last(), Some(Selector::Descendants)) {
                    return Err(Error::RepeatedDescent);
                }
                selectors.push(Selector::Descendants);
                if self.rest.starts_with(is_word_character) {
                    selectors.push(self.field());
                }
            } else if self.eat(".") {
                selectors.push(self.field());
            } else {
                selectors.push(self.operand()?);
            }
        }
    }

    fn field(&mut self) -> Selector {
        let mut is_escaped = false;
        let end = self.rest.find(|character| {
            let is_end = !is_escaped && ends_a_name(character);
            is_escaped = !is_escaped && character == '\\';
            is_end
        });
        match self.take(end) {
            "*" => Selector::Children,
            name => Selector::Field(name.replace('\\', "").into()),
        }
    }

    fn operand(&mut self) -> Result<Selector, Error> {
        match self.rest.chars().next() {
            None | Some('\n' | '\r') => Err(Error::UnclosedAction),
            Some(quote @ ('"' | '\'')) => {
                let (text, rest) = quoted::split_literal(self.rest, quote)?;
                self.rest = rest;
                Ok(Selector::Text(text))
            }
            Some('+' | '-' | '0'..='9') => {
                let end = self.rest[1..].find(|next| !matches!(next, '0'..='9' | '.'));
                number(self.take(end.map(|end| end + 1))).map(Selector::Constant)
            }
            Some(first) if is_word_character(first) => {
                let word = self.take(self.rest.find(ends_a_name));
                Ok(word
                    .parse()
                    .map_or_else(|_| Selector::Word(word.into()), |flag| Selector::Constant(Value::Bool(flag))))
            }
            Some(other) => Err(Error::UnexpectedCharacter(other)),
        }
    }

    fn subscript(&self, inside: &str) -> Result<Vec<Selector>, Error> {
        if inside.contains(',') {
            let choices = inside.split(',').map(|choice| self.inner_query(&format!("[{}]", choice.trim_matches(' '))));
            return Ok(vec![Selector::Union(choices.collect::<Result<_, _>>()?)]);
        }
        match inside.strip_prefix('\'').and_then(|quoted| quoted.strip_suffix('\'')) {
            Some(key) if !key.contains('\'') => self.inner_query(&format!(".{key}")),
            _ => Ok(vec![index_or_slice(inside)?]),
        }
    }

    fn filter(&mut self) -> Result<Selector, Error> {
        let condition = self.take(Some(condition_end(self.rest).ok_or(Error::UnterminatedFilter)?));
        if !self.eat(")]") {
            return Err(Error::UnclosedFilter);
        }
        Ok(Selector::Filter(match split_comparison(condition) {
            Some([left, operator, right]) => {
                Filter { left: self.inner_query(left)?, comparison: Some((operator.into(), self.inner_query(right)?)) }
            }
            None => Filter { left: self.inner_query(condition)?, comparison: None },
        }))
    }
}

fn is_word_character(character: char) -> bool {
    character == '_' || character.is_alphanumeric()
}

fn ends_a_name(character: char) -> bool {
    " \t\r\n.,[]$@{}".contains(character)
}

fn number(text: &str) -> Result<Value, Error> {
    let float = || text.parse().ok().filter(|number: &f64| number.is_finite()).map(Value::Float);
    text.parse().ok().map(Value::Int).or_else(float).ok_or_else(|| Error::InvalidNumber(text.into()))
}

fn index_or_slice(inside: &str) -> Result<Selector, Error> {
    if inside == "*" {
        return Ok(Selector::Items);
    }
    let written: Vec<&str> = inside.split(':').collect();
    let is_numeric = |text: &&str| text.strip_prefix('-').unwrap_or(text).bytes().all(|byte| byte.is_ascii_digit());
    if written.len() > 3 || !written.iter().all(is_numeric) {
        return Err(Error::InvalidIndex(inside.into()));
    }
    let bound = |position: usize| {
        let text = written.get(position).filter(|text| !text.is_empty());
        text.map(|&text| text.parse().map_err(|_| Error::IndexNotANumber(text.into()))).transpose()
    };
    Ok(match written.len() {
        1 => Selector::Index(bound(0)?.unwrap_or(0)),
        _ => Selector::Slice(Slice { start: bound(0)?, end: bound(1)?, step: bound(2)? }),
    })
}

/// The offset of the `)` that ends a filter. Only the first string in it may hold one.
fn condition_end(text: &str) -> Option<usize> {
    let first = text.find(['"', '\'', ')', '\n'])?;
    let from = match text[first..].chars().next()? {
        quote @ ('"' | '\'') => first + quoted::closing_quote(&text[first..], quote)?,
        _ => first,
    };
    Some(from + text[from..].find([')', '\n'])?).filter(|&end| text[end..].starts_with(')'))
}

/// Cuts at the first run of operator signs, even inside a string. The right side gets at least one character.
fn split_comparison(condition: &str) -> Option<[&str; 3]> {
    const SIGNS: [char; 4] = ['!', '<', '>', '='];
    let (left, rest) = condition.split_at(condition.find(SIGNS).filter(|&at| at > 0)?);
    let (operator, right) = rest.split_at(rest.find(|sign| !SIGNS.contains(&sign)).unwrap_or(rest.len() - 1));
    (!operator.is_empty()).then_some([left, operator, right])
}
