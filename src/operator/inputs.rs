//! Everything that decides an outcome.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use jiff::Timestamp;
use sha2::{Digest, Sha256};

use super::{Definitions, Release};
use crate::cluster::rbac::ServiceAccount;
use crate::cluster::{Discovery, Object, Store};
use crate::helm::Chart;
use crate::limits::Limits;
use crate::source::Diagnostic;
use crate::value::{Map, Str};

/// What [`super::settle`] takes. A clone is cheap, so probes and test steps edit one and settle again.
#[derive(Clone)]
pub struct Inputs {
    /// What is about to be installed, as it was written.
    pub installed: Vec<Arc<Object>>,
    /// What the cluster holds already, as the server would serve it.
    pub snapshot: Store,
    /// What the snapshot says of its server.
    pub discovery: Arc<Discovery>,
    /// CRDs to validate against, which are not in the cluster.
    pub schemas: Vec<Arc<Object>>,
    /// The values that an installed chart writes into Secrets.
    pub secret_chart_values: Vec<Str>,
    pub charts: Arc<dyn Charts>,
    /// Shared by every settling of the same files, so that each template is parsed once.
    pub definitions: Arc<Definitions>,
    pub options: Options,
}

/// The charts that `spec.helm` can name. The same question always gets the same answer.
pub trait Charts: Send + Sync {
    /// `version` may be a range, or empty. The error says which versions there are and how to fetch this one from `repository`.
    fn find(&self, repository: &str, name: &str, version: &str) -> Result<Arc<Chart>, Diagnostic>;
}

#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    pub release: &'static Release,
    /// For installed objects that name none.
    pub namespace: String,
    pub kube_version: Option<String>,
    pub simulate_mto: bool,
    /// `None` to recognise it among the accounts that are bound.
    pub operator_account: Option<ServiceAccount>,
    pub now: Timestamp,
    pub seed: [u8; 32],
    pub limits: Limits,
    /// By instance name, parameter values that replace what the instance would read.
    pub parameters: Map,
    pub cancellation: Cancellation,
}

/// Lets another thread stop all settling with these options. What comes of it then is partial, and must be dropped.
#[derive(Clone, Debug, Default)]
pub struct Cancellation(Arc<AtomicBool>);

impl Cancellation {
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// It has no part in an outcome that is kept.
impl PartialEq for Cancellation {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Options {
    /// The clock of commands whose result must not depend on the day: 2026-01-01T00:00:00Z.
    pub const PINNED_CLOCK: Timestamp = Timestamp::constant(1_767_225_600, 0);

    /// The clock, as the API server writes a time.
    pub fn timestamp(&self) -> String {
        self.now.strftime("%Y-%m-%dT%H:%M:%SZ").to_string()
    }
}

/// The clock and the seed are pinned.
impl Default for Options {
    fn default() -> Self {
        Self {
            release: Release::DEFAULT,
            namespace: "default".into(),
            kube_version: None,
            simulate_mto: false,
            operator_account: None,
            now: Self::PINNED_CLOCK,
            seed: seed_from(0),
            limits: Limits::default(),
            parameters: Map::default(),
            cancellation: Cancellation::default(),
        }
    }
}

/// The seed that `--seed N` stands for.
pub fn seed_from(number: u64) -> [u8; 32] {
    Sha256::digest(number.to_le_bytes()).into()
}
