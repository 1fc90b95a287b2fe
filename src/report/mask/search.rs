//! Finding any of many secrets in a text, however it is spelt there.
//!
//! An automaton over megabytes of random bytes takes a hundred times their memory. Reports are mostly short texts, so
//! this indexes each spelling by its start, and leaves long secrets alone until a text could hold one.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::OnceLock;

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, STANDARD_NO_PAD};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::value::Str;
use crate::{gotemplate, json};

/// A shorter secret is found only where it stands as a word of its own, or no message would stay readable.
const MIN_ANYWHERE: usize = 6;

/// A secret of at least so many bytes is long.
const LONG: usize = 256;

#[derive(Default)]
pub(super) struct Search {
    secrets: BTreeSet<Str>,
    /// The short secrets, and each line of all of them.
    short: OnceLock<Index>,
    long: OnceLock<Index>,
}

#[derive(Default)]
struct Index {
    by_start: FxHashMap<[u8; MIN_ANYWHERE], Vec<Box<[u8]>>>,
    words: FxHashSet<Box<[u8]>>,
}

impl Search {
    pub fn new(secrets: BTreeSet<Str>) -> Self {
        Self { secrets, ..Self::default() }
    }

    pub fn is_secret(&self, text: &str) -> bool {
        self.secrets.contains(text.as_bytes())
    }

    /// Where secrets are in `text`. The ranges may overlap.
    pub fn find(&self, text: &str) -> Vec<Range<usize>> {
        if self.secrets.is_empty() {
            return Vec::new();
        }
        let spelt = |is_long: bool| {
            self.secrets.iter().filter(move |secret| (secret.trim_ascii().len() >= LONG) == is_long).flat_map(spellings)
        };
        let short = self.short.get_or_init(|| spelt(false).chain(self.secrets.iter().flat_map(lines)).collect());
        let mut ranges = short.find(text.as_bytes());
        if text.len() >= LONG {
            ranges.extend(self.long.get_or_init(|| spelt(true).collect()).find(text.as_bytes()));
        }
        ranges.iter().map(|range| text.floor_char_boundary(range.start)..text.ceil_char_boundary(range.end)).collect()
    }
}

impl Index {
    fn find(&self, text: &[u8]) -> Vec<Range<usize>> {
        let is_in_word = |at: Option<usize>| at.and_then(|at| text.get(at)).is_some_and(u8::is_ascii_alphanumeric);
        let mut ranges = Vec::new();
        for start in 0..text.len() {
            let rest = &text[start..];
            let candidates = rest.first_chunk().and_then(|head| self.by_start.get(head)).into_iter().flatten();
            ranges.extend(candidates.filter(|secret| rest.starts_with(secret)).map(|it| start..start + it.len()));
            if !self.words.is_empty() && !is_in_word(start.checked_sub(1)) {
                let words = (1..MIN_ANYWHERE.min(rest.len() + 1)).map(|length| start..start + length);
                ranges.extend(words.filter(|it| !is_in_word(Some(it.end)) && self.words.contains(&text[it.clone()])));
            }
        }
        ranges
    }
}

impl FromIterator<Vec<u8>> for Index {
    fn from_iter<I: IntoIterator<Item = Vec<u8>>>(spellings: I) -> Self {
        let mut index = Self::default();
        for spelling in spellings.into_iter().collect::<FxHashSet<_>>() {
            match spelling.first_chunk() {
                Some(head) => index.by_start.entry(*head).or_default().push(spelling.into()),
                None => drop(index.words.insert(spelling.into())),
            }
        }
        index
    }
}

/// Those of a secret that has several. One may be shown without the others, as in an excerpt.
fn lines(secret: &Str) -> impl Iterator<Item = Vec<u8>> {
    let lines = secret.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
    lines.filter(|line| (MIN_ANYWHERE..secret.trim_ascii().len()).contains(&line.len())).map(Vec::from)
}

/// The ways in which a whole secret can stand in a text: plain, escaped, and in base64.
fn spellings(secret: &Str) -> Vec<Vec<u8>> {
    let unquoted = |quoted: &[u8]| quoted.get(1..quoted.len().saturating_sub(1)).unwrap_or_default().to_vec();
    let mut in_json = Vec::new();
    let _ = json::write(&mut in_json, &secret.into(), json::Style::Compact);
    let mut forms = vec![
        secret.trim_ascii().to_vec(),
        unquoted(&in_json),
        unquoted(json::to_string(&secret.into()).as_bytes()),
        unquoted(gotemplate::fmt::quote(secret).as_ref()),
        unquoted(format!("{:?}", secret.to_str()).as_bytes()),
        STANDARD.encode(secret).into_bytes(),
    ];
    // Inside a longer text it may start at any of three offsets, and its first and last groups depend on its neighbours.
    for skipped in 0..3 {
        let (groups, _) = secret.get(skipped..).unwrap_or_default().as_chunks::<3>();
        if groups.len() >= 2 {
            forms.push(STANDARD_NO_PAD.encode(groups.as_flattened()).into_bytes());
        }
    }
    forms
}
