//! The formats of a diff report.
//!
//! The terminal, Markdown and HTML all show the same [`sections`]; HTML adds the [`tree`].

mod changes;
mod human;
mod json;
mod lines;
mod markup;
mod sections;
mod tree;

pub(super) use lines::{field_lines, masked_path, masked_sides};

use super::{Mask, escape};
use crate::cluster::ObjectId;
use crate::diff::{Explanation, Plan, Sides};
use crate::text::some_of;

/// A plan, and all that is needed to show it.
pub struct Report<'a> {
    pub plan: &'a Plan,
    pub explanation: &'a Explanation,
    pub sides: Sides<'a>,
    /// What the base is, such as `operator 0.0.7`.
    pub base: &'a str,
    pub mask: &'a Mask,
    pub detail: Detail,
}

/// How much of a long report is shown. What is left out is counted.
#[derive(Clone, Copy)]
pub struct Detail {
    /// Objects that a list of deletions or creations names.
    listed: usize,
    /// Names on one line.
    named: usize,
    /// Different changes to one kind of object of one Template.
    variants: usize,
    /// Lines of one of those.
    lines: usize,
    /// Characters in a line.
    width: usize,
}

impl Detail {
    pub const BRIEF: Self = Self { listed: 10, named: 3, variants: 10, lines: 60, width: 500 };
    pub const FULL: Self =
        Self { listed: usize::MAX, named: usize::MAX, variants: usize::MAX, lines: usize::MAX, width: usize::MAX };
}

impl Report<'_> {
    fn masked(&self, id: &ObjectId) -> ObjectId {
        let [namespace, name] = [&id.namespace, &id.name].map(|text| self.mask.string(text).into());
        ObjectId { kind: id.kind.clone(), namespace, name }
    }

    /// `Kind namespace/name`, safe to show.
    fn identity(&self, id: &ObjectId) -> String {
        escape::terminal(&self.masked(id).to_string()).into_owned()
    }

    /// `a/x, b/x, c/x and 397 more`, safe to show.
    fn names<'a>(&self, ids: impl IntoIterator<Item = &'a ObjectId>) -> String {
        escape::terminal(&some_of(ids.into_iter().map(|id| self.masked(id).key()), self.detail.named)).into_owned()
    }
}
