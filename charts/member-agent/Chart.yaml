apiVersion: v2
name: member-agent
description: fleethub's agent for a member cluster
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.30.0-0"
