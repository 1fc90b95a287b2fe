//! A diagnostic for a terminal. miette draws the excerpts; the lines around them follow rustc's layout.

use std::fmt;

use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, SourceCode};

use super::excerpt::Excerpt;
use super::{Mask, Palette, Tone, escape};
use crate::source::{Diagnostic, Label};

/// A message may quote a whole object. Past this many characters it is cut.
const LONGEST_MESSAGE: usize = 4000;

/// The text of a diagnostic, ending in a line end.
pub fn draw(diagnostic: &Diagnostic, mask: &Mask, palette: Palette) -> String {
    let safe = |text: &str, margin: &str| escape::terminal_lines(&shortened(&mask.text(text)), margin);
    let code = diagnostic.code.map(|code| format!("[{code}]")).unwrap_or_default();
    let heading = palette.paint(diagnostic.severity.into(), format_args!("{}{code}", diagnostic.severity.name()));
    let mut text = format!("{heading}: {}\n", palette.paint(Tone::Strong, safe(&diagnostic.message, "  │ ")));
    for label in diagnostic.primary.iter().chain(&diagnostic.related) {
        text += &match diagnostic.is_brief {
            true => format!("  {} {}\n", palette.paint(Tone::Aside, "-->"), escape::terminal(&label.span.to_string())),
            false => excerpt(label, safe(&label.text, ""), mask, palette),
        };
    }
    let help: Vec<_> = diagnostic.help.iter().map(ToString::to_string).collect();
    for (kind, lines) in [("note", &diagnostic.notes), ("help", &help)] {
        text.extend(
            lines.iter().map(|line| format!("  {}: {}\n", palette.paint(Tone::Aside, kind), safe(line, "        "))),
        );
    }
    text
}

fn shortened(text: &str) -> String {
    match text.char_indices().nth(LONGEST_MESSAGE) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

fn excerpt(label: &Label, text: String, mask: &Mask, palette: Palette) -> String {
    let theme = if palette.is_coloured { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
    let snippet =
        Snippet { excerpt: Excerpt::of(&label.span, mask), label: Some(text).filter(|text| !text.is_empty()) };
    let mut drawn = String::new();
    let _ = GraphicalReportHandler::new_themed(theme).with_links(false).render_report(&mut drawn, &snippet);
    // Up to the frame is miette's own heading, which has no text.
    let frame = drawn.lines().skip_while(|line| !line.contains('╭'));
    frame.map(|line| format!("{}\n", line.trim_end())).collect()
}

struct Snippet {
    excerpt: Excerpt,
    label: Option<String>,
}

impl fmt::Display for Snippet {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        Ok(())
    }
}

impl fmt::Debug for Snippet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Snippet")
    }
}

impl std::error::Error for Snippet {}

impl miette::Diagnostic for Snippet {
    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(&self.excerpt)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        let label = LabeledSpan::new_primary_with_span(self.label.clone(), self.excerpt.highlight.clone());
        Some(Box::new(std::iter::once(label)))
    }
}
