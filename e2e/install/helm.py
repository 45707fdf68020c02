"""Helm, as a user runs it."""

import os

import yaml

from e2e.harness.programs import attempt, output_of
from fleethub.charts import chart_path, release_name

NAMESPACE = "fleet-system"
REQUIRED = {"hub": (), "member": ("config.memberClusterName=edge", "config.hubURL=https://127.0.0.1:1")}
RESTRICTED_NAMESPACE = {
    "apiVersion": "v1",
    "kind": "Namespace",
    "metadata": {"name": NAMESPACE, "labels": {"pod-security.kubernetes.io/enforce": "restricted"}},
}


def helm(cluster, *arguments):
    return output_of(cluster.kubeconfig, "helm", *arguments, f"--namespace={NAMESPACE}")


def install(cluster, side, *values, chart=None):
    """Or upgrade."""
    return helm(cluster, "upgrade", "--install", release_name(side), chart or chart_path(side), *_flags(side, values))


def try_rendering(side, *values, namespace=NAMESPACE):
    flags = (f"--namespace={namespace}", *_flags(side, values))
    return attempt(os.devnull, "helm", "template", release_name(side), chart_path(side), *flags)


def render(side, *values):
    done = try_rendering(side, *values)
    assert done.returncode == 0, done.stderr
    return list(filter(None, yaml.load_all(done.stdout, yaml.CSafeLoader)))


def _flags(side, values):
    return [f"--set={value}" for value in (*REQUIRED[side], *values)]
