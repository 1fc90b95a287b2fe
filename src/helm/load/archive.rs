//! Reads a `.tgz` chart into memory.

use std::io::{self, Read};

use flate2::bufread::MultiGzDecoder;

use super::tree::FileTree;
use crate::limits::{Limit, Limits};
use crate::source::Diagnostic;

const GZIP_MAGIC: &[u8] = b"\x1F\x8B";
const REPACKAGE: &str = "download it again, or make it anew with `helm package`";

/// The files of a chart archive. `shown` is its path, for messages.
pub fn unpack(bytes: &[u8], shown: &str, limits: &Limits) -> Result<FileTree, Diagnostic> {
    unpack_nested(bytes, shown, limits, 0)
}

/// As [`unpack`], for an archive within a chart that has already used `spent` bytes of the limit.
pub(super) fn unpack_nested(bytes: &[u8], shown: &str, limits: &Limits, spent: u64) -> Result<FileTree, Diagnostic> {
    if !bytes.starts_with(GZIP_MAGIC) {
        return Err(Diagnostic::error(format!("{shown} is not a gzipped archive")).help(REPACKAGE));
    }
    // The whole stream is capped, as headers, long names and padding can be a bomb as well as contents can.
    let allowed = limits.get(Limit::ArchiveBytes).saturating_sub(spent).saturating_add(1);
    let mut archive = tar::Archive::new(MultiGzDecoder::new(bytes).take(allowed));
    let mut tree = FileTree::new(shown);
    let outcome = read_entries(&mut archive, &mut tree, allowed);
    let unused = archive.into_inner().limit();
    tree.unpacked_bytes = allowed - unused;
    match outcome {
        _ if unused == 0 => Err(too_large(shown, limits)),
        Err(UnpackError::TooLarge) => Err(too_large(shown, limits)),
        Err(UnpackError::Damaged(cause)) => {
            Err(Diagnostic::error(format!("{shown} is damaged or cut short: {cause}")).help(REPACKAGE))
        }
        Err(UnpackError::Escapes(entry)) => {
            Err(Diagnostic::error(format!("{shown} has the entry {entry:?}, which is outside the chart's folder"))
                .help("every file of a chart archive must lie in one top folder, as `helm package` puts them"))
        }
        Ok(()) => Ok(tree),
    }
}

enum UnpackError {
    Damaged(io::Error),
    Escapes(String),
    TooLarge,
}

impl From<io::Error> for UnpackError {
    fn from(cause: io::Error) -> Self {
        Self::Damaged(cause)
    }
}

fn too_large(shown: &str, limits: &Limits) -> Diagnostic {
    let exceeded = limits.exceeded(Limit::ArchiveBytes);
    Diagnostic::error(format!("{shown} holds {exceeded}")).help(exceeded.help())
}

/// A link is never followed: as in Helm, it reads as an empty file.
fn read_entries(archive: &mut tar::Archive<impl Read>, tree: &mut FileTree, allowed: u64) -> Result<(), UnpackError> {
    let mut total = 0_u64;
    for entry in archive.entries()? {
        let mut entry = entry?;
        let kind = entry.header().entry_type();
        let name = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
        if kind.is_dir() || kind.is_pax_global_extensions() || name.ends_with('/') {
            continue;
        }
        let Some(path) = path_in_chart(&name) else { return Err(UnpackError::Escapes(name)) };
        // The holes of a sparse file take nothing from the stream, so sizes are added up too.
        total = total.saturating_add(entry.size());
        if total >= allowed {
            return Err(UnpackError::TooLarge);
        }
        let mut contents = Vec::new();
        if entry.read_to_end(&mut contents)? as u64 != entry.size() {
            return Err(UnpackError::Damaged(io::ErrorKind::UnexpectedEof.into()));
        }
        tree.add(path, &contents);
    }
    Ok(())
}

/// An entry's path below the archive's top folder; `None` if it is not below it.
fn path_in_chart(name: &str) -> Option<String> {
    let (top, below) = name.split_once(['/', '\\'])?;
    let has_drive = |path: &str| matches!(path.as_bytes(), [_, b':'] | [_, b':', b'/' | b'\\', ..]);
    if matches!(top, "" | "..") || below.starts_with(['/', '\\']) || has_drive(top) || has_drive(below) {
        return None;
    }
    let mut parts = Vec::new();
    for part in below.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            _ => parts.push(part),
        }
    }
    (!parts.is_empty()).then(|| parts.join("/"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::helm::testing::archive;

    fn refusal(bytes: &[u8], limit: u64) -> String {
        unpack(bytes, "c.tgz", &Limits::default().with(Limit::ArchiveBytes, limit)).unwrap_err().message.clone()
    }

    #[test]
    fn paths_lose_the_top_folder() {
        let bytes = archive(&[("c/Chart.yaml", b"x"), ("c/a/../b/./f", b"y"), ("c\\d\\e", b"z")]);
        let tree = unpack(&bytes, "c.tgz", &Limits::default()).unwrap();
        let shown: Vec<_> = tree.files.iter().map(|file| file.shown.as_str()).collect();
        assert_eq!(shown, ["c.tgz/Chart.yaml", "c.tgz/b/f", "c.tgz/d/e"]);
    }

    #[test]
    fn an_entry_outside_the_folder_is_refused() {
        for name in ["c/../../x", "../x", "/etc/x", "c//x", "Chart.yaml", "c\\..\\x", "c/C:/x", "c/a/.."] {
            assert!(refusal(&archive(&[(name, b"")]), 1 << 20).contains("outside the chart's folder"), "{name}");
        }
    }

    #[test]
    fn contents_and_headers_both_count_towards_the_limit() {
        let expected = "c.tgz holds more than 10000 unpacked bytes";
        assert_eq!(refusal(&archive(&[("c/zeros", &[0; 20_000])]), 10_000), expected);
        assert_eq!(refusal(&archive(&[("c/empty", b"".as_slice()); 100]), 10_000), expected);
    }

    #[test]
    fn a_truncated_archive_is_refused() {
        let noise: Vec<u8> = (0..9000_u32).flat_map(|number| number.wrapping_mul(0x9E37_79B9).to_le_bytes()).collect();
        let bytes = archive(&[("c/noise", &noise)]);
        assert!(refusal(&bytes[..bytes.len() / 2], 1 << 20).contains("damaged or cut short"));
        assert_eq!(refusal(b"name: c", 1 << 20), "c.tgz is not a gzipped archive");
    }
}
