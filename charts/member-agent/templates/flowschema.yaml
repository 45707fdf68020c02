# Otherwise a busy API server queues the Lease's renewals behind the agent's own lists, and the leader loses it.
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: FlowSchema
metadata:
  name: fleethub-member-agent-lease
  labels: {{- include "member-agent.labels" . | nindent 4 }}
spec:
  priorityLevelConfiguration: {name: leader-election}
  matchingPrecedence: 1000
  distinguisherMethod: {type: ByUser}
  rules:
    - subjects:
        - kind: ServiceAccount
          serviceAccount: {name: member-agent, namespace: {{ .Values.namespace }}}
      resourceRules:
        - apiGroups: [coordination.k8s.io]
          resources: [leases]
          namespaces: [{{ .Values.namespace }}]
          verbs: [get, create, update]
