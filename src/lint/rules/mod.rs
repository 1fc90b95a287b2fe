//! The registry: one file and one line for each rule. The folders sort the rules by what they are about.

pub mod access {
    pub mod operator_account_mismatch;
    pub mod rbac_missing;
    pub mod rbac_not_kept;
    pub mod rbac_unused;
    pub mod secret_exposed;
    pub mod secret_reachable;
}

pub mod input {
    mod chart_values;
    pub mod invalid_input;
    pub mod shared_cluster_name;
    pub mod unknown_chart_value;
    pub mod unsupported_api;
}

pub mod instances {
    pub mod frozen_instance;
    pub mod invalid_parameter;
    pub mod invalid_resource;
    pub mod masked_read;
    pub mod missing_pull_secret;
    pub mod namespace_not_permitted;
    pub mod never_settles;
    pub mod output_unresolved;
    pub mod strict_finalizers;
    pub mod template_not_found;
    pub mod too_many_objects;
    pub mod unresolved_parameter;
}

pub mod objects {
    pub mod admission;
    pub mod adopts_existing;
    pub mod invalid_object;
    pub mod missing_namespace;
    pub mod object_conflict;
    pub mod same_pass_dependency;
    pub mod stuck_object;
    pub mod unchecked_kind;
    pub mod unknown_field;
    pub mod unknown_quota;
}

pub mod probes {
    pub mod empty_parameter;
    pub mod long_name;
    pub mod name_collision;
    pub mod optional_key;
    pub mod parent_blast_radius;
    mod printer;
    mod splice;
    pub mod terminating_namespace;
    pub mod unquoted_value;
}

pub mod templates {
    pub mod duplicate_key;
    pub mod glued_separator;
    pub mod ignored_document;
    pub mod invalid_yaml;
    pub mod missing_key;
    pub mod nested_scan;
    pub mod no_value;
    pub mod nondeterministic;
    pub mod placeholder;
    pub mod render_failed;
    pub mod string_as_bool;
    pub mod swallowed_error;
    pub mod template_syntax;
    pub mod undeclared_parameter;
    pub mod unformatted_value;
    pub mod unknown_function;
    pub mod unresolved_placeholder;
    pub mod unused_parameter;
}

use super::rule::Rule;
use crate::source::Diagnostic;
use crate::text::nearest;

/// A heading in the list of rules.
pub struct Group {
    pub title: &'static str,
    pub rules: &'static [Rule],
}

pub static GROUPS: [Group; 3] = [
    Group {
        title: "What fails today",
        rules: &[
            input::invalid_input::RULE,
            templates::template_syntax::RULE,
            templates::unknown_function::RULE,
            instances::invalid_resource::RULE,
            instances::template_not_found::RULE,
            instances::namespace_not_permitted::RULE,
            instances::invalid_parameter::RULE,
            instances::unresolved_parameter::RULE,
            instances::missing_pull_secret::RULE,
            templates::undeclared_parameter::RULE,
            templates::missing_key::RULE,
            templates::render_failed::RULE,
            templates::invalid_yaml::RULE,
            objects::invalid_object::RULE,
            objects::unknown_field::RULE,
            templates::no_value::RULE,
            templates::unresolved_placeholder::RULE,
            instances::too_many_objects::RULE,
            objects::object_conflict::RULE,
            instances::never_settles::RULE,
            access::rbac_missing::RULE,
            access::operator_account_mismatch::RULE,
            access::secret_exposed::RULE,
            templates::duplicate_key::RULE,
            templates::glued_separator::RULE,
            templates::unformatted_value::RULE,
            templates::string_as_bool::RULE,
            objects::same_pass_dependency::RULE,
            instances::output_unresolved::RULE,
            templates::ignored_document::RULE,
            objects::missing_namespace::RULE,
            objects::adopts_existing::RULE,
            objects::stuck_object::RULE,
            objects::unknown_quota::RULE,
            objects::unchecked_kind::RULE,
        ],
    },
    Group {
        title: "What will fail tomorrow",
        rules: &[
            probes::optional_key::RULE,
            probes::unquoted_value::RULE,
            probes::parent_blast_radius::RULE,
            probes::name_collision::RULE,
            probes::terminating_namespace::RULE,
            probes::empty_parameter::RULE,
            probes::long_name::RULE,
        ],
    },
    Group {
        title: "Habits that hide faults",
        rules: &[
            templates::swallowed_error::RULE,
            templates::nondeterministic::RULE,
            templates::nested_scan::RULE,
            instances::frozen_instance::RULE,
            input::unknown_chart_value::RULE,
            access::rbac_not_kept::RULE,
            access::rbac_unused::RULE,
            input::unsupported_api::RULE,
            instances::strict_finalizers::RULE,
            templates::unused_parameter::RULE,
            instances::masked_read::RULE,
            input::shared_cluster_name::RULE,
            access::secret_reachable::RULE,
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
