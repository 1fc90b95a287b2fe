add: true
object:
  apiVersion: example.com/v1
  kind: Route
  metadata: {name: sample}
  spec:
    owner: red
    pins: {a: one, b: two}
    labels: {a: one, b: two}
    limits: {max: 3}
    tags: [a, b]
    hosts: [{name: a, weight: 2}, {name: b, port: 8080}]
    steps: [{run: a, retries: 2}, {run: b}]
    values: {a: {b: c, d: [e, f]}, g: h}
edits: [{spec.labels: {c: three}}, {spec.labels: null}, {spec.tags: [c]}, {spec.limits: {min: 1}}]
---
object:
  apiVersion: example.com/v1
  kind: Route
  metadata: {name: sample}
  spec: {labels: {a: one}, limits: {max: 3}, tags: [a, b], hosts: [{name: a, weight: 2}, {name: b}], values: {a: {b: c}}}
other:
  apiVersion: example.com/v1
  kind: Route
  metadata: {name: sample}
  spec: {labels: {b: two}, limits: {min: 1}, tags: [b, c], hosts: [{name: a}, {name: c}], values: {a: {d: e}}}
