//! The patterns by which users pick names.

/// Whether all of `text` matches `pattern`, in which `*` stands for any text and `?` for any one character.
pub fn matches_glob(pattern: &str, text: &str) -> bool {
    if !pattern.contains(['*', '?']) {
        return pattern == text;
    }
    let text: Vec<_> = text.chars().collect();
    // Which lengths of `text` the part of the pattern read so far can match.
    let mut reachable: Vec<_> = (0..=text.len()).map(|length| length == 0).collect();
    for symbol in pattern.chars() {
        let mut before = false;
        for (length, is_reachable) in reachable.iter_mut().enumerate() {
            if symbol == '*' {
                before |= *is_reachable;
                *is_reachable = before;
            } else {
                let fits = before && (symbol == '?' || text[length - 1] == symbol);
                before = std::mem::replace(is_reachable, fits);
            }
        }
    }
    reachable[text.len()]
}

#[cfg(test)]
mod tests {
    use super::matches_glob;

    #[test]
    fn matches_the_whole_text() {
        assert!(["red-dev", "red-*", "*", "r?d*v", "*red-dev*"].iter().all(|pattern| matches_glob(pattern, "red-dev")));
        assert!(!["red", "*red", "red-dev?", ""].iter().any(|pattern| matches_glob(pattern, "red-dev")));
    }
}
