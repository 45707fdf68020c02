apiVersion: v2
name: hub-agent
description: fleethub's hub, with its CRDs and admission policies
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.30.0-0"
