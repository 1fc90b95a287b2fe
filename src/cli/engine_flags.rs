//! The flags that decide how a template runs.

use std::ffi::OsStr;

use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Arg, Args, Command};
use jiff::Timestamp;

use crate::input::Settings;
use crate::limits::{DEEPEST, Limit, Limits};
use crate::operator::{Options, Release, seed_from};
use crate::path;
use crate::source::Diagnostic;
use crate::text::nearest;

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Operator")]
pub(super) struct EngineFlags {
    /// The template-operator-v2 release to behave as [default: 0.0.8]
    #[arg(long, value_name = "V", value_parser = release_parser())]
    pub operator_version: Option<&'static Release>,

    /// Pin the clock
    #[arg(long, value_name = "RFC3339")]
    now: Option<Timestamp>,

    /// Pin the random functions
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[command(flatten)]
    limits: LimitFlags,
}

/// Shown by `--help` only: few ever need them.
#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Limits")]
struct LimitFlags {
    /// Steps in one render
    #[arg(long, value_name = "N", hide_short_help = true)]
    max_steps: Option<u64>,

    /// Nesting of actions, template calls and data
    #[arg(long, value_name = "N", hide_short_help = true, value_parser = clap::value_parser!(u64).range(..=DEEPEST))]
    max_depth: Option<u64>,

    /// Bytes that one render holds
    #[arg(long, value_name = "N", hide_short_help = true)]
    max_bytes: Option<u64>,

    /// Instances in one run
    #[arg(long, value_name = "N", hide_short_help = true)]
    max_instances: Option<u64>,

    /// Generations of children
    #[arg(long, value_name = "N", hide_short_help = true, value_parser = clap::value_parser!(u64).range(..=DEEPEST))]
    max_generations: Option<u64>,

    /// Rounds of reconciling
    #[arg(long, value_name = "N", hide_short_help = true)]
    max_rounds: Option<u64>,

    /// Nodes that the aliases of one YAML document expand to
    #[arg(long, value_name = "N", hide_short_help = true)]
    max_aliases: Option<u64>,

    /// Unpacked bytes of one chart archive
    #[arg(long, value_name = "N", hide_short_help = true)]
    max_archive_bytes: Option<u64>,
}

/// What the clock and the random functions are when no flag pins them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Determinism {
    Real,
    Pinned,
}

/// Takes the name of a release, and offers them all for completion.
pub(super) fn release_parser() -> impl TypedValueParser<Value = &'static Release> {
    ReleaseParser
}

/// Unlike clap's parser of possible values, it takes every spelling that `Release::named` does.
#[derive(Clone)]
struct ReleaseParser;

impl TypedValueParser for ReleaseParser {
    type Value = &'static Release;

    fn parse_ref(&self, command: &Command, flag: Option<&Arg>, value: &OsStr) -> Result<Self::Value, clap::Error> {
        Release::named.parse_ref(command, flag, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(Release::ALL.into_iter().map(|release| PossibleValue::new(release.name))))
    }
}

impl EngineFlags {
    /// The options that these flags and the settings give, with the rest at their defaults.
    pub fn options(&self, settings: &Settings, chance: Determinism) -> Result<Options, Diagnostic> {
        let release = settings.operator_version.as_deref().map(Release::named).transpose();
        let release = release.map_err(|message| settings.error(&path!["operatorVersion"], message))?;
        let now = settings.now.as_deref().map(str::parse::<Timestamp>).transpose();
        let now =
            now.map_err(|_| settings.error(&path!["now"], "`now` must be a time such as 2026-01-01T00:00:00Z"))?;
        let pinned = Options::default();
        Ok(Options {
            release: self.operator_version.or(release).unwrap_or(pinned.release),
            now: self
                .now
                .or(now)
                .unwrap_or_else(|| if chance == Determinism::Real { Timestamp::now() } else { pinned.now }),
            seed: match self.seed {
                None if chance == Determinism::Real => random_seed()?,
                seed => seed.map_or(pinned.seed, seed_from),
            },
            limits: self.limits.over(configured_limits(settings)?),
            ..pinned
        })
    }
}

fn random_seed() -> Result<[u8; 32], Diagnostic> {
    let mut seed = [0; 32];
    getrandom::fill(&mut seed).map_err(|error| {
        Diagnostic::error(format!("the system gives no randomness: {error}")).help("pass `--seed N`")
    })?;
    Ok(seed)
}

fn configured_limits(settings: &Settings) -> Result<Limits, Diagnostic> {
    let name_of = |limit: Limit| limit.flag().trim_start_matches("--max-");
    settings.limits.iter().try_fold(Limits::default(), |limits, (name, &value)| {
        let error = |message: String| settings.error(&path!["limits", name.as_str()], message);
        match Limit::ALL.into_iter().find(|&limit| name_of(limit) == name) {
            Some(Limit::Depth | Limit::Generations) if value > DEEPEST => {
                Err(error(format!("`{name}` can be {DEEPEST} at most")))
            }
            Some(limit) => Ok(limits.with(limit, value)),
            None => Err(error(format!("there is no limit `{name}`")).suggest(nearest(name, Limit::ALL.map(name_of)))),
        }
    })
}

impl LimitFlags {
    fn over(&self, limits: Limits) -> Limits {
        let given = |limit| match limit {
            Limit::Steps => self.max_steps,
            Limit::Depth => self.max_depth,
            Limit::Bytes => self.max_bytes,
            Limit::Instances => self.max_instances,
            Limit::Generations => self.max_generations,
            Limit::Rounds => self.max_rounds,
            Limit::Aliases => self.max_aliases,
            Limit::ArchiveBytes => self.max_archive_bytes,
        };
        Limit::ALL
            .into_iter()
            .fold(limits, |limits, limit| given(limit).map_or(limits, |value| limits.with(limit, value)))
    }
}
