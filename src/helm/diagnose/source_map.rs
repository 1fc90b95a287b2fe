//! From a place in a chart's output back to the chart's own files.
//!
//! The trace is exact for a template's literal text and string literals. Of anything else, such as a whole file that
//! `.Files.Get` embeds, it knows only the action that printed it, so the text is looked for among the chart's files.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::Arc;

use crate::helm::load::base_name;
use crate::helm::render::{Job, OutputError, TemplateFile};
use crate::source::{Source, Span, find_embedded};

/// `toJson | quote` escapes a text twice.
const MAX_ESCAPINGS: usize = 2;

/// The output with this index, as a source whose spans lead to the chart's files.
pub fn output_source(
    job: &Arc<Job>,
    index: usize,
    file: &TemplateFile,
    printed: Vec<u8>,
) -> Result<Arc<Source>, OutputError> {
    let job = Arc::clone(job);
    let template = Arc::clone(&file.source);
    let in_chart = move |at: &Span| Some(origin_of(at, &job, index).unwrap_or_else(|| template.span(0..0)));
    match String::from_utf8(printed) {
        Ok(text) => Ok(Source::derived(&file.name, text, in_chart)),
        Err(error) => {
            let text = String::from_utf8_lossy(error.as_bytes());
            let start = error.utf8_error().valid_up_to();
            let source = Source::derived(&file.name, text, in_chart);
            if file.is_notes() { Ok(source) } else { Err(OutputError::NotText(source.span(start..start + 1))) }
        }
    }
}

fn origin_of(at: &Span, job: &Job, output: usize) -> Option<Span> {
    let trace = job.recording().traces.get(output)?;
    let write = trace.write_at(at.range().start)?;
    let site = trace.site_of(at.range())?;
    let is_action = site.text().starts_with("{{") && trace.visit_of(&site).is_some();
    let action = match (site.source().is_file(), is_action) {
        (true, false) => return Some(site),
        (true, true) => &site,
        (false, _) => return find_evaluated(job, &site).or_else(|| Some(write.span.clone())),
    };
    let printed = at.source().span(write.output.clone());
    let (named, others): (Vec<_>, _) =
        texts(job).into_iter().partition(|text| action.text().contains(base_name(text.name())));
    let found = [named, others].into_iter().find_map(|texts| find_copy(at, &printed, action, &texts));
    found.or_else(|| Some(action.clone()))
}

/// Where the text that `tpl` ran is written, for a place in that text.
pub(super) fn find_evaluated(job: &Job, at: &Span) -> Option<Span> {
    if at.source().is_file() {
        return None;
    }
    let whole = at.source().whole();
    find_copy(at, &whole, &whole, &texts(job))
}

/// All that a chart may copy text from. The user's values come first, as they win over equal defaults.
fn texts(job: &Job) -> Vec<&Arc<Source>> {
    job.values.documents().map(Span::source).chain(job.chart.sources()).collect()
}

/// The original of `at`, which lies in what `action` has `printed`.
fn find_copy(at: &Span, printed: &Span, action: &Span, texts: &[&Arc<Source>]) -> Option<Span> {
    let by_lines = |at: &Span| find_embedded(at, texts.iter().copied());
    // A line that the action wrote only a part of is the template's own, whatever else it resembles.
    let is_whole_line = printed.text().contains(at.enclosing_line().text().trim());
    if is_whole_line && let Some(found) = by_lines(at) {
        return Some(found);
    }
    let decodings = std::iter::successors(unescaped(at, printed), |at| unescaped(at, &at.enclosing_line()));
    decodings.take(MAX_ESCAPINGS).find_map(|at| by_lines(&at)).or_else(|| find_action(at, printed, action, texts))
}

/// `at` in a copy of its line in which quoted strings are decoded and stand on lines of their own.
fn unescaped(at: &Span, within: &Span) -> Option<Span> {
    let line = overlap(&at.enclosing_line(), within);
    if !line.text().contains('"') {
        return None;
    }
    let mut decoded = String::new();
    let mut range = 0..0;
    let mut rest = line.text();
    while let Some((character, length)) = first_decoded(rest) {
        let offset = line.range().end - rest.len();
        decoded.push(character);
        if offset < at.range().start {
            range.start = decoded.len();
        }
        if offset < at.range().end {
            range.end = decoded.len();
        }
        rest = rest.get(length..)?;
    }
    Some(Source::file("", decoded).span(range))
}

/// The first character that quoted text stands for, and the bytes that it takes.
fn first_decoded(text: &str) -> Option<(char, usize)> {
    let code_point = || char::from_u32(u32::from_str_radix(text.get(2..6)?, 16).ok()?);
    Some(match text.as_bytes() {
        [b'"', ..] => ('\n', 1),
        [b'\\', b'n', ..] => ('\n', 2),
        [b'\\', b'r', ..] => ('\r', 2),
        [b'\\', b't', ..] => ('\t', 2),
        [b'\\', b'u', ..] => code_point().map_or(('\\', 1), |character| (character, 6)),
        [b'\\', quoted @ (b'"' | b'\\'), ..] => (char::from(*quoted), 2),
        _ => text.chars().next().map(|character| (character, character.len_utf8()))?,
    })
}

/// Where the `{{ ... }}` around `at` is written, for a line that Helm has put together from parts.
fn find_action(at: &Span, printed: &Span, printer: &Span, texts: &[&Arc<Source>]) -> Option<Span> {
    let line = overlap(&at.enclosing_line(), printed);
    let offset = at.range().start.checked_sub(line.range().start)?;
    let (start, _) = line.text().match_indices("{{").take_while(|(start, _)| *start <= offset).last()?;
    let end = line.text()[start..].find("}}").map(|length| start + length + 2).filter(|end| offset < *end)?;
    let action = &line.text()[start..end];
    let places = texts
        .iter()
        .flat_map(|text| text.text().match_indices(action).map(|(start, _)| text.span(start..start + action.len())));
    let best = places.min_by_key(|place| {
        let is_in_printer = overlap(place, printer) == *place && Arc::ptr_eq(place.source(), printer.source());
        let candidate = place.enclosing_line();
        let shared_words =
            at.enclosing_line().text().split_whitespace().filter(|word| candidate.text().contains(word)).count();
        Reverse((is_in_printer, shared_words))
    })?;
    Some(best.part(offset - start..offset - start + at.text().len()))
}

fn overlap(span: &Span, bounds: &Span) -> Span {
    let Range { start, end } = span.range();
    span.source().span(start.max(bounds.range().start)..end.min(bounds.range().end))
}

#[cfg(test)]
mod tests {
    use crate::helm::testing::{chart, install, values};

    const EMBEDDED: &str =
        "kind: ConfigMap\ndata:\n  a: \"<{{ .parameters.first }}>\"\n  b: {{ .parameters.wanted }}\n";

    /// Where `.wanted` in the output of `template` is said to come from.
    fn place(template: &str, helpers: &str) -> String {
        let files = [
            ("files/copy.tpl", EMBEDDED),
            ("files/parent.tpl", EMBEDDED),
            ("templates/_helpers.tpl", helpers),
            ("templates/a.yaml", template),
        ];
        let manifests =
            install(&chart(&files), &values("text: |\n  one: 1\n  two: a line that says .wanted\ntemplate: |\n  {{ .Release.Name }}: it is .wanted\n")).unwrap();
        let document = &manifests.documents[0].span;
        let start = document.text().find(".wanted").unwrap();
        let found = document.part(start..start + ".wanted".len()).in_file();
        format!("{found} {}", found.text())
    }

    #[test]
    fn follows_every_way_of_embedding_a_file() {
        for template in [
            "text: |\n  {{- .Files.Get \"files/parent.tpl\" | nindent 2 }}",
            "text: |\n{{ .Files.Get \"files/parent.tpl\" | indent 2 }}",
            "text: {{ .Files.Get \"files/parent.tpl\" | toJson }}",
            "text: {{ .Files.Get \"files/parent.tpl\" | quote }}",
            "text: {{ dict \"a\" (.Files.Get \"files/parent.tpl\") | toJson | quote }}",
            "{{ dict \"a\" (.Files.Get \"files/parent.tpl\") | toYaml }}",
            "a: x{{ .Values.missing }}\ntext: |\n  {{- .Files.Get \"files/parent.tpl\" | nindent 2 }}",
        ] {
            assert_eq!(place(template, ""), "c/files/parent.tpl:4:20 .wanted", "{template}");
        }
    }

    #[test]
    fn follows_text_in_backticks() {
        assert_eq!(place("a: 1\nb: x{{ `{{ .wanted }}` }}", ""), "c/templates/a.yaml:2:12 .wanted");
        assert_eq!(place("a: 1\nb: {{ printf `%s{{ .wanted }}` \"x\" }}", ""), "c/templates/a.yaml:2:20 .wanted");
        let helpers =
            "{{ define \"h\" }}\nz: z{{ `{{ .other }}` }}\nb: {{ .Release.Name }}-{{ `{{ .wanted }}` }}\n{{ end }}";
        assert_eq!(place("{{ include \"h\" . | trim }}", helpers), "c/templates/_helpers.tpl:3:31 .wanted");
    }

    #[test]
    fn follows_a_file_that_a_helper_embeds() {
        let helpers = "{{ define \"h\" }}text: |{{ .Files.Get \"files/parent.tpl\" | nindent 2 }}{{ end }}";
        assert_eq!(place("spec:\n  {{- include \"h\" . | nindent 2 }}", helpers), "c/files/parent.tpl:4:20 .wanted");
    }

    #[test]
    fn follows_text_from_values() {
        assert_eq!(place("{{ .Values.text }}", ""), "mine.yaml:3:25 .wanted");
        assert_eq!(place("{{ tpl .Values.template . }}", ""), "mine.yaml:5:30 .wanted");
    }

    #[test]
    fn stops_at_the_action_that_computed_the_text() {
        assert_eq!(place("a: 1\nb: {{ lower \".WANTED\" }}", ""), "c/templates/a.yaml:2:4 {{ lower \".WANTED\" }}");
    }
}
