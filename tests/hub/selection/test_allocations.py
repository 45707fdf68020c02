import pytest

from hub.selection.portable import portable
from tests.builders import manifest

CONTROLLER, BUNDLE = "kube-controller-manager", {"f:caBundle": {}}
SERVICE = {"f:service": {}}


def sent(kind, api_version, writers, metadata=None, **fields):
    entries = [{"manager": manager, "fieldsV1": owned} for manager, owned in writers.items()]
    return portable(manifest(kind, "it", api_version, metadata={"managedFields": entries} | (metadata or {}), **fields))


@pytest.mark.parametrize(
    ("writers", "annotations", "travels"),
    [
        ({"user": SERVICE | BUNDLE}, {}, True),
        ({"user": SERVICE, "injector": BUNDLE}, {}, False),
        ({"user": SERVICE | BUNDLE}, {"cert-manager.io/inject-ca-from": "shop/serving"}, False),
    ],
)
def test_a_ca_bundle_travels_unless_it_was_injected(writers, annotations, travels):
    def bundle_in(kind, group, owned_at, **fields):
        owned = {manager: owned_at(fields) for manager, fields in writers.items()}
        return "Y2E=" in str(sent(kind, f"{group}.k8s.io/v1", owned, {"annotations": annotations}, **fields))

    config = {"service": {"name": "hook"}, "caBundle": "Y2E="}
    assert [
        bundle_in("APIService", "apiregistration", lambda it: {"f:spec": it}, spec=config),
        bundle_in(
            "MutatingWebhookConfiguration",
            "admissionregistration",
            lambda it: {"f:webhooks": {'k:{"name":"a"}': {"f:clientConfig": it}}},
            webhooks=[{"name": "a", "clientConfig": config}],
        ),
        bundle_in(
            "CustomResourceDefinition",
            "apiextensions",
            lambda it: {"f:spec": {"f:conversion": {"f:webhook": {"f:clientConfig": it}}}},
            spec={"conversion": {"webhook": {"clientConfig": config}}},
        ),
    ] == [travels] * 3


@pytest.mark.parametrize(
    ("kind", "api_version", "field"),
    [
        ("PersistentVolumeClaim", "v1", "storageClassName"),
        ("PersistentVolumeClaim", "v1", "volumeName"),
        ("Ingress", "networking.k8s.io/v1", "ingressClassName"),
        ("Service", "v1", "ipFamilyPolicy"),
    ],
)
def test_the_hubs_default_stays_and_the_users_choice_travels(kind, api_version, field):
    assert sent(kind, api_version, {"user": {"f:spec": {}}}, spec={field: "x"})["spec"] == {}
    assert sent(kind, api_version, {"user": {"f:spec": {f"f:{field}": {}}}}, spec={field: "x"})["spec"] == {field: "x"}


def test_a_volume_stays_reserved_for_the_claim_of_that_name_on_each_cluster():
    claim = {"namespace": "shop", "name": "files"}
    volume = sent(
        "PersistentVolume", "v1", {"user": {}}, spec={"claimRef": claim | {"uid": "hub", "resourceVersion": "1"}}
    )
    assert volume["spec"] == {"claimRef": claim}


def test_what_the_hubs_controllers_set_stays_behind():
    listed = {CONTROLLER: {"f:secrets": {".": {}, 'k:{"name":"token"}': {}}}, "user": {"f:imagePullSecrets": {}}}
    account = sent("ServiceAccount", "v1", listed, secrets=[{"name": "token"}], imagePullSecrets=[])
    assert account == manifest("ServiceAccount", "it", imagePullSecrets=[])
    scaled = {CONTROLLER: {"f:spec": {"f:replicas": {}}}, "user": {"f:spec": {"f:paused": {}}}}
    assert sent("Deployment", "apps/v1", scaled, spec={"replicas": 7, "paused": True})["spec"] == {"paused": True}
