//! The only way in which a controller sees the cluster, so that no read goes unrecorded.

use std::sync::Arc;

use super::{Need, View};
use crate::cluster::Object;
use crate::cluster::admission::Problem;
use crate::cluster::rbac::Revocation;
use crate::operator::{Found, Query, Read, ReadFault};
use crate::value::FieldPath;

pub struct Reader<'a> {
    cluster: &'a View,
    /// What the account that reads has lost.
    revocation: Option<&'a Revocation>,
    reads: Vec<Read>,
}

impl<'a> Reader<'a> {
    pub(super) const fn new(cluster: &'a View, revocation: Option<&'a Revocation>) -> Self {
        Self { cluster, revocation, reads: Vec::new() }
    }

    /// A read that the field `at` of the instance asks for.
    pub fn read(&mut self, query: Query, at: &FieldPath) -> Result<Arc<Found>, ReadFault> {
        let kinds = &self.cluster.environment.server.kinds;
        let denial = self.revocation.and_then(|lost| Need::denied(Need::to_read(&query), lost, kinds));
        if let Some(problem) = self.unserved(&query) {
            return Err(ReadFault::NotServed(problem.into()));
        }
        let found = self.record(query, Some(at.clone()));
        denial.map_or(Ok(found), |denial| Err(ReadFault::Forbidden(denial.into())))
    }

    /// Objects of that very version in the cluster outweigh all but its discovery and `--kube-version`.
    pub fn unserved(&self, query: &Query) -> Option<Problem> {
        let (server, api_version) = (&self.cluster.environment.server, query.api_version.to_str());
        let problem = server.unserved(&api_version, &query.kind)?;
        let is_stored = self.cluster.base.list(&query.kind).any(|object| object.api_version() == api_version);
        (!is_stored || server.kinds.serves(&api_version, &query.kind) == Some(false)).then_some(problem)
    }

    /// As [`Self::read`], for one object that must exist.
    pub fn require(&mut self, query: Query, at: &FieldPath) -> Result<Arc<Object>, ReadFault> {
        self.read(query.clone(), at)?.objects.first().cloned().ok_or_else(|| {
            let resource = self.cluster.environment.server.kinds.qualified_plural(&query.kind);
            ReadFault::NotFound { query: query.into(), resource }
        })
    }

    /// A read that the operator makes for its own purposes.
    pub fn ask(&mut self, query: Query) -> Arc<Found> {
        self.record(query, None)
    }

    /// As [`Self::ask`], for one object.
    pub fn get(&mut self, query: Query) -> Option<Arc<Object>> {
        self.ask(query).objects.first().cloned()
    }

    fn record(&mut self, query: Query, at: Option<FieldPath>) -> Arc<Found> {
        let found = self.cluster.answer(&query);
        self.reads.push(Read { query, found: Arc::clone(&found), at });
        found
    }

    pub(super) fn into_reads(mut self) -> Vec<Read> {
        self.reads.shrink_to_fit();
        self.reads
    }
}
