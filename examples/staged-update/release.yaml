# zone-a is the canary. The other clusters follow, half at a time, after `fleethub approve payments-1-after-canary`.
apiVersion: placement.kubernetes-fleet.io/v1
kind: ClusterStagedUpdateStrategy
metadata:
  name: canary-first
spec:
  stages:
    - name: canary
      labelSelector:
        matchLabels:
          topology.kubernetes.io/zone: zone-a
      afterStageTasks:
        - type: Approval
    - name: production
      labelSelector:
        matchExpressions:
          - key: topology.kubernetes.io/zone
            operator: NotIn
            values: [zone-a]
      maxConcurrency: 50%
---
apiVersion: placement.kubernetes-fleet.io/v1
kind: ClusterStagedUpdateRun
metadata:
  name: payments-1
spec:
  placementName: payments
  stagedRolloutStrategyName: canary-first
  state: Run
