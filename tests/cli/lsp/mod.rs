//! `fanout lsp`, through the protocol.

mod actions;
mod completion;
mod definition;
mod diagnostics;
mod editor;
mod hover;
mod projects;
mod protocol;

use crate::support::txtar::Archive;
use crate::support::{Case, repository};
use editor::Editor;

const PARENT: &str = "chart/files/parent.tpl";
const CHILD: &str = "chart/files/child.tpl";
const INLINE: &str = "chart/templates/inline.yaml";
const CLUSTER: &str = "cluster.yaml";

/// A read of the parent that no Tenant can break, and the same where one without annotations does.
const SAFE_READ: &str = r#"(index $tenant.metadata "annotations")"#;
const UNSAFE_READ: &str = "$tenant.metadata.annotations";

/// A chart with a template in each place where one can be, and a snapshot.
fn extension() -> Case {
    Case::with_files(&Archive::parse(
        &std::fs::read_to_string(repository().join("testdata/lsp/extension.txtar")).unwrap(),
    ))
}

fn probed_extension() -> Case {
    let case = extension();
    case.edit(".fanout.yaml", "probe: false", "probe: true");
    case
}

#[track_caller]
fn assert_has(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "{wanted:?} is missing from:\n{text}");
}
