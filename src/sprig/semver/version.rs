//! Versions, as leniently as Masterminds reads them: `v1`, `1.02` and `1.2.3-rc.1+build` all are one.

use std::cmp::Ordering;
use std::fmt;

use super::Error;

/// A semantic version. It has no `Ord`, as versions of equal [precedence](Self::precedence) may still differ.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Version {
    pub major: u64,
    pub minor: u64,
    pub patch: u64,
    pub prerelease: String,
    pub metadata: String,
    /// The text that was parsed.
    pub original: String,
}

impl Version {
    pub fn parse(text: &str) -> Result<Self, Error> {
        let (rest, metadata) = split_identifiers(text.strip_prefix('v').unwrap_or(text), '+')?;
        let (numbers, prerelease) = split_identifiers(rest, '-')?;
        if numbers.split('.').count() > 3 || !numbers.split('.').all(is_number) {
            return Err(Error::InvalidVersion);
        }
        let mut segments = numbers.split('.');
        let mut next = || segments.next().map_or(Ok(0), parse_segment);
        let major = next()?;
        let minor = next()?;
        let patch = next()?;
        check_prerelease(prerelease)?;
        Ok(Self {
            major,
            minor,
            patch,
            prerelease: prerelease.into(),
            metadata: metadata.into(),
            original: text.into(),
        })
    }

    /// The order of the SemVer specification, which ignores metadata.
    pub fn precedence(&self, other: &Self) -> Ordering {
        let release = |version: &Self| (version.major, version.minor, version.patch, version.prerelease.is_empty());
        release(self).cmp(&release(other)).then_with(|| self.prerelease_keys().cmp(other.prerelease_keys()))
    }

    /// Numbers come before words, as `Ok` comes before `Err`.
    fn prerelease_keys(&self) -> impl Iterator<Item = Result<u64, &str>> {
        self.prerelease.split('.').map(|identifier| identifier.parse().map_err(|_| identifier))
    }

    pub(super) fn next_major(&self) -> Self {
        self.successor(Self { major: self.major.wrapping_add(1), ..Self::default() })
    }

    pub(super) fn next_minor(&self) -> Self {
        self.successor(Self { major: self.major, minor: self.minor.wrapping_add(1), ..Self::default() })
    }

    /// After a prerelease comes its own release.
    pub(super) fn next_patch(&self) -> Self {
        let patch = self.patch.wrapping_add(self.prerelease.is_empty().into());
        self.successor(Self { major: self.major, minor: self.minor, patch, ..Self::default() })
    }

    pub(super) fn with_prerelease(&self, prerelease: &str) -> Result<Self, Error> {
        check_prerelease(prerelease)?;
        Ok(self.successor(Self { prerelease: prerelease.into(), ..self.clone() }))
    }

    pub(super) fn with_metadata(&self, metadata: &str) -> Result<Self, Error> {
        if !metadata.is_empty() && !metadata.split('.').all(is_identifier) {
            return Err(Error::InvalidMetadata);
        }
        Ok(self.successor(Self { metadata: metadata.into(), ..self.clone() }))
    }

    /// A version made from this one keeps its `v`.
    fn successor(&self, next: Self) -> Self {
        let prefix = if self.original.starts_with('v') { "v" } else { "" };
        Self { original: format!("{prefix}{next}"), ..next }
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}.{}", self.major, self.minor, self.patch)?;
        if !self.prerelease.is_empty() {
            write!(f, "-{}", self.prerelease)?;
        }
        if !self.metadata.is_empty() {
            write!(f, "+{}", self.metadata)?;
        }
        Ok(())
    }
}

/// The text before `marker`, and the dotted identifiers after it.
fn split_identifiers(text: &str, marker: char) -> Result<(&str, &str), Error> {
    match text.split_once(marker) {
        None => Ok((text, "")),
        Some((before, after)) if after.split('.').all(is_identifier) => Ok((before, after)),
        Some(_) => Err(Error::InvalidVersion),
    }
}

fn parse_segment(digits: &str) -> Result<u64, Error> {
    digits.parse().map_err(|_| Error::SegmentTooLarge(digits.into()))
}

fn check_prerelease(prerelease: &str) -> Result<(), Error> {
    if prerelease.is_empty() {
        return Ok(());
    }
    prerelease.split('.').try_for_each(|identifier| match identifier.as_bytes() {
        [b'0', _, ..] if is_number(identifier) => Err(Error::LeadingZero),
        _ if is_identifier(identifier) => Ok(()),
        _ => Err(Error::InvalidPrerelease),
    })
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_identifier(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
}

#[cfg(test)]
mod tests {
    use crate::sprig::testing::assert_answers;

    #[test]
    fn parses_leniently_and_says_why_not() {
        assert_answers(&[
            (r#"(semver "v01.2").IncMinor.String"#, "1.3.0"),
            (r#"semver "1.0.0-01""#, "error: version segment starts with 0"),
            (
                r#"semver "18446744073709551616""#,
                r#"error: error parsing version segment: strconv.ParseUint: parsing "18446744073709551616": value out of range"#,
            ),
            (r#"(semver "1").SetMetadata "a..b""#, "error: invalid metadata string"),
            (r#"(semver "1").IncPatch.Original"#, "error: can't evaluate field Original in type semver.Version"),
        ]);
    }
}
