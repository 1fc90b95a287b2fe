apiVersion: v1
kind: Namespace
metadata:
  name: platform
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: proxy
  namespace: platform
data:
  url: http://proxy.example.com:3128
---
apiVersion: v1
kind: Namespace
metadata:
  name: billing-api
  labels: {stakater.com/tenant: billing, example.com/size: standard}
---
apiVersion: v1
kind: Namespace
metadata:
  name: search-api
  labels: {stakater.com/tenant: search, example.com/size: standard}
---
apiVersion: v1
kind: Namespace
metadata:
  name: search-index
  labels: {stakater.com/tenant: search, example.com/size: large}
