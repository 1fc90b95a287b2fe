//! How suites are run.

use std::path::PathBuf;

use crate::lint;

pub struct Options {
    /// A case runs when its name holds one of these, or when there are none.
    pub filters: Vec<String>,
    pub updates_goldens: bool,
    /// The inputs that the settings name, which no update may replace.
    pub protected: Vec<PathBuf>,
    pub measures_coverage: bool,
    pub mutates: bool,
    /// What the `lint` assertion starts from.
    pub lint: lint::Options,
}
