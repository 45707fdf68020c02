{{- range $path, $_ := .Files.Glob "generated/crds/*.yaml" }}
---
{{ include "member-agent.crd" ($.Files.Get $path | fromYaml) }}
{{- end }}
