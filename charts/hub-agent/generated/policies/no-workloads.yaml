# Written by `make generate`. Do not edit.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: deny-pods-and-replicasets-outside-reserved-namespaces
  labels:
    app.kubernetes.io/part-of: fleet
spec:
  failurePolicy: Fail
  matchConstraints:
    matchPolicy: Equivalent
    namespaceSelector:
      matchExpressions:
      - key: fleethub.dev/allow-workloads
        operator: NotIn
        values:
        - 'true'
    objectSelector: {}
    resourceRules:
    - apiGroups:
      - ''
      apiVersions:
      - '*'
      resources:
      - pods
      operations:
      - CREATE
      scope: '*'
    - apiGroups:
      - apps
      apiVersions:
      - '*'
      resources:
      - replicasets
      operations:
      - CREATE
      scope: '*'
  validations:
  - expression: request.namespace.startsWith('kube-') || (request.namespace == 'fleet-system' || request.namespace.startsWith('fleet-member-'))
    message: 'this hub runs no workloads: place them on members, or label the namespace fleethub.dev/allow-workloads=true'
    reason: Forbidden
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: deny-pods-and-replicasets-outside-reserved-namespaces-binding
  labels:
    app.kubernetes.io/part-of: fleet
spec:
  policyName: deny-pods-and-replicasets-outside-reserved-namespaces
  validationActions:
  - Deny
