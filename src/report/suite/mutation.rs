//! The result of `--mutate` for a terminal: an excerpt for each edit that no case notices, then the score.

use super::coverage::percent;
use crate::report::{self, Mask, Palette, Tone};
use crate::source::Diagnostic;
use crate::suite::{Mutant, Mutation};
use crate::text::counted;

pub fn draw(mutation: &Mutation, mask: &Mask, palette: Palette) -> String {
    let survivors = mutation.survivors.iter().map(|survivor| report::draw(&warning(survivor), mask, palette) + "\n");
    let score = mutation.score();
    let summary = match score.total {
        0 => "mutation: there is no template to edit".into(),
        total => format!("mutation: {} of {} noticed, {}", score.covered, counted(total, "edit"), percent(score)),
    };
    let tone = if score.total > 0 && mutation.survivors.is_empty() { Tone::Good } else { Tone::Doubtful };
    survivors.collect::<String>() + &palette.paint(tone, summary) + "\n"
}

fn warning(survivor: &Mutant) -> Diagnostic {
    let mut warning = Diagnostic::warning(format!("no case notices this edit: {}", survivor.description));
    warning = warning.at(survivor.edit.span());
    let edited = survivor.edited_line();
    if !edited.is_empty() {
        warning = warning.note(format!("it becomes: {edited}"));
    }
    if survivor.is_covered() { warning } else { warning.note("no case runs this line") }
}
