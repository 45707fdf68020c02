# Written by `make generate`. Do not edit.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: clusterresourceplacementevictions.placement.kubernetes-fleet.io
spec:
  group: placement.kubernetes-fleet.io
  scope: Cluster
  names:
    kind: ClusterResourcePlacementEviction
    listKind: ClusterResourcePlacementEvictionList
    plural: clusterresourceplacementevictions
    singular: clusterresourceplacementeviction
    shortNames:
    - crpe
    categories:
    - fleet
    - fleet-placement
  versions:
  - name: v1beta1
    served: true
    storage: true
    subresources:
      status: {}
    additionalPrinterColumns:
    - name: Placement
      type: string
      jsonPath: .spec.placementName
    - name: Cluster
      type: string
      jsonPath: .spec.clusterName
    - name: Valid
      type: string
      jsonPath: .status.conditions[?(@.type=="Valid")].status
    - name: Executed
      type: string
      jsonPath: .status.conditions[?(@.type=="Executed")].status
    - name: Age
      type: date
      jsonPath: .metadata.creationTimestamp
    schema:
      openAPIV3Schema:
        type: object
        description: Asks to take a placement off one cluster. Taint the cluster first, or it may be picked again at once.
        properties:
          metadata:
            type: object
          spec:
            type: object
            description: What to take off where.
            properties:
              placementName:
                type: string
                maxLength: 255
                description: The ClusterResourcePlacement, or with the annotation fleethub.dev/placement-namespace a ResourcePlacement.
              clusterName:
                type: string
                maxLength: 255
                description: The member.
            required:
            - placementName
            - clusterName
            x-kubernetes-validations:
            - rule: self == oldSelf
              message: 'an eviction cannot change: create a new one'
          status:
            type: object
            description: 'The verdict. It is final: to try again, create a new eviction.'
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
                description: Valid and Executed.
          apiVersion:
            type: string
          kind:
            type: string
        required:
        - spec
