{{- if .Values.prometheusRule.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: fleethub
  namespace: {{ .Values.namespace }}
  labels: {{ include "hub-agent.labels" . | fromYaml | merge (deepCopy .Values.prometheusRule.labels) | toJson }}
spec: {{- .Files.Get "monitoring/alerts.yaml" | nindent 2 }}
{{- end }}
{{- if .Values.grafanaDashboard.enabled }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: fleethub-dashboard
  namespace: {{ .Values.namespace }}
  labels: {{ include "hub-agent.labels" . | fromYaml | merge (deepCopy .Values.grafanaDashboard.labels) | toJson }}
data:
  fleethub.json: {{ .Files.Get "monitoring/dashboard.json" | toJson }}
{{- end }}
