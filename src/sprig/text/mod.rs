//! Functions of strings.

mod case;
mod paths;
pub mod runes;
pub mod split;
mod strings;
mod wrap;

use crate::gotemplate::Functions;

pub fn register(functions: &mut Functions) {
    case::register(functions);
    paths::register(functions);
    split::register(functions);
    strings::register(functions);
    wrap::register(functions);
}
