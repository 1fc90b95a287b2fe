//! Arithmetic.

mod decimal;
mod math;

use crate::gotemplate::Functions;

pub fn register(functions: &mut Functions) {
    decimal::register(functions);
    math::register(functions);
}
