//! `semver`, `semverCompare`, and the methods of a version.

use std::borrow::Cow;
use std::cmp::Ordering;

use super::{Constraints, Error, Version};
use crate::gotemplate::{CallError, Functions, Int, NativeType};
use crate::value::{List, Native, Str, Value};

/// A version in a template. `semver` gives a pointer, which the comparisons need; the other methods give a struct.
#[derive(Debug)]
struct TemplateVersion<const IS_POINTER: bool>(Version);

type Pointer = TemplateVersion<true>;
type Struct = TemplateVersion<false>;

impl<const IS_POINTER: bool> NativeType for TemplateVersion<IS_POINTER> {
    const NAME: &'static str = if IS_POINTER { "*semver.Version" } else { "semver.Version" };
}

impl<const IS_POINTER: bool> Native for TemplateVersion<IS_POINTER> {
    fn type_name(&self) -> Cow<'static, str> {
        Self::NAME.into()
    }

    fn to_go_string(&self) -> Option<String> {
        Some(self.0.to_string())
    }

    fn to_go_syntax(&self) -> Option<String> {
        let Version { major, minor, patch, prerelease, metadata, original } = &self.0;
        let numbers = format!("major:{major:#x}, minor:{minor:#x}, patch:{patch:#x}");
        let texts = format!(r#"pre:"{prerelease}", metadata:"{metadata}", original:"{original}""#);
        Some(format!("{}{{{numbers}, {texts}}}", Self::NAME.replace('*', "&")))
    }

    fn to_json(&self) -> Option<Value> {
        Some(self.0.to_string().into())
    }
}

impl From<Error> for CallError {
    fn from(error: Error) -> Self {
        Self::other(error)
    }
}

pub fn register(functions: &mut Functions) {
    functions
        .add("semver", |text: &Str| Version::parse(&text.to_str()).map(TemplateVersion::<true>))
        .add("semverCompare", compare);
    register_value_methods::<true>(functions);
    register_value_methods::<false>(functions);
    functions.method(Pointer::NAME, "Original", |version: &Pointer| version.0.original.clone()).method(
        Pointer::NAME,
        "Compare",
        |a: &Pointer, b: &Pointer| Int(a.0.precedence(&b.0) as i64),
    );
    for (name, test) in [
        ("LessThan", Ordering::is_lt as fn(Ordering) -> bool),
        ("LessThanEqual", Ordering::is_le),
        ("Equal", Ordering::is_eq),
        ("GreaterThanEqual", Ordering::is_ge),
        ("GreaterThan", Ordering::is_gt),
    ] {
        functions.method(Pointer::NAME, name, move |a: &Pointer, b: &Pointer| test(a.0.precedence(&b.0)));
    }
}

fn register_value_methods<const P: bool>(functions: &mut Functions) {
    let (name, as_struct): (_, fn(Version) -> Struct) = (TemplateVersion::<P>::NAME, TemplateVersion);
    functions
        .method(name, "Major", |version: &TemplateVersion<P>| Value::Uint64(version.0.major))
        .method(name, "Minor", |version: &TemplateVersion<P>| Value::Uint64(version.0.minor))
        .method(name, "Patch", |version: &TemplateVersion<P>| Value::Uint64(version.0.patch))
        .method(name, "Prerelease", |version: &TemplateVersion<P>| version.0.prerelease.clone())
        .method(name, "Metadata", |version: &TemplateVersion<P>| version.0.metadata.clone())
        .method(name, "String", |version: &TemplateVersion<P>| version.0.to_string())
        .method(name, "Value", |version: &TemplateVersion<P>| version.0.to_string())
        .method(name, "MarshalText", |version: &TemplateVersion<P>| List::of_bytes(version.0.to_string().as_bytes()))
        .method(name, "MarshalJSON", |version: &TemplateVersion<P>| {
            List::of_bytes(format!("\"{}\"", version.0).as_bytes())
        })
        .method(name, "IncMajor", move |version: &TemplateVersion<P>| as_struct(version.0.next_major()))
        .method(name, "IncMinor", move |version: &TemplateVersion<P>| as_struct(version.0.next_minor()))
        .method(name, "IncPatch", move |version: &TemplateVersion<P>| as_struct(version.0.next_patch()))
        .method(name, "SetPrerelease", move |version: &TemplateVersion<P>, text: &Str| {
            version.0.with_prerelease(&text.to_str()).map(as_struct)
        })
        .method(name, "SetMetadata", move |version: &TemplateVersion<P>, text: &Str| {
            version.0.with_metadata(&text.to_str()).map(as_struct)
        });
}

fn compare(constraints: &Str, version: &Str) -> Result<bool, Error> {
    Ok(Constraints::parse(&constraints.to_str())?.allows(&Version::parse(&version.to_str())?))
}
