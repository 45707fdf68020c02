# 4 replicas on two clusters. One that has been out for five minutes is replaced, and its share moves.
apiVersion: v1
kind: Namespace
metadata:
  name: failover
---
# It comes before its workload, so that no cluster ever gets a full copy.
apiVersion: fleethub.dev/v1alpha1
kind: ReplicaSpread
metadata:
  name: web
  namespace: failover
spec:
  targetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: web
  policy: Weighted
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  namespace: failover
spec:
  replicas: 4
  selector:
    matchLabels:
      app: web
  template:
    metadata:
      labels:
        app: web
    spec:
      containers:
        - name: web
          image: nginx:1.28
---
apiVersion: placement.kubernetes-fleet.io/v1
kind: ClusterResourcePlacement
metadata:
  name: failover
  annotations:
    fleethub.dev/failover-after: 5m
spec:
  resourceSelectors:
    - group: ""
      version: v1
      kind: Namespace
      name: failover
  policy:
    placementType: PickN
    numberOfClusters: 2
