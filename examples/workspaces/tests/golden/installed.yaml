# Written by `fanout test --update`.
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  annotations:
    helm.sh/resource-policy: keep
  name: ops-workspaces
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
  - configmaps
  - serviceaccounts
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
  name: ops-workspaces
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: ops-workspaces
subjects:
- kind: ServiceAccount
  name: tenant-operator-template-operator-v2
  namespace: multi-tenant-operator
---
apiVersion: templates.v2.stakater.com/v2alpha1
kind: Template
metadata:
  name: workspace
  namespace: ops
spec:
  helm:
    chart:
      repository:
        name: workspace
        url: oci://registry.example.com/charts
        version: 0.1.0
    valuesTemplate: |
      retentionDays: 30
      tenant: {{ .parameters.tenant | quote }}
      owners: {{ .parameters.ownersJson }}
  parameters:
  - name: tenant
    required: true
  - name: ownersJson
    required: true
  sync:
    mode: revert
---
apiVersion: templates.v2.stakater.com/v2alpha1
kind: Template
metadata:
  name: workspaces
  namespace: ops
spec:
  gotemplate: |
    {{- range $tenant := .parameters.tenants }}
      {{- $labels := default dict (index $tenant.metadata "labels") }}
      {{- if eq (index $labels "workspaces.example.com/enabled") "true" }}
        {{- $access := default dict (index (default dict (index $tenant "spec")) "accessControl") }}
        {{- $owners := default dict (index $access "owners") }}
    ---
    apiVersion: templates.v2.stakater.com/v2alpha1
    kind: TemplateInstance
    metadata:
      name: workspace-{{ $tenant.metadata.name }}
    spec:
      templateRef:
        name: workspace
        namespace: {{ $.instance.namespace }}
      parameters:
        - name: tenant
          value: {{ $tenant.metadata.name | quote }}
        - name: ownersJson
          value: {{ index $owners "groups" | default list | toJson | quote }}
      {{- end }}
    {{- end }}
  parameters:
  - name: tenants
    required: true
  sync:
    mode: revert
---
apiVersion: templates.v2.stakater.com/v2alpha1
kind: TemplateInstance
metadata:
  name: workspaces
  namespace: ops
spec:
  parameters:
  - name: tenants
    valueFrom:
      objectFieldRef:
        apiVersion: tenantoperator.stakater.com/v1beta3
        jsonPath: .items
        kind: Tenant
  templateRef:
    name: workspaces
    namespace: ops
