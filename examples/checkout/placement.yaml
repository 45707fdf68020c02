# Two members in different zones, preferring those with the most nodes.
apiVersion: placement.kubernetes-fleet.io/v1
kind: ClusterResourcePlacement
metadata:
  name: checkout
spec:
  resourceSelectors:
    - group: ""
      version: v1
      kind: Namespace
      name: checkout
  policy:
    placementType: PickN
    numberOfClusters: 2
    topologySpreadConstraints:
      - topologyKey: topology.kubernetes.io/zone
        maxSkew: 1
        whenUnsatisfiable: DoNotSchedule
    affinity:
      clusterAffinity:
        preferredDuringSchedulingIgnoredDuringExecution:
          - weight: 100
            preference:
              propertySorter:
                name: kubernetes-fleet.io/node-count
                sortOrder: Descending
