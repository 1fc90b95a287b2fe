//! The plural and the scope of a kind.

use crate::value::Str;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Resource {
    pub plural: Str,
    pub is_namespaced: bool,
}

/// The English plural, which is what CRD generators choose unless they are told otherwise.
pub(super) fn guessed_plural(kind: &Str) -> Str {
    let singular = kind.to_str().to_lowercase();
    match singular.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'i', 'o', 'u']) => format!("{stem}ies"),
        _ if ["s", "x", "ch", "sh"].iter().any(|ending| singular.ends_with(ending)) => format!("{singular}es"),
        _ => format!("{singular}s"),
    }
    .into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn guesses_the_plurals_that_real_crds_have() {
        for (kind, plural) in [
            ("Gateway", "gateways"),
            ("ClusterPolicy", "clusterpolicies"),
            ("Prometheus", "prometheuses"),
            ("Elasticsearch", "elasticsearches"),
            ("Sandbox", "sandboxes"),
            ("Mesh", "meshes"),
            ("Certificate", "certificates"),
        ] {
            assert_eq!(guessed_plural(&kind.into()), plural);
        }
    }
}
