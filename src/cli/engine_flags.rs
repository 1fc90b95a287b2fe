//! The flags that decide how a template runs.

use std::ffi::OsStr;

use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Arg, Args, Command};
use jiff::Timestamp;

use super::help::RARE;
use super::limit_flags::LimitFlags;
use crate::input::Settings;
use crate::operator::{Options, Release, seed_from};
use crate::path;
use crate::source::Diagnostic;

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Operator")]
pub(super) struct EngineFlags {
    /// The template-operator-v2 release to behave as [default: 0.0.8]
    #[arg(long, value_name = "V", value_parser = release_parser())]
    pub operator_version: Option<&'static Release>,

    /// Pin the clock
    #[arg(long, value_name = "RFC3339", help_heading = RARE)]
    now: Option<Timestamp>,

    /// Pin the random functions
    #[arg(long, value_name = "N", help_heading = RARE)]
    seed: Option<u64>,

    #[command(flatten)]
    limits: LimitFlags,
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
        let account = settings.operator_account.as_deref().map(str::parse).transpose();
        let locate = |error: Diagnostic| {
            error.help.iter().cloned().fold(settings.error(&path!["operatorAccount"], &error.message), Diagnostic::help)
        };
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
            limits: self.limits.over(settings)?,
            operator_account: account.map_err(locate)?,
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
