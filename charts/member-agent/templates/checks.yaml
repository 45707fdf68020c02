{{- if ne .Release.Namespace .Values.namespace }}
{{- fail (printf "this chart belongs in the namespace %s, not %s: add --namespace %s --create-namespace" .Values.namespace .Release.Namespace .Values.namespace) }}
{{- end }}
{{- if .Values.tlsClientInsecure }}
{{- fail "the hub's certificate is always verified: drop tlsClientInsecure, and set config.hubCA to the hub's CA in base64" }}
{{- end }}
{{- if .Values.useCAAuth }}
{{- fail "useCAAuth is not supported: put the client certificate in a kubeconfig, and set config.provider=kubeconfig" }}
{{- end }}
{{- if not .Values.config.memberClusterName }}
{{- fail "set config.memberClusterName to the name of this cluster's MemberCluster, or use `fleethub join`" }}
{{- end }}
{{- if and (eq .Values.config.provider "secret") (not .Values.config.hubURL) }}
{{- fail "set config.hubURL to the hub's API server as this cluster's pods reach it, or use `fleethub join`" }}
{{- end }}
{{- if and (eq .Values.config.provider "kubeconfig") (ne .Values.secret.namespace .Values.namespace) }}
{{- fail (printf "whoever writes the kubeconfig chooses the hub, and so controls this cluster: keep its Secret in %s and set secret.namespace=%s" .Values.namespace .Values.namespace) }}
{{- end }}
