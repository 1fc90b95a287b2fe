apiVersion: templates.stakater.com/v1alpha1
kind: Template
metadata:
  name: baseline
parameters:
  - name: PODS
    value: "20"
    validation: ^[0-9]+$
  - name: INGRESS_PORT
    value: "8080"
resources:
  manifests:
    - apiVersion: v1
      kind: ResourceQuota
      metadata:
        name: pods
        annotations:
          example.com/charged-to: ${tenant}
      spec:
        hard:
          pods: ${PODS}
    - apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata:
        name: ${namespace}-ingress
      spec:
        podSelector: {}
        ingress:
          - ports:
              - port: ${{INGRESS_PORT}}
  resourceMappings:
    configMaps:
      - name: proxy
        namespace: platform
---
apiVersion: templates.stakater.com/v1alpha1
kind: ClusterTemplateInstance
metadata:
  name: baseline
spec:
  template: baseline
  sync: true
  selector:
    matchLabels:
      example.com/size: standard
    matchExpressions:
      - {key: stakater.com/tenant, operator: Exists}
---
apiVersion: templates.stakater.com/v1alpha1
kind: TemplateInstance
metadata:
  name: baseline
  namespace: search-index
spec:
  template: baseline
  sync: true
  parameters:
    - name: PODS
      value: "200"
