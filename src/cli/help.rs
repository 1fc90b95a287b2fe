//! `--help` describes a command's own flags and the common ones, and names the rest. `--help-all` describes them all.

use clap::{Arg, ArgAction, Command};

/// A flag is rare if it has `hide_short_help`.
pub(super) fn with_rare_flags_folded(command: Command) -> Command {
    let flag = |name: &'static str, action| Arg::new(name).long(name).action(action).global(true);
    let flags = [
        flag("help", ArgAction::HelpShort).short('h').help("Print help"),
        flag("help-all", ArgAction::HelpLong).help("Print help, with the rarely used flags"),
    ];
    command.disable_help_flag(true).args(flags.map(|flag| flag.help_heading("Global options"))).mut_subcommands(fold)
}

fn fold(command: Command) -> Command {
    let rare = command.get_arguments().filter(|flag| flag.is_hide_short_help_set());
    let rare: Vec<_> = rare.filter_map(Arg::get_long).map(|name| format!("--{name}")).collect();
    if rare.is_empty() {
        return command;
    }
    let examples = command.get_after_help().cloned().unwrap_or_default();
    let names = format!("Rarely used, and described by --help-all: {}", rare.join(", "));
    command.after_help(format!("{names}\n\n{examples}")).after_long_help(examples)
}
