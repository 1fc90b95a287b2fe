//! One file for each output format. Masking and escaping happen here, once.

mod diagnostic;
pub mod diff;
pub mod escape;
mod excerpt;
pub mod lint;
mod mask;
pub mod objects;
mod palette;
pub mod status_tree;
pub mod suite;

pub use diagnostic::{draw, shortened};
pub use mask::{MASKED, Mask};
use objects::json_document;
pub use palette::{Palette, Tone};
