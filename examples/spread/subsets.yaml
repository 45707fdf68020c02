# In order: web-0 to web-2 run on member-1, web-3 and web-4 on member-2, and all others on member-3.
apiVersion: v1
kind: Namespace
metadata:
  name: subsets
---
# It comes before its workload, so that no cluster ever gets a full copy.
apiVersion: fleethub.dev/v1alpha1
kind: ReplicaSpread
metadata:
  name: web
  namespace: subsets
spec:
  targetRef:
    apiVersion: apps/v1
    kind: StatefulSet
    name: web
  policy: Subsets
  subsets:
    - name: first
      clusterSelector:
        matchLabels:
          kubernetes-fleet.io/member-name: member-1
      maxReplicas: 3
    - name: second
      clusterSelector:
        matchLabels:
          kubernetes-fleet.io/member-name: member-2
      maxReplicas: 2
    - name: overflow
      clusterSelector:
        matchLabels:
          kubernetes-fleet.io/member-name: member-3
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: web
  namespace: subsets
spec:
  replicas: 8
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
  name: subsets
spec:
  resourceSelectors:
    - group: ""
      version: v1
      kind: Namespace
      name: subsets
  policy:
    placementType: PickAll
