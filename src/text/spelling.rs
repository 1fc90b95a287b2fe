//! Finding the name that was probably meant.

/// Nobody mistypes a longer text, and comparing it would be slow.
const MAX_LENGTH: usize = 256;

/// The candidate that `typed` is most likely a misspelling of, if any is close.
pub fn nearest<S: AsRef<str>>(typed: &str, candidates: impl IntoIterator<Item = S>) -> Option<S> {
    if typed.len() > MAX_LENGTH {
        return None;
    }
    let folded = typed.to_lowercase();
    let tolerance = folded.chars().count().div_ceil(3);
    candidates
        .into_iter()
        .filter(|candidate| candidate.as_ref() != typed && candidate.as_ref().len() <= MAX_LENGTH)
        .map(|candidate| (strsim::osa_distance(&folded, &candidate.as_ref().to_lowercase()), candidate))
        .filter(|(distance, _)| *distance <= tolerance && *distance < folded.len())
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, candidate)| candidate)
}

#[cfg(test)]
mod tests {
    use super::nearest;

    #[test]
    fn suggests_only_what_is_close() {
        assert_eq!(nearest("poolsise", ["poolSize", "region"]), Some("poolSize"));
        assert_eq!(nearest("namespace", ["Namespace"]), Some("Namespace"));
        assert_eq!(nearest("colour", ["poolSize", "region"]), None);
    }
}
