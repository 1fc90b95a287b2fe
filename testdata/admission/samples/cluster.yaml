add: true
object: {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: sample}, value: 100, description: batch}
---
add: true
object:
  apiVersion: node.k8s.io/v1
  kind: RuntimeClass
  metadata: {name: sample}
  handler: sandbox
  overhead: {podFixed: {cpu: 100m}}
  scheduling: {nodeSelector: {a: b, c: d}, tolerations: [{key: a, operator: Exists}]}
---
add: true
object:
  apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingWebhookConfiguration
  metadata: {name: sample}
  webhooks:
    - name: a.example.com
      admissionReviewVersions: [v1]
      sideEffects: None
      clientConfig: {service: {name: hook, namespace: hooks, path: /a}}
      namespaceSelector: {matchLabels: {a: b}}
      matchConditions: [{name: a, expression: "true"}]
      rules: [{apiGroups: [absent.example.com], apiVersions: [v1], resources: [things], operations: [CREATE]}]
---
object:
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata: {name: sample}
  webhooks:
    - {name: a.example.com, admissionReviewVersions: [v1], sideEffects: None, clientConfig: {service: {name: a, namespace: a}}}
    - {name: b.example.com, admissionReviewVersions: [v1], sideEffects: None, clientConfig: {service: {name: b, namespace: b}}}
---
add: true
object:
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: sample}
  spec:
    matchConstraints: {resourceRules: [{apiGroups: [absent.example.com], apiVersions: [v1], resources: [things], operations: [CREATE]}]}
    validations: [{expression: "true", message: a}]
---
add: true
object:
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: sample}
  spec: {policyName: absent, validationActions: [Deny, Audit], matchResources: {objectSelector: {matchLabels: {a: b}}}}
---
object:
  apiVersion: flowcontrol.apiserver.k8s.io/v1
  kind: FlowSchema
  metadata: {name: sample}
  spec:
    priorityLevelConfiguration: {name: workload-low}
    distinguisherMethod: {type: ByUser}
    rules: [{subjects: [{kind: User, user: {name: nobody}}], nonResourceRules: [{verbs: [get], nonResourceURLs: [/a]}]}]
---
object:
  apiVersion: flowcontrol.apiserver.k8s.io/v1
  kind: PriorityLevelConfiguration
  metadata: {name: sample}
  spec: {type: Limited, limited: {limitResponse: {type: Queue, queuing: {queues: 16}}}}
---
object:
  apiVersion: resource.k8s.io/v1
  kind: ResourceClaimTemplate
  metadata: {name: sample}
  spec: {spec: {devices: {requests: [{name: gpu, exactly: {deviceClassName: gpu}}]}}}
---
object:
  apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: things.sample.example.org}
  spec:
    group: sample.example.org
    scope: Namespaced
    names: {kind: Thing, plural: things}
    versions:
      - {name: v1, served: true, storage: true, subresources: {status: {}}, schema: {openAPIV3Schema: {type: object}}}
edits: [{spec.scope: Cluster}, {spec.preserveUnknownFields: false}, {spec.versions.0.deprecated: false}]
