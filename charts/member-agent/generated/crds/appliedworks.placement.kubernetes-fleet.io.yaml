# Written by `make generate`. Do not edit.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: appliedworks.placement.kubernetes-fleet.io
spec:
  group: placement.kubernetes-fleet.io
  scope: Cluster
  names:
    kind: AppliedWork
    listKind: AppliedWorkList
    plural: appliedworks
    singular: appliedwork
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
    - name: Age
      type: date
      jsonPath: .metadata.creationTimestamp
    schema: &id001
      openAPIV3Schema:
        type: object
        description: Owns, on a member, the objects that one Work placed. Deleting it deletes them. Written by the agent.
        properties:
          metadata:
            type: object
          spec:
            type: object
            description: The Work that this stands for.
            properties:
              workName:
                type: string
                description: The Work's name.
              workNamespace:
                type: string
                description: The Work's namespace on the hub.
            required:
            - workName
            - workNamespace
          status:
            type: object
            description: The record of what was placed, from which leftovers are pruned.
            properties:
              appliedResources:
                type: array
                items:
                  type: object
                  description: An object on the member.
                  properties:
                    ordinal:
                      type: integer
                      description: Its position in the Work, from 0.
                    group:
                      type: string
                      description: The API group. Empty for the core group.
                    version:
                      type: string
                      description: The API version.
                    kind:
                      type: string
                      description: The kind.
                    resource:
                      type: string
                      description: The kind's plural. Empty if the member does not serve the kind.
                    namespace:
                      type: string
                      description: The namespace. Empty for a cluster-scoped object.
                    name:
                      type: string
                      description: The name.
                    uid:
                      type: string
                      description: The object's uid, once it is applied.
                    finished:
                      type: string
                      description: 'For a Job that has run: a digest of the spec that it ran with. It is not run again with
                        the same.'
                  required:
                  - ordinal
                description: The objects that are applied.
              pendingResources:
                type: array
                items:
                  type: object
                  description: An object on the member.
                  properties:
                    ordinal:
                      type: integer
                      description: Its position in the Work, from 0.
                    group:
                      type: string
                      description: The API group. Empty for the core group.
                    version:
                      type: string
                      description: The API version.
                    kind:
                      type: string
                      description: The kind.
                    resource:
                      type: string
                      description: The kind's plural. Empty if the member does not serve the kind.
                    namespace:
                      type: string
                      description: The namespace. Empty for a cluster-scoped object.
                    name:
                      type: string
                      description: The name.
                    uid:
                      type: string
                      description: The object's uid, once it is applied.
                    finished:
                      type: string
                      description: 'For a Job that has run: a digest of the spec that it ran with. It is not run again with
                        the same.'
                  required:
                  - ordinal
                description: 'Other objects that this may own: those about to be applied, those that failed, and those still
                  to be pruned.'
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
    - name: Age
      type: date
      jsonPath: .metadata.creationTimestamp
    schema: *id001
