# As few clusters as will do: 7 replicas give 5 and 2, and the autoscaler asks for the second cluster.
apiVersion: v1
kind: Namespace
metadata:
  name: max-fillup
---
# It comes before its workload, so that no cluster ever gets a full copy.
apiVersion: fleethub.dev/v1alpha1
kind: ReplicaSpread
metadata:
  name: web
  namespace: max-fillup
spec:
  targetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: web
  policy: MaxFillup
  maxReplicasPerCluster: 5
  autoscale:
    maxClusters: 3
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  namespace: max-fillup
spec:
  replicas: 7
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
  name: max-fillup
spec:
  resourceSelectors:
    - group: ""
      version: v1
      kind: Namespace
      name: max-fillup
  policy:
    placementType: PickN
    numberOfClusters: 1
