# Written by `make generate`. Do not edit.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: clusterresourceoverridesnapshots.placement.kubernetes-fleet.io
spec:
  group: placement.kubernetes-fleet.io
  scope: Cluster
  names:
    kind: ClusterResourceOverrideSnapshot
    listKind: ClusterResourceOverrideSnapshotList
    plural: clusterresourceoverridesnapshots
    singular: clusterresourceoverridesnapshot
    categories:
    - fleet
    - fleet-placement
  versions:
  - name: v1
    served: true
    storage: false
    subresources: {}
    additionalPrinterColumns:
    - name: Age
      type: date
      jsonPath: .metadata.creationTimestamp
    schema: &id001
      openAPIV3Schema:
        type: object
        description: One version of a ClusterResourceOverride. Written by the hub.
        properties:
          metadata:
            type: object
          spec:
            type: object
            description: The override as it stood.
            properties:
              overrideHash:
                type: string
                format: byte
                description: The SHA-256 of overrideSpec.
              overrideSpec:
                type: object
                description: Which objects change, and how.
                properties:
                  placement:
                    type: object
                    description: The one placement that the override is for. Unset, it is for any.
                    properties:
                      name:
                        type: string
                        description: The placement's name.
                      scope:
                        type: string
                        enum:
                        - Cluster
                        - Namespaced
                        description: Whether it is a ClusterResourcePlacement, or a ResourcePlacement in the override's namespace.
                        default: Cluster
                    required:
                    - name
                  clusterResourceSelectors:
                    type: array
                    items:
                      type: object
                      description: 'Selects objects of one kind on the hub: by name, by labels, or all of them.'
                      properties:
                        group:
                          type: string
                          description: The API group. Empty for the core group.
                        version:
                          type: string
                          description: The API version.
                        kind:
                          type: string
                          description: The kind.
                        name:
                          type: string
                          description: The name of one object.
                        labelSelector:
                          type: object
                          description: Selects by labels. Every part must hold, so an empty selector matches everything.
                          properties:
                            matchLabels:
                              type: object
                              additionalProperties:
                                type: string
                              description: Labels that must have exactly these values.
                            matchExpressions:
                              type: array
                              items:
                                type: object
                                description: A test of one label.
                                properties:
                                  key:
                                    type: string
                                    description: The label to test.
                                  operator:
                                    type: string
                                    description: In, NotIn, Exists or DoesNotExist.
                                  values:
                                    type: array
                                    items:
                                      type: string
                                    description: The values for In and NotIn. Empty for the other operators.
                                required:
                                - key
                                - operator
                              description: Further tests of labels.
                        selectionScope:
                          type: string
                          enum:
                          - NamespaceOnly
                          - NamespaceWithResources
                          - NamespaceWithResourceSelectors
                          description: 'For a Namespace: whether it comes alone, with all that is in it, or with what the
                            other selectors find in it.'
                          default: NamespaceWithResources
                      required:
                      - group
                      - version
                      - kind
                      x-kubernetes-validations:
                      - rule: '!has(self.labelSelector) || !has(self.name) || self.name == '''''
                        message: set either name or labelSelector, not both
                    minItems: 1
                    maxItems: 20
                    description: Cluster-scoped objects, by name. A Namespace stands for itself and every placed object in
                      it.
                  policy:
                    type: object
                    description: The changes.
                    properties:
                      overrideRules:
                        type: array
                        items:
                          type: object
                          description: What changes, and on which clusters.
                          properties:
                            clusterSelector:
                              type: object
                              description: Unset matches no cluster, an empty list of terms every cluster. Terms take label
                                selectors only.
                              properties:
                                clusterSelectorTerms:
                                  type: array
                                  items:
                                    type: object
                                    description: Describes clusters by labels and properties.
                                    properties:
                                      labelSelector:
                                        type: object
                                        description: Selects by labels. Every part must hold, so an empty selector matches
                                          everything.
                                        properties:
                                          matchLabels:
                                            type: object
                                            additionalProperties:
                                              type: string
                                            description: Labels that must have exactly these values.
                                          matchExpressions:
                                            type: array
                                            items:
                                              type: object
                                              description: A test of one label.
                                              properties:
                                                key:
                                                  type: string
                                                  description: The label to test.
                                                operator:
                                                  type: string
                                                  description: In, NotIn, Exists or DoesNotExist.
                                                values:
                                                  type: array
                                                  items:
                                                    type: string
                                                  description: The values for In and NotIn. Empty for the other operators.
                                              required:
                                              - key
                                              - operator
                                            description: Further tests of labels.
                                      propertySelector:
                                        type: object
                                        description: Selects clusters by their properties. For required terms only.
                                        properties:
                                          matchExpressions:
                                            type: array
                                            items:
                                              type: object
                                              description: Compares a cluster's property, on the left, with a quantity. A
                                                cluster without the property fails.
                                              properties:
                                                name:
                                                  type: string
                                                  description: The property.
                                                operator:
                                                  type: string
                                                  description: Gt, Ge, Eq, Ne, Lt or Le.
                                                values:
                                                  type: array
                                                  items:
                                                    type: string
                                                  maxItems: 1
                                                  description: Exactly one quantity.
                                              required:
                                              - name
                                              - operator
                                              - values
                                            description: Comparisons that must all hold.
                                        required:
                                        - matchExpressions
                                      propertySorter:
                                        type: object
                                        description: Gives each cluster a share of the term's weight by a property's value.
                                          For preferred terms only.
                                        properties:
                                          name:
                                            type: string
                                            description: The property.
                                          sortOrder:
                                            type: string
                                            enum:
                                            - Ascending
                                            - Descending
                                            description: Descending gives the full weight to the highest value, Ascending
                                              to the lowest.
                                        required:
                                        - name
                                        - sortOrder
                                  maxItems: 10
                                  description: Alternatives, of which one must hold. An empty list restricts nothing.
                              required:
                              - clusterSelectorTerms
                            overrideType:
                              type: string
                              enum:
                              - JSONPatch
                              - Delete
                              description: Delete leaves the objects out.
                              default: JSONPatch
                            jsonPatchOverrides:
                              type: array
                              items:
                                type: object
                                description: One step of a JSON patch (RFC 6902).
                                properties:
                                  op:
                                    type: string
                                    enum:
                                    - add
                                    - remove
                                    - replace
                                    description: What to do.
                                  path:
                                    type: string
                                    description: Where, as a JSON pointer.
                                  value:
                                    x-kubernetes-preserve-unknown-fields: true
                                    description: For add and replace. ${MEMBER-CLUSTER-NAME} and ${MEMBER-CLUSTER-LABEL-KEY-<key>}
                                      are filled in.
                                required:
                                - op
                                - path
                              minItems: 1
                              maxItems: 20
                              description: The patches, each on the result of the one before.
                        minItems: 1
                        maxItems: 20
                        description: Every rule that matches a cluster is used, in order.
                    required:
                    - overrideRules
                required:
                - clusterResourceSelectors
                - policy
                x-kubernetes-validations:
                - rule: has(self.placement) == has(oldSelf.placement) && (!has(self.placement) || self.placement == oldSelf.placement)
                  message: 'placement cannot be added, removed or changed: create a new override'
            required:
            - overrideHash
            - overrideSpec
          apiVersion:
            type: string
          kind:
            type: string
        required:
        - spec
  - name: v1beta1
    served: true
    storage: true
    subresources: {}
    additionalPrinterColumns:
    - name: Age
      type: date
      jsonPath: .metadata.creationTimestamp
    schema: *id001
