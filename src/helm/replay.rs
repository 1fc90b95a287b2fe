//! Questions about a render that has happened, whether it succeeded or not.

use std::sync::Arc;

use super::diagnose::Provenance;
use super::functions::functions_of;
use super::load::Package;
use super::render::{CompiledChart, Job};
use crate::gotemplate::trace::Observations;
use crate::gotemplate::{Context, Functions, Trace};
use crate::source::{FileId, Span};
use crate::value::{Step, Value};

/// A chart with the values and the release that it was rendered for.
#[derive(Clone, Copy)]
pub struct Replay<'a>(pub(super) &'a Job);

impl<'a> Replay<'a> {
    pub fn chart(self) -> &'a Package {
        &self.0.chart
    }

    pub fn functions(self) -> &'static Arc<Functions> {
        functions_of(self.0.release.helm)
    }

    /// How each template file ran. The first call may render the chart again.
    pub fn traces(self) -> &'a [Trace] {
        &self.0.recording().traces
    }

    /// Renders the chart again, for the values of one word. See [`Context::watching`].
    pub fn watch(self, word: &Span) -> Observations {
        let Ok((chart, values)) = self.0.prepare() else { return Observations::default() };
        let mut run = self.0.start(&chart, &values, Context::watching(&self.0.settings, word));
        // What was seen before a failure is still wanted.
        _ = run.execute();
        run.into_context().into_observations()
    }

    /// The dot that the templates of the chart or subchart which holds `file` start with.
    pub fn dot(self, file: &FileId) -> Option<Value> {
        let (chart, values) = self.0.prepare().ok()?;
        Some(self.0.start(&chart, &values, Context::new(&self.0.settings)).dot(scope_of(file, &chart)).into())
    }

    /// The key that sets what `file` reads at `path` below `.Values`, if a file sets it.
    pub fn place_of_value(self, file: &FileId, path: &[Step]) -> Option<Span> {
        let (chart, _) = self.0.prepare().ok()?;
        let path = chart.scopes[scope_of(file, &chart)].values_path.join(path);
        Provenance::of(&path, self.0, &chart).in_file()
    }
}

/// A chart's sources include those of its subcharts, whose scopes come after its own.
fn scope_of(file: &FileId, chart: &CompiledChart) -> usize {
    let holds_file = |package: &Package| package.sources().iter().any(|source| source.id() == Some(file));
    chart.scopes.iter().rposition(|scope| holds_file(&scope.package)).unwrap_or_default()
}
