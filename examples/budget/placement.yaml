# Two clusters, of which evictions may take only one at a time. Try `fleethub drain` on either.
apiVersion: placement.kubernetes-fleet.io/v1
kind: ClusterResourcePlacement
metadata:
  name: search
spec:
  resourceSelectors:
    - group: ""
      version: v1
      kind: Namespace
      name: search
  policy:
    placementType: PickN
    numberOfClusters: 2
---
apiVersion: placement.kubernetes-fleet.io/v1beta1
kind: ClusterResourcePlacementDisruptionBudget
metadata:
  name: search # the placement's name
spec:
  maxUnavailable: 1
