//! Why Go refuses a pattern, in its words.

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("error parsing regexp: {code}: `{excerpt}`")]
pub struct Error {
    code: ErrorCode,
    excerpt: String,
}

impl Error {
    pub(super) fn new(code: ErrorCode, excerpt: &str) -> Self {
        Self { code, excerpt: excerpt.into() }
    }

    pub(super) fn is_too_large(&self) -> bool {
        self.code == ErrorCode::TooLarge
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum ErrorCode {
    #[error("invalid character class range")]
    InvalidRange,
    #[error("invalid escape sequence")]
    InvalidEscape,
    #[error("invalid named capture")]
    InvalidName,
    #[error("invalid or unsupported Perl syntax")]
    UnsupportedSyntax,
    #[error("invalid nested repetition operator")]
    NestedRepeat,
    #[error("invalid repeat count")]
    InvalidCount,
    #[error("invalid UTF-8")]
    InvalidUtf8,
    #[error("missing closing ]")]
    MissingBracket,
    #[error("missing closing )")]
    MissingParenthesis,
    #[error("missing argument to repetition operator")]
    NothingToRepeat,
    #[error("trailing backslash at end of expression")]
    TrailingBackslash,
    #[error("unexpected )")]
    UnexpectedParenthesis,
    #[error("expression nests too deeply")]
    TooDeep,
    #[error("expression too large")]
    TooLarge,
}
