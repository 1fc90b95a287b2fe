base: {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: a}, spec: {podSelector: {}}}
at: spec
cases:
  - {}
  - {podSelector: null, ingress: []}
  - {ingress: [{}], egress: [{ports: [{port: 53, protocol: UDP}, {port: dns}, {port: 1, endPort: 9}]}]}
  - {ingress: [{from: [{namespaceSelector: {}, podSelector: {matchLabels: {a: b}}}]}]}
  - {ingress: [{from: null}], policyTypes: [Ingress, Egress]}
  - {egress: [{to: [{ipBlock: {cidr: 10.0.0.0/8, except: [10.1.0.0/16]}}, {ipBlock: {cidr: "::/0"}}]}]}
  - {egress: [{to: [{ipBlock: {cidr: 10.0.0.1/8}}, {ipBlock: {cidr: 010.0.0.0/8}}]}]}
  - {policyTypes: [ingress]}
  - {ingress: [{from: [{}]}]}
  - {ingress: [{from: [{podSelector: null}]}]}
  - {ingress: [{from: [{podSelector: {}, ipBlock: {cidr: 10.0.0.0/8}}]}]}
  - {ingress: [{from: [{ipBlock: {cidr: 10.0.0.1}}]}]}
  - {ingress: [{from: [{ipBlock: {}}]}]}
  - {ingress: [{from: [{ipBlock: {cidr: 10.0.0.0/8, except: [11.0.0.0/16]}}]}]}
  - {ingress: [{ports: [{port: "80"}]}]}
  - {ingress: [{ports: [{port: 70000}]}]}
  - {ingress: [{ports: [{port: 80, protocol: tcp}]}]}
  - {ingress: [{ports: [{port: 80, endPort: 70}]}]}
  - {ingress: [{ports: [{port: web, endPort: 70}]}]}
  - {ingress: [{ports: [{endPort: 70}]}]}
  - {podSelector: {app: web}}
  - {podSelector: {matchExpressions: [{}]}}
  - {podSelector: {matchLabels: {a: b c}}}
  - {podSelector: {matchExpressions: [{key: a, operator: In, values: [b]}, {key: c, operator: Exists}]}}
  - {podSelector: {matchExpressions: [{key: a, operator: In, values: null}]}}
  - {podSelector: {matchExpressions: [{key: a, operator: Exists, values: [b]}]}}
  - {podSelector: {matchExpressions: [{key: a b, operator: Equals}]}}
  - {podSelector: {matchExpressions: [{key: a, operator: NotIn, values: [b c]}]}}
---
base: {apiVersion: v1, kind: Service, metadata: {name: a}, spec: {ports: [{port: 80}]}}
cases:
  - {metadata.name: 1a}
  - {metadata.name: a.b}
  - {status: {loadBalancer: {}}}
---
base: {apiVersion: v1, kind: Service, metadata: {name: a}, spec: {ports: [{port: 80}]}}
at: spec
cases:
  - {selector: {app: web}, ports.0.targetPort: http}
  - {ports: [{name: a, port: 53}, {name: b, port: 53, protocol: UDP}]}
  - {ports: null, clusterIP: None}
  - {ports: null, type: ExternalName, externalName: example.com.}
  - {type: NodePort, ports.0.nodePort: null, ports.0.targetPort: 0}
  - {type: "", clusterIP: "", ports.0.targetPort: "", ports.0.protocol: ""}
  - {type: LoadBalancer, externalTrafficPolicy: Local, loadBalancerSourceRanges: [10.0.0.0/8]}
  - {ports: []}
  - {ports: [{port: 80}, {port: 80, protocol: TCP}]}
  - {ports: [{port: 80}, {port: 81}]}
  - {ports: [{name: a, port: 80}, {name: a, port: 81}]}
  - {ports: [{name: a}]}
  - {ports: [80]}
  - {ports: [null]}
  - {ports: {port: 80}}
  - {ports.0.port: "80"}
  - {ports.0.port: 80.5}
  - {ports.0.port: 5000000000}
  - {ports.0.name: HTTP}
  - {ports.0.appProtocol: a b}
  - {ports.0.targetport: 80}
  - {ports.0.targetPort: "8080"}
  - {ports.0.targetPort: a-very-long-port-name}
  - {ports.0.targetPort: -a--B}
  - {ports.0.targetPort: true}
  - {ports.0.nodePort: 30080}
  - {ports.0.protocol: HTTP}
  - {type: Headless}
  - {type: ExternalName}
  - {type: NodePort, clusterIP: None}
  - {type: LoadBalancer, clusterIP: None}
  - {clusterIP: none}
  - {selector: {matchLabels: {app: web}}}
  - {selector: {app: a b}}
  - {externalTrafficPolicy: Local}
  - {sessionAffinity: Cookie}
---
base: {apiVersion: v1, kind: Service, metadata: {name: a}, spec: {clusterIP: None, selector: {app: a}, ports: [{port: 80}]}}
at: spec
updates:
  - {ports.0.port: 81}
  - {clusterIP: 10.96.0.9}
---
base:
  apiVersion: networking.k8s.io/v1
  kind: Ingress
  metadata: {name: a}
  spec:
    rules:
      - host: a.example.com
        http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: a, port: {number: 80}}}}]}
at: spec
cases:
  - {}
  - {rules.0.host: "*.example.com", tls: [{hosts: [a.example.com]}]}
  - {rules.0.host: "", rules.0.http.paths.0.pathType: ImplementationSpecific, rules.0.http.paths.0.path: ""}
  - {rules: null}
  - {tls: [{hosts: [A_b]}]}
  - {rules.0.http.paths.0.path: null}
  - {rules.0.host: A_b.example.com}
  - {rules.0.http.paths: []}
  - {rules.0.http.paths.0.pathType: !absent }
  - {rules.0.http.paths.0.pathType: prefix}
  - {rules.0.http.paths.0.path: api}
  - {rules.0.http.paths.0.backend: {serviceName: a}}
  - {rules.0.http.paths.0.backend.service.port: {}}
  - {rules.0.http.paths.0.backend.service.port.name: web}
