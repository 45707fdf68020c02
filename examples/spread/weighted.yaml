# Twice as many in zone-b as in zone-a: 9 replicas give 3 and 6.
apiVersion: v1
kind: Namespace
metadata:
  name: weighted
---
# It comes before its workload, so that no cluster ever gets a full copy.
apiVersion: fleethub.dev/v1alpha1
kind: ReplicaSpread
metadata:
  name: web
  namespace: weighted
spec:
  targetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: web
  policy: Weighted
  subsets:
    - name: small
      clusterSelector:
        matchLabels:
          topology.kubernetes.io/zone: zone-a
      weight: 1
    - name: large
      clusterSelector:
        matchLabels:
          topology.kubernetes.io/zone: zone-b
      weight: 2
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  namespace: weighted
spec:
  replicas: 9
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
  name: weighted
spec:
  resourceSelectors:
    - group: ""
      version: v1
      kind: Namespace
      name: weighted
  policy:
    placementType: PickAll
