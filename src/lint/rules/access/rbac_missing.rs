//! `rbac-missing`: a verb that the operator needs and is not granted.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::cluster::rbac::{Answer, Grants, Handout, Permission, ServiceAccount, bound_accounts};
use crate::cluster::{GroupKind, Object};
use crate::grouping::grouped;
use crate::lint::context::access::{self, Purpose, Requirement};
use crate::lint::probe::Sample;
use crate::lint::{Check, Context, Defect, Finding, MissingGrant, Rule};
use crate::operator::{DEFAULT_CONTROLLER, Instance};
use crate::source::{Diagnostic, Severity};
use crate::text::some_of;
use crate::value::{FieldPath, Str, Value};
use crate::{json, path};

pub const RULE: Rule = Rule {
    id: "rbac-missing",
    severity: Severity::Error,
    text: include_str!("rbac_missing.md"),
    checks: &[Check::Outcome(check)],
    samples: &[Sample::Typical],
    ..Rule::DEFAULTS
};

/// The order in which roles usually list them.
pub const VERBS: [&str; 7] = ["get", "list", "watch", "create", "update", "patch", "delete"];

fn check(context: &Context) -> Vec<Finding> {
    let mut findings = of_own_accounts(context);
    let (Some(account), Some(grants)) = (&context.account, context.operator_grants()) else {
        findings.extend(mistaken_account(context));
        return findings;
    };
    let needs = context.instances_under_rbac().flat_map(|instance| {
        let reads = access::to_read(instance).filter(|_| own_account(instance).is_none());
        reads.chain(access::to_write(instance, context.outcome.inputs().options.release))
    });
    let grantee = Grantee { context, account, name: format!("the operator ({account})"), grants };
    findings.extend(grantee.lacks(needs));
    findings.extend(grantee.cannot_hand_out());
    findings.extend(grantee.cannot_impersonate());
    findings
}

/// The ServiceAccount with which an instance reads, in place of the operator's.
fn own_account(instance: &Instance) -> Option<&(ServiceAccount, FieldPath)> {
    instance.reconciliation.spec().service_account.as_ref()
}

/// The reads of instances with an account of their own, where the input binds that account.
fn of_own_accounts(context: &Context) -> Vec<Finding> {
    let bound: FxHashSet<_> = bound_accounts(context.outcome.installed()).map(|(account, ..)| account).collect();
    let readers = context.instances_under_rbac().filter_map(|instance| {
        let (account, _) = own_account(instance).filter(|(account, _)| bound.contains(account))?;
        Some((account, (account, instance)))
    });
    let lacking = |readers: Vec<(&ServiceAccount, &Instance)>| {
        let (account, _) = *readers.first()?;
        let (name, grants) = (format!("the ServiceAccount {account}"), context.outcome.grants_of(account));
        let needs = readers.iter().flat_map(|(_, instance)| access::to_read(instance));
        Some(Grantee { context, account, name, grants: &grants }.lacks(needs))
    };
    grouped(readers).into_iter().filter_map(lacking).flatten().collect()
}

/// A binding that seems meant for the operator, and names none of its usual accounts.
fn mistaken_account(context: &Context) -> Option<Finding> {
    let profile = DEFAULT_CONTROLLER.profile().account.as_ref()?;
    let mut accounts = bound_accounts(context.outcome.installed());
    let (account, binding, at) = accounts.find(|(account, ..)| account.name.to_str().contains(profile.name_part))?;
    let note = Diagnostic::error(format!("{account} is none of the operator's usual accounts, so RBAC is not checked"))
        .at(&binding.span_of(&at))
        .note(format!("it is {}", profile.usual_names))
        .help(format!("correct the subject, or if it is right pass `--operator-account {account}`"));
    Some(RULE.finding(note).uncertain())
}

/// An account, and what it is granted.
struct Grantee<'a, 's> {
    context: &'a Context<'s>,
    account: &'a ServiceAccount,
    /// What messages call the account.
    name: String,
    grants: &'a Grants,
}

/// What is missing on one kind.
struct Gap<'a> {
    first: Requirement<'a>,
    everywhere: BTreeSet<&'static str>,
    in_namespaces: BTreeSet<&'static str>,
    namespaces: BTreeSet<&'a str>,
    effects: BTreeSet<&'static str>,
}

impl Grantee<'_, '_> {
    /// One finding for each kind. What is known to be missing comes before what cannot be seen.
    fn lacks<'a>(&self, needs: impl Iterator<Item = Requirement<'a>>) -> Vec<Finding> {
        let mut gaps: BTreeMap<_, Gap> = BTreeMap::new();
        for requirement in needs {
            let need = requirement.need;
            for (verb, permission) in need.verbs.iter().zip(need.permissions(self.context.outcome.kinds())) {
                let answer = self.grants.holds(&permission, need.namespace);
                if answer != Answer::Yes {
                    gaps.entry((need.kind, answer)).or_insert_with(|| Gap::new(requirement)).add(verb, &requirement);
                }
            }
        }
        let is_shown = |kind: &GroupKind, answer| answer == Answer::No || !gaps.contains_key(&(kind, Answer::No));
        let shown = gaps.iter().filter(|((kind, answer), _)| is_shown(kind, *answer));
        let finding = |((_, answer), gap): (&(_, Answer), &Gap)| match self.other_plural(gap.first.need.kind) {
            Some(granted) => {
                let doubt = format!(
                    "that name is a guess, as no CRD is in sight, and `{granted}` is granted in the same group"
                );
                RULE.finding(self.describe(gap).note(doubt).help("pass the CRD with `--schemas`")).uncertain()
            }
            None => self.judged(self.describe(gap), *answer, gap.first.need.namespace),
        };
        shown.map(finding).collect()
    }

    /// A granted resource that may be the true plural of a kind whose plural is guessed, unless the guess is granted
    /// too.
    fn other_plural(&self, kind: &GroupKind) -> Option<Str> {
        let (outcome, guess) = (self.context.outcome, self.context.outcome.kinds().plural(kind));
        if !outcome.kinds().is_plural_guessed(kind) {
            return None;
        }
        let rules = self.grants.bindings().iter().filter_map(|binding| outcome.base().get(&binding.role));
        let granted: BTreeSet<_> = rules
            .flat_map(|role| access::grants_in(role))
            .filter(|grant| grant.group == kind.group)
            .map(|grant| grant.resource)
            .collect();
        let is_taken = |resource: &Str| {
            outcome.rendered().any(|(_, object)| {
                object.id().kind.group == kind.group && outcome.kinds().plural(&object.id().kind) == *resource
            })
        };
        // A plural keeps at least the first half of its kind, as `indices` does of `Index`.
        let stem = kind.kind.to_ascii_lowercase();
        let stem = &stem[..stem.len().div_ceil(2)];
        let similar = granted
            .iter()
            .find(|resource| resource.starts_with(stem) && !resource.contains(&b'/') && !is_taken(resource));
        similar.filter(|_| !granted.contains(&guess)).cloned()
    }

    fn describe(&self, gap: &Gap) -> Diagnostic {
        let (kind, kinds) = (gap.first.need.kind, self.context.outcome.kinds());
        let namespaces = some_of(&gap.namespaces, 3);
        let in_order = |is_needed: &dyn Fn(&str) -> bool| VERBS.into_iter().filter(|verb| is_needed(verb)).collect();
        let grant = MissingGrant {
            account: self.account.clone(),
            group: kind.group.clone(),
            resource: kinds.plural(kind),
            cluster_verbs: in_order(&|verb| gap.everywhere.contains(verb)),
            namespace_verbs: in_order(&|verb| gap.in_namespaces.contains(verb) && !gap.everywhere.contains(verb)),
            namespaces: gap.namespaces.iter().map(ToString::to_string).collect(),
        };
        let parts = [
            (&grant.cluster_verbs, "cluster-wide".to_owned(), "a ClusterRole with a ClusterRoleBinding".to_owned()),
            (
                &grant.namespace_verbs,
                format!("in {namespaces}"),
                format!("a role that is bound in {namespaces}, or cluster-wide"),
            ),
        ];
        let (mut missing, mut help) = (Vec::new(), Vec::new());
        for (verbs, place, role) in parts.iter().filter(|(verbs, ..)| !verbs.is_empty()) {
            missing.push(format!("{} {place}", verbs.join(", ")));
            help.push(format!("add this rule to {role}:\n{}", policy_rule(&grant.group, &grant.resource, verbs)));
        }
        let message = format!("{} needs more on {}: {}", self.name, kinds.qualified_plural(kind), missing.join("; "));
        let error = gap.effects.iter().fold(Diagnostic::error(message), |error, effect| error.note(*effect));
        help.iter().fold(error.at(&gap.first.span()), Diagnostic::help).caused_by(Defect::MissingGrant(grant))
    }

    fn judged(&self, diagnostic: Diagnostic, answer: Answer, namespace: Option<&str>) -> Finding {
        if answer == Answer::No {
            return RULE.finding(diagnostic);
        }
        let roles = some_of(self.grants.unseen_roles(namespace), 3);
        let reason = format!("that is so unless {roles} grants it, which is in neither the input nor the snapshot");
        RULE.finding(if roles.is_empty() { diagnostic } else { diagnostic.note(reason) }).uncertain()
    }

    /// The server lets an account write a role or a binding only if it holds all that these grant.
    fn cannot_hand_out(&self) -> Vec<Finding> {
        let instances: Vec<_> = self.context.instances_under_rbac().collect();
        let grants = self.grants;
        let refused = instances.into_par_iter().flat_map_iter(|instance| {
            instance.reconciliation.objects.iter().filter_map(move |object| {
                let handout = grants.hands_out(object).filter(|handout| handout.answer != Answer::Yes)?;
                Some((Some(instance), (object.as_ref(), handout)))
            })
        });
        let place =
            |object: &Object| object.span_of(&path![if object.kind().ends_with("Role") { "rules" } else { "roleRef" }]);
        self.context.report(
            refused.collect::<Vec<_>>(),
            |(object, _)| place(object),
            |(object, handout)| {
                let namespace = Some(object.namespace()).filter(|namespace| !namespace.is_empty());
                self.judged(self.describe_handout(object, handout), handout.answer, namespace)
            },
        )
    }

    fn describe_handout(&self, object: &Object, handout: &Handout) -> Diagnostic {
        let granted = match &handout.unseen_role {
            Some(role) if handout.missing.is_empty() => format!("all of {role}, whose rules cannot be seen"),
            _ => some_of(&handout.missing, 6),
        };
        let error =
            Diagnostic::error(format!("{} hands out what {} is not seen to hold: {granted}", object.id(), self.name))
                .note("the API server refuses that as an escalation, and none of the instance's objects is written");
        let Permission::Resource { verb, group, resource, .. } = &handout.alternative else { return error };
        let rule = policy_rule(group, resource, &[&verb.to_str()]);
        error.help(format!("grant it those permissions too, or this rule, best with `resourceNames`:\n{rule}"))
    }

    fn cannot_impersonate(&self) -> Vec<Finding> {
        let refused = self.context.instances_under_rbac().filter_map(|instance| {
            let (account, at) = own_account(instance)?;
            let answer = self.grants.holds(&account.impersonation(), account.namespace.as_str());
            (answer != Answer::Yes).then_some((Some(instance), (instance, at, account, answer)))
        });
        let rule = policy_rule(&Str::EMPTY, &"serviceaccounts".into(), &["impersonate"]);
        self.context.report(
            refused,
            |(instance, at, ..)| instance.span_of(at),
            |(.., account, answer)| {
                let error = Diagnostic::error(format!("{} needs to impersonate {account}", self.name))
                    .note("without that the instance fails with ImpersonationNotPermitted")
                    .help(format!("add this rule to one of its roles:\n{rule}"));
                self.judged(error, *answer, account.namespace.as_str())
            },
        )
    }
}

impl<'a> Gap<'a> {
    fn new(first: Requirement<'a>) -> Self {
        let (everywhere, in_namespaces) = (BTreeSet::new(), BTreeSet::new());
        Self { first, everywhere, in_namespaces, namespaces: BTreeSet::new(), effects: BTreeSet::new() }
    }

    fn add(&mut self, verb: &'static str, Requirement { need, purpose, .. }: &Requirement<'a>) {
        let verbs = if need.namespace.is_some() { &mut self.in_namespaces } else { &mut self.everywhere };
        verbs.insert(verb);
        self.namespaces.extend(need.namespace);
        self.effects.insert(match purpose {
            Purpose::Read(_) => "without that a parameter cannot be read or watched",
            Purpose::Write(_) => "without that the objects cannot be applied or watched",
            Purpose::Teardown(_) => "without that nothing is pruned, and a deleted instance stays Terminating",
        });
    }
}

/// An item for the `rules` of a role, ready to paste.
fn policy_rule(group: &Str, resource: &Str, verbs: &[&str]) -> String {
    let [group, resource] = [group, resource].map(|name| json::to_string(&Value::from(name)));
    format!("- apiGroups: [{group}]\n  resources: [{resource}]\n  verbs: [{}]", verbs.join(", "))
}
