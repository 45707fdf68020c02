{{- range $path, $_ := .Files.Glob "generated/crds/*.yaml" }}
---
{{ include "hub-agent.crd" ($.Files.Get $path | fromYaml) }}
{{- end }}
{{- /* Other projects ship these too. One that this release did not install is left as it is. */}}
{{- if and .Values.enableClusterInventoryAPI .Values.installSharedCRDs }}
{{- range $path, $_ := .Files.Glob "generated/shared-crds/*.yaml" }}
{{- $crd := $.Files.Get $path | fromYaml }}
{{- $stored := lookup "apiextensions.k8s.io/v1" "CustomResourceDefinition" "" $crd.metadata.name }}
{{- if or (not $stored) (eq (dig "metadata" "annotations" "meta.helm.sh/release-name" "" $stored) $.Release.Name) }}
---
{{ include "hub-agent.crd" $crd }}
{{- end }}
{{- end }}
{{- end }}
