//! `semver`, `semverCompare`, and the methods of a version.

use std::borrow::Cow;
use std::cmp::Ordering;

use super::{Constraints, Error, Version};
use crate::gotemplate::{CallError, Functions, Int, NativeType};
use crate::value::{List, Native, Str, Value};

/// A version in a template. `semver` gives a pointer, which the comparisons need; the other methods give a struct.
#[derive(Debug)]
struct Held<const IS_POINTER: bool>(Version);

type Pointer = Held<true>;
type Struct = Held<false>;

impl<const IS_POINTER: bool> NativeType for Held<IS_POINTER> {
    const NAME: &'static str = if IS_POINTER { "*semver.Version" } else { "semver.Version" };
}

impl<const IS_POINTER: bool> Native for Held<IS_POINTER> {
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
        .add("semver", |text: &Str| Version::parse(&text.to_str()).map(Held::<true>))
        .add("semverCompare", compare);
    register_value_methods::<true>(functions);
    register_value_methods::<false>(functions);
    functions.method(Pointer::NAME, "Original", |version: &Pointer| version.0.original.clone()).method(
        Pointer::NAME,
        "Compare",
        |a: &Pointer, b: &Pointer| Int(a.0.precedence(&b.0) as i64),
    );
    for (name, holds) in [
        ("LessThan", Ordering::is_lt as fn(Ordering) -> bool),
        ("LessThanEqual", Ordering::is_le),
        ("Equal", Ordering::is_eq),
        ("GreaterThanEqual", Ordering::is_ge),
        ("GreaterThan", Ordering::is_gt),
    ] {
        functions.method(Pointer::NAME, name, move |a: &Pointer, b: &Pointer| holds(a.0.precedence(&b.0)));
    }
}

fn register_value_methods<const P: bool>(functions: &mut Functions) {
    let (name, held): (_, fn(Version) -> Struct) = (Held::<P>::NAME, Held);
    functions
        .method(name, "Major", |version: &Held<P>| Value::Uint64(version.0.major))
        .method(name, "Minor", |version: &Held<P>| Value::Uint64(version.0.minor))
        .method(name, "Patch", |version: &Held<P>| Value::Uint64(version.0.patch))
        .method(name, "Prerelease", |version: &Held<P>| version.0.prerelease.clone())
        .method(name, "Metadata", |version: &Held<P>| version.0.metadata.clone())
        .method(name, "String", |version: &Held<P>| version.0.to_string())
        .method(name, "Value", |version: &Held<P>| version.0.to_string())
        .method(name, "MarshalText", |version: &Held<P>| List::of_bytes(version.0.to_string().as_bytes()))
        .method(name, "MarshalJSON", |version: &Held<P>| List::of_bytes(format!("\"{}\"", version.0).as_bytes()))
        .method(name, "IncMajor", move |version: &Held<P>| held(version.0.next_major()))
        .method(name, "IncMinor", move |version: &Held<P>| held(version.0.next_minor()))
        .method(name, "IncPatch", move |version: &Held<P>| held(version.0.next_patch()))
        .method(name, "SetPrerelease", move |version: &Held<P>, text: &Str| {
            version.0.with_prerelease(&text.to_str()).map(held)
        })
        .method(name, "SetMetadata", move |version: &Held<P>, text: &Str| {
            version.0.with_metadata(&text.to_str()).map(held)
        });
}

fn compare(constraints: &Str, version: &Str) -> Result<bool, Error> {
    Ok(Constraints::parse(&constraints.to_str())?.allows(&Version::parse(&version.to_str())?))
}
