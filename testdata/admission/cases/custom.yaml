base: {apiVersion: example.com/v1, kind: Widget, metadata: {name: a}, spec: {class: hot}}
cases:
  - {spec: !absent }
  - {spec: null}
  - {status: {phase: Down}}
  - {status: {other: 1}}
  - {extra: 1}
  - {metadata.name: A}
  - {metadata.extra: 1}
  - {metadata.labels: {}, metadata.annotations: {a: null}, metadata.creationTimestamp: null}
  - {metadata.labels: {a: 1}}
  - {metadata.finalizers: [keep]}
---
base: {apiVersion: example.com/v1, kind: Widget, metadata: {name: a}, spec: {class: hot}}
at: spec
cases:
  - {}
  - {class: !absent }
  - {class: warm}
  - {class: null}
  - {class: 1}
  - {clas: hot}
  - {mode: null, note: null}
  - {mode: "", zones: [], bare: {}}
  - {code: ab_1, count: 10, ratio: 2.25, even: 4, paused: false, port: 80, small: 2.0}
  - {ratio: 2}
  - {code: a}
  - {code: abcde}
  - {code: "éé"}
  - {count: 0}
  - {count: 11}
  - {count: 1.5}
  - {count: "1"}
  - {small: 5000000000}
  - {ratio: 0}
  - {ratio: 2.5}
  - {even: 3}
  - {paused: "true"}
  - {port: web}
  - {port: Web}
  - {port: true}
  - {port: 1.5}
  - {port: null}
  - {port: [a]}
  - {tags: [a, a]}
  - {tags: []}
  - {tags: [a, b, c]}
  - {tags: null}
  - {tags: [null]}
  - {tags: a}
  - {zones: [a, a]}
  - {env: {a: b}}
  - {env: {}}
  - {env: {a: b, c: d, e: f}}
  - {env: {a.b: null, c: d}}
  - {env: {a: 1}}
  - {bare: {a: 1}}
  - {bare: a}
  - {loose: {a: 1, b: {c: 1}}}
  - {any: {a: [1, null, {b: null}]}}
  - {any: null}
  - {open: {a: {b: null}, retry: {limit: 1, delay: 2}, steps: [{run: a, name: b}]}}
  - {open: {retry: {limit: a}}}
  - {open: {retry: a}}
  - {inner: {apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {a: b}}}
  - {inner: {data: {a: b}}}
  - {routes: [{host: a}, {host: a, port: 81}]}
  - {routes: [{host: a}, {host: a, port: 80}]}
  - {routes: [{port: 80}]}
  - {routes: [{host: a, path: /}]}
  - {source: {git: a}}
  - {source: {}}
  - {source: {git: a, oci: b}}
  - {size: 10}
  - {size: 5}
  - {size: 13}
  - {size: 100}
  - formats: {time: "2026-01-02T03:04:05.5+01:00", date: "2026-01-02", byte: eA==, ipv4: 10.0.0.1, ipv6: "::1", other: a}
  - formats: {cidr: 10.0.0.0/8, uri: "https://example.com/a", email: a@example.com, hostname: a.example.com, duration: 1h30m}
  - formats: {uuid: 0123456789ABCDEF0123456789abcdef, time: "2026-01-02t03:04:05z", uri: /a, duration: 3 days}
  - {formats.time: "2026-01-02"}
  - {formats.date: "2026-02-30"}
  - {formats.byte: "a b"}
  - {formats.byte: ""}
  - {formats.uuid: a}
  - {formats.ipv4: 10.0.0}
  - {formats.ipv6: 10.0.0.1}
  - {formats.cidr: 10.0.0.1}
  - {formats.uri: example.com}
  - {formats.email: anna}
  - {formats.hostname: a b}
  - {formats.duration: soon}
---
base: {apiVersion: example.com/v1, kind: Pool, metadata: {name: a}, spec: {min: 1}}
cases:
  - {metadata.name: reserved}
  - {metadata.name: a-name-too-long}
  - {status.phase: Up, metadata.namespace: a}
---
base: {apiVersion: example.com/v1, kind: Pool, metadata: {name: a}, spec: {min: 1, members: [{name: lead, rank: 2}]}}
at: spec
cases:
  - {}
  - {min: 11}
  - {min: 11, tier: wood}
  - {min: !absent }
  - {max: 100}
  - {my_field: a, namespace: a, a-b: a, short: "ééé", word: a_1, ratio: 1, wait: 90s, memory: 1Gi, keys: {a-b: 1}}
  - {my_field: x}
  - {namespace: x}
  - {namespace: "y"}
  - {a-b: x}
  - {short: abcd}
  - {word: "é"}
  - {ratio: 2}
  - {wait: 1s}
  - {memory: 1GB}
  - {keys: {a: 1}}
  - {members: [{name: a}]}
updates:
  - {tier: gold, members: [{name: a, rank: 1}, {name: lead, rank: 3}]}
  - {tier: iron}
  - {members: [{name: a, rank: 3}, {name: lead, rank: 1}]}
---
base:
  apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: things.example.com}
  spec:
    group: example.com
    scope: Cluster
    names: {kind: Thing, plural: things}
    versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
at: spec
cases:
  - {versions.0.subresources: {status: {}}, versions.0.schema.openAPIV3Schema.properties: {a: {type: string, default: b}}}
  - {names.plural: thing}
  - {names.kind: ""}
  - {scope: cluster}
  - {versions.0.storage: false}
  - {versions.0.schema: !absent }
  - {versions.0.schema.openAPIV3Schema.requires: [a]}
