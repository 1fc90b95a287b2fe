//! What tells one finding from another after lines have moved. Baselines store it, so it must never change.

use sha2::{Digest, Sha256};

use super::defect::Defect;
use super::finding::Finding;

/// A digest of the rule and the text at fault. It is the same for equal lines, and shows nothing of a secret in them.
pub fn fingerprint(finding: &Finding) -> String {
    let diagnostic = &finding.diagnostic;
    let Some(span) = diagnostic.span() else { return digest(&[finding.rule, &diagnostic.message]) };
    // These findings grow without their line changing.
    let extent = match diagnostic.cause() {
        Some(Defect::MissingGrant(grant)) => {
            format!("{} {} {}", grant.resource, grant.cluster_verbs.join(","), grant.namespace_verbs.join(","))
        }
        Some(Defect::NotKept(objects)) => objects.len().to_string(),
        _ => String::new(),
    };
    digest(&[finding.rule, span.enclosing_line().text(), span.first_line().text(), &extent])
}

/// A digest of the lines before and after that of the finding.
pub(super) fn surroundings(finding: &Finding) -> String {
    let Some(span) = finding.diagnostic.span() else { return String::new() };
    let neighbours = [span.line() - 1, span.line() + 1].map(|number| span.source().line(number));
    digest(&neighbours.each_ref().map(|line| line.as_ref().map_or("", |line| line.text())))
}

fn digest(parts: &[&str]) -> String {
    let words: Vec<_> = parts.iter().map(|part| part.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    Sha256::digest(words.join("\n"))[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}
