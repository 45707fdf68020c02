# Written by `make generate`. Do not edit.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: clusterstagedupdatestrategies.placement.kubernetes-fleet.io
spec:
  group: placement.kubernetes-fleet.io
  scope: Cluster
  names:
    kind: ClusterStagedUpdateStrategy
    listKind: ClusterStagedUpdateStrategyList
    plural: clusterstagedupdatestrategies
    singular: clusterstagedupdatestrategy
    shortNames:
    - csus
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
        description: The stages and gates of a ClusterStagedUpdateRun.
        properties:
          metadata:
            type: object
          spec:
            type: object
            description: The stages.
            properties:
              stages:
                type: array
                items:
                  type: object
                  description: Clusters that are updated before those of the next stage.
                  properties:
                    name:
                      type: string
                      maxLength: 63
                      pattern: ^[a-z0-9]+$
                      description: Unique in the strategy.
                    labelSelector:
                      type: object
                      description: The labels of its MemberClusters. Unset matches none, and an empty selector all.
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
                    sortingLabelKey:
                      type: string
                      description: A label whose integer value orders the clusters. Those without it follow, by name.
                    maxConcurrency:
                      x-kubernetes-int-or-string: true
                      anyOf:
                      - type: integer
                      - type: string
                      pattern: ^(100|[1-9][0-9]?)%$
                      description: 'How many clusters update at once: a number, or a percentage of the stage, rounded down
                        and at least 1.'
                      default: 1
                    beforeStageTasks:
                      type: array
                      items:
                        type: object
                        description: A gate.
                        properties:
                          type:
                            type: string
                            enum:
                            - TimedWait
                            - Approval
                            description: Wait for some time, or for an approval.
                          waitTime:
                            type: string
                            pattern: ^(?:(?:0|[1-9][0-9]*)(\.[0-9]+)?(?:s|m|h))+$
                            description: 'For TimedWait: how long after the stage''s last cluster has succeeded, such as 10m.'
                        required:
                        - type
                      maxItems: 1
                      description: An approval that the stage waits for.
                    afterStageTasks:
                      type: array
                      items:
                        type: object
                        description: A gate.
                        properties:
                          type:
                            type: string
                            enum:
                            - TimedWait
                            - Approval
                            description: Wait for some time, or for an approval.
                          waitTime:
                            type: string
                            pattern: ^(?:(?:0|[1-9][0-9]*)(\.[0-9]+)?(?:s|m|h))+$
                            description: 'For TimedWait: how long after the stage''s last cluster has succeeded, such as 10m.'
                        required:
                        - type
                      maxItems: 2
                      description: What the next stage waits for. They run side by side.
                  required:
                  - name
                maxItems: 31
                description: In order. Every picked cluster must be in exactly one.
            required:
            - stages
          status:
            type: object
            description: Unused.
            properties: {}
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
