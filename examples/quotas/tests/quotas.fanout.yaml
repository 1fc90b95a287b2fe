# yaml-language-server: $schema=../../../schemas/suite.schema.json
suite: quotas
chart: ../chart
release: {name: quotas, namespace: ops}
operatorVersion: [0.0.7, 0.0.8]
snapshot: [../cluster.yaml]

invariants:
  # A quota never lands in a Namespace that belongs to no Tenant.
  - select: {kind: ResourceQuota}
    expr: >-
      cluster.exists(n, n.kind == "Namespace" && n.metadata.name == object.metadata.namespace
        && "stakater.com/tenant" in n.metadata.labels)

tests:
  - it: gives each Namespace of each Tenant a quota
    asserts:
      - matchGolden: {path: golden/base.yaml}
      - select: {kind: ResourceQuota, namespace: "acme-*"}
        equal: {path: spec.hard.pods, value: "100"}
      - select: {namespace: kube-system}
        hasDocuments: {count: 0}

  - it: keeps the rights that the operator needs to clean up
    asserts:
      - select: {scope: installed, kind: "ClusterRole*"}
        isSubset: {path: metadata.annotations, content: {helm.sh/resource-policy: keep}}

  - it: fails acme alone on the size ${size}
    matrix: {size: [huge, Large, "a\nb"]}
    patch:
      - {kind: Tenant, name: acme, merge: {metadata: {annotations: {quotas.example.com/size: "${size}"}}}}
    asserts:
      - failedInstance: {name: quotas-for-acme, condition: Rendered, errorPattern: "must be one of large, small"}
      - select: {instance: quotas-for-globex}
        hasDocuments: {count: 1}

  - it: refuses a default that is no size
    set: {defaultSize: medium}
    asserts:
      - failedTemplate: {errorMessage: defaultSize "medium" is not one of the sizes}

  - it: renders nothing on an empty cluster
    parameters:
      quotas: {tenants: [], namespaces: []}
    asserts:
      - hasDocuments: {count: 0}

  - it: serves a fleet
    snapshot:
      - repeat:
          count: 50
          objects:
            - {apiVersion: tenantoperator.stakater.com/v1beta3, kind: Tenant, metadata: {name: "team-${i}"}}
    asserts:
      - select: {scope: status, name: "quotas-for-team-*"}
        hasDocuments: {count: 50}

  - it: follows a Tenant through its life
    steps:
      - name: a Namespace arrives
        apply:
          - {apiVersion: v1, kind: Namespace, metadata: {name: globex-ci, labels: {stakater.com/tenant: globex}}}
        asserts:
          - changes:
              create: [{kind: ResourceQuota, namespace: globex-ci}]
              update: [{kind: TemplateInstance, name: quotas-for-globex}]
      - name: the small size grows
        set: {sizes.small.pods: "30"}
        asserts:
          - changes:
              update: [{kind: ResourceQuota, namespace: "globex-*"}]
      - name: the Tenant leaves
        delete: [{kind: Tenant, name: globex}]
        asserts:
          - changes:
              delete:
                - {kind: TemplateInstance, name: quotas-for-globex}
                - {kind: ResourceQuota, namespace: "globex-*"}
