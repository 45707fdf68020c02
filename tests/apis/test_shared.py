from apis.meta import ObjectMeta
from apis.placement import ClusterStatus
from tests.builders import condition


def test_equal_values_are_held_once_and_others_apart():
    first, same, other = (ClusterStatus.model_validate({"conditions": [condition(type_)]}) for type_ in "AAB")
    assert first.conditions is same.conditions
    assert [each.conditions[0].type for each in (first, other)] == ["A", "B"]


def test_a_shared_value_does_not_follow_what_it_was_read_from():
    labels = {"team": "a"}
    metadata = ObjectMeta(name="x", labels=labels)
    labels["team"] = "b"
    assert metadata.labels == ObjectMeta(name="y", labels={"team": "a"}).labels == {"team": "a"}
