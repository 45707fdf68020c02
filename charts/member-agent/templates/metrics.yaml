apiVersion: v1
kind: Service
metadata:
  name: fleethub-member
  namespace: {{ .Values.namespace }}
  labels: {{- include "member-agent.labels" . | nindent 4 }}
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: {{- include "member-agent.selector" . | nindent 4 }}
  ports:
    - {name: metrics, port: 8080, targetPort: metrics}
{{- if .Values.serviceMonitor.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: fleethub-member
  namespace: {{ .Values.namespace }}
  labels: {{ include "member-agent.labels" . | fromYaml | merge (deepCopy .Values.serviceMonitor.labels) | toJson }}
spec:
  selector:
    matchLabels: {{- include "member-agent.selector" . | nindent 6 }}
  endpoints:
    - port: metrics
      interval: {{ .Values.serviceMonitor.interval }}
      honorLabels: true {{- /* a series' own namespace label is not the agent's */}}
{{- end }}
