//! `urlParse` and `urlJoin`, which follow Go's `net/url`.

mod escape;
mod parse;
mod parts;

use parts::Url;

use super::reflect::kind_of;
use super::support::Result;
use crate::gotemplate::{CallError, Context, Functions};
use crate::map;
use crate::value::{Map, Value};

pub fn register(functions: &mut Functions) {
    functions.add("urlParse", parse).add("urlJoin", join);
}

fn parse(text: &[u8]) -> Result<Map> {
    let url = Url::parse(text).map_err(|error| format!("unable to parse url: {error}"))?;
    Ok(map! {
        "hostname" => url.hostname(),
        "scheme" => url.scheme,
        "opaque" => url.opaque,
        "userinfo" => url.userinfo.unwrap_or_default(),
        "host" => url.host,
        "path" => url.path,
        "query" => url.query,
        "fragment" => url.fragment,
    })
}

fn join(context: &mut Context, parts: &Map) -> Result<Vec<u8>> {
    let mut part = |key: &str| match context.get(parts, key.as_bytes()) {
        None => Ok(Vec::new()),
        Some(Value::Str(text)) => Ok(text.to_vec()),
        Some(Value::Nil) => Err(CallError::nil_pointer()),
        Some(other) => {
            Err(format!("unable to parse {key} key, must be of type string, but {} found", kind_of(other)).into())
        }
    };
    let url = Url {
        scheme: part("scheme")?,
        host: part("host")?,
        path: part("path")?,
        query: part("query")?,
        opaque: part("opaque")?,
        fragment: part("fragment")?,
        userinfo: checked_userinfo(&part("userinfo")?)?,
    };
    Ok(url.to_bytes())
}

/// Sprig parses a made-up URL around it, which its error message shows.
fn checked_userinfo(userinfo: &[u8]) -> Result<Option<Vec<u8>>> {
    if userinfo.is_empty() {
        return Ok(None);
    }
    let url = Url::parse(&[b"proto://", userinfo, b"@host"].concat());
    Ok(url.map_err(|error| format!("unable to parse userinfo in dict: {error}"))?.userinfo)
}

#[cfg(test)]
mod tests {
    use crate::sprig::testing::assert_answers;

    #[test]
    fn takes_apart_and_joins_as_in_go() {
        assert_answers(&[
            (
                r#"urlParse "HTTP://u%41:p@ss@[fe80::1%25en0]:80/a%2Fb c?q=%zz#f%20g""#,
                "map[fragment:f g host:[fe80::1%en0]:80 hostname:fe80::1%en0 opaque: path:/a/b c query:q=%zz scheme:http userinfo:uA:p%40ss]",
            ),
            (
                r#"urlParse "HTTP://u%41:p@ss@[fe80::1%25en0]:80/a%2Fb c?q=%zz#f%20g" | urlJoin"#,
                "http://uA:p%40ss@[fe80::1%25en0]:80/a/b%20c?q=%zz#f%20g",
            ),
            (r#"urlParse "mailto:a@b?s" | urlJoin"#, "mailto:a@b?s"),
            (r#"urlJoin (dict "path" "a:b")"#, "./a:b"),
            (r#"urlJoin (dict "host" 1)"#, "error: unable to parse host key, must be of type string, but int found"),
            (r#"urlParse "//h/#%z""#, r#"error: unable to parse url: parse "//h/#%z": invalid URL escape "%z""#),
        ]);
    }
}
