//! The diagnostic for a YAML error, with the likely cause as judged from the text around it.

use super::{Error, ErrorKind};
use crate::source::{Diagnostic, Span};
use crate::value::format_float;

impl Error {
    /// The place to edit in the parsed text. A parser often notices a fault only some lines after it.
    pub fn culprit(&self) -> Span {
        likely_cause(self).span
    }

    pub fn to_diagnostic(&self) -> Diagnostic {
        let Cause { span, label, help } = likely_cause(self);
        let diagnostic =
            Diagnostic::error(format!("invalid YAML: {}", self.summary())).labelled(&span, label).help(help);
        if span.line() == self.span.line() || self.span.text().is_empty() {
            return diagnostic;
        }
        diagnostic.related(self.span.clone(), "reading stopped here")
    }

    /// Go's words without its line number, unless they are about Go's own types.
    fn summary(&self) -> String {
        match &self.kind {
            ErrorKind::Syntax { problem, .. } => problem.clone(),
            ErrorKind::Separator(_) => "invalid document separator".into(),
            ErrorKind::CollectionAsKey(_) => "invalid map key: a key cannot be a list or a mapping".into(),
            ErrorKind::UnsupportedKey { number: None, .. } => "a key cannot be null".into(),
            ErrorKind::UnsupportedKey { .. } => "a key cannot be a number this large".into(),
            ErrorKind::NotFinite(number) => format!("unsupported value: {}", format_float(*number)),
            ErrorKind::Exceeded(exceeded) => exceeded.to_string(),
            other => other.to_string().trim_start_matches("yaml: ").into(),
        }
    }
}

struct Cause {
    span: Span,
    label: &'static str,
    help: String,
}

fn cause(span: &Span, label: &'static str, help: impl Into<String>) -> Cause {
    Cause { span: span.clone(), label, help: help.into() }
}

const QUOTE_IT: &str = "put the value in quotes";
const IF_TRUNCATED: &str = "if the file was truncated, save or export it again";

fn likely_cause(error: &Error) -> Cause {
    let here = |help: &str| cause(&error.span.first_line(), "", help);
    match &error.kind {
        ErrorKind::Syntax { problem, opened, .. } => ErrorContext::new(error, problem, opened.as_ref()).cause(),
        ErrorKind::Separator(_) => here(
            "Kubernetes cuts a file at every line that starts with `---`: leave only a comment after it, or indent the line",
        ),
        ErrorKind::UnknownAnchor(name) => here(&format!(
            "define `&{name}` earlier in the same document, or quote the value if it is text that starts with `*`"
        )),
        ErrorKind::RecursiveAnchor(_) => here("an alias cannot stand inside the value that it names"),
        ErrorKind::ExcessiveAliasing => here("Kubernetes refuses a document made almost wholly of aliases: use fewer"),
        ErrorKind::InvalidMerge => here("write `<<: *name` or `<<: [*one, *two]`, where each anchor is on a mapping"),
        ErrorKind::CollectionAsKey(_) => ErrorContext::new(error, "", None)
            .template_action()
            .unwrap_or_else(|| here("if this is text, put it in quotes")),
        ErrorKind::UnsupportedKey { .. } => here("put the key in quotes"),
        ErrorKind::WrongTag { wanted, .. } => here(&format!("remove the tag `!!{wanted}`, or correct the value")),
        ErrorKind::InvalidBinary => here("give padded base64 with no spaces in it, or remove the tag"),
        ErrorKind::NotFinite(_) => here("Kubernetes has no such number; if this is text, put it in quotes"),
        ErrorKind::Exceeded(exceeded) => here(&exceeded.help()),
    }
}

/// A syntax error, and the lines around it.
struct ErrorContext<'a> {
    document: &'a Span,
    problem: &'a str,
    /// Where the parser stopped.
    stop: &'a Span,
    opened: Option<&'a Span>,
    /// The line most likely at fault, and the one with content above it.
    line: Span,
    previous: Option<Span>,
}

impl<'a> ErrorContext<'a> {
    fn new(error: &'a Error, problem: &'a str, opened: Option<&'a Span>) -> Self {
        let is_noticed_late = problem == "could not find expected ':'" || error.span.text().is_empty();
        let line = opened.filter(|_| is_noticed_late).unwrap_or(&error.span).enclosing_line();
        let above = (error.document.line()..line.line()).rev().filter_map(|number| line.source().line(number));
        let previous = above.into_iter().find(|line| has_content(line.text()));
        Self { document: &error.document, problem, stop: &error.span, opened, line, previous }
    }

    fn cause(&self) -> Cause {
        let checks = [
            Self::control_character,
            Self::conflict_marker,
            Self::pasted_line,
            Self::template_action,
            Self::wrong_space,
            Self::curly_quote,
            Self::unclosed,
            Self::quote_left_open,
            Self::needs_quotes,
        ];
        checks.iter().find_map(|check| check(self)).unwrap_or_else(|| self.layout())
    }

    fn lines(&self) -> impl Iterator<Item = Span> {
        let first = self.document.line();
        (first..first + self.document.text().lines().count()).filter_map(|number| self.document.source().line(number))
    }

    /// The first `wanted` on the line at fault, or else on the one above.
    fn nearby(&self, wanted: impl Fn(&str) -> Option<(usize, usize)>) -> Option<Span> {
        let mut lines = std::iter::once(&self.line).chain(&self.previous);
        lines.find_map(|line| wanted(line.text()).map(|(at, length)| line.part(at..at + length)))
    }

    fn before_stop(&self) -> &str {
        self.line.text().get(..self.stop.range().start.saturating_sub(self.line.range().start)).unwrap_or_default()
    }

    fn control_character(&self) -> Option<Cause> {
        let character = self.stop.text().chars().next().filter(|_| self.problem.starts_with("control characters"))?;
        let help = match character {
            '\u{1B}' => "this is a terminal colour code: save the output again without colour".into(),
            _ => format!("remove it, or write it as `\\u{:04X}` inside double quotes", u32::from(character)),
        };
        Some(cause(self.stop, "an invisible character", help))
    }

    fn conflict_marker(&self) -> Option<Cause> {
        let marker =
            self.lines().find(|line| line.text().starts_with("<<<<<<<") || line.text().starts_with(">>>>>>>"))?;
        Some(cause(&marker, "a merge conflict marker", "resolve the conflict, and remove its markers"))
    }

    fn pasted_line(&self) -> Option<Cause> {
        let opening = self.lines().filter(|line| has_content(line.text())).take(1);
        let mut candidates = opening.chain([self.line.clone()]).chain(self.previous.clone());
        candidates.find_map(|line| {
            let (label, help) = pasted(line.text())?;
            Some(cause(&line, label, help))
        })
    }

    fn template_action(&self) -> Option<Cause> {
        let unquoted_action = |line: &str| {
            let at = line.find("{{").filter(|&at| line[..at].matches(['"', '\'']).count().is_multiple_of(2))?;
            Some((at, line[at..].find("}}").map_or(2, |end| end + 2)))
        };
        let help = "this text is read as plain YAML: put template actions inside a block such as `gotemplate: |` and \
                    indent them with it, render a Helm chart's files as a chart, or quote the value to keep the braces";
        Some(cause(&self.nearby(unquoted_action)?, "a Go template action", help))
    }

    fn wrong_space(&self) -> Option<Cause> {
        if self.stop.text() == "\t" {
            return Some(cause(self.stop, "a tab", "YAML is indented with spaces: replace the tabs"));
        }
        let is_odd =
            |character: char| matches!(character, '\u{A0}' | '\u{2000}'..='\u{200B}' | '\u{3000}' | '\u{FEFF}');
        let space = self.nearby(|line| Some((line.find(is_odd)?, 1)))?;
        Some(cause(&space, "not an ordinary space", "text copied from a web page often has these: type it again"))
    }

    fn curly_quote(&self) -> Option<Cause> {
        let at = self.line.text().find(['“', '”', '‘', '’'])?;
        let help = "YAML knows only straight quotes: replace the curly quotes with \" or '";
        Some(cause(&self.line.part(at..at + 1), "a curly quote", help))
    }

    fn unclosed(&self) -> Option<Cause> {
        let opened = self.opened?;
        let is_at_end = self.stop.text().is_empty();
        match (self.problem, opened.text()) {
            ("found unexpected end of stream" | "found unexpected document indicator", _) => {
                Some(cause(opened, "this quote is never closed", format!("close the quote; {IF_TRUNCATED}")))
            }
            (problem, "[" | "{") if problem.contains("','") && (is_at_end || opened.line() != self.stop.line()) => {
                let help = format!("close the bracket, or add the comma that is missing inside it; {IF_TRUNCATED}");
                Some(cause(opened, "this bracket is still open", help))
            }
            ("did not find expected node content", _) if is_at_end => {
                let last = self.lines().filter(|line| has_content(line.text())).last()?;
                Some(cause(&last, "the text ends here", format!("close the bracket; {IF_TRUNCATED}")))
            }
            _ => None,
        }
    }

    /// A string that lacks its closing quote runs on to the next quote, and the parser fails at what follows that.
    fn quote_left_open(&self) -> Option<Cause> {
        let quote = self.before_stop().trim_end().chars().next_back().filter(|last| matches!(last, '"' | '\''))?;
        let before = self.document.text().get(..self.line.range().start.checked_sub(self.document.range().start)?)?;
        let at = before.rfind(quote).filter(|_| self.before_stop().matches(quote).count() == 1)?;
        Some(cause(&self.document.part(at..at + 1), "this quote is not closed on its line", "close the quote"))
    }

    fn needs_quotes(&self) -> Option<Cause> {
        let before = self.before_stop().trim_end();
        let is_in_value = self.before_stop().contains(": ");
        let help = match (self.problem, self.stop.text()) {
            ("found unknown escape character" | "did not find expected hexdecimal number", _) => {
                "a backslash starts an escape inside double quotes: double it, or use single quotes".into()
            }
            ("found invalid Unicode character escape code", _) => {
                "write the character itself, or as `\\U0001F600`".into()
            }
            ("mapping values are not allowed in this context", _) if is_in_value => {
                format!("a value with `: ` in it, or `:` at its end, reads as another key: {QUOTE_IT}")
            }
            (problem, _) if problem.contains("','") => format!("add the missing comma, or if this is text, {QUOTE_IT}"),
            _ if before.ends_with(['"', '\'']) => {
                "the string ended at the quote before this: write `\\\"` inside double quotes, `''` inside single ones"
                    .into()
            }
            ("found character that cannot start any token", first) => {
                format!("unquoted text cannot start with `{first}`: {QUOTE_IT}")
            }
            _ if is_in_value => format!("part of this value reads as YAML syntax: {QUOTE_IT}"),
            _ => return None,
        };
        Some(cause(self.stop, "", help))
    }

    fn layout(&self) -> Cause {
        let lacks_space =
            |line: &Span| line.text().contains(':') && !line.text().contains(": ") && !line.text().ends_with(':');
        let is_continued = self.problem == "mapping values are not allowed in this context";
        let stray = match &self.previous {
            _ if self.problem == "could not find expected ':'" => Some(&self.line),
            Some(previous) if is_continued && !previous.text().contains(": ") => Some(previous),
            _ => None,
        };
        match stray {
            Some(line) if lacks_space(line) => cause(&trimmed(line), "", "put a space after the colon of the key"),
            Some(line) => {
                let help = format!("write `key: value` or `- item`, or indent it under its key; {IF_TRUNCATED}");
                cause(&trimmed(line), "this line is not a key with a value", help)
            }
            None if is_continued => {
                let help = "the line above has a value already: line this key up with it, or remove that value";
                cause(&trimmed(&self.line), "indented too far", help)
            }
            None => {
                cause(self.stop, "", "check the indentation: the keys of a mapping, or the items of a list, line up")
            }
        }
    }
}

fn has_content(line: &str) -> bool {
    !matches!(line.trim().as_bytes(), [] | [b'#', ..] | b"---")
}

fn trimmed(line: &Span) -> Span {
    line.part(line.text().len() - line.text().trim_start().len()..line.text().trim_end().len())
}

/// A label and a fix, if the line is no YAML but was copied with it from a terminal or a web page.
pub fn pasted(line: &str) -> Option<(&'static str, &'static str)> {
    const COMMANDS: [&str; 4] = ["kubectl ", "oc ", "helm ", "cat "];
    let starts_with_any = |prefixes: &[&str]| prefixes.iter().any(|prefix| line.starts_with(prefix));
    let is_log_line = matches!(line.as_bytes(), [b'E' | b'W' | b'I', b'0' | b'1', b'0'..=b'9', _, _, b' ', ..]);
    let follows_prompt = |at: usize| at == 0 || line[..at].trim_end().ends_with(['$', '%', '#', '>', '❯']);
    let is_bare_prompt = line.contains('@') && !line.contains(": ") && line.trim_end().ends_with(['$', '%', '#']);
    let has_command = COMMANDS.iter().any(|command| line.find(command).is_some_and(follows_prompt));
    if line.starts_with("```") {
        Some(("a Markdown code fence", "remove the fence lines, and keep only the YAML between them"))
    } else if is_log_line || starts_with_any(&["Warning:", "WARNING:", "Error from server", "error:", "Error:"]) {
        Some(("a warning from kubectl or Helm", "remove this line; redirect with `>` and not `2>&1` to leave it out"))
    } else if starts_with_any(&["Pulled: ", "Digest: sha256:"]) {
        Some(("a message from Helm", "remove this line, which Helm prints when it pulls a chart"))
    } else if starts_with_any(&["$ ", "% ", "❯ ", "➜ ", "PS "])
        || ((has_command || is_bare_prompt) && !line.starts_with([' ', '#', '-']))
    {
        Some(("a shell prompt", "remove this line, which was copied from a terminal along with the YAML"))
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use crate::source::Source;
    use crate::yaml::{Options, read};

    #[test]
    fn names_the_line_to_edit_and_the_cause() {
        for (text, place, words) in [
            ("a:\n\tb: 1\n", "2:1", "replace the tabs"),
            ("a: 1\n\tb: 1\n", "2:1", "replace the tabs"),
            ("a:\u{a0}1\nb: 2\n", "1:3", "not an ordinary space"),
            ("a: “x: y”\n", "1:4", "curly quote"),
            ("$ kubectl get ns -o yaml\napiVersion: v1\n", "1:1", "shell prompt"),
            ("me@box:~$ oc get ns -o yaml\napiVersion: v1\n", "1:1", "shell prompt"),
            ("a: 1\nme@box:~$ kubectl get ns\n", "2:1", "shell prompt"),
            ("Warning: v1 is deprecated: use v2\napiVersion: v1\n", "1:1", "warning from kubectl"),
            ("W0102 10:11:12.1 7 loader.go:2] no config\napiVersion: v1\n", "1:1", "warning from kubectl"),
            ("a: 1\nme@box:~/x$ ", "2:1", "shell prompt"),
            ("Pulled: example.com/app:1.0\n- a\n", "1:1", "pulls a chart"),
            ("```yaml\na: 1\n```\n", "1:1", "code fence"),
            ("a: 1\n<<<<<<< HEAD\nb: 1\n=======\nb: 2\n>>>>>>> main\n", "2:1", "merge conflict"),
            ("a: 1\nname: {{ .Values.name }}\n", "2:7", "template action"),
            ("a: 1\n{{- if .x }}\nb: 1\n{{- end }}\n", "2:1", "template action"),
            ("a: \u{1b}[32mx\n", "1:4", "colour code"),
            ("a: 1\nb: \"unfinis", "2:4", "truncated"),
            ("a: 1\nb: [1,\n  2", "2:4", "truncated"),
            ("a: 1\nb: [1,", "2:1", "truncated"),
            ("a: 1\nmetad", "2:1", "truncated"),
            ("a: \"one\nb: 2\nc: \"three\"\n", "1:4", "close the quote"),
            ("a: note: this\n", "1:8", "reads as another key"),
            ("a: 'it's'\n", "1:8", "`''`"),
            ("a: \"\\d+\"\n", "1:5", "backslash"),
            ("a: @team\n", "1:4", "cannot start with `@`"),
            ("a: >=1.2\n", "1:5", "in quotes"),
            ("a: 1\nb:2\nc: 3\n", "2:1", "space after the colon"),
            ("a: 1\n  b: 2\n", "2:3", "indented too far"),
            ("a:\n    b: 1\n  c: 2\n", "3:3", "check the indentation"),
        ] {
            let diagnostic = read(&Source::file("f", text).whole(), &Options::default()).unwrap_err().to_diagnostic();
            let label = diagnostic.primary.as_ref().unwrap();
            let said = format!("{} {}: {}", label.span, label.text, diagnostic.help[0]);
            assert!(said.starts_with(&format!("f:{place} ")) && said.contains(words), "{text:?} gave {said}");
        }
    }
}
