//! A kind that has no schema: either its CRD is not at hand, or the server has no such kind.

use super::field::Field;
use super::problem::Stage;
use super::{Effect, Problem, ProblemKind};
use crate::cluster::Object;
use crate::cluster::schema::{KUBERNETES_VERSION, Schemas, built_in_kinds, is_built_in_group};
use crate::text::nearest;

pub(super) fn check(root: &Field, object: &Object, schemas: &Schemas) {
    let group = &object.id().kind.group;
    // The group of a CRD has a dot.
    let fault = if is_built_in_group(group) || !group.contains(&b'.') {
        Some(among_built_in(object))
    } else {
        among_custom(object, schemas)
    };
    if let Some(Fault { field, effect, help }) = fault {
        let message = format!("no matches for kind {:?} in version {:?}", object.kind(), object.api_version());
        root.add(Problem {
            effect,
            ..root.get(field).problem(Stage::Request, ProblemKind::UnservedKind, message, help)
        });
    }
}

struct Fault {
    field: &'static str,
    effect: Effect,
    help: String,
}

impl Fault {
    fn version(served: &str) -> Self {
        Self { field: "apiVersion", effect: Effect::Refused, help: format!("write `apiVersion: {served}`") }
    }

    fn kind(effect: Effect, help: String) -> Self {
        Self { field: "kind", effect, help }
    }
}

fn among_built_in(object: &Object) -> Fault {
    let kinds: Vec<(String, &str)> = built_in_kinds().collect();
    if let Some((served, _)) = kinds.iter().find(|(_, kind)| *kind == object.kind()) {
        return Fault::version(served);
    }
    if object.kind() == "PodSecurityPolicy" {
        return Fault::kind(Effect::Refused, "Kubernetes 1.25 removed it: use Pod Security admission".into());
    }
    let siblings = kinds.iter().filter(|(served, _)| served == object.api_version()).map(|(_, kind)| *kind);
    let unknown = format!("Kubernetes {KUBERNETES_VERSION} does not serve this kind by default");
    match nearest(object.kind(), siblings) {
        Some(kind) if strsim::osa_distance(&kind.to_lowercase(), &object.kind().to_lowercase()) <= 1 => {
            Fault::kind(Effect::Refused, format!("did you mean `{kind}`?"))
        }
        _ if object.id().kind.group.is_empty() => {
            Fault::kind(Effect::Refused, format!("{unknown}; a custom resource needs its group in `apiVersion`"))
        }
        // A later release, or a feature gate, may add it.
        _ => Fault::kind(Effect::Unjudged, unknown),
    }
}

/// A snapshot holds only some CRDs, so a kind is wrong only when it is like one that is there.
fn among_custom(object: &Object, schemas: &Schemas) -> Option<Fault> {
    let wanted = &object.id().kind;
    let alike = schemas.custom_kinds(&wanted.group).filter(|(_, known)| known.kind.eq_ignore_ascii_case(&wanted.kind));
    let (served, known) = alike.max_by_key(|(served, known)| (*known == wanted, *served))?;
    Some(if known == wanted {
        Fault::version(served)
    } else {
        Fault::kind(Effect::Refused, format!("did you mean `{}`?", known.kind))
    })
}
