//! Dates and durations, as Go's `time` package has them. The local zone is UTC, as in the operator's container.

mod calendar;
mod duration;
mod format;
mod functions;
mod instant;
mod layout;
mod location;
mod methods;
mod parse;
mod text;

use crate::gotemplate::Functions;

pub fn register(functions: &mut Functions) {
    functions::register(functions);
    methods::register(functions);
}
