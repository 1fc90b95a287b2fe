//! The colours of terminal output.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};

use crate::source::Severity;

/// Whether to colour.
#[derive(Clone, Copy, Debug, Default)]
pub struct Palette {
    pub is_coloured: bool,
}

/// What a piece of text means, which decides its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Bad,
    Doubtful,
    Good,
    Aside,
    Strong,
    Faint,
}

impl From<Severity> for Tone {
    fn from(severity: Severity) -> Self {
        match severity {
            Severity::Error => Self::Bad,
            Severity::Warning => Self::Doubtful,
            Severity::Note => Self::Aside,
        }
    }
}

impl Palette {
    pub fn paint(self, tone: Tone, text: impl Display) -> String {
        let style = match tone {
            _ if !self.is_coloured => Style::new(),
            Tone::Bad => AnsiColor::Red.on_default().bold(),
            Tone::Doubtful => AnsiColor::Yellow.on_default().bold(),
            Tone::Good => AnsiColor::Green.on_default(),
            Tone::Aside => AnsiColor::Cyan.on_default(),
            Tone::Strong => Style::new().bold(),
            Tone::Faint => Style::new().dimmed(),
        };
        format!("{style}{text}{style:#}")
    }
}
