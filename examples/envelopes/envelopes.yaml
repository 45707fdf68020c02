apiVersion: v1
kind: Namespace
metadata:
  name: tenant
---
# The quota limits the tenant on each member, and nothing on the hub.
apiVersion: placement.kubernetes-fleet.io/v1beta1
kind: ResourceEnvelope
metadata:
  name: limits
  namespace: tenant
data:
  quota:
    apiVersion: v1
    kind: ResourceQuota
    metadata:
      name: tenant
      namespace: tenant
    spec:
      hard:
        pods: "20"
---
apiVersion: placement.kubernetes-fleet.io/v1beta1
kind: ClusterResourceEnvelope
metadata:
  name: tenant
data:
  priority:
    apiVersion: scheduling.k8s.io/v1
    kind: PriorityClass
    metadata:
      name: tenant-batch
    value: -10
    preemptionPolicy: Never
