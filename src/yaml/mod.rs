//! Kubernetes' YAML: version 1.1, as `sigs.k8s.io/yaml` reads it.
