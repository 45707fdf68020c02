from hypothesis import given
from hypothesis import strategies as st

from kube.patch import difference

keys = st.sampled_from("abc")
leaves = st.sampled_from([0, 1, "", "x", [], [1, 2]])
documents = st.dictionaries(keys, st.recursive(leaves, lambda inner: st.dictionaries(keys, inner), max_leaves=5))


def merged(target, patch):
    """As RFC 7386 defines it."""
    if not isinstance(patch, dict):
        return patch
    target = target if isinstance(target, dict) else {}
    changed = {name: merged(target.get(name), value) for name, value in patch.items()}
    return {name: value for name, value in (target | changed).items() if value is not None}


def test_holds_only_what_changed():
    old, new = {"same": 1, "gone": 1, "map": {"a": 1, "b": [1]}}, {"same": 1, "map": {"a": 1, "b": [1, 2]}}
    assert difference(old, new) == {"gone": None, "map": {"b": [1, 2]}}


@given(documents, documents)
def test_the_patch_turns_old_into_new(old, new):
    assert merged(old, difference(old, new)) == new
    assert difference(new, new) == {}
