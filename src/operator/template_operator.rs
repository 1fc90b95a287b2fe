//! What lint and the loader still use in place of the typed declarations.

use super::{Controller, Disposal, Release, RemovalReason};
use crate::cluster::Object;

pub use super::HELM_POLICY;

pub const GROUP: &str = "templates.v2.stakater.com";
pub const MAX_OBJECTS: usize = 500;

pub fn sync_mode(template: &Object) -> &str {
    template.spec()["sync"]["mode"].as_str().unwrap_or("off")
}

impl dyn Controller {
    pub fn teardown(&self, object: &Object, release: &Release) -> Disposal {
        self.disposal(object, RemovalReason::InstanceDeleted, release)
    }

    pub fn chart_of<'a>(&self, definition: &'a Object) -> Option<&'a str> {
        definition.spec()["helm"]["chart"]["repository"]["name"].as_str()
    }
}

impl crate::cluster::rbac::Grants {
    #[must_use]
    pub fn with_operator_chart(self) -> Self {
        super::controllers::with_own_grants(self)
    }
}
