//! The `regex` functions of templates.

use std::borrow::Cow;
use std::ops::Range;
use std::rc::Rc;

use super::cache::compile_with_cost;
use super::template::{TemplatePart, template_parts};
use super::{Error, Regex};
use crate::gotemplate::unicode::runes;
use crate::gotemplate::{CallError, Context, Functions, Int, fmt};
use crate::sprig::support::Result;
use crate::sprig::text::runes::chars;
use crate::sprig::text::split::{max_parts, push_part};
use crate::value::{CollectionType, List, Str};

pub fn register(functions: &mut Functions) {
    functions
        .add("regexMatch", |context: &mut Context, pattern: &[u8], text: &[u8]| -> Result<bool> {
            Ok(compile(context, pattern)?.is_ok_and(|regex| regex.is_match(&Haystack::new(text).text)))
        })
        .add("mustRegexMatch", |context: &mut Context, pattern: &[u8], text: &[u8]| -> Result<bool> {
            Ok(or_error(context, pattern)?.is_match(&Haystack::new(text).text))
        })
        .add("regexQuoteMeta", quote_meta);
    let plain = ["regexFind", "regexFindAll", "regexSplit", "regexReplaceAll", "regexReplaceAllLiteral"];
    let must =
        ["mustRegexFind", "mustRegexFindAll", "mustRegexSplit", "mustRegexReplaceAll", "mustRegexReplaceAllLiteral"];
    register_searches(functions, plain, or_panic);
    register_searches(functions, must, or_error);
}

/// The plain and the `must` forms differ only in the wording of a bad pattern.
type Compiler = fn(&mut Context, &[u8]) -> Result<Rc<Regex>>;

fn register_searches(functions: &mut Functions, names: [&'static str; 5], compiler: Compiler) {
    let [find_name, find_all_name, split_name, replace_name, replace_literal_name] = names;
    functions
        .add(find_name, move |context: &mut Context, pattern: &[u8], text: &[u8]| {
            compiler(context, pattern).map(|regex| find(&regex, &Haystack::new(text)))
        })
        .add(find_all_name, move |context: &mut Context, pattern: &[u8], text: &[u8], n: Int| {
            compiler(context, pattern).and_then(|regex| find_all(context, &regex, &Haystack::new(text), max_parts(n)))
        })
        .add(split_name, move |context: &mut Context, pattern: &[u8], text: &[u8], n: Int| {
            let regex = compiler(context, pattern)?;
            split(context, &regex, pattern, &Haystack::new(text), max_parts(n))
        })
        .add(replace_name, move |context: &mut Context, pattern: &[u8], text: &[u8], template: &[u8]| {
            compiler(context, pattern).and_then(|regex| replace(context, &regex, &Haystack::new(text), template))
        })
        .add(replace_literal_name, move |context: &mut Context, pattern: &[u8], text: &[u8], new: &[u8]| {
            compiler(context, pattern).and_then(|regex| replace_literally(context, &regex, &Haystack::new(text), new))
        });
}

fn compile(context: &mut Context, pattern: &[u8]) -> Result<Result<Rc<Regex>, Error>> {
    let (compiled, steps) = compile_with_cost(pattern);
    context.charge_steps(steps)?;
    Ok(compiled)
}

fn or_error(context: &mut Context, pattern: &[u8]) -> Result<Rc<Regex>> {
    compile(context, pattern)?.map_err(CallError::other)
}

fn or_panic(context: &mut Context, pattern: &[u8]) -> Result<Rc<Regex>> {
    compile(context, pattern)?.or_else(|error| {
        let quoted = Str::from(fmt::sprintf(context, b"%#q", [&pattern.into()])?);
        Err(format!("regexp: Compile({quoted}): {error}").into())
    })
}

/// The text to search. Go matches each byte that is not UTF-8 as U+FFFD, but returns it as it was.
struct Haystack<'a> {
    bytes: &'a [u8],
    text: Cow<'a, str>,
    /// Where in `text` such bytes were replaced.
    replaced: Vec<usize>,
}

impl<'a> Haystack<'a> {
    fn new(bytes: &'a [u8]) -> Self {
        if let Ok(text) = std::str::from_utf8(bytes) {
            return Self { bytes, text: text.into(), replaced: Vec::new() };
        }
        let text: String = chars(bytes).collect();
        let widened = text.char_indices().zip(runes(bytes)).filter(|((_, rune), (_, old))| rune.len_utf8() > old.len());
        let replaced = widened.map(|((offset, _), _)| offset).collect();
        Self { bytes, text: text.into(), replaced }
    }

    /// The original bytes of a range of `text`.
    fn slice(&self, range: Range<usize>) -> &'a [u8] {
        let growth = char::REPLACEMENT_CHARACTER.len_utf8() - 1;
        let original = |offset| offset - growth * self.replaced.partition_point(|&replaced| replaced < offset);
        &self.bytes[original(range.start)..original(range.end)]
    }

    fn from(&self, start: usize) -> &'a [u8] {
        self.slice(start..self.text.len())
    }
}

fn find(regex: &Regex, haystack: &Haystack) -> Str {
    regex.compiled.find(&haystack.text).map(|found| Str::new(haystack.slice(found.range()))).unwrap_or_default()
}

fn find_all(context: &mut Context, regex: &Regex, haystack: &Haystack, max: usize) -> Result<List> {
    let mut parts = Vec::new();
    for found in regex.compiled.find_iter(&haystack.text).take(max) {
        push_part(context, &mut parts, haystack.slice(found.range()))?;
    }
    Ok(if parts.is_empty() { List::nil(CollectionType::STRINGS) } else { List::typed(CollectionType::STRINGS, parts) })
}

/// An empty match at either end makes no empty part.
fn split(context: &mut Context, regex: &Regex, pattern: &[u8], haystack: &Haystack, max: usize) -> Result<List> {
    if max == 0 {
        return Ok(List::nil(CollectionType::STRINGS));
    }
    let mut parts = Vec::new();
    let mut previous = 0..0;
    for found in regex.compiled.find_iter(&haystack.text).filter(|found| found.end() > 0).take(max - 1) {
        push_part(context, &mut parts, haystack.slice(previous.end..found.start()))?;
        previous = found.range();
    }
    if previous.start < haystack.text.len() || (haystack.text.is_empty() && !pattern.is_empty()) {
        push_part(context, &mut parts, haystack.from(previous.end))?;
    }
    Ok(List::typed(CollectionType::STRINGS, parts))
}

fn write(context: &mut Context, out: &mut Vec<u8>, text: &[u8]) -> Result<()> {
    context.charge_steps(1)?;
    context.charge_bytes(text.len())?;
    out.extend_from_slice(text);
    Ok(())
}

fn replace(context: &mut Context, regex: &Regex, haystack: &Haystack, template: &[u8]) -> Result<Vec<u8>> {
    // Finding groups is slower than finding matches.
    if !template.contains(&b'$') {
        return replace_literally(context, regex, haystack, template);
    }
    let mut out = Vec::with_capacity(haystack.bytes.len());
    let mut end = 0;
    for captures in regex.compiled.captures_iter(&haystack.text) {
        let found = captures.get_match();
        out.extend_from_slice(haystack.slice(end..found.start()));
        for part in template_parts(template) {
            let text = match part {
                TemplatePart::Text(text) => text,
                TemplatePart::Group(name) => haystack.slice(regex.group(&captures, name).unwrap_or_default()),
            };
            write(context, &mut out, text)?;
        }
        end = found.end();
    }
    out.extend_from_slice(haystack.from(end));
    Ok(out)
}

fn replace_literally(context: &mut Context, regex: &Regex, haystack: &Haystack, new: &[u8]) -> Result<Vec<u8>> {
    let mut out = Vec::with_capacity(haystack.bytes.len());
    let mut end = 0;
    for found in regex.compiled.find_iter(&haystack.text) {
        out.extend_from_slice(haystack.slice(end..found.start()));
        write(context, &mut out, new)?;
        end = found.end();
    }
    out.extend_from_slice(haystack.from(end));
    Ok(out)
}

fn quote_meta(text: &[u8]) -> Vec<u8> {
    let mut out = Vec::with_capacity(text.len());
    for &byte in text {
        if br"\.+*?()|[]{}^$".contains(&byte) {
            out.push(b'\\');
        }
        out.push(byte);
    }
    out
}

#[cfg(test)]
mod tests {
    use crate::sprig::testing::assert_answers;

    #[test]
    fn expands_groups_and_keeps_bytes() {
        assert_answers(&[
            (
                r#"regexReplaceAll `(?P<1st>a)|(?P<n>b)|(?P<n>c)` "abc" "[$1x|${1}x|$1st|$n|$$|$]""#,
                "[|ax|a||$|$][|x||b|$|$][|x||c|$|$]",
            ),
            (r#"regexReplaceAll `a*` "baaac" "-""#, "-b-c-"),
            (r#"regexFindAll `.b` "\xffb\xfebé" -1 | printf "%q""#, r#"["\xffb" "\xfeb"]"#),
            (r#"regexSplit `x*` "axb" 2"#, "[a b]"),
            (
                r#"list (regexSplit `,` "" -1) (regexSplit `` "" -1) (regexSplit `,` "a," -1) (regexFindAll `x` "" -1) | toJson"#,
                r#"[[""],[],["a",""],null]"#,
            ),
        ]);
    }
}
