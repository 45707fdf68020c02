# Under External, members get nothing until a run takes it there.
apiVersion: placement.kubernetes-fleet.io/v1
kind: ClusterResourcePlacement
metadata:
  name: payments
spec:
  resourceSelectors:
    - group: ""
      version: v1
      kind: Namespace
      name: payments
  strategy:
    type: External
