add: true
object:
  apiVersion: v1
  kind: Service
  metadata: {name: sample}
  spec:
    selector: {app: web, tier: front}
    ports: [{name: dns, port: 53, protocol: UDP}, {name: http, port: 80, targetPort: web}]
edits:
  - {spec.clusterIP: None}
  - {spec.clusterIP: 10.96.0.77}
  - {spec.externalIPs: [192.0.2.1]}
  - {spec.type: ExternalName, spec.externalName: example.com}
---
add: true
object:
  apiVersion: v1
  kind: Service
  metadata: {name: sample}
  spec:
    type: LoadBalancer
    loadBalancerClass: example.com/edge
    externalTrafficPolicy: Local
    sessionAffinity: ClientIP
    selector: {app: web}
    ports: [{name: http, port: 80, nodePort: 30080}, {name: https, port: 443}]
edits:
  - {spec.healthCheckNodePort: 30099}
  - {spec.type: NodePort, spec.loadBalancerClass: !absent }
  - {spec: {selector: {app: web}, ports: [{name: http, port: 80}]}}
---
add: true
object:
  apiVersion: v1
  kind: Service
  metadata: {name: sample}
  spec: {clusterIP: None, selector: {app: web}, ports: [{port: 80}]}
---
object: {apiVersion: v1, kind: Service, metadata: {name: sample}, spec: {type: NodePort, ports: [{port: 80, nodePort: 30081}]}}
---
object: {apiVersion: v1, kind: Service, metadata: {name: sample}, spec: {type: ExternalName, externalName: example.com}}
---
add: true
object:
  apiVersion: v1
  kind: Endpoints
  metadata: {name: sample}
  subsets: [{addresses: [{ip: 192.0.2.2}, {ip: 192.0.2.1}], ports: [{name: b, port: 80}, {name: a, port: 81}]}]
---
add: true
object:
  apiVersion: discovery.k8s.io/v1
  kind: EndpointSlice
  metadata: {name: sample}
  addressType: IPv4
  endpoints: [{addresses: [192.0.2.1], conditions: {ready: true}}]
  ports: [{port: 80}]
---
add: true
object:
  apiVersion: networking.k8s.io/v1
  kind: Ingress
  metadata: {name: sample}
  spec:
    ingressClassName: public
    defaultBackend: {service: {name: web, port: {number: 80}}}
    tls: [{hosts: [a.example.com], secretName: tls}]
    rules: [{host: a.example.com, http: {paths: [{path: /a, pathType: Prefix, backend: {service: {name: web, port: {name: http}}}}]}}]
edits: [{spec.defaultBackend.service.port: {name: http}}]
---
add: true
object:
  apiVersion: networking.k8s.io/v1
  kind: IngressClass
  metadata: {name: sample}
  spec: {controller: example.com/edge, parameters: {apiGroup: example.com, kind: Edge, name: a}}
---
add: true
object:
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata: {name: sample}
  spec:
    podSelector: {matchLabels: {app: web}}
    ingress: [{from: [{namespaceSelector: {matchLabels: {a: b}}}], ports: [{port: 80}]}]
    egress: [{to: [{ipBlock: {cidr: 192.0.2.0/24, except: [192.0.2.0/28]}}]}]
