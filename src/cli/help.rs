//! The order of `--help`: a command's own flags, the common ones, and then those that few people need.

use clap::Command;

/// The heading of the rare flags. They keep a line each, as scripts look there for what a release offers.
pub(super) const RARE: &str = "Rarely used";

pub(super) fn with_rare_flags_last(command: Command) -> Command {
    command.mut_subcommands(|command| {
        let rare = command.get_arguments().filter(|flag| flag.get_help_heading() == Some(RARE));
        let rare: Vec<_> = rare.map(|flag| flag.get_id().clone()).collect();
        // Headings appear in the order of their first flags, and `mut_arg` moves a flag to the end.
        rare.into_iter().fold(command, |command, id| command.mut_arg(id, |flag| flag))
    })
}
