from hypothesis import given
from hypothesis import strategies as st

from kube.interests import Interests

topics = st.sets(st.integers(0, 4))


@given(st.lists(st.tuples(st.sampled_from("abc"), topics)), topics)
def test_only_a_keys_last_declaration_counts(declarations, changed):
    interests = Interests()
    for key, declared in declarations:
        interests.declare(key, declared)
    assert interests.concerned(changed) == {key for key, declared in dict(declarations).items() if declared & changed}
