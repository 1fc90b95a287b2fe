//! One object in another version of its kind.

use super::edit::Fields;
use crate::map;
use crate::value::Value;

const CPU_TARGET: &str = "targetCPUUtilizationPercentage";

/// `None` when that version cannot say all that the object does.
///
/// Only autoscalers are converted. Any other kind is taken to have the same fields in each version, as a CRD without
/// a conversion webhook does.
pub fn converted(object: &Value, api_version: &str) -> Option<Value> {
    let mut object = Fields(object.clone());
    match (object.text("apiVersion"), api_version) {
        ("autoscaling/v1", "autoscaling/v2") => object.edit("spec", |spec| {
            if spec.has(CPU_TARGET) {
                spec.set("metrics", cpu_metrics(&spec[CPU_TARGET]));
                spec.remove(CPU_TARGET);
            }
        }),
        ("autoscaling/v2", "autoscaling/v1") => {
            let metrics = &object["spec"]["metrics"];
            let first = metrics.items().first().unwrap_or(&Value::Nil);
            let target = first["resource"]["target"]["averageUtilization"].clone();
            if !object["spec"]["behavior"].is_nil() || (!metrics.is_nil() && *metrics != cpu_metrics(&target)) {
                return None;
            }
            object.edit("spec", |spec| {
                spec.set(CPU_TARGET, target);
                spec.remove("metrics");
            });
        }
        _ => {}
    }
    object.set("apiVersion", api_version);
    Some(object.0)
}

fn cpu_metrics(utilization: &Value) -> Value {
    let target = map! { "type" => "Utilization", "averageUtilization" => utilization.clone() };
    let metric = map! { "type" => "Resource", "resource" => map! { "name" => "cpu", "target" => target } };
    vec![Value::from(metric)].into()
}
