//! A report for a terminal.

use super::Report;
use super::sections::{Section, Topic};
use crate::report::{Palette, Tone};

impl Report<'_> {
    pub fn human(&self, palette: Palette) -> String {
        let mut text: String = self.sections(palette).iter().map(|section| drawn(section, palette)).collect();
        let tallies: Vec<_> = self.tallies().iter().map(|it| palette.paint(look(it.topic).1, &it.text)).collect();
        let verdict = if tallies.is_empty() { palette.paint(Tone::Good, "no changes") } else { tallies.join(", ") };
        text += &format!("{} {verdict}; {}.\n", palette.paint(Tone::Strong, "Plan:"), self.remainder());
        text
    }
}

fn drawn(Section { topic, title, lines }: &Section, palette: Palette) -> String {
    let (mark, tone) = look(*topic);
    // A warning's first line is its title already.
    let (heading, margin) = match topic {
        Topic::Warning => (String::new(), ""),
        _ => (palette.paint(tone, format_args!("{mark} {title}")) + "\n", "    "),
    };
    let body: String = lines.iter().map(|line| format!("{margin}{}\n", line.painted(palette))).collect();
    format!("{heading}{body}\n")
}

const fn look(topic: Topic) -> (char, Tone) {
    match topic {
        Topic::Failure => ('✗', Tone::Bad),
        Topic::Delete => ('-', Tone::Bad),
        Topic::Orphan => ('/', Tone::Doubtful),
        Topic::Release | Topic::Warning => ('!', Tone::Aside),
        Topic::Recovery => ('✓', Tone::Good),
        Topic::Update => ('~', Tone::Doubtful),
        Topic::Create => ('+', Tone::Good),
        Topic::Installed => ('*', Tone::Aside),
    }
}
