//! `unique`: no value twice, over all the selected objects.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::operand::Operand;
use crate::cluster::Object;
use crate::json;
use crate::suite::failure::{Evidence, Mismatch};

pub(super) fn repeats(operand: &Operand, objects: &[&Arc<Object>]) -> Vec<Mismatch> {
    let (mut first_places, mut mismatches) = (FxHashMap::default(), Vec::new());
    for object in objects {
        let fields = operand.fields(object.value()).unwrap_or_else(|miss| {
            mismatches.push(Mismatch::new(object.id(), miss.into_problem(), Evidence::None));
            Vec::new()
        });
        for field in fields {
            let text = json::to_string(&field.value);
            let Some((first, path)) = first_places.get(&text) else {
                first_places.insert(text, (object.id(), field.path.undotted()));
                continue;
            };
            let problem = format!("at {} has what {first} has at {path}", field.path.undotted());
            mismatches.push(Mismatch::new(object.id(), problem, field.evidence()).at(object, &field.path));
        }
    }
    mismatches
}
