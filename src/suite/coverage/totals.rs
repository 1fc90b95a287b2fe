//! Coverage, added up by file.

use std::collections::BTreeMap;
use std::ops::Add;

use crate::gotemplate::coverage::Branch;
use crate::source::Position;

/// By the name under which each file is shown.
pub struct Coverage(pub BTreeMap<String, FileCoverage>);

#[derive(Default)]
pub struct FileCoverage {
    /// How often each line ran, by its number.
    pub lines: BTreeMap<usize, usize>,
    /// By where each `if`, `with` and `range` starts.
    pub branches: BTreeMap<Position, BranchCoverage>,
}

#[derive(Clone, Copy, Default)]
pub struct BranchCoverage {
    pub taken: usize,
    pub skipped: usize,
}

#[derive(Clone, Copy, Default, serde::Serialize)]
pub struct Share {
    pub covered: usize,
    pub total: usize,
}

impl Share {
    fn of(counts: impl Iterator<Item = usize>) -> Self {
        counts.map(|count| Self { covered: usize::from(count > 0), total: 1 }).fold(Self::default(), Add::add)
    }

    /// All of nothing is covered.
    pub fn percent(self) -> f64 {
        if self.total == 0 { 100.0 } else { 100.0 * self.covered as f64 / self.total as f64 }
    }
}

impl Add for Share {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { covered: self.covered + other.covered, total: self.total + other.total }
    }
}

impl BranchCoverage {
    pub const fn arms(&self) -> [usize; Branch::ARMS] {
        [self.taken, self.skipped]
    }
}

impl FileCoverage {
    pub fn line_share(&self) -> Share {
        Share::of(self.lines.values().copied())
    }

    pub fn branch_share(&self) -> Share {
        Share::of(self.branches.values().flat_map(BranchCoverage::arms))
    }
}

impl Coverage {
    pub fn line_share(&self) -> Share {
        self.0.values().map(FileCoverage::line_share).fold(Share::default(), Add::add)
    }

    pub fn branch_share(&self) -> Share {
        self.0.values().map(FileCoverage::branch_share).fold(Share::default(), Add::add)
    }
}
