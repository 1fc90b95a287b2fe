//! From a cursor in a file to a word of a template, and on to the values that the word took.

mod reference;
mod renders;
mod site;
mod subject;

pub use reference::Access;
pub use renders::{Giver, Taken, Values, type_of};
pub use site::{Layer, Site, is_word_character};
pub use subject::{Role, Subject};
