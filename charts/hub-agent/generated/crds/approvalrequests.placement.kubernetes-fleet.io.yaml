# Written by `make generate`. Do not edit.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: approvalrequests.placement.kubernetes-fleet.io
spec:
  group: placement.kubernetes-fleet.io
  scope: Namespaced
  names:
    kind: ApprovalRequest
    listKind: ApprovalRequestList
    plural: approvalrequests
    singular: approvalrequest
    shortNames:
    - areq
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
    - name: Update-Run
      type: string
      jsonPath: .spec.parentStageRollout
    - name: Stage
      type: string
      jsonPath: .spec.targetStage
    - name: Approved
      type: string
      jsonPath: .status.conditions[?(@.type=="Approved")].status
    - name: Age
      type: date
      jsonPath: .metadata.creationTimestamp
    schema: &id001
      openAPIV3Schema:
        type: object
        description: A gate of a StagedUpdateRun that waits for a person. The hub creates it.
        properties:
          metadata:
            type: object
          spec:
            type: object
            description: The gate.
            properties:
              parentStageRollout:
                type: string
                description: The run.
              targetStage:
                type: string
                description: The stage.
            required:
            - parentStageRollout
            - targetStage
            x-kubernetes-validations:
            - rule: self == oldSelf
              message: 'an approval request cannot change: approve it through its status'
          status:
            type: object
            description: The answer.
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
                description: Approved, which a person sets, and ApprovalAccepted. False with the reason Rejected fails the
                  run.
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
    - name: Update-Run
      type: string
      jsonPath: .spec.parentStageRollout
    - name: Stage
      type: string
      jsonPath: .spec.targetStage
    - name: Approved
      type: string
      jsonPath: .status.conditions[?(@.type=="Approved")].status
    - name: Age
      type: date
      jsonPath: .metadata.creationTimestamp
    schema: *id001
