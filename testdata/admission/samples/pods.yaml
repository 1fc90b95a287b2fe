add: true
object:
  apiVersion: v1
  kind: Pod
  metadata: {name: sample, labels: {app: web}}
  spec:
    activeDeadlineSeconds: 100
    serviceAccountName: web
    nodeSelector: {disk: ssd}
    tolerations: [{key: spot, operator: Exists, effect: NoExecute, tolerationSeconds: 10}]
    initContainers: [{name: init, image: init}]
    containers:
      - name: web
        image: web:1
        ports: [{containerPort: 80}]
        resources: {limits: {cpu: "1", memory: 1Gi}, requests: {cpu: 100m}}
edits: [{spec.activeDeadlineSeconds: 50}, {spec.containers.0.image: "web:latest"}, {spec.schedulingGates: [{name: a}]}]
---
object:
  apiVersion: v1
  kind: Pod
  metadata: {name: sample}
  spec:
    hostNetwork: true
    schedulingGates: [{name: a}, {name: b}]
    nodeSelector: {disk: ssd}
    containers: [{name: web, image: "example.com:5000/web", ports: [{containerPort: 80}]}, {name: side, image: "side:1"}]
---
add: true
object:
  apiVersion: v1
  kind: PodTemplate
  metadata: {name: sample}
  template:
    spec:
      serviceAccountName: web
      securityContext: {runAsUser: 1000, seccompProfile: {type: RuntimeDefault}}
      imagePullSecrets: [{name: a}, {name: b}]
      hostAliases: [{ip: 192.0.2.1, hostnames: [a]}]
      dnsConfig: {options: [{name: ndots, value: "2"}]}
      tolerations: [{key: spot, value: "yes"}]
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: In, values: [a]}]}]
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - {weight: 1, podAffinityTerm: {topologyKey: zone, labelSelector: {matchLabels: {a: b}}}}
      topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule}]
      containers: [{name: web, image: web}]
edits: [{template.spec.serviceAccountName: !absent , template.spec.serviceAccount: old}]
---
add: true
object:
  apiVersion: v1
  kind: PodTemplate
  metadata: {name: sample}
  template:
    spec:
      containers: [{name: web, image: web}]
      volumes:
        - {name: bare}
        - {name: memory, emptyDir: {medium: Memory, sizeLimit: 1Gi}}
        - {name: config, configMap: {name: a, items: [{key: a, path: a}]}}
        - {name: secret, secret: {secretName: a}}
        - {name: host, hostPath: {path: /a}}
edits: [{template.spec.volumes.0.secret: {secretName: a}}]
---
add: true
object:
  apiVersion: v1
  kind: PodTemplate
  metadata: {name: sample}
  template:
    spec:
      containers: [{name: web, image: web}]
      volumes:
        - {name: claim, persistentVolumeClaim: {claimName: a}}
        - {name: driver, csi: {driver: example.com}}
        - {name: about, downwardAPI: {items: [{path: a, fieldRef: {fieldPath: metadata.name}}]}}
        - {name: token, projected: {sources: [{serviceAccountToken: {path: a}}]}}
        - name: scratch
          ephemeral: {volumeClaimTemplate: {spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}}
---
add: true
object:
  apiVersion: v1
  kind: PodTemplate
  metadata: {name: sample}
  template:
    spec:
      volumes: [{name: bare}]
      containers:
        - name: web
          image: web
          command: [a, b]
          env:
            - {name: A, value: a}
            - {name: B, valueFrom: {secretKeyRef: {name: a, key: a}}}
            - {name: C, valueFrom: {resourceFieldRef: {resource: limits.cpu}}}
          envFrom: [{configMapRef: {name: a}}]
          ports: [{name: http, containerPort: 80}, {containerPort: 53, protocol: UDP}]
          resources: {limits: {cpu: "1"}}
          volumeMounts: [{name: bare, mountPath: /a}]
          securityContext: {capabilities: {drop: [ALL]}}
edits: [{template.spec.containers.0.image: "web:1"}]
---
add: true
object:
  apiVersion: v1
  kind: PodTemplate
  metadata: {name: sample}
  template:
    spec:
      containers:
        - name: web
          image: web
          livenessProbe: {httpGet: {port: http}, periodSeconds: 5}
          readinessProbe: {grpc: {port: 80}}
          startupProbe: {tcpSocket: {port: 80}}
          lifecycle: {preStop: {httpGet: {port: 80}}}
edits: [{template.spec.containers.0.livenessProbe: {exec: {command: [a]}}}]
