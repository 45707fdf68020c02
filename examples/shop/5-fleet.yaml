apiVersion: placement.kubernetes-fleet.io/v1
kind: ResourceOverride
metadata: {name: settings, namespace: shop}
spec:
  resourceSelectors:
    - {group: "", version: v1, kind: ConfigMap, name: settings}
  policy:
    overrideRules:
      - clusterSelector: {clusterSelectorTerms: []}
        jsonPatchOverrides:
          - {op: replace, path: /data/CLUSTER, value: "${MEMBER-CLUSTER-NAME}"}
---
# zone-a is the busy one.
apiVersion: placement.kubernetes-fleet.io/v1
kind: ResourceOverride
metadata: {name: web, namespace: shop}
spec:
  resourceSelectors:
    - {group: autoscaling, version: v2, kind: HorizontalPodAutoscaler, name: web}
  policy:
    overrideRules:
      - clusterSelector:
          clusterSelectorTerms:
            - labelSelector:
                matchLabels: {topology.kubernetes.io/zone: zone-a}
        jsonPatchOverrides:
          - {op: replace, path: /spec/minReplicas, value: 2}
---
apiVersion: placement.kubernetes-fleet.io/v1
kind: ClusterResourcePlacement
metadata: {name: shop}
spec:
  resourceSelectors:
    - {group: "", version: v1, kind: Namespace, name: shop}
    - group: apiextensions.k8s.io
      version: v1
      kind: CustomResourceDefinition
      labelSelector: &of-the-shop
        matchLabels: {app.kubernetes.io/part-of: shop}
    - {group: scheduling.k8s.io, version: v1, kind: PriorityClass, labelSelector: *of-the-shop}
    - {group: rbac.authorization.k8s.io, version: v1, kind: ClusterRole, labelSelector: *of-the-shop}
    - {group: rbac.authorization.k8s.io, version: v1, kind: ClusterRoleBinding, labelSelector: *of-the-shop}
  strategy:
    rollingUpdate: {maxUnavailable: 2, unavailablePeriodSeconds: 1}
    applyStrategy: {whenToApply: IfNotDrifted}
