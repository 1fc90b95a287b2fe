//! Standard output and standard error.

use std::io::{self, IsTerminal, Write};

use clap::ColorChoice;

use super::progress::Progress;
use crate::operator::Outcome;
use crate::report::{self, Mask, Palette};
use crate::source::Diagnostic;
use crate::text::counted;

/// More diagnostics than this are counted, not drawn.
const MAX_DIAGNOSTICS: usize = 50;

pub(super) struct Console {
    /// For standard output.
    pub palette: Palette,
    error_palette: Palette,
    show_secrets: bool,
    progress: Progress,
}

impl Console {
    pub fn new(color: Option<ColorChoice>, show_secrets: bool) -> Self {
        let is_unwanted = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        let palette = |is_terminal: bool| Palette {
            is_coloured: match color.unwrap_or_default() {
                ColorChoice::Always => true,
                ColorChoice::Never => false,
                ColorChoice::Auto => is_terminal && !is_unwanted,
            },
        };
        Self {
            palette: palette(io::stdout().is_terminal()),
            error_palette: palette(io::stderr().is_terminal()),
            show_secrets,
            progress: Progress::start(),
        }
    }

    pub fn count(&self, what: &str, done: usize, total: usize) {
        self.progress.count(what, done, total);
    }

    /// The mask for whatever is said about these outcomes.
    pub fn mask<'a>(&self, outcomes: impl IntoIterator<Item = &'a Outcome>) -> Mask {
        if self.show_secrets { Mask::off() } else { Mask::of(outcomes) }
    }

    /// Writes a result. A reader that has seen enough, such as `head`, is no error.
    pub fn write(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Diagnostic> {
        self.progress.finish();
        let mut out = io::stdout().lock();
        match write(&mut out).and_then(|()| out.flush()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(Diagnostic::error(format!("cannot write to standard output: {error}")))
            }
            _ => Ok(()),
        }
    }

    pub fn print(&self, result: impl AsRef<[u8]>) -> Result<(), Diagnostic> {
        self.write(|out| out.write_all(result.as_ref()))
    }

    /// Draws diagnostics on standard error.
    pub fn report(&self, diagnostics: &[Diagnostic], mask: &Mask) {
        for diagnostic in diagnostics.iter().take(MAX_DIAGNOSTICS) {
            self.say(&report::draw(diagnostic, mask, self.error_palette));
        }
        if let Some(more @ 1..) = diagnostics.len().checked_sub(MAX_DIAGNOSTICS) {
            self.say(&format!("... and {}", counted(more, "more problem")));
        }
    }

    /// One line on standard error, which must be safe for a terminal already.
    pub fn say(&self, line: &str) {
        // With standard error closed there is nobody left to tell.
        let _ = self.progress.aside(|| writeln!(io::stderr(), "{line}"));
    }
}
