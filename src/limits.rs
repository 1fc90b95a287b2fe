//! The bounds that turn runaway input into an ordinary error.

use std::fmt;

/// The stack of every thread that parses or renders. Only the pages in use are ever backed by memory.
pub const STACK_BYTES: usize = 512 << 20;

/// The deepest nesting that `--max-depth` may allow, so that [`STACK_BYTES`] always suffices.
pub const DEEPEST: u64 = 50_000;

/// What a run may hold for each byte of its input files, besides [`Limit::Memory`]. The benchmarks need under 10.
pub const MEMORY_PER_INPUT_BYTE: usize = 32;

/// One thing that is bounded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Steps,
    Depth,
    Bytes,
    Instances,
    Generations,
    Rounds,
    Aliases,
    ArchiveBytes,
    InputBytes,
    Memory,
    SchemaSteps,
    CelSteps,
}

struct About {
    flag: &'static str,
    default: u64,
    /// What follows the number in a message.
    unit: &'static str,
    description: &'static str,
}

impl Limit {
    pub const ALL: [Self; 12] = [
        Self::Steps,
        Self::Depth,
        Self::Bytes,
        Self::Instances,
        Self::Generations,
        Self::Rounds,
        Self::Aliases,
        Self::ArchiveBytes,
        Self::InputBytes,
        Self::Memory,
        Self::SchemaSteps,
        Self::CelSteps,
    ];

    const fn about(self) -> About {
        let (flag, default, unit, description) = match self {
            Self::Steps => ("--max-steps", 50_000_000, "steps in one render", "Steps in one render"),
            Self::Depth => ("--max-depth", 10_000, "levels of nesting", "Nesting of actions, template calls and data"),
            Self::Bytes => ("--max-bytes", 256 << 20, "bytes in one render", "Bytes that one render holds"),
            Self::Instances => ("--max-instances", 100_000, "instances", "Instances in one run"),
            Self::Generations => ("--max-generations", 1_000, "generations of children", "Generations of children"),
            Self::Rounds => ("--max-rounds", 100, "rounds of reconciling", "Rounds of reconciling"),
            Self::Aliases => (
                "--max-aliases",
                1_000_000,
                "nodes from YAML aliases",
                "Nodes that the aliases of one YAML document expand to",
            ),
            Self::ArchiveBytes => {
                ("--max-archive-bytes", 100 << 20, "unpacked bytes", "Unpacked bytes of one chart archive")
            }
            Self::InputBytes => ("--max-input-bytes", 1 << 30, "bytes", "Bytes of one input file or stream"),
            Self::Memory => (
                "--max-memory",
                3 << 29,
                "bytes of memory",
                "Bytes that a run holds, besides those for its input files",
            ),
            Self::SchemaSteps => {
                ("--max-schema-steps", 1_000_000, "steps", "Steps in checking values against one values.schema.json")
            }
            Self::CelSteps => {
                ("--max-cel-steps", 5_000_000, "turns of its loops", "Turns of the loops in one `expr` of a suite")
            }
        };
        About { flag, default, unit, description }
    }

    /// The flag that raises it.
    pub const fn flag(self) -> &'static str {
        self.about().flag
    }

    /// Its key in the settings.
    pub fn name(self) -> &'static str {
        self.flag().trim_start_matches("--max-")
    }

    pub const fn description(self) -> &'static str {
        self.about().description
    }

    /// The highest value that it can be raised to.
    pub const fn ceiling(self) -> u64 {
        match self {
            Self::Depth | Self::Generations => DEEPEST,
            _ => u64::MAX,
        }
    }
}

/// The value of each limit for one run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits([u64; Limit::ALL.len()]);

impl Default for Limits {
    fn default() -> Self {
        Self(Limit::ALL.map(|limit| limit.about().default))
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
        write!(f, "more than {} {}", self.allowed, self.limit.about().unit)
    }
}

impl std::error::Error for Exceeded {}
