"""Stands in for kubelets and kube-scheduler, so that workloads become available. No container ever runs."""
