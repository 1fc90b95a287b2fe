//! `fanout explain`.

use clap::Args;

use super::session::{Exit, Session, Stop};
use crate::lint::rule_named;
use crate::report::lint::manual;

/// Say what a lint rule finds and why, or list the rules
#[derive(Args)]
#[command(after_help = "\
Examples:
  fanout explain
  fanout explain missing-key")]
pub(super) struct Arguments {
    /// The rule's id, as a finding shows it
    rule: Option<String>,

    /// Print Markdown: without a rule, the whole reference
    #[arg(long)]
    markdown: bool,
}

pub(super) fn run(arguments: &Arguments, session: &Session) -> Result<Exit, Stop> {
    let (rule, palette) = (arguments.rule.as_deref().map(rule_named).transpose()?, session.console.palette);
    session.console.print(match (rule, arguments.markdown) {
        (Some(rule), false) => manual::explanation(rule, palette),
        (Some(rule), true) => manual::section(rule),
        (None, false) => manual::list(palette),
        (None, true) => manual::markdown(),
    })?;
    Ok(Exit::Clean)
}
