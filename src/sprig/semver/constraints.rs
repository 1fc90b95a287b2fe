//! Constraints such as `>=1.20-0, <2 || ~3.1` and `1.2 - 1.4.5`.

use super::{Error, Version};

/// Alternatives, of which one must hold in all its comparators.
#[derive(Clone, Debug)]
pub struct Constraints(Vec<Vec<Comparator>>);

impl Constraints {
    pub fn parse(text: &str) -> Result<Self, Error> {
        expand_ranges(text).split("||").map(parse_alternative).collect::<Result<_, _>>().map(Self)
    }

    /// A prerelease can only meet an alternative that mentions one.
    pub fn allows(&self, version: &Version) -> bool {
        self.0.iter().any(|comparators| {
            let takes_prereleases = || comparators.iter().any(|comparator| !comparator.bound.prerelease.is_empty());
            (version.prerelease.is_empty() || takes_prereleases())
                && comparators.iter().all(|comparator| comparator.allows(version))
        })
    }
}

#[derive(Clone, Copy, Debug)]
enum Operator {
    Equal,
    NotEqual,
    Greater,
    Less,
    AtLeast,
    AtMost,
    Tilde,
    Caret,
}

/// An operator comes before any shorter one that it starts with.
const OPERATORS: [(&str, Operator); 11] = [
    ("!=", Operator::NotEqual),
    (">=", Operator::AtLeast),
    ("=>", Operator::AtLeast),
    ("<=", Operator::AtMost),
    ("=<", Operator::AtMost),
    ("~>", Operator::Tilde),
    ("=", Operator::Equal),
    (">", Operator::Greater),
    ("<", Operator::Less),
    ("~", Operator::Tilde),
    ("^", Operator::Caret),
];

/// The first segment that is left out, or given as `x` or `*`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Wildcard {
    Major,
    Minor,
    Patch,
    None,
}

#[derive(Clone, Debug)]
struct Comparator {
    operator: Operator,
    /// Zero from the wildcard on.
    bound: Version,
    wildcard: Wildcard,
}

impl Comparator {
    fn new(operator: Operator, pattern: &str) -> Result<Self, Error> {
        let pattern = pattern.split_once('+').map_or(pattern, |(before, _metadata)| before);
        let (numbers, prerelease) = pattern.split_at(pattern.find('-').unwrap_or(pattern.len()));
        let segments = numbers.trim_start_matches('v').split('.');
        let given: Vec<_> = segments.take_while(|segment| !matches!(*segment, "x" | "X" | "*")).collect();
        let wildcard = *[Wildcard::Major, Wildcard::Minor, Wildcard::Patch].get(given.len()).unwrap_or(&Wildcard::None);
        let numbers = if given.is_empty() { "0".into() } else { given.join(".") };
        let bound = Version::parse(&(numbers + prerelease)).map_err(|_| Error::UnreadableBound)?;
        Ok(Self { operator, bound, wildcard })
    }

    /// A wildcard major mostly acts as a plain 0.0.0, so that `>*` allows 0.0.1 and `^*` only 0.0.0.
    fn allows(&self, version: &Version) -> bool {
        let bound = &self.bound;
        let order = version.precedence(bound);
        let by_major = version.major.cmp(&bound.major);
        let by_minor = by_major.then(version.minor.cmp(&bound.minor));
        let by_patch = by_minor.then(version.patch.cmp(&bound.patch));
        let is_zero = (bound.major, bound.minor, bound.patch) == (0, 0, 0);
        match (self.operator, self.wildcard) {
            (Operator::Less, _) => order.is_lt(),
            (Operator::AtLeast, _) => order.is_ge(),
            (Operator::Greater, Wildcard::Minor) => by_major.is_gt(),
            (Operator::Greater, Wildcard::Patch) => by_minor.is_gt(),
            (Operator::Greater, _) => order.is_gt(),
            (Operator::AtMost, Wildcard::None) => order.is_le(),
            (Operator::AtMost, Wildcard::Minor) => by_major.is_le(),
            (Operator::AtMost, _) => by_minor.is_le(),
            (Operator::NotEqual, Wildcard::Minor) => by_major.is_ne(),
            (Operator::NotEqual, Wildcard::Patch) => by_minor.is_ne() || version.prerelease != bound.prerelease,
            (Operator::NotEqual, _) => order.is_ne(),
            (Operator::Equal, Wildcard::None) => order.is_eq(),
            (Operator::Equal | Operator::Tilde | Operator::Caret, _) if order.is_lt() => false,
            (Operator::Equal | Operator::Tilde | Operator::Caret, Wildcard::Minor) => by_major.is_eq(),
            (Operator::Equal | Operator::Tilde, Wildcard::Major | Wildcard::None) if is_zero => true,
            (Operator::Equal | Operator::Tilde, _) => by_minor.is_eq(),
            (Operator::Caret, _) if bound.major > 0 => by_major.is_eq(),
            (Operator::Caret, wildcard) if bound.minor > 0 || wildcard == Wildcard::Patch => by_minor.is_eq(),
            (Operator::Caret, _) => by_patch.is_eq(),
        }
    }
}

/// Comparators, separated by a comma or by spaces.
fn parse_alternative(text: &str) -> Result<Vec<Comparator>, Error> {
    let improper = || Error::ImproperConstraint(text.into());
    let mut parts = Vec::new();
    let mut rest = text.trim_ascii();
    loop {
        let written = OPERATORS.iter().find_map(|&(symbol, operator)| Some((operator, rest.strip_prefix(symbol)?)));
        let (operator, operand) = written.unwrap_or((Operator::Equal, rest));
        let (pattern, after) = split_pattern(operand.trim_ascii_start()).ok_or_else(improper)?;
        parts.push((operator, pattern));
        if after.is_empty() {
            return parts.into_iter().map(|(operator, pattern)| Comparator::new(operator, pattern)).collect();
        }
        let next = after.trim_ascii_start();
        rest = next.strip_prefix(',').unwrap_or(next).trim_ascii_start();
        if rest.len() == after.len() {
            return Err(improper());
        }
    }
}

/// Writes each `A - B` as two comparators. Error messages quote this form.
fn expand_ranges(text: &str) -> String {
    let mut expanded = String::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        if let Some((low, high, after)) = split_range(rest) {
            expanded.truncate(expanded.trim_ascii_end().len());
            expanded.extend([">= ", low, ", <= ", high, " "]);
            rest = after;
        } else {
            let (skipped, after) = split_pattern(rest).unwrap_or(rest.split_at(first.len_utf8()));
            expanded.push_str(skipped);
            rest = after;
        }
    }
    expanded
}

fn split_range(text: &str) -> Option<(&str, &str, &str)> {
    fn after_spaces(text: &str) -> Option<&str> {
        Some(text.trim_ascii_start()).filter(|trimmed| trimmed.len() < text.len())
    }
    let (low, rest) = split_pattern(text)?;
    let (high, rest) = split_pattern(after_spaces(after_spaces(rest)?.strip_prefix('-')?)?)?;
    Some((low, high, rest.trim_ascii_start()))
}

/// The version with wildcards that `text` starts with, and the rest.
fn split_pattern(text: &str) -> Option<(&str, &str)> {
    let mut rest = after_dotted(text.strip_prefix('v').unwrap_or(text), 3, is_segment_character)?;
    for marker in ['-', '+'] {
        let after = |identifiers| after_dotted(identifiers, usize::MAX, |c| c.is_ascii_alphanumeric() || c == '-');
        rest = rest.strip_prefix(marker).and_then(after).unwrap_or(rest);
    }
    Some(text.split_at(text.len() - rest.len()))
}

/// What follows one to `max` words that are joined by dots.
fn after_dotted(text: &str, max: usize, is_in_word: fn(char) -> bool) -> Option<&str> {
    let after_word = |text| Some(str::trim_start_matches(text, is_in_word)).filter(|rest| rest.len() < text.len());
    std::iter::successors(after_word(text), |rest| after_word(rest.strip_prefix('.')?)).take(max).last()
}

/// Masterminds lets a lone `|` through here, and refuses it later with another message.
fn is_segment_character(character: char) -> bool {
    matches!(character, '0'..='9' | 'x' | 'X' | '*' | '|')
}

#[cfg(test)]
mod tests {
    use crate::sprig::testing::assert_answers;

    #[test]
    fn follows_masterminds() {
        assert_answers(&[
            (r#"semverCompare "1.2 - 1.4" "1.4.9""#, "true"),
            (r#"semverCompare ">=1.0.0-0 <2" "1.5.0-rc.1""#, "true"),
            (r#"semverCompare ">=1 || >=9-0" "1.5.0-rc.1""#, "false"),
            (
                r#"list (semverCompare "^0.0" "0.0.5") (semverCompare "^0.0.1" "0.0.2") (semverCompare "^*" "1") (semverCompare "~0.0.0" "3")"#,
                "[true false false true]",
            ),
            (
                r#"list (semverCompare "!=1.x" "1.4") (semverCompare ">1.2" "1.2.9") (semverCompare "<=1" "1.9")"#,
                "[false false true]",
            ),
            (r#"semverCompare "1 - 2 - 3" "1""#, "error: improper constraint: >= 1, <= 2 - 3"),
            (r#"semverCompare "1|2" "1""#, "error: constraint parser error"),
        ]);
    }
}
