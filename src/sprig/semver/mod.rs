//! Semantic versions and constraints, as Masterminds/semver 3.4 has them.

mod constraints;
mod functions;
mod version;

pub use constraints::Constraints;
pub(super) use functions::register;
pub use version::Version;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("invalid semantic version")]
    InvalidVersion,
    #[error("error parsing version segment: strconv.ParseUint: parsing \"{0}\": value out of range")]
    SegmentTooLarge(String),
    #[error("version segment starts with 0")]
    LeadingZero,
    #[error("invalid prerelease string")]
    InvalidPrerelease,
    #[error("invalid metadata string")]
    InvalidMetadata,
    #[error("improper constraint: {0}")]
    ImproperConstraint(String),
    #[error("constraint parser error")]
    UnreadableBound,
}
