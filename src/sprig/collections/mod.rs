//! Functions of lists and maps.

mod dicts;
mod lists;
mod merge;
mod sequences;

use crate::gotemplate::Functions;

pub fn register(functions: &mut Functions) {
    dicts::register(functions);
    lists::register(functions);
    merge::register(functions);
    sequences::register(functions);
}
