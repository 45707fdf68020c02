import pytest

from member_agent.applier.differences import differences
from tests.builders import manifest

REDACTED = "(redacted for security reasons)"


def entries(hub, member):
    found = (it.to_json() for it in differences(hub, member, hub))
    return [(it["path"], it.get("valueInHub"), it.get("valueInMember")) for it in found]


@pytest.mark.parametrize(
    ("hub", "member", "expected"),
    [
        (
            {"b": {"z": 1}, "a": "x", "B": True},
            {"b": {"z": 3}},
            [("/B", "true", None), ("/a", "x", None), ("/b/z", "1", "3")],
        ),
        ({"a/b~c": None}, {"a/b~c": False}, [("/a~1b~0c", "<nil>", "false")]),
        ({"a": 1}, {"a": True}, [("/a", "1", "true")]),
        ({"a": {"z": ["a", "b"], "k": {"x": 1}}}, {}, [("/a", "map[k:map[x:1] z:[a b]]", None)]),
        ({"a": {"k": "v"}}, {"a": ["v"]}, [("/a", "map[k:v]", "[v]")]),
        ({"l": ["a", "b", "c"]}, {"l": ["x"]}, [("/l/1", "b", None), ("/l/1", "c", None), ("/l/0", "a", "x")]),
        ({"l": ["a"]}, {"l": ["x", "b", "c"]}, [("/l/0", "a", "x"), ("/l/-", None, "b"), ("/l/-", None, "c")]),
    ],
)
def test_entries_have_the_form_and_order_that_clients_expect(hub, member, expected):
    assert entries(manifest(**hub), manifest(**member)) == expected


def test_status_and_the_clusters_own_metadata_are_no_difference():
    own = {"uid": "u", "generation": 2, "finalizers": ["a"], "ownerReferences": [{}], "managedFields": [{}]}
    marks = {"kubernetes-fleet.io/spec-hash": "h", "deployment.kubernetes.io/revision": "1", "a.k8s.io/b": "c"}
    stamped, plain = ({"template": {"metadata": it}} for it in ({"creationTimestamp": None}, {}))
    member = manifest(
        metadata=own | {"annotations": marks}, status={"a": 1}, spec=stamped | {"jobTemplate": {"spec": stamped}}
    )
    assert entries(manifest(spec=plain | {"jobTemplate": {"spec": plain}}), member) == []


def test_labels_that_people_set_are_compared_whatever_their_domain():
    hub = manifest(metadata={"labels": {"pod-security.kubernetes.io/enforce": "restricted"}})
    member = manifest(metadata={"labels": {"app.kubernetes.io/name": "web", "notk8s.io/a": "b"}})
    assert entries(hub, member) == [
        ("/metadata/labels/app.kubernetes.io~1name", None, "web"),
        ("/metadata/labels/notk8s.io~1a", None, "b"),
        ("/metadata/labels/pod-security.kubernetes.io~1enforce", "restricted", None),
    ]


def test_a_secret_shows_paths_and_no_values():
    hub = manifest("Secret", data={"a": "MQ==", "b": "Mg=="}, stringData={"c": "3"}, type="x")
    assert entries(hub, manifest("Secret", data={"a": "NA=="}, type="y")) == [
        ("/data/a", REDACTED, REDACTED),
        ("/data/b", REDACTED, None),
        ("/stringData", REDACTED, None),
        ("/type", "x", "y"),
    ]


def test_entries_are_limited_in_number_and_size():
    keys = [f"k{number:03}" for number in range(150)]
    found = entries(manifest(data=dict.fromkeys(keys, "x" * 5000)), manifest(data={}))
    assert [path for path, _, _ in found] == [f"/data/{key}" for key in keys[:100]]
    assert found[0][1] == "x" * 253 + "..."


def test_a_secrets_annotations_are_redacted_too():
    ours = {"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "db"}}
    theirs = ours | {"metadata": {"name": "db", "annotations": {"example.com/original": "hunter2"}}}
    (found,) = differences(ours, theirs, ours)
    assert found.value_in_member == "(redacted for security reasons)"
