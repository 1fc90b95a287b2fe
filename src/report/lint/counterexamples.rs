//! Counterexamples as snapshots, each of which reproduces its finding.

use std::collections::BTreeMap;

use crate::lint::Report;
use crate::report::{escape, objects};
use crate::value::Value;

/// One file for each, named after its rule and its line.
pub fn files(report: &Report) -> BTreeMap<String, Vec<u8>> {
    let mut files = BTreeMap::new();
    for finding in &report.findings {
        let Some(counterexample) = &finding.counterexample else { continue };
        let line = finding.diagnostic.span().map_or(0, |span| span.line());
        let names = (1..).map(|copy| match copy {
            1 => format!("{}-line-{line}.yaml", finding.rule),
            _ => format!("{}-line-{line}-{copy}.yaml", finding.rule),
        });
        let name = names.into_iter().find(|name| !files.contains_key(name)).unwrap_or_default();
        let list = crate::map! { "apiVersion" => "v1", "kind" => "List", "items" => counterexample.snapshot.clone() };
        let heading = format!("# {}: {}", counterexample.object, counterexample.change);
        let text = objects::Format::Yaml.single(&Value::from(list));
        files.insert(name, [escape::terminal(&heading).as_bytes(), b"\n", &text].concat());
    }
    files
}
