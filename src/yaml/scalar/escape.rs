//! The escapes of double-quoted scalars, and the classes of characters that need them.

/// Each letter that may follow a backslash, and what the pair stands for.
const NAMED: [(u8, char); 15] = [
    (b'n', '\n'),
    (b'"', '"'),
    (b'\\', '\\'),
    (b't', '\t'),
    (b'r', '\r'),
    (b'0', '\0'),
    (b'a', '\u{7}'),
    (b'b', '\u{8}'),
    (b'v', '\u{B}'),
    (b'f', '\u{C}'),
    (b'e', '\u{1B}'),
    (b'N', '\u{85}'),
    (b'_', '\u{A0}'),
    (b'L', '\u{2028}'),
    (b'P', '\u{2029}'),
];

pub const fn is_line_break(character: char) -> bool {
    matches!(character, '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// Decodes what follows a backslash into a character and the number of bytes that it takes.
pub fn decode(escape: &[u8]) -> Option<(char, usize)> {
    let (&letter, rest) = escape.split_first()?;
    let digits = match letter {
        b' ' | b'\t' | b'\'' => return Some((letter.into(), 1)),
        b'x' => 2,
        b'u' => 4,
        b'U' => 8,
        _ => return NAMED.iter().find(|(name, _)| *name == letter).map(|&(_, character)| (character, 1)),
    };
    let code = rest.get(..digits)?.iter().try_fold(0, |code, &digit| Some(code << 4 | char::from(digit).to_digit(16)?));
    Some((char::from_u32(code?)?, 1 + digits))
}

/// Appends the escape for `character`, backslash included.
pub fn encode(out: &mut Vec<u8>, character: char) {
    if let Some(&(letter, _)) = NAMED.iter().find(|(_, named)| *named == character) {
        return out.extend_from_slice(&[b'\\', letter]);
    }
    let escape = match u32::from(character) {
        code @ ..=0xFF => format!("\\x{code:02X}"),
        code @ ..=0xFFFF => format!("\\u{code:04X}"),
        code => format!("\\U{code:08X}"),
    };
    out.extend_from_slice(escape.as_bytes());
}
