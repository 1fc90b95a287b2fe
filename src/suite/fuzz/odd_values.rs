//! Values that people seldom write, and that break a template which does not expect them.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use sha2::{Digest, Sha256};

use crate::json;
use crate::value::{Str, Value};

/// Valid as names and as label values: those that YAML reads as another type, those that can be joined into one
/// another, one with a dot, and the longest.
const NAMES: [&str; 16] = [
    "1234",
    "0755",
    "1e3",
    "0x1f",
    "true",
    "no",
    "y",
    "null",
    "2026-01-01",
    "a",
    "a-b",
    "b",
    "b-c",
    "c",
    "a.b",
    "a-name-of-63-characters-which-is-the-most-that-a-label-can-hold",
];

/// Valid as label values only.
const LABELS: [&str; 5] = ["", "false", "True", "UPPER_case", "1.10"];

/// What is special to YAML, JSON, templates, patterns and number parsers.
const TEXTS: [&str; 32] = [
    "",
    " ",
    "~",
    "-1",
    "0",
    "1.5",
    "99999999999999999999",
    ": more",
    " # more",
    "- item",
    "*alias",
    "|",
    "'",
    "\"",
    "\\",
    ",",
    "(",
    "[",
    "{",
    "[]",
    "{}",
    "[null]",
    "[1,\"a\",{}]",
    "{\"a\":null}",
    "{{ .more }}",
    "%s",
    "../more",
    "\nmore: 1",
    "\n---\nmore",
    "\r\n",
    "\t",
    "é日本😀",
];

/// The random choices of one run.
pub struct Random(ChaCha8Rng);

impl Random {
    /// Each run has a stream of its own, so the order in which threads take the runs changes nothing.
    pub fn new(seed: usize, run: usize) -> Self {
        Self(ChaCha8Rng::from_seed(Sha256::digest(format!("{seed} {run}")).into()))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound.max(1)
    }

    pub fn one_in(&mut self, times: usize) -> bool {
        self.below(times) == 0
    }

    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> Option<&'a T> {
        choices.get(self.below(choices.len()))
    }

    pub fn odd_name(&mut self) -> &'static str {
        NAMES[self.below(NAMES.len())]
    }

    pub fn odd_label(&mut self) -> &'static str {
        if self.one_in(2) { self.odd_name() } else { LABELS[self.below(LABELS.len())] }
    }

    /// In place of `usual` or after it. In JSON it may go inside, so that a template which parses it gets to see it.
    pub fn odd_text(&mut self, usual: &Str) -> Str {
        let odd = if self.one_in(4) { self.odd_label() } else { TEXTS[self.below(TEXTS.len())] };
        match json::parse(usual, json::Numbers::Kubernetes) {
            Ok(parsed) if parsed.depth() > 0 && self.one_in(2) => {
                let mut replace = |scalar: &Value| if self.one_in(2) { odd.into() } else { scalar.clone() };
                json::to_string(&parsed.map_scalars(&mut replace)).into()
            }
            _ if self.one_in(3) => format!("{usual}{odd}").into(),
            _ => odd.into(),
        }
    }
}
