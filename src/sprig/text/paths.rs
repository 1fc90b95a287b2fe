//! Slash-separated paths. The `os` forms are the same, as the operator runs on Linux.

use memchr::{memrchr, memrchr2};

use crate::gotemplate::Functions;
use crate::value::Str;

pub fn register(functions: &mut Functions) {
    functions
        .add("base", base)
        .add("osBase", base)
        .add("dir", directory)
        .add("osDir", directory)
        .add("clean", clean)
        .add("osClean", clean)
        .add("ext", extension)
        .add("osExt", extension)
        .add("isAbs", is_absolute)
        .add("osIsAbs", is_absolute);
}

fn is_absolute(path: &[u8]) -> bool {
    path.starts_with(b"/")
}

fn names(path: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    path.split(|&byte| byte == b'/').filter(|name| !name.is_empty())
}

fn base(path: &[u8]) -> Str {
    Str::new(names(path).next_back().unwrap_or(if path.is_empty() { b"." } else { b"/" }))
}

fn directory(path: &[u8]) -> Vec<u8> {
    clean(memrchr(b'/', path).map_or(&[], |slash| &path[..=slash]))
}

fn extension(path: &[u8]) -> Str {
    let suffix = memrchr2(b'.', b'/', path).map(|start| &path[start..]);
    Str::new(suffix.filter(|suffix| suffix.starts_with(b".")).unwrap_or_default())
}

fn clean(path: &[u8]) -> Vec<u8> {
    let root: &[u8] = if is_absolute(path) { b"/" } else { b"" };
    let mut out = root.to_vec();
    // Leading `..` cannot be taken back.
    let mut removable = 0_usize;
    for name in names(path).filter(|name| *name != b".") {
        if name == b".." && (removable > 0 || is_absolute(path)) {
            out.truncate(memrchr(b'/', &out).unwrap_or(0).max(root.len()));
            removable = removable.saturating_sub(1);
            continue;
        }
        if out.len() > root.len() {
            out.push(b'/');
        }
        out.extend_from_slice(name);
        removable += usize::from(name != b"..");
    }
    if out.is_empty() { b".".into() } else { out }
}

#[cfg(test)]
mod tests {
    use crate::sprig::testing::assert_answers;

    #[test]
    fn resolves_dots_without_leaving_the_root() {
        assert_answers(&[(
            r#"list (clean "/../a/./b/..") (clean "../a/../..") (clean "a/..") (dir "a//") (base "//") (ext "a.b/c")"#,
            "[/a ../.. . a / ]",
        )]);
    }
}
