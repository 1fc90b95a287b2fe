//! Fixes for a render that stops on a key which a map lacks.

use std::sync::OnceLock;

use rustc_hash::FxHashSet;

use super::absent_value::printing_nothing;
use super::rewrite::{Rewrite, fix, function_name};
use super::syntax::{Syntax, Word};
use super::usage::{self, Usage};
use crate::gotemplate::ast::{Chain, Expression, ExpressionKind};
use crate::gotemplate::fmt::quote;
use crate::operator::Outcome;
use crate::source::{Applicability, Fix, Span};
use crate::text::nearest;
use crate::value::Str;

/// What the operators and Helm put at the top of a template's data. They are always there.
const ROOTS: [&str; 5] = ["parameters", "instance", "config", "Values", "Release"];

/// The fields at the top of an object. Below them the API server drops a null, which `dig` would stop at.
const OBJECT_FIELDS: [&str; 3] = ["metadata", "spec", "status"];

const METADATA_FIELDS: [&str; 10] = [
    "name",
    "namespace",
    "labels",
    "annotations",
    "finalizers",
    "ownerReferences",
    "creationTimestamp",
    "deletionTimestamp",
    "generation",
    "uid",
];

/// From this many optional keys on, `dig` reads better than `index` inside `index`.
const DIG_FROM: usize = 3;

/// The fields that found their key in some render.
pub struct PresentKeys<'o> {
    outcome: &'o Outcome,
    fields: OnceLock<FxHashSet<&'o Span>>,
}

impl<'o> PresentKeys<'o> {
    pub const fn of(outcome: &'o Outcome) -> Self {
        Self { outcome, fields: OnceLock::new() }
    }

    pub fn has(&self, field: &Span) -> bool {
        let found = || {
            let renderings = self.outcome.instances().iter().filter_map(|it| it.reconciliation.rendering.as_ref());
            renderings.flat_map(|it| &it.trace().lookups).filter(|it| it.found).map(|it| &it.span).collect()
        };
        self.fields.get_or_init(found).contains(field)
    }
}

/// `likely` is a key that `field` may be a misspelling of, and `is_seen` says whether any data has the key itself.
pub fn fixes(
    syntax: &Syntax,
    field: &Span,
    likely: Option<&Str>,
    is_map_nil: bool,
    is_seen: impl Fn() -> bool,
) -> Option<Vec<Fix>> {
    let position_in = |word: &Word| chain_of(word.expression)?.fields.iter().position(|it| it.span == *field);
    let word = syntax.find_word(field, |word| position_in(word).is_some())?;
    let (chain, absent) = (chain_of(word.expression)?, position_in(&word)?);
    if word.position == 0 && (word.stage > 0 || !word.command().arguments.is_empty()) {
        return None;
    }
    let keys = chain.fields.iter().map(|field| field.name.to_string()).collect();
    let mut read = Read { syntax, word, chain, keys, usage: usage::of_word(syntax, word) };

    // Letting a misspelt key be absent would hide the mistake for good.
    if let Some(meant) = read.misspelt_metadata(absent).or_else(|| likely.and_then(Str::as_str).filter(|_| !is_seen()))
    {
        let is_word = meant.chars().all(|character| character.is_alphanumeric() || character == '_');
        let renamed = fix("", [Rewrite::Replace(field.clone(), format!(".{meant}"))]).filter(|_| is_word);
        read.keys[absent] = meant.to_owned();
        let guesses = renamed.into_iter().chain(read.guards(absent, is_map_nil));
        return Some(guesses.map(|fix| Fix { description: format!("read `{meant}`"), ..unsafe_fix(fix) }).collect());
    }
    // No object can supply a key that the operator's own maps lack.
    if absent == 1 && ["parameters", "instance"].contains(&&*read.keys[0]) && read.usage != Usage::Tested {
        return None;
    }
    let guards = read.guards(absent, is_map_nil);
    let prints_nothing_ever = read.usage == Usage::Text && !is_seen();
    Some(if prints_nothing_ever { guards.into_iter().map(unsafe_fix).collect() } else { guards })
}

fn unsafe_fix(fix: Fix) -> Fix {
    Fix { applicability: Applicability::Unsafe, ..fix }
}

fn chain_of(expression: &Expression) -> Option<&Chain> {
    if let ExpressionKind::Chain(chain) = &expression.kind { Some(chain) } else { None }
}

/// A chain of fields where it is used.
struct Read<'s, 't> {
    syntax: &'s Syntax<'t>,
    word: Word<'t>,
    chain: &'t Chain,
    /// One for each field.
    keys: Vec<String>,
    usage: Usage,
}

impl Read<'_, '_> {
    fn misspelt_metadata(&self, absent: usize) -> Option<&'static str> {
        let (key, holder) = (&self.keys[absent], self.keys.get(absent.checked_sub(1)?)?);
        nearest(key, METADATA_FIELDS).filter(|_| holder == "metadata" && !METADATA_FIELDS.contains(&key.as_str()))
    }

    /// Ways to read the chain when the field at `absent` is. Each later one lets one more before it be absent too.
    fn guards(&self, absent: usize, is_map_nil: bool) -> Vec<Fix> {
        let is_always_there = |position: usize| {
            let key = self.keys[position].as_str();
            key == "metadata" || (position == 0 && ROOTS.contains(&key))
        };
        let firsts: Vec<_> = (0..=absent).rev().take_while(|&it| it == absent || !is_always_there(it)).collect();
        let mut guards = Vec::new();
        for &first in firsts.iter().filter(|&&first| !(is_map_nil && first == absent)) {
            guards.extend(self.dig(first));
            guards.extend(self.index(first, false));
        }
        if firsts.last() == Some(&0) {
            guards.extend(self.index(0, true));
        }
        guards
    }

    /// The text before the field at `first`, and the keys from there on, in quotes.
    fn split(&self, first: usize) -> (&str, Vec<String>) {
        let whole = &self.word.expression.span;
        let receiver = &whole.text()[..self.chain.fields[first].span.range().start - whole.range().start];
        let keys = self.keys[first..].iter().map(|key| quote(key.as_bytes()));
        (if receiver.is_empty() { "." } else { receiver }, keys.collect())
    }

    fn index(&self, first: usize, is_receiver_optional: bool) -> Option<Fix> {
        let (receiver, keys) = self.split(first);
        let (last, earlier) = keys.split_last()?;
        let start = if is_receiver_optional { format!("(default dict {receiver})") } else { receiver.to_owned() };
        let map = earlier.iter().fold(start, |map, key| format!("(default dict (index {map} {key}))"));
        let command = match (self.usage, self.usage.stand_in()) {
            // Unlike `default ""`, this keeps a `false` or a 0.
            (Usage::Text, _) => format!("get {map} {last}"),
            (_, Some(stand_in)) => format!("default {stand_in} (index {map} {last})"),
            (_, None) => format!("index {map} {last}"),
        };
        fix(format!("let the key {} be absent", keys[0]), self.replaced_by(command))
    }

    fn dig(&self, first: usize) -> Option<Fix> {
        let (receiver, keys) = self.split(first);
        let is_in_object = self.keys[..=first].iter().any(|key| OBJECT_FIELDS.contains(&key.as_str()));
        if keys.len() < DIG_FROM || !is_in_object {
            return None;
        }
        let of_usage = self.usage.stand_in().unwrap_or(if self.usage == Usage::Ranged { "list" } else { "nil" });
        let (fallback, replaced) = self.empty_default().unwrap_or((of_usage, self.word.expression.span.clone()));
        let mut rewrites = self.replaced_by(format!("dig {} {fallback} {receiver}", keys.join(" ")));
        if let Some(Rewrite::Replace(span, _)) = rewrites.first_mut() {
            *span = replaced;
        }
        fix(format!("let the key {} be absent", keys[0]), rewrites)
    }

    /// Of `.a.b.c | default list`, which `dig` says in one command: the fallback, and all of that text.
    fn empty_default(&self) -> Option<(&'static str, Span)> {
        let next = self.word.pipeline.commands.get(1).filter(|_| self.word.position == 0)?;
        let ("default", [argument]) = (function_name(&next.head)?, &next.arguments[..]) else { return None };
        let fallback = function_name(argument).filter(|name| ["list", "dict"].contains(name))?;
        let span = &self.word.expression.span;
        Some((fallback, span.source().span(span.range().start..next.span.range().end)))
    }

    fn replaced_by(&self, command: String) -> Vec<Rewrite> {
        let text = if self.word.position == 0 { command } else { format!("({command})") };
        let replacement = Rewrite::Replace(self.word.expression.span.clone(), text);
        std::iter::once(replacement).chain(printing_nothing(self.syntax, self.word)).collect()
    }
}
