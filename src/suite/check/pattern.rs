//! A regular expression in a suite, in Go's syntax.

use crate::sprig::regex::{self, Regex};
use crate::suite::node::{Node, Read};

pub(super) fn read(node: &Node) -> Read<Regex> {
    let compiled = regex::compile(node.text()?).map_err(|error| {
        node.error(error.to_string()).help(r"the syntax is Go's; write a literal `(`, `[` or `*` with a `\` before it")
    })?;
    Ok(Regex::clone(&compiled))
}
