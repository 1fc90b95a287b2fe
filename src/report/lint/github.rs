//! Findings as workflow commands, which GitHub Actions shows beside the lines.

use super::entry::{Entry, Location};
use crate::report::escape;
use crate::source::Severity;

pub(super) fn write(entries: &[Entry]) -> String {
    entries.iter().map(command).collect()
}

fn command(entry: &Entry) -> String {
    let level = match entry.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Note => "notice",
    };
    let place = entry.location.as_ref().map(properties).unwrap_or_default();
    // A log shows the text alone, so that names the place again.
    let text = entry.place().map_or_else(|| entry.full_text(), |place| format!("{place}: {}", entry.full_text()));
    format!("::{level} {place}title={}::{}\n", entry.rule, data(&text))
}

fn properties(Location { file, start, end, .. }: &Location) -> String {
    let file = data(file).replace(':', "%3A").replace(',', "%2C");
    // GitHub takes columns only for an annotation of one line.
    let extent = if start.line == end.line {
        format!("col={},endColumn={}", start.column, end.column)
    } else {
        format!("endLine={}", end.line)
    };
    format!("file={file},line={},{extent},", start.line)
}

/// Text on one line, in which the runner finds no command, in either of its two syntaxes.
fn data(text: &str) -> String {
    escape::terminal_lines(text, "").replace('%', "%25").replace('\n', "%0A").replace("##[", "## [")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_cannot_start_a_command() {
        assert_eq!(data("100%\r\n::error::x ##[group]"), r"100%25\r%0A::error::x ## [group]");
    }
}
