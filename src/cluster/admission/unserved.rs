//! A kind that the server does not have, at that version or at all.

use super::field::ObjectField;
use super::problem::{Effect, Phase, Problem, ProblemKind};
use crate::cluster::kinds::BuiltInVersion;
use crate::cluster::schema::{Definition, Schemas, is_built_in_group};
use crate::cluster::{GroupKind, Kinds, Object};
use crate::text::nearest;

pub(super) fn check(root: &ObjectField, object: &Object, kinds: &Kinds, schemas: &Schemas) {
    if let Some(problem) = problem(object.api_version(), &object.id().kind, kinds, schemas) {
        root.add(problem);
    }
}

/// What a client meets when it asks for this kind. The path is `apiVersion` or `kind`.
pub fn problem(api_version: &str, kind: &GroupKind, kinds: &Kinds, schemas: &Schemas) -> Option<Problem> {
    let wanted = Wanted { api_version, kind, kinds };
    // The group of a CRD has a dot.
    let is_built_in = || is_built_in_group(&kind.group) || !kind.group.contains(&b'.');
    let Cause { field, effect, help } = match kinds.serves(api_version, kind) {
        Some(true) => return None,
        Some(false) => wanted.among_served().unwrap_or_else(|| wanted.absent()),
        None if !matches!(schemas.definition(api_version, kind), Definition::Unknown) => return None,
        None if is_built_in() => wanted.among_built_in()?,
        None => wanted.among_custom(schemas)?,
    };
    let message = format!("no matches for kind {:?} in version {api_version:?}", kind.kind);
    let path = crate::path![field];
    Some(Problem { path, kind: ProblemKind::UnservedKind, effect, message, help, phase: Phase::Request })
}

struct Cause {
    field: &'static str,
    effect: Effect,
    help: String,
}

impl Cause {
    const fn version(help: String) -> Self {
        Self { field: "apiVersion", effect: Effect::Refused, help }
    }

    const fn kind(help: String) -> Self {
        Self { field: "kind", effect: Effect::Refused, help }
    }

    fn misspelling_of(kind: &GroupKind) -> Self {
        Self::kind(format!("did you mean `{}`?", kind.kind))
    }
}

struct Wanted<'a> {
    api_version: &'a str,
    kind: &'a GroupKind,
    kinds: &'a Kinds,
}

impl Wanted<'_> {
    /// The same kind at another version, or a kind at this version that is one letter away.
    fn among_served(&self) -> Option<Cause> {
        let (served, name) = (self.kinds.served(), self.kind.kind.to_str());
        // A built-in kind may have moved to another group, as Ingress did.
        let is_built_in = is_built_in_group(&self.kind.group) || !self.kind.group.contains(&b'.');
        let same = served.iter().filter(|(_, kind)| kind == self.kind || (is_built_in && kind.kind == self.kind.kind));
        if let Some((version, _)) = same.max_by_key(|(_, kind)| (kind == self.kind, Kinds::is_standard(kind))) {
            let removal = self.release_range().map(|range| format!("{range}: ")).unwrap_or_default();
            return Some(Cause::version(format!("{removal}write `apiVersion: {version}`")));
        }
        let siblings = served.iter().filter(|(version, _)| *version == self.api_version);
        let similar = nearest(&name, siblings.map(|(_, kind)| kind.kind.to_str()))?;
        let is_slip = strsim::osa_distance(&similar.to_lowercase(), &name.to_lowercase()) <= 1;
        is_slip.then(|| Cause::misspelling_of(&GroupKind::of(self.api_version, &similar)))
    }

    /// Why this release of Kubernetes lacks a version that others have.
    fn release_range(&self) -> Option<String> {
        let (version, release) = (BuiltInVersion::of(self.api_version, self.kind)?, self.kinds.release());
        match (version.first, version.last) {
            (Some(first), _) if release < first => {
                Some(format!("Kubernetes serves it from {first} on, not in {release}"))
            }
            (_, Some(last)) if last < release => Some(format!("Kubernetes serves it up to {last}, not in {release}")),
            _ => None,
        }
    }

    fn absent(&self) -> Cause {
        const REMEDY: &str = "install its CRD first, or add the CRD to the input";
        match self.release_range() {
            Some(range) => Cause::version(format!("{range}; `--kube-version` says which release the cluster runs")),
            None if self.kinds.discovery().has_version(self.api_version) == Some(false) => {
                Cause::version(format!("the snapshot's cluster has no `{}`: {REMEDY}", self.api_version))
            }
            None => Cause::kind(format!("the snapshot's cluster has no such kind in `{}`: {REMEDY}", self.api_version)),
        }
    }

    fn among_built_in(&self) -> Option<Cause> {
        let has_other_kinds = || self.kinds.served().iter().any(|(version, _)| *version == self.api_version);
        if self.kinds.discovery().has_version(self.api_version) == Some(true) && !has_other_kinds() {
            // The cluster has turned on an alpha or beta API.
            return None;
        }
        let unknown = format!("Kubernetes {} does not serve this kind by default", self.kinds.release());
        Some(self.among_served().unwrap_or_else(|| match self.kind {
            kind if kind.kind == "PodSecurityPolicy" => {
                Cause::kind("Kubernetes 1.25 removed it: use Pod Security admission".into())
            }
            kind if kind.group.is_empty() => {
                Cause::kind(format!("{unknown}; a custom resource needs its group in `apiVersion`"))
            }
            // A later release, or a feature gate, may add it.
            _ => Cause { effect: Effect::Unjudged, ..Cause::kind(unknown) },
        }))
    }

    /// A snapshot holds only some CRDs, so a kind is wrong only when it is like one that is there.
    fn among_custom(&self, schemas: &Schemas) -> Option<Cause> {
        let in_group = schemas.custom_kinds(&self.kind.group);
        let alike = in_group.filter(|(_, known)| known.kind.eq_ignore_ascii_case(&self.kind.kind));
        let (served, known) = alike.max_by_key(|(served, known)| (*known == self.kind, *served))?;
        Some(if known == self.kind {
            Cause::version(format!("write `apiVersion: {served}`"))
        } else {
            Cause::misspelling_of(known)
        })
    }
}
