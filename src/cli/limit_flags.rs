//! The `--max-…` flags, one for each [`Limit`].

use clap::{Arg, ArgMatches, Args, Command, FromArgMatches, value_parser};

use super::help::RARE;
use crate::input::Settings;
use crate::limits::{Limit, Limits};
use crate::path;
use crate::source::Diagnostic;
use crate::text::nearest;

#[derive(Clone, Default)]
pub(super) struct LimitFlags(Vec<(Limit, u64)>);

impl LimitFlags {
    /// None for a command that has no such flags.
    pub fn of(matches: &ArgMatches) -> Self {
        let given = |limit: Limit| Some((limit, *matches.try_get_one(limit.flag()).ok()??));
        Self(Limit::ALL.into_iter().filter_map(given).collect())
    }

    /// These flags over the settings, over the defaults.
    pub fn over(&self, settings: &Settings) -> Result<Limits, Diagnostic> {
        let mut limits = Limits::default();
        for (name, &value) in &settings.limits {
            let error = |message: String| settings.error(&path!["limits", name.as_str()], message);
            let Some(limit) = Limit::ALL.into_iter().find(|limit| limit.name() == name) else {
                let near = nearest(name, Limit::ALL.map(Limit::name));
                return Err(error(format!("there is no limit `{name}`")).suggest(near));
            };
            if value > limit.ceiling() {
                return Err(error(format!("`{name}` can be {} at most", limit.ceiling())));
            }
            limits = limits.with(limit, value);
        }
        Ok(self.0.iter().fold(limits, |limits, &(limit, value)| limits.with(limit, value)))
    }
}

impl Args for LimitFlags {
    fn augment_args(command: Command) -> Command {
        command.args(Limit::ALL.map(|limit| {
            Arg::new(limit.flag())
                .long(limit.flag().trim_start_matches('-'))
                .value_name("N")
                .value_parser(value_parser!(u64).range(..=limit.ceiling()))
                .help(limit.description())
                .help_heading(RARE)
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for LimitFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self::of(matches))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::of(matches);
        Ok(())
    }
}
