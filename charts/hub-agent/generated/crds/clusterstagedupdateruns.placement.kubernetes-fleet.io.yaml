# Written by `make generate`. Do not edit.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: clusterstagedupdateruns.placement.kubernetes-fleet.io
spec:
  group: placement.kubernetes-fleet.io
  scope: Cluster
  names:
    kind: ClusterStagedUpdateRun
    listKind: ClusterStagedUpdateRunList
    plural: clusterstagedupdateruns
    singular: clusterstagedupdaterun
    shortNames:
    - csur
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
    - name: Placement
      type: string
      jsonPath: .spec.placementName
    - name: Resource-Snapshot-Index
      type: string
      jsonPath: .status.resourceSnapshotIndexUsed
    - name: Policy-Snapshot-Index
      type: string
      jsonPath: .status.policySnapshotIndexUsed
    - name: Initialized
      type: string
      jsonPath: .status.conditions[?(@.type=="Initialized")].status
    - name: Progressing
      type: string
      jsonPath: .status.conditions[?(@.type=="Progressing")].status
    - name: Succeeded
      type: string
      jsonPath: .status.conditions[?(@.type=="Succeeded")].status
    - name: Age
      type: date
      jsonPath: .metadata.creationTimestamp
    - name: Strategy
      type: string
      jsonPath: .spec.stagedRolloutStrategyName
      priority: 1
    - name: Message
      type: string
      jsonPath: .status.conditions[?(@.type=="Progressing")].message
      priority: 1
    schema: &id001
      openAPIV3Schema:
        type: object
        description: Takes one revision of a ClusterResourcePlacement through the stages of a strategy.
        properties:
          metadata:
            type: object
          spec:
            type: object
            description: What to roll out, and by which strategy.
            properties:
              placementName:
                type: string
                maxLength: 255
                description: A placement whose strategy.type is External.
              resourceSnapshotIndex:
                type: string
                description: The revision. Unset takes the selected resources as they are now. An older one is a rollback.
              stagedRolloutStrategyName:
                type: string
                description: The strategy. The run keeps a copy, so later edits do not affect it.
              state:
                type: string
                enum:
                - Initialize
                - Run
                - Stop
                description: Only plan, go on, or start nothing more.
                default: Initialize
            required:
            - placementName
            - stagedRolloutStrategyName
          status:
            type: object
            description: The plan, and how far it has come.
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
                description: Initialized, Progressing and Succeeded.
              policySnapshotIndexUsed:
                type: string
                description: The policy snapshot under which the clusters were picked.
              policyObservedClusterCount:
                type: integer
                description: How many clusters were wanted.
              resourceSnapshotIndexUsed:
                type: string
                description: The revision that is rolled out.
              appliedStrategy:
                type: object
                description: The placement's apply strategy when the run was initialized.
                properties:
                  type:
                    type: string
                    enum:
                    - ClientSideApply
                    - ServerSideApply
                    - ReportDiff
                    description: ClientSideApply overwrites the fields that the hub sets. ServerSideApply fails on a conflict
                      unless forced.
                    default: ClientSideApply
                  comparisonOption:
                    type: string
                    enum:
                    - PartialComparison
                    - FullComparison
                    description: Whether only the fields that the hub sets are compared, or all fields.
                    default: PartialComparison
                  whenToApply:
                    type: string
                    enum:
                    - Always
                    - IfNotDrifted
                    description: Whether a change made on the member is overwritten.
                    default: Always
                  whenToTakeOver:
                    type: string
                    enum:
                    - Always
                    - IfNoDiff
                    - Never
                    description: Whether an object that already exists on the member is adopted.
                    default: Always
                  allowCoOwnership:
                    type: boolean
                    description: Whether a placed object may have other owners too.
                  serverSideApplyConfig:
                    type: object
                    description: Options of ServerSideApply.
                    properties:
                      force:
                        type: boolean
                        description: Whether to take over fields that another manager owns.
              stagedUpdateStrategySnapshot:
                type: object
                description: The strategy when the run was initialized.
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
                          description: 'How many clusters update at once: a number, or a percentage of the stage, rounded
                            down and at least 1.'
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
                                description: 'For TimedWait: how long after the stage''s last cluster has succeeded, such
                                  as 10m.'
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
                                description: 'For TimedWait: how long after the stage''s last cluster has succeeded, such
                                  as 10m.'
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
              stagesStatus:
                type: array
                items:
                  type: object
                  description: The state of a stage.
                  properties:
                    stageName:
                      type: string
                      description: The stage.
                    clusters:
                      type: array
                      items:
                        type: object
                        description: One cluster of a stage.
                        properties:
                          clusterName:
                            type: string
                            description: The cluster.
                          clusterResourceOverrideSnapshots:
                            type: array
                            items:
                              type: string
                            description: The cluster-scoped overrides that it gets, as they stood when the run was initialized.
                          resourceOverrideSnapshots:
                            type: array
                            items:
                              type: object
                              description: Names an object in a namespace.
                              properties:
                                name:
                                  type: string
                                  description: The object's name.
                                namespace:
                                  type: string
                                  description: The object's namespace.
                              required:
                              - name
                              - namespace
                            description: The namespaced ones.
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
                            description: Started and Succeeded.
                        required:
                        - clusterName
                      description: In the order of updating.
                    beforeStageTaskStatus:
                      type: array
                      items:
                        type: object
                        description: The state of a gate.
                        properties:
                          type:
                            type: string
                            enum:
                            - TimedWait
                            - Approval
                            description: The kind of gate.
                          approvalRequestName:
                            type: string
                            description: The request to approve.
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
                            description: ApprovalRequestCreated and ApprovalRequestApproved, or WaitTimeElapsed.
                        required:
                        - type
                      maxItems: 1
                      description: The gate before it.
                    afterStageTaskStatus:
                      type: array
                      items:
                        type: object
                        description: The state of a gate.
                        properties:
                          type:
                            type: string
                            enum:
                            - TimedWait
                            - Approval
                            description: The kind of gate.
                          approvalRequestName:
                            type: string
                            description: The request to approve.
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
                            description: ApprovalRequestCreated and ApprovalRequestApproved, or WaitTimeElapsed.
                        required:
                        - type
                      maxItems: 2
                      description: The gates after it.
                    startTime:
                      type: string
                      format: date-time
                      description: When its first cluster started.
                    endTime:
                      type: string
                      format: date-time
                      description: When it succeeded or failed.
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
                      description: Progressing and Succeeded.
                  required:
                  - stageName
                  - clusters
                description: One entry for each stage.
              deletionStageStatus:
                type: object
                description: The last stage, which vacates the clusters that are no longer picked.
                properties:
                  stageName:
                    type: string
                    description: The stage.
                  clusters:
                    type: array
                    items:
                      type: object
                      description: One cluster of a stage.
                      properties:
                        clusterName:
                          type: string
                          description: The cluster.
                        clusterResourceOverrideSnapshots:
                          type: array
                          items:
                            type: string
                          description: The cluster-scoped overrides that it gets, as they stood when the run was initialized.
                        resourceOverrideSnapshots:
                          type: array
                          items:
                            type: object
                            description: Names an object in a namespace.
                            properties:
                              name:
                                type: string
                                description: The object's name.
                              namespace:
                                type: string
                                description: The object's namespace.
                            required:
                            - name
                            - namespace
                          description: The namespaced ones.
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
                          description: Started and Succeeded.
                      required:
                      - clusterName
                    description: In the order of updating.
                  beforeStageTaskStatus:
                    type: array
                    items:
                      type: object
                      description: The state of a gate.
                      properties:
                        type:
                          type: string
                          enum:
                          - TimedWait
                          - Approval
                          description: The kind of gate.
                        approvalRequestName:
                          type: string
                          description: The request to approve.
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
                          description: ApprovalRequestCreated and ApprovalRequestApproved, or WaitTimeElapsed.
                      required:
                      - type
                    maxItems: 1
                    description: The gate before it.
                  afterStageTaskStatus:
                    type: array
                    items:
                      type: object
                      description: The state of a gate.
                      properties:
                        type:
                          type: string
                          enum:
                          - TimedWait
                          - Approval
                          description: The kind of gate.
                        approvalRequestName:
                          type: string
                          description: The request to approve.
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
                          description: ApprovalRequestCreated and ApprovalRequestApproved, or WaitTimeElapsed.
                      required:
                      - type
                    maxItems: 2
                    description: The gates after it.
                  startTime:
                    type: string
                    format: date-time
                    description: When its first cluster started.
                  endTime:
                    type: string
                    format: date-time
                    description: When it succeeded or failed.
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
                    description: Progressing and Succeeded.
                required:
                - stageName
                - clusters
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
    - name: Placement
      type: string
      jsonPath: .spec.placementName
    - name: Resource-Snapshot-Index
      type: string
      jsonPath: .status.resourceSnapshotIndexUsed
    - name: Policy-Snapshot-Index
      type: string
      jsonPath: .status.policySnapshotIndexUsed
    - name: Initialized
      type: string
      jsonPath: .status.conditions[?(@.type=="Initialized")].status
    - name: Progressing
      type: string
      jsonPath: .status.conditions[?(@.type=="Progressing")].status
    - name: Succeeded
      type: string
      jsonPath: .status.conditions[?(@.type=="Succeeded")].status
    - name: Age
      type: date
      jsonPath: .metadata.creationTimestamp
    - name: Strategy
      type: string
      jsonPath: .spec.stagedRolloutStrategyName
      priority: 1
    - name: Message
      type: string
      jsonPath: .status.conditions[?(@.type=="Progressing")].message
      priority: 1
    schema: *id001
