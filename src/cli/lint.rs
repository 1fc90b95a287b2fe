//! `fanout lint`.

use clap::Args;

use super::session::{Exit, Session, Stop};
use crate::source::Diagnostic;

#[derive(Args)]
pub(super) struct Arguments {}

pub(super) fn run(_: &Arguments, _: &Session) -> Result<Exit, Stop> {
    Err(Diagnostic::error("this build has no `lint` command").into())
}
