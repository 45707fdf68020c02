"""The smallest objects that the cases need."""

CRP, RP, MEMBER = "ClusterResourcePlacement", "ResourcePlacement", "MemberCluster"
REPLICA_SPREAD = "ReplicaSpread"
CLUSTER_API, PLACEMENT_API = "cluster.kubernetes-fleet.io/v1beta1", "placement.kubernetes-fleet.io/v1beta1"
RBAC = "rbac.authorization.k8s.io"
CONFIG_MAPS = {"group": "", "version": "v1", "kind": "ConfigMap"}


def manifest(api_version, kind, name, namespace="", **fields):
    metadata = {"name": name} | ({"namespace": namespace} if namespace else {})
    return {"apiVersion": api_version, "kind": kind, "metadata": metadata, **fields}


def targeting(kind, name="web"):
    return {"targetRef": {"apiVersion": "apps/v1", "kind": kind, "name": name}}


def with_spec(kind, name, spec):
    if kind == MEMBER:
        return manifest(CLUSTER_API, kind, name, spec={"identity": {"kind": "User", "name": "nobody"}} | spec)
    if kind == REPLICA_SPREAD:
        return manifest("fleethub.dev/v1alpha1", kind, name, "default", spec=targeting("Deployment") | spec)
    namespace = "default" if kind == RP else ""
    return manifest(PLACEMENT_API, kind, name, namespace, spec={"resourceSelectors": [CONFIG_MAPS]} | spec)


def renamed(obj, name):
    return obj | {"metadata": obj["metadata"] | {"name": name}}


def pod(namespace):
    return manifest("v1", "Pod", "app", namespace, spec={"containers": [{"name": "app", "image": "app"}]})


def grant(name, subjects, *rules):
    """Cluster-wide rights. A rule is its groups, resources and verbs."""
    rules = [dict(zip(("apiGroups", "resources", "verbs"), rule, strict=True)) for rule in rules]
    role = {"apiGroup": RBAC, "kind": "ClusterRole", "name": name}
    return (
        manifest(f"{RBAC}/v1", "ClusterRole", name, rules=rules),
        manifest(f"{RBAC}/v1", "ClusterRoleBinding", name, roleRef=role, subjects=subjects),
    )
