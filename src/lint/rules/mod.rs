//! The registry: one file and one line for each rule.

pub(super) mod adopts_existing;
pub(super) mod duplicate_key;
pub(super) mod frozen_instance;
pub(super) mod glued_separator;
pub(super) mod ignored_document;
pub(super) mod invalid_input;
pub(super) mod invalid_object;
pub(super) mod invalid_parameter;
pub(super) mod invalid_resource;
pub(super) mod invalid_yaml;
pub(super) mod masked_read;
pub(super) mod missing_key;
pub(super) mod missing_namespace;
pub(super) mod namespace_not_permitted;
pub(super) mod nested_scan;
pub(super) mod never_settles;
pub(super) mod no_value;
pub(super) mod nondeterministic;
pub(super) mod object_conflict;
pub(super) mod output_unresolved;
pub(super) mod rbac_missing;
pub(super) mod rbac_not_kept;
pub(super) mod render_failed;
pub(super) mod same_pass_dependency;
pub(super) mod secret_exposed;
pub(super) mod shared_cluster_name;
pub(super) mod strict_finalizers;
pub(super) mod swallowed_error;
pub(super) mod template_not_found;
pub(super) mod template_syntax;
pub(super) mod too_many_objects;
pub(super) mod undeclared_parameter;
pub(super) mod unformatted_value;
pub(super) mod unknown_chart_value;
pub(super) mod unknown_field;
pub(super) mod unknown_function;
pub(super) mod unknown_quota;
pub(super) mod unresolved_parameter;
pub(super) mod unsupported_api;
pub(super) mod unused_parameter;

use super::{Rule, probe};
use crate::source::Diagnostic;
use crate::text::nearest;

/// Rules that are found in the same way.
pub struct Group {
    pub title: &'static str,
    pub rules: &'static [Rule],
}

pub static GROUPS: [Group; 3] = [
    Group {
        title: "What fails today",
        rules: &[
            invalid_input::RULE,
            template_syntax::RULE,
            unknown_function::RULE,
            invalid_resource::RULE,
            template_not_found::RULE,
            namespace_not_permitted::RULE,
            invalid_parameter::RULE,
            unresolved_parameter::RULE,
            undeclared_parameter::RULE,
            missing_key::RULE,
            render_failed::RULE,
            invalid_yaml::RULE,
            invalid_object::RULE,
            unknown_field::RULE,
            no_value::RULE,
            too_many_objects::RULE,
            object_conflict::RULE,
            never_settles::RULE,
            rbac_missing::RULE,
            secret_exposed::RULE,
            duplicate_key::RULE,
            glued_separator::RULE,
            unformatted_value::RULE,
            same_pass_dependency::RULE,
            output_unresolved::RULE,
            ignored_document::RULE,
            missing_namespace::RULE,
            adopts_existing::RULE,
            unknown_quota::RULE,
        ],
    },
    Group { title: "What will fail tomorrow", rules: &probe::RULES },
    Group {
        title: "Habits that hide faults",
        rules: &[
            swallowed_error::RULE,
            nondeterministic::RULE,
            nested_scan::RULE,
            frozen_instance::RULE,
            unknown_chart_value::RULE,
            rbac_not_kept::RULE,
            unsupported_api::RULE,
            strict_finalizers::RULE,
            unused_parameter::RULE,
            masked_read::RULE,
            shared_cluster_name::RULE,
        ],
    },
];

pub fn all_rules() -> impl Iterator<Item = &'static Rule> {
    GROUPS.iter().flat_map(|group| group.rules)
}

pub fn rule_named(id: &str) -> Result<&'static Rule, Diagnostic> {
    all_rules().find(|rule| rule.id == id).ok_or_else(|| {
        let ids = || all_rules().map(|rule| rule.id);
        let near = nearest(id, ids()).or_else(|| ids().find(|known| id.len() > 3 && known.contains(id)));
        Diagnostic::error(format!("there is no rule `{id}`")).suggest(near).help("`fanout explain` lists the rules")
    })
}
