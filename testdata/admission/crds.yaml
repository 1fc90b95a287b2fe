# The custom kinds of cases/, samples/ and policies.yaml.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
    - name: v1
      served: true
      storage: true
      subresources: {status: {}}
      schema:
        openAPIV3Schema:
          type: object
          properties:
            status: {type: object, properties: {phase: {type: string, enum: [Up]}}}
            spec:
              type: object
              required: [class]
              properties:
                class: {type: string, enum: [hot, cold]}
                mode: {type: string, default: auto}
                note: {type: string, nullable: true, default: none}
                code: {type: string, pattern: '^\w+$', minLength: 2, maxLength: 4}
                count: {type: integer, minimum: 1, maximum: 10}
                small: {type: integer, format: int32}
                ratio: {type: number, minimum: 0, exclusiveMinimum: true, maximum: 2.5, exclusiveMaximum: true}
                even: {type: integer, multipleOf: 2}
                paused: {type: boolean}
                port: {x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}], pattern: '^[a-z]+$'}
                tags: {type: array, minItems: 1, maxItems: 2, items: {type: string}}
                zones: {type: array, x-kubernetes-list-type: set, items: {type: string}}
                env: {type: object, minProperties: 1, maxProperties: 2, additionalProperties: {type: string}}
                bare: {type: object}
                loose: {type: object, additionalProperties: true}
                any: {x-kubernetes-preserve-unknown-fields: true}
                open:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  properties:
                    retry: {type: object, properties: {limit: {type: integer}}}
                    steps: {type: array, items: {type: object, properties: {run: {type: string}}}}
                inner: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}
                routes:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [host, port]
                  items:
                    type: object
                    required: [host]
                    properties: {host: {type: string}, port: {type: integer, default: 80}}
                source:
                  type: object
                  properties: {git: {type: string}, oci: {type: string}}
                  oneOf: [{required: [git]}, {required: [oci]}]
                size: {type: integer, anyOf: [{maximum: 1}, {minimum: 10}], not: {enum: [13]}, allOf: [{maximum: 99}]}
                formats:
                  type: object
                  properties:
                    time: {type: string, format: date-time}
                    date: {type: string, format: date}
                    byte: {type: string, format: byte}
                    uuid: {type: string, format: uuid}
                    ipv4: {type: string, format: ipv4}
                    ipv6: {type: string, format: ipv6}
                    cidr: {type: string, format: cidr}
                    uri: {type: string, format: uri}
                    email: {type: string, format: email}
                    hostname: {type: string, format: hostname}
                    duration: {type: string, format: duration}
                    other: {type: string, format: made-up}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: pools.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: Pool, plural: pools}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          x-kubernetes-validations: [{rule: "self.metadata.name != 'reserved'", message: the name is reserved}]
          properties:
            metadata: {type: object, properties: {name: {type: string, maxLength: 12}}}
            status: {type: object, properties: {phase: {type: string}}}
            spec:
              type: object
              x-kubernetes-validations:
                - {rule: self.min <= self.max, message: min must not exceed max}
                - {rule: self.max < 100, messageExpression: "'too large for ' + self.tier", fieldPath: .max, reason: FieldValueForbidden}
                - {rule: "!has(self.my_field) || self.my_field != 'x'"}
                - {rule: "!has(self.__namespace__) || self.__namespace__ != 'x'", reason: FieldValueRequired, message: not x}
                - {rule: "!has(self.namespace) || self.namespace != 'y'", reason: FieldValueDuplicate, message: not y}
                - {rule: "self.?a__dash__b.orValue('') != 'x'", message: not x either}
              properties:
                min: {type: integer}
                max: {type: integer, default: 10}
                tier: {type: string, default: gold, enum: [gold, iron], x-kubernetes-validations: [{rule: self == oldSelf, message: tier is immutable}]}
                my_field: {type: string}
                namespace: {type: string}
                a-b: {type: string}
                short: {type: string, maxLength: 20, x-kubernetes-validations: [{rule: size(self) <= 3}]}
                word: {type: string, maxLength: 20, x-kubernetes-validations: [{rule: "self.matches('^\\\\w+$')"}]}
                ratio: {type: number, x-kubernetes-validations: [{rule: self / 2.0 < 1.0}]}
                wait: {type: string, x-kubernetes-validations: [{rule: "duration(self) >= duration('1m')"}]}
                memory: {type: string, maxLength: 20, x-kubernetes-validations: [{rule: "isQuantity(self)"}]}
                keys: {type: object, maxProperties: 9, additionalProperties: {type: integer}, x-kubernetes-validations: [{rule: "'a-b' in self"}]}
                members:
                  type: array
                  maxItems: 9
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name]
                  x-kubernetes-validations: [{rule: "self.exists_one(m, m.name.startsWith('lead'))", message: one lead}]
                  items:
                    type: object
                    required: [name]
                    properties:
                      name: {type: string, maxLength: 20}
                      rank: {type: integer, x-kubernetes-validations: [{rule: self >= oldSelf, message: no demotion}]}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: routes.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Route, plural: routes}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                owner: {type: string, x-kubernetes-validations: [{rule: self == oldSelf, message: the owner is fixed}]}
                size: {type: integer, default: 1}
                pins: {type: object, additionalProperties: {type: string}, x-kubernetes-map-type: atomic}
                labels: {type: object, additionalProperties: {type: string}}
                limits: {type: object, properties: {min: {type: integer}, max: {type: integer}}}
                tags: {type: array, items: {type: string}, x-kubernetes-list-type: set}
                hosts:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name, port]
                  items:
                    type: object
                    required: [name]
                    properties: {name: {type: string}, port: {type: integer, default: 80}, weight: {type: integer, default: 1}}
                steps:
                  type: array
                  items: {type: object, properties: {run: {type: string}, retries: {type: integer, default: 0}}}
                values: {type: object, x-kubernetes-preserve-unknown-fields: true}
