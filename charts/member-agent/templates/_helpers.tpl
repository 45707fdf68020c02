{{- define "member-agent.selector" -}}
app.kubernetes.io/name: member-agent
app.kubernetes.io/part-of: fleet
{{- end }}

{{- define "member-agent.labels" -}}
{{ include "member-agent.selector" . }}
app.kubernetes.io/instance: {{ .Release.Name | quote }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
{{- end }}

{{/* What every container has: the image, and the settings that the restricted Pod Security level asks for. */}}
{{- define "member-agent.container" -}}
{{- $image := .Values.image -}}
{{- /* From a values file a number comes as a float, which would print as 2e+07. */ -}}
{{- $tag := ternary (int64 $image.tag) $image.tag (kindIs "float64" $image.tag) -}}
image: "{{ $image.repository }}:{{ $tag | default .Chart.AppVersion }}{{ with $image.digest }}@{{ . }}{{ end }}"
imagePullPolicy: {{ $image.pullPolicy }}
terminationMessagePolicy: FallbackToLogsOnError
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities:
    drop: [ALL]
{{- end }}

{{/* The timeouts are long because a busy agent answers probes between reconciles. */}}
{{- define "member-agent.probes" -}}
startupProbe:
  httpGet: {path: /healthz, port: metrics}
  periodSeconds: 2
  timeoutSeconds: 2
  failureThreshold: 60
livenessProbe:
  httpGet: {path: /healthz, port: metrics}
  timeoutSeconds: 10
  failureThreshold: 6
readinessProbe:
  httpGet: {path: /readyz, port: metrics}
  periodSeconds: 5
  timeoutSeconds: 5
{{- end }}

{{- define "member-agent.pod" -}}
serviceAccountName: member-agent
enableServiceLinks: false {{- /* a Service named fleethub-... would add FLEETHUB_ variables */}}
securityContext: {{- toYaml .Values.podSecurityContext | nindent 2 }}
{{- range $field := list "imagePullSecrets" "nodeSelector" "tolerations" "priorityClassName" "affinity" }}
{{- with get $.Values $field }}
{{ $field }}: {{ toJson . }}
{{- end }}
{{- end }}
{{- if not .Values.affinity }}
affinity:
  podAntiAffinity:
    preferredDuringSchedulingIgnoredDuringExecution:
      {{- range $key, $weight := dict "kubernetes.io/hostname" 100 "topology.kubernetes.io/zone" 50 }}
      - weight: {{ $weight }}
        podAffinityTerm:
          topologyKey: {{ $key }}
          labelSelector:
            matchLabels: {{- include "member-agent.selector" $ | nindent 14 }}
      {{- end }}
{{- end }}
{{- end }}

{{- define "member-agent.variables" -}}
{{- range $name, $value := . }}
- {name: FLEETHUB_{{ $name }}, value: {{ $value | toString | quote }}}
{{- end }}
{{- end }}

{{/* A CRD is a template, since Helm never upgrades crds/. It is kept, since deleting it deletes its objects. */}}
{{- define "member-agent.crd" -}}
{{- mergeOverwrite . (dict "metadata" (dict "annotations" (dict "helm.sh/resource-policy" "keep"))) | toJson }}
{{- end }}
