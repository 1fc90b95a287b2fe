//! What Multi Tenant Operator adds to a cluster.
