add: true
object:
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata: {name: sample}
  spec:
    accessModes: [ReadWriteOnce, ReadOnlyMany]
    storageClassName: fast
    selector: {matchLabels: {a: b}}
    resources: {requests: {storage: 1Gi}}
edits: [{spec.dataSource: {kind: PersistentVolumeClaim, name: other}}, {spec.resources.requests.storage: "1073741824"}]
---
add: true
object:
  apiVersion: v1
  kind: PersistentVolume
  metadata: {name: sample}
  spec:
    accessModes: [ReadWriteOnce]
    capacity: {storage: 1Gi}
    mountOptions: [ro]
    claimRef: {namespace: default, name: data}
    csi: {driver: example.com, volumeHandle: a, volumeAttributes: {a: b}, controllerExpandSecretRef: {name: a, namespace: a}}
    nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: In, values: [a]}]}]}}
---
object:
  apiVersion: v1
  kind: PersistentVolume
  metadata: {name: sample}
  spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, hostPath: {path: /a}}
---
add: true
object:
  apiVersion: storage.k8s.io/v1
  kind: StorageClass
  metadata: {name: sample}
  provisioner: example.com/disk
  parameters: {a: b, c: d}
  mountOptions: [ro]
  allowedTopologies: [{matchLabelExpressions: [{key: zone, values: [a]}]}]
---
add: true
object:
  apiVersion: storage.k8s.io/v1
  kind: CSIDriver
  metadata: {name: sample}
  spec: {volumeLifecycleModes: [Persistent, Ephemeral], tokenRequests: [{audience: a}]}
edits: [{spec.fsGroupPolicy: File}]
---
object: {apiVersion: storage.k8s.io/v1, kind: VolumeAttributesClass, metadata: {name: sample}, driverName: example.com, parameters: {a: b, c: d}}
---
object:
  apiVersion: storage.k8s.io/v1
  kind: CSIStorageCapacity
  metadata: {name: sample}
  storageClassName: fast
  capacity: 1Gi
  nodeTopology: {matchLabels: {zone: a}}
