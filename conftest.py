"""How the tests are dealt out to the workers of `make test`."""

import pytest

# These take longest. Started last, they would run alone.
FIRST = ("e2e/test_soak.py", "e2e/test_local_fleet.py", "e2e/install/test_join.py", "e2e/admission")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A file stays on one worker, and so do all admission tests, since they share servers."""

    def group(item):
        file = item.nodeid.partition("::")[0]
        return next((first for first in FIRST if file.startswith(first)), file)

    items.sort(key=lambda item: FIRST.index(group(item)) if group(item) in FIRST else len(FIRST))
    for item in items:
        item.add_marker(pytest.mark.xdist_group(group(item)))
