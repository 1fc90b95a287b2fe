base:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: a}
  spec:
    selector: {matchLabels: {app: a}}
    template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a}]}}
at: spec
cases:
  - {}
  - {replicas: 0, strategy: {type: Recreate}}
  - {replicas: null, strategy: {rollingUpdate: {maxSurge: 25%, maxUnavailable: 0}}}
  - {replicas: "2"}
  - {replicas: -1}
  - {selector: !absent }
  - {selector: {}}
  - {selector.matchLabels.app: b}
  - {selector: {matchExpressions: [{key: app, operator: Exists}]}}
  - {strategy: {type: Recreate, rollingUpdate: {maxSurge: 1}}}
  - {strategy: {type: Rolling}}
  - {strategy: {rollingUpdate: {maxSurge: "1"}}}
  - {strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 0%}}}
  - {template.metadata.labels.version: 1.5}
  - {template.metadata.labels.version: a+b}
  - {template.metadata.annotations: {a b: c}}
  - {template.spec.containers: []}
  - {template.spec.containers: [{name: a, image: a}, {name: a, image: b}]}
  - {template.spec.initContainers: [{name: a, image: a}]}
  - {template.spec.initContainers: [{name: b, image: a, restartPolicy: Always}]}
  - {template.spec.restartPolicy: Never}
  - {template.spec.serviceAccountName: A_b}
  - {template.spec.nodeSelector: {a: b c}}
  - {template.spec.dnsPolicy: Cluster}
  - {template.spec.tolerations: [{operator: Exists}, {key: a, value: b, effect: NoSchedule}]}
  - {template.spec.tolerations: [{key: a, operator: Exists, value: b}]}
  - {template.spec.tolerations: [{key: a, effect: Never}]}
  - {template.spec.tolerations: [{effect: NoSchedule}]}
  - {template.spec.topologySpreadConstraints: [{maxSkew: 1, topologyKey: a, whenUnsatisfiable: DoNotSchedule}]}
  - {template.spec.topologySpreadConstraints: [{whenUnsatisfiable: DoNotSchedule}]}
  - {template.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: a}]}
  - {template.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution: [{weight: 101}]}
  - {template.spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution: [{weight: 0}]}
  - {template.spec.securityContext: {fsGroup: -1, seccompProfile: {}}}
  - {template.spec.volumes: [{name: a, configMap: {name: a, items: [{}]}}]}
  - {template.spec.imagePullSecrets: [{name: a}, {name: a}]}
  - {template.spec.volumes: [{name: a}], template.spec.containers.0.volumeMounts: [{name: a, mountPath: /a}]}
  - {template.spec.volumes: [{name: a.b, emptyDir: {}}]}
  - {template.spec.volumes: [{name: a, emptyDir: {}, secret: {secretName: a}}]}
  - {template.spec.volumes: [{name: a, configMap: {}}, {name: b, secret: {}}, {name: c, persistentVolumeClaim: {}}]}
  - {template.spec.volumes: [{name: a, emptyDir: {sizeLimit: 1024Mi}, secret: null}]}
  - {template.spec.securityContext: {seccompProfile: {type: Default}}}
updates:
  - {replicas: 3}
  - {selector.matchLabels.app: b, template.metadata.labels.app: b}
---
base:
  apiVersion: apps/v1
  kind: DaemonSet
  metadata: {name: a}
  spec:
    selector: {matchLabels: {app: a}}
    template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a}]}}
at: spec.template.spec.containers.0
cases:
  - {}
  - {name: A}
  - {name: !absent }
  - {image: ""}
  - {imagePullPolicy: always}
  - {imagePullPolicy: "", args: [a, null], resources: null}
  - {args: [--port, 80]}
  - {command: sh}
  - {env: [{name: 1 a.b, value: ""}, {name: B, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]}
  - {env: [{name: A, value: 1}]}
  - {env: [{name: A}, {name: A}]}
  - {env: [{name: A=b}]}
  - {env: [{value: a}]}
  - {env: [{name: A, value: a, valueFrom: {secretKeyRef: {name: a, key: a}}}]}
  - {env: [{name: A, valueFrom: {}}]}
  - {env: [{name: A, valueFrom: {secretKeyRef: {name: a}}}]}
  - {env: [{name: A, valueFrom: {configMapKeyRef: {name: A, key: a}}}]}
  - {ports: [{name: web, containerPort: 80}, {containerPort: 80, protocol: UDP}]}
  - {env: [{name: A, valueFrom: {configMapKeyRef: {key: a}}}]}
  - {env: [{name: A, valueFrom: {fieldRef: {fieldPath: "metadata.labels['a']"}}}, {name: B, valueFrom: {fieldRef: {fieldPath: spec.host}}}]}
  - {env: [{name: A, valueFrom: {fieldRef: {fieldPath: status.podIp}}}]}
  - {lifecycle: {preStop: {sleep: {seconds: 1}}, postStart: null}}
  - {lifecycle: {preStop: {}}}
  - {readinessProbe: {exec: {}, periodSeconds: -1}}
  - {securityContext: {runAsUser: 2147483648}}
  - {ports: [{containerPort: 0}]}
  - {ports: [{containerPort: 70000}]}
  - {ports: [{name: metrics-endpoint, containerPort: 80}]}
  - {ports: [{name: a, containerPort: 80}, {name: a, containerPort: 81}]}
  - {resources: {requests: {cpu: 0.1, memory: 1Gi}, limits: {cpu: 1, memory: 1024Mi}}}
  - {resources: {requests: {cpu: 2}, limits: {cpu: 500m}}}
  - {resources: {requests: {cpus: 2}}}
  - {resources: {limits: {memory: -1}}}
  - {resources: {limits: {example.com/gpu: 1}}}
  - {resources: {cpu: 1}}
  - {volumeMounts: [{name: a, mountPath: /a}]}
  - {livenessProbe: {httpGet: {port: web}}, readinessProbe: {exec: {command: [a]}, successThreshold: 2}}
  - {livenessProbe: {periodSeconds: 1}}
  - {livenessProbe: {tcpSocket: {port: 1}, successThreshold: 2}}
  - {livenessProbe: {enabled: true}}
  - {readinessProbe: {httpGet: {port: 1}, tcpSocket: {port: 1}}}
  - {readinessProbe: {httpGet: {port: "80"}}}
  - {readinessProbe: {httpGet: {port: 80, scheme: https}}}
  - {startupProbe: {httpGet: {path: /}}}
  - {securityContext: {privileged: false, capabilities: {drop: [ALL]}}}
  - {securityContext: {fsGroup: 1}}
  - {terminationMessagePolicy: Logs}
---
base:
  apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: a}
  spec:
    selector: {matchLabels: {app: a}}
    template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a}]}}
cases:
  - {}
  - {metadata.name: a.b}
  - {spec.selector.matchLabels.app: b}
  - {spec.podManagementPolicy: Serial}
  - {spec.serviceName: a.b}
  - {spec.volumeClaimTemplates: [{metadata: {name: a}}]}
  - {spec.template.spec.containers.0.image: ""}
  - {spec.template.spec.containers.0.name: A}
  - {spec.template.spec.containers.0.imagePullPolicy: always}
  - {spec.template.spec.containers.0.volumeMounts: [{name: a, mountPath: /a}]}
  - spec.template.spec.containers.0.volumeMounts: [{name: a, mountPath: /a}]
    spec.volumeClaimTemplates: [{metadata: {name: a}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]
  - spec.volumeClaimTemplates: [{metadata: {name: a}, spec: {accessModes: [RWO], resources: {requests: {storage: 1Gi}}}}]
  - {spec.template.spec.volumes: [{name: a, configMap: {}}]}
  - {spec.template.spec.volumes: [{name: a.b, emptyDir: {}}]}
  - {spec.template.spec.volumes: [{name: a, hostPath: {path: /a, type: Folder}}]}
  - {spec.template.spec.priorityClassName: High}
updates:
  - {spec.replicas: 2, spec.template.spec.containers.0.image: b}
  - {spec.podManagementPolicy: OrderedReady}
  - {spec.serviceName: b}
  - {spec.volumeClaimTemplates: [{metadata: {name: a}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]}
---
base:
  apiVersion: batch/v1
  kind: Job
  metadata: {name: a}
  spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}}
cases:
  - {}
  - {metadata.name: !repeat [a, 64]}
  - {spec.template.spec.restartPolicy: !absent }
  - {spec.backoffLimit: -1}
updates:
  - {spec.parallelism: 2}
  - {spec.template.spec.containers.0.image: b}
---
base:
  apiVersion: batch/v1
  kind: CronJob
  metadata: {name: a}
  spec:
    schedule: "*/5 1-3,7 * jan MON-FRI"
    jobTemplate: {spec: {template: {spec: {restartPolicy: OnFailure, containers: [{name: a, image: a}]}}}}
cases:
  - {}
  - {spec.schedule: "@daily"}
  - {metadata.name: !repeat [a, 53]}
  - {spec.schedule: ""}
  - {spec.schedule: "0 0 * * * *"}
  - {spec.concurrencyPolicy: Never}
  - {spec.jobTemplate.spec.template.spec.restartPolicy: Always}
---
base: {apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a}]}}
cases:
  - {}
  - {spec.restartPolicy: Sometimes}
  - {spec.containers.0.image: null}
---
base: {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: "A:b"}, spec: {selector: {}}}
at: spec
cases:
  - {minAvailable: 50%}
  - {minAvailable: 1, maxUnavailable: null}
  - {minAvailable: 1, maxUnavailable: 1}
  - {maxUnavailable: "1"}
---
base:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: a}
  spec: {maxReplicas: 3, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: a}}
at: spec
cases:
  - {}
  - {minReplicas: 4}
  - {scaleTargetRef.name: ""}
  - {maxReplicas: !absent }
---
base: {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: a}, provisioner: example.com/a}
cases:
  - {parameters: {a: b}, reclaimPolicy: Retain}
  - {volumeBindingMode: Later}
updates:
  - {allowVolumeExpansion: true}
  - {parameters: {a: b}}
  - {provisioner: example.com/b}
