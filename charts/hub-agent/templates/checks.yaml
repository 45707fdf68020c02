{{- if ne .Release.Namespace .Values.namespace }}
{{- fail (printf "this chart belongs in the namespace %s, not %s: add --namespace %s --create-namespace" .Values.namespace .Release.Namespace .Values.namespace) }}
{{- end }}
{{- if and .Values.skippedPropagatingAPIs .Values.allowedPropagatingAPIs }}
{{- fail "set skippedPropagatingAPIs or allowedPropagatingAPIs, not both" }}
{{- end }}
