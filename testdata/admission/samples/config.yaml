add: true
object:
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: sample
    labels: {a: b, c: d}
    annotations: {note: text}
    finalizers: [example.com/one, example.com/two]
  data: {a: one, b: two}
  binaryData: {c: AQI=}
edits: [{data.a: null}, {data: null}]
---
object: {apiVersion: v1, kind: ConfigMap, metadata: {name: sample}, immutable: true, data: {a: one, b: two}}
---
object: {apiVersion: v1, kind: ConfigMap, metadata: {name: sample, labels: {a: b}}, data: {a: one, b: two}}
other: {apiVersion: v1, kind: ConfigMap, metadata: {name: sample, labels: {c: d}}, data: {b: two, c: three}}
---
add: true
object: {apiVersion: v1, kind: Secret, metadata: {name: sample}, data: {a: MQ==}, stringData: {b: two, c: three}}
edits:
  - {data: !absent , stringData.a: "1"}
  - {data.b: dHdv, stringData.b: !absent }
---
object: {apiVersion: v1, kind: Secret, metadata: {name: sample}, immutable: true, data: {a: MQ==}, stringData: {b: two}}
---
add: true
object:
  apiVersion: v1
  kind: ServiceAccount
  metadata: {name: sample}
  secrets: [{name: a}, {name: b}]
  imagePullSecrets: [{name: c}, {name: d}]
---
object: {apiVersion: v1, kind: ServiceAccount, metadata: {name: sample}, secrets: [{name: a}, {name: b}]}
other: {apiVersion: v1, kind: ServiceAccount, metadata: {name: sample}, secrets: [{name: a}, {name: x}, {name: b}, {name: y}]}
edits: [{secrets: [{name: new}, {name: b}, {name: y}]}]
---
add: true
object: {apiVersion: v1, kind: Namespace, metadata: {name: sample, labels: {a: b}}}
edits: [{spec.finalizers: [example.com/one]}]
---
add: true
object:
  apiVersion: v1
  kind: ResourceQuota
  metadata: {name: sample, namespace: limited}
  spec:
    hard: {pods: "10", cpu: 500m}
    scopes: [NotTerminating, NotBestEffort]
    scopeSelector: {matchExpressions: [{scopeName: PriorityClass, operator: In, values: [high, low]}]}
edits: [{spec.hard.cpu: 0.5}]
---
object:
  apiVersion: v1
  kind: LimitRange
  metadata: {name: sample, namespace: limited}
  spec:
    limits:
      - {type: Container, max: {cpu: "4"}, min: {cpu: 10m, memory: 1Mi}, default: {memory: 1Gi}}
      - {type: PersistentVolumeClaim, max: {storage: 5Gi}}
---
add: true
object:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata: {name: sample}
  rules: [{apiGroups: [""], resources: [secrets], resourceNames: [one], verbs: [get, list]}, {nonResourceURLs: [/a], verbs: [get]}]
  aggregationRule: {clusterRoleSelectors: [{matchLabels: {a: b}}]}
---
add: true
object:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: RoleBinding
  metadata: {name: sample}
  roleRef: {kind: ClusterRole, name: view}
  subjects: [{kind: User, name: anna}, {kind: ServiceAccount, name: ci, namespace: ci}]
edits: [{roleRef.kind: Role}]
---
object:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata: {name: sample}
  roleRef: {kind: ClusterRole, name: absent}
  subjects: [{kind: Group, name: team}]
---
add: true
object: {apiVersion: coordination.k8s.io/v1, kind: Lease, metadata: {name: sample}, spec: {holderIdentity: a}}
