add: true
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: sample}
  spec:
    replicas: 2
    strategy: {rollingUpdate: {maxSurge: 1}}
    selector: {matchLabels: {app: web}}
    template:
      metadata: {labels: {app: web, tier: front}}
      spec: {containers: [{name: web, image: "web:1"}]}
edits: [{spec.selector.matchLabels.tier: front}, {spec.strategy: {type: Recreate}}, {spec.template.spec.containers.0.image: web}]
---
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: sample}
  spec:
    replicas: 2
    selector: {matchLabels: {app: web}}
    template:
      metadata: {labels: {app: web}, annotations: {a: b}}
      spec: {containers: [{name: web, image: "web:1", env: [{name: A, value: a}, {name: B, value: b}]}, {name: log, image: log}]}
other:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: sample}
  spec:
    replicas: 5
    template:
      metadata: {annotations: {restartedAt: today}}
      spec: {containers: [{name: web, env: [{name: C, value: c}]}, {name: proxy, image: proxy}]}
---
object:
  apiVersion: apps/v1
  kind: DaemonSet
  metadata: {name: sample}
  spec:
    selector: {matchLabels: {app: web}}
    template: {metadata: {labels: {app: web, tier: front}}, spec: {containers: [{name: web, image: "web:1"}]}}
edits:
  - {spec.selector.matchLabels.tier: front}
  - {spec.updateStrategy: {type: OnDelete}}
  - {spec.updateStrategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}}
---
object:
  apiVersion: apps/v1
  kind: ReplicaSet
  metadata: {name: sample}
  spec:
    selector: {matchExpressions: [{key: app, operator: In, values: [web, api]}]}
    template: {metadata: {labels: {app: web}}, spec: {containers: [{name: web, image: "web:1"}]}}
---
object:
  apiVersion: v1
  kind: ReplicationController
  metadata: {name: sample}
  spec:
    template: {metadata: {labels: {app: web, tier: front}}, spec: {containers: [{name: web, image: "web:1"}]}}
---
add: true
object:
  apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: sample}
  spec:
    serviceName: db
    selector: {matchLabels: {app: db}}
    template: {metadata: {labels: {app: db}}, spec: {containers: [{name: db, image: "db:1"}]}}
    volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]
edits:
  - {spec.updateStrategy: {type: OnDelete}}
  - {spec.updateStrategy: {type: RollingUpdate}}
  - {spec.updateStrategy: {rollingUpdate: {partition: 1}}}
  - {spec.persistentVolumeClaimRetentionPolicy: {whenDeleted: Delete}}
  - {spec.volumeClaimTemplates.0.spec.resources.requests.storage: 1024Mi}
  - {spec.volumeClaimTemplates.0.spec.resources.requests.storage: "1073741824"}
---
add: true
object:
  apiVersion: batch/v1
  kind: Job
  metadata: {name: sample, labels: {a: b}}
  spec:
    template: {metadata: {labels: {app: run}}, spec: {restartPolicy: Never, containers: [{name: run, image: "run:1"}]}}
edits:
  - {spec.podFailurePolicy: {rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}]}}
  - {spec.managedBy: example.com/queue}
---
object:
  apiVersion: batch/v1
  kind: Job
  metadata: {name: sample, labels: {a: b}}
  spec:
    suspend: true
    completionMode: Indexed
    completions: 2
    parallelism: 2
    backoffLimitPerIndex: 1
    successPolicy: {rules: [{succeededCount: 1}]}
    template:
      metadata: {labels: {app: run, tier: batch}, annotations: {a: b}}
      spec:
        restartPolicy: Never
        nodeSelector: {disk: ssd}
        tolerations: [{key: spot, operator: Exists}]
        containers: [{name: run, image: "run:1"}]
edits: [{spec.completions: 3, spec.parallelism: 3}]
---
add: true
object:
  apiVersion: batch/v1
  kind: CronJob
  metadata: {name: sample}
  spec:
    schedule: "0 3 * * *"
    jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: run, image: "run:1"}]}}}}
---
add: true
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: sample}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 5
    metrics: [{type: Resource, resource: {name: memory, target: {type: AverageValue, averageValue: 1Gi}}}]
    behavior: {scaleDown: {stabilizationWindowSeconds: 60, policies: [{type: Pods, value: 1, periodSeconds: 60}]}}
---
add: true
object:
  apiVersion: autoscaling/v1
  kind: HorizontalPodAutoscaler
  metadata: {name: sample}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}, maxReplicas: 5}
---
add: true
object:
  apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata: {name: sample}
  spec: {minAvailable: 1, selector: {matchLabels: {app: web, tier: front}}}
edits: [{spec.minAvailable: !absent , spec.maxUnavailable: 50%}]
