//! The bounds that turn runaway input into an ordinary error.

use std::fmt;

/// The stack of every thread that parses or renders. Only the pages in use are ever backed by memory.
pub const STACK_BYTES: usize = 512 << 20;

/// The deepest nesting that `--max-depth` may allow, so that [`STACK_BYTES`] always suffices.
pub const DEEPEST: u64 = 50_000;

/// One thing that is bounded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// Work done by one render: actions, iterations, and the items that functions walk.
    Steps,
    /// Nesting of actions, template calls and data.
    Depth,
    /// Bytes that one render prints or allocates.
    Bytes,
    /// Instances in one run.
    Instances,
    /// Generations of children below one instance.
    Generations,
    /// Rounds of reconciling before the instances must have settled.
    Rounds,
    /// Nodes that the aliases of one YAML document expand to.
    Aliases,
    /// Unpacked bytes of one chart archive, the archives inside it included.
    ArchiveBytes,
}

impl Limit {
    pub const ALL: [Self; 8] = [
        Self::Steps,
        Self::Depth,
        Self::Bytes,
        Self::Instances,
        Self::Generations,
        Self::Rounds,
        Self::Aliases,
        Self::ArchiveBytes,
    ];

    pub const fn default_value(self) -> u64 {
        match self {
            Self::Steps => 50_000_000,
            Self::Depth => 10_000,
            Self::Bytes => 256 << 20,
            Self::Instances => 100_000,
            Self::Generations => 1_000,
            Self::Rounds => 100,
            Self::Aliases => 1_000_000,
            Self::ArchiveBytes => 100 << 20,
        }
    }

    /// The flag that raises it.
    pub const fn flag(self) -> &'static str {
        match self {
            Self::Steps => "--max-steps",
            Self::Depth => "--max-depth",
            Self::Bytes => "--max-bytes",
            Self::Instances => "--max-instances",
            Self::Generations => "--max-generations",
            Self::Rounds => "--max-rounds",
            Self::Aliases => "--max-aliases",
            Self::ArchiveBytes => "--max-archive-bytes",
        }
    }

    const fn unit(self) -> &'static str {
        match self {
            Self::Steps => "steps in one render",
            Self::Depth => "levels of nesting",
            Self::Bytes => "bytes in one render",
            Self::Instances => "instances",
            Self::Generations => "generations of children",
            Self::Rounds => "rounds of reconciling",
            Self::Aliases => "nodes from YAML aliases",
            Self::ArchiveBytes => "unpacked bytes",
        }
    }
}

/// The value of each limit for one run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits([u64; Limit::ALL.len()]);

impl Default for Limits {
    fn default() -> Self {
        Self(Limit::ALL.map(Limit::default_value))
    }
}

impl Limits {
    pub const fn get(&self, limit: Limit) -> u64 {
        self.0[limit as usize]
    }

    #[must_use]
    pub const fn with(mut self, limit: Limit, value: u64) -> Self {
        self.0[limit as usize] = value;
        self
    }

    pub const fn exceeded(&self, limit: Limit) -> Exceeded {
        Exceeded { limit, allowed: self.get(limit) }
    }

    pub const fn check(&self, limit: Limit, used: usize) -> Result<(), Exceeded> {
        if used as u64 > self.get(limit) { Err(self.exceeded(limit)) } else { Ok(()) }
    }
}

/// A limit that ran out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exceeded {
    pub limit: Limit,
    pub allowed: u64,
}

impl Exceeded {
    pub fn help(&self) -> String {
        format!("if this is intended, raise the limit with `{} N`", self.limit.flag())
    }
}

impl fmt::Display for Exceeded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "more than {} {}", self.allowed, self.limit.unit())
    }
}

impl std::error::Error for Exceeded {}
