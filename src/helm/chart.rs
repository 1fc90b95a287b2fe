//! A chart that is ready to render, any number of times and from any thread.

use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::coalesce::NotAMapping;
use super::dependencies::Member;
use super::metadata::Metadata;
use super::plan::Plan;
use super::{FileTree, Package};
use crate::limits::Limits;
use crate::source::{Diagnostic, Span};
use crate::value::Map;

/// A [`Package`] and the work that its renders share.
pub struct Chart {
    package: Arc<Package>,
    /// One for each choice of subcharts that values have made so far.
    plans: Mutex<FxHashMap<Vec<bool>, Arc<Plan>>>,
}

impl Chart {
    pub fn load(tree: FileTree, limits: &Limits) -> Result<Arc<Self>, Diagnostic> {
        Ok(Arc::new(Self { package: Package::load(tree, limits)?, plans: Mutex::default() }))
    }

    /// The name and version in a `Chart.yaml`, for choosing a chart without loading it.
    pub fn identify(chart_yaml: &Span, limits: &Limits) -> Result<(String, String), Diagnostic> {
        Metadata::read(chart_yaml, None, limits).map(|metadata| (metadata.name, metadata.version))
    }

    pub(super) fn plan(&self, given: &Map) -> Result<Arc<Plan>, NotAMapping> {
        let mut top = Member::select(&self.package, given)?;
        let switches = top.all_switches();
        let mut plans = self.plans.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(plan) = plans.get(&switches) {
            return Ok(Arc::clone(plan));
        }
        top.import_values()?;
        Ok(Arc::clone(plans.entry(switches).or_insert(Arc::new(Plan::new(top)))))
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
