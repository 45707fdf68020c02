# Marks the namespace, and every placed object in it, with the cluster's name.
apiVersion: placement.kubernetes-fleet.io/v1
kind: ClusterResourceOverride
metadata:
  name: greeter
spec:
  placement:
    name: greeter
  clusterResourceSelectors:
    - {group: "", version: v1, kind: Namespace, name: greeter}
  policy:
    overrideRules:
      - clusterSelector:
          clusterSelectorTerms: [] # every cluster
        jsonPatchOverrides:
          - op: add
            path: /metadata/annotations # replaces any that the object has
            value:
              example.com/cluster: ${MEMBER-CLUSTER-NAME}
---
# Each cluster greets with its own name and zone.
apiVersion: placement.kubernetes-fleet.io/v1
kind: ResourceOverride
metadata:
  name: greeting
  namespace: greeter
spec:
  resourceSelectors:
    - {group: "", version: v1, kind: ConfigMap, name: greeting}
  policy:
    overrideRules:
      - clusterSelector:
          clusterSelectorTerms:
            - labelSelector:
                matchExpressions:
                  - {key: topology.kubernetes.io/zone, operator: Exists}
        jsonPatchOverrides:
          - op: replace
            path: /data/text
            value: Hello from ${MEMBER-CLUSTER-NAME} in ${MEMBER-CLUSTER-LABEL-KEY-topology.kubernetes.io/zone}
---
# zone-b gets no experiments.
apiVersion: placement.kubernetes-fleet.io/v1
kind: ResourceOverride
metadata:
  name: experiments
  namespace: greeter
spec:
  resourceSelectors:
    - {group: "", version: v1, kind: ConfigMap, name: experiments}
  policy:
    overrideRules:
      - clusterSelector:
          clusterSelectorTerms:
            - labelSelector:
                matchLabels:
                  topology.kubernetes.io/zone: zone-b
        overrideType: Delete
