//! Fixes that change one token.

use super::rewrite::{Rewrite, fix};
use crate::source::{Fix, Span};

pub fn strict_call(name: &Span, strict: &str) -> Option<Fix> {
    fix(format!("call `{strict}`"), [Rewrite::Replace(name.clone(), strict.to_owned())])
}

/// `marker` is `{{-` or `-}}`.
pub fn without_marker(action: &Span, marker: &str) -> Option<Fix> {
    let text = action.text();
    let untrimmed = match text.strip_prefix(marker) {
        Some(rest) => Rewrite::Replace(action.first_line(), format!("{{{{{}", rest.lines().next()?)),
        None => {
            let last_line = action.part(text.rfind('\n').map_or(0, |end| end + 1)..usize::MAX);
            let kept = last_line.text().strip_suffix(marker)?.to_owned();
            Rewrite::Replace(last_line, kept + "}}")
        }
    };
    fix(format!("take the trim marker out of `{marker}`"), [untrimmed])
}
