//! Findings on one line each, as editors and `grep` read them.

use super::entry::Entry;
use crate::report::{Palette, escape};

pub(super) fn write(entries: &[Entry], palette: Palette) -> String {
    let line = |entry: &Entry| {
        let place = entry.place().map_or_else(|| "fanout".to_owned(), |place| escape::terminal(&place).into_owned());
        let kind = palette.paint(entry.severity.into(), format_args!("{}[{}]", entry.severity.name(), entry.rule));
        format!("{place}: {kind}: {}\n", escape::terminal(&entry.message))
    };
    entries.iter().map(line).collect()
}
