//! Keeping users' text from being taken for anything but text.

use std::borrow::Cow;

/// Whether a terminal would act on it, or let it reorder what is shown.
pub fn is_unprintable(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{2028}' | '\u{2029}')
}

/// One line for a terminal: control characters, line ends among them, are written as escapes.
pub fn terminal(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return text.into();
    }
    text.chars().map(|c| if is_unprintable(c) { c.escape_default().to_string() } else { c.to_string() }).collect()
}

/// Several lines for a terminal. Each after the first starts with `margin`, so that none can pass for one of ours.
pub fn terminal_lines(text: &str, margin: &str) -> String {
    text.trim_end_matches('\n').split('\n').map(terminal).collect::<Vec<_>>().join(&format!("\n{margin}"))
}

/// A report with a backslash before each `::` that starts a line. GitHub Actions runs such a line of a job's output as
/// a command, however far it is indented.
pub fn without_commands(report: &str) -> Cow<'_, str> {
    if !report.lines().any(is_command) {
        return report.into();
    }
    let escaped = |line: &str| if is_command(line) { line.replacen("::", r"\::", 1) } else { line.to_owned() };
    report.split_inclusive('\n').map(escaped).collect()
}

pub fn is_command(line: &str) -> bool {
    line.trim_start().starts_with("::")
}

/// For text that is safe for a terminal already: XML cannot hold these two either, even as references.
pub(super) fn xml(text: &str) -> String {
    without_commands(text).replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escape_codes_are_shown_and_not_sent() {
        assert_eq!(terminal("a\x1b[2J\u{9b}\né"), r"a\u{1b}[2J\u{9b}\né");
        assert_eq!(terminal_lines("a\nerror: b\n", "  | "), "a\n  | error: b");
    }
}
