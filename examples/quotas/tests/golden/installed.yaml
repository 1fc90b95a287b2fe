# Written by `fanout test --update`.
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  annotations:
    helm.sh/resource-policy: keep
  name: ops-quotas
rules:
- apiGroups:
  - tenantoperator.stakater.com
  resources:
  - tenants
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - ""
  resources:
  - resourcequotas
  verbs:
  - get
  - list
  - watch
  - create
  - update
  - patch
  - delete
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  annotations:
    helm.sh/resource-policy: keep
  name: ops-quotas
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: ops-quotas
subjects:
- kind: ServiceAccount
  name: tenant-operator-template-operator-v2
  namespace: multi-tenant-operator
---
apiVersion: templates.v2.stakater.com/v2alpha1
kind: Template
metadata:
  name: quotas-child
  namespace: ops
spec:
  gotemplate: |
    {{- $sizes := .parameters.sizes }}
    {{- if not (hasKey $sizes .parameters.size) }}
      {{- fail (printf "quotas.example.com/size must be one of %s" (keys $sizes | sortAlpha | join ", ")) }}
    {{- end }}
    {{- range $namespace := mustFromJson .parameters.namespacesJson }}
    ---
    apiVersion: v1
    kind: ResourceQuota
    metadata:
      name: tenant
      namespace: {{ $namespace | quote }}
    spec:
      hard: {{ index $sizes $.parameters.size | toJson }}
    {{- end }}
  parameters:
  - name: size
    required: true
  - name: namespacesJson
    required: true
  - name: sizes
    type: object
    value:
      large:
        pods: "100"
        requests.cpu: "32"
      small:
        pods: "20"
        requests.cpu: "4"
  sync:
    mode: revert
---
apiVersion: templates.v2.stakater.com/v2alpha1
kind: Template
metadata:
  name: quotas-parent
  namespace: ops
spec:
  gotemplate: |
    {{- /* One pass over the Namespaces, so that the work grows with the fleet and not with its square. */}}
    {{- $owned := dict }}
    {{- range $namespace := .parameters.namespaces }}
      {{- $tenant := index $namespace.metadata.labels "stakater.com/tenant" }}
      {{- if and $tenant (not (hasKey $namespace.metadata "deletionTimestamp")) }}
        {{- $_ := set $owned $tenant (append (default list (index $owned $tenant)) $namespace.metadata.name) }}
      {{- end }}
    {{- end }}

    {{- /* The size goes down unchecked: a Tenant's mistake must fail its own child, not this parent. */}}
    {{- range $tenant := .parameters.tenants }}
      {{- $annotations := default dict (index $tenant.metadata "annotations") }}
    ---
    apiVersion: templates.v2.stakater.com/v2alpha1
    kind: TemplateInstance
    metadata:
      name: {{ $.parameters.release }}-for-{{ $tenant.metadata.name }}
    spec:
      templateRef:
        name: {{ $.parameters.release }}-child
        namespace: {{ $.instance.namespace }}
      parameters:
        - name: size
          value: {{ index $annotations "quotas.example.com/size" | default $.parameters.defaultSize | quote }}
        - name: namespacesJson
          value: {{ index $owned $tenant.metadata.name | default list | toJson | quote }}
    {{- end }}
  parameters:
  - name: tenants
    required: true
  - name: namespaces
    required: true
  - name: release
    value: quotas
  - name: defaultSize
    value: small
  sync:
    mode: revert
---
apiVersion: templates.v2.stakater.com/v2alpha1
kind: TemplateInstance
metadata:
  name: quotas
  namespace: ops
spec:
  parameters:
  - name: tenants
    valueFrom:
      objectFieldRef:
        apiVersion: tenantoperator.stakater.com/v1beta3
        jsonPath: .items
        kind: Tenant
  - name: namespaces
    valueFrom:
      objectFieldRef:
        apiVersion: v1
        jsonPath: .items
        kind: Namespace
  templateRef:
    name: quotas-parent
    namespace: ops
