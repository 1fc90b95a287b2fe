//! Fixes as a unified diff. It is made of bytes, so that it applies to a file in any encoding and with any line ends.

use std::borrow::Cow;
use std::ops::Range;
use std::path::Path;

use similar::{Algorithm, ChangeTag, capture_diff_slices, group_diff_ops};

use crate::input::{real_path, relative_path};
use crate::lint::fix::FixedFile;
use crate::report::{Mask, Palette, Tone, escape};

const CONTEXT_LINES: usize = 3;

#[derive(Default)]
pub struct Patch {
    pub bytes: Vec<u8>,
    /// Whether a secret was left out, so that it no longer applies.
    pub is_masked: bool,
}

/// Paths are from the working directory.
pub fn write(files: &[FixedFile], mask: &Mask, palette: Palette) -> Patch {
    let mut writer = Writer { patch: Patch::default(), mask, palette };
    files.iter().for_each(|file| writer.file(file));
    writer.patch
}

struct Writer<'a> {
    patch: Patch,
    mask: &'a Mask,
    palette: Palette,
}

impl Writer<'_> {
    fn file(&mut self, file: &FixedFile) {
        let path = relative_path(file.id.path(), &real_path(Path::new(".")));
        self.line(Some(Tone::Strong), format!("--- {}", quoted(&format!("a/{path}"))).as_bytes());
        self.line(Some(Tone::Strong), format!("+++ {}", quoted(&format!("b/{path}"))).as_bytes());
        let [old, new] =
            [&file.before, &file.after].map(|it| it.split_inclusive(|&byte| byte == b'\n').collect::<Vec<_>>());
        for hunk in group_diff_ops(capture_diff_slices(Algorithm::Patience, &old, &new), CONTEXT_LINES) {
            let (Some(first), Some(last)) = (hunk.first(), hunk.last()) else { continue };
            let from = extent(first.old_range().start..last.old_range().end);
            let to = extent(first.new_range().start..last.new_range().end);
            self.line(Some(Tone::Aside), format!("@@ -{from} +{to} @@").as_bytes());
            for change in hunk.iter().flat_map(|operation| operation.iter_changes(&old, &new)) {
                self.change(change.tag(), change.value());
            }
        }
    }

    fn change(&mut self, tag: ChangeTag, line: &[u8]) {
        let (sign, tone) = match tag {
            ChangeTag::Equal => (b" ", None),
            ChangeTag::Delete => (b"-", Some(Tone::Bad)),
            ChangeTag::Insert => (b"+", Some(Tone::Good)),
        };
        let content = line.strip_suffix(b"\n").unwrap_or(line);
        // Without its zero bytes, UTF-16 shows its secrets too.
        let text = String::from_utf8_lossy(content).replace('\0', "");
        match self.mask.text(&text) {
            Cow::Borrowed(_) => self.line(tone, &[sign, content].concat()),
            Cow::Owned(masked) => {
                self.patch.is_masked = true;
                self.line(tone, &[sign, masked.as_bytes()].concat());
            }
        }
        if content.len() == line.len() {
            self.line(None, br"\ No newline at end of file");
        }
    }

    /// In colour a patch is for reading, so its control characters are escaped.
    fn line(&mut self, tone: Option<Tone>, bytes: &[u8]) {
        if self.palette.is_coloured {
            let text = String::from_utf8_lossy(bytes);
            let text = escape::terminal(text.trim_end_matches(['\r', '\t']));
            self.patch
                .bytes
                .extend(tone.map_or_else(|| text.to_string(), |tone| self.palette.paint(tone, &text)).bytes());
        } else {
            self.patch.bytes.extend(bytes);
        }
        self.patch.bytes.push(b'\n');
    }
}

fn extent(lines: Range<usize>) -> String {
    format!("{},{}", lines.start + usize::from(!lines.is_empty()), lines.len())
}

/// As git writes a path: in C's quotes if it must be, and with a tab after it if it has a space.
fn quoted(path: &str) -> String {
    if path.contains(|character: char| character.is_control() || matches!(character, '"' | '\\')) {
        let escaped = path.bytes().map(|byte| match byte {
            b'"' | b'\\' => format!("\\{}", char::from(byte)),
            b' '..=b'~' => char::from(byte).to_string(),
            _ => format!("\\{byte:03o}"),
        });
        return format!("\"{}\"", escaped.collect::<String>());
    }
    if path.contains(' ') { format!("{path}\t") } else { path.to_owned() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_is_written_as_git_diff_writes_it() {
        assert_eq!(quoted("a/my chart.yaml"), "a/my chart.yaml\t");
        assert_eq!(quoted("a/\"é\".yaml"), r#""a/\"\303\251\".yaml""#);
    }
}
