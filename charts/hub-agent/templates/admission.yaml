{{ .Files.Get "generated/policies/spec.yaml" }}
{{- if .Values.enableGuardRail }}
---
{{ .Files.Get "generated/policies/guard-rails.yaml" }}
{{- end }}
{{- if not .Values.enableWorkload }}
---
{{ .Files.Get "generated/policies/no-workloads.yaml" }}
{{- end }}
