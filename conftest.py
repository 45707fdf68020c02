"""How the tests are dealt out to the workers of `make test`."""

import pytest

# These take longest. Started last, they would run alone.
LONGEST = ("e2e/test_soak.py", "e2e/test_local_fleet.py", "e2e/install/test_join.py", "e2e/admission")


def group_of(item):
    """A file stays on one worker, and so do all admission tests, since they share servers."""
    file = item.nodeid.partition("::")[0]
    return next((long for long in LONGEST if file.startswith(long)), file)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Users of the shared fleet come last: once it is started, it takes CPU even at rest."""
    on_the_fleet = {group_of(item) for item in items if "fleet" in item.fixturenames}
    items.sort(key=lambda item: (group_of(item) not in LONGEST, group_of(item) in on_the_fleet))
    for item in items:
        item.add_marker(pytest.mark.xdist_group(group_of(item)))
