cluster:
  - {apiVersion: v1, kind: Namespace, metadata: {name: open}}
  - {apiVersion: v1, kind: Namespace, metadata: {name: guarded, labels: {tier: gold}}}
  - {apiVersion: v1, kind: ConfigMap, metadata: {name: limits, namespace: open, labels: {role: limits}}, data: {most: "2"}}
  - {apiVersion: v1, kind: ConfigMap, metadata: {name: strict, namespace: open, labels: {role: limits}}, data: {most: "1"}}
  - {apiVersion: v1, kind: ConfigMap, metadata: {name: limits, namespace: guarded}, data: {most: "0"}}
---
# Messages, and which of several failures is reported.
policy:
  matchConstraints:
    resourceRules: [{apiGroups: [""], apiVersions: [v1], resources: [configmaps], operations: [CREATE, UPDATE]}]
  validations:
    - expression: "  !has(object.data) || !('a' in object.data)  "
    - {expression: "!has(object.data) || !('b' in object.data)", message: no b, reason: Forbidden}
    - {expression: "!has(object.data) || !('c' in object.data)", message: no c, messageExpression: "'not ' + object.data.c"}
    - {expression: "!has(object.data) || !('d' in object.data)", message: no d, messageExpression: "'not ' + object.data.absent"}
    - {expression: "!has(object.data) || !('e' in object.data)", messageExpression: "' '"}
writes:
  - object: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: open}}
  - object: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: open}, data: {a: x}}
  - object: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: open}, data: {b: x}}
  - object: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: open}, data: {c: x}}
  - object: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: open}, data: {d: x}}
  - object: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: open}, data: {e: x}}
  - object: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: open}, data: {c: x, b: x}}
  - object: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: open}, data: {c: "two\nlines"}}
---
# Errors, under failurePolicy Fail.
policy:
  matchConstraints:
    resourceRules: [{apiGroups: [""], apiVersions: [v1], resources: [configmaps], operations: [CREATE, UPDATE]}]
  failurePolicy: Fail
  matchConditions:
    - {name: named, expression: "object.metadata.name != 'skipped'"}
    - {name: labelled, expression: "object.metadata.labels.team != 'ops'"}
  variables:
    - {name: size, expression: object.data.size}
    - {name: isLarge, expression: "variables.size == 'large'"}
    - {name: unused, expression: object.data.absent}
  validations:
    - expression: "object.metadata.labels['team'] == 'free' || !variables.isLarge"
    - expression: object.metadata.annotations.owner != ''
writes:
  - object: {apiVersion: v1, kind: ConfigMap, metadata: {name: skipped, namespace: open}}
  - object: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: open}}
  - object: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: open, labels: {team: ops}}}
  - object: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: open, labels: {team: web}}}
  - object: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: open, labels: {team: free}}}
  - object: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: open, labels: {team: free}, annotations: {owner: a}}}
  - object: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: open, labels: {team: web}, annotations: {owner: a}}, data: {size: large}}
  - object: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: open, labels: {team: web}, annotations: {owner: a}}, data: {size: small}}
---
# Errors, under failurePolicy Ignore.
policy:
  matchConstraints:
    resourceRules: [{apiGroups: [""], apiVersions: [v1], resources: [configmaps], operations: [CREATE, UPDATE]}]
  failurePolicy: Ignore
  matchConditions:
    - {name: named, expression: "object.metadata.name != 'skipped'"}
    - {name: labelled, expression: "object.metadata.labels.team != 'ops'"}
  variables:
    - {name: size, expression: object.data.size}
    - {name: isLarge, expression: "variables.size == 'large'"}
    - {name: unused, expression: object.data.absent}
  validations:
    - expression: "object.metadata.labels['team'] == 'free' || !variables.isLarge"
    - expression: object.metadata.annotations.owner != ''
writes:
  - object: {apiVersion: v1, kind: ConfigMap, metadata: {name: skipped, namespace: open}}
  - object: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: open}}
  - object: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: open, labels: {team: ops}}}
  - object: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: open, labels: {team: web}}}
  - object: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: open, labels: {team: free}}}
  - object: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: open, labels: {team: free}, annotations: {owner: a}}}
  - object: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: open, labels: {team: web}, annotations: {owner: a}}, data: {size: large}}
  - object: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: open, labels: {team: web}, annotations: {owner: a}}, data: {size: small}}
---
# Policies see defaults, and loops that meet an absent field.
policy:
  matchConstraints:
    resourceRules: [{apiGroups: [apps], apiVersions: [v1], resources: [deployments], operations: [CREATE, UPDATE]}]
  validations:
    - {expression: object.spec.replicas <= 2 && object.spec.strategy.type == 'RollingUpdate', message: few and rolling}
    - {expression: "object.spec.template.spec.containers.all(c, c.imagePullPolicy != 'Always')", message: pin the image}
    - expression: "object.spec.template.spec.containers.all(c, quantity(c.resources.limits.cpu).isLessThan(quantity('2')))"
    - expression: "object.spec.template.spec.containers.exists(c, c.workingDir == '/' || !c.image.startsWith('x'))"
writes:
  - object:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: a, namespace: open}
      spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: "a:1", resources: {limits: {cpu: 1}}}]}}}
  - object:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: a, namespace: open}
      spec: {replicas: 3, selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: "a:1", resources: {limits: {cpu: 1}}}]}}}
  - object:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: a, namespace: open}
      spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: "a", resources: {limits: {cpu: 1}}}]}}}
  - object:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: a, namespace: open}
      spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: "a:1", resources: {limits: {cpu: 2500m}}}]}}}
  - object:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: a, namespace: open}
      spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: "a:1"}]}}}
  - object:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: a, namespace: open}
      spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: "x:1", resources: {limits: {cpu: 1}}}]}}}
    offline: unjudged
---
# The old object, and the request.
policy:
  matchConstraints:
    resourceRules: [{apiGroups: [""], apiVersions: [v1], resources: [configmaps], operations: ["*"]}]
  validations:
    - {expression: "oldObject == null || oldObject.data.a == object.data.a", message: a is fixed}
    - expression: "!('b' in object.data)"
      messageExpression: >-
        [request.operation, request.namespace, request.name, request.kind.kind, request.resource.resource,
        request.kind.version, string(object.metadata.namespace)].join(' ')
writes:
  - object: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: open}, data: {a: x}}
  - object: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: open}, data: {a: x, b: x}}
  - old: {apiVersion: v1, kind: ConfigMap, metadata: {name: one, namespace: open}, data: {a: x}}
    object: {apiVersion: v1, kind: ConfigMap, metadata: {name: one, namespace: open}, data: {a: z}}
  - old: {apiVersion: v1, kind: ConfigMap, metadata: {name: two, namespace: open}, data: {a: x}}
    object: {apiVersion: v1, kind: ConfigMap, metadata: {name: two, namespace: open}, data: {a: x, b: x}}
  - old: {apiVersion: v1, kind: ConfigMap, metadata: {name: three, namespace: open}, data: {a: x}}
    object: {apiVersion: v1, kind: ConfigMap, metadata: {name: three, namespace: open}, data: {a: x, c: x}}
---
# Operations, names and exclusions.
policy:
  matchConstraints:
    resourceRules: [{apiGroups: [""], apiVersions: [v1], resources: ["configmaps/*"], operations: [UPDATE]}]
    excludeResourceRules: [{apiGroups: ["*"], apiVersions: ["*"], resources: ["*"], operations: ["*"], resourceNames: [spared]}]
  validations: [{expression: "false"}]
writes:
  - object: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: open}}
  - old: {apiVersion: v1, kind: ConfigMap, metadata: {name: one, namespace: open}}
    object: {apiVersion: v1, kind: ConfigMap, metadata: {name: one, namespace: open}, data: {a: x}}
  - old: {apiVersion: v1, kind: ConfigMap, metadata: {name: two, namespace: open}}
    object: {apiVersion: v1, kind: ConfigMap, metadata: {name: two, namespace: open}}
  - old: {apiVersion: v1, kind: ConfigMap, metadata: {name: spared, namespace: open}}
    object: {apiVersion: v1, kind: ConfigMap, metadata: {name: spared, namespace: open}, data: {a: x}}
---
# Scopes, and the rules of a binding.
policy:
  matchConstraints:
    resourceRules: [{apiGroups: ["*"], apiVersions: ["*"], resources: ["*"], operations: [CREATE], scope: Cluster}]
  validations: [{expression: "false"}]
binding:
  matchResources: {resourceRules: [{apiGroups: ["", example.com], apiVersions: [v1], resources: ["*/*"], operations: ["*"]}]}
writes:
  - object: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: open}}
  - object: {apiVersion: example.com/v1, kind: Pool, metadata: {name: a}, spec: {min: 1, members: [{name: lead}]}}
  - object: {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: a}}
  - object: {apiVersion: v1, kind: Namespace, metadata: {name: new}}
---
# Namespace selectors.
policy:
  matchConstraints:
    resourceRules: [{apiGroups: ["", rbac.authorization.k8s.io], apiVersions: [v1], resources: [configmaps, namespaces, clusterroles], operations: [CREATE]}]
    namespaceSelector: {matchLabels: {tier: gold}}
  validations: [{expression: "false"}]
writes:
  - object: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: open}}
  - object: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: guarded}}
  - object: {apiVersion: v1, kind: Namespace, metadata: {name: new}}
  - object: {apiVersion: v1, kind: Namespace, metadata: {name: new, labels: {tier: gold}}}
  - object: {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: a}}
---
# Object selectors, and the label that names a Namespace.
policy:
  matchConstraints:
    resourceRules: [{apiGroups: [""], apiVersions: [v1], resources: [configmaps], operations: [CREATE, UPDATE]}]
    objectSelector: {matchLabels: {checked: "yes"}}
  validations: [{expression: "false"}]
binding:
  matchResources: {namespaceSelector: {matchExpressions: [{key: kubernetes.io/metadata.name, operator: NotIn, values: [guarded]}]}}
writes:
  - object: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: open}}
  - object: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: open, labels: {checked: "yes"}}}
  - object: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: guarded, labels: {checked: "yes"}}}
  - object: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: default, labels: {checked: "yes"}}}
  - old: {apiVersion: v1, kind: ConfigMap, metadata: {name: one, namespace: open, labels: {checked: "yes"}}}
    object: {apiVersion: v1, kind: ConfigMap, metadata: {name: one, namespace: open}}
---
# The Namespace as a variable.
policy:
  matchConstraints:
    resourceRules: [{apiGroups: ["", rbac.authorization.k8s.io], apiVersions: [v1], resources: [configmaps, clusterroles], operations: [CREATE, UPDATE]}]
  validations:
    - {expression: "namespaceObject != null", message: no namespace}
    - expression: "namespaceObject.metadata.?labels.tier.orValue('') != 'gold'"
writes:
  - object: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: open}}
  - object: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: guarded}}
  - object: {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: a}}
  - object: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: default}}
    offline: unjudged
---
# Parameters by name, from the namespace of the object.
policy:
  matchConstraints:
    resourceRules: [{apiGroups: [""], apiVersions: [v1], resources: [configmaps], operations: [CREATE, UPDATE]}]
  paramKind: {apiVersion: v1, kind: ConfigMap}
  validations:
    - {expression: "size(object.data) <= int(params.data.most)", messageExpression: "'more than ' + params.metadata.name + ' allows'"}
binding:
  paramRef: {name: limits, parameterNotFoundAction: Deny}
writes:
  - object: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: open}, data: {a: x, b: x}}
  - object: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: open}, data: {a: x, b: x, c: x}}
  - object: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: guarded}, data: {a: x}}
  - object: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: default}, data: {a: x}}
    offline: unjudged
---
# Parameters by label, each of which must pass.
policy:
  matchConstraints:
    resourceRules: [{apiGroups: [""], apiVersions: [v1], resources: [configmaps], operations: [CREATE, UPDATE]}]
  paramKind: {apiVersion: v1, kind: ConfigMap}
  validations:
    - {expression: "size(object.data) <= int(params.data.most)", messageExpression: "'more than ' + params.metadata.name + ' allows'"}
binding:
  paramRef: {namespace: open, selector: {matchLabels: {role: limits}}, parameterNotFoundAction: Allow}
writes:
  - object: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: guarded}, data: {a: x}}
  - object: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: guarded}, data: {a: x, b: x}}
---
# A binding with no parameters.
policy:
  matchConstraints:
    resourceRules: [{apiGroups: [""], apiVersions: [v1], resources: [configmaps], operations: [CREATE, UPDATE]}]
  paramKind: {apiVersion: v1, kind: ConfigMap}
  validations: [{expression: "params != null", message: no parameters}]
writes:
  - object: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: open}}
---
# Warn and Audit.
policy:
  matchConstraints:
    resourceRules: [{apiGroups: [""], apiVersions: [v1], resources: [configmaps], operations: [CREATE, UPDATE]}]
  validations: [{expression: "!has(object.data)", message: no data}]
binding:
  validationActions: [Warn, Audit]
writes:
  - object: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: open}}
  - object: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: open}, data: {a: x}}
---
# A rule for another version of the kind.
policy:
  matchConstraints:
    resourceRules: [{apiGroups: [autoscaling], apiVersions: [v2], resources: [horizontalpodautoscalers], operations: [CREATE, UPDATE]}]
  validations: [{expression: "object.spec.metrics[0].resource.target.averageUtilization < 90", message: too hot}]
writes:
  - object:
      apiVersion: autoscaling/v1
      kind: HorizontalPodAutoscaler
      metadata: {name: a, namespace: open}
      spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: a}, maxReplicas: 2, targetCPUUtilizationPercentage: 50}
  - object:
      apiVersion: autoscaling/v1
      kind: HorizontalPodAutoscaler
      metadata: {name: a, namespace: open}
      spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: a}, maxReplicas: 2, targetCPUUtilizationPercentage: 95}
---
# The same, when versions must match exactly.
policy:
  matchConstraints:
    matchPolicy: Exact
    resourceRules: [{apiGroups: [autoscaling], apiVersions: [v2], resources: [horizontalpodautoscalers], operations: [CREATE, UPDATE]}]
  validations: [{expression: "object.spec.metrics[0].resource.target.averageUtilization < 90", message: too hot}]
writes:
  - object:
      apiVersion: autoscaling/v1
      kind: HorizontalPodAutoscaler
      metadata: {name: a, namespace: open}
      spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: a}, maxReplicas: 2, targetCPUUtilizationPercentage: 95}
---
# Who sends a request is not known offline.
policy:
  matchConstraints:
    resourceRules: [{apiGroups: [""], apiVersions: [v1], resources: [configmaps, services], operations: [CREATE, UPDATE]}]
  matchConditions: [{name: others, expression: "!request.userInfo.username.startsWith('system:')"}]
  validations:
    - expression: "object.kind != 'Service' || object.spec.type == 'ClusterIP'"
    - expression: "!has(object.data) || authorizer.group('').resource('pods').check('get').allowed()"
writes:
  - object: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: open}}
  - object: {apiVersion: v1, kind: Service, metadata: {name: a, namespace: open}, spec: {ports: [{port: 80}]}}
  - object: {apiVersion: v1, kind: Service, metadata: {name: a, namespace: open}, spec: {type: NodePort, ports: [{port: 80}]}}
    offline: unjudged
  - object: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: open}, data: {a: x}}
    offline: unjudged
