# yaml-language-server: $schema=../../../schemas/suite.schema.json
suite: baseline
paths: [../templates]
snapshot: [../cluster.yaml]

# These cases hold for the migration too: point `paths` at the folder that `fanout migrate` writes.
tests:
  - it: gives a standard Namespace the default quota, charged to its Tenant
    asserts:
      - select: {kind: ResourceQuota, namespace: billing-api}
        equal: {path: spec.hard.pods, value: "20"}
      - select: {kind: ResourceQuota, namespace: billing-api}
        equal: {path: 'metadata.annotations["example.com/charged-to"]', value: billing}

  - it: lets one Namespace ask for more
    asserts:
      - select: {kind: ResourceQuota, namespace: search-index}
        equal: {path: spec.hard.pods, value: "200"}

  - it: writes the port as a number
    asserts:
      - select: {kind: NetworkPolicy}
        equal: {path: "spec.ingress[0].ports[0].port", value: 8080}

  - it: passes a new proxy on to every copy
    steps:
      - patch:
          - {kind: ConfigMap, namespace: platform, name: proxy, merge: {data: {url: "http://egress.example.com"}}}
        asserts:
          - select: {kind: ConfigMap}
            equal: {path: data.url, value: "http://egress.example.com"}

  - it: takes everything from a Namespace that stops matching
    steps:
      - patch:
          - {kind: Namespace, name: search-api, merge: {metadata: {labels: {example.com/size: large}}}}
        asserts:
          - select: {namespace: search-api}
            hasDocuments: {count: 0}

  - it: fails only the Namespace that loses its Tenant
    patch:
      - {kind: Namespace, name: search-index, merge: {metadata: {labels: {stakater.com/tenant: null}}}}
    asserts:
      - failedInstance: {name: baseline, namespace: search-index}
      - select: {kind: ResourceQuota}
        hasDocuments: {count: 2}
