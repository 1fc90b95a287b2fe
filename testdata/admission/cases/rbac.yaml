base:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: Role
  metadata: {name: a}
  rules: [{apiGroups: [""], resources: [pods], verbs: [get]}]
cases:
  - {}
  - {metadata.name: "Team:A_b"}
  - {metadata.name: "a%b"}
  - {rules: []}
  - {rules: !absent }
  - {rules.0.verbs: [fly], rules.0.resourceNames: []}
  - {rules.0.verbs: []}
  - {rules.0.verbs: get}
  - {rules.0.apiGroups: !absent }
  - {rules.0.apiGroups: [null]}
  - {rules.0.resources: null}
  - {rules.0.resource: [pods]}
  - {rules: [null]}
  - {rules: [{nonResourceURLs: [/healthz], verbs: [get]}]}
---
base: {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: a}}
cases:
  - {rules: [{nonResourceURLs: [/healthz], verbs: [get]}]}
  - {rules: [{nonResourceURLs: [/healthz], resources: [pods], verbs: [get]}]}
  - {aggregationRule: {clusterRoleSelectors: [{matchLabels: {a: b}}]}}
  - {aggregationRule: {}}
---
base:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: RoleBinding
  metadata: {name: a}
  roleRef: {kind: ClusterRole, name: view}
  subjects: [{kind: User, name: anna@example.com}]
cases:
  - {}
  - {subjects: null}
  - {subjects: [{kind: Group, name: "a:b"}, {kind: ServiceAccount, name: a}]}
  - {roleRef.apiGroup: "", subjects.0.apiGroup: ""}
  - {roleRef: !absent }
  - {roleRef.kind: clusterrole}
  - {roleRef.name: a/b}
  - {roleRef.apiGroup: rbac.authorization.k8s.io/v1}
  - {roleRef.namespace: a}
  - {subjects.0.name: ""}
  - {subjects.0.name: 1234}
  - {subjects.0.kind: user}
  - {subjects.0.apiGroup: v1}
  - {subjects.0.kind: ServiceAccount}
  - {subjects: [{kind: ServiceAccount, name: a, apiGroup: rbac.authorization.k8s.io}]}
updates:
  - {subjects: []}
  - {roleRef.apiGroup: rbac.authorization.k8s.io}
  - {roleRef.name: edit}
---
base:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata: {name: a}
  roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view}
cases:
  - {subjects: [{kind: ServiceAccount, name: a, namespace: b}]}
  - {subjects: [{kind: ServiceAccount, name: a}]}
  - {roleRef.kind: Role}
updates:
  - {roleRef.name: edit}
