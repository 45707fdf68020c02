# The same number in every zone, however many clusters a zone has: 4 replicas in two zones give 2 and 2.
apiVersion: v1
kind: Namespace
metadata:
  name: even-spread
---
# It comes before its workload, so that no cluster ever gets a full copy.
apiVersion: fleethub.dev/v1alpha1
kind: ReplicaSpread
metadata:
  name: web
  namespace: even-spread
spec:
  targetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: web
  policy: EvenSpread
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  namespace: even-spread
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
  name: even-spread
spec:
  resourceSelectors:
    - group: ""
      version: v1
      kind: Namespace
      name: even-spread
  policy:
    placementType: PickAll
