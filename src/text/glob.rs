//! The patterns by which users pick names.

use wildmatch::WildMatch;

/// Whether all of `text` matches `pattern`, in which `*` stands for any text and `?` for any one character.
pub fn matches_glob(pattern: &str, text: &str) -> bool {
    // Most patterns are plain names, and a selector tries one on every object.
    if pattern.contains(['*', '?']) { WildMatch::new(pattern).matches(text) } else { pattern == text }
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
