//! A diagnostic for a terminal. miette draws the excerpts; the lines around them follow rustc's layout.

use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, SourceCode};

use super::excerpt::Excerpt;
use super::{Mask, Palette, Tone, escape};
use crate::source::{Diagnostic, Label};

/// A message may quote a whole object. Past this many characters it is cut.
const MAX_MESSAGE_LENGTH: usize = 4000;

/// The text of a diagnostic, ending in a line end.
pub fn draw(diagnostic: &Diagnostic, mask: &Mask, palette: Palette) -> String {
    let safe = |text: &str, margin: &str| escape::terminal_lines(&shortened(&mask.text(text)), margin);
    let code = diagnostic.code.map(|code| format!("[{code}]")).unwrap_or_default();
    let heading = palette.paint(diagnostic.severity.into(), format_args!("{}{code}", diagnostic.severity.name()));
    let mut text = format!("{heading}: {}", palette.paint(Tone::Strong, safe(&diagnostic.message, "  │ ")));
    for label in diagnostic.primary.iter().chain(&diagnostic.related) {
        if diagnostic.is_brief {
            text += &format!("\n  {} {}", palette.paint(Tone::Aside, "-->"), escape::terminal(&label.span.to_string()));
        } else {
            text += excerpt(label, safe(&label.text, ""), mask, palette).trim_end();
        }
    }
    text.push('\n');
    let help: Vec<_> = diagnostic.help.iter().map(ToString::to_string).collect();
    for (kind, lines) in [("note", &diagnostic.notes), ("help", &help)] {
        text.extend(
            lines.iter().map(|line| format!("  {}: {}\n", palette.paint(Tone::Aside, kind), safe(line, "        "))),
        );
    }
    escape::without_commands(&text).into_owned()
}

pub fn shortened(text: &str) -> String {
    match text.char_indices().nth(MAX_MESSAGE_LENGTH) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// Starts with a line end: that of miette's line for the message, which a snippet does not have.
fn excerpt(label: &Label, text: String, mask: &Mask, palette: Palette) -> String {
    let theme = if palette.is_coloured { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
    let snippet =
        Snippet { excerpt: Excerpt::of(&label.span, mask), label: Some(text).filter(|text| !text.is_empty()) };
    let mut drawn = String::new();
    // Writing to a string cannot fail.
    let _ = GraphicalReportHandler::new_themed(theme).with_wrap_lines(false).render_report(&mut drawn, &snippet);
    drawn.lines().map(|line| format!("{}\n", line.trim_end())).collect()
}

#[derive(Debug, thiserror::Error)]
#[error("")]
struct Snippet {
    excerpt: Excerpt,
    label: Option<String>,
}

impl miette::Diagnostic for Snippet {
    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(&self.excerpt)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        let label = LabeledSpan::new_primary_with_span(self.label.clone(), self.excerpt.highlight.clone());
        Some(Box::new(std::iter::once(label)))
    }
}
