//! How much of each template ran, which says how far a clean result can be trusted.

use super::context::Context;
use super::probe::{Branches, Probing};
use crate::gotemplate::Template;

/// Each `if`, `with` and `range` counts as two branches: into its body, and past it.
#[derive(Clone, Debug)]
pub struct Reach {
    /// `NAMESPACE/NAME` for a definition, and `chart NAME` for all of a chart's own templates.
    pub template: String,
    pub reached: usize,
    pub branches: usize,
}

/// For the definitions, and then the charts. One with no branch is listed only if it is a definition that was probed.
pub(super) fn of(context: &Context, probing: &Probing) -> Vec<Reach> {
    let mut taken = probing.branches.clone();
    // A chart among the paths renders once, with the values that it is given.
    let manifests = context.project.charts.iter().flat_map(|chart| &chart.manifests);
    manifests.flat_map(|manifests| manifests.traces()).for_each(|(_, trace)| taken.record(trace));

    let of_definitions = context.definitions().iter().filter_map(|parsed| {
        let reach = count(parsed.object().id().key().to_string(), [parsed.template()?], &taken);
        (reach.branches > 0 || probing.probes > 0).then_some(reach)
    });
    let of_charts =
        context.charts().iter().map(|chart| count(format!("chart {}", chart.name), &chart.templates, &taken));
    of_definitions.chain(of_charts.filter(|reach| reach.branches > 0)).collect()
}

fn count<'a>(name: String, templates: impl IntoIterator<Item = &'a Template>, taken: &Branches) -> Reach {
    let nodes = templates.into_iter().flat_map(Template::definitions).flat_map(|definition| definition.nodes());
    let arms: Vec<_> =
        nodes.filter(|node| node.branch().is_some()).flat_map(|node| taken.arms_of(&node.span)).collect();
    Reach { template: name, reached: arms.iter().filter(|is_taken| **is_taken).count(), branches: arms.len() }
}
