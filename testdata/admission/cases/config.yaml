base: {apiVersion: v1, kind: ConfigMap, metadata: {name: a}}
cases:
  - {data: {a.B_c-1: x, .hidden: "", none: null}}
  - {data: {}, immutable: true}
  - {data: null}
  - {data: {a: 1}}
  - {data: {a: false}}
  - {data: {a: 2500000.5}}
  - {data: {a/b: x}}
  - {data: {..a: x}}
  - {data: {.: x}}
  - {data: {a: x}, binaryData: {a: eA==}}
  - {binaryData: {a: eA==}}
  - {binaryData: {a: eA}}
  - {data: {a: !repeat [a, 1048576]}}
  - {data: {a: !repeat [a, 1048576], b: x}}
  - {data: {a: !repeat [a, 3200000]}}
  - {spec: {}}
  - {date: null}
updates:
  - {data: {a: b}}
---
base: {apiVersion: v1, kind: ConfigMap, metadata: {name: a}, immutable: true, data: {a: b}}
updates:
  - {metadata.labels: {a: b}}
  - {data.a: c}
  - {immutable: false}
  - {binaryData: {b: eA==}}
---
base: {apiVersion: v1, kind: Secret, metadata: {name: a}}
cases:
  - {}
  - {data: {a: eA==, b: eA==}, stringData: {a: text, c: null}}
  - {data: {a: "eHh4\neA==\n", b: "", c: eB==}}
  - {data: {a: null}}
  - {data: {a: "not base64"}}
  - {data: {a: eHh4e}}
  - {data: {a: eA=}}
  - {data: {a: eA==eA==}}
  - {stringData: {a b: x}}
  - {stringData: {a: !repeat [a, 1048577]}}
  - {data: {a: !repeat [eHh4, 349525]}}
  - {type: example.com/own}
  - {type: kubernetes.io/tls, stringData: {tls.crt: "", tls.key: ""}}
  - {type: kubernetes.io/tls, stringData: {tls.crt: a}}
  - {type: kubernetes.io/dockerconfigjson}
  - {type: kubernetes.io/dockerconfigjson, data: {.dockerconfigjson: e30=}}
  - {type: kubernetes.io/dockerconfigjson, stringData: {.dockerconfigjson: nope}}
  - {type: kubernetes.io/dockercfg}
  - {type: kubernetes.io/basic-auth}
  - {type: kubernetes.io/basic-auth, stringData: {password: ""}}
  - {type: kubernetes.io/ssh-auth, stringData: {ssh-privatekey: ""}}
  - {type: kubernetes.io/service-account-token}
  - {type: kubernetes.io/service-account-token, metadata.annotations: {kubernetes.io/service-account.name: a}}
updates:
  - {type: Opaque}
  - {type: example.com/own}
---
base: {apiVersion: v1, kind: Secret, metadata: {name: a}, immutable: true, data: {a: eA==}}
updates:
  - {stringData: {a: x}}
  - {data.a: eQ==}
---
base: {apiVersion: v1, kind: ResourceQuota, metadata: {name: a}}
at: spec
cases:
  - {hard: {cpu: 0.5, pods: 10, memory: 1024Mi, limits.cpu: "1000m", requests.storage: 1.5Gi, limits.memory: 1000000}}
  - {hard: {a.io/a: 1e3, a.io/b: "12e6", a.io/c: "+5", a.io/d: 0Gi, a.io/e: 1000Ki, a.io/f: "5.", a.io/g: 2000k}}
  - {hard: {cpu: "0.0001", memory: 0.5Ki, limits.cpu: ".5", limits.memory: 1.1Ki, requests.cpu: "1.5e-2", requests.memory: "01Mi"}}
  - {hard: {cpu: 1500u, memory: 16Ei, limits.cpu: "1.50", limits.memory: 1E, requests.cpu: "1.001", requests.memory: "1E3"}}
  - {hard: {count/deployments.apps: 3, hugepages-2Mi: 1Gi, services.nodeports: 0}}
  - {hard: {cpu: null}}
  - {hard: {cpu: " 1 ", memory: Mi}}
  - {hard: {cpu: ""}}
  - {hard: {memory: 1GB}}
  - {hard: {memory: 1gi}}
  - {hard: {memory: 1K}}
  - {hard: {memory: 1 Gi}}
  - {hard: {memory: true}}
  - {hard: {memory: {a: b}}}
  - {hard: {cpu: -1}}
  - {hard: {pods: 1.5}}
  - {hard: {gpus: 1}}
  - {hard: {request.cpu: 1}}
  - {hard: {pods: 1}, scopes: [BestEffort]}
  - {hard: {cpu: 1}, scopes: [BestEffort]}
  - {scopes: [Sometimes]}
  - {scopes: [BestEffort, NotBestEffort]}
  - {scopeSelector: {matchExpressions: [{scopeName: PriorityClass, operator: In, values: [high]}]}}
---
base: {apiVersion: v1, kind: LimitRange, metadata: {name: a}, spec: {limits: [{type: Container}]}}
at: spec
cases:
  - {}
  - {limits: []}
  - {limits.0.max: {cpu: 2}, limits.0.min: {memory: 1Mi}}
  - {limits.0.default: {cpu: 0.5}, limits.0.defaultRequest: {cpu: 100m}}
  - {limits.0.default: {cpu: 1}, limits.0.defaultRequest: {cpu: 2}}
  - {limits.0.max: {cpu: 1}, limits.0.min: {cpu: 2}}
  - {limits.0.max: {cpu: 1}, limits.0.default: {cpu: 2}}
  - {limits.0.max: {cpus: 1}}
  - {limits.0.maxLimitRequestRatio: {cpu: 0.5}}
  - {limits.0.type: container}
  - {limits.0.type: openshift.io/Image, limits.0.max: {storage: 1Gi}}
  - {limits.0.type: Pod, limits.0.default: {cpu: 1}}
  - {limits.0.type: PersistentVolumeClaim}
  - {limits.0.type: PersistentVolumeClaim, limits.0.max: {storage: 1Gi}}
  - {limits: [{type: Pod}, {type: Pod}]}
---
base:
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata: {name: a}
  spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
at: spec
cases:
  - {}
  - {storageClassName: ""}
  - {accessModes: []}
  - {accessModes: [RWO]}
  - {resources: {}}
  - {resources.requests.storage: 0}
  - {volumeMode: Disk}
  - {storageClassName: Fast}
updates:
  - {volumeMode: Filesystem}
  - {accessModes: [ReadWriteMany]}
