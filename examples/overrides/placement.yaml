apiVersion: placement.kubernetes-fleet.io/v1
kind: ClusterResourcePlacement
metadata:
  name: greeter
spec:
  resourceSelectors:
    - {group: "", version: v1, kind: Namespace, name: greeter}
