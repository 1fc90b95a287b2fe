//! A chart that is ready to render, any number of times and from any thread.

use std::sync::Arc;

use super::coalesce::NotAMapping;
use super::compiled::CompiledChart;
use super::dependencies::{import_values, resolve};
use crate::helm::load::{FileTree, Metadata, Package};
use crate::helm::version::HelmVersion;
use crate::limits::Limits;
use crate::memo::Memo;
use crate::source::{Diagnostic, Span};
use crate::value::Map;

/// A [`Package`] and the work that its renders share.
pub struct Chart {
    package: Arc<Package>,
    /// By Helm's major version, and by which dependencies are enabled.
    compiled: Memo<(u8, Vec<bool>), Result<Arc<CompiledChart>, NotAMapping>>,
}

impl Chart {
    pub fn load(tree: FileTree, limits: &Limits) -> Result<Arc<Self>, Diagnostic> {
        Ok(Arc::new(Self { package: Package::load(tree, limits)?, compiled: Memo::default() }))
    }

    /// The name and version in a `Chart.yaml`, for choosing a chart without loading it.
    pub fn identify(chart_yaml: &Span, limits: &Limits) -> Result<(String, String), Diagnostic> {
        Metadata::read(chart_yaml, None, limits).map(|metadata| (metadata.name, metadata.version))
    }

    /// The chart with the subcharts that the `given` values enable.
    pub(super) fn compile(&self, given: &Map, helm: &'static HelmVersion) -> Result<Arc<CompiledChart>, NotAMapping> {
        let mut top = resolve(&self.package, given, helm)?;
        self.compiled.get_or_insert_with(&(helm.major, top.all_enabled_flags()), || {
            import_values(&mut top)?;
            Ok(Arc::new(CompiledChart::new(top)))
        })
    }
}

impl std::ops::Deref for Chart {
    type Target = Package;

    fn deref(&self) -> &Package {
        &self.package
    }
}

impl std::fmt::Debug for Chart {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.package.fmt(f)
    }
}
