# Written by `make generate`. Do not edit.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: clusterresourcesnapshots.placement.kubernetes-fleet.io
spec:
  group: placement.kubernetes-fleet.io
  scope: Cluster
  names:
    kind: ClusterResourceSnapshot
    listKind: ClusterResourceSnapshotList
    plural: clusterresourcesnapshots
    singular: clusterresourcesnapshot
    shortNames:
    - crs
    categories:
    - fleet
    - fleet-placement
  versions:
  - name: v1
    served: true
    storage: false
    subresources:
      status: {}
    additionalPrinterColumns:
    - name: Gen
      type: string
      jsonPath: .metadata.generation
    - name: Age
      type: date
      jsonPath: .metadata.creationTimestamp
    schema: &id001
      openAPIV3Schema:
        type: object
        description: One revision of a ClusterResourcePlacement's resources, or a part of a large one. Written by the hub.
        properties:
          metadata:
            type: object
          spec:
            type: object
            description: The content of the snapshot. It never changes.
            properties:
              selectedResources:
                type: array
                items:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  x-kubernetes-embedded-resource: true
                description: The selected objects, without what is particular to the hub.
            required:
            - selectedResources
          status:
            type: object
            description: Unused.
            properties:
              conditions:
                type: array
                items:
                  type: object
                  description: One aspect of an object's state.
                  properties:
                    type:
                      type: string
                      maxLength: 316
                      description: The aspect that this condition describes.
                    status:
                      type: string
                      enum:
                      - 'True'
                      - 'False'
                      - Unknown
                      description: Whether it holds.
                    reason:
                      type: string
                      minLength: 1
                      maxLength: 1024
                      description: The cause, as one word for programs.
                    message:
                      type: string
                      maxLength: 32768
                      description: The cause, for people.
                    lastTransitionTime:
                      type: string
                      format: date-time
                      description: When the status last changed.
                    observedGeneration:
                      type: integer
                      format: int64
                      minimum: 0
                      description: The generation of the object that was judged.
                  required:
                  - type
                  - status
                  - reason
                  - message
                  - lastTransitionTime
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys:
                - type
                description: Unused.
          apiVersion:
            type: string
          kind:
            type: string
        required:
        - spec
  - name: v1beta1
    served: true
    storage: true
    subresources:
      status: {}
    additionalPrinterColumns:
    - name: Gen
      type: string
      jsonPath: .metadata.generation
    - name: Age
      type: date
      jsonPath: .metadata.creationTimestamp
    schema: *id001
