# The ResourceEnvelope comes with its namespace. The ClusterResourceEnvelope needs a selector of its own.
apiVersion: placement.kubernetes-fleet.io/v1
kind: ClusterResourcePlacement
metadata:
  name: tenant
spec:
  resourceSelectors:
    - {group: "", version: v1, kind: Namespace, name: tenant}
    - {group: placement.kubernetes-fleet.io, version: v1beta1, kind: ClusterResourceEnvelope, name: tenant}
