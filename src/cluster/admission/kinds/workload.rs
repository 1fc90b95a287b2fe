//! The kinds that run pods, and those that scale and protect them.

use super::{pod, resources};
use crate::cluster::Selector;
use crate::cluster::admission::field::{ObjectField, shown};
use crate::cluster::admission::metadata::check_selector;
use crate::cluster::admission::{NameSyntax, ProblemKind};
use crate::map;
use crate::value::{Str, Value};

/// What Deployments, StatefulSets, DaemonSets and ReplicaSets share. `noun` is what the server's message calls it.
pub(super) fn check_controller(spec: &ObjectField, noun: &str) {
    ["replicas", "minReadySeconds"].into_iter().for_each(|name| spec.get(name).expect_not_negative());
    let (selector, template) = (spec.get("selector"), spec.get("template"));
    check_selector(&selector);
    if !selector.is_set() {
        selector.missing();
    } else if selector.get("matchLabels").is_empty() && selector.get("matchExpressions").is_empty() {
        selector.invalid_as(
            "{}",
            format_args!("empty selector is invalid for {noun}"),
            "select the labels of `template`",
        );
    } else {
        check_selected(&template, selector.value);
    }
    pod::check_template(&template, spec.value["volumeClaimTemplates"].items());
    let pod = template.get("spec");
    if matches!(pod.get("restartPolicy").text(), "Never" | "OnFailure") {
        pod.get("restartPolicy").expect_one_of(&["Always"]);
    }
}

/// Its selector is a plain map, which defaults to the labels of its pods.
pub(super) fn check_replication_controller(spec: &ObjectField) {
    let template = spec.get("template");
    if template.is_set() {
        check_selected(&template, &map! { "matchLabels" => spec.value["selector"].clone() }.into());
        pod::check_template(&template, &[]);
    }
}

fn check_selected(template: &ObjectField, selector: &Value) {
    let metadata = template.get("metadata");
    let labels = metadata.get("labels");
    if let Some(wanted) = unmatched(selector, labels.value) {
        let help = format_args!("the pods must match `{wanted}`");
        labels.invalid_as(shown(labels.value), "`selector` does not match template `labels`", help);
    }
}

fn unmatched(selector: &Value, labels: &Value) -> Option<Selector> {
    // The server stores a null label as an empty one.
    let has = |(key, wanted): &(Str, Value)| labels.get(key).is_some_and(|label| text(label) == text(wanted));
    let expressions = &selector["matchExpressions"];
    let meets_expressions = || {
        let labels = labels.map_scalars(&mut |label| text(label).into());
        Selector::parse(&map! { "matchExpressions" => expressions.clone() }.into())
            .map_or(true, |wanted| wanted.matches(&labels))
    };
    let matches =
        selector["matchLabels"].entries().iter().all(has) && (expressions.items().is_empty() || meets_expressions());
    if matches { None } else { Selector::parse(selector).ok() }
}

fn text(label: &Value) -> &str {
    label.as_str().unwrap_or_default()
}

pub(super) fn check_deployment(spec: &ObjectField) {
    check_controller(spec, "deployment");
    let strategy = spec.get("strategy");
    let rolling = strategy.get("rollingUpdate");
    let (surge, unavailable) = (rolling.get("maxSurge"), rolling.get("maxUnavailable"));
    let is_zero = |field: &ObjectField| field.value.as_i64() == Some(0) || field.text() == "0%";
    if strategy.get("type").text() == "Recreate" && rolling.is_set() {
        rolling.forbidden("may not be specified when strategy `type` is 'Recreate'", "remove `rollingUpdate`");
    } else if is_zero(&surge) && is_zero(&unavailable) {
        unavailable.invalid("may not be 0 when `maxSurge` is 0", "raise one of them, or no pod can be replaced");
    } else {
        [unavailable, surge].iter().for_each(check_count_or_percentage);
    }
}

pub(super) fn check_stateful_set(spec: &ObjectField) {
    let policy = spec.get("podManagementPolicy");
    if !matches!(policy.text(), "" | "OrderedReady" | "Parallel") {
        policy.invalid("must be 'OrderedReady' or 'Parallel'", "write one of the two");
    }
    let strategy = spec.get("updateStrategy");
    if strategy.get("type").text() == "OnDelete" && strategy.get("rollingUpdate").is_set() {
        strategy
            .get("rollingUpdate")
            .invalid("only allowed for updateStrategy 'RollingUpdate'", "remove `rollingUpdate`");
    }
    spec.get("serviceName").expect_syntax_if_given(NameSyntax::Label);
    spec.get("volumeClaimTemplates").items().for_each(|claim| resources::check_volume_claim(&claim.get("spec")));
    check_controller(spec, "statefulset");
}

fn check_count_or_percentage(field: &ObjectField) {
    const DETAIL: &str = "a valid percent string must be a numeric string followed by an ending '%' (e.g. '1%',  or \
        '93%', regex used for validation is '[0-9]+%')";
    field.expect_not_negative();
    let is_number = |digits: &str| !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    if field.value.as_str().is_some_and(|text| !text.strip_suffix('%').is_some_and(is_number)) {
        field.invalid(DETAIL, "write a number without quotes, or a percentage such as `25%`");
    }
}

pub(super) fn check_job(root: &ObjectField) {
    let (metadata, spec) = (root.get("metadata"), root.get("spec"));
    // The name goes into a label of the pods.
    if spec.value["manualSelector"].as_bool() != Some(true)
        && metadata.get("name").text().len() > NameSyntax::LabelValue.longest()
    {
        metadata.unnamed().get("name").called("spec.template.labels").expect_syntax(NameSyntax::LabelValue);
    }
    check_job_spec(&spec);
}

fn check_job_spec(spec: &ObjectField) {
    for name in ["parallelism", "completions", "activeDeadlineSeconds", "backoffLimit", "ttlSecondsAfterFinished"] {
        spec.get(name).expect_not_negative();
    }
    let template = spec.get("template");
    pod::check_template(&template, &[]);
    let pod = template.get("spec");
    if matches!(pod.get("restartPolicy").text(), "" | "Always") {
        let help = "write `restartPolicy: Never` or `restartPolicy: OnFailure`";
        pod.get("restartPolicy").missing_because("valid values: \"OnFailure\", \"Never\"", help);
    }
}

pub(super) fn check_cron_job(root: &ObjectField) {
    const MAX_NAME_LENGTH: usize = 52;
    let (metadata, spec) = (root.get("metadata"), root.get("spec"));
    let schedule = spec.get("schedule");
    let has_fields = schedule.require_text() && !schedule.text().starts_with('@') && !schedule.text().contains("TZ=");
    let count = schedule.text().split_whitespace().count();
    if has_fields && count != 5 {
        let fields = schedule.text().split_whitespace().collect::<Vec<_>>().join(" ");
        let detail = format_args!("expected exactly 5 fields, found {count}: [{fields}]");
        schedule.invalid(detail, "write the minute, hour, day of the month, month and day of the week");
    }
    check_job_spec(&spec.get("jobTemplate").get("spec"));
    if metadata.get("name").text().len() > MAX_NAME_LENGTH {
        let detail = format_args!("must be no more than {MAX_NAME_LENGTH} characters");
        metadata.get("name").invalid(detail, "shorten it: the names of its Jobs add 11 characters");
    }
}

pub(super) fn check_autoscaler(spec: &ObjectField) {
    spec.get("scaleTargetRef").get("kind").require_text();
    spec.get("scaleTargetRef").get("name").require_text();
    let most = spec.get("maxReplicas");
    if most.number() < 1 {
        most.invalid_as(most.number(), "must be greater than 0", "write 1 or more");
    } else if most.number() < spec.get("minReplicas").number() {
        most.invalid("must be greater than or equal to `minReplicas`", "raise it, or lower `minReplicas`");
    }
}

pub(super) fn check_disruption_budget(spec: &ObjectField) {
    let bounds @ [_, unavailable] = [spec.get("minAvailable"), spec.get("maxUnavailable")];
    if bounds.iter().all(ObjectField::is_set) {
        let cause = format!("Invalid value: {}: minAvailable and maxUnavailable cannot be both set", shown(spec.value));
        unavailable.unnamed().refuse(ProblemKind::InvalidValue, cause, "keep one of them");
    }
    bounds.iter().for_each(check_count_or_percentage);
    check_selector(&spec.get("selector"));
}
